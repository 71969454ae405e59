/** Runs in every document before the page's own scripts. */
import { violations } from './accessibility.ts';
import { idleMs, isAtRest, revision, watchActivity } from './activity.ts';
import { copyPage, rebuildPage } from './copy.ts';
import { describe } from './description.ts';
import { receiveElements, takeElements } from './hand-over.ts';
import { inspect } from './inspection.ts';
import { endAnimations, extent, images, links, pageWidth, scrollThrough } from './layout.ts';
import { tapTargets } from './tap-targets.ts';
import { nextFrame, painted, timing, watchTiming } from './timing.ts';
import { isVisible, visibleLabel } from './visibility.ts';
import { watchWidthReads } from './width-reads.ts';

/** What a person would click to work this control. */
const handleOf = (element: Element) => (isVisible(element) ? element : (visibleLabel(element) ?? element));

/** What can be asked about the elements that a locator finds. */
const readers = {
  ...{ describe, tapTargets },
  areOwnHandles: (elements: Element[]) => elements.every((element) => handleOf(element) === element),
};

export type Readers = typeof readers;

const probe = {
  ...{ readers, handleOf, idleMs, isAtRest, timing, painted, nextFrame, copyPage, rebuildPage },
  ...{ tapTargets, inspect, pageWidth, violations, images, links, scrollThrough, endAnimations, extent },
  stamp: () => `${performance.timeOrigin} ${revision()} ${location.href}`,
  fontsReady: async () => void (await document.fonts.ready),
  /** Undefined unless all the elements were handed over, which those of a frame are not. */
  readHanded(token: string, count: number, reader: keyof Readers, ...args: unknown[]): unknown {
    const elements = takeElements(token);
    return elements.length === count ? Reflect.apply(readers[reader], null, [elements, ...args]) : undefined;
  },
};

export type Probe = Omit<typeof probe, 'readers' | 'handleOf'>;

declare global {
  var __proofgate: typeof probe;
}

if (!Object.hasOwn(globalThis, '__proofgate')) {
  Object.defineProperty(globalThis, '__proofgate', { value: probe });
  watchActivity();
  watchWidthReads();
  receiveElements();
  if (window === top) watchTiming();
}
