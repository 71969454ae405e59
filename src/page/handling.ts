/** Where a hand would go to work an element. */

import { controls } from './description.ts';
import { ancestry, elementsIn } from './flat-tree.ts';
import { topAtCentre } from './reach.ts';
import { isUsable, isVisible } from './visibility.ts';

const fields =
  'input:not([type=hidden], [type=submit], [type=button]), textarea, select, [contenteditable]:not([contenteditable=false]), [role=combobox], [role=slider], [role=listbox], [role=radiogroup], [role=checkbox], [role=switch], [role=radio]';
const dragHandles =
  '[aria-roledescription=sortable], [aria-roledescription=draggable], [data-rfd-drag-handle-draggable-id], [class*=drag-handle i], .handle';
const toasts =
  '[role=status], [role=alert], [aria-live], [data-sonner-toast], [data-swipe-direction], [class*=toast i], [class*=snackbar i]';

/** A library often puts the test id on a box around the field. */
export function fieldsIn(element: Element): Element[] {
  return element.matches(`${fields}, label`)
    ? []
    : elementsIn(element).filter((one) => one.matches(fields) && isUsable(one));
}

export function dragHandleOf(element: Element): Element {
  if (element.closest(`${dragHandles}, [draggable=true]`)) return element;
  for (const box of [...ancestry(element)].slice(0, 3)) {
    const [only, ...others] = [...box.querySelectorAll(dragHandles)].filter(isVisible);
    if (only) return others.length === 0 ? only : element;
  }
  return element;
}

export function isUnderToast(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const toast = bottom > 0 && top < innerHeight ? topAtCentre(element)?.closest(toasts) : undefined;
  return Boolean(toast && !toast.contains(element) && !element.contains(toast) && !toast.matches('html, body'));
}

function coversScreen(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
}

/** A point of the screen on which a click works no control. A dialog's own box may hold its backdrop. */
export function pointOutside(element: Element): { x: number; y: number } | undefined {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const shares = [0.5, 0.98, 0.02, 0.85, 0.15, 0.7, 0.3];
  const points = shares.flatMap((down) => shares.map((across) => ({ x: innerWidth * across, y: innerHeight * down })));
  const isFree = ({ x, y }: { x: number; y: number }) => {
    const hit = document.elementFromPoint(x, y);
    const isBeside = x < left - 8 || x > right + 8 || y < top - 8 || y > bottom + 8;
    if (!hit || (coversScreen(hit) && (isBeside || coversScreen(element)))) return hit !== null;
    const isControl =
      hit.closest(`${controls}, ${fields}, label, iframe`) || getComputedStyle(hit).cursor === 'pointer';
    return isBeside && !isControl && (hit === element || !element.contains(hit));
  };
  return points.find(isFree);
}
