/** What looks wrong in the survey of one width. Whether it is meant shows in the other widths, and in pixels. */

import { ancestry } from '../flat-tree.ts';
import {
  type Clipper,
  floating,
  heightOf,
  type Item,
  intersection,
  type Rect,
  rectOf,
  type Survey,
  widthOf,
} from './survey.ts';

export type LayoutCheck = 'cut-off' | 'off-screen' | 'sticks-out' | 'overlap' | 'covered' | 'wraps' | 'odd-range';

export interface Sighting {
  check: LayoutCheck;
  width: number;
  node: Node;
  element: Element;
  /** What cuts it off, carries it off the screen, should hold it, or lies on it. */
  other: Element;
  px: number;
  /** Where the pixels would show it. */
  region: Rect;
  /** It could be a design, unless the same thing is in order at another width. */
  needsContrast: boolean;
  /** Nothing of it is left to be seen. */
  isWhole?: boolean;
}

const leastPx = 4;

/** A line's box is taller than its letters. */
function ink(rect: Rect, { kind }: Item): Rect {
  const margin = kind === 'text' ? heightOf(rect) / 4 : 0;
  return { ...rect, top: rect.top + margin, bottom: rect.bottom - margin };
}

/** The part of a rect that is past the edges of a box, on one axis. */
function beyond(rect: Rect, box: Rect, axis: 'x' | 'y'): Rect {
  if (axis === 'x')
    return rect.right - box.right > box.left - rect.left
      ? { ...rect, left: Math.max(rect.left, box.right) }
      : { ...rect, right: Math.min(rect.right, box.left) };
  return rect.bottom - box.bottom > box.top - rect.top
    ? { ...rect, top: Math.max(rect.top, box.bottom) }
    : { ...rect, bottom: Math.min(rect.bottom, box.top) };
}

const sizeOn = (rect: Rect, axis: 'x' | 'y') => (axis === 'x' ? widthOf(rect) : heightOf(rect));
const isEmpty = (rect: Rect) => widthOf(rect) <= 0 || heightOf(rect) <= 0;

/** The largest thing around an element that still reaches past the screen. */
function outermostPast(element: Element, width: number): Element {
  const isPast = (box: Element) => rectOf(box).right > width + 1 || rectOf(box).left < -1;
  return [...ancestry(element)].findLast((box) => !box.matches('html, body') && isPast(box)) ?? element;
}

function cutOff(item: Item, { element: box, rect: edges, axis }: Clipper, width: number): Sighting | undefined {
  const { node, element, kind, around } = item;
  const isScreen = box === document.documentElement;
  // Pictures are cropped on purpose.
  if (kind === 'panel' || kind === 'picture') return undefined;
  for (const rect of item.rects.map((one) => ink(one, item))) {
    const region = beyond(rect, edges, axis);
    const px = sizeOn(region, axis);
    if (px < (kind === 'control' ? 2 * leastPx : axis === 'x' ? leastPx : 2)) continue;
    const isWhole = px >= sizeOn(rect, axis) - 0.5;
    // Lines that end with the box are how teasers were cut before line clamps, and a drawer is placed out of sight.
    if (
      isWhole &&
      ((axis === 'y' && kind === 'text') ||
        (around.placed && box.contains(around.placed) && isEmpty(intersection(rectOf(around.placed), edges))))
    )
      continue;
    const other = isScreen ? outermostPast(element, width) : box;
    return { check: 'cut-off', width, node, element, other, px, region, isWhole, needsContrast: isWhole };
  }
  return undefined;
}

function offScreen(item: Item, { width, scrollsSideways }: Survey): Sighting | undefined {
  const { node, element, around } = item;
  if (!scrollsSideways || around.mayRunOn) return undefined;
  const region = item.rects
    .map((rect) => beyond(intersection(rect, around.view), { ...rect, left: 0, right: width }, 'x'))
    .find((part) => widthOf(part) >= (item.kind === 'panel' ? 4 * leastPx : leastPx) && heightOf(part) > 0);
  const other = region && outermostPast(element, width);
  return (
    other && { check: 'off-screen', width, node, element, other, px: widthOf(region), region, needsContrast: false }
  );
}

