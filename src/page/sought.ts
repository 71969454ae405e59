/** Looks for a target where a locator would not: in closed shadow roots, and in what fades in once it is scrolled to. */

import { asRead } from '../core/text/wording.ts';
import type { Sought } from './api.ts';
import { ancestry, elementsIn } from './flat-tree.ts';
import { spellingsOf } from './text.ts';
import { isRendered, isVisible } from './visibility.ts';
import { noteChange } from './watchers/activity.ts';

const closedRoots = new Set<ShadowRoot>();
const scrolledTo = new WeakSet<Element>();

export function adoptClosedRoot(root: ShadowRoot): void {
  closedRoots.add(root);
}

function holds(root: Element | ShadowRoot, text: string, sought: Sought, counts: (part: Element) => boolean): boolean {
  const parts = [...(root instanceof Element ? [root] : []), ...elementsIn(root)];
  // Playwright takes selectors that the browser does not.
  if ('selector' in sought)
    return (
      CSS.supports(`selector(:is(${sought.selector}))`) &&
      parts.some((part) => part.matches(sought.selector) && counts(part))
    );
  const pattern = new RegExp(sought.source, sought.flags);
  const isNamed = (part: Element) =>
    ['aria-label', 'placeholder', 'alt', 'title', 'value'].some((name) => pattern.test(part.getAttribute(name) ?? ''));
  return pattern.test(text) || parts.some((part) => isNamed(part) && counts(part));
}

export function isInClosedRoot(sought: Sought): boolean {
  return [...closedRoots].some((root) => holds(root, spellingsOf(root).join(' '), sought, isVisible));
}

export function textInClosedRoots(elements: Element[]): string {
  const isInside = ({ host }: ShadowRoot) => [...ancestry(host)].some((above) => elements.includes(above));
  return [...closedRoots].filter(isInside).flatMap(spellingsOf).join(' ');
}

/** `scrollIntoView` would also move a box with `overflow: hidden`, which no person can. */
function scrollAsPerson(element: Element): void {
  const distance = (top: number, height: number) => {
    const box = element.getBoundingClientRect();
    return box.top + Math.min(box.height, height) / 2 - (top + height / 2);
  };
  for (const box of [...ancestry(element)].slice(1, -1)) {
    const { top, height } = box.getBoundingClientRect();
    if (/auto|scroll/.test(getComputedStyle(box).overflowY))
      box.scrollBy({ top: distance(top, height), behavior: 'instant' });
  }
  scrollBy({ top: distance(0, innerHeight), behavior: 'instant' });
}

/** Scrolls to the next part that is off the screen, has yet to fade in, and holds what is sought. */
export function scrollToFaded(sought: Sought): void {
  const isCandidate = (element: Element) => {
    if (scrolledTo.has(element)) return false;
    const { top, bottom } = element.getBoundingClientRect();
    // Libraries wait until it is some way into the screen.
    if (bottom === top || (bottom > 0 && top < innerHeight * 0.75)) return false;
    const { opacity, visibility, position } = getComputedStyle(element);
    const isFaded = Number(opacity) < 0.05 || visibility === 'hidden';
    return (
      isFaded && position !== 'fixed' && isRendered(element) && holds(element, wordsOf(element), sought, () => true)
    );
  };
  const element = elementsIn(document).find(isCandidate);
  if (!element) return;
  for (const part of [element, ...elementsIn(element)])
    if (getComputedStyle(part).opacity === '1') scrolledTo.add(part);
  scrolledTo.add(element);
  scrollAsPerson(element);
  noteChange();
}

const wordsOf = (element: Element) => asRead(spellingsOf(element).join(' '));
