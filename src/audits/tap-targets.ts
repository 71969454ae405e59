import type { PageElement } from '../core/page.ts';
import { count } from '../core/text/wording.ts';
import { controls, nounOf, pageElement } from '../page/description.ts';
import { ancestry, childrenOf, elementsIn, parentOf } from '../page/flat-tree.ts';
import { isUsable, isVisible } from '../page/visibility.ts';
import type { PageAudit, VisitedPage } from './audit.ts';
import type { Defect } from './defect.ts';
import { componentOf, grouped, inRegion, placeOf } from './defect.ts';

export interface TapTarget extends PageElement {
  noun: string;
  /** What a finger can hit, label included, in pixels of the screen. */
  width: number;
  height: number;
  inSentence: boolean;
  /** Nothing makes it taller than its line of text. */
  isUnpadded?: true;
}

declare module '../core/page.ts' {
  interface PageRecord {
    tapTargets?: TapTarget[];
  }
}

const maxListed = 40;

export const tapTargetsAudit: PageAudit<TapTarget[], typeof tapTargetsIn> = {
  id: 'tap-targets',
  field: 'tapTargets',
  device: 'phone',
  inPage: tapTargetsIn,
  collect: (page) => page.measure(tapTargetsAudit),
  confirm: withoutDesktopControls,
  judge: (targets, { url }) => tapTargetDefects(targets, url),
  describe: (targets) => {
    const shortest = targets.toSorted((a, b) => Math.min(a.width, a.height) - Math.min(b.width, b.height));
    const cut = targets.length > maxListed ? `; the table has the ${maxListed} with the shortest sides` : '';
    const rows = shortest
      .slice(0, maxListed)
      .map(({ name, region, width, height, inSentence }) => [
        name,
        region,
        `${width} px`,
        `${height} px`,
        inSentence ? 'yes' : 'no',
      ]);
    return {
      facts: [`Tap targets at phone width: ${targets.length}${cut}`],
      table: { head: ['Tap target', 'Region', 'Width', 'Height', 'In a sentence'], rows },
    };
  },
};

/** Leaves out small controls that scripts build for a wide screen only, such as a menu that a phone gets as a button. */
async function withoutDesktopControls(
  targets: TapTarget[],
  { copy, device, selectorsOn }: VisitedPage,
): Promise<TapTarget[]> {
  const small = tapTargetDefects(targets, copy.url).flatMap(({ elements }) => elements);
  if (device === 'phone' || !copy.readsWidth || copy.source === undefined || small.length === 0) return targets;
  const onPhone = await selectorsOn('phone');
  if (small.every(({ selector }) => onPhone.has(selector))) return targets;
  const onDesktop = await selectorsOn(device);
  return targets.filter(({ selector }) => onPhone.has(selector) || !onDesktop.has(selector));
}

export const comfortableSide = 44;
/** Below this a finger often misses; above it the target is only tight. */
const majorBelow = 36;

export function tapTargetDefects(targets: TapTarget[], url: string, needed = comfortableSide): Defect[] {
  const small = targets.filter((target) => !target.inSentence && Math.min(target.width, target.height) < needed);
  return grouped(small, (target) => causeOf(target, url)).map(([cause, group]) => {
    const [first] = group;
    const sides = (['height', 'width'] as const).filter((side) => group.some((target) => target[side] < needed));
    const shared = sides.filter((side) => group.every((target) => target[side] < needed));
    const measured = (shared.length ? shared : sides)
      .map(
        (side) =>
          `${range(
            group.map((target) => target[side]),
            needed,
          )} px ${side === 'height' ? 'tall' : 'wide'}`,
      )
      .join(' and ');
    const subject =
      group.length === 1
        ? `${first.name}${inRegion(first)} is`
        : `${count(group.length, first.noun, plural(first.noun))}${inRegion(first)} are`;
    const shortest = group.reduce((least, { width, height }) => Math.min(least, width, height), needed);
    return {
      rule: 'tap-targets',
      check: 'size',
      cause,
      sharedWith: shortest < majorBelow ? stylesBehind(group, shortest) : ['a little small'],
      url,
      measured,
      device: 'phone',
      severity: shortest < majorBelow ? 'major' : 'minor',
      message: `${subject} ${measured}; ${needed} px needed`,
      required: `${needed} px`,
      elements: group,
    };
  });
}

/** A class is a style that pages share. Bare tags in a page's own content say nothing of the kind. */
function causeOf(target: TapTarget, url: string): string {
  const [parent = '', own = parent] = target.selector.split(' > ').map((step) => step.split('.', 2).join('.'));
  const style = own.includes('.') ? own : `${parent} > ${own}`;
  const place = target.region === 'main' && !style.includes('.') ? placeOf(target, url) : target.region;
  return `${place} ${target.noun} ${style}`;
}

/** Controls that come out at the very same size, or share a class, owe that to one rule. */
function stylesBehind(group: TapTarget[], shortest: number): string[] {
  const worst = group.filter(({ width, height }) => Math.min(width, height) === shortest);
  return worst.flatMap((target) =>
    target.isUnpadded ? ['unpadded'] : [`${Math.round(shortest)} px`, componentOf(target)],
  );
}

const plural = (noun: string) => (/(x|ch)$/.test(noun) ? `${noun}es` : `${noun}s`);