/** The page scrolls sideways for a box that holds no text of its own there. */
function overhanging({ overhang: element, scrollsSideways, width }: Survey): Sighting[] {
  if (!element || !scrollsSideways) return [];
  const region = { ...rectOf(element), left: width };
  const px = widthOf(region);
  return [{ check: 'off-screen', width, node: element, element, other: element, px, region, needsContrast: false }];
}

function sticksOut(item: Item, width: number): Sighting | undefined {
  const { node, element, kind, around } = item;
  const { frame } = around;
  if (!frame || kind === 'panel') return undefined;
  for (const rect of item.rects
    .map((one) => intersection(ink(one, item), around.view))
    .filter((one) => !isEmpty(one))) {
    for (const axis of ['x', 'y'] as const) {
      const region = beyond(rect, frame.rect, axis);
      const px = sizeOn(region, axis);
      if (px < (kind === 'text' ? leastPx : 2 * leastPx)) continue;
      const isPlaced = around.placed !== undefined && frame.element.contains(around.placed);
      const needsContrast = kind !== 'text' || isPlaced || px >= sizeOn(rect, axis);
      return { check: 'sticks-out', width, node, element, other: frame.element, px, region, needsContrast };
    }
  }
  return undefined;
}

function collision(a: Item, b: Item, region: Rect, width: number): Sighting | undefined {
  const [item, over] = a.kind === 'panel' || (a.kind === 'picture' && b.kind !== 'panel') ? [b, a] : [a, b];
  const { node, element } = item;
  const found = { width, node, element, other: over.element, region, px: Math.min(widthOf(region), heightOf(region)) };
  if (
    item.kind === 'panel' ||
    item.kind === 'picture' ||
    over.kind === 'picture' ||
    element.contains(over.element) ||
    over.element.contains(element)
  )
    return undefined;
  const isSameLayer = item.around.layer === over.around.layer;
  if (over.kind === 'panel') {
    // No scrolling brings out what lies under a bar at the top of the page.
    const isUnderTopBar =
      !item.around.layer &&
      over.around.layer !== undefined &&
      !over.around.layer.matches(floating) &&
      (over.rects[0]?.top ?? 1) <= 0 &&
      heightOf(over.rects[0] ?? region) < 300;
    // A link that skips to the content may hide there on purpose, and a heading or a button does not.
    const isLost =
      isUnderTopBar &&
      element.closest('h1, h2, button') !== null &&
      (item.rects[0]?.bottom ?? 0) <= (over.rects[0]?.bottom ?? 0);
    return (isSameLayer || isUnderTopBar) && found.px >= 6
      ? { ...found, check: 'covered', needsContrast: !isLost }
      : undefined;
  }
  const areTexts = item.kind === 'text' && over.kind === 'text';
  // The same words twice are a shadow or an outline.
  if (!isSameLayer || (areTexts && item.node.textContent === over.node.textContent)) return undefined;
  if (found.px < (areTexts ? 3 : 6) || widthOf(region) < leastPx) return undefined;
  return { ...found, check: 'overlap', needsContrast: !areTexts };
}

function collisions({ items, width }: Survey): Sighting[] {
  const parts = [...items.values()]
    .flatMap((item) => item.rects.map((rect) => ({ item, rect: intersection(ink(rect, item), item.around.view) })))
    .filter(({ rect }) => !isEmpty(rect))
    .sort((a, b) => a.rect.top - b.rect.top);
  const found: Sighting[] = [];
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

export function sightingsIn(survey: Survey): Sighting[] {
  const { items, width } = survey;
  const single = [...items.values()].flatMap((item) => {
    const cut = item.around.clippers.map((clipper) => cutOff(item, clipper, width)).findLast(Boolean);
    return cut ?? offScreen(item, survey) ?? sticksOut(item, width) ?? [];
  });
  const isExplained = single.some(({ check }) => check === 'off-screen');
  return [...single, ...(isExplained ? [] : overhanging(survey)), ...collisions(survey)];
}
