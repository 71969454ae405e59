/** Visible means that a person could see it, if need be after scrolling. */
import { ancestry, childrenOf, elementsIn, parentOf } from './flat-tree.ts';

type Span = [start: number, end: number];
type Area = [x: Span, y: Span];

const faintest = 0.05;
const areaOf = (rect: DOMRect): Area => [
  [rect.left, rect.right],
  [rect.top, rect.bottom],
];
const overlap = (a: Span, b: Span): Span => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
const length = ([start, end]: Span) => end - start;

/** Scrolling can bring anything within `range` into `frame`. */
function reachable(span: Span, frame: Span, range: Span): Span {
  const size = Math.min(length(overlap(span, range)), length(frame));
  return size > 0 && length(overlap(span, frame)) >= size ? overlap(span, frame) : [frame[0], frame[0] + size];
}

function scrollRange(element: Element, frame: Area, rightToLeft: boolean): Area {
  const left = (rightToLeft ? frame[0][1] - element.scrollWidth : frame[0][0]) - element.scrollLeft;
  // A reversed column, as in a chat, scrolls upwards from its end.
  const upwards = getComputedStyle(element).flexDirection === 'column-reverse';
  const top = (upwards ? frame[1][1] - element.scrollHeight : frame[1][0]) - element.scrollTop;
  return [
    [left, left + Math.max(element.scrollWidth, length(frame[0]))],
    [top, top + Math.max(element.scrollHeight, length(frame[1]))],
  ];
}

function cutByClip(area: Area, element: Element, style: CSSStyleDeclaration): Area {
  const clip = /absolute|fixed/.test(style.position)
    ? /^rect\((.*)\)$/.exec(style.clip)?.[1]?.split(/,\s*/)
    : undefined;
  const inset = /^inset\(([^)]*?)(?: round .*)?\)/.exec(style.clipPath)?.[1]?.split(' ');
  if (/^(circle|ellipse)\(0(px|%)|^polygon\((0(px|%),? ?)+\)/.test(style.clipPath))
    return [
      [0, 0],
      [0, 0],
    ];
  if (!clip && !inset) return area;
  const box = element.getBoundingClientRect();
  const px = (value: string | undefined, whole: number, auto = 0) => {
    const amount = Number.parseFloat(value ?? '');
    return Number.isNaN(amount) ? auto : value?.endsWith('%') ? (amount * whole) / 100 : amount;
  };
  const [top, right = top, bottom = top, left = right] = clip ?? inset ?? [];
  const far: Span = clip
    ? [box.left + px(right, 0, box.width), box.top + px(bottom, 0, box.height)]
    : [box.right - px(right, box.width), box.bottom - px(bottom, box.height)];
  return [
    overlap(area[0], [box.left + px(left, box.width), far[0]]),
    overlap(area[1], [box.top + px(top, box.height), far[1]]),
  ];
}

function cutByOverflow(area: Area, element: Element, style: CSSStyleDeclaration, mayScroll: boolean): Area {
  const overflows = [style.overflowX, style.overflowY];
  if (overflows.every((overflow) => overflow === 'visible') || /^(inline|contents)$/.test(style.display)) return area;
  const frame = areaOf(element.getBoundingClientRect());
  const range = scrollRange(element, frame, style.direction === 'rtl');
  const cut = (axis: 0 | 1): Span => {
    if (overflows[axis] === 'visible') return area[axis];
    return mayScroll && /auto|scroll/.test(overflows[axis] ?? '')
      ? reachable(area[axis], frame[axis], range[axis])
      : overlap(area[axis], frame[axis]);
  };
  return [cut(0), cut(1)];
}

function cutByViewport(area: Area, fixed: boolean): Area {
  const frame: Area = [
    [0, innerWidth],
    [0, innerHeight],
  ];
  const root = document.scrollingElement ?? document.documentElement;
  const range = fixed ? frame : scrollRange(root, frame, getComputedStyle(document.body ?? root).direction === 'rtl');
  // Pages lock vertical scrolling while a dialog is open, so only the horizontal lock is taken as a clip.
  return [overlap(area[0], isPinnedSideways() ? frame[0] : range[0]), overlap(area[1], range[1])];
}

