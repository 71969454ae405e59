"use strict";
(() => {
  // src/core/text/wording.ts
  function cut(text, length2) {
    if (text.length <= length2) return text;
    const head = text.length > length2 + 4096 ? structuredClone(text.slice(0, length2)) : text.slice(0, length2);
    return /[\ud800-\udbff]$/.test(head) ? head.slice(0, -1) : head;
  }
  function shorten(text, length2) {
    return text.length <= length2 ? text : `${cut(text, length2 - 1)}\u2026`;
  }
  var figure = (amount) => amount.toLocaleString("en-US");
  function count(amount, noun, plural2 = `${noun}s`) {
    return `${figure(amount)} ${amount === 1 ? noun : plural2}`;
  }
  function oneLine(text) {
    return text.replace(/\s+/g, " ").trim();
  }
  function asRead(text) {
    return oneLine(
      text.replace(/[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, "")
    ).normalize();
  }

  // src/page/flat-tree.ts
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
  function elementsIn(root, found = []) {
    for (const child of childrenOf(root)) {
      if (!(child instanceof Element)) continue;
      found.push(child);
      elementsIn(child, found);
    }
    return found;
  }

  // src/page/visibility.ts
  var faintest = 0.05;
  var areaOf = (rect) => [
    [rect.left, rect.right],
    [rect.top, rect.bottom]
  ];
  var overlap = (a, b) => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  var length = ([start, end]) => end - start;
  function reachable(span, frame2, range2) {
    const size = Math.min(length(overlap(span, range2)), length(frame2));
    return size > 0 && length(overlap(span, frame2)) >= size ? overlap(span, frame2) : [frame2[0], frame2[0] + size];
  }
  function scrollRange(element, frame2, rightToLeft) {
    const left = (rightToLeft ? frame2[0][1] - element.scrollWidth : frame2[0][0]) - element.scrollLeft;
    const upwards = getComputedStyle(element).flexDirection === "column-reverse";
    const top2 = (upwards ? frame2[1][1] - element.scrollHeight : frame2[1][0]) - element.scrollTop;
    return [
      [left, left + Math.max(element.scrollWidth, length(frame2[0]))],
      [top2, top2 + Math.max(element.scrollHeight, length(frame2[1]))]
    ];
  }
  function cutByClip(area, element, style) {
    const clip2 = /absolute|fixed/.test(style.position) ? /^rect\((.*)\)$/.exec(style.clip)?.[1]?.split(/,\s*/) : void 0;
    const inset = /^inset\(([^)]*?)(?: round .*)?\)/.exec(style.clipPath)?.[1]?.split(" ");
    if (/^(circle|ellipse)\(0(px|%)|^polygon\((0(px|%),? ?)+\)/.test(style.clipPath))
      return [
        [0, 0],
        [0, 0]
      ];
    if (!clip2 && !inset) return area;
    const box = element.getBoundingClientRect();
    const px = (value, whole, auto = 0) => {
      const amount = Number.parseFloat(value ?? "");
      return Number.isNaN(amount) ? auto : value?.endsWith("%") ? amount * whole / 100 : amount;
    };
    const [top2, right = top2, bottom = top2, left = right] = clip2 ?? inset ?? [];
    const far = clip2 ? [box.left + px(right, 0, box.width), box.top + px(bottom, 0, box.height)] : [box.right - px(right, box.width), box.bottom - px(bottom, box.height)];
    return [
      overlap(area[0], [box.left + px(left, box.width), far[0]]),
      overlap(area[1], [box.top + px(top2, box.height), far[1]])
    ];
  }
  function cutByOverflow(area, element, style, mayScroll) {
    const overflows = [style.overflowX, style.overflowY];
    if (overflows.every((overflow) => overflow === "visible") || /^(inline|contents)$/.test(style.display)) return area;
    const frame2 = areaOf(element.getBoundingClientRect());
    const range2 = scrollRange(element, frame2, style.direction === "rtl");
    const cut2 = (axis) => {
      if (overflows[axis] === "visible") return area[axis];
      return mayScroll && /auto|scroll/.test(overflows[axis] ?? "") ? reachable(area[axis], frame2[axis], range2[axis]) : overlap(area[axis], frame2[axis]);
    };
    return [cut2(0), cut2(1)];
  }
  function cutByViewport(area, fixed) {
    const frame2 = [
      [0, innerWidth],
      [0, innerHeight]
    ];
    const root = document.scrollingElement ?? document.documentElement;
    const range2 = fixed ? frame2 : scrollRange(root, frame2, getComputedStyle(document.body ?? root).direction === "rtl");
    return [overlap(area[0], isPinnedSideways() ? frame2[0] : range2[0]), overlap(area[1], range2[1])];
  }
  function isPinnedSideways() {
    return [document.documentElement, document.body].some(
      (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowX)
    );
  }
  function scrollsAsViewport(element) {
    const root = document.documentElement;
    if (element !== document.body) return element === root;
    return getComputedStyle(root).overflow === "visible" || !/auto|scroll/.test(getComputedStyle(element).overflowY);
  }
  function cutByAncestors(rect, from, { inside = false, mayBeTransparent = false, mayScroll = true }) {
    let area = areaOf(rect);
    let opacity = 1;
    let escaping = "";
    for (const element of ancestry(from)) {
      const style = getComputedStyle(element);
      if (!mayBeTransparent || element !== from)
        opacity *= Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
      const holdsFixed = style.transform !== "none" || style.filter !== "none" || /paint|layout|strict|content/.test(style.contain);
      if (holdsFixed || escaping === "absolute" && style.position !== "static") escaping = "";
      if (!escaping && !scrollsAsViewport(element) && (inside || element !== from))
        area = cutByOverflow(area, element, style, mayScroll);
      area = cutByClip(area, element, style);
      if (!escaping && /absolute|fixed/.test(style.position)) escaping = style.position;
      if (element.matches(":modal, :popover-open")) break;
    }
    return { area, isFixed: escaping === "fixed", isFaded: opacity < faintest };
  }
  function shownPart(rect, from, inside, mayBeTransparent = false) {
    const { area, isFixed, isFaded } = cutByAncestors(rect, from, { inside, mayBeTransparent });
    const [width = 0, height = 0] = cutByViewport(area, isFixed).map(length);
    return { width, height, isFaded };
  }
  function partOnScreen(rect, from, inside) {
    const [x, y] = cutByAncestors(rect, from, { inside, mayScroll: false }).area;
    return [overlap(x, [0, innerWidth]), overlap(y, [0, innerHeight])];
  }
  function shows(rect, from, inside, mayBeTransparent = false) {
    const { width, height, isFaded } = shownPart(rect, from, inside, mayBeTransparent);
    return !isFaded && width >= 0.5 && height >= 0.5 && (width > 1.01 || height > 1.01);
  }
  function isRendered(element) {
    const boxed = [...ancestry(element)].find((candidate) => getComputedStyle(candidate).display !== "contents");
    return boxed?.checkVisibility() ?? false;
  }
  function isTextVisible(text) {
    const parent2 = parentOf(text);
    if (!parent2 || !isRendered(parent2) || parent2.matches("details:not([open])")) return false;
    const style = getComputedStyle(parent2);
    if (style.visibility !== "visible" || style.contentVisibility === "hidden" || Number.parseFloat(style.fontSize) < 1)
      return false;
    const paintedByBackground = () => [...ancestry(parent2)].some((element) => getComputedStyle(element).backgroundClip.includes("text"));
    if (isTransparent(style.webkitTextFillColor) && !(parent2 instanceof SVGElement) && !paintedByBackground())
      return false;
    return linesOf(text).some((rect) => shows(rect, parent2, true));
  }
  function visibleTexts(node) {
    if (node instanceof Text) return node.data.trim() !== "" && isTextVisible(node) ? [node] : [];
    return childrenOf(node).flatMap(visibleTexts);
  }
  var isTransparent = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);
  function linesOf(text) {
    const range2 = document.createRange();
    range2.selectNodeContents(text);
    return [...range2.getClientRects()];
  }
  function visibleWords(text) {
    const parent2 = parentOf(text);
    if (!parent2 || !isTextVisible(text)) return "";
    const range2 = document.createRange();
    range2.selectNodeContents(text);
    const lines = [...range2.getClientRects()].filter(({ width }) => width > 1);
    if (lines.length < 2 || [lines[0], lines.at(-1)].every((line) => line && shows(line, parent2, true))) return text.data;
    return text.data.replace(/\S+/g, (word, at) => {
      range2.setStart(text, at);
      range2.setEnd(text, at + word.length);
      return [...range2.getClientRects()].some((rect) => shows(rect, parent2, true)) ? word : "";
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
    if (!(element instanceof HTMLInputElement)) return void 0;
    const thumb = element.type === "range" && element.checkVisibility() ? parentOf(element) : null;
    if (thumb && thumb.childElementCount <= 2 && thumb.clientWidth < 60 && isVisible(thumb)) return thumb;
    if (!/^(checkbox|radio|file)$/.test(element.type)) return void 0;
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
  function liesOverDrawing(element) {
    if (!element.matches("input, select, button:empty, a[href]:empty")) return false;
    const box = element.getBoundingClientRect();
    const { position, pointerEvents } = getComputedStyle(element);
    const takesClicks = pointerEvents !== "none" && element.checkVisibility({ visibilityProperty: true });
    if (!takesClicks || Math.min(box.width, box.height) < 8 || !shows(box, element, false, true)) return false;
    const isUnder = (other) => {
      const [x, y] = areaOf(other.getBoundingClientRect());
      const [ownX, ownY] = areaOf(box);
      return length(overlap(x, ownX)) > 2 && length(overlap(y, ownY)) > 2 && isVisible(other);
    };
    const parent2 = parentOf(element);
    const siblings = [...parent2?.children ?? []].filter((other) => other !== element);
    return siblings.some(isUnder) || position === "absolute" && parent2 !== null && parent2 !== document.body && isUnder(parent2);
  }
  function isUsable(element) {
    return isVisible(element) || visibleLabel(element) !== void 0;
  }

  // src/page/cover.ts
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
      const scrolls2 = overflows && /auto|scroll/.test(overflow) && !box.matches("html, body");
      return /fixed|sticky/.test(position) || scrolls2;
    });
  }
  function staysOver(layer, words) {
    const carrier = carrierOf(layer);
    if (carrier === carrierOf(words)) return true;
    const { left, right, top: top2, bottom } = layer.getBoundingClientRect();
    const { clientWidth, scrollHeight } = document.documentElement;
    const isFixed = carrier !== void 0 && getComputedStyle(carrier).position === "fixed";
    const isUnderTopBar = isFixed && !carrierOf(words) && top2 <= 0 && words.getBoundingClientRect().bottom + scrollY <= bottom;
    if (isUnderTopBar) return true;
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
  function opaqueLayersAt(words, x, y) {
    const stack = stackAt(words, x, y);
    const above = stack.slice(0, Math.max(0, stack.indexOf(words)));
    return above.filter((layer) => !words.contains(layer) && isOpaque(layer));
  }
  var isUnderLayerAt = (element, x, y) => opaqueLayersAt(element, x, y).length > 0;
  var coverAt = (words, x, y) => opaqueLayersAt(words, x, y).find((layer) => staysOver(layer, words));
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

  // src/page/reach.ts
  var isInside = (element, box) => [...ancestry(element)].includes(box);
  var within = (value, most5) => Math.min(Math.max(value, 0), most5 - 1);
  function topAtCentre(element) {
    const { left, top: top2, width, height } = element.getBoundingClientRect();
    const root = element.getRootNode();
    return root.elementFromPoint(within(left + width / 2, innerWidth), within(top2 + height / 2, innerHeight));
  }
  function isUnderBackdrop(element) {
    const dialogs = [...document.querySelectorAll("[aria-modal=true], [role=dialog], [role=alertdialog], dialog[open]")];
    const shown2 = dialogs.filter(isVisible);
    if (shown2.length === 0) return false;
    const coversScreen2 = (layer) => {
      const { width, height } = layer.getBoundingClientRect();
      return getComputedStyle(layer).position === "fixed" && width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
    };
    const blocks = (layer) => coversScreen2(layer) || shown2.includes(layer) && layer.ariaModal === "true";
    const layers = [...ancestry(topAtCentre(element))];
    const isInTopDialog = shown2.some((dialog) => isInside(element, dialog)) && !layers.some((layer) => shown2.includes(layer));
    return !isInTopDialog && layers.some((layer) => blocks(layer) && !isInside(element, layer));
  }
  function whyOutOfReach(element) {
    const above = [...ancestry(element)];
    const modalAt = above.findIndex((box) => box.matches("dialog:modal"));
    if (above.slice(0, modalAt < 0 ? void 0 : modalAt + 1).some((box) => box.hasAttribute("inert"))) return "inert";
    const isShutOut = modalAt < 0 && document.querySelector("dialog:modal") !== null;
    return isShutOut || isUnderBackdrop(element) ? "behind a modal dialog" : void 0;
  }
  function isDisabled(element) {
    const control = element instanceof HTMLLabelElement ? element.control ?? element : element;
    return control.matches(":disabled") || control.closest("[aria-disabled=true]") !== null;
  }
  function takesClick(element) {
    const top2 = topAtCentre(element);
    return top2 !== null && isInside(top2, element);
  }
  var paused = [];
  function pauseEndlessAnimations(element) {
    paused = [...ancestry(element)].flatMap((box) => box.getAnimations()).filter(({ playState, effect }) => playState === "running" && effect?.getComputedTiming().endTime === Infinity);
    for (const animation of paused) animation.pause();
    return paused.length > 0;
  }
  function resumeAnimations() {
    for (const animation of paused.splice(0)) if (animation.playState === "paused") animation.play();
  }
  function looksBusy() {
    const spinners = "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])";
    const saysSo = ({ data }) => /^\s*(loading|please wait)\b/i.test(data);
    return elementsIn(document).some((one) => one.matches(spinners) && isVisible(one)) || visibleTexts(document).some(saysSo);
  }

  // src/page/text.ts
  var both = (text) => [text, text];
  function transformed(text, element) {
    const transform = element && text.trim() ? getComputedStyle(element).textTransform : "none";
    if (transform === "none") return text;
    const language = /^(tr|az|el|lt)\b/i.exec(element?.closest("[lang]")?.getAttribute("lang") ?? "")?.[0] ?? "en";
    const upper = (letters) => letters.toLocaleUpperCase(language);
    if (transform === "capitalize") return text.replace(/(?<![\p{L}\p{N}_'’.])\p{Ll}/gu, upper);
    return transform === "uppercase" ? upper(text) : transform === "lowercase" ? text.toLocaleLowerCase(language) : text;
  }
  function collect(node, hiddenToo, visit) {
    if (node instanceof Text) {
      const words = hiddenToo || node.data.trim() === "" ? node.data : visibleWords(node);
      return [words, transformed(words, parentOf(node))];
    }
    const inner = () => {
      const parts = childrenOf(node).map((child) => collect(child, hiddenToo, visit));
      return [parts.map(([written]) => written).join(""), parts.map(([, displayed]) => displayed).join("")];
    };
    if (!(node instanceof Element)) return inner();
    const { display } = getComputedStyle(node);
    if (node.matches("script, style, template, noscript") || display === "none" && !hiddenToo) return both("");
    const own = controlText(node, hiddenToo);
    const text = own === void 0 ? inner() : [own, transformed(own, node)];
    visit?.(node, text);
    const isInline = /^(inline|contents)/.test(display) && !node.matches("br, button, input, select, textarea");
    return isInline ? text : [` ${text[0]} `, ` ${text[1]} `];
  }
  function controlText(element, hiddenToo) {
    if (element instanceof HTMLInputElement)
      return /^(submit|button|reset)$/.test(element.type) && (hiddenToo || isVisible(element)) ? element.value : "";
    if (!(element instanceof HTMLSelectElement) || hiddenToo) return void 0;
    return isVisible(element) ? [...element.selectedOptions].map(({ label }) => label).join(" ") : "";
  }
  function spellingsOf(node) {
    const isElement = node instanceof Element;
    if (isElement && node.matches("script, style, title, textarea, option")) return both(asRead(node.textContent));
    const [written, displayed] = collect(node, isElement && !isVisible(node));
    return [asRead(written), asRead(displayed)];
  }
  var textOf = (element) => spellingsOf(element)[0];
  function elementsWithText(root, pattern) {
    const found = [];
    const holdingMatch = /* @__PURE__ */ new Set();
    const fits = (text) => text.trim() !== "" && pattern.test(asRead(text));
    collect(root, false, (element, [written, displayed]) => {
      const inChild = childrenOf(element).some((child) => holdingMatch.has(child));
      if (!inChild && !fits(written) && (displayed === written || !fits(displayed))) return;
      holdingMatch.add(element);
      if (!inChild) found.push(element);
    });
    return found;
  }

  // src/page/watchers/validity.ts
  var objectedTo = /* @__PURE__ */ new WeakSet();
  function watchValidity() {
    addEventListener("invalid", ({ target }) => target && objectedTo.add(target), true);
  }
  function isMarkedInvalid(element) {
    const isMarked = element.ariaInvalid !== null && !/^(false)?$/.test(element.ariaInvalid);
    return isMarked || objectedTo.has(element) && element.matches(":invalid");
  }

  // src/page/description.ts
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
    return asRead(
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
    const parent2 = parentOf(element);
    return parent2 && element !== document.body ? `${step(parent2)} > ${step(element)}` : step(element);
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
  function regionOf(element) {
    const landmarkOf = (candidate) => Object.entries(landmarks).find(([, selector]) => candidate.matches(selector))?.[0];
    return [...ancestry(element)].map(landmarkOf).find(Boolean) ?? "";
  }
  function pageElement(element) {
    const box = boxOf(element.getBoundingClientRect());
    return {
      name: nameOf(element),
      selector: selectorOf(element),
      region: regionOf(element),
      box,
      ...isOutOfView(element) && { isOutOfView: true }
    };
  }
  function isOutOfView(element) {
    const { left, right, top: top2, bottom } = element.getBoundingClientRect();
    const hides = (box) => {
      if (box.matches("html, body") || getComputedStyle(box).overflow === "visible") return false;
      const frame2 = box.getBoundingClientRect();
      return left >= frame2.right || right <= frame2.left || top2 >= frame2.bottom || bottom <= frame2.top;
    };
    return right + scrollX <= 0 || [...ancestry(parentOf(element))].some(hides) || whyOutOfReach(element) === "behind a modal dialog";
  }
  function isSelected(element) {
    if (element instanceof HTMLOptionElement) return element.selected;
    const marked = element.closest("[aria-selected], [aria-current], [aria-pressed]");
    return [marked?.ariaSelected, marked?.ariaCurrent, marked?.ariaPressed].some((value) => value && value !== "false");
  }
  function expansionOf(element) {
    const fold = element.matches("details") ? element : element.closest("summary")?.parentElement;
    if (fold instanceof HTMLDetailsElement) return String(fold.open);
    return element.ariaExpanded ?? element.closest("button, a, [role=button], [role=treeitem]")?.ariaExpanded;
  }
  function statesOf(element) {
    const disabled = isDisabled(element) || whyOutOfReach(element) !== void 0;
    const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
    const checked = native ? String(element.checked) : element.getAttribute("aria-checked");
    const focused = element.getRootNode().activeElement === element;
    const states = [
      disabled ? "disabled" : "enabled",
      checked === "true" && "checked",
      checked === "false" && "unchecked",
      focused && "focused",
      isSelected(element) && "selected",
      expansionOf(element) === "true" && "expanded",
      expansionOf(element) === "false" && "collapsed",
      isMarkedInvalid(element) && "invalid"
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
        if (element.ariaValueNow !== null) return element.ariaValueNow;
        return element.isContentEditable || element.role === "combobox" ? textOf(element) : void 0;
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
      const displayed = property?.kind === "text" ? spellingsOf(element)[1] : void 0;
      const cover = !property || property.kind === "text" ? coverOf(element) : void 0;
      return { description, states: statesOf(element), value, displayed, coveredBy: cover && selectorOf(cover) };
    });
  }
  var controlRoles = "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox".split(" ");
  var controls = `a[href], button, input:not([type=hidden]), select, textarea, summary, ${controlRoles.map((role) => `[role=${role}]`)}`;

  // src/core/observation.ts
  function headerValue(headers, name) {
    const values = headers.filter(([key]) => key.toLowerCase() === name.toLowerCase()).map(([, value]) => value);
    return values.length ? values.join(", ") : void 0;
  }

  // src/core/page.ts
  function routeOf(url2) {
    const address = URL.parse(url2);
    if (!address) return url2;
    const isId = (part) => /^\d+$|^\[redacted/.test(part) || /\d/.test(part) && /[a-z0-9]{8}/i.test(part);
    const hashRoute = address.hash.startsWith("#/") ? address.hash.split("?")[0] : "";
    return (address.pathname + hashRoute).split("/").map((part) => isId(part) ? ":id" : part).join("/");
  }
  function pathOf(url2) {
    const address = URL.parse(url2);
    return address?.protocol.startsWith("http") ? address.pathname + address.search + address.hash : url2;
  }

  // src/audits/defect.ts
  function placeOf({ region }, url2) {
    return ["header", "nav", "footer"].includes(region) ? region : `${region} ${routeOf(url2)}`;
  }
  function componentOf({ selector }) {
    return /\.[^. ]+/.exec(selector.split(" > ").at(-1) ?? "")?.[0] ?? selector;
  }
  function inRegion({ region }) {
    return region ? ` in ${region}` : "";
  }
  function grouped(items, causeOf2) {
    return [...Map.groupBy(items, causeOf2)];
  }

  // src/audits/accessibility.ts
  var maxListed = 40;
  var accessibilityAudit = {
    id: "accessibility",
    field: "violations",
    device: "as-seen",
    inPage: runAxe,
    collect: async (page) => (await page.measureWithAxe(accessibilityAudit)).violations,
    judge: (violations, { url: url2, device }) => accessibilityDefects(violations, url2, device),
    describe: (violations, { device }) => {
      const line = ({ rule, element, contrast }) => `${rule}: ${element.selector}${contrast ? `, contrast ${contrast.ratio}, ${contrast.colours}` : ""}`;
      return {
        facts: [`axe violations at ${device} width: ${violations.length}`, ...violations.slice(0, maxListed).map(line)]
      };
    }
  };
  var severities = { critical: "critical", serious: "major", moderate: "minor", minor: "trivial" };
  function accessibilityDefects(violations, url2, device) {
    const causeOf2 = ({ rule, contrast, element }) => {
      const ofDocument = /^(html|head > meta)\b/.test(element.selector);
      return `${rule} ${contrast?.colours ?? (ofDocument ? "document" : placeOf(element, url2))}`;
    };
    return grouped(violations, causeOf2).map(([cause, group]) => {
      const [{ rule, impact, help, detail, contrast, element }] = group;
      const where = group.length === 1 ? element.name + inRegion(element) : `${count(group.length, "element")}, such as ${element.name},`;
      const measured = contrast ? `contrast ${contrast.ratio}` : detail;
      const required = contrast ? `contrast ${contrast.needed}` : help;
      const verb = group.length === 1 ? ["has", "breaks"] : ["have", "break"];
      const message = contrast ? `${where} ${verb[0]} a contrast of ${contrast.ratio} (${contrast.colours}); ${contrast.needed} needed` : `${where} ${verb[1]} the rule ${rule}: ${help}`;
      const elements = group.map((violation) => violation.element);
      return {
        rule: "accessibility",
        check: rule,
        cause,
        sharedWith: contrast ? [`colour ${colourAtFault(contrast.colours)}`] : elements.map((one) => `${rule} ${componentOf(one)}`),
        severity: severities[impact],
        message,
        measured,
        required,
        url: url2,
        elements,
        device
      };
    });
  }
  function colourAtFault(colours) {
    const [text, background] = colours.split(" on ");
    return text === "#ffffff" ? background : text;
  }
  var wcagAandAA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  async function runAxe(frames) {
    const axe = Reflect.get(window, "axe");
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
          rule: id,
          impact: impact ?? "moderate",
          help,
          element: node.element ? pageElement(node.element) : inFrame,
          detail: asRead(checks[0]?.message ?? help),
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

  // src/audits/requests.ts
  var requestsAudit = {
    id: "requests",
    evidence: "network",
    judge: ({ network }) => requestDefects(network)
  };
  var brokenBody = /ERR_(INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH|CONNECTION_RESET)/;
  function isFailedRequest({ toApp, type, status, failure }) {
    if (status !== void 0)
      return toApp && (status >= 500 || type !== "eventsource" && brokenBody.test(failure ?? ""));
    return toApp && failure !== void 0 && !/ERR_ABORTED|ERR_BLOCKED_BY|ERR_INTERNET_DISCONNECTED/.test(failure);
  }
  function isMissingCode({ toApp, type, status = 0 }) {
    return toApp && (type === "script" || type === "stylesheet") && status >= 400;
  }
  function outcomeOf({ status, failure }) {
    return status === void 0 ? `no answer${failure ? ` (${failure})` : ""}` : `status ${status}${brokenBody.test(failure ?? "") ? " and a body that broke off" : ""}`;
  }
  function requestDefects(network) {
    const faulty = network.filter((entry) => entry.type !== "image" && (isFailedRequest(entry) || isMissingCode(entry)));
    return grouped(faulty, ({ method, url: url2 }) => `${method} ${routeOf(url2)}`).map(([cause, [entry]]) => {
      const failed = isFailedRequest(entry);
      return {
        rule: "requests",
        cause,
        url: entry.url,
        subject: cause,
        elements: [],
        check: failed ? "failed" : "missing",
        severity: failed ? "major" : "minor",
        message: `${cause} got ${outcomeOf(entry)}`,
        measured: outcomeOf(entry),
        required: `a status below ${failed ? 500 : 400}`
      };
    });
  }

  // src/audits/console.ts
  var consoleAudit = {
    id: "console",
    evidence: "console",
    judge: (browser) => consoleDefects(browser.console)
  };
  function pageErrors(entries) {
    return entries.filter(
      ({ level, resource }) => ["error", "assert", "exception"].includes(level) && resource === void 0
    );
  }
  var headline = (text) => shorten(text.split("\n")[0] ?? "", 200);
  function isTiming({ level, text }) {
    return level !== "exception" && /\b(took|slow)\b.*\d ?m?s\b/i.test(headline(text)) && !/fail|error/i.test(headline(text));
  }
  function consoleDefects(entries) {
    const causeOf2 = ({ text }) => headline(text).replace(/https?:\/\/\S+|\w*\d\w*/g, "#");
    return grouped(
      pageErrors(entries).filter((entry) => !isTiming(entry)),
      causeOf2
    ).map(([cause, [{ level, text, page }]]) => {
      const uncaught = level === "exception";
      return {
        rule: "console",
        cause,
        url: page,
        subject: "console",
        elements: [],
        required: "no errors",
        check: uncaught ? "exception" : "error",
        severity: uncaught ? "major" : "minor",
        message: `${uncaught ? "Uncaught" : "Console error:"} ${headline(text)}`,
        measured: headline(text)
      };
    });
  }

  // src/core/text/exposures.ts
  var passwordHash = /\$2[aby]\$\d\d\$[./A-Za-z\d]{53}|\$argon2(?:id|i|d)\$v=\d+\$|\$(?:scrypt|pbkdf2[\w-]*|[156])\$[\w=,./+]+\$[\w./+$=]{16,}|\b(?:pbkdf2(?:_sha\d+|:sha\d+)|scrypt)[$:]\d+[$:][\w$:./+=]{16,}/;
  var hashField = /"(?:\w*passw(?:or)?d_?(?:hash|digest)|(?:hashed|encrypted)_?password|pw_?hash|passw(?:or)?d)"\s*:\s*"(?!\*)[\w$:./+=-]{20,}"/i;
  var stackTraces = [
    /\bat [^\n]{0,200}(?:\/|\\)[\w.-]+\.[cm]?[jt]sx?:\d+:\d+[\s\S]{0,300}?\bat [^\n]{0,200}:\d+:\d+/,
    /Traceback \(most recent call last\)/,
    /\bat [a-z][\w$]*(?:\.[\w$<>]+){2,}\(\w+\.(?:java|kt|scala):\d+\)/,
    /goroutine \d+ \[running\]/,
    /\.rb:\d+:in (?:[`']|&#39;)/,
    /Stack trace:\s*(?:\\n|<br ?\/?>)?\s*#0 /,
    /\bat [\w.<>`]+\([^\n]{0,200}\) in [^\n]{1,200}:line \d+/
  ];
  var holdsPasswordHash = (text) => passwordHash.test(text) || hashField.test(text);
  function holdsStackTrace(text) {
    const outsideExamples = text.replace(/<pre\b[^<>]{0,200}>\s?<code\b[^<>]{0,200}>[^<]*/g, "");
    return stackTraces.some((pattern) => pattern.test(outsideExamples));
  }
  var isPasswordName = (name) => /pass(word|wd|phrase)|^(pass|pw|pwd|retype)$/i.test(name);
  function fieldsIn(body) {
    if (body.startsWith("--"))
      return [...body.matchAll(/name="([^"]*)"\r\n\r\n([^\r]*)/g)].map(([, name = "", value = ""]) => [name, value]);
    const fields2 = [];
    try {
      JSON.parse(body, (name, value) => {
        if (typeof value === "string") fields2.push([name, value]);
        return value;
      });
      return fields2;
    } catch {
      return [...new URLSearchParams(body)];
    }
  }
  function passwordsAmong(fields2) {
    const others = fields2.filter(([name]) => !isPasswordName(name) && !/confirm|repeat|again/i.test(name)).map(([, value]) => value);
    const isDistinct = (value) => value.length >= 6 && !/^(password|secret|administrator|superuser|manager|editor|viewer|member|customer|welcome)$/i.test(value) && !others.some((other) => other.includes(value));
    return [
      ...new Set(fields2.filter(([name, value]) => isPasswordName(name) && isDistinct(value)).map(([, value]) => value))
    ];
  }

  // src/core/text/spellings.ts
  function spellings(value) {
    const json = JSON.stringify(value).slice(1, -1);
    const url2 = encodeURIComponent(value.toWellFormed());
    const form = new URLSearchParams({ v: value }).toString().slice(2);
    const html2 = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    const attributes = ["&#39;", "&#x27;", "&#039;"].flatMap(
      (apostrophe) => ["&quot;", "&#34;"].map((quote) => html2.replaceAll("'", apostrophe).replaceAll('"', quote))
    );
    const unicodeEscape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const lines = value.includes("\n") ? value.split("\n").filter((line) => line.trim().length >= 8) : [];
    const hex = Buffer.from(value).toString("hex");
    const groups = {
      "": [value, value.trim(), ...lines],
      _JSON: [json, json.replaceAll("/", "\\/"), ...[/[^ -~]/g, /[<>&]/g].map((set) => json.replace(set, unicodeEscape))],
      _URL: [
        url2,
        form,
        encodeURI(value.toWellFormed()),
        url2.replaceAll("'", "%27"),
        url2.replace(/%../g, (byte) => byte.toLowerCase())
      ],
      _HTML: [html2, ...attributes],
      _QUOTED: [value.replaceAll("'", `'\\''`), value.replace(/\s+/g, " ")],
      // As a database shows a BLOB.
      _HEX: value.length >= 4 ? [hex, hex.toUpperCase()] : [],
      // A token such as a JWT is JSON in base64.
      _BASE64: [.../* @__PURE__ */ new Set([value, json])].flatMap(base64Spellings)
    };
    return Object.entries(groups).flatMap(([suffix, group]) => group.map((text) => [suffix, text]));
  }
  function innerBase64(bytes) {
    return [0, 1, 2].map((offset) => {
      const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
      return encoded.slice(Math.ceil(offset * 8 / 6), Math.floor((offset + bytes.length) * 8 / 6));
    });
  }
  function base64Spellings(value) {
    const bytes = Buffer.from(value);
    return [bytes.toString("base64"), ...innerBase64(bytes)].filter((text) => text.length >= 8).flatMap((text) => [text, text.replaceAll("+", "-").replaceAll("/", "_")]);
  }

  // src/audits/exposure.ts
  var exposureAudit = {
    id: "exposure",
    since: 2,
    field: "exposures",
    inspect: findExposures,
    judge: (found) => grouped(found, (one) => `${one.kind} ${placeOf2(one)}`).map(([cause, [first]]) => defectOf(first, cause))
  };
  async function findExposures({ calls, storedCells }) {
    const made = await calls();
    const passwords = passwordsAmong(made.flatMap(({ sent }) => fieldsIn(sent)));
    const cells = passwords.length > 0 ? await storedCells() : [];
    const stored = cells.filter(({ value }) => passwords.some((password) => value.includes(password)));
    return [
      ...[...new Set(stored.map(({ table, column }) => `${table}.${column}`))].map(
        (place) => ({ kind: "stored-password", place, url: "" })
      ),
      ...made.flatMap(
        (call3, index) => kindsIn(call3, made.slice(0, index + 1), passwords).map((kind) => ({ kind, place: call3.method, url: call3.url }))
      )
    ];
  }
  function kindsIn({ body }, soFar, passwords) {
    const isOwn = (holds2) => holds2(body) && !soFar.some(({ sent }) => fieldsIn(sent).some(([, value]) => holds2(value)));
    const typed = passwords.filter((password) => {
      const first = soFar.findIndex(({ sent }) => fieldsIn(sent).some(([, value]) => value === password));
      return first >= 0 && !soFar.slice(0, first).some((call3) => call3.body.includes(password));
    });
    const written = typed.flatMap(
      (password) => spellings(password).filter(([how]) => /^(|_JSON|_HTML)$/.test(how)).map(([, text]) => text)
    );
    const isIn = (text) => written.some((password) => text.includes(password));
    const outsideFields = body.replace(/<input\b[^<>]*type=["']?password[^<>]*>/gi, "");
    const kinds = [
      ["returned-password", isIn(outsideFields)],
      ["refilled-password", isIn(body) && !isIn(outsideFields)],
      ["password-hash", isOwn(holdsPasswordHash) && !isIn(body)],
      ["stack-trace", isOwn(holdsStackTrace)]
    ];
    return kinds.filter(([, isSo]) => isSo).map(([kind]) => kind);
  }
  var placeOf2 = ({ place, url: url2 }) => url2 ? `${place} ${routeOf(url2)}` : place;
  var exposureWording = {
    "stored-password": ["critical", "holds a password as it was typed", "a hash"],
    "returned-password": ["critical", "sends a password back as it was typed", "no password"],
    "refilled-password": ["minor", "fills a password field with what was typed", "an empty field"],
    "password-hash": ["critical", "answers with a password's hash", "no hash"],
    "stack-trace": ["major", "answers with a stack trace", "no stack trace"]
  };
  function defectOf(exposure, cause) {
    const { kind, url: url2 } = exposure;
    const [severity, measured, required] = exposureWording[kind];
    const subject = placeOf2(exposure);
    return {
      rule: "exposure",
      check: kind,
      cause,
      sharedWith: [kind],
      severity,
      message: `${subject} ${measured}`,
      measured,
      required,
      subject,
      url: url2,
      elements: []
    };
  }

  // src/page/api.ts
  var noteBinding = "__proofgateNote";
  var timingBinding = "__proofgateTiming";
  var floodNotice = "proofgate: the page logs too much, and the rest is not kept";

  // src/page/watchers/activity.ts
  var longestFollowUpMs = 2e3;
  var loop = { repeats: 3, length: 10 };
  var ownTimeout = globalThis.setTimeout.bind(globalThis);
  var pause = (ms) => new Promise((resolve) => void ownTimeout(resolve, ms));
  function nextFrame() {
    return Promise.race([new Promise(requestAnimationFrame), pause(100)]);
  }
  var briefAnimationMs = 500;
  async function awaitBriefAnimations() {
    const brief = document.getAnimations().filter((one) => one instanceof CSSAnimation && one.playState === "running").filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= briefAnimationMs);
    if (brief.length === 0) return;
    await Promise.race([Promise.allSettled(brief.map(({ finished }) => finished)), pause(briefAnimationMs)]);
    await nextFrame();
    await nextFrame();
  }
  async function awaitFadeIns() {
    const fadesIn = ({ playState, effect }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
      const opacities = effect.getKeyframes().flatMap(({ opacity }) => opacity ?? []);
      const endsSoon = Number(effect.getComputedTiming().endTime) <= longestFollowUpMs;
      return endsSoon && Number(opacities[0]) < Number(opacities.at(-1));
    };
    const fading = document.getAnimations().filter(fadesIn);
    await Promise.race([Promise.allSettled(fading.map(({ finished }) => finished)), pause(longestFollowUpMs)]);
  }
  var timers = /* @__PURE__ */ new Set();
  var pendingTimers = /* @__PURE__ */ new Map();
  var closedRoots = 0;
  var changedAt = 0;
  var changes = 0;
  function noteChange() {
    changedAt = performance.now();
  }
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
        const root = attach.apply(host, options);
        observer.observe(root, everything);
        if (root.mode === "closed") closedRoots++;
        return root;
      }
    });
    watchTimers();
    limitConsole();
  }
  function watchTimers() {
    const outside = { ms: -1, repeats: 0, length: 0 };
    const ownClear = globalThis.clearTimeout.bind(globalThis);
    let running = outside;
    for (const name of ["setTimeout", "setInterval"]) {
      const watched = new Proxy(window[name], {
        apply(set, _, [handler, ms = 0, ...rest]) {
          if (typeof handler !== "function") return Reflect.apply(set, window, [handler, ms, ...rest]);
          const chain = { ms, repeats: ms === running.ms ? running.repeats + 1 : 1, length: running.length + 1 };
          const run = (...values) => {
            timers.delete(id);
            if (name === "setTimeout") pendingTimers.delete(id);
            else timer.dueAt = performance.now() + Math.max(Number(ms), 1);
            running = name === "setInterval" ? { ...chain, length: loop.length } : chain;
            ownTimeout(() => {
              running = outside;
            });
            handler.apply(window, values);
          };
          const id = Reflect.apply(set, window, [run, ms, ...rest]);
          let current = id;
          const timer = {
            dueAt: performance.now() + Number(ms),
            cancel: () => ownClear(current),
            fire() {
              timer.cancel();
              if (name === "setInterval") current = Reflect.apply(set, window, [run, ms, ...rest]);
              if (pendingTimers.has(id)) run(...rest);
            },
            reschedule() {
              timer.cancel();
              current = ownTimeout(timer.fire, timer.dueAt - performance.now());
            }
          };
          pendingTimers.set(id, timer);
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
          pendingTimers.get(id)?.cancel();
          pendingTimers.delete(id);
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
  function hasShortTimers() {
    return timers.size > 0;
  }
  function isAtRest() {
    const loaded = document.readyState === "complete" && [...document.images].every(({ complete }) => complete);
    return loaded && pendingTimers.size === 0 && !document.querySelector("meta[http-equiv=refresh i]");
  }
  function idleMs() {
    const endsSoon = (animation) => Number(animation.effect?.getComputedTiming().endTime) <= 2 * longestFollowUpMs;
    const animating = document.getAnimations().some((animation) => animation.playState === "running" && endsSoon(animation));
    return timers.size > 0 || animating ? 0 : performance.now() - changedAt;
  }

  // src/audits/images.ts
  var imagesAudit = {
    id: "images",
    field: "images",
    device: "as-seen",
    inPage: imagesOnPage,
    collect: async (page, { copy }) => {
      const settled = (await page.measure(imagesAudit, 1500)).filter(({ pending }) => !pending);
      return settled.map((image) => ({ ...image, loaded: image.loaded || copy.loadedImages.includes(image.url) }));
    },
    judge: (images, { url: url2, device }) => imageDefects(images, url2, device),
    describe: (images) => ({
      facts: [`Images: ${images.length}, of which loaded: ${images.filter(({ loaded }) => loaded).length}`]
    })
  };
  function imageDefects(images, url2, device) {
    const folderOf = (image) => routeOf(image.url).replace(/[^/]*$/, "");
    const broken = images.filter(({ loaded }) => !loaded);
    return grouped(broken, (image) => `${image.region} ${image.selector} ${folderOf(image)}`).map(([cause, group]) => {
      const [first] = group;
      const address = shorten(pathOf(first.url), 120);
      const message = `${count(group.length, "image")}${inRegion(first)} did not load: ${address}${group.length > 1 ? " and others" : ""}`;
      const measured = `${group.length} not loaded`;
      return {
        rule: "images",
        check: "broken",
        cause,
        sharedWith: group.map(({ url: address2 }) => pathOf(address2)),
        severity: "major",
        message,
        measured,
        required: "every image loads",
        url: url2,
        elements: group,
        device
      };
    });
  }
  async function imagesOnPage(waitMs) {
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

  // src/page/layout.ts
  var scroller = () => document.scrollingElement ?? document.documentElement;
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
    const more = (y) => y + innerHeight < Math.min(scroller().scrollHeight, maxHeight) && performance.now() < deadline;
    for (let y = 0; more(y); ) {
      y += innerHeight;
      scrollTo({ left: 0, top: y, behavior: "instant" });
      await nextFrame();
      await nextFrame();
      if (!more(y)) await pause(100);
    }
    scrollTo({ left, top: top2, behavior: "instant" });
  }
  function links() {
    return elementsIn(document).filter((element) => element instanceof HTMLAnchorElement).filter((link) => link.hasAttribute("href") && !link.getAttribute("href")?.startsWith("#")).map((link) => ({ url: link.href, text: `${link.textContent} ${link.ariaLabel ?? ""} ${link.title}`.trim() }));
  }
  function extent() {
    const screenHeight = visualViewport?.height ?? innerHeight;
    return {
      width: visualViewport?.width ?? innerWidth,
      height: Math.max(scroller().scrollHeight, screenHeight),
      screenHeight
    };
  }
  function isOnScreen({ x, y, width, height }) {
    const {
      pageLeft = scrollX,
      pageTop = scrollY,
      width: wide = innerWidth,
      height: tall = innerHeight
    } = visualViewport ?? {};
    return x >= pageLeft && x + width <= pageLeft + wide && y >= pageTop && y + height <= pageTop + tall;
  }
  function scrollToBox(box) {
    const { x, y, width, height } = box;
    if (!isOnScreen(box))
      scrollTo({ left: x + width - innerWidth, top: y + (height - innerHeight) / 2, behavior: "instant" });
  }

  // src/page/watchers/click-listeners.ts
  var listening = /* @__PURE__ */ new WeakSet();
  function watchClickListeners() {
    EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
      apply(add, target, args) {
        if (target instanceof Element && /^(click|mousedown|pointerdown)$/.test(args[0])) listening.add(target);
        return Reflect.apply(add, target, args);
      }
    });
  }
  function markClickable(element) {
    listening.add(element);
  }
  function isClickable(element) {
    return listening.has(element) || element.hasAttribute("onclick") || element.onclick != null;
  }

  // src/page/focus.ts
  var focusable = "a[href], button, input:not([type=hidden]), select, textarea, summary, iframe, audio[controls], video[controls], [contenteditable]:not([contenteditable=false]), [tabindex]";
  var controlRoles2 = "[role=button], [role=link], [role=checkbox], [role=switch], [role=tab], [role=combobox]";
  var composites = "[role=menu], [role=menubar], [role=tablist], [role=listbox], [role=tree], [role=grid], [role=radiogroup], [role=toolbar], [role=combobox]";
  function isTabStop(element) {
    const isNegative = Number(element.getAttribute("tabindex")) < 0;
    return element.matches(focusable) && !isNegative && !element.matches(":disabled") && element.checkVisibility({ visibilityProperty: true });
  }
  var tabStops = () => elementsIn(document).filter((element) => isTabStop(element) && !whyOutOfReach(element));
  var holdsTabStop = (element) => element !== null && [element, ...elementsIn(element)].some(isTabStop);
  var hasOwnStop = (label) => holdsTabStop(label) || [...label.parentElement?.querySelectorAll(`:scope > :is(${controlRoles2}, [type=button])`) ?? []].some(isTabStop);
  function takesMouse(element) {
    if (element.matches("a[href], button, input:not([type=hidden]), select, textarea") || element.matches(controlRoles2))
      return true;
    return isClickable(element) && (getComputedStyle(element).cursor === "pointer" || element.hasAttribute("onclick") || element.children.length === 0);
  }
  function hasOtherWay(element, stops) {
    const above = [...ancestry(element)];
    const control = element.closest("label")?.control;
    if (holdsTabStop(element) || control && isTabStop(control)) return true;
    if (above.some(
      (box) => isTabStop(box) && !box.matches("main, body, section") || box.matches(composites) && holdsTabStop(box.parentElement)
    ))
      return true;
    if (element instanceof HTMLAnchorElement && element.href)
      return stops.some((stop) => stop.href === element.href);
    const isIcon = !/\p{L}{3}/u.test(element.textContent);
    return isIcon && element.parentElement?.querySelector(":scope > input:not([type=hidden])") != null && !element.matches("input");
  }
  function mouseOnly() {
    const stops = tabStops();
    const isOutOfReach = (element) => {
      const { width, height } = element.getBoundingClientRect();
      const isBackdrop = width * height > innerWidth * innerHeight / 3;
      const isLive = !isBackdrop && !isDisabled(element) && getComputedStyle(element).pointerEvents !== "none";
      const label = visibleLabel(element);
      const isOnShow = isVisible(element) || label !== void 0 && !element.checkVisibility() && !hasOwnStop(label);
      return isLive && isOnShow && !whyOutOfReach(element) && !hasOtherWay(element, stops);
    };
    const found = elementsIn(document.body).filter(
      (element) => takesMouse(element) && !isTabStop(element) && isOutOfReach(element)
    );
    return found.filter((element) => !found.some((outer) => outer !== element && outer.contains(element))).slice(0, 100);
  }
  var doubted = [];
  var trail = [];
  function active() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  }
  function giveFocus(element) {
    active()?.blur();
    element?.focus({ focusVisible: true, preventScroll: true });
    endAnimations();
  }
  var keyboard = {
    unreachable: () => mouseOnly().map(pageElement),
    /** One of each kind of stop that gets no outline. A field for text has its caret. */
    withoutOutline() {
      const kinds = new Map(
        tabStops().toReversed().map((stop) => [selectorOf(stop), stop])
      );
      doubted = [...kinds.values()].toReversed().slice(0, 60).filter((stop) => {
        if (stop.matches("iframe, textarea, :read-write") || !(isUsable(stop) || liesOverDrawing(stop))) return false;
        giveFocus(stop);
        const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(stop);
        const hasOutline = outlineStyle !== "none" && Number.parseFloat(outlineWidth) > 0 && !isTransparent(outlineColor);
        return active() === stop && !(hasOutline && isVisible(stop));
      });
      giveFocus(void 0);
      return doubted.map((stop) => {
        const drawn = isVisible(stop) ? stop : stop.labels?.[0] ?? stop.parentElement ?? stop;
        return { element: pageElement(stop), area: boxOf(drawn.getBoundingClientRect()) };
      });
    },
    /** With no index, nothing has the focus. */
    focus(index) {
      giveFocus(index === void 0 ? void 0 : doubted[index]);
    },
    beginTour() {
      trail = [];
      const stops = tabStops();
      giveFocus(stops[0]);
      return stops.length;
    },
    /** Notes where a key has put the focus. A round has ended when that is somewhere it has been. */
    noteStop() {
      const element = active();
      if (!element || element === document.body) return "left";
      if (trail.includes(element) && !(element === trail.at(-1) && element.matches(
        "iframe, audio, video, input[type*=date], input[type=time], input[type=month], input[type=week]"
      )))
        return "again";
      trail.push(element);
      return "new";
    },
    /** Where the focus is held, if that keeps it from other stops and is no dialog's doing. */
    trap() {
      const element = active();
      if (!element || element.closest("dialog, [role=dialog], [role=alertdialog], [aria-modal=true]")) return void 0;
      const loop2 = trail.slice(trail.indexOf(element));
      const isMissed = (stop) => !loop2.includes(stop) && !stop.matches("[type=radio]") && isVisible(stop);
      const stops = tabStops();
      const isWholeRound = element === trail[0] && stops.at(-1) === trail.at(-1);
      return stops.some(isMissed) && !isWholeRound ? pageElement(element) : void 0;
    }
  };

  // src/audits/keyboard.ts
  var keyboardAudit = {
    id: "keyboard",
    since: 2,
    field: "keyboard",
    device: "as-seen",
    disturbs: true,
    inPage: (name, ...args) => Reflect.apply(keyboard[name], null, args),
    collect: async (page, visited) => ({
      unreachable: await call(page, "unreachable"),
      "no-focus": needsScripts(visited) ? (await call(page, "withoutOutline")).map(({ element }) => element) : await withoutVisibleFocus(page),
      trap: await traps(page, visited)
    }),
    confirm: async (faults, visited) => needsScripts(visited) ? { ...faults, "no-focus": await alsoWithScripts(faults["no-focus"], visited) } : faults,
    judge: (faults, { url: url2, device }) => Object.keys(wording).flatMap(
      (check) => keyboardDefects(check, faults[check], url2).map((defect) => ({ ...defect, device }))
    ),
    describe: (faults) => ({
      facts: [
        `Keyboard: ${faults.unreachable.length} out of reach, ${faults["no-focus"].length} with no visible focus, ${count(faults.trap.length, "trap")}`
      ]
    })
  };
  var most = { pictured: 6, presses: 80 };
  var margin = 8;
  function call(page, name, ...args) {
    return page.measure(keyboardAudit, name, ...args);
  }
  async function withoutVisibleFocus(page) {
    const found = [];
    await page.press("Shift");
    for (const [index, { element, area }] of (await call(page, "withoutOutline")).slice(0, most.pictured).entries()) {
      if (element.isOutOfView) continue;
      const [x, y] = [Math.max(0, area.x - margin), Math.max(0, area.y - margin)];
      const part = { x, y, width: area.width + 2 * margin, height: Math.min(area.height, 300) + 2 * margin };
      const unfocused = await page.glimpse(part);
      await call(page, "focus", index);
      if (unfocused.equals(await page.glimpse(part))) found.push(element);
      await call(page, "focus");
    }
    return found;
  }
  var needsScripts = ({ isLive, copy }) => !isLive && copy.hasScripts;
  async function alsoWithScripts(doubted2, { copy, device, rerun, learnt }) {
    const keyOf = ({ selector }) => `no-focus ${selector}`;
    const untried = doubted2.filter((element) => !learnt.has(keyOf(element)));
    if (untried.length > 0 && copy.source !== void 0) {
      const found = (await withoutVisibleFocus(await rerun(device))).map(keyOf);
      for (const key of untried.map(keyOf)) learnt.set(key, found.includes(key));
    }
    return doubted2.filter((element) => learnt.get(keyOf(element)));
  }
  async function traps(page, { isLive }) {
    if (!isLive) return [];
    const presses = Math.min(await call(page, "beginTour") + 10, most.presses);
    await call(page, "noteStop");
    let hasEscaped = false;
    for (let pressed = 0; pressed < presses; pressed++) {
      await page.press("Tab");
      const stop = await call(page, "noteStop");
      if (stop === "left") break;
      const trap = stop === "again" ? await call(page, "trap") : void 0;
      if (stop === "again" && (!trap || hasEscaped)) return trap ? [trap] : [];
      if (trap) {
        await page.press("Escape");
        hasEscaped = true;
      }
    }
    return [];
  }
  var wording = {
    unreachable: { measured: "can be clicked, but Tab does not reach it", required: "a stop for Tab" },
    "no-focus": { measured: "looks the same when it has the focus", required: "a visible focus" },
    trap: { measured: "holds the focus against Tab and Escape", required: "a way out" }
  };
  var tagOf = ({ selector }) => /\w+/.exec(selector.split(" > ").at(-1) ?? "")?.[0];
  function keyboardDefects(check, elements, url2) {
    const { measured, required } = wording[check];
    return grouped(elements, (element) => `${check} ${placeOf(element, url2)} ${element.selector}`).map(
      ([cause, group]) => {
        const [first] = group;
        const more = group.length > 1 ? `, and so for ${group.length - 1} more like it` : "";
        return {
          rule: "keyboard",
          check,
          cause,
          // One reset of the outline is nearly always behind all that have none.
          sharedWith: [check === "no-focus" ? check : `${check} ${tagOf(first)}`],
          severity: check === "no-focus" ? "minor" : "major",
          message: `${first.name}${inRegion(first)} ${measured}${more}`,
          measured,
          required,
          url: url2,
          elements: group
        };
      }
    );
  }

  // src/core/device.ts
  var devices = {
    phone: { width: 375, height: 667, mobile: true },
    tablet: { width: 768, height: 1024, mobile: true },
    desktop: { width: 1280, height: 720, mobile: false }
  };

  // src/page/legibility.ts
  function blemishes() {
    const small = visibleTexts(document.body).flatMap((text) => {
      const element = parentOf(text);
      if (!element || element.closest("svg, sub, sup")) return [];
      const value = Number.parseFloat(getComputedStyle(element).fontSize);
      const isTooSmall = value < (text.data.trim().length >= 40 ? 11 : 9) && /\p{L}{3}/u.test(text.data);
      return isTooSmall ? [{ check: "small-text", element: pageElement(element), value }] : [];
    });
    const stretched = elementsIn(document).flatMap((image) => {
      if (!(image instanceof HTMLImageElement) || image.naturalHeight < 16 || /svg/.test(image.currentSrc.slice(0, 500)))
        return [];
      const style = getComputedStyle(image);
      const inner = (size, a, b) => size - Number.parseFloat(a) - Number.parseFloat(b);
      const width = inner(image.clientWidth, style.paddingLeft, style.paddingRight);
      const height = inner(image.clientHeight, style.paddingTop, style.paddingBottom);
      const factor = width / height / (image.naturalWidth / image.naturalHeight);
      const value = Math.round(Math.max(factor, 1 / factor) * 100) / 100;
      const isStretched = value >= 1.2 && style.objectFit === "fill" && Math.min(width, height) >= 32 && isVisible(image);
      return isStretched ? [{ check: "stretched-image", element: pageElement(image), value }] : [];
    });
    return [...small.slice(0, 50), ...stretched.slice(0, 50)];
  }

  // src/page/sweep/breakpoints.ts
  var usualBreakpoints = [576, 768, 992, 1200];
  var condition = /\((?:(min|max)-(?:device-)?width:|width\s*([<>]=?))\s*([\d.]+)(px|r?em)|\(([\d.]+)(px|r?em)\s*(<=?)\s*width/g;
  function mediaTexts(rules2) {
    return [...rules2].flatMap((rule) => {
      const own = rule instanceof CSSMediaRule || rule instanceof CSSImportRule ? [rule.media.mediaText] : [];
      if (rule instanceof CSSImportRule && rule.styleSheet) return [...own, ...textsOfSheet(rule.styleSheet)];
      return rule instanceof CSSGroupingRule ? [...own, ...mediaTexts(rule.cssRules)] : own;
    });
  }
  function textsOfSheet(sheet) {
    try {
      return [sheet.media.mediaText, ...mediaTexts(sheet.cssRules)];
    } catch {
      return usualBreakpoints.map((width) => `(min-width: ${width}px)`);
    }
  }
  function breakpoints() {
    const uses = /* @__PURE__ */ new Map();
    for (const text of [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(textsOfSheet)) {
      for (const [, bound, sign, amount, unit, lower, lowerUnit, lowerSign] of text.matchAll(condition)) {
        const px = Number(amount ?? lower) * ((unit ?? lowerUnit) === "px" ? 1 : 16);
        const startsThere = bound === "min" || sign === ">=" || sign === "<" || lowerSign === "<=";
        const first = startsThere ? Math.ceil(px) : Math.floor(px) + 1;
        uses.set(first, (uses.get(first) ?? 0) + 1);
      }
    }
    return [...uses].sort(([, a], [, b]) => b - a).map(([width]) => width);
  }

  // src/page/sweep/survey.ts
  var everywhere = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };
  var mostItems = 4e3;
  var leastOverhang = 24;
  var floating = "dialog, :popover-open, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]";
  var slidingNames = /carousel|slider|slides|slideshow|swiper|slick|marquee|ticker|glide|splide|flickity|embla/i;
  var widthOf = ({ left, right }) => right - left;
  var heightOf = ({ top: top2, bottom }) => bottom - top2;
  function intersection(a, b) {
    return {
      left: Math.max(a.left, b.left),
      top: Math.max(a.top, b.top),
      right: Math.min(a.right, b.right),
      bottom: Math.min(a.bottom, b.bottom)
    };
  }
  function inDocument({ left, top: top2, right, bottom }) {
    return { left: left + scrollX, top: top2 + scrollY, right: right + scrollX, bottom: bottom + scrollY };
  }
  var rectOf = (element) => inDocument(element.getBoundingClientRect());
  function slides(element) {
    const names = `${element.id} ${element.getAttribute("class")} ${element.getAttribute("aria-roledescription")}`;
    return slidingNames.test(names) || element.localName === "marquee";
  }
  function clip(around, element, style, rect) {
    const result = { ...around };
    for (const [axis, overflow] of [
      ["x", style.overflowX],
      ["y", style.overflowY]
    ]) {
      if (overflow === "visible") continue;
      const edges = axis === "x" ? { left: rect.left, right: rect.right } : { top: rect.top, bottom: rect.bottom };
      result.view = intersection(result.view, { ...everywhere, ...edges });
      const others = result.clippers.filter((clipper) => clipper.axis !== axis);
      const isTeaser = style.webkitLineClamp !== "none" || style.maxHeight !== "none" || style.maskImage !== "none";
      const isChosen = axis === "x" ? style.textOverflow === "ellipsis" || slides(element) : isTeaser || slides(element);
      if (/auto|scroll/.test(overflow) || isChosen) {
        result.clippers = others;
        result.mayRunOn ||= axis === "x";
      } else result.clippers = [...result.clippers, { element, rect, axis }];
    }
    result.frame = void 0;
    return result;
  }
  function isDrawn(style, background) {
    const hasBorder = (side) => Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0 && !isTransparent(style.getPropertyValue(`border-${side}-color`));
    const hasOwnColour = style.backgroundColor.startsWith("rgb(") && style.backgroundColor !== background;
    return hasOwnColour || style.backgroundImage.includes("gradient") || ["left", "right", "bottom"].every(hasBorder);
  }
  function rowOf(element, style) {
    const children = [...element.children].filter((child) => child.checkVisibility());
    if (children.length < 3 || children.length > 20 || /flex|grid|table/.test(style.display)) return void 0;
    const hasWords = [...element.childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data));
    const isSmallThing = (child) => {
      const { display, float, position } = getComputedStyle(child);
      const isInRow = (float !== "none" || display.startsWith("inline")) && !/absolute|fixed/.test(position);
      return isInRow && child.localName !== "br" && child.textContent.trim().length <= 30;
    };
    const areAlike = children.every(({ localName }) => localName === children[0]?.localName);
    const rects = !hasWords && areAlike && children.every(isSmallThing) ? children.map(rectOf).filter((rect) => widthOf(rect) > 8) : [];
    return rects.length >= 3 && rects.every((rect) => heightOf(rect) <= 120) ? rects : void 0;
  }
  function survey() {
    const root = document.documentElement;
    const width = root.clientWidth;
    const items = /* @__PURE__ */ new Map();
    const rows = /* @__PURE__ */ new Map();
    let overhang;
    const rootOverflow = getComputedStyle(root).overflowX;
    const isPinned = /hidden|clip/.test(
      rootOverflow === "visible" ? getComputedStyle(document.body).overflowX : rootOverflow
    );
    const screen = { ...everywhere, left: 0, right: width };
    const start = getComputedStyle(root).direction === "rtl" ? { right: width } : { left: 0 };
    const onPage = {
      clippers: [{ element: root, axis: "x", rect: isPinned ? screen : { ...everywhere, ...start } }],
      view: isPinned ? screen : { ...everywhere, ...start },
      mayRunOn: false,
      background: "rgb(255, 255, 255)"
    };
    const visit = (element, inherited, ofContainer) => {
      const style = getComputedStyle(element);
      const isClippedAway = style.clipPath !== "none" || style.clip !== "auto" && style.position === "absolute";
      if (style.display === "none" || Number(style.opacity) < 0.1 || isClippedAway || items.size > mostItems) return;
      if (style.contentVisibility === "hidden" || element.matches("script, style, noscript, template, option")) return;
      const rect = rectOf(element);
      let around = { ...inherited };
      if (style.position === "absolute")
        around = { ...around, clippers: ofContainer.clippers, view: ofContainer.view, frame: void 0, placed: element };
      if (style.position === "fixed")
        around = { ...onPage, clippers: [{ element: root, axis: "x", rect: screen }], view: screen, placed: element };
      if (/fixed|sticky/.test(style.position) || element.matches(floating)) around.layer = element;
      if (style.transform !== "none" || style.translate !== "none") around.placed = element;
      if (/^matrix\([^,]+, (?!0,)/.test(style.transform) || style.rotate !== "none") return;
      if (intersection(rect, around.view).right > width + leastOverhang && heightOf(rect) > 1) overhang ??= element;
      const isShown = style.visibility === "visible" && widthOf(rect) > 1 && heightOf(rect) > 1;
      const add = (kind) => isShown && items.set(element, { node: element, element, kind, rects: [rect], around });
      if (element.matches("input, select, textarea")) return void add("control");
      if (element.matches("img, svg, canvas, video, iframe")) return void add("picture");
      const isPage = element === root || element === document.body;
      const isOpaque2 = style.backgroundColor.startsWith("rgb(");
      if (element.matches("button, [role=button]")) add("control");
      else if (isOpaque2 && !isPage && style.display !== "inline") add("panel");
      let inside = { ...around };
      if (!isPage && style.display !== "inline" && heightOf(rect) >= 12 && isDrawn(style, around.background))
        inside.frame = { element, rect };
      if (isOpaque2) inside.background = style.backgroundColor;
      const clips = element !== root && (element !== document.body || rootOverflow !== "visible");
      if (clips && style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display)) {
        if (widthOf(rect) <= 1 || heightOf(rect) <= 1) return;
        inside = clip(inside, element, style, rect);
      }
      const row = rowOf(element, style);
      if (row) rows.set(element, row);
      const isContainer = style.position !== "static" || style.transform !== "none";
      const isClosed = element.matches("details:not([open])");
      for (const child of childrenOf(element)) {
        if (child instanceof Element) {
          if (!isClosed || child.localName === "summary") visit(child, inside, isContainer ? inside : ofContainer);
        } else if (child instanceof Text && /[\p{L}\p{N}]/u.test(child.data) && style.visibility === "visible" && !isClosed) {
          const rects = linesOf(child).map(inDocument).filter((line) => widthOf(line) > 1 && heightOf(line) > 4);
          const isReplaced = Math.abs(Number.parseFloat(style.textIndent)) > 500 || style.textIndent.endsWith("%");
          const isWatermark = /^rgba\(.*, 0(\.0\d*)?\)$/.test(style.color) || element.closest("[aria-hidden=true]") && style.pointerEvents === "none";
          if (rects.length > 0 && !isReplaced && !isWatermark && !isTransparent(style.color))
            items.set(child, { node: child, element, kind: "text", rects, around: inside });
        }
      }
    };
    visit(root, onPage, onPage);
    return { width, scrollsSideways: !isPinned && root.scrollWidth > width + 1, overhang, items, rows };
  }

  // src/page/sweep/sightings.ts
  var leastPx = 4;
  function ink(rect, { kind }) {
    const margin2 = kind === "text" ? heightOf(rect) / 4 : 0;
    return { ...rect, top: rect.top + margin2, bottom: rect.bottom - margin2 };
  }
  function beyond(rect, box, axis) {
    if (axis === "x")
      return rect.right - box.right > box.left - rect.left ? { ...rect, left: Math.max(rect.left, box.right) } : { ...rect, right: Math.min(rect.right, box.left) };
    return rect.bottom - box.bottom > box.top - rect.top ? { ...rect, top: Math.max(rect.top, box.bottom) } : { ...rect, bottom: Math.min(rect.bottom, box.top) };
  }
  var sizeOn = (rect, axis) => axis === "x" ? widthOf(rect) : heightOf(rect);
  var isEmpty = (rect) => widthOf(rect) <= 0 || heightOf(rect) <= 0;
  function outermostPast(element, width) {
    const isPast = (box) => rectOf(box).right > width + 1 || rectOf(box).left < -1;
    return [...ancestry(element)].findLast((box) => !box.matches("html, body") && isPast(box)) ?? element;
  }
  function cutOff(item, { element: box, rect: edges, axis }, width) {
    const { node, element, kind, around } = item;
    const isScreen = box === document.documentElement;
    if (kind === "panel" || kind === "picture") return void 0;
    for (const rect of item.rects.map((one) => ink(one, item))) {
      const region = beyond(rect, edges, axis);
      const px = sizeOn(region, axis);
      if (px < (kind === "control" ? 2 * leastPx : axis === "x" ? leastPx : 2)) continue;
      const isWhole = px >= sizeOn(rect, axis) - 0.5;
      if (isWhole && (axis === "y" && kind === "text" || around.placed && box.contains(around.placed) && isEmpty(intersection(rectOf(around.placed), edges))))
        continue;
      const other = isScreen ? outermostPast(element, width) : box;
      return { check: "cut-off", width, node, element, other, px, region, isWhole, needsContrast: isWhole };
    }
    return void 0;
  }
  function offScreen(item, { width, scrollsSideways: scrollsSideways2 }) {
    const { node, element, around } = item;
    if (!scrollsSideways2 || around.mayRunOn) return void 0;
    const region = item.rects.map((rect) => beyond(intersection(rect, around.view), { ...rect, left: 0, right: width }, "x")).find((part) => widthOf(part) >= (item.kind === "panel" ? 4 * leastPx : leastPx) && heightOf(part) > 0);
    const other = region && outermostPast(element, width);
    return other && { check: "off-screen", width, node, element, other, px: widthOf(region), region, needsContrast: false };
  }
  function overhanging({ overhang: element, scrollsSideways: scrollsSideways2, width }) {
    if (!element || !scrollsSideways2) return [];
    const region = { ...rectOf(element), left: width };
    const px = widthOf(region);
    return [{ check: "off-screen", width, node: element, element, other: element, px, region, needsContrast: false }];
  }
  function sticksOut(item, width) {
    const { node, element, kind, around } = item;
    const { frame: frame2 } = around;
    if (!frame2 || kind === "panel") return void 0;
    for (const rect of item.rects.map((one) => intersection(ink(one, item), around.view)).filter((one) => !isEmpty(one))) {
      for (const axis of ["x", "y"]) {
        const region = beyond(rect, frame2.rect, axis);
        const px = sizeOn(region, axis);
        if (px < (kind === "text" ? leastPx : 2 * leastPx)) continue;
        const isPlaced = around.placed !== void 0 && frame2.element.contains(around.placed);
        const needsContrast = kind !== "text" || isPlaced || px >= sizeOn(rect, axis);
        return { check: "sticks-out", width, node, element, other: frame2.element, px, region, needsContrast };
      }
    }
    return void 0;
  }
  function collision(a, b, region, width) {
    const [item, over] = a.kind === "panel" || a.kind === "picture" && b.kind !== "panel" ? [b, a] : [a, b];
    const { node, element } = item;
    const found = { width, node, element, other: over.element, region, px: Math.min(widthOf(region), heightOf(region)) };
    if (item.kind === "panel" || item.kind === "picture" || over.kind === "picture" || element.contains(over.element) || over.element.contains(element))
      return void 0;
    const isSameLayer = item.around.layer === over.around.layer;
    if (over.kind === "panel") {
      const isUnderTopBar = !item.around.layer && over.around.layer !== void 0 && !over.around.layer.matches(floating) && (over.rects[0]?.top ?? 1) <= 0 && heightOf(over.rects[0] ?? region) < 300;
      const isLost = isUnderTopBar && element.closest("h1, h2, button") !== null && (item.rects[0]?.bottom ?? 0) <= (over.rects[0]?.bottom ?? 0);
      return (isSameLayer || isUnderTopBar) && found.px >= 6 ? { ...found, check: "covered", needsContrast: !isLost } : void 0;
    }
    const areTexts = item.kind === "text" && over.kind === "text";
    if (!isSameLayer || areTexts && item.node.textContent === over.node.textContent) return void 0;
    if (found.px < (areTexts ? 3 : 6) || widthOf(region) < leastPx) return void 0;
    return { ...found, check: "overlap", needsContrast: !areTexts };
  }
  function collisions({ items, width }) {
    const parts = [...items.values()].flatMap((item) => item.rects.map((rect) => ({ item, rect: intersection(ink(rect, item), item.around.view) }))).filter(({ rect }) => !isEmpty(rect)).sort((a, b) => a.rect.top - b.rect.top);
    const found = [];
    for (const [index, a] of parts.entries()) {
      for (let at = index + 1; found.length < 500; at++) {
        const b = parts[at];
        if (!b || b.rect.top >= a.rect.bottom) break;
        if (a.item === b.item || b.rect.left >= a.rect.right || a.rect.left >= b.rect.right) continue;
        const sighting = collision(a.item, b.item, intersection(a.rect, b.rect), width);
        if (sighting) found.push(sighting);
      }
    }
    return found;
  }
  function sightingsIn(survey2) {
    const { items, width } = survey2;
    const single = [...items.values()].flatMap((item) => {
      const cut2 = item.around.clippers.map((clipper) => cutOff(item, clipper, width)).findLast(Boolean);
      return cut2 ?? offScreen(item, survey2) ?? sticksOut(item, width) ?? [];
    });
    const isExplained = single.some(({ check }) => check === "off-screen");
    return [...single, ...isExplained ? [] : overhanging(survey2), ...collisions(survey2)];
  }

  // src/page/sweep/sweep.ts
  var surveys = [];
  var shown = [];
  var hiding;
  var boxOf2 = (rect) => ({ x: rect.left, y: rect.top, width: widthOf(rect), height: heightOf(rect) });
  var lineCount = (rects) => rects.filter(
    (rect, at) => rects.slice(0, at).every((before) => rect.top >= before.bottom - 4 || rect.bottom <= before.top + 4)
  ).length;
  function isInOrderElsewhere({ node, other, check, isWhole }) {
    const isFine = ({ items, sightings }) => items.has(node) && (!/overlap|covered/.test(check) || items.has(other) || [...other.childNodes].some((child) => items.has(child))) && !sightings.some(
      (one) => one.node === node && (one.other === other || one.check === check) || isWhole && one.other === other
    );
    return surveys.some(isFine);
  }
  function brokenRows(starts) {
    return surveys.flatMap((wide, at) => {
      const narrow = surveys[at - 1];
      if (!narrow) return [];
      return [...wide.rows].flatMap(([element, rects]) => {
        const broken = narrow.rows.get(element);
        if (!broken || broken.length !== rects.length || lineCount(rects) > 1 || lineCount(broken) === 1) return [];
        const isResized = broken.some((rect, index) => widthOf(rect) > 1.3 * widthOf(rects[index] ?? rect));
        if (starts.includes(wide.width) && isResized) return [];
        return [
          {
            check: "wraps",
            width: narrow.width,
            node: element,
            element,
            other: element,
            px: wide.width,
            region: rectOf(element),
            needsContrast: false
          }
        ];
      });
    });
  }
  function oddRanges(starts) {
    const at = (width) => surveys.find((one) => one.width === width);
    return starts.flatMap((first) => {
      const next = Math.min(...starts.filter((start) => start > first));
      const [before, within2, after] = [at(first - 1), at(first), at(next)];
      if (next - first > 5 || !before || !within2 || !after) return [];
      const odd = [...within2.items.values()].filter(
        ({ node: node2, kind, rects: [rect] }) => kind !== "panel" && kind !== "picture" && [before, after].every(({ items }) => {
          const usual = items.get(node2)?.rects[0];
          return !usual || !rect || Math.abs(usual.left - rect.left) > 24;
        })
      );
      const [item] = odd;
      if (!item?.rects[0] || odd.length < 3) return [];
      const { node, element } = item;
      return [
        {
          check: "odd-range",
          width: first,
          node,
          element,
          other: document.body,
          px: next - 1,
          region: item.rects[0],
          needsContrast: false
        }
      ];
    });
  }
  var preference = (a, b) => Number(a.isWhole ?? false) - Number(b.isWhole ?? false) || Number(a.width < 360) - Number(b.width < 360) || b.px - a.px;
  function isSizedInline(element) {
    return [...ancestry(element)].some(
      (box) => /(width|left|translate\w*)[:(]\s*-?\d{2,}(\.\d+)?px/.test(box.getAttribute("style") ?? "") || box.matches("svg[width], canvas")
    );
  }
  var sweep = {
    begin() {
      surveys = [];
      return { breakpoints: breakpoints(), hasViewportTag: document.querySelector("meta[name=viewport i]") !== null };
    },
    survey() {
      endAnimations();
      const seen = survey();
      surveys.push({ ...seen, sightings: sightingsIn(seen) });
    },
    /** One for each cause. Their elements are described by `describe`, at their own width. */
    suspects(starts, hasOneWidth = false) {
      surveys.sort((a, b) => a.width - b.width);
      const all = surveys.flatMap(({ sightings }) => sightings).filter((one) => !one.needsContrast || hasOneWidth || isInOrderElsewhere(one));
      const causes = Map.groupBy(
        [...all, ...oddRanges(starts), ...brokenRows(starts)],
        ({ check, other, width }) => `${check} ${selectorOf(other)} ${check === "odd-range" ? width : ""}`
      );
      const groups = [...causes.values()].map((group) => group.sort(preference));
      shown = groups.flatMap(([first]) => first ?? []);
      return shown.map(({ check, width, px }, index) => {
        const group = groups[index] ?? [];
        const widths = [...new Set(group.map((one) => one.width))].sort((a, b) => a - b);
        return { check, width, widths, px, count: new Set(group.map(({ node }) => node)).size };
      });
    },
    /** At the suspect's width. Undefined if it is no longer so, or lies over what it was thought to be under. */
    describe(index) {
      const { check, element, other, region } = shown[index] ?? {};
      if (!element?.isConnected || !other || !region) return void 0;
      scrollTo({ left: 0, top: 0, behavior: "instant" });
      endAnimations();
      if (check === "covered" && !isOnTop(other, element, region)) return void 0;
      const isScripted = isSizedInline(element) || isSizedInline(other);
      return {
        // A row of floats has no height of its own.
        element: {
          ...pageElement(element),
          ...check === "wraps" && { box: boxOfRow(element), isOutOfView: void 0 }
        },
        other: pageElement(other),
        region: boxOf2(region),
        isScripted
      };
    },
    /** The causes at this width alone, on a page that has not been swept. */
    sightingsNow() {
      endAnimations();
      const seen = survey();
      const broken = [...seen.rows].filter(([, rects]) => lineCount(rects) > 1).map(([row]) => `wraps ${selectorOf(row)}`);
      return [
        ...sightingsIn(seen).map(({ check, other }) => `${check} ${selectorOf(other)}`),
        ...broken,
        "odd-range body"
      ];
    },
    /** How many of a row's things have dropped below its first line. */
    dropped(index) {
      const rects = [...shown[index]?.element.children ?? []].map(rectOf).filter((rect) => widthOf(rect) > 8);
      return rects.filter((rect) => rect.top >= (rects[0]?.bottom ?? 0) - 4).length;
    },
    /** Changes how a suspect is drawn, and no node. With no change, it is put back. */
    alter(index, change) {
      hiding?.cancel();
      const { element, other } = shown[index] ?? {};
      const keyframe = change === "unclip" ? { overflow: ["visible", "visible"] } : { opacity: [0, 0] };
      hiding = change && (change === "hide-element" ? element : other)?.animate(keyframe, { duration: 1e7 });
    }
  };
  function boxOfRow(row) {
    const rect = rectOf(row);
    return boxOf2({ ...rect, bottom: Math.max(rect.bottom, ...[...row.children].map((child) => rectOf(child).bottom)) });
  }
  function isOnTop(layer, element, { left, right, top: top2, bottom }) {
    const [x, y] = [(left + right) / 2, (top2 + bottom) / 2];
    const place = { left: scrollX, top: scrollY, behavior: "instant" };
    const isFixed = /fixed|sticky/.test(getComputedStyle(layer).position);
    scrollTo({ left: 0, top: isFixed ? 0 : y - innerHeight / 2, behavior: "instant" });
    const stack = document.elementsFromPoint(x - scrollX, y - scrollY);
    scrollTo(place);
    return stack.includes(layer) && stack.indexOf(layer) < stack.indexOf(element);
  }

  // src/audits/layout.ts
  var inPage = { ...sweep, blemishes };
  var layoutAudit = {
    id: "layout",
    since: 2,
    field: "layout",
    device: "as-seen",
    inPage: (name, ...args) => Reflect.apply(inPage[name], null, args),
    collect: sweepPage,
    confirm: withoutScriptedFaults,
    judge: (layout, { url: url2, width, device }) => [
      // The overflow audit has said that of a phone.
      ...layout.faults.filter(
        ({ check, widths }) => !(check === "off-screen" && widths.includes(375) && width && width.page > width.device + 1)
      ).map((fault) => faultDefect(fault, url2)),
      ...blemishDefects(layout.blemishes, url2).map((defect) => ({ ...defect, device }))
    ],
    describe: ({ widths, faults }) => ({
      facts: [`Layout faults: ${faults.length}, at widths of ${widths.join(", ")} px`]
    })
  };
  var [narrowest, widest] = [320, 1400];
  var usualWidths = [narrowest, 375, 768, 1024, widest];
  var desktopLayout = 980;
  var most2 = { breakpoints: 12, suspects: 12 };
  function call2(page, name, ...args) {
    return page.measure(layoutAudit, name, ...args);
  }
  async function sweepPage(page) {
    const found = await call2(page, "blemishes");
    const { breakpoints: breakpoints2, hasViewportTag } = await call2(page, "begin");
    const least = hasViewportTag ? narrowest : desktopLayout;
    const starts = breakpoints2.filter((width) => width > least && width <= widest).slice(0, most2.breakpoints);
    const ends = [least, ...usualWidths, ...starts, ...starts.map((start) => start - 1)];
    const widths = [...new Set(ends)].filter((width) => width >= least).sort((a, b) => b - a);
    for (const width of widths) {
      await page.layOutAt(width);
      await call2(page, "survey");
    }
    const faults = [];
    for (const [index, suspect] of (await call2(page, "suspects", starts)).entries()) {
      if (faults.length === most2.suspects || index === 3 * most2.suspects) break;
      const width = suspect.check === "wraps" ? await widthOfOrphan(page, index, suspect.width, suspect.px) : suspect.width;
      if (width === void 0) continue;
      await page.resize(width);
      const described = await call2(page, "describe", index);
      if (described && await showsInPixels(page, index, suspect.check, described.region))
        faults.push({ ...suspect, ...described, width, ...suspect.check === "wraps" && { widths: [width] } });
    }
    return { widths: widths.toReversed(), faults, blemishes: found };
  }
  async function widthOfOrphan(page, index, broken, whole) {
    await page.layOutAt(whole - broken > 1 ? Math.floor((broken + whole) / 2) : broken);
    const dropped = await call2(page, "dropped", index);
    if (whole - broken <= 1) return dropped === 1 ? broken : void 0;
    const middle = Math.floor((broken + whole) / 2);
    return dropped > 0 ? widthOfOrphan(page, index, middle, whole) : widthOfOrphan(page, index, broken, middle);
  }
  async function showsInPixels(page, index, check, region) {
    const changes2 = {
      "cut-off": [],
      "off-screen": ["hide-element"],
      "sticks-out": ["hide-element"],
      overlap: ["hide-element", "hide-other"],
      covered: ["hide-other"],
      wraps: [],
      "odd-range": []
    };
    const isInPicture = region.x >= 0 && region.x + region.width <= page.width;
    const wanted = check === "cut-off" && isInPicture ? ["unclip"] : changes2[check];
    if (wanted.length === 0) return true;
    const part = {
      ...region,
      width: Math.max(1, Math.min(region.width, 600)),
      height: Math.max(1, Math.min(region.height, 300))
    };
    const asItIs = await page.glimpse(part);
    const differences = [];
    for (const change of wanted) {
      await call2(page, "alter", index, change);
      differences.push(!asItIs.equals(await page.glimpse(part)));
    }
    await call2(page, "alter", index);
    return check === "overlap" ? differences.includes(true) : differences.every(Boolean);
  }
  async function withoutScriptedFaults(layout, visited) {
    const { copy, device, rerun } = visited;
    const faults = [];
    for (const fault of layout.faults) {
      const hasSignOfScript = fault.isScripted || copy.readsWidth || await mayBeFoldedAway(fault, visited);
      const mayBeScripted = copy.hasScripts && hasSignOfScript && fault.width !== devices[device].width;
      if (!mayBeScripted || copy.source !== void 0 && await showsAgain(await rerun(fault.width), fault))
        faults.push(fault);
    }
    return { ...layout, faults };
  }
  async function mayBeFoldedAway({ element }, { copy, device, selectorsOn }) {
    return copy.observesSizes && copy.source !== void 0 && (await selectorsOn(device)).has(element.selector);
  }
  async function showsAgain(page, { check, other }) {
    return (await call2(page, "sightingsNow")).includes(`${check} ${other.selector}`);
  }
  var severities2 = {
    "cut-off": "major",
    overlap: "major",
    covered: "major",
    "off-screen": "minor",
    "sticks-out": "minor",
    "odd-range": "minor",
    wraps: "trivial"
  };
  function faultDefect({ check, width, widths, element, other, px, count: count2 }, url2) {
    const amount = `${Math.round(px)} px`;
    const what = {
      "cut-off": `has ${amount} cut off`,
      "off-screen": `reaches ${amount} past the screen`,
      "sticks-out": `sticks ${amount} out of ${other.selector}`,
      overlap: `overlaps ${other.name} by ${amount}`,
      covered: `is covered by ${other.selector}`,
      wraps: "drops its last item to a line of its own",
      "odd-range": `is in a place that it has neither at ${width - 1} nor at ${px + 1} px`
    };
    const [first, last] = [widths[0], widths.at(-1)];
    const range2 = first === last ? "" : `, and at other widths from ${first} to ${last} px`;
    const more = count2 > 1 ? `; ${count2 - 1} more with it` : "";
    const isRare = widths.every((one) => one < 360);
    return {
      rule: "layout",
      check,
      cause: `${check} ${placeOf(other, url2)} ${other.selector}`,
      sharedWith: [`${check} ${other.selector}`],
      severity: isRare && severities2[check] === "major" ? "minor" : severities2[check],
      message: `At ${width} px, ${element.name}${inRegion(element)} ${what[check]}${range2}${more}`,
      measured: what[check],
      required: "all of it in its place",
      url: url2,
      elements: /overlap/.test(check) ? [element, other] : [element],
      width
    };
  }
  function blemishDefects(found, url2) {
    return grouped(found, ({ check, element }) => `${check} ${placeOf(element, url2)} ${element.selector}`).map(
      ([cause, group]) => {
        const [{ check, element, value }] = group;
        const isText = check === "small-text";
        const measured = isText ? `has ${value} px text` : `is stretched ${value} times`;
        const required = isText ? "12 px" : "its own proportions";
        return {
          rule: "layout",
          check,
          cause,
          sharedWith: [`${check} ${isText ? value : element.selector}`],
          severity: "minor",
          message: `${element.name}${inRegion(element)} ${measured}; ${required} needed`,
          measured,
          required,
          url: url2,
          elements: group.map((one) => one.element)
        };
      }
    );
  }

  // src/audits/overflow.ts
  var overflowAudit = {
    id: "overflow",
    field: "width",
    device: "phone",
    inPage: pageWidth,
    collect: (page) => page.measure(overflowAudit, devices[page.device].width),
    judge: (width, { url: url2 }) => overflowDefects(width, url2),
    describe: ({ device, page }) => ({ facts: [`Width on a ${device} px screen: ${page} px`] })
  };
  function overflowDefects({ page, device, hasViewportTag, offenders }, url2) {
    if (page <= device + 1) return [];
    const shared = {
      rule: "overflow",
      severity: "major",
      url: url2,
      device: "phone",
      measured: `${page} px`,
      required: `${device} px`
    };
    const size = `The page is ${page} px wide on a ${device} px screen`;
    if (!hasViewportTag && page >= 980 && device < 980) {
      const message = `${size}: it has no viewport tag with width=device-width`;
      return [{ ...shared, check: "viewport", cause: "viewport", message, subject: "meta[name=viewport]", elements: [] }];
    }
    const [widest2] = offenders;
    const cause = widest2 ? `${placeOf(widest2, url2)} ${widest2.selector}` : "page";
    const culprit = widest2 ? `: ${widest2.selector} ends at ${Math.round(widest2.box.x + widest2.box.width)} px` : "";
    return [
      {
        ...shared,
        check: "width",
        cause,
        sharedWith: widest2 && [widest2.selector],
        message: size + culprit,
        subject: widest2 ? void 0 : "html",
        elements: offenders
      }
    ];
  }
  function pageWidth(device) {
    const edge = Math.min(scroller().clientWidth, device) + 1;
    const offenders = [];
    const search = (parent2) => {
      for (const child of childrenOf(parent2)) {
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
    const widest2 = Math.max(innerWidth, isPinnedSideways() ? 0 : scroller().scrollWidth);
    return {
      // A phone zooms out to show what overflows, and the zoom can round the width up.
      page: widest2 > scroller().clientWidth + 1 ? widest2 : scroller().clientWidth,
      device,
      hasViewportTag: /width|initial-scale/.test(
        document.querySelector("meta[name=viewport i]")?.content ?? ""
      ),
      offenders: offenders.sort((a, b) => b.box.x + b.box.width - (a.box.x + a.box.width))
    };
  }

  // src/core/text/placeholders.ts
  var spokenOf = /^ (behaviou?r|variables?|references?|methods?|symbols?|index|terms?|propert(y|ies)|values?|functions?|means)\b/;
  var keyWords = /^(title|label|heading|button|btn|message|msg|errors?|description|placeholder|subject|body|text|cta|submit|cancel|save|hint|success|common|actions?|nav|form)$/i;
  var fileOrHost = /\.(com|org|net|io|dev|app|test|co|de|uk|local|internal|md|txt|json|ya?ml|[cm]?[jt]sx?|html?|css|png|jpe?g|svg|gif|pdf|csv|zip|gz|py|rb|go|sh|log|lock|toml|ini|xml|sql|db|docx?|xlsx?)$/i;
  var patterns = [
    [
      "value",
      /(?<![\w"'`“])(undefined|NaN)(?![\w"'`”])|\bNaN(?=(px|ms|km|kg|[dhms])\b)|\[object [A-Z]\w+\]|\bInvalid Date(Time)?\b/g
    ],
    // These two are words as well, so they count only where a value would stand.
    ["value", /(?<=^\s?|[,:] |\p{Sc} ?)-?(null|Infinity)(?=[!.%]?\s?$)/gu],
    [
      "template",
      /\{\{\s*[.\w][\w.|() -]{0,60}\}\}|[$%#]\{[a-z_][\w.]{0,60}\}|<%=?\s[^%\n]{1,60}%>|(?<![\w{/:$%#=])\{(?:[a-z][\w.]{2,30}|\d)\}(?![}/])|%\(\w+\)[sd]|(?<!\S)%[sd](?![\w%])/g
    ],
    ["translation", /\btranslation missing: ?[\w.-]+|\[missing "[\w.-]+" translation\]|\bMISSING_MESSAGE\b/gi]
  ];
  function isTranslationKey(text) {
    if (!/^[a-z]\w*([.:][a-zA-Z]\w*){1,5}$/.test(text) || fileOrHost.test(text)) return false;
    const parts = text.split(/[.:]/);
    const hasKeyWord = parts.flatMap((part) => part.split(/_|(?=[A-Z])/)).some((word) => keyWords.test(word));
    return hasKeyWord || parts.length > 2 && /_|[a-z][A-Z]/.test(text);
  }
  function isSpokenOf(before, after) {
    return spokenOf.test(after) || /\b(is|be|why|that|because) $/i.test(before) && /^ (when|if|unless|is|has) /.test(after);
  }
  function placeholdersIn(text) {
    if (isTranslationKey(text.trim())) return [{ kind: "translation", text: text.trim(), index: 0 }];
    return patterns.flatMap(
      ([kind, pattern]) => [...text.matchAll(pattern)].filter(
        ({ 0: found, index }) => kind !== "value" || !isSpokenOf(text.slice(Math.max(0, index - 20), index), text.slice(index + found.length, index + 40))
      ).map(({ 0: found, index }) => ({ kind, text: found, index }))
    );
  }

  // src/audits/placeholders.ts
  var placeholdersAudit = {
    id: "placeholders",
    since: 2,
    field: "placeholders",
    device: "as-seen",
    inPage: placeholdersOnPage,
    collect: async (page, { entered }) => (await page.measure(placeholdersAudit)).filter(({ text }) => !entered.includes(text)),
    judge: (found, { url: url2, device }) => grouped(found, ({ text, element }) => `${text} ${placeOf(element, url2)} ${element.selector}`).map(
      ([cause, group]) => {
        const [{ element, ...stray }] = group;
        const elements = group.map((one) => one.element);
        const message = `${element.name}${inRegion(element)} shows "${stray.text}"`;
        return {
          ...defectOf2(stray, cause, message),
          sharedWith: [`${stray.text} ${element.selector}`],
          url: url2,
          elements,
          device
        };
      }
    ),
    describe: (found) => ({ facts: [`Placeholders on show: ${found.length}`] })
  };
  var mailPlaceholdersAudit = {
    id: "placeholders",
    field: "mailPlaceholders",
    inspect: async ({ mails, entered }) => (await mails()).flatMap(
      ({ subject, text }) => [subject, ...text.split("\n")].flatMap(placeholdersIn).filter((stray) => !entered.includes(stray.text)).slice(0, 10).map(({ kind, text: shown2 }) => ({ kind, text: shown2, subject }))
    ),
    judge: (found) => grouped(found, ({ text, subject }) => `${text} mail ${subject.replace(/\S*\d\S*/g, "#")}`).map(
      ([cause, [stray]]) => ({
        ...defectOf2(stray, cause, `The mail "${shorten(stray.subject, 80)}" shows "${stray.text}"`),
        subject: "mail",
        url: "",
        elements: []
      })
    )
  };
  function defectOf2({ kind, text }, cause, message) {
    const required = kind === "translation" ? "its translation" : "a value";
    return {
      rule: "placeholders",
      check: kind,
      cause,
      severity: kind === "translation" ? "minor" : "major",
      message,
      measured: text,
      required
    };
  }
  function placeholdersOnPage() {
    const inTexts = visibleTexts(document.body).flatMap((text) => {
      const element = parentOf(text);
      return element && !element.closest("code, pre, kbd, samp, tt, textarea, [contenteditable]") ? [[element, text.data]] : [];
    });
    const inFields = elementsIn(document.body).flatMap(
      (field) => field instanceof HTMLInputElement && /^(text|search|email|tel|url|submit)$/.test(field.type) && isVisible(field) ? [[field, field.value]] : []
    );
    const inLists = elementsIn(document.body).flatMap(
      (list) => list instanceof HTMLSelectElement && isVisible(list) ? [...list.options].slice(0, 300).map(({ label }) => [list, label]) : []
    );
    const found = [...inTexts, ...inFields, ...inLists].flatMap(
      ([element, words]) => placeholdersIn(words).filter(({ kind }) => kind === "value" || !element.matches("input:not([type=submit])")).map(({ kind, text }) => ({ kind, text, element }))
    );
    return found.slice(0, 50).map((one) => ({ ...one, element: pageElement(one.element) }));
  }

  // src/audits/secret.ts
  var secretAudit = {
    id: "secret",
    since: 2,
    field: "leaks",
    inspect: ({ leaks }) => leaks(),
    judge: (leaks) => leaks.map(leakDefect)
  };
  var withoutHash = (route) => route.replace(/[.-][\w-]{8,}(?=\.m?js$)/, "");
  function leakDefect({ kind, file, line, url: url2 = "", nth }) {
    const subject = file ?? withoutHash(routeOf(url2));
    const place = file ? `${file}:${line} holds` : `${subject} is served with`;
    return {
      rule: "secret",
      check: kind,
      cause: `${kind} ${subject} ${nth}`,
      severity: "critical",
      message: `${place} a credential that looks live (${kind}). Revoke it, and keep it out of ${file ? "the repository" : "the browser"}`,
      measured: "a credential",
      required: "no credential",
      subject,
      url: url2,
      elements: []
    };
  }

  // src/audits/security.ts
  var securityAudit = {
    id: "security",
    evidence: "network",
    judge: ({ network, cookies }) => securityDefects(network, cookies)
  };
  function headerGaps({ url: url2, headers }) {
    const value = (name) => headerValue(headers, name) ?? "";
    const policy = value("content-security-policy");
    const ancestors = /frame-ancestors\s+([^;,]+)/i.exec(policy)?.[1];
    const unframed = ancestors ? !/(^|\s)(\*|https?:)(\s|$)/.test(ancestors) : /^(deny|sameorigin)\b/i.test(value("x-frame-options"));
    const checks = [
      ["csp", policy.trim() !== "", "Content-Security-Policy header"],
      ["nosniff", /^nosniff\b/i.test(value("x-content-type-options")), "X-Content-Type-Options: nosniff header"],
      ["framing", unframed, "X-Frame-Options or frame-ancestors against framing"],
      [
        "hsts",
        !url2.startsWith("https:") || /max-age="?0*[1-9]/i.test(value("strict-transport-security")),
        "Strict-Transport-Security header"
      ]
    ];
    return checks.filter(([, holds2]) => !holds2).map(([check, , missing]) => ({
      check,
      subject: "response headers",
      missing,
      message: `The response has no ${missing}`
    }));
  }
  function cookieGaps({ name, attributes, https }) {
    const flags = [
      ["HttpOnly", attributes.includes("httponly")],
      ["SameSite", attributes.some((attribute) => /^samesite=(lax|strict)$/.test(attribute))],
      ["Secure", !https || attributes.includes("secure")]
    ];
    const missing = flags.filter(([, holds2]) => !holds2).map(([flag]) => flag).join(" or ");
    if (!missing) return [];
    const message = `The cookie "${name}" is not ${missing}`;
    const exposesSession = !attributes.includes("httponly");
    return [{ check: "cookie", subject: `cookie "${name}"`, missing, message, exposesSession }];
  }
  function securityDefects(network, cookies) {
    const defect = (url2, { check, subject, missing, message, exposesSession }) => ({
      rule: "security",
      check,
      url: url2,
      subject,
      message,
      elements: [],
      measured: "absent",
      required: missing,
      cause: `${check} ${subject}`,
      sharedWith: [subject],
      severity: exposesSession ? "major" : "minor"
    });
    const pages = network.filter(({ toApp, topLevel, status = 0, responseHeaders }) => {
      return toApp && topLevel && status >= 200 && status < 300 && /html/.test(headerValue(responseHeaders, "content-type") ?? "");
    });
    return [
      ...pages.flatMap(
        ({ url: url2, responseHeaders: headers }) => headerGaps({ url: url2, headers }).map((gap) => defect(url2, gap))
      ),
      ...cookies.filter(({ session }) => session).flatMap((cookie) => cookieGaps(cookie).map((gap) => defect(cookie.url, gap)))
    ];
  }

  // src/audits/tap-targets.ts
  var maxListed2 = 40;
  var tapTargetsAudit = {
    id: "tap-targets",
    field: "tapTargets",
    device: "phone",
    inPage: tapTargetsIn,
    collect: (page) => page.measure(tapTargetsAudit),
    confirm: withoutDesktopControls,
    judge: (targets, { url: url2 }) => tapTargetDefects(targets, url2),
    describe: (targets) => {
      const shortest = targets.toSorted((a, b) => Math.min(a.width, a.height) - Math.min(b.width, b.height));
      const cut2 = targets.length > maxListed2 ? `; the table has the ${maxListed2} with the shortest sides` : "";
      const rows = shortest.slice(0, maxListed2).map(({ name, region, width, height, inSentence }) => [
        name,
        region,
        `${width} px`,
        `${height} px`,
        inSentence ? "yes" : "no"
      ]);
      return {
        facts: [`Tap targets at phone width: ${targets.length}${cut2}`],
        table: { head: ["Tap target", "Region", "Width", "Height", "In a sentence"], rows }
      };
    }
  };
  async function withoutDesktopControls(targets, { copy, device, selectorsOn }) {
    const small = tapTargetDefects(targets, copy.url).flatMap(({ elements }) => elements);
    if (device === "phone" || !copy.readsWidth || copy.source === void 0 || small.length === 0) return targets;
    const onPhone = await selectorsOn("phone");
    if (small.every(({ selector }) => onPhone.has(selector))) return targets;
    const onDesktop = await selectorsOn(device);
    return targets.filter(({ selector }) => onPhone.has(selector) || !onDesktop.has(selector));
  }
  var comfortableSide = 44;
  var majorBelow = 36;
  function tapTargetDefects(targets, url2, needed = comfortableSide) {
    const small = targets.filter((target) => !target.inSentence && Math.min(target.width, target.height) < needed);
    return grouped(small, (target) => causeOf(target, url2)).map(([cause, group]) => {
      const [first] = group;
      const sides = ["height", "width"].filter((side) => group.some((target) => target[side] < needed));
      const shared = sides.filter((side) => group.every((target) => target[side] < needed));
      const measured = (shared.length ? shared : sides).map(
        (side) => `${range(
          group.map((target) => target[side]),
          needed
        )} px ${side === "height" ? "tall" : "wide"}`
      ).join(" and ");
      const subject = group.length === 1 ? `${first.name}${inRegion(first)} is` : `${count(group.length, first.noun, plural(first.noun))}${inRegion(first)} are`;
      const shortest = group.reduce((least, { width, height }) => Math.min(least, width, height), needed);
      return {
        rule: "tap-targets",
        check: "size",
        cause,
        sharedWith: shortest < majorBelow ? stylesBehind(group, shortest) : ["a little small"],
        url: url2,
        measured,
        device: "phone",
        severity: shortest < majorBelow ? "major" : "minor",
        message: `${subject} ${measured}; ${needed} px needed`,
        required: `${needed} px`,
        elements: group
      };
    });
  }
  function causeOf(target, url2) {
    const [parent2 = "", own = parent2] = target.selector.split(" > ").map((step2) => step2.split(".", 2).join("."));
    const style = own.includes(".") ? own : `${parent2} > ${own}`;
    const place = target.region === "main" && !style.includes(".") ? placeOf(target, url2) : target.region;
    return `${place} ${target.noun} ${style}`;
  }
  function stylesBehind(group, shortest) {
    const worst = group.filter(({ width, height }) => Math.min(width, height) === shortest);
    return worst.flatMap(
      (target) => target.isUnpadded ? ["unpadded"] : [`${Math.round(shortest)} px`, componentOf(target)]
    );
  }
  var plural = (noun) => /(x|ch)$/.test(noun) ? `${noun}es` : `${noun}s`;
  function range(lengths, needed) {
    const sorted = lengths.toSorted((a, b) => a - b);
    const [least, most5] = [sorted[0] ?? 0, sorted.at(-1) ?? 0].map(
      (px) => Math.round(px) === needed ? px : Math.round(px)
    );
    return least === most5 ? String(least) : `${least} to ${most5}`;
  }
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
  function tapTargetsIn(scopes = [document.documentElement]) {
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
      const { paddingTop, paddingBottom, fontSize } = getComputedStyle(element);
      const isUnpadded = !element.matches("input, select") && paddingTop === "0px" && paddingBottom === "0px" && Math.min(best.width, best.height) <= 1.5 * Number.parseFloat(fontSize);
      const about = { noun: nounOf(element), inSentence: isInSentence(element), ...isUnpadded && { isUnpadded } };
      return { ...pageElement(element), ...size, ...about };
    });
  }

  // src/audits/visual.ts
  var visualAudit = {
    id: "visual",
    field: "inspections",
    device: "as-seen",
    inPage: inspect,
    judge: (inspections, { url: url2 }) => visualDefects(inspections, url2),
    describe: () => ({ facts: [] })
  };
  var rules = {
    "small-text": { breaks: (px) => px < 12, measured: ({ value }) => `has ${value} px text`, required: "12 px" },
    "clipped-text": {
      breaks: (px) => px >= 4,
      measured: ({ value }) => `has ${Math.round(value)} px of its text cut off`,
      required: "no cut"
    },
    overlap: {
      breaks: (px) => px >= 8,
      measured: ({ value, other }) => `overlaps ${other?.name} by ${Math.round(value)} px`,
      required: "no overlap"
    },
    "off-screen": {
      breaks: (px) => px >= 4,
      measured: ({ value }) => `reaches ${Math.round(value)} px past the screen`,
      required: "none past it"
    },
    "stretched-image": {
      breaks: (factor) => factor >= 1.1,
      measured: ({ value }) => `is stretched ${value} times`,
      required: "its own proportions"
    }
  };
  function visualDefects(inspections, url2) {
    return inspections.flatMap((inspection) => {
      const { kind, device, element, other, value } = inspection;
      const { breaks, required } = rules[kind];
      if (!breaks(value)) return [];
      const measured = rules[kind].measured(inspection);
      const cause = `${kind} ${placeOf(element, url2)} ${[element.selector, other?.selector].sort().join(" ")}`;
      const message = `On a ${device}, ${element.name}${inRegion(element)} ${measured}; ${required} needed`;
      return [
        {
          rule: "visual",
          check: kind,
          cause,
          severity: "minor",
          message,
          measured,
          required,
          url: url2,
          device,
          elements: other ? [element, other] : [element]
        }
      ];
    });
  }
  var most3 = (values) => values.length ? values.reduce((a, b) => Math.max(a, b)) : void 0;
  var styleOf = (text) => getComputedStyle(parentOf(text) ?? document.body);
  function clippedBy(text) {
    const cuts = [...ancestry(parentOf(text))].flatMap((box) => {
      const { overflowX, overflowY, textOverflow, webkitLineClamp } = getComputedStyle(box);
      if (box.matches("html, body") || textOverflow === "ellipsis" || webkitLineClamp !== "none") return [];
      const frame2 = box.getBoundingClientRect();
      return linesOf(text).flatMap((line) => [
        /hidden|clip/.test(overflowX) ? line.right - frame2.right : 0,
        // A line's box is taller than its letters.
        /hidden|clip/.test(overflowY) ? line.bottom - line.height / 4 - frame2.bottom : 0
      ]);
    });
    return most3(cuts) ?? 0;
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
        return most3(texts.map((text) => Number.parseFloat(styleOf(text).fontSize) * (visualViewport?.scale ?? 1)));
      case "clipped-text":
        return most3(texts.map(clippedBy));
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
        return most3(texts.flatMap(linesOf).flatMap((line) => theirs.map((their) => shorterSide(line, their))));
      }
    }
  }
  function inspect(kind, element, other) {
    const value = measure(kind, element, other);
    if (value === void 0 || !Number.isFinite(value)) return void 0;
    return { element: pageElement(element), other: other && pageElement(other), value: Math.round(value * 100) / 100 };
  }

  // src/core/text/duration.ts
  function formatDuration(ms) {
    return ms < 1e3 ? `${Math.round(ms)}ms` : `${Math.round(ms / 100) / 10}s`;
  }

  // src/core/text/quantity.ts
  function formatQuantity(amount, type) {
    const rounded = (value, places) => String(Number(value.toFixed(places)));
    if (type === "ms") return amount < 1e4 ? `${rounded(amount, amount < 10 ? 1 : 0)}ms` : formatDuration(amount);
    if (type === "share") return `${rounded(amount * 100, 3)}%`;
    return type === "px" ? `${rounded(amount, 2)}px` : rounded(amount, 4);
  }

  // src/audits/vitals.ts
  var vitalsAudit = {
    id: "vitals",
    evidence: "measurements",
    judge: ({ navigations }) => vitalDefects(navigations)
  };
  var mostLayoutShift = 0.1;
  var bounds = [
    { vital: "LCP", type: "ms", limit: 2500 },
    { vital: "CLS", type: "number", limit: mostLayoutShift },
    { vital: "INP", type: "ms", limit: 500 }
  ];
  var poorLayoutShift = 0.25;
  var noiseFactor = 2;
  function vitalDefects(navigations) {
    return navigations.flatMap(
      ({ url: url2, vitals: vitals2, slowNetwork }) => bounds.flatMap(({ vital, type, limit }) => {
        const value = vitals2[vital] ?? 0;
        if (value <= limit || slowNetwork && type === "ms") return [];
        const [measured, required] = [formatQuantity(value, type), `at most ${formatQuantity(limit, type)}`];
        const severity = vital === "CLS" && value > poorLayoutShift ? "major" : "minor";
        const message = `${vital} of ${routeOf(url2)} is ${measured}; ${required} needed`;
        return [
          {
            rule: "vitals",
            check: vital,
            cause: `${vital} ${routeOf(url2)}`,
            sharedWith: [vital],
            severity,
            message,
            measured,
            required,
            url: url2,
            subject: "page",
            elements: [],
            ...value < limit * noiseFactor && { mayBeNoise: true }
          }
        ];
      })
    );
  }

  // src/audits/audits.ts
  var chosen = [
    tapTargetsAudit,
    accessibilityAudit,
    consoleAudit,
    requestsAudit,
    overflowAudit,
    imagesAudit,
    vitalsAudit,
    securityAudit,
    layoutAudit,
    keyboardAudit,
    placeholdersAudit,
    exposureAudit,
    secretAudit
  ];
  var auditIds = chosen.map(({ id }) => id);
  var audits = [...chosen, visualAudit, mailPlaceholdersAudit];
  var pageAudits = audits.filter((audit) => "inPage" in audit);
  var attemptAudits = audits.filter((audit) => "inspect" in audit);
  var trafficAudits = audits.filter((audit) => "evidence" in audit);

  // src/page/clock.ts
  var patienceMs = 3e3;
  var RealDate = Date;
  var realNow = Date.now;
  var offsetMs = 0;
  var now = () => realNow() + offsetMs;
  function shiftClock(ms) {
    offsetMs = ms;
    if (Date !== RealDate) return;
    RealDate.now = now;
    globalThis.Date = new Proxy(RealDate, {
      construct: (_, given, newTarget) => Reflect.construct(RealDate, given.length > 0 ? given : [now()], newTarget),
      apply: () => String(new RealDate(now()))
    });
    RealDate.prototype.constructor = Date;
    shiftFormatting();
  }
  function shiftFormatting() {
    const { prototype } = Intl.DateTimeFormat;
    const { formatToParts } = prototype;
    const boundFormat = Object.getOwnPropertyDescriptor(prototype, "format")?.get;
    prototype.formatToParts = function(date = now()) {
      return formatToParts.call(this, date);
    };
    Object.defineProperty(prototype, "format", {
      get() {
        const format = boundFormat?.call(this);
        return (date = now()) => format(date);
      }
    });
  }
  function nextTask() {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(0);
    return new Promise((resolve) => {
      port1.onmessage = resolve;
    });
  }
  function fire(timer) {
    const [{ fetch }, { send }] = [globalThis, XMLHttpRequest.prototype];
    let hasCalled = false;
    const noting = (call3) => new Proxy(call3, {
      apply: (own, self, values) => {
        hasCalled = true;
        return Reflect.apply(own, self, values);
      }
    });
    globalThis.fetch = noting(fetch);
    XMLHttpRequest.prototype.send = noting(send);
    try {
      timer.fire();
    } catch (error) {
      reportError(error);
    } finally {
      globalThis.fetch = fetch;
      XMLHttpRequest.prototype.send = send;
    }
    return hasCalled;
  }
  async function advanceClock(ms) {
    const [startedAt, endOffset] = [performance.now(), offsetMs + ms];
    const skip = (by) => {
      shiftClock(offsetMs + by);
      for (const timer of pendingTimers.values()) timer.dueAt -= by;
    };
    const rested = /* @__PURE__ */ new Set();
    const due = () => [...pendingTimers.values()].filter((timer) => !rested.has(timer) && timer.dueAt - performance.now() <= endOffset - offsetMs).sort((a, b) => a.dueAt - b.dueAt);
    for (let [next] = due(); next && performance.now() - startedAt < patienceMs; [next] = due()) {
      skip(Math.max(0, next.dueAt - performance.now()));
      if (fire(next)) rested.add(next);
      await nextTask();
      await nextTask();
    }
    const overdue = due();
    skip(Math.max(0, endOffset - offsetMs));
    for (const timer of overdue) fire(timer);
    for (const timer of pendingTimers.values()) timer.reschedule();
  }

  // src/page/watchers/width-reads.ts
  var asked = false;
  var observed = false;
  function watchWidthReads() {
    onRead(MediaQueryList.prototype, "matches", ({ media }) => /width|pointer|hover/.test(media));
    onRead(window, "innerWidth", () => /https?:/.test(new Error().stack ?? ""));
    ResizeObserver.prototype.observe = new Proxy(ResizeObserver.prototype.observe, {
      apply(observe, observer, args) {
        observed = true;
        return Reflect.apply(observe, observer, args);
      }
    });
  }
  function onRead(owner, name, asksWidth) {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, {
      ...property,
      get() {
        asked ||= asksWidth(this);
        return property?.get?.call(this);
      }
    });
  }
  function observesSizes() {
    return observed;
  }
  function readsWidth() {
    return asked;
  }

  // src/page/copy.ts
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
  function copyChildren(parent2) {
    return [...parent2.childNodes].flatMap((node) => {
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
      state: stateOf(element),
      ...isClickable(element) && { clickable: true }
    };
  }
  function copyPage() {
    if (!/html/.test(document.contentType) || !document.body) return void 0;
    const elements = elementsIn(document);
    const shown2 = elements.filter((element) => element.matches(controls) && element.checkVisibility());
    const isMissed = (element) => element.matches(beyondCopy) || element instanceof HTMLImageElement && !element.complete;
    return {
      url: location.href,
      title: document.title,
      documentId: performance.timeOrigin,
      revision: revision(),
      quirks: document.compatMode === "BackCompat",
      isWhole: !hasClosedRoots() && !elements.some(isMissed),
      hasScripts: document.scripts.length > 0,
      readsWidth: readsWidth(),
      observesSizes: observesSizes(),
      selectors: [...new Set(elements.filter((element) => element.checkVisibility()).map(selectorOf))].slice(0, 3e3),
      loadedImages: elements.flatMap(
        (image) => image instanceof HTMLImageElement && image.naturalWidth > 0 && !image.currentSrc.startsWith("data:") ? [image.currentSrc] : []
      ),
      controls: [...new Set(shown2.map(selectorOf))],
      tree: elements.length <= maxElements ? JSON.stringify(copyElement(document.documentElement)) : void 0
    };
  }
  async function rebuildPage(tree) {
    const afterwards = [];
    const adopt = (root, sheets = []) => {
      for (const css of sheets) {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(css);
        root.adoptedStyleSheets.push(sheet);
      }
    };
    const build = (node) => {
      if (typeof node === "string") return new Text(node);
      const { tag, namespace, attributes, children, shadow, adoptedSheets, state, clickable } = node;
      if (state?.defined && !namespace && !customElements.get(tag))
        customElements.define(tag, class extends HTMLElement {
        });
      const element = namespace ? document.createElementNS(namespace, tag) : document.createElement(tag);
      for (const [name, value] of attributes) setAttribute(element, name, value);
      if (element instanceof HTMLImageElement) loadEagerly(element);
      if (clickable) markClickable(element);
      for (const child of children) element.append(build(child));
      const root = shadow && element.attachShadow({ mode: "open" });
      for (const child of shadow ?? []) root?.append(build(child));
      adopt(root ?? document, adoptedSheets);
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

  // src/page/hand-over.ts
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

  // src/page/handling.ts
  var fields = "input:not([type=hidden], [type=submit], [type=button]), textarea, select, [contenteditable]:not([contenteditable=false]), [role=combobox], [role=slider], [role=listbox], [role=radiogroup], [role=checkbox], [role=switch], [role=radio]";
  var dragHandles = "[aria-roledescription=sortable], [aria-roledescription=draggable], [data-rfd-drag-handle-draggable-id], [class*=drag-handle i], .handle";
  var toasts = "[role=status], [role=alert], [aria-live], [data-sonner-toast], [data-swipe-direction], [class*=toast i], [class*=snackbar i]";
  function fieldsIn2(element) {
    return element.matches(`${fields}, label`) ? [] : elementsIn(element).filter((one) => one.matches(fields) && isUsable(one));
  }
  function dragHandleOf(element) {
    if (element.closest(`${dragHandles}, [draggable=true]`)) return element;
    for (const box of [...ancestry(element)].slice(0, 3)) {
      const [only, ...others] = [...box.querySelectorAll(dragHandles)].filter(isVisible);
      if (only) return others.length === 0 ? only : element;
    }
    return element;
  }
  function isUnderToast(element) {
    const { top: top2, bottom } = element.getBoundingClientRect();
    const toast = bottom > 0 && top2 < innerHeight ? topAtCentre(element)?.closest(toasts) : void 0;
    return Boolean(toast && !toast.contains(element) && !element.contains(toast) && !toast.matches("html, body"));
  }
  function coversScreen(element) {
    const { width, height } = element.getBoundingClientRect();
    return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
  }
  function pointOutside(element) {
    const { left, right, top: top2, bottom } = element.getBoundingClientRect();
    const shares = [0.5, 0.98, 0.02, 0.85, 0.15, 0.7, 0.3];
    const points = shares.flatMap((down) => shares.map((across) => ({ x: innerWidth * across, y: innerHeight * down })));
    const isFree = ({ x, y }) => {
      const hit = document.elementFromPoint(x, y);
      const isBeside = x < left - 8 || x > right + 8 || y < top2 - 8 || y > bottom + 8;
      if (!hit || coversScreen(hit) && (isBeside || coversScreen(element))) return hit !== null;
      const isControl = hit.closest(`${controls}, ${fields}, label, iframe`) || getComputedStyle(hit).cursor === "pointer";
      return isBeside && !isControl && (hit === element || !element.contains(hit));
    };
    return points.find(isFree);
  }

  // src/page/in-view.ts
  var samples = [0.5, 0.05, 0.95];
  function showsNow(rect, from, inside) {
    const [[left, right], [top2, bottom]] = partOnScreen(rect, from, inside);
    if (right - left < 0.5 || bottom - top2 < 0.5) return false;
    const isClear = (across, down) => !isUnderLayerAt(from, left + (right - left) * across, top2 + (bottom - top2) * down);
    return samples.some((across) => samples.some((down) => isClear(across, down)));
  }
  var drawsBox = (element) => (drawsMoreThanText(element) || !isTransparent(getComputedStyle(element).backgroundColor)) && hasVisibleBox(element);
  function isInView(element) {
    if (whyOutOfReach(element) === "behind a modal dialog") return false;
    const texts = visibleTexts(element);
    const textShows = (text) => linesOf(text).some((line) => showsNow(line, parentOf(text) ?? element, true));
    if (texts.some(textShows)) return true;
    const drawn = [element, ...elementsIn(element)].filter(drawsBox);
    const boxes = texts.length + drawn.length > 0 ? drawn : [element];
    return boxes.some((box) => showsNow(box.getBoundingClientRect(), box, false));
  }
  async function awaitScrollEnd() {
    let hasMoved = true;
    const note = () => {
      hasMoved = true;
    };
    addEventListener("scroll", note, true);
    for (const deadline = performance.now() + 2e3; hasMoved && performance.now() < deadline; ) {
      hasMoved = false;
      await pause(100);
      await nextFrame();
    }
    removeEventListener("scroll", note, true);
  }
  function describeView(elements) {
    const [first] = elements;
    const shows2 = first !== void 0 && [first, visibleLabel(first)].some((part) => part && isInView(part));
    const found = describe(elements).map(
      (one, index) => ({ ...one, states: shows2 && index === 0 ? ["in view"] : [] })
    );
    return { found, isFramed: window !== top };
  }

  // src/page/nearness.ts
  function forkOf(own, anchor) {
    const [up, anchorUp] = [[...ancestry(own)], [...ancestry(anchor)]];
    const container = up.find((box) => anchorUp.includes(box));
    if (!container) return void 0;
    return { container, branch: up[up.indexOf(container) - 1], anchorBranch: anchorUp[anchorUp.indexOf(container) - 1] };
  }
  function areTwoRecords(branch, anchorBranch, anchor) {
    if (!branch || !anchorBranch || branch.localName !== anchorBranch.localName) return false;
    if (branch.matches("tr, li, article, [role=row], [role=listitem], [role=article]")) return true;
    const isAlike = !branch.matches("td, th") && branch.classList[0] === anchorBranch.classList[0];
    return isAlike && elementsIn(branch).some((part) => selectorOf(part) === selectorOf(anchor));
  }
  function nearest(matches, anchors) {
    const sizes = matches.map(
      (match) => Math.min(
        ...anchors.map((anchor) => {
          const fork = forkOf(match, anchor);
          const isApart = !fork || areTwoRecords(fork.branch, fork.anchorBranch, anchor);
          return isApart ? Infinity : fork.container.querySelectorAll("*").length;
        })
      )
    );
    const least = Math.min(...sizes);
    return sizes.flatMap((size, index) => size === least && size < Infinity ? index : []);
  }

  // src/page/scrolling.ts
  var areaOf2 = ({ clientWidth, clientHeight }) => clientWidth * clientHeight;
  function scrolls(element) {
    const isAllowed = element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY);
    return element.scrollHeight > element.clientHeight + 1 && element.clientHeight > 0 && isAllowed;
  }
  function scrollersIn(element) {
    return [element, ...elementsIn(element).sort((a, b) => areaOf2(b) - areaOf2(a))].filter(scrolls);
  }
  function scrollToEdge(edge, element = document.documentElement) {
    const [own] = scrollersIn(element);
    own?.scrollTo({ top: edge === "top" ? 0 : own.scrollHeight, behavior: "instant" });
    if ([...ancestry(element)].slice(1).some(scrolls))
      element.scrollIntoView({ block: edge === "top" ? "start" : "end", behavior: "instant" });
    noteChange();
  }
  function scrollOnward() {
    const moved = scrollersIn(document.documentElement).filter((box) => {
      const before = box.scrollTop;
      box.scrollBy({ top: box.clientHeight * 0.9, behavior: "instant" });
      return box.scrollTop > before;
    });
    noteChange();
    return moved.length > 0;
  }
  function scrollAllToTop() {
    for (const box of scrollersIn(document.documentElement)) box.scrollTo({ top: 0, behavior: "instant" });
  }

  // src/core/discovery.ts
  var marks = { start: "Quay", end: "Zinc", attribute: "data-qa-probe" };

  // src/page/sight.ts
  var most4 = { controls: 400, pictures: 100, texts: 400, styles: 80, length: 2e3 };
  var folds = "details:not([open]), dialog, [popover], [role=dialog], [role=menu], [role=listbox], [role=tabpanel], [class*=dropdown i], [class*=collapse i], [class*=accordion i], [class*=modal i], [class*=carousel i], [class*=slide i], [aria-roledescription]";
  var unfolders = "summary, [aria-expanded], [aria-haspopup], [aria-controls], [popovertarget], [role=tab], [rel=next]";
  var unfoldingWords = /\b(menu|more|next|older|show|expand|options|actions|filters?|toggle|see all|view all)\b|^[☰≡…⋯⋮›»→.\d ]*$/i;
  var boxAround = (element) => boxOf(element.getBoundingClientRect());
  function isFolded(element) {
    const isOpenedByControl = ({ id }) => id !== "" && [...document.querySelectorAll(`[aria-controls~="${CSS.escape(id)}"]`)].some(isVisible);
    const isShutFold = (box) => box.matches("details:not([open])") || box.matches(folds) && !isVisible(box);
    return [...ancestry(parentOf(element))].some((box) => isShutFold(box) || isOpenedByControl(box));
  }
  function endsInEllipsis(element) {
    return [...ancestry(element)].slice(0, 4).some((box) => {
      const { textOverflow, webkitLineClamp } = getComputedStyle(box);
      return textOverflow === "ellipsis" || webkitLineClamp !== "none";
    });
  }
  function isCovered(element) {
    const cover = coverOf(element);
    return cover !== void 0 && !cover.closest(folds) && !cover.querySelector("button, [role=button]");
  }
  function stateOf2(element) {
    if (visibleLabel(element) || liesOverDrawing(element)) return "shown";
    if (!element.checkVisibility({ visibilityProperty: true })) {
      if (isVisible(element)) return "shown";
      return isFolded(element) || element.matches("[type=file]") ? "folded" : "hidden";
    }
    const rect = element.getBoundingClientRect();
    const { width, height, isFaded } = shownPart(rect, element, false);
    if (isFaded) return "folded";
    if (rect.width < 2 || rect.height < 2) return isVisible(element) ? "shown" : "hidden";
    const share = Math.min(width / Math.min(rect.width, innerWidth), height / Math.min(rect.height, 100));
    if (isCovered(element)) return "covered";
    if (share >= 0.9 || share > 0 && endsInEllipsis(element)) return "shown";
    if (share >= 0.5) return "partly-cut";
    return isFolded(element) || element.closest("[class*=carousel i], [aria-roledescription]") ? "folded" : "cut";
  }
  function controlsAmong(elements) {
    const outOfTabOrder = new Set(mouseOnly());
    const found = elements.filter((element) => element.matches(controls) || takesMouse(element));
    return found.slice(0, most4.controls).map((element) => {
      const name = (labelOf(element) || element.matches("[type=submit]") && element.getAttribute("value") || "").slice(
        0,
        most4.length
      );
      const isField = nounOf(element) === "field";
      return {
        noun: nounOf(element),
        name,
        target: element instanceof HTMLAnchorElement ? element.href : element.getAttribute("name") ?? element.id,
        selector: selectorOf(element),
        region: regionOf(element),
        box: boxAround(element),
        state: stateOf2(element),
        ...(element.matches(unfolders) || !isField && unfoldingWords.test(name)) && { unfolds: true },
        ...element.matches("form :is(button:not([type=button], [type=reset]), [type=submit])") && { submits: true },
        ...outOfTabOrder.has(element) && { mouseOnly: true },
        ...isDisabled(element) && { disabled: true }
      };
    });
  }
  function picturesAmong(elements) {
    const isPicture = (element) => element.matches("img, svg:not(svg *), canvas, video") || getComputedStyle(element).backgroundImage.includes("url(");
    return elements.filter((element) => isPicture(element) && element.checkVisibility({ visibilityProperty: true })).slice(0, most4.pictures).map((element) => {
      const image = element instanceof HTMLImageElement ? element : void 0;
      const isBroken = image?.complete && image.naturalWidth === 0 && image.currentSrc !== "";
      return {
        name: image?.alt ?? element.ariaLabel ?? "",
        source: image?.currentSrc.slice(0, 300) ?? "",
        box: boxAround(element),
        ...isBroken && { broken: true }
      };
    });
  }
  function textBlocks() {
    const blockOf = (text) => [...ancestry(parentOf(text))].find((box) => !/^(inline|contents)$/.test(getComputedStyle(box).display));
    return Map.groupBy(visibleTexts(document.body).slice(0, 5 * most4.texts), (text) => blockOf(text) ?? document.body);
  }
  function stylesOf(elements) {
    const firstOfKind = new Map(elements.toReversed().map((element) => [selectorOf(element), element]));
    return [...firstOfKind].slice(-most4.styles).map(([selector, element]) => {
      const { color, backgroundColor, fontSize, fontWeight, fontFamily } = getComputedStyle(element);
      const style = `${color} on ${backgroundColor}, ${fontWeight} ${fontSize} ${fontFamily.split(",")[0]}`;
      return { selector, style, box: boxAround(element) };
    });
  }
  function sight() {
    const elements = elementsIn(document.body);
    const blocks = [...textBlocks()].slice(0, most4.texts);
    return {
      controls: controlsAmong(elements),
      pictures: picturesAmong(elements),
      texts: blocks.map(([block, texts]) => ({
        text: asRead(texts.map(({ data }) => data).join(" ")).slice(0, most4.length),
        box: boxAround(block)
      })),
      styles: stylesOf([document.body, ...blocks.map(([block]) => block)]),
      runsMarkup: elements.some((element) => element.hasAttribute(marks.attribute)),
      asksPassword: elements.some((element) => element.matches("input[type=password]") && isVisible(element))
    };
  }
  function hasOpenMenu() {
    return [...document.querySelectorAll("[role=menu], [role=listbox], :popover-open")].some(isVisible);
  }

  // src/page/sought.ts
  var closedRoots2 = /* @__PURE__ */ new Set();
  var scrolledTo = /* @__PURE__ */ new WeakSet();
  function adoptClosedRoot(root) {
    closedRoots2.add(root);
  }
  function holds(root, text, sought, counts) {
    const parts = [...root instanceof Element ? [root] : [], ...elementsIn(root)];
    if ("selector" in sought)
      return CSS.supports(`selector(:is(${sought.selector}))`) && parts.some((part) => part.matches(sought.selector) && counts(part));
    const pattern = new RegExp(sought.source, sought.flags);
    const isNamed = (part) => ["aria-label", "placeholder", "alt", "title", "value"].some((name) => pattern.test(part.getAttribute(name) ?? ""));
    return pattern.test(text) || parts.some((part) => isNamed(part) && counts(part));
  }
  function isInClosedRoot(sought) {
    return [...closedRoots2].some((root) => holds(root, spellingsOf(root).join(" "), sought, isVisible));
  }
  function textInClosedRoots(elements) {
    const isInside2 = ({ host }) => [...ancestry(host)].some((above) => elements.includes(above));
    return [...closedRoots2].filter(isInside2).flatMap(spellingsOf).join(" ");
  }
  function scrollAsPerson(element) {
    const distance = (top2, height) => {
      const box = element.getBoundingClientRect();
      return box.top + Math.min(box.height, height) / 2 - (top2 + height / 2);
    };
    for (const box of [...ancestry(element)].slice(1, -1)) {
      const { top: top2, height } = box.getBoundingClientRect();
      if (/auto|scroll/.test(getComputedStyle(box).overflowY))
        box.scrollBy({ top: distance(top2, height), behavior: "instant" });
    }
    scrollBy({ top: distance(0, innerHeight), behavior: "instant" });
  }
  function scrollToFaded(sought) {
    const isCandidate = (element2) => {
      if (scrolledTo.has(element2)) return false;
      const { top: top2, bottom } = element2.getBoundingClientRect();
      if (bottom === top2 || bottom > 0 && top2 < innerHeight * 0.75) return false;
      const { opacity, visibility, position } = getComputedStyle(element2);
      const isFaded = Number(opacity) < 0.05 || visibility === "hidden";
      return isFaded && position !== "fixed" && isRendered(element2) && holds(element2, wordsOf(element2), sought, () => true);
    };
    const element = elementsIn(document).find(isCandidate);
    if (!element) return;
    for (const part of [element, ...elementsIn(element)])
      if (getComputedStyle(part).opacity === "1") scrolledTo.add(part);
    scrolledTo.add(element);
    scrollAsPerson(element);
    noteChange();
  }
  var wordsOf = (element) => asRead(spellingsOf(element).join(" "));

  // src/page/unlisted.ts
  var mostIcons = 12;
  var controls2 = "button, a[href], [role=button], [role=menuitem], [role=tab]";
  function unlisted() {
    const elements = elementsIn(document);
    return [...iconControls(elements), ...objections(elements)];
  }
  function iconControls(elements) {
    const selectors = elements.filter((element) => element.matches(controls2) && labelOf(element) === "" && isVisible(element)).flatMap((control) => selectorByIcon(control) ?? []);
    return [...Map.groupBy(selectors, (selector) => selector)].slice(0, mostIcons).map(
      ([selector, { length: length2 }]) => `With an icon and no name: css \`${selector}\`${length2 > 1 ? ` (${length2})` : ""}`
    );
  }
  function selectorByIcon(control) {
    const isIconName = (name) => /^(lucide|fa|bi|octicon|mdi|ti|ri|ph|feather|glyphicon|icon)-[\w-]+$/.test(name);
    for (const icon of control.querySelectorAll("svg, i, span")) {
      const name = [...icon.classList].findLast(isIconName);
      if (name) return `${control.localName}:has(.${name})`;
      const attribute = ["data-icon", "data-testid"].find((one) => /^[\w-]+$/.test(icon.getAttribute(one) ?? ""));
      if (attribute) return `${control.localName}:has([${attribute}="${icon.getAttribute(attribute)}"])`;
    }
    return void 0;
  }
  function objections(elements) {
    return elements.filter((element) => isMarkedInvalid(element) && isVisible(element)).map((field) => `The ${nameOf(field)} is invalid. ${field.validationMessage ?? ""}`.trim());
  }

  // src/page/notes.ts
  function tell(note, framesLeft = 600) {
    const binding = Reflect.get(globalThis, noteBinding);
    if (binding) binding(JSON.stringify(note));
    else if (framesLeft > 0) requestAnimationFrame(() => tell(note, framesLeft - 1));
  }

  // src/page/watchers/appearances.ts
  var implicitRoles = {
    article: "article",
    banner: "header:not(main *, article *)",
    cell: "td",
    columnheader: "th",
    combobox: "select, input[list]",
    complementary: "aside",
    contentinfo: "footer:not(main *, article *)",
    group: "fieldset, details",
    img: "img, svg",
    list: "ul, ol, menu",
    listbox: "select[multiple], select[size]",
    listitem: "li",
    navigation: "nav",
    paragraph: "p",
    progressbar: "progress",
    region: "section[aria-label], section[aria-labelledby]",
    row: "tr",
    searchbox: "input[type=search]",
    separator: "hr",
    slider: "input[type=range]",
    spinbutton: "input[type=number]",
    status: "output",
    textbox: "textarea, input:not([type]), input:is([type=text], [type=email], [type=tel], [type=url], [type=password])"
  };
  function accessibleName(element) {
    const labels = element.ariaLabelledByElements ?? [];
    return labels.length > 0 ? labels.map(({ textContent }) => textContent).join(" ") : labelOf(element);
  }
  function matchesOf(root, query, testId) {
    if (query.by === "playwright") return [];
    if (query.by === "text") return elementsWithText(root, new RegExp(query.name.source, query.name.flags));
    const isOfKind = (element) => {
      if (query.by === "css") return element.matches(query.value);
      if (query.by === "testid") return element.getAttribute(testId) === query.value;
      if (query.by !== "role") return element.matches(query.by === "field" ? "input, select, textarea" : controls);
      const implicit = element.hasAttribute("role") ? void 0 : implicitRoles[query.role];
      return nounOf(element) === query.role || implicit !== void 0 && element.matches(implicit);
    };
    const name = "name" in query && query.name ? new RegExp(query.name.source, query.name.flags) : void 0;
    return elementsIn(root).filter((one) => isOfKind(one) && (name?.test(accessibleName(one)) ?? true) && isVisible(one));
  }
  function find({ queries, containing, near, inside, ordinal }, testId) {
    const roots = inside ? find(inside, testId) : [document.documentElement];
    const words = containing && new RegExp(containing.source, containing.flags);
    for (const query of queries) {
      const all = roots.flatMap((root) => matchesOf(root, query, testId)).filter((element) => !words || spellingsOf(element).some((text) => words.test(text)));
      const found = near ? nearest(all, find(near, testId)).flatMap((index) => all[index] ?? []) : all;
      if (found.length === 0) continue;
      return ordinal === void 0 ? found : found.slice(ordinal === "last" ? -1 : ordinal - 1).slice(0, 1);
    }
    return [];
  }
  var frame = 0;
  function watchAppearances(locators, testId) {
    cancelAnimationFrame(frame);
    const look = () => locators.map((locator) => document.documentElement ? find(locator, testId) : []);
    let shown2 = look();
    let seenRevision = revision();
    const onFrame = () => {
      frame = requestAnimationFrame(onFrame);
      if (revision() === seenRevision && document.getAnimations().length === 0) return;
      seenRevision = revision();
      const before = shown2;
      shown2 = look();
      for (const [index, { description }] of locators.entries()) {
        const fresh = shown2[index]?.find((element) => !before[index]?.includes(element));
        if (fresh) tell({ appeared: description, description: nameOf(fresh) });
      }
    };
    if (locators.length > 0) frame = requestAnimationFrame(onFrame);
  }

  // src/page/watchers/clipboard.ts
  function selectedText() {
    const field = document.activeElement;
    return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? void 0) : String(getSelection());
  }
  async function textOfItems(items) {
    const item = items.find(({ types }) => types.includes("text/plain"));
    return item ? (await item.getType("text/plain")).text() : "";
  }
  function watchClipboard() {
    for (const type of ["copy", "cut"]) {
      addEventListener(type, (event) => {
        const copied = event.defaultPrevented ? event.clipboardData?.getData("text/plain") : selectedText();
        if (copied) tell({ copied });
      });
    }
    const prototype = globalThis.Clipboard?.prototype;
    if (!prototype) return;
    prototype.writeText = new Proxy(prototype.writeText, {
      apply: (write, clipboard, [text]) => write.call(clipboard, text).then(() => tell({ copied: String(text) }))
    });
    prototype.write = new Proxy(prototype.write, {
      apply: (write, clipboard, [items]) => write.call(clipboard, items).then(async () => tell({ copied: await textOfItems(items) }))
    });
  }

  // src/page/watchers/interactions.ts
  var durations = /* @__PURE__ */ new Map();
  var onChange = (_inp) => {
  };
  function onInpChange(listener) {
    onChange = listener;
  }
  var noteInteraction = (id, ms) => {
    if (ms === void 0) durations.delete(id);
    else durations.set(id, Math.max(ms, durations.get(id) ?? 0));
    const slowestFirst = [...durations.values()].sort((a, b) => b - a);
    const count2 = Reflect.get(performance, "interactionCount") ?? slowestFirst.length;
    const inp = slowestFirst[Math.floor(count2 / 50)] ?? slowestFirst.at(-1);
    if (inp !== void 0) onChange(inp);
  };
  function watchInteractions(note) {
    const now2 = performance.now.bind(performance);
    const clickId = (at) => `${performance.timeOrigin} click ${Math.round(at)}`;
    const reported = /* @__PURE__ */ new Set();
    const observer = new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) {
        const interaction = Reflect.get(entry, "interactionId");
        if (!interaction && entry.entryType !== "first-input") continue;
        note(`${performance.timeOrigin} ${interaction}`, entry.duration);
        if (entry.name !== "click") continue;
        reported.add(clickId(entry.startTime));
        note(clickId(entry.startTime), void 0);
      }
    });
    observer.observe({ type: "event", durationThreshold: 16 });
    observer.observe({ type: "first-input" });
    const standIn = async ({ isTrusted, timeStamp }) => {
      if (!isTrusted) return;
      const start = now2();
      await nextFrame();
      if (!reported.has(clickId(timeStamp))) note(clickId(timeStamp), Math.round(now2() - start));
    };
    addEventListener("click", standIn, true);
  }

  // src/page/watchers/timing.ts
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
      if (vitals[name] === value) return;
      vitals[name] = value;
      send();
    };
    countEarlyShifts();
    for (const watch of [webVitals.onFCP, webVitals.onLCP, webVitals.onCLS]) watch(keep, { reportAllChanges: true });
    onInpChange((value) => keep({ name: "INP", value }));
    addEventListener("load", () => void pause(0).then(send));
    addEventListener("pagehide", send);
  }
  async function painted() {
    const blank = () => !document.body?.childNodes.length;
    for (let waited = 0; waited < 400 && vitals.LCP === void 0 && !blank(); waited += 10) await pause(10);
  }

  // src/runtime/browser/probe.entry.ts
  var handleOf = (element) => isVisible(element) ? element : visibleLabel(element) ?? element;
  var takesTyping = (element) => element instanceof HTMLInputElement ? /^(text|email|password|search|tel|url|number)$/.test(element.type) : element instanceof HTMLTextAreaElement || element.isContentEditable;
  var readers = {
    describe,
    describeView,
    tapTargets: tapTargetsIn,
    textInClosedRoots,
    /** Of the one element that an action is about to use. */
    readiness: ([element]) => {
      if (!element?.isConnected) return void 0;
      const handle = handleOf(element);
      return {
        isOwnHandle: handle === element,
        outOfReach: whyOutOfReach(handle),
        isDisabled: isDisabled(element),
        takesClick: takesClick(handle),
        takesTyping: takesTyping(element),
        isUnderToast: isUnderToast(handle),
        role: element.role,
        isNative: element.matches("input, textarea, select"),
        innerFields: fieldsIn2(element).length
      };
    },
    pauseAnimations: ([element]) => element !== void 0 && pauseEndlessAnimations(element)
  };
  var probe = {
    readers,
    /** These take elements, and so are called through Playwright. */
    onElements: { handleOf, labelOf, fieldsIn: fieldsIn2, dragHandleOf, pointOutside, nearest, scrollToEdge },
    scrollToEdge,
    scrollOnward,
    scrollAllToTop,
    shiftClock,
    advanceClock,
    watchAppearances,
    stored: (key) => localStorage.getItem(key),
    store: (key, value) => localStorage.setItem(key, value),
    sessionEntries: () => Object.entries(sessionStorage),
    testIds: (attribute) => {
      const marked = elementsIn(document).filter((element) => element.hasAttribute(attribute));
      return [
        ...new Set(
          marked.slice(0, 200).filter(isVisible).map((element) => element.getAttribute(attribute) ?? "")
        )
      ];
    },
    unlisted,
    language: () => document.documentElement.lang,
    idleMs,
    isAtRest,
    hasShortTimers,
    awaitBriefAnimations,
    awaitFadeIns,
    looksBusy,
    resumeAnimations,
    adoptClosedRoot,
    isInClosedRoot,
    scrollToFaded,
    awaitScrollEnd,
    timing,
    /** Passed up to the page from frame to frame, for as long as they have one origin. */
    noteInteraction(id, ms) {
      if (window === top) noteInteraction(id, ms);
      else if (frameElement) parent.window.__proofgate?.noteInteraction(id, ms);
    },
    painted,
    nextFrame,
    copyPage,
    rebuildPage,
    measure: (audit, ...args) => pageAudits.find(({ id }) => id === audit)?.inPage(...args),
    isSizedInline: (selector) => elementsIn(document).some((element) => selectorOf(element) === selector && isSizedInline(element)),
    links,
    sight: () => ({
      ...sight(),
      placeholders: placeholdersOnPage().map(({ text, element }) => ({ text, box: element.box }))
    }),
    hasOpenMenu,
    scrollThrough,
    scrollToBox,
    isOnScreen,
    scrollToTop: () => scrollTo({ left: 0, top: 0, behavior: "instant" }),
    endAnimations,
    extent,
    stamp: () => `${performance.timeOrigin} ${revision()} ${location.href}`,
    fontsReady: async () => void await document.fonts.ready,
    /** Undefined unless all the elements were handed over, which those of a frame are not, and are still on the page. */
    readHanded(token, count2, reader, ...args) {
      const elements = takeElements(token);
      const isWhole = elements.length === count2 && elements.every(({ isConnected }) => isConnected);
      return isWhole ? Reflect.apply(readers[reader], null, [elements, ...args]) : void 0;
    }
  };
  if (!Object.hasOwn(globalThis, "__proofgate")) {
    Object.defineProperty(globalThis, "__proofgate", { value: probe });
    watchActivity();
    watchWidthReads();
    watchClickListeners();
    watchClipboard();
    watchValidity();
    receiveElements();
    if (window === top) watchTiming();
    watchInteractions(probe.noteInteraction);
  }
})();
