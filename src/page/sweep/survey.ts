/** Where each text, control and picture of a page is at one width, and what is around it. */

import { childrenOf } from '../flat-tree.ts';
import { isTransparent, linesOf } from '../visibility.ts';

/** In pixels from the top left of the document. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A box that hides what reaches past it, with no way to scroll there. */
export interface Clipper {
  element: Element;
  rect: Rect;
  axis: 'x' | 'y';
}

export interface Around {
  clippers: Clipper[];
  /** What is left to be seen by every box above, scrolling ones too. */
  view: Rect;
  /** The nearest box that is drawn, with a border or a background of its own. */
  frame?: { element: Element; rect: Rect };
  /** A dialog, a menu or a fixed bar, which is meant to lie over the rest. */
  layer?: Element;
  /** The nearest box that was put in its place by coordinates or a transform. */
  placed?: Element;
  /** It is in a box that scrolls sideways, ends in an ellipsis or slides. */
  mayRunOn: boolean;
  background: string;
}

export interface Item {
  node: Node;
  element: Element;
  /** A panel is a box with a solid background. */
  kind: 'text' | 'control' | 'picture' | 'panel';
  /** A text has one for each line. */
  rects: Rect[];
  around: Around;
}

export interface Survey {
  width: number;
  scrollsSideways: boolean;
  /** The first box that makes it so. */
  overhang?: Element;
  items: Map<Node, Item>;
  /** The children of each row of small things, such as the links of a menu. */
  rows: Map<Element, Rect[]>;
}

const everywhere: Rect = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };
const mostItems = 4000;
const leastOverhang = 24;
export const floating =
  'dialog, :popover-open, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]';
const slidingNames = /carousel|slider|slides|slideshow|swiper|slick|marquee|ticker|glide|splide|flickity|embla/i;

export const widthOf = ({ left, right }: Rect) => right - left;
export const heightOf = ({ top, bottom }: Rect) => bottom - top;

export function intersection(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

function inDocument({ left, top, right, bottom }: Rect): Rect {
  return { left: left + scrollX, top: top + scrollY, right: right + scrollX, bottom: bottom + scrollY };
}

export const rectOf = (element: Element) => inDocument(element.getBoundingClientRect());

function slides(element: Element): boolean {
  const names = `${element.id} ${element.getAttribute('class')} ${element.getAttribute('aria-roledescription')}`;
  return slidingNames.test(names) || element.localName === 'marquee';
}

function clip(around: Around, element: Element, style: CSSStyleDeclaration, rect: Rect): Around {
  const result = { ...around };
  for (const [axis, overflow] of [
    ['x', style.overflowX],
    ['y', style.overflowY],
  ] as const) {
    if (overflow === 'visible') continue;
    const edges = axis === 'x' ? { left: rect.left, right: rect.right } : { top: rect.top, bottom: rect.bottom };
    result.view = intersection(result.view, { ...everywhere, ...edges });
    const others = result.clippers.filter((clipper) => clipper.axis !== axis);
    // A teaser is cut on purpose: by a line clamp, a greatest height or a fade.
    const isTeaser = style.webkitLineClamp !== 'none' || style.maxHeight !== 'none' || style.maskImage !== 'none';
    const isChosen = axis === 'x' ? style.textOverflow === 'ellipsis' || slides(element) : isTeaser || slides(element);
    if (/auto|scroll/.test(overflow) || isChosen) {
      result.clippers = others;
      result.mayRunOn ||= axis === 'x';
    } else result.clippers = [...result.clippers, { element, rect, axis }];
  }
  result.frame = undefined;
  return result;
}

function isDrawn(style: CSSStyleDeclaration, background: string): boolean {
  const hasBorder = (side: string) =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0 &&
    !isTransparent(style.getPropertyValue(`border-${side}-color`));
  const hasOwnColour = style.backgroundColor.startsWith('rgb(') && style.backgroundColor !== background;
  return hasOwnColour || style.backgroundImage.includes('gradient') || ['left', 'right', 'bottom'].every(hasBorder);
}

function rowOf(element: Element, style: CSSStyleDeclaration): Rect[] | undefined {
  const children = [...element.children].filter((child) => child.checkVisibility());
  // A flex box wraps only where its author asks for that.
  if (children.length < 3 || children.length > 20 || /flex|grid|table/.test(style.display)) return undefined;
  const hasWords = [...element.childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data));
  const isSmallThing = (child: Element) => {
    const { display, float, position } = getComputedStyle(child);
    const isInRow = (float !== 'none' || display.startsWith('inline')) && !/absolute|fixed/.test(position);
    return isInRow && child.localName !== 'br' && child.textContent.trim().length <= 30;
  };
  const areAlike = children.every(({ localName }) => localName === children[0]?.localName);
  const rects =
    !hasWords && areAlike && children.every(isSmallThing)
      ? children.map(rectOf).filter((rect) => widthOf(rect) > 8)
      : [];
  return rects.length >= 3 && rects.every((rect) => heightOf(rect) <= 120) ? rects : undefined;
}

