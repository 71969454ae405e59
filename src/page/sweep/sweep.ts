/** Keeps the surveys of a page at several widths, and says what is wrong by comparing them. */

import type { Box, PageElement } from '../../core/page.ts';
import { pageElement, selectorOf } from '../description.ts';
import { ancestry } from '../flat-tree.ts';
import { endAnimations } from '../layout.ts';
import { breakpoints } from './breakpoints.ts';
import { type LayoutCheck, type Sighting, sightingsIn } from './sightings.ts';
import { heightOf, type Rect, rectOf, type Survey, survey, widthOf } from './survey.ts';

export interface Suspect {
  check: LayoutCheck;
  /** Where it is shown. */
  width: number;
  /** All of the sweep's widths at which it is so. */
  widths: number[];
  element: PageElement;
  other: PageElement;
  px: number;
  region: Box;
  /** How many texts and controls it befalls. */
  count: number;
  /** A script may have sized it for another width. */
  isScripted: boolean;
}

let surveys: (Survey & { sightings: Sighting[] })[] = [];
let shown: Sighting[] = [];
let hiding: Animation | undefined;

const boxOf = (rect: Rect): Box => ({ x: rect.left, y: rect.top, width: widthOf(rect), height: heightOf(rect) });
const lineCount = (rects: Rect[]) =>
  rects.filter((rect, at) =>
    rects.slice(0, at).every((before) => rect.top >= before.bottom - 4 || rect.bottom <= before.top + 4),
  ).length;

/** Whether the same node is there at another width, and in order. */
function isInOrderElsewhere({ node, other, check, isWhole }: Sighting): boolean {
  const isFine = ({ items, sightings }: (typeof surveys)[number]) =>
    items.has(node) &&
    (!/overlap|covered/.test(check) || items.has(other) || [...other.childNodes].some((child) => items.has(child))) &&
    !sightings.some(
      (one) => (one.node === node && (one.other === other || one.check === check)) || (isWhole && one.other === other),
    );
  return surveys.some(isFine);
}

/** A row that is whole at one width and broken at the one before, and that no breakpoint has made into a list. */
function brokenRows(starts: number[]): Sighting[] {
  return surveys.flatMap((wide, at) => {
    const narrow = surveys[at - 1];
    if (!narrow) return [];
    return [...wide.rows].flatMap(([element, rects]): Sighting[] => {
      const broken = narrow.rows.get(element);
      if (!broken || broken.length !== rects.length || lineCount(rects) > 1 || lineCount(broken) === 1) return [];
      const isResized = broken.some((rect, index) => widthOf(rect) > 1.3 * widthOf(rects[index] ?? rect));
      if (starts.includes(wide.width) && isResized) return [];
      return [
        {
          check: 'wraps',
          width: narrow.width,
          node: element,
          element,
          other: element,
          px: wide.width,
          region: rectOf(element),
          needsContrast: false,
        },
      ];
    });
  });
}

/** Two media queries that miss or overlap each other give a few widths a layout that neither side has. */
function oddRanges(starts: number[]): Sighting[] {
  const at = (width: number) => surveys.find((one) => one.width === width);
  return starts.flatMap((first): Sighting[] => {
    const next = Math.min(...starts.filter((start) => start > first));
    const [before, within, after] = [at(first - 1), at(first), at(next)];
    if (next - first > 5 || !before || !within || !after) return [];
    const odd = [...within.items.values()].filter(
      ({ node, kind, rects: [rect] }) =>
        kind !== 'panel' &&
        kind !== 'picture' &&
        [before, after].every(({ items }) => {
          const usual = items.get(node)?.rects[0];
          return !usual || !rect || Math.abs(usual.left - rect.left) > 24;
        }),
    );
    const [item] = odd;
    if (!item?.rects[0] || odd.length < 3) return [];
    const { node, element } = item;
    return [
      {
        check: 'odd-range',
        width: first,
        node,
        element,
        other: document.body,
        px: next - 1,
        region: item.rects[0],
        needsContrast: false,
      },
    ];
  });
}

/** A phone or a laptop shows more people what is wrong than the narrowest screen does. */
const preference = (a: Sighting, b: Sighting) =>
  Number(a.isWhole ?? false) - Number(b.isWhole ?? false) ||
  Number(a.width < 360) - Number(b.width < 360) ||
  b.px - a.px;

