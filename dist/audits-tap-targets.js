import {
  ancestry,
  childrenOf,
  controls,
  elementsIn,
  isRendered,
  isUsable,
  isVisible,
  nounOf,
  pageElement,
  parentOf
} from "./page-visibility.js";
import {
  componentOf,
  grouped,
  inRegion,
  placeOf
} from "./audits-defect.js";
import {
  pathOf,
  routeOf
} from "./core-page.js";
import {
  count,
  shorten
} from "./core-text-wording.js";

// src/page/api.ts
var videoFrame = { width: 712, height: 430, captionHeight: 29 };
var noteBinding = "__proofgateNote";
var timingBinding = "__proofgateTiming";
var floodNotice = "proofgate: the page logs too much, and the rest is not kept";

// src/page/watchers/activity.ts
var ownTimeout = globalThis.setTimeout.bind(globalThis);
var pause = (ms) => new Promise((resolve) => void ownTimeout(resolve, ms));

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
  judge: (images, { url, device }) => imageDefects(images, url, device),
  describe: (images) => ({
    facts: [`Images: ${images.length}, of which loaded: ${images.filter(({ loaded }) => loaded).length}`]
  })
};
function imageDefects(images, url, device) {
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
      url,
      elements: group,
      device
    };
  });
}
async function imagesOnPage(waitMs) {
  const sources = elementsIn(document).flatMap((element) => {
    if (element instanceof HTMLImageElement) {
      const url2 = element.currentSrc || (element.getAttribute("src") ? element.src : "");
      return url2 && isRendered(element) ? [[element, url2]] : [];
    }
    const url = /^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
    return url && !url.startsWith("data:") && isRendered(element) ? [[element, url]] : [];
  });
  const timeUp = pause(waitMs);
  const outcomes = sources.slice(0, 1e3).map(async ([element, url]) => {
    const settled = element instanceof HTMLImageElement && element.complete;
    const image = settled ? element : Object.assign(new Image(), { src: url });
    const decoded = image.naturalWidth > 0 ? true : image.decode().then(
      () => true,
      () => image.naturalWidth > 0
    );
    const loaded = await Promise.race([decoded, timeUp]);
    return {
      ...pageElement(element),
      url: url.startsWith("data:") ? url.slice(0, 40) : url,
      loaded: loaded === true,
      pending: loaded === void 0
    };
  });
  return Promise.all(outcomes);
}

// src/audits/tap-targets.ts
var maxListed = 40;
var tapTargetsAudit = {
  id: "tap-targets",
  field: "tapTargets",
  device: "phone",
  inPage: tapTargetsIn,
  collect: (page) => page.measure(tapTargetsAudit),
  confirm: withoutDesktopControls,
  judge: (targets, { url }) => tapTargetDefects(targets, url),
  describe: (targets) => {
    const shortest = targets.toSorted((a, b) => Math.min(a.width, a.height) - Math.min(b.width, b.height));
    const cut = targets.length > maxListed ? `; the table has the ${maxListed} with the shortest sides` : "";
    const rows = shortest.slice(0, maxListed).map(({ name, region, width, height, inSentence }) => [
      name,
      region,
      `${width} px`,
      `${height} px`,
      inSentence ? "yes" : "no"
    ]);
    return {
      facts: [`Tap targets at phone width: ${targets.length}${cut}`],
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
function tapTargetDefects(targets, url, needed = comfortableSide) {
  const small = targets.filter((target) => !target.inSentence && Math.min(target.width, target.height) < needed);
  return grouped(small, (target) => causeOf(target, url)).map(([cause, group]) => {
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
      url,
      measured,
      device: "phone",
      severity: shortest < majorBelow ? "major" : "minor",
      message: `${subject} ${measured}; ${needed} px needed`,
      required: `${needed} px`,
      elements: group
    };
  });
}
function causeOf(target, url) {
  const [parent = "", own = parent] = target.selector.split(" > ").map((step) => step.split(".", 2).join("."));
  const style = own.includes(".") ? own : `${parent} > ${own}`;
  const place = target.region === "main" && !style.includes(".") ? placeOf(target, url) : target.region;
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
  const [least, most] = [sorted[0] ?? 0, sorted.at(-1) ?? 0].map(
    (px) => Math.round(px) === needed ? px : Math.round(px)
  );
  return least === most ? String(least) : `${least} to ${most}`;
}
var maxTargets = 2e3;
function union(rects) {
  const edge = (side) => rects.map((rect) => rect[side]);
  const [left, top] = [Math.min(...edge("left")), Math.min(...edge("top"))];
  return new DOMRect(left, top, Math.max(...edge("right")) - left, Math.max(...edge("bottom")) - top);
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
  return new RegExp("\\p{L}", "u").test(run ?? "");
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

export {
  videoFrame,
  noteBinding,
  timingBinding,
  floodNotice,
  imagesAudit,
  tapTargetsAudit,
  tapTargetDefects
};