export function survey(): Survey {
  const root = document.documentElement;
  const width = root.clientWidth;
  const items = new Map<Node, Item>();
  const rows = new Map<Element, Rect[]>();
  let overhang: Element | undefined;
  const rootOverflow = getComputedStyle(root).overflowX;
  const isPinned = /hidden|clip/.test(
    rootOverflow === 'visible' ? getComputedStyle(document.body).overflowX : rootOverflow,
  );
  const screen = { ...everywhere, left: 0, right: width };
  // Nobody can scroll to what lies before the start of the page.
  const start = getComputedStyle(root).direction === 'rtl' ? { right: width } : { left: 0 };
  const onPage: Around = {
    clippers: [{ element: root, axis: 'x', rect: isPinned ? screen : { ...everywhere, ...start } }],
    view: isPinned ? screen : { ...everywhere, ...start },
    mayRunOn: false,
    background: 'rgb(255, 255, 255)',
  };

  /** `ofContainer` is what an absolutely placed child has around it. */
  const visit = (element: Element, inherited: Around, ofContainer: Around): void => {
    const style = getComputedStyle(element);
    const isClippedAway = style.clipPath !== 'none' || (style.clip !== 'auto' && style.position === 'absolute');
    if (style.display === 'none' || Number(style.opacity) < 0.1 || isClippedAway || items.size > mostItems) return;
    if (style.contentVisibility === 'hidden' || element.matches('script, style, noscript, template, option')) return;
    const rect = rectOf(element);
    let around = { ...inherited };
    if (style.position === 'absolute')
      around = { ...around, clippers: ofContainer.clippers, view: ofContainer.view, frame: undefined, placed: element };
    if (style.position === 'fixed')
      around = { ...onPage, clippers: [{ element: root, axis: 'x', rect: screen }], view: screen, placed: element };
    if (/fixed|sticky/.test(style.position) || element.matches(floating)) around.layer = element;
    if (style.transform !== 'none' || style.translate !== 'none') around.placed = element;
    // The box of a turned text says little about where its letters are.
    if (/^matrix\([^,]+, (?!0,)/.test(style.transform) || style.rotate !== 'none') return;

    if (intersection(rect, around.view).right > width + leastOverhang && heightOf(rect) > 1) overhang ??= element;
    const isShown = style.visibility === 'visible' && widthOf(rect) > 1 && heightOf(rect) > 1;
    const add = (kind: Item['kind']) =>
      isShown && items.set(element, { node: element, element, kind, rects: [rect], around });
    if (element.matches('input, select, textarea')) return void add('control');
    if (element.matches('img, svg, canvas, video, iframe')) return void add('picture');
    const isPage = element === root || element === document.body;
    const isOpaque = style.backgroundColor.startsWith('rgb(');
    if (element.matches('button, [role=button]')) add('control');
    else if (isOpaque && !isPage && style.display !== 'inline') add('panel');

    let inside = { ...around };
    if (!isPage && style.display !== 'inline' && heightOf(rect) >= 12 && isDrawn(style, around.background))
      inside.frame = { element, rect };
    if (isOpaque) inside.background = style.backgroundColor;
    const clips = element !== root && (element !== document.body || rootOverflow !== 'visible');
    if (clips && style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display)) {
      if (widthOf(rect) <= 1 || heightOf(rect) <= 1) return;
      inside = clip(inside, element, style, rect);
    }
    const row = rowOf(element, style);
    if (row) rows.set(element, row);
    const isContainer = style.position !== 'static' || style.transform !== 'none';
    const isClosed = element.matches('details:not([open])');
    for (const child of childrenOf(element)) {
      if (child instanceof Element) {
        if (!isClosed || child.localName === 'summary') visit(child, inside, isContainer ? inside : ofContainer);
      } else if (
        child instanceof Text &&
        /[\p{L}\p{N}]/u.test(child.data) &&
        style.visibility === 'visible' &&
        !isClosed
      ) {
        const rects = linesOf(child)
          .map(inDocument)
          .filter((line) => widthOf(line) > 1 && heightOf(line) > 4);
        // Words that are pushed far away stand for a picture.
        const isReplaced = Math.abs(Number.parseFloat(style.textIndent)) > 500 || style.textIndent.endsWith('%');
        const isWatermark =
          /^rgba\(.*, 0(\.0\d*)?\)$/.test(style.color) ||
          (element.closest('[aria-hidden=true]') && style.pointerEvents === 'none');
        if (rects.length > 0 && !isReplaced && !isWatermark && !isTransparent(style.color))
          items.set(child, { node: child, element, kind: 'text', rects, around: inside });
      }
    }
  };
  visit(root, onPage, onPage);
  return { width, scrollsSideways: !isPinned && root.scrollWidth > width + 1, overhang, items, rows };
}
