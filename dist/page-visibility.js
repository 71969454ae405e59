import {
  inRegion,
  placeOf
} from "./audits-defect.js";
import {
  asRead
} from "./core-text-wording.js";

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
function reachable(span, frame, range) {
  const size = Math.min(length(overlap(span, range)), length(frame));
  return size > 0 && length(overlap(span, frame)) >= size ? overlap(span, frame) : [frame[0], frame[0] + size];
}
function scrollRange(element, frame, rightToLeft) {
  const left = (rightToLeft ? frame[0][1] - element.scrollWidth : frame[0][0]) - element.scrollLeft;
  const upwards = getComputedStyle(element).flexDirection === "column-reverse";
  const top = (upwards ? frame[1][1] - element.scrollHeight : frame[1][0]) - element.scrollTop;
  return [
    [left, left + Math.max(element.scrollWidth, length(frame[0]))],
    [top, top + Math.max(element.scrollHeight, length(frame[1]))]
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
  const [top, right = top, bottom = top, left = right] = clip ?? inset ?? [];
  const far = clip ? [box.left + px(right, 0, box.width), box.top + px(bottom, 0, box.height)] : [box.right - px(right, box.width), box.bottom - px(bottom, box.height)];
  return [
    overlap(area[0], [box.left + px(left, box.width), far[0]]),
    overlap(area[1], [box.top + px(top, box.height), far[1]])
  ];
}
function cutByOverflow(area, element, style, mayScroll) {
  const overflows = [style.overflowX, style.overflowY];
  if (overflows.every((overflow) => overflow === "visible") || /^(inline|contents)$/.test(style.display)) return area;
  const frame = areaOf(element.getBoundingClientRect());
  const range = scrollRange(element, frame, style.direction === "rtl");
  const cut = (axis) => {
    if (overflows[axis] === "visible") return area[axis];
    return mayScroll && /auto|scroll/.test(overflows[axis] ?? "") ? reachable(area[axis], frame[axis], range[axis]) : overlap(area[axis], frame[axis]);
  };
  return [cut(0), cut(1)];
}
function cutByViewport(area, fixed) {
  const frame = [
    [0, innerWidth],
    [0, innerHeight]
  ];
  const root = document.scrollingElement ?? document.documentElement;
  const range = fixed ? frame : scrollRange(root, frame, getComputedStyle(document.body ?? root).direction === "rtl");
  return [overlap(area[0], isPinnedSideways() ? frame[0] : range[0]), overlap(area[1], range[1])];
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
function shows(rect, from, inside, mayBeTransparent = false) {
  const { width, height, isFaded } = shownPart(rect, from, inside, mayBeTransparent);
  return !isFaded && width >= 0.5 && height >= 0.5 && (width > 1.01 || height > 1.01);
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
var isTransparent = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);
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
  const parent = parentOf(element);
  const siblings = [...parent?.children ?? []].filter((other) => other !== element);
  return siblings.some(isUnder) || position === "absolute" && parent !== null && parent !== document.body && isUnder(parent);
}
function isUsable(element) {
  return isVisible(element) || visibleLabel(element) !== void 0;
}

// src/page/reach.ts
var isInside = (element, box) => [...ancestry(element)].includes(box);
var within = (value, most2) => Math.min(Math.max(value, 0), most2 - 1);
function topAtCentre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode();
  return root.elementFromPoint(within(left + width / 2, innerWidth), within(top + height / 2, innerHeight));
}
function isUnderBackdrop(element) {
  const dialogs = [...document.querySelectorAll("[aria-modal=true], [role=dialog], [role=alertdialog], dialog[open]")];
  const shown = dialogs.filter(isVisible);
  if (shown.length === 0) return false;
  const coversScreen = (layer) => {
    const { width, height } = layer.getBoundingClientRect();
    return getComputedStyle(layer).position === "fixed" && width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
  };
  const blocks = (layer) => coversScreen(layer) || shown.includes(layer) && layer.ariaModal === "true";
  const layers = [...ancestry(topAtCentre(element))];
  const isInTopDialog = shown.some((dialog) => isInside(element, dialog)) && !layers.some((layer) => shown.includes(layer));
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

// src/page/text.ts
var both = (text) => [text, text];
function transformed(text, element) {
  const transform = element && text.trim() ? getComputedStyle(element).textTransform : "none";
  if (transform === "none") return text;
  const language = /^(tr|az|el|lt)\b/i.exec(element?.closest("[lang]")?.getAttribute("lang") ?? "")?.[0] ?? "en";
  const upper = (letters) => letters.toLocaleUpperCase(language);
  if (transform === "capitalize") return text.replace(new RegExp("(?<![\\p{L}\\p{N}_'\u2019.])\\p{Ll}", "gu"), upper);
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
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const hides = (box) => {
    if (box.matches("html, body") || getComputedStyle(box).overflow === "visible") return false;
    const frame = box.getBoundingClientRect();
    return left >= frame.right || right <= frame.left || top >= frame.bottom || bottom <= frame.top;
  };
  return right + scrollX <= 0 || [...ancestry(parentOf(element))].some(hides) || whyOutOfReach(element) === "behind a modal dialog";
}
var controlRoles = "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox".split(" ");
var controls = `a[href], button, input:not([type=hidden]), select, textarea, summary, ${controlRoles.map((role) => `[role=${role}]`)}`;

// src/audits/visual.ts
var inspectionKinds = ["small-text", "clipped-text", "overlap", "off-screen", "stretched-image"];
var visualAudit = {
  id: "visual",
  field: "inspections",
  device: "as-seen",
  inPage: inspect,
  judge: (inspections, { url }) => visualDefects(inspections, url),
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
function visualDefects(inspections, url) {
  return inspections.flatMap((inspection) => {
    const { kind, device, element, other, value } = inspection;
    const { breaks, required } = rules[kind];
    if (!breaks(value)) return [];
    const measured = rules[kind].measured(inspection);
    const cause = `${kind} ${placeOf(element, url)} ${[element.selector, other?.selector].sort().join(" ")}`;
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
        url,
        device,
        elements: other ? [element, other] : [element]
      }
    ];
  });
}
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

export {
  childrenOf,
  parentOf,
  ancestry,
  elementsIn,
  isPinnedSideways,
  isRendered,
  visibleTexts,
  isTransparent,
  linesOf,
  visibleLabel,
  isVisible,
  liesOverDrawing,
  isUsable,
  whyOutOfReach,
  isDisabled,
  nounOf,
  selectorOf,
  boxOf,
  pageElement,
  controls,
  inspectionKinds,
  visualAudit
};