export function isPinnedSideways(): boolean {
  return [document.documentElement, document.body].some(
    (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowX),
  );
}

/** The body's overflow is the viewport's, unless the root has one of its own. */
function scrollsAsViewport(element: Element): boolean {
  const root = document.documentElement;
  if (element !== document.body) return element === root;
  // A body that does not scroll may only be locked while a dialog is open.
  return getComputedStyle(root).overflow === 'visible' || !/auto|scroll/.test(getComputedStyle(element).overflowY);
}

/** What is left of a box after every opacity and clip above it. `inside` is for an element's own text. */
function cutByAncestors(rect: DOMRect, from: Element, { inside = false, mayBeTransparent = false, mayScroll = true }) {
  let area = areaOf(rect);
  let opacity = 1;
  /** An absolute or fixed box escapes the overflow of ancestors below its containing block. */
  let escaping = '';
  for (const element of ancestry(from)) {
    const style = getComputedStyle(element);
    if (!mayBeTransparent || element !== from)
      opacity *= Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
    const holdsFixed =
      style.transform !== 'none' || style.filter !== 'none' || /paint|layout|strict|content/.test(style.contain);
    if (holdsFixed || (escaping === 'absolute' && style.position !== 'static')) escaping = '';
    if (!escaping && !scrollsAsViewport(element) && (inside || element !== from))
      area = cutByOverflow(area, element, style, mayScroll);
    area = cutByClip(area, element, style);
    if (!escaping && /absolute|fixed/.test(style.position)) escaping = style.position;
    if (element.matches(':modal, :popover-open')) break;
  }
  return { area, isFixed: escaping === 'fixed', isFaded: opacity < faintest };
}

/** How much of a box scrolling can show. */
export function shownPart(rect: DOMRect, from: Element, inside: boolean, mayBeTransparent = false) {
  const { area, isFixed, isFaded } = cutByAncestors(rect, from, { inside, mayBeTransparent });
  const [width = 0, height = 0] = cutByViewport(area, isFixed).map(length);
  return { width, height, isFaded };
}

/** The part of a box that shows with no scrolling. */
export function partOnScreen(rect: DOMRect, from: Element, inside: boolean): Area {
  const [x, y] = cutByAncestors(rect, from, { inside, mayScroll: false }).area;
  return [overlap(x, [0, innerWidth]), overlap(y, [0, innerHeight])];
}

function shows(rect: DOMRect, from: Element, inside: boolean, mayBeTransparent = false): boolean {
  const { width, height, isFaded } = shownPart(rect, from, inside, mayBeTransparent);
  // A box of one pixel is the usual way to keep text for screen readers alone.
  return !isFaded && width >= 0.5 && height >= 0.5 && (width > 1.01 || height > 1.01);
}

/** It takes part in layout, though it may be transparent or clipped. */
export function isRendered(element: Element): boolean {
  const boxed = [...ancestry(element)].find((candidate) => getComputedStyle(candidate).display !== 'contents');
  return boxed?.checkVisibility() ?? false;
}

export function isTextVisible(text: Text): boolean {
  const parent = parentOf(text);
  if (!parent || !isRendered(parent) || parent.matches('details:not([open])')) return false;
  const style = getComputedStyle(parent);
  if (style.visibility !== 'visible' || style.contentVisibility === 'hidden' || Number.parseFloat(style.fontSize) < 1)
    return false;
  const paintedByBackground = () =>
    [...ancestry(parent)].some((element) => getComputedStyle(element).backgroundClip.includes('text'));
  if (isTransparent(style.webkitTextFillColor) && !(parent instanceof SVGElement) && !paintedByBackground())
    return false;
  return linesOf(text).some((rect) => shows(rect, parent, true));
}

export function visibleTexts(node: Node): Text[] {
  if (node instanceof Text) return node.data.trim() !== '' && isTextVisible(node) ? [node] : [];
  return childrenOf(node).flatMap(visibleTexts);
}

