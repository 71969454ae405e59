/** In view means that a person sees something of it where the page now stands. */
import type { FoundElement } from './api.ts';
import { isUnderLayerAt } from './cover.ts';
import { describe as describeElements } from './description.ts';
import { elementsIn, parentOf } from './flat-tree.ts';
import { whyOutOfReach } from './reach.ts';
import {
  drawsMoreThanText,
  hasVisibleBox,
  isTransparent,
  linesOf,
  partOnScreen,
  visibleLabel,
  visibleTexts,
} from './visibility.ts';
import { nextFrame, pause } from './watchers/activity.ts';

const samples = [0.5, 0.05, 0.95];

function showsNow(rect: DOMRect, from: Element, inside: boolean): boolean {
  const [[left, right], [top, bottom]] = partOnScreen(rect, from, inside);
  if (right - left < 0.5 || bottom - top < 0.5) return false;
  const isClear = (across: number, down: number) =>
    !isUnderLayerAt(from, left + (right - left) * across, top + (bottom - top) * down);
  return samples.some((across) => samples.some((down) => isClear(across, down)));
}

const drawsBox = (element: Element) =>
  (drawsMoreThanText(element) || !isTransparent(getComputedStyle(element).backgroundColor)) && hasVisibleBox(element);

/** An empty part of its box does not count, unless that is all there is. */
function isInView(element: Element): boolean {
  if (whyOutOfReach(element) === 'behind a modal dialog') return false;
  const texts = visibleTexts(element);
  const textShows = (text: Text) => linesOf(text).some((line) => showsNow(line, parentOf(text) ?? element, true));
  if (texts.some(textShows)) return true;
  const drawn = [element, ...elementsIn(element)].filter(drawsBox);
  const boxes = texts.length + drawn.length > 0 ? drawn : [element];
  return boxes.some((box) => showsNow(box.getBoundingClientRect(), box, false));
}

/** A smooth scroll passes over much that it does not end on. One that never ends is waited for two seconds. */
export async function awaitScrollEnd(): Promise<void> {
  let hasMoved = true;
  const note = () => {
    hasMoved = true;
  };
  addEventListener('scroll', note, true);
  for (const deadline = performance.now() + 2000; hasMoved && performance.now() < deadline; ) {
    hasMoved = false;
    await pause(100);
    await nextFrame();
  }
  removeEventListener('scroll', note, true);
}

/** Within their own frame, since an element cannot tell where that is. */
export function describeView(elements: Element[]): { found: FoundElement[]; isFramed: boolean } {
  const [first] = elements;
  const shows = first !== undefined && [first, visibleLabel(first)].some((part) => part && isInView(part));
  // Several matches are an error, so only the first is looked at.
  const found = describeElements(elements).map(
    (one, index): FoundElement => ({ ...one, states: shows && index === 0 ? ['in view'] : [] }),
  );
  return { found, isFramed: window !== top };
}