export function isSizedInline(element: Element): boolean {
  return [...ancestry(element)].some(
    (box) =>
      /(width|left|translate\w*)[:(]\s*-?\d{2,}(\.\d+)?px/.test(box.getAttribute('style') ?? '') ||
      box.matches('svg[width], canvas'),
  );
}

export const sweep = {
  begin(): { breakpoints: number[]; hasViewportTag: boolean } {
    surveys = [];
    return { breakpoints: breakpoints(), hasViewportTag: document.querySelector('meta[name=viewport i]') !== null };
  },

  survey(): void {
    endAnimations();
    const seen = survey();
    surveys.push({ ...seen, sightings: sightingsIn(seen) });
  },

  /** One for each cause. Their elements are described by `describe`, at their own width. */
  suspects(
    starts: number[],
    hasOneWidth = false,
  ): { check: LayoutCheck; width: number; widths: number[]; count: number; px: number }[] {
    surveys.sort((a, b) => a.width - b.width);
    const all = surveys
      .flatMap(({ sightings }) => sightings)
      .filter((one) => !one.needsContrast || hasOneWidth || isInOrderElsewhere(one));
    const causes = Map.groupBy(
      [...all, ...oddRanges(starts), ...brokenRows(starts)],
      ({ check, other, width }) => `${check} ${selectorOf(other)} ${check === 'odd-range' ? width : ''}`,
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
  describe(index: number): Pick<Suspect, 'element' | 'other' | 'region' | 'isScripted'> | undefined {
    const { check, element, other, region } = shown[index] ?? {};
    if (!element?.isConnected || !other || !region) return undefined;
    scrollTo({ left: 0, top: 0, behavior: 'instant' });
    endAnimations();
    if (check === 'covered' && !isOnTop(other, element, region)) return undefined;
    const isScripted = isSizedInline(element) || isSizedInline(other);
    return {
      // A row of floats has no height of its own.
      element: {
        ...pageElement(element),
        ...(check === 'wraps' && { box: boxOfRow(element), isOutOfView: undefined }),
      },
      other: pageElement(other),
      region: boxOf(region),
      isScripted,
    };
  },

  /** The causes at this width alone, on a page that has not been swept. */
  sightingsNow(): string[] {
    endAnimations();
    const seen = survey();
    const broken = [...seen.rows]
      .filter(([, rects]) => lineCount(rects) > 1)
      .map(([row]) => `wraps ${selectorOf(row)}`);
    return [
      ...sightingsIn(seen).map(({ check, other }) => `${check} ${selectorOf(other)}`),
      ...broken,
      'odd-range body',
    ];
  },

  /** How many of a row's things have dropped below its first line. */
  dropped(index: number): number {
    const rects = [...(shown[index]?.element.children ?? [])].map(rectOf).filter((rect) => widthOf(rect) > 8);
    return rects.filter((rect) => rect.top >= (rects[0]?.bottom ?? 0) - 4).length;
  },

  /** Changes how a suspect is drawn, and no node. With no change, it is put back. */
  alter(index: number, change?: 'hide-element' | 'hide-other' | 'unclip'): void {
    hiding?.cancel();
    const { element, other } = shown[index] ?? {};
    const keyframe = change === 'unclip' ? { overflow: ['visible', 'visible'] } : { opacity: [0, 0] };
    hiding = change && (change === 'hide-element' ? element : other)?.animate(keyframe, { duration: 1e7 });
  },
};

function boxOfRow(row: Element): Box {
  const rect = rectOf(row);
  return boxOf({ ...rect, bottom: Math.max(rect.bottom, ...[...row.children].map((child) => rectOf(child).bottom)) });
}

function isOnTop(layer: Element, element: Element, { left, right, top, bottom }: Rect): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const place = { left: scrollX, top: scrollY, behavior: 'instant' } as const;
  const isFixed = /fixed|sticky/.test(getComputedStyle(layer).position);
  scrollTo({ left: 0, top: isFixed ? 0 : y - innerHeight / 2, behavior: 'instant' });
  const stack = document.elementsFromPoint(x - scrollX, y - scrollY);
  scrollTo(place);
  return stack.includes(layer) && stack.indexOf(layer) < stack.indexOf(element);
}
