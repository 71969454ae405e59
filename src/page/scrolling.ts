/** Scrolls the page, or the box in it that does the scrolling. */

import type { Edge } from '../steps/step.ts';
import { ancestry, elementsIn } from './flat-tree.ts';
import { noteChange } from './watchers/activity.ts';

const areaOf = ({ clientWidth, clientHeight }: Element) => clientWidth * clientHeight;

function scrolls(element: Element): boolean {
  const isAllowed = element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY);
  return element.scrollHeight > element.clientHeight + 1 && element.clientHeight > 0 && isAllowed;
}

/** The largest first, with the element itself before any. */
function scrollersIn(element: Element): Element[] {
  return [element, ...elementsIn(element).sort((a, b) => areaOf(b) - areaOf(a))].filter(scrolls);
}

/** A list that has no scroll bar of its own moves with the box around it. */
export function scrollToEdge(edge: Edge, element: Element = document.documentElement): void {
  const [own] = scrollersIn(element);
  own?.scrollTo({ top: edge === 'top' ? 0 : own.scrollHeight, behavior: 'instant' });
  if ([...ancestry(element)].slice(1).some(scrolls))
    element.scrollIntoView({ block: edge === 'top' ? 'start' : 'end', behavior: 'instant' });
  noteChange();
}

/** Goes a screen further down in each box. Says whether any moved. */
export function scrollOnward(): boolean {
  const moved = scrollersIn(document.documentElement).filter((box) => {
    const before = box.scrollTop;
    box.scrollBy({ top: box.clientHeight * 0.9, behavior: 'instant' });
    return box.scrollTop > before;
  });
  noteChange();
  return moved.length > 0;
}

export function scrollAllToTop(): void {
  for (const box of scrollersIn(document.documentElement)) box.scrollTo({ top: 0, behavior: 'instant' });
}
