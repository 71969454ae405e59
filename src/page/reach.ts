/** Whether a person could use a control that they can see. */

import { ancestry, elementsIn } from './flat-tree.ts';
import { isVisible, visibleTexts } from './visibility.ts';

const isInside = (element: Element, box: Element) => [...ancestry(element)].includes(box);
const within = (value: number, most: number) => Math.min(Math.max(value, 0), most - 1);

export function topAtCentre(element: Element): Element | null {
  const { left, top, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  return root.elementFromPoint(within(left + width / 2, innerWidth), within(top + height / 2, innerHeight));
}

/** For a dialog that scripts draw. Its own menus are often outside it in the DOM, so what is on top decides. */
function isUnderBackdrop(element: Element): boolean {
  const dialogs = [...document.querySelectorAll('[aria-modal=true], [role=dialog], [role=alertdialog], dialog[open]')];
  const shown = dialogs.filter(isVisible);
  if (shown.length === 0) return false;
  const coversScreen = (layer: Element) => {
    const { width, height } = layer.getBoundingClientRect();
    return getComputedStyle(layer).position === 'fixed' && width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
  };
  const blocks = (layer: Element) => coversScreen(layer) || (shown.includes(layer) && layer.ariaModal === 'true');
  const layers = [...ancestry(topAtCentre(element))];
  const isInTopDialog =
    shown.some((dialog) => isInside(element, dialog)) && !layers.some((layer) => shown.includes(layer));
  return !isInTopDialog && layers.some((layer) => blocks(layer) && !isInside(element, layer));
}

export function whyOutOfReach(element: Element): string | undefined {
  const above = [...ancestry(element)];
  // A modal dialog is live wherever it stands in the DOM.
  const modalAt = above.findIndex((box) => box.matches('dialog:modal'));
  if (above.slice(0, modalAt < 0 ? undefined : modalAt + 1).some((box) => box.hasAttribute('inert'))) return 'inert';
  const isShutOut = modalAt < 0 && document.querySelector('dialog:modal') !== null;
  return isShutOut || isUnderBackdrop(element) ? 'behind a modal dialog' : undefined;
}

export function isDisabled(element: Element): boolean {
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  return control.matches(':disabled') || control.closest('[aria-disabled=true]') !== null;
}

/** Whether a click on its middle would land on it. */
export function takesClick(element: Element): boolean {
  const top = topAtCentre(element);
  return top !== null && isInside(top, element);
}

let paused: Animation[] = [];

/** A browser driver waits for a control to stand still, and one that pulses never does. */
export function pauseEndlessAnimations(element: Element): boolean {
  paused = [...ancestry(element)]
    .flatMap((box) => box.getAnimations())
    .filter(({ playState, effect }) => playState === 'running' && effect?.getComputedTiming().endTime === Infinity);
  for (const animation of paused) animation.pause();
  return paused.length > 0;
}

export function resumeAnimations(): void {
  for (const animation of paused.splice(0)) if (animation.playState === 'paused') animation.play();
}

/** It shows that it is still waiting for something. */
export function looksBusy(): boolean {
  const spinners = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
  const saysSo = ({ data }: Text) => /^\s*(loading|please wait)\b/i.test(data);
  return (
    elementsIn(document).some((one) => one.matches(spinners) && isVisible(one)) || visibleTexts(document).some(saysSo)
  );
}
