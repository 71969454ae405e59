/** Runs in every document before the page's own scripts. */
import { violations } from './accessibility.ts';
import { idleMs, revision, watchActivity } from './activity.ts';
import { copyPage, rebuildPage } from './copy.ts';
import { describe } from './description.ts';
import { inspect } from './inspection.ts';
import { extent, images, links, pageWidth, scrollThrough } from './layout.ts';
import { tapTargets } from './tap-targets.ts';
import { nextFrame, painted, timing, watchTiming } from './timing.ts';
import { isVisible, visibleLabel } from './visibility.ts';
import { watchWidthReads } from './width-reads.ts';

const probe = {
  ...{ describe, idleMs, timing, painted, nextFrame, copyPage, rebuildPage },
  ...{ tapTargets, inspect, pageWidth, violations, images, links, scrollThrough, extent },
  stamp: () => `${performance.timeOrigin} ${revision()} ${location.href}`,
  fontsReady: async () => void (await document.fonts.ready),
  /** What a person would click to work this control. */
  handleOf: (element: Element) => (isVisible(element) ? element : (visibleLabel(element) ?? element)),
};

export type Probe = typeof probe;

declare global {
  var __proofgate: Probe;
}

if (!Object.hasOwn(globalThis, '__proofgate')) {
  Object.defineProperty(globalThis, '__proofgate', { value: probe });
  watchActivity();
  watchWidthReads();
  if (window === top) watchTiming();
}