export const isTransparent = (colour: string) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

export function linesOf(text: Text): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()];
}

/** The words of a text that show. A box may cut off its later lines. */
export function visibleWords(text: Text): string {
  const parent = parentOf(text);
  if (!parent || !isTextVisible(text)) return '';
  const range = document.createRange();
  range.selectNodeContents(text);
  const lines = [...range.getClientRects()].filter(({ width }) => width > 1);
  if (lines.length < 2 || [lines[0], lines.at(-1)].every((line) => line && shows(line, parent, true))) return text.data;
  return text.data.replace(/\S+/g, (word, at: number) => {
    range.setStart(text, at);
    range.setEnd(text, at + word.length);
    return [...range.getClientRects()].some((rect) => shows(rect, parent, true)) ? word : '';
  });
}

export function hasVisibleBox(element: Element): boolean {
  return (
    element.checkVisibility({ visibilityProperty: true }) && shows(element.getBoundingClientRect(), element, false)
  );
}

export function drawsMoreThanText(element: Element): boolean {
  const style = getComputedStyle(element);
  return (
    element.matches('img, svg, canvas, video, iframe, object, input, select, textarea, button, progress, meter') ||
    style.backgroundImage !== 'none' ||
    style.maskImage !== 'none' ||
    ['::before', '::after'].some((pseudo) => !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content))
  );
}

/** Undefined when there is no text at all. */
function hasVisibleText(node: Node): boolean | undefined {
  if (node instanceof Text) return node.data.trim() === '' ? undefined : isTextVisible(node);
  if (node instanceof Element && node.matches('script, style, template')) return undefined;
  let result: boolean | undefined;
  for (const child of childrenOf(node)) {
    result = hasVisibleText(child) ?? result;
    if (result) return true;
  }
  return result;
}

/** A styled checkbox or file input hides itself and shows its label. */
export function visibleLabel(element: Element): Element | undefined {
  if (!(element instanceof HTMLInputElement)) return undefined;
  // A styled slider hides its field inside the thumb.
  const thumb = element.type === 'range' && element.checkVisibility() ? parentOf(element) : null;
  if (thumb && thumb.childElementCount <= 2 && thumb.clientWidth < 60 && isVisible(thumb)) return thumb;
  if (!/^(checkbox|radio|file)$/.test(element.type)) return undefined;
  return [...(element.labels ?? [])].find(isVisible);
}

export function isVisible(element: Element): boolean {
  if (element instanceof HTMLOptionElement) return isVisible(element.closest('select') ?? document.body);
  if (!isRendered(element)) return false;
  const text = hasVisibleText(element);
  if (text) return true;
  // A heading whose words are all hidden is not visible merely because its box takes room.
  if (text === undefined && hasVisibleBox(element)) return true;
  return [element, ...elementsIn(element)].some((part) => drawsMoreThanText(part) && hasVisibleBox(part));
}

/** A transparent control that takes the clicks for a drawing under it, as styled boxes and pickers do. */
export function liesOverDrawing(element: Element): boolean {
  if (!element.matches('input, select, button:empty, a[href]:empty')) return false;
  const box = element.getBoundingClientRect();
  const { position, pointerEvents } = getComputedStyle(element);
  const takesClicks = pointerEvents !== 'none' && element.checkVisibility({ visibilityProperty: true });
  if (!takesClicks || Math.min(box.width, box.height) < 8 || !shows(box, element, false, true)) return false;
  const isUnder = (other: Element) => {
    const [x, y] = areaOf(other.getBoundingClientRect());
    const [ownX, ownY] = areaOf(box);
    return length(overlap(x, ownX)) > 2 && length(overlap(y, ownY)) > 2 && isVisible(other);
  };
  const parent = parentOf(element);
  const siblings = [...(parent?.children ?? [])].filter((other) => other !== element);
  return (
    siblings.some(isUnder) ||
    (position === 'absolute' && parent !== null && parent !== document.body && isUnder(parent))
  );
}

export function isUsable(element: Element): boolean {
  return isVisible(element) || visibleLabel(element) !== undefined;
}
