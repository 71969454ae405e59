/** Runs in every document before the page's own scripts. */

import { pageAudits } from '../../audits/audits.ts';
import { tapTargetsIn } from '../../audits/tap-targets.ts';
import { idleMs, isAtRest, nextFrame, revision, watchActivity } from '../../page/activity.ts';
import { copyPage, rebuildPage } from '../../page/copy.ts';
import { describe } from '../../page/description.ts';
import { receiveElements, takeElements } from '../../page/hand-over.ts';
import { endAnimations, extent, links, scrollThrough } from '../../page/layout.ts';
import { painted, timing, watchTiming } from '../../page/timing.ts';
import { isVisible, visibleLabel } from '../../page/visibility.ts';
import { watchWidthReads } from '../../page/width-reads.ts';

/** What a person would click to work this control. */
const handleOf = (element: Element) => (isVisible(element) ? element : (visibleLabel(element) ?? element));

/** What can be asked about the elements that a locator finds. */
const readers = {
  describe,
  tapTargets: tapTargetsIn,
  areOwnHandles: (elements: Element[]) => elements.every((element) => handleOf(element) === element),
};

export type Readers = typeof readers;

const probe = {
  readers,
  handleOf,
  idleMs,
  isAtRest,
  timing,
  painted,
  nextFrame,
  copyPage,
  rebuildPage,
  measure: (audit: string, ...args: unknown[]): unknown =>
    pageAudits.find(({ id }) => id === audit)?.inPage(...(args as never[])),
  links,
  scrollThrough,
  endAnimations,
  extent,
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