function range(lengths: number[], needed: number): string {
  const sorted = lengths.toSorted((a, b) => a - b);
  // 43.6 must not be rounded up to the 44 that it misses.
  const [least, most] = [sorted[0] ?? 0, sorted.at(-1) ?? 0].map((px) =>
    Math.round(px) === needed ? px : Math.round(px),
  );
  return least === most ? String(least) : `${least} to ${most}`;
}

// What follows runs in the page.

const maxTargets = 2000;

function union(rects: DOMRect[]): DOMRect {
  const edge = (side: 'left' | 'top' | 'right' | 'bottom') => rects.map((rect) => rect[side]);
  const [left, top] = [Math.min(...edge('left')), Math.min(...edge('top'))];
  return new DOMRect(left, top, Math.max(...edge('right')) - left, Math.max(...edge('bottom')) - top);
}

/** An inline link's own box is one line high, even around a large picture. */
function extentOf(element: Element): DOMRect {
  const inner = /^(inline|contents)$/.test(getComputedStyle(element).display)
    ? [...element.children].filter(isVisible)
    : [];
  const rects = [element, ...inner]
    .map((part) => part.getBoundingClientRect())
    .filter(({ width, height }) => width && height);
  return rects.length ? union(rects) : new DOMRect();
}

/** Every area that a tap on the element may land in. */
function hitAreas(element: Element): { width: number; height: number }[] {
  const own = extentOf(element);
  const ticks = element.matches('[type=checkbox], [type=radio], [type=file]');
  const labels = [...((element as HTMLInputElement).labels ?? [])].filter(
    (label) => (ticks || label.contains(element)) && isVisible(label),
  );
  const withLabels = labels.map((label) => {
    const rect = extentOf(label);
    const gap = Math.max(rect.left - own.right, own.left - rect.right, rect.top - own.bottom, own.top - rect.bottom);
    return gap <= 12 && isVisible(element) ? union([own, rect]) : rect;
  });
  // A card's link often stretches over the card through a pseudo-element.
  const stretched = ['::before', '::after']
    .map((pseudo) => getComputedStyle(element, pseudo))
    .filter(
      ({ content, position, pointerEvents }) =>
        content !== 'none' && position === 'absolute' && pointerEvents !== 'none',
    )
    .map(({ width, height }) => ({ width: Number.parseFloat(width) || 0, height: Number.parseFloat(height) || 0 }));
  return [own, ...withLabels, ...stretched];
}

/** A link that shares its run of text with other words. A date or a tag beside a headline makes no sentence. */
function isInSentence(element: Element): boolean {
  const isInline = (part: Element) => getComputedStyle(part).display.startsWith('inline');
  if (nounOf(element) !== 'link' || !isInline(element)) return false;
  const block = [...ancestry(parentOf(element))].find((part) => getComputedStyle(part).display !== 'inline');
  // A span is as often a date or a badge, so it counts only where it reads as the start of the link's sentence.
  const leadsIn = (span: Element) =>
    block?.matches('p') ||
    (span.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING &&
      /\?\s*$|(\S\s+\S+){3}/.test(span.textContent.slice(0, 200)));
  const isProse = (part: Element) =>
    part.matches('em, strong, b, i, code, mark, abbr, q, cite') || (part.matches('span') && leadsIn(part));
  const textIn = (node: Node): string => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node === element) return node === element ? '\0' : '';
    if (node !== block && (node.localName === 'br' || !isInline(node))) return '\f';
    const counts = node === block || node.contains(element) || (isProse(node) && isVisible(node));
    return counts ? childrenOf(node).map(textIn).join('') : ' ';
  };
  const run = block
    ? textIn(block)
        .split('\f')
        .find((line) => line.includes('\0'))
    : '';
  return /\p{L}/u.test(run ?? '');
}

export function tapTargetsIn(scopes: Element[] = [document.documentElement]): TapTarget[] {
  const scale = visualViewport?.scale ?? 1;
  const onScreen = (px: number) => Math.round(px * scale * 10) / 10;
  const modal = document.querySelector('dialog:modal');
  const canBeTapped = (element: Element) =>
    element.matches(controls) &&
    !element.matches(':disabled, [aria-disabled=true], [inert], [inert] *') &&
    (!modal || [...ancestry(element)].includes(modal)) &&
    getComputedStyle(element).pointerEvents !== 'none' &&
    isUsable(element);
  const candidates = new Set(scopes.flatMap((scope) => [scope, ...elementsIn(scope)]));
  return [...candidates]
    .filter(canBeTapped)
    .slice(0, maxTargets)
    .map((element) => {
      const best = hitAreas(element).reduce((a, b) =>
        Math.min(b.width, b.height) > Math.min(a.width, a.height) ? b : a,
      );
      const size = { width: onScreen(best.width), height: onScreen(best.height) };
      const { paddingTop, paddingBottom, fontSize } = getComputedStyle(element);
      const isUnpadded =
        !element.matches('input, select') &&
        paddingTop === '0px' &&
        paddingBottom === '0px' &&
        Math.min(best.width, best.height) <= 1.5 * Number.parseFloat(fontSize);
      const about = { noun: nounOf(element), inSentence: isInSentence(element), ...(isUnpadded && { isUnpadded }) };
      return { ...pageElement(element), ...size, ...about };
    });
}
