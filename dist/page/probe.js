"use strict";
(() => {
  // src/probes/page/flat-tree.ts
  function childrenOf(node) {
    if (node instanceof HTMLSlotElement && node.assignedNodes().length) return node.assignedNodes();
    return [...(node instanceof Element && node.shadowRoot || node).childNodes];
  }
  function parentOf(node) {
    const slot = node.assignedSlot;
    return slot ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement);
  }
  function* ancestry(element) {
    for (let current = element; current; current = parentOf(current)) yield current;
  }
  function elementsIn(root2, found = []) {
    for (const child of childrenOf(root2)) {
      if (!(child instanceof Element)) continue;
      found.push(child);
      elementsIn(child, found);
    }
    return found;
  }

  // src/probes/page/visibility.ts
  var faintest = 0.05;
  var areaOf = (rect) => [
    [rect.left, rect.right],
    [rect.top, rect.bottom]
  ];
  var overlap = (a, b) => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  var length = ([start, end]) => end - start;
  var isTransparent = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);
  function reachable(span, frame, range) {
    const size = Math.min(length(overlap(span, range)), length(frame));
    return size > 0 && length(overlap(span, frame)) >= size ? overlap(span, frame) : [frame[0], frame[0] + size];
  }
  function scrollRange(element, frame, rightToLeft) {
    const left = (rightToLeft ? frame[0][1] - element.scrollWidth : frame[0][0]) - element.scrollLeft;
    const upwards = getComputedStyle(element).flexDirection === "column-reverse";
    const top2 = (upwards ? frame[1][1] - element.scrollHeight : frame[1][0]) - element.scrollTop;
    return [
      [left, left + Math.max(element.scrollWidth, length(frame[0]))],
      [top2, top2 + Math.max(element.scrollHeight, length(frame[1]))]
    ];
  }
  function cutByClip(area, element, style) {
    const clip = /absolute|fixed/.test(style.position) ? /^rect\((.*)\)$/.exec(style.clip)?.[1]?.split(/,\s*/) : void 0;
    const inset = /^inset\(([^)]*?)(?: round .*)?\)/.exec(style.clipPath)?.[1]?.split(" ");
    if (/^(circle|ellipse)\(0(px|%)|^polygon\((0(px|%),? ?)+\)/.test(style.clipPath))
      return [
        [0, 0],
        [0, 0]
      ];
    if (!clip && !inset) return area;
    const box = element.getBoundingClientRect();
    const px = (value, whole, auto = 0) => {
      const amount = Number.parseFloat(value ?? "");
      return Number.isNaN(amount) ? auto : value?.endsWith("%") ? amount * whole / 100 : amount;
    };
    const [top2, right = top2, bottom = top2, left = right] = clip ?? inset ?? [];
    const far = clip ? [box.left + px(right, 0, box.width), box.top + px(bottom, 0, box.height)] : [box.right - px(right, box.width), box.bottom - px(bottom, box.height)];
    return [
      overlap(area[0], [box.left + px(left, box.width), far[0]]),
      overlap(area[1], [box.top + px(top2, box.height), far[1]])
    ];
  }
  function cutByOverflow(area, element, style) {
    const overflows = [style.overflowX, style.overflowY];
    if (overflows.every((overflow) => overflow === "visible") || /^(inline|contents)$/.test(style.display)) return area;
    const frame = areaOf(element.getBoundingClientRect());
    const range = scrollRange(element, frame, style.direction === "rtl");
    const cut = (axis) => {
      if (overflows[axis] === "visible") return area[axis];
      return /auto|scroll/.test(overflows[axis] ?? "") ? reachable(area[axis], frame[axis], range[axis]) : overlap(area[axis], frame[axis]);
    };
    return [cut(0), cut(1)];
  }
  function cutByViewport(area, fixed) {
    const frame = [
      [0, innerWidth],
      [0, innerHeight]
    ];
    const root2 = document.scrollingElement ?? document.documentElement;
    const range = fixed ? frame : scrollRange(root2, frame, getComputedStyle(document.body ?? root2).direction === "rtl");
    return [overlap(area[0], isPinnedSideways() ? frame[0] : range[0]), overlap(area[1], range[1])];
  }
  function isPinnedSideways() {
    return [document.documentElement, document.body].some(
      (root2) => root2 && /hidden|clip/.test(getComputedStyle(root2).overflowX)
    );
  }
  function shows(rect, from, inside) {
    let area = areaOf(rect);
    let opacity = 1;
    let escaping = "";
    for (const element of ancestry(from)) {
      const style = getComputedStyle(element);
      opacity *= Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
      const holdsFixed = style.transform !== "none" || style.filter !== "none" || /paint|layout|strict|content/.test(style.contain);
      if (holdsFixed || escaping === "absolute" && style.position !== "static") escaping = "";
      const isRoot = element === document.documentElement || element === document.body;
      if (!escaping && !isRoot && (inside || element !== from)) area = cutByOverflow(area, element, style);
      area = cutByClip(area, element, style);
      if (!escaping && /absolute|fixed/.test(style.position)) escaping = style.position;
      if (element.matches(":modal, :popover-open")) break;
    }
    const [width = 0, height = 0] = cutByViewport(area, escaping === "fixed").map(length);
    return opacity >= faintest && width >= 0.5 && height >= 0.5 && (width > 1.01 || height > 1.01);
  }
  function isRendered(element) {
    const boxed = [...ancestry(element)].find((candidate) => getComputedStyle(candidate).display !== "contents");
    return boxed?.checkVisibility() ?? false;
  }
  function isTextVisible(text) {
    const parent = parentOf(text);
    if (!parent || !isRendered(parent) || parent.matches("details:not([open])")) return false;
    const style = getComputedStyle(parent);
    if (style.visibility !== "visible" || style.contentVisibility === "hidden" || Number.parseFloat(style.fontSize) < 1)
      return false;
    const paintedByBackground = () => [...ancestry(parent)].some((element) => getComputedStyle(element).backgroundClip.includes("text"));
    if (isTransparent(style.webkitTextFillColor) && !(parent instanceof SVGElement) && !paintedByBackground())
      return false;
    return linesOf(text).some((rect) => shows(rect, parent, true));
  }
  function visibleTexts(node) {
    if (node instanceof Text) return node.data.trim() !== "" && isTextVisible(node) ? [node] : [];
    return childrenOf(node).flatMap(visibleTexts);
  }
  function linesOf(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    return [...range.getClientRects()];
  }
  function visibleWords(text) {
    const parent = parentOf(text);
    if (!parent || !isTextVisible(text)) return "";
    const range = document.createRange();
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 1);
    if (lines.length < 2 || [lines[0], lines.at(-1)].every((line) => line && shows(line, parent, true))) return text.data;
    return text.data.replace(/\S+/g, (word, at) => {
      range.setStart(text, at);
      range.setEnd(text, at + word.length);
      return [...range.getClientRects()].some((rect) => shows(rect, parent, true)) ? word : "";
    });
  }
  function hasVisibleBox(element) {
    return element.checkVisibility({ visibilityProperty: true }) && shows(element.getBoundingClientRect(), element, false);
  }
  function drawsMoreThanText(element) {
    const style = getComputedStyle(element);
    return element.matches("img, svg, canvas, video, iframe, object, input, select, textarea, button, progress, meter") || style.backgroundImage !== "none" || style.maskImage !== "none" || ["::before", "::after"].some((pseudo) => !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content));
  }
  function hasVisibleText(node) {
    if (node instanceof Text) return node.data.trim() === "" ? void 0 : isTextVisible(node);
    if (node instanceof Element && node.matches("script, style, template")) return void 0;
    let result;
    for (const child of childrenOf(node)) {
      result = hasVisibleText(child) ?? result;
      if (result) return true;
    }
    return result;
  }
  function visibleLabel(element) {
    if (!(element instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(element.type)) return void 0;
    return [...element.labels ?? []].find(isVisible);
  }
  function isVisible(element) {
    if (element instanceof HTMLOptionElement) return isVisible(element.closest("select") ?? document.body);
    if (!isRendered(element)) return false;
    const text = hasVisibleText(element);
    if (text) return true;
    if (text === void 0 && hasVisibleBox(element)) return true;
    return [element, ...elementsIn(element)].some((part) => drawsMoreThanText(part) && hasVisibleBox(part));
  }
  function isUsable(element) {
    return isVisible(element) || visibleLabel(element) !== void 0;
  }

  // src/probes/page/cover.ts
  var hasSolidBackground = (element) => getComputedStyle(element).backgroundColor.startsWith("rgb(");
  function isOpaque(layer) {
    if (layer === document.body && !hasSolidBackground(document.documentElement)) return false;
    const showsNothingThrough = (element) => {
      const { opacity, filter, maskImage, mixBlendMode } = getComputedStyle(element);
      return opacity === "1" && filter === "none" && maskImage === "none" && mixBlendMode === "normal";
    };
    const fillsItsBox = getComputedStyle(layer).backgroundClip === "border-box";
    return hasSolidBackground(layer) && fillsItsBox && [...ancestry(layer)].every(showsNothingThrough);
  }
  function carrierOf(element) {
    return [...ancestry(element)].find((box) => {
      const { position, overflow } = getComputedStyle(box);
      const overflows = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
      const scrolls = overflows && /auto|scroll/.test(overflow) && !box.matches("html, body");
      return /fixed|sticky/.test(position) || scrolls;
    });
  }
  function staysOver(layer, words) {
    const carrier = carrierOf(layer);
    if (carrier === carrierOf(words)) return true;
    const { left, right, top: top2, bottom } = layer.getBoundingClientRect();
    const { clientWidth, scrollHeight } = document.documentElement;
    const isFixed = carrier !== void 0 && getComputedStyle(carrier).position === "fixed";
    const [from, to] = isFixed ? [0, innerHeight] : [-scrollY, scrollHeight - scrollY];
    return left <= 0 && right >= clientWidth - 1 && top2 <= from + 1 && bottom >= to - 1;
  }
  function stackAt(words, x, y) {
    const letsThrough = getComputedStyle(words).pointerEvents === "none";
    const lift = letsThrough ? words.animate({ pointerEvents: ["auto", "auto"] }, 1e3) : void 0;
    const stack = words.getRootNode().elementsFromPoint(x, y);
    lift?.cancel();
    return stack;
  }
  function coverAt(words, x, y) {
    const stack = stackAt(words, x, y);
    const above = stack.slice(0, Math.max(0, stack.indexOf(words)));
    return above.find((layer) => !words.contains(layer) && isOpaque(layer) && staysOver(layer, words));
  }
  function coverOf(element) {
    let cover;
    for (const text of visibleTexts(element)) {
      const words = parentOf(text);
      for (const { left, top: top2, width, height } of linesOf(text).filter((line) => line.width > 1)) {
        for (const along of [0.05, 0.5, 0.95]) {
          cover = words ? coverAt(words, left + width * along, top2 + height / 2) : void 0;
          if (!cover) return void 0;
        }
      }
    }
    return cover;
  }

  // src/probes/page/text.ts
  var squash = (text) => text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();
  function collect(node, hiddenToo, visit) {
    if (node instanceof Text) return hiddenToo || node.data.trim() === "" ? node.data : visibleWords(node);
    const inner = () => childrenOf(node).map((child) => collect(child, hiddenToo, visit)).join("");
    if (!(node instanceof Element)) return inner();
    const { display } = getComputedStyle(node);
    if (node.matches("script, style, template, noscript") || display === "none" && !hiddenToo) return "";
    let text;
    if (node instanceof HTMLInputElement)
      text = /^(submit|button|reset)$/.test(node.type) && (hiddenToo || isVisible(node)) ? node.value : "";
    else if (node instanceof HTMLSelectElement && !hiddenToo)
      text = isVisible(node) ? [...node.selectedOptions].map(({ label }) => label).join(" ") : "";
    else text = inner();
    visit?.(node, text);
    return /^(inline|contents)/.test(display) && !node.matches("br, button, input, select, textarea") ? text : ` ${text} `;
  }
  function asDisplayed(text, element) {
    const { textTransform } = getComputedStyle(element);
    if (textTransform === "capitalize") return text.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase());
    return textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text;
  }
  function textOf(element) {
    if (element.matches("script, style, title, textarea, option")) return squash(element.textContent);
    return squash(collect(element, !isVisible(element)));
  }

  // src/probes/page/description.ts
  var landmarks = {
    main: "main, [role=main]",
    dialog: "dialog, [role=dialog]",
    nav: "nav, [role=navigation]",
    header: "header:not(main *, article *), [role=banner]",
    footer: "footer:not(main *, article *), [role=contentinfo]",
    aside: "aside, [role=complementary]"
  };
  function nounOf(element) {
    const role = element.getAttribute("role");
    if (role) return role;
    if (element instanceof HTMLInputElement) {
      return /^(checkbox|radio)$/.test(element.type) ? element.type : /^(submit|button|reset|image)$/.test(element.type) ? "button" : "field";
    }
    const nouns = {
      a: "link",
      select: "field",
      textarea: "field",
      img: "image",
      summary: "button"
    };
    return nouns[element.localName] ?? (/^h[1-6]$/.test(element.localName) ? "heading" : element.localName);
  }
  function labelOf(element) {
    const label = "labels" in element ? element.labels?.[0] : void 0;
    const attribute = (...names) => names.map((name) => element.getAttribute(name)).find(Boolean);
    const isSmall = element.querySelectorAll("*").length < 200;
    const own = element.matches("textarea, select, html, body") ? "" : isSmall && textOf(element) || element.textContent;
    const alt = element.querySelector("img[alt]")?.getAttribute("alt");
    return squash(
      attribute("aria-label") || label?.textContent || own || alt || attribute("alt", "title", "placeholder", "name") || ""
    );
  }
  function nameOf(element) {
    const words = labelOf(element).split(" ", 11);
    const label = words.slice(0, 10).join(" ").slice(0, 2e3) + (words.length > 10 ? "\u2026" : "");
    return label ? `${nounOf(element)} "${label}"` : nounOf(element);
  }
  function step(element) {
    const classes = [...element.classList].filter(
      (name) => /^[a-z_-]+$/i.test(name) && !/^(is-|has-|js-)|active|selected|current|focus|odd|even|first|last/.test(name)
    );
    return [element.localName, ...classes.slice(0, 2)].join(".");
  }
  function selectorOf(element) {
    const parent = parentOf(element);
    return parent && element !== document.body ? `${step(parent)} > ${step(element)}` : step(element);
  }
  function boxOf(rect) {
    const round = (px) => Math.round(px * 10) / 10;
    return {
      x: round(rect.x + scrollX),
      y: round(rect.y + scrollY),
      width: round(rect.width),
      height: round(rect.height)
    };
  }
  function pageElement(element) {
    const regionOf = (candidate) => Object.entries(landmarks).find(([, selector]) => candidate.matches(selector))?.[0];
    const region = [...ancestry(element)].map(regionOf).find(Boolean) ?? "";
    return { name: nameOf(element), selector: selectorOf(element), region, box: boxOf(element.getBoundingClientRect()) };
  }
  function statesOf(element) {
    const disabled = element.matches(":disabled") || element.closest("[aria-disabled=true]") !== null;
    const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
    const checked = native ? String(element.checked) : element.getAttribute("aria-checked");
    const focused = element.getRootNode().activeElement === element;
    const states = [
      disabled ? "disabled" : "enabled",
      checked === "true" && "checked",
      checked === "false" && "unchecked",
      focused && "focused"
    ];
    return states.filter((state) => state !== false);
  }
  function read(element, property) {
    switch (property.kind) {
      case "text":
        return textOf(element);
      case "value":
        if (element.matches("input, textarea, select, output, progress, meter"))
          return element.value;
        return element.isContentEditable ? textOf(element) : void 0;
      case "height":
      case "width":
        return element.getClientRects().length ? element.getBoundingClientRect()[property.kind] : void 0;
      case "attribute":
        return element.getAttribute(property.name) ?? void 0;
      case "style": {
        const name = property.name.startsWith("--") ? property.name : property.name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
        return getComputedStyle(element).getPropertyValue(name) || void 0;
      }
      case "count":
        return void 0;
    }
  }
  function describe(elements, property) {
    return elements.map((element, index) => {
      if (index >= 6) return { description: nounOf(element), states: [] };
      const description = `${nameOf(element)} (${element.id ? `#${element.id}` : selectorOf(element)})`;
      const value = property && read(element, property);
      const displayed = property?.kind === "text" ? asDisplayed(String(value), element) : void 0;
      const cover = !property || property.kind === "text" ? coverOf(element) : void 0;
      return { description, states: statesOf(element), value, displayed, coveredBy: cover && selectorOf(cover) };
    });
  }

  // src/probes/page/accessibility.ts
  var wcagAandAA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  async function violations(axe, frames) {
    const results = await axe.run(document, {
      runOnly: wcagAandAA,
      resultTypes: ["violations"],
      elementRef: true,
      iframes: frames,
      // Preloading fetches the page's stylesheets again, which a strict CSP reports as an error of the page's.
      preload: false,
      // axe has it off unless asked by tag, and tap targets have their own, stricter check.
      rules: { "target-size": { enabled: false } }
    });
    const found = results.violations.flatMap(
      ({ id, impact, help, nodes }) => nodes.slice(0, 200).map((node) => {
        const checks = [...node.any, ...node.all, ...node.none];
        const data = checks.find((check) => check.id === "color-contrast")?.data;
        const inFrame = {
          name: String(node.target.at(-1)),
          selector: String(node.target.at(-1)),
          region: "a frame",
          box: { x: 0, y: 0, width: 0, height: 0 }
        };
        return {
          ...{ rule: id, impact: impact ?? "moderate", help },
          element: node.element ? pageElement(node.element) : inFrame,
          detail: squash(checks[0]?.message ?? help),
          contrast: data?.contrastRatio && {
            ratio: data.contrastRatio,
            needed: Number.parseFloat(data.expectedContrastRatio),
            colours: `${data.fgColor} on ${data.bgColor}`
          }
        };
      })
    );
    return { violations: found, rules: results.passes.length + results.violations.length };
  }

  // src/probes/page/api.ts
  var timingBinding = "__proofgateTiming";
  var floodNotice = "proofgate: the page logs too much, and the rest is not kept";

  // src/probes/page/activity.ts
  var longestFollowUpMs = 2e3;
  var loop = { repeats: 3, length: 10 };
  var ownTimeout = globalThis.setTimeout.bind(globalThis);
  var pause = (ms) => new Promise((resolve) => void ownTimeout(resolve, ms));
  var timers = /* @__PURE__ */ new Set();
  var allTimers = /* @__PURE__ */ new Set();
  var closedRoots = 0;
  var changedAt = 0;
  var changes = 0;
  function watchActivity() {
    const changed = () => {
      changedAt = performance.now();
      changes++;
    };
    const observer = new MutationObserver(changed);
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    observer.observe(document, everything);
    addEventListener("input", changed, true);
    Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
      apply(attach, host, options) {
        const root2 = attach.apply(host, options);
        observer.observe(root2, everything);
        if (root2.mode === "closed") closedRoots++;
        return root2;
      }
    });
    watchTimers();
    limitConsole();
  }
  function watchTimers() {
    const outside = { ms: -1, repeats: 0, length: 0 };
    let running = outside;
    for (const name of ["setTimeout", "setInterval"]) {
      const watched = new Proxy(window[name], {
        apply(set, _, [handler, ms = 0, ...rest]) {
          if (typeof handler !== "function") return Reflect.apply(set, window, [handler, ms, ...rest]);
          const chain = { ms, repeats: ms === running.ms ? running.repeats + 1 : 1, length: running.length + 1 };
          const run = (...values) => {
            timers.delete(id);
            if (name === "setTimeout") allTimers.delete(id);
            running = name === "setInterval" ? { ...chain, length: loop.length } : chain;
            ownTimeout(() => {
              running = outside;
            });
            handler.apply(window, values);
          };
          const id = Reflect.apply(set, window, [run, ms, ...rest]);
          allTimers.add(id);
          if (ms <= longestFollowUpMs && chain.repeats <= loop.repeats && chain.length <= loop.length) timers.add(id);
          return id;
        }
      });
      Reflect.set(window, name, watched);
    }
    for (const name of ["clearTimeout", "clearInterval"]) {
      window[name] = new Proxy(window[name], {
        apply(clear, _, [id]) {
          timers.delete(id);
          allTimers.delete(id);
          return Reflect.apply(clear, window, [id]);
        }
      });
    }
  }
  function limitConsole() {
    const warn = console.warn.bind(console);
    const allowances = [
      { left: 200, levels: ["error"] },
      { left: 1e3, levels: ["log", "info", "debug", "warn", "trace", "table", "dir"] }
    ];
    for (const allowance of allowances) {
      for (const level of allowance.levels) {
        console[level] = new Proxy(console[level], {
          apply(write, _, values) {
            if (allowance.left-- > 0) write.apply(console, values);
            else if (allowance.left === -1) warn(floodNotice);
          }
        });
      }
    }
  }
  function revision() {
    return changes;
  }
  function hasClosedRoots() {
    return closedRoots > 0;
  }
  function isAtRest() {
    const loaded = document.readyState === "complete" && [...document.images].every(({ complete }) => complete);
    return loaded && allTimers.size === 0 && !document.querySelector("meta[http-equiv=refresh i]");
  }
  function idleMs() {
    const endsSoon = (animation) => Number(animation.effect?.getComputedTiming().endTime) <= 2 * longestFollowUpMs;
    const animating = document.getAnimations().some((animation) => animation.playState === "running" && endsSoon(animation));
    return timers.size > 0 || animating ? 0 : performance.now() - changedAt;
  }

  // src/probes/page/tap-targets.ts
  var roles = "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox".split(
    " "
  );
  var controls = `a[href], button, input:not([type=hidden]), select, textarea, summary, ${roles.map((role) => `[role=${role}]`)}`;
  var maxTargets = 2e3;
  function union(rects) {
    const edge = (side) => rects.map((rect) => rect[side]);
    const [left, top2] = [Math.min(...edge("left")), Math.min(...edge("top"))];
    return new DOMRect(left, top2, Math.max(...edge("right")) - left, Math.max(...edge("bottom")) - top2);
  }
  function extentOf(element) {
    const inner = /^(inline|contents)$/.test(getComputedStyle(element).display) ? [...element.children].filter(isVisible) : [];
    const rects = [element, ...inner].map((part) => part.getBoundingClientRect()).filter(({ width, height }) => width && height);
    return rects.length ? union(rects) : new DOMRect();
  }
  function hitAreas(element) {
    const own = extentOf(element);
    const ticks = element.matches("[type=checkbox], [type=radio], [type=file]");
    const labels = [...element.labels ?? []].filter(
      (label) => (ticks || label.contains(element)) && isVisible(label)
    );
    const withLabels = labels.map((label) => {
      const rect = extentOf(label);
      const gap = Math.max(rect.left - own.right, own.left - rect.right, rect.top - own.bottom, own.top - rect.bottom);
      return gap <= 12 && isVisible(element) ? union([own, rect]) : rect;
    });
    const stretched = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo)).filter(
      ({ content, position, pointerEvents }) => content !== "none" && position === "absolute" && pointerEvents !== "none"
    ).map(({ width, height }) => ({ width: Number.parseFloat(width) || 0, height: Number.parseFloat(height) || 0 }));
    return [own, ...withLabels, ...stretched];
  }
  function isInSentence(element) {
    const isInline = (part) => getComputedStyle(part).display.startsWith("inline");
    if (nounOf(element) !== "link" || !isInline(element)) return false;
    const block = [...ancestry(parentOf(element))].find((part) => getComputedStyle(part).display !== "inline");
    const leadsIn = (span) => block?.matches("p") || span.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING && /\?\s*$|(\S\s+\S+){3}/.test(span.textContent.slice(0, 200));
    const isProse = (part) => part.matches("em, strong, b, i, code, mark, abbr, q, cite") || part.matches("span") && leadsIn(part);
    const textIn = (node) => {
      if (node instanceof Text) return node.data;
      if (!(node instanceof Element) || node === element) return node === element ? "\0" : "";
      if (node !== block && (node.localName === "br" || !isInline(node))) return "\f";
      const counts = node === block || node.contains(element) || isProse(node) && isVisible(node);
      return counts ? childrenOf(node).map(textIn).join("") : " ";
    };
    const run = block ? textIn(block).split("\f").find((line) => line.includes("\0")) : "";
    return /\p{L}/u.test(run ?? "");
  }
  function tapTargets(scopes = [document.documentElement]) {
    const scale = visualViewport?.scale ?? 1;
    const onScreen = (px) => Math.round(px * scale * 10) / 10;
    const modal = document.querySelector("dialog:modal");
    const canBeTapped = (element) => element.matches(controls) && !element.matches(":disabled, [aria-disabled=true], [inert], [inert] *") && (!modal || [...ancestry(element)].includes(modal)) && getComputedStyle(element).pointerEvents !== "none" && isUsable(element);
    const candidates = new Set(scopes.flatMap((scope) => [scope, ...elementsIn(scope)]));
    return [...candidates].filter(canBeTapped).slice(0, maxTargets).map((element) => {
      const best = hitAreas(element).reduce(
        (a, b) => Math.min(b.width, b.height) > Math.min(a.width, a.height) ? b : a
      );
      const size = { width: onScreen(best.width), height: onScreen(best.height) };
      return { ...pageElement(element), ...size, noun: nounOf(element), inSentence: isInSentence(element) };
    });
  }

  // src/probes/page/width-reads.ts
  var asked = false;
  function watchWidthReads() {
    window.matchMedia = new Proxy(window.matchMedia, {
      apply(match, _, [query]) {
        asked ||= /width|pointer|hover/.test(query);
        return match.call(window, query);
      }
    });
    const { get, set } = Object.getOwnPropertyDescriptor(window, "innerWidth") ?? {};
    if (!get) return;
    const noted = () => {
      asked ||= /https?:/.test(new Error().stack ?? "");
      return get.call(window);
    };
    Object.defineProperty(window, "innerWidth", { get: noted, set, configurable: true, enumerable: true });
  }
  function readsWidth() {
    return asked;
  }

  // src/probes/page/copy.ts
  var html = "http://www.w3.org/1999/xhtml";
  var maxElements = 3e4;
  var leftOut = "script, noscript, meta:not([name=viewport i], [name=color-scheme i]), link:not([rel~=stylesheet i])";
  var beyondCopy = "iframe, frame, object, embed, video, audio, canvas, meta[http-equiv=refresh i]";
  function cssOf(sheet) {
    return [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
  }
  function stateOf(element) {
    if (element.matches("input[type=hidden i]")) return void 0;
    if (element instanceof HTMLInputElement && element.type !== "file") {
      return {
        value: element.type === "password" ? "\u2022".repeat(element.value.length) : element.value,
        checked: element.checked
      };
    }
    if (element instanceof HTMLTextAreaElement) return { value: element.value };
    if (element instanceof HTMLOptionElement) return { selected: element.selected };
    if (element.matches("dialog:modal")) return { modal: true };
    if (element.matches(":popover-open")) return { popover: true };
    try {
      if (element instanceof HTMLCanvasElement) return { pixels: element.toDataURL() };
    } catch {
    }
    return element.localName.includes("-") && element.matches(":defined") ? { defined: true } : void 0;
  }
  function copyChildren(parent) {
    return [...parent.childNodes].flatMap((node) => {
      if (node instanceof Text) return [node.data];
      return node instanceof Element && !node.matches(leftOut) ? [copyElement(node)] : [];
    });
  }
  function copyElement(element) {
    const embeds = element.matches("iframe, frame, object, embed, video, audio, video source, audio source");
    const isToken = (name) => name === "nonce" || name === "value" && element.matches("input[type=hidden i]");
    const attributes = [...element.attributes].filter(
      ({ name }) => !name.startsWith("on") && !isToken(name) && !(embeds && /^(src|srcdoc|data)$/.test(name))
    );
    const css = element instanceof HTMLStyleElement && element.textContent.trim() === "" && element.sheet ? cssOf(element.sheet) : void 0;
    const adopting = element === document.documentElement ? document : element.shadowRoot;
    return {
      tag: element.localName,
      namespace: element.namespaceURI === html ? void 0 : element.namespaceURI ?? void 0,
      attributes: attributes.map(({ name, value }) => [name, value]),
      children: css === void 0 ? copyChildren(element) : [css],
      shadow: element.shadowRoot ? copyChildren(element.shadowRoot) : void 0,
      adoptedSheets: adopting?.adoptedStyleSheets.map(cssOf),
      state: stateOf(element)
    };
  }
  function copyPage() {
    if (!/html/.test(document.contentType) || !document.body) return void 0;
    const elements = elementsIn(document);
    const shown = elements.filter((element) => element.matches(controls) && element.checkVisibility());
    const isMissed = (element) => element.matches(beyondCopy) || element instanceof HTMLImageElement && !element.complete;
    return {
      ...{ url: location.href, title: document.title, documentId: performance.timeOrigin, revision: revision() },
      quirks: document.compatMode === "BackCompat",
      isWhole: !hasClosedRoots() && !elements.some(isMissed),
      hasScripts: document.scripts.length > 0,
      readsWidth: readsWidth(),
      loadedImages: elements.flatMap(
        (image) => image instanceof HTMLImageElement && image.naturalWidth > 0 && !image.currentSrc.startsWith("data:") ? [image.currentSrc] : []
      ),
      controls: [...new Set(shown.map(selectorOf))],
      tree: elements.length <= maxElements ? JSON.stringify(copyElement(document.documentElement)) : void 0
    };
  }
  async function rebuildPage(tree) {
    const afterwards = [];
    const adopt = (root2, sheets = []) => {
      for (const css of sheets) {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(css);
        root2.adoptedStyleSheets.push(sheet);
      }
    };
    const build = (node) => {
      if (typeof node === "string") return new Text(node);
      const { tag, namespace, attributes, children, shadow, adoptedSheets, state } = node;
      if (state?.defined && !namespace && !customElements.get(tag))
        customElements.define(tag, class extends HTMLElement {
        });
      const element = namespace ? document.createElementNS(namespace, tag) : document.createElement(tag);
      for (const [name, value] of attributes) setAttribute(element, name, value);
      if (element instanceof HTMLImageElement) loadEagerly(element);
      for (const child of children) element.append(build(child));
      const root2 = shadow && element.attachShadow({ mode: "open" });
      for (const child of shadow ?? []) root2?.append(build(child));
      adopt(root2 ?? document, adoptedSheets);
      if (state) afterwards.push(() => restoreState(element, state));
      if (element instanceof HTMLLinkElement && !element.disabled) {
        const loaded = new Promise(
          (resolve) => ["load", "error"].map((event) => element.addEventListener(event, resolve))
        );
        afterwards.push(() => loaded);
      }
      return element;
    };
    document.documentElement.replaceWith(build(JSON.parse(tree)));
    await Promise.allSettled(afterwards.map(async (step2) => step2()));
  }
  function setAttribute(element, name, value) {
    try {
      if (name.startsWith("xlink:")) element.setAttributeNS("http://www.w3.org/1999/xlink", name, value);
      else element.setAttribute(name, value);
    } catch {
    }
  }
  function loadEagerly(image) {
    const { src, srcset } = image.dataset;
    const waiting = !image.getAttribute("src") || image.src.startsWith("data:");
    Object.assign(image, { loading: "eager" }, waiting && src && { src }, waiting && srcset && { srcset });
  }
  function restoreState(element, { modal, popover, pixels, defined: _, ...values }) {
    Object.assign(element, values);
    if (popover) element.showPopover();
    if (pixels) element.style.background = `url(${pixels}) 0 0 / 100% 100%`;
    if (!modal) return;
    element.removeAttribute("open");
    element.showModal();
  }

  // src/probes/page/hand-over.ts
  var eventName = "proofgate-hand-over";
  var received = { token: "", elements: [] };
  function receiveElements() {
    const receive = (event) => {
      event.stopImmediatePropagation();
      const token = event.detail;
      if (token !== received.token) received = { token, elements: [] };
      received.elements.push(event.composedPath()[0]);
    };
    addEventListener(eventName, receive, true);
  }
  function takeElements(token) {
    const taken = received;
    received = { token: "", elements: [] };
    return taken.token === token ? taken.elements : [];
  }

  // src/probes/page/inspection.ts
  var most = (values) => values.length ? values.reduce((a, b) => Math.max(a, b)) : void 0;
  var styleOf = (text) => getComputedStyle(parentOf(text) ?? document.body);
  function clippedBy(text) {
    const cuts = [...ancestry(parentOf(text))].flatMap((box) => {
      const { overflowX, overflowY, textOverflow, webkitLineClamp } = getComputedStyle(box);
      if (box.matches("html, body") || textOverflow === "ellipsis" || webkitLineClamp !== "none") return [];
      const frame = box.getBoundingClientRect();
      return linesOf(text).flatMap((line) => [
        /hidden|clip/.test(overflowX) ? line.right - frame.right : 0,
        // A line's box is taller than its letters.
        /hidden|clip/.test(overflowY) ? line.bottom - line.height / 4 - frame.bottom : 0
      ]);
    });
    return most(cuts) ?? 0;
  }
  function scrollsSideways(element) {
    return [...ancestry(parentOf(element))].some(
      (box) => !box.matches("html, body") && /auto|scroll/.test(getComputedStyle(box).overflowX)
    );
  }
  function measure(kind, element, other) {
    const texts = visibleTexts(element);
    const box = element.getBoundingClientRect();
    switch (kind) {
      case "small-text":
        return most(texts.map((text) => Number.parseFloat(styleOf(text).fontSize) * (visualViewport?.scale ?? 1)));
      case "clipped-text":
        return most(texts.map(clippedBy));
      case "off-screen":
        return scrollsSideways(element) ? 0 : Math.max(-(box.left + scrollX), box.right + scrollX - document.documentElement.clientWidth);
      case "stretched-image": {
        if (!(element instanceof HTMLImageElement) || !element.naturalHeight || getComputedStyle(element).objectFit !== "fill")
          return void 0;
        const factor = box.width / box.height / (element.naturalWidth / element.naturalHeight);
        return Math.max(factor, 1 / factor);
      }
      case "overlap": {
        if (!other || element.contains(other) || other.contains(element)) return void 0;
        const theirs = visibleTexts(other).flatMap(linesOf);
        const shorterSide = (a, b) => Math.min(
          Math.min(a.right, b.right) - Math.max(a.left, b.left),
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)
        );
        return most(texts.flatMap(linesOf).flatMap((line) => theirs.map((their) => shorterSide(line, their))));
      }
    }
  }
  function inspect(kind, element, other) {
    const value = measure(kind, element, other);
    if (value === void 0 || !Number.isFinite(value)) return void 0;
    return { element: pageElement(element), other: other && pageElement(other), value: Math.round(value * 100) / 100 };
  }

  // src/probes/page/timing.ts
  var vitals = {};
  var url = location.href;
  function timing() {
    const [entry] = performance.getEntriesByType("navigation");
    if (entry?.responseStart) vitals.TTFB = entry.responseStart;
    if (entry?.loadEventEnd) vitals["load time"] = entry.loadEventEnd;
    if (vitals.FCP !== void 0) vitals.CLS ??= 0;
    return { documentId: performance.timeOrigin, url, vitals, ageMs: performance.now() };
  }
  function countEarlyShifts() {
    const shift = Reflect.get(globalThis, "LayoutShift")?.prototype;
    const excused = shift && Object.getOwnPropertyDescriptor(shift, "hadRecentInput")?.get;
    if (!excused) return;
    Object.defineProperty(shift, "hadRecentInput", {
      get() {
        const [firstPaint] = performance.getEntriesByType("paint");
        return excused.call(this) && !(firstPaint && this.lastInputTime < firstPaint.startTime);
      }
    });
  }
  function watchTiming() {
    const send = () => Reflect.get(globalThis, timingBinding)?.(JSON.stringify(timing()));
    const keep = ({ name, value }) => {
      vitals[name] = value;
      send();
    };
    countEarlyShifts();
    for (const watch of [webVitals.onFCP, webVitals.onLCP, webVitals.onCLS]) watch(keep, { reportAllChanges: true });
    webVitals.onINP(keep, { reportAllChanges: true, durationThreshold: 16 });
    addEventListener("load", () => void pause(0).then(send));
    addEventListener("pagehide", send);
  }
  function nextFrame() {
    return Promise.race([new Promise(requestAnimationFrame), pause(100)]);
  }
  async function painted() {
    const blank = () => !document.body?.childNodes.length;
    for (let waited = 0; waited < 400 && vitals.LCP === void 0 && !blank(); waited += 10) await pause(10);
  }

  // src/probes/page/layout.ts
  var root = () => document.scrollingElement ?? document.documentElement;
  function pageWidth(device) {
    const edge = Math.min(root().clientWidth, device) + 1;
    const offenders = [];
    const search = (parent) => {
      for (const child of childrenOf(parent)) {
        if (!(child instanceof Element) || offenders.length >= 20) continue;
        const style = getComputedStyle(child);
        if (style.position === "fixed" || style.display === "none") continue;
        const rect = child.getBoundingClientRect();
        const found = offenders.length;
        if (rect.right + scrollX <= edge && (style.overflowX === "visible" || child === document.body)) search(child);
        const spills = offenders.length === found && style.overflowX === "visible" && rect.left + scrollX + child.scrollWidth > edge;
        if (rect.right + scrollX <= edge && !spills) continue;
        const box = boxOf(new DOMRect(rect.x, rect.y, Math.max(rect.width, spills ? child.scrollWidth : 0), rect.height));
        offenders.push({ ...pageElement(child), box });
      }
    };
    search(document.documentElement);
    const widest = Math.max(innerWidth, isPinnedSideways() ? 0 : root().scrollWidth);
    return {
      // A phone zooms out to show what overflows, and the zoom can round the width up.
      page: widest > root().clientWidth + 1 ? widest : root().clientWidth,
      device,
      hasViewportTag: /width|initial-scale/.test(
        document.querySelector("meta[name=viewport i]")?.content ?? ""
      ),
      offenders: offenders.sort((a, b) => b.box.x + b.box.width - (a.box.x + a.box.width))
    };
  }
  function endAnimations() {
    const roots = [document, ...elementsIn(document).flatMap(({ shadowRoot }) => shadowRoot ?? [])];
    for (const animation of roots.flatMap((tree) => tree.getAnimations())) {
      if (animation.playState !== "running" || animation.timeline !== document.timeline) continue;
      const endsAt = Number(animation.effect?.getComputedTiming().endTime);
      if (endsAt === Infinity) animation.cancel();
      else if (endsAt <= 2e3 && animation.playbackRate !== 0) animation.finish();
    }
  }
  async function scrollThrough(maxHeight) {
    const [left, top2] = [scrollX, scrollY];
    const deadline = performance.now() + 5e3;
    const more = (y) => y + innerHeight < Math.min(root().scrollHeight, maxHeight) && performance.now() < deadline;
    for (let y = 0; more(y); ) {
      y += innerHeight;
      scrollTo({ left: 0, top: y, behavior: "instant" });
      await nextFrame();
      await nextFrame();
      if (!more(y)) await pause(100);
    }
    scrollTo({ left, top: top2, behavior: "instant" });
  }
  async function images(waitMs) {
    const sources = elementsIn(document).flatMap((element) => {
      if (element instanceof HTMLImageElement) {
        const url3 = element.currentSrc || (element.getAttribute("src") ? element.src : "");
        return url3 && isRendered(element) ? [[element, url3]] : [];
      }
      const url2 = /^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
      return url2 && !url2.startsWith("data:") && isRendered(element) ? [[element, url2]] : [];
    });
    const timeUp = pause(waitMs);
    const outcomes = sources.slice(0, 1e3).map(async ([element, url2]) => {
      const settled = element instanceof HTMLImageElement && element.complete;
      const image = settled ? element : Object.assign(new Image(), { src: url2 });
      const decoded = image.naturalWidth > 0 ? true : image.decode().then(
        () => true,
        () => image.naturalWidth > 0
      );
      const loaded = await Promise.race([decoded, timeUp]);
      return {
        ...pageElement(element),
        url: url2.startsWith("data:") ? url2.slice(0, 40) : url2,
        loaded: loaded === true,
        pending: loaded === void 0
      };
    });
    return Promise.all(outcomes);
  }
  function links() {
    return elementsIn(document).filter((element) => element instanceof HTMLAnchorElement).filter((link) => link.hasAttribute("href") && !link.getAttribute("href")?.startsWith("#")).map((link) => ({ url: link.href, text: `${link.textContent} ${link.ariaLabel ?? ""} ${link.title}`.trim() }));
  }
  function extent() {
    const screenHeight = visualViewport?.height ?? innerHeight;
    return {
      width: visualViewport?.width ?? innerWidth,
      height: Math.max(root().scrollHeight, screenHeight),
      screenHeight
    };
  }

  // src/probes/page/probe.entry.ts
  var handleOf = (element) => isVisible(element) ? element : visibleLabel(element) ?? element;
  var readers = {
    ...{ describe, tapTargets },
    areOwnHandles: (elements) => elements.every((element) => handleOf(element) === element)
  };
  var probe = {
    ...{ readers, handleOf, idleMs, isAtRest, timing, painted, nextFrame, copyPage, rebuildPage },
    ...{ tapTargets, inspect, pageWidth, violations, images, links, scrollThrough, endAnimations, extent },
    stamp: () => `${performance.timeOrigin} ${revision()} ${location.href}`,
    fontsReady: async () => void await document.fonts.ready,
    /** Undefined unless all the elements were handed over, which those of a frame are not. */
    readHanded(token, count, reader, ...args) {
      const elements = takeElements(token);
      return elements.length === count ? Reflect.apply(readers[reader], null, [elements, ...args]) : void 0;
    }
  };
  if (!Object.hasOwn(globalThis, "__proofgate")) {
    Object.defineProperty(globalThis, "__proofgate", { value: probe });
    watchActivity();
    watchWidthReads();
    receiveElements();
    if (window === top) watchTiming();
  }
})();
