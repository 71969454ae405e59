/** What a keyboard can and cannot do on a page. */

import type { Box, PageElement } from '../core/page.ts';
import { boxOf, pageElement, selectorOf } from './description.ts';
import { ancestry, elementsIn } from './flat-tree.ts';
import { endAnimations } from './layout.ts';
import { isDisabled, whyOutOfReach } from './reach.ts';
import { isTransparent, isUsable, isVisible, liesOverDrawing, visibleLabel } from './visibility.ts';
import { isClickable } from './watchers/click-listeners.ts';

const focusable =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, iframe, audio[controls], video[controls], [contenteditable]:not([contenteditable=false]), [tabindex]';
const controlRoles = '[role=button], [role=link], [role=checkbox], [role=switch], [role=tab], [role=combobox]';
/** Arrow keys move within these, so Tab need reach only one of their parts. */
const composites =
  '[role=menu], [role=menubar], [role=tablist], [role=listbox], [role=tree], [role=grid], [role=radiogroup], [role=toolbar], [role=combobox]';

function isTabStop(element: Element): boolean {
  const isNegative = Number(element.getAttribute('tabindex')) < 0;
  return (
    element.matches(focusable) &&
    !isNegative &&
    !element.matches(':disabled') &&
    element.checkVisibility({ visibilityProperty: true })
  );
}

const tabStops = () => elementsIn(document).filter((element) => isTabStop(element) && !whyOutOfReach(element));
const holdsTabStop = (element: Element | null) => element !== null && [element, ...elementsIn(element)].some(isTabStop);

/** A drawn switch, or a button that opens the picker of files, stands in or beside the label of the hidden field. */
const hasOwnStop = (label: Element) =>
  holdsTabStop(label) ||
  [...(label.parentElement?.querySelectorAll(`:scope > :is(${controlRoles}, [type=button])`) ?? [])].some(isTabStop);

export function takesMouse(element: Element): boolean {
  if (element.matches('a[href], button, input:not([type=hidden]), select, textarea') || element.matches(controlRoles))
    return true;
  // A listener alone may be for its children, or for closing something.
  return (
    isClickable(element) &&
    (getComputedStyle(element).cursor === 'pointer' || element.hasAttribute('onclick') || element.children.length === 0)
  );
}

function hasOtherWay(element: Element, stops: Element[]): boolean {
  const above = [...ancestry(element)];
  const control = element.closest('label')?.control;
  if (holdsTabStop(element) || (control && isTabStop(control))) return true;
  if (
    above.some(
      (box) =>
        (isTabStop(box) && !box.matches('main, body, section')) ||
        (box.matches(composites) && holdsTabStop(box.parentElement)),
    )
  )
    return true;
  if (element instanceof HTMLAnchorElement && element.href)
    return stops.some((stop) => (stop as HTMLAnchorElement).href === element.href);
  // The eye beside a password, or the arrow of a picker, does what its field can do.
  const isIcon = !/\p{L}{3}/u.test(element.textContent);
  return (
    isIcon &&
    element.parentElement?.querySelector(':scope > input:not([type=hidden])') != null &&
    !element.matches('input')
  );
}

/** The controls that a mouse can use and Tab cannot reach. */
export function mouseOnly(): Element[] {
  const stops = tabStops();
  const isOutOfReach = (element: Element) => {
    const { width, height } = element.getBoundingClientRect();
    const isBackdrop = width * height > (innerWidth * innerHeight) / 3;
    const isLive = !isBackdrop && !isDisabled(element) && getComputedStyle(element).pointerEvents !== 'none';
    const label = visibleLabel(element);
    const isOnShow = isVisible(element) || (label !== undefined && !element.checkVisibility() && !hasOwnStop(label));
    return isLive && isOnShow && !whyOutOfReach(element) && !hasOtherWay(element, stops);
  };
  const found = elementsIn(document.body).filter(
    (element) => takesMouse(element) && !isTabStop(element) && isOutOfReach(element),
  );
  return found.filter((element) => !found.some((outer) => outer !== element && outer.contains(element))).slice(0, 100);
}

let doubted: HTMLElement[] = [];
let trail: Element[] = [];

function active(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

function giveFocus(element: HTMLElement | undefined): void {
  (active() as HTMLElement | null)?.blur();
  element?.focus({ focusVisible: true, preventScroll: true } as FocusOptions);
  endAnimations();
}

export const keyboard = {
  unreachable: () => mouseOnly().map(pageElement),

  /** One of each kind of stop that gets no outline. A field for text has its caret. */
  withoutOutline(): { element: PageElement; area: Box }[] {
    const kinds = new Map(
      tabStops()
        .toReversed()
        .map((stop) => [selectorOf(stop), stop as HTMLElement]),
    );
    doubted = [...kinds.values()]
      .toReversed()
      .slice(0, 60)
      .filter((stop) => {
        if (stop.matches('iframe, textarea, :read-write') || !(isUsable(stop) || liesOverDrawing(stop))) return false;
        giveFocus(stop);
        const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(stop);
        const hasOutline =
          outlineStyle !== 'none' && Number.parseFloat(outlineWidth) > 0 && !isTransparent(outlineColor);
        return active() === stop && !(hasOutline && isVisible(stop));
      });
    giveFocus(undefined);
    return doubted.map((stop) => {
      const drawn = isVisible(stop) ? stop : ((stop as HTMLInputElement).labels?.[0] ?? stop.parentElement ?? stop);
      return { element: pageElement(stop), area: boxOf(drawn.getBoundingClientRect()) };
    });
  },

  /** With no index, nothing has the focus. */
  focus(index?: number): void {
    giveFocus(index === undefined ? undefined : doubted[index]);
  },

  beginTour(): number {
    trail = [];
    const stops = tabStops();
    giveFocus(stops[0] as HTMLElement | undefined);
    return stops.length;
  },

  /** Notes where a key has put the focus. A round has ended when that is somewhere it has been. */
  noteStop(): 'new' | 'left' | 'again' {
    const element = active();
    if (!element || element === document.body) return 'left';
    // The parts of a frame, a date or a player are one element from outside.
    if (
      trail.includes(element) &&
      !(
        element === trail.at(-1) &&
        element.matches(
          'iframe, audio, video, input[type*=date], input[type=time], input[type=month], input[type=week]',
        )
      )
    )
      return 'again';
    trail.push(element);
    return 'new';
  },

  /** Where the focus is held, if that keeps it from other stops and is no dialog's doing. */
  trap(): PageElement | undefined {
    const element = active();
    if (!element || element.closest('dialog, [role=dialog], [role=alertdialog], [aria-modal=true]')) return undefined;
    const loop = trail.slice(trail.indexOf(element));
    const isMissed = (stop: Element) => !loop.includes(stop) && !stop.matches('[type=radio]') && isVisible(stop);
    const stops = tabStops();
    const isWholeRound = element === trail[0] && stops.at(-1) === trail.at(-1);
    return stops.some(isMissed) && !isWholeRound ? pageElement(element) : undefined;
  },
};
