"use strict";
(() => {
  // src/page/flat-tree.ts
  function childrenOf(node) {
    if (node instanceof HTMLSlotElement && node.assignedNodes().length) return node.assignedNodes();
    return [...(node instanceof Element && node.shadowRoot || node).childNodes];
  }
  function elementsIn(root, found = []) {
    for (const child of childrenOf(root)) {
      if (!(child instanceof Element)) continue;
      found.push(child);
      elementsIn(child, found);
    }
    return found;
  }

  // src/page/mask.entry.ts
  var name = "proofgate-secret";
  var shared = globalThis;
  var blur = { filter: "contrast(0) blur(6px)" };
  var covered = /* @__PURE__ */ new WeakMap();
  var drawnCovers = [];
  var searched = /* @__PURE__ */ new WeakMap();
  var sheet = new CSSStyleSheet();
  sheet.replaceSync(
    `::highlight(${name}) { background: #000; color: #000; -webkit-text-fill-color: #000; text-shadow: none }`
  );
  var fields = [];
  var scannedFor;
  var isDue = false;
  var observer = new MutationObserver(rescan);
  function rescan() {
    scannedFor = void 0;
    maskNextFrame();
  }
  function maskNextFrame() {
    if (!isDue) requestAnimationFrame(mask);
    isDue = true;
  }
  function textNodes(node, found = []) {
    for (const child of childrenOf(node)) {
      if (child instanceof Text) found.push(child);
      else if (!(child instanceof HTMLScriptElement)) textNodes(child, found);
    }
    return found;
  }
  function sheetHoldsOne(styles, wanted) {
    try {
      const rules = styles.cssRules.length;
      const known = searched.get(styles);
      if (known?.rules === rules && known.wanted === wanted) return known.holdsOne;
      const text = [...styles.cssRules].map(({ cssText }) => cssText).join();
      const holdsOne = wanted.some((secret) => text.includes(secret));
      searched.set(styles, { rules, wanted, holdsOne });
      return holdsOne;
    } catch {
      return false;
    }
  }
  function coverDrawnText(elements, roots, wanted) {
    const hasSecret = (text) => wanted.some((secret) => text.includes(secret));
    const attributes = elements.flatMap((element) => [...element.attributes].map(({ value }) => value));
    const sheets = roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
    const hasSign = hasSecret(attributes.join("\n")) || sheets.some((styles) => sheetHoldsOne(styles, wanted));
    const stale = drawnCovers;
    drawnCovers = [];
    for (const element of hasSign ? elements : []) {
      const isMissingPicture = element.matches("img, input[type=image]") && !element.naturalWidth;
      if (isMissingPicture && hasSecret(element.getAttribute("alt") ?? element.getAttribute("title") ?? ""))
        drawnCovers.push(element.animate(blur, { fill: "forwards" }));
      for (const pseudoElement of ["::before", "::after"]) {
        if (hasSecret(getComputedStyle(element, pseudoElement).content))
          drawnCovers.push(element.animate(blur, { fill: "forwards", pseudoElement }));
      }
    }
    for (const cover of stale) cover.cancel();
  }
  function scan(wanted) {
    const elements = elementsIn(document);
    fields = elements.filter(
      (element) => element.matches("input:not([type=password]), textarea, select")
    );
    const roots = [document, ...elements.flatMap(({ shadowRoot }) => shadowRoot ?? [])];
    for (const root of roots)
      observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    coverDrawnText(elements, roots, wanted);
    const nodes = textNodes(document);
    const text = nodes.map(({ data }) => data).join("");
    const spans = wanted.filter((secret) => text.includes(secret)).flatMap(
      (secret) => [...text.matchAll(new RegExp(RegExp.escape(secret), "g"))].map(
        ({ index }) => [index, index + secret.length]
      )
    );
    const highlight = new Highlight();
    let offset = 0;
    for (const node of spans.length ? nodes : []) {
      for (const [start, end] of spans.filter(([from, to]) => from < offset + node.length && to > offset)) {
        const range = new Range();
        range.setStart(node, Math.max(0, start - offset));
        range.setEnd(node, Math.min(node.length, end - offset));
        highlight.add(range);
      }
      offset += node.length;
    }
    if (!spans.length && !CSS.highlights.has(name)) return;
    for (const root of roots) if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    CSS.highlights.set(name, highlight);
  }
  function mask() {
    isDue = false;
    const wanted = shared.maskedSecrets ?? [];
    if (scannedFor !== wanted) scan(wanted);
    scannedFor = wanted;
    if (fields.length > 0) maskNextFrame();
    for (const field of fields) {
      const shown = field instanceof HTMLSelectElement ? field.textContent : field.value || field.placeholder;
      const animation = covered.get(field);
      if (wanted.some((secret) => shown.includes(secret))) {
        covered.set(field, animation ?? field.animate(blur, { fill: "forwards" }));
      } else if (animation) {
        animation.cancel();
        covered.delete(field);
      }
    }
  }
  shared.maskedSecrets = secrets;
  if (!shared.maskNextFrame) {
    shared.maskNextFrame = maskNextFrame;
    setInterval(rescan, 500);
    mask();
  }
  shared.maskNextFrame();
})();
