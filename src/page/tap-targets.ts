import type { TapTarget } from '../core/page.ts';
import { nounOf, pageElement } from './description.ts';
import { ancestry, childrenOf, elementsIn, parentOf } from './flat-tree.ts';
import { isUsable, isVisible } from './visibility.ts';

const roles = 'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox'.split(
  ' ',
);
export const controls = `a[href], button, input:not([type=hidden]), select, textarea, summary, ${roles.map((role) => `[role=${role}]`)}`;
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

export function tapTargets(scopes: Element[] = [document.documentElement]): TapTarget[] {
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
      return { ...pageElement(element), ...size, noun: nounOf(element), inSentence: isInSentence(element) };
    });
}
