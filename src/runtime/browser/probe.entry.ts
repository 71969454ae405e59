/** Runs in every document before the page's own scripts. */

import { pageAudits } from '../../audits/audits.ts';
import { placeholdersOnPage } from '../../audits/placeholders.ts';
import { tapTargetsIn } from '../../audits/tap-targets.ts';
import type { Sight } from '../../core/comparison.ts';
import { advanceClock, shiftClock } from '../../page/clock.ts';
import { copyPage, rebuildPage } from '../../page/copy.ts';
import { describe, labelOf, selectorOf } from '../../page/description.ts';
import { elementsIn } from '../../page/flat-tree.ts';
import { receiveElements, takeElements } from '../../page/hand-over.ts';
import { dragHandleOf, fieldsIn, isUnderToast, pointOutside } from '../../page/handling.ts';
import { awaitScrollEnd, describeView } from '../../page/in-view.ts';
import { endAnimations, extent, isOnScreen, links, scrollThrough, scrollToBox } from '../../page/layout.ts';
import { nearest } from '../../page/nearness.ts';
import {
  isDisabled,
  looksBusy,
  pauseEndlessAnimations,
  resumeAnimations,
  takesClick,
  whyOutOfReach,
} from '../../page/reach.ts';
import { scrollAllToTop, scrollOnward, scrollToEdge } from '../../page/scrolling.ts';
import { hasOpenMenu, sight } from '../../page/sight.ts';
import { adoptClosedRoot, isInClosedRoot, scrollToFaded, textInClosedRoots } from '../../page/sought.ts';
import { isSizedInline } from '../../page/sweep/sweep.ts';
import { unlisted } from '../../page/unlisted.ts';
import { isVisible, visibleLabel } from '../../page/visibility.ts';
import {
  awaitBriefAnimations,
  awaitFadeIns,
  hasShortTimers,
  idleMs,
  isAtRest,
  nextFrame,
  revision,
  watchActivity,
} from '../../page/watchers/activity.ts';
import { watchAppearances } from '../../page/watchers/appearances.ts';
import { watchClickListeners } from '../../page/watchers/click-listeners.ts';
import { watchClipboard } from '../../page/watchers/clipboard.ts';
import { noteInteraction, watchInteractions } from '../../page/watchers/interactions.ts';
import { painted, timing, watchTiming } from '../../page/watchers/timing.ts';
import { watchValidity } from '../../page/watchers/validity.ts';
import { watchWidthReads } from '../../page/watchers/width-reads.ts';

/** What a person would click to work this control. */
const handleOf = (element: Element) => (isVisible(element) ? element : (visibleLabel(element) ?? element));

/** A date, a colour or a slider is set, and not typed. */
const takesTyping = (element: Element) =>
  element instanceof HTMLInputElement
    ? /^(text|email|password|search|tel|url|number)$/.test(element.type)
    : element instanceof HTMLTextAreaElement || (element as HTMLElement).isContentEditable;

/** What can be asked about the elements that a locator finds. */
const readers = {
  describe,
  describeView,
  tapTargets: tapTargetsIn,
  textInClosedRoots,
  /** Of the one element that an action is about to use. */
  readiness: ([element]: Element[]) => {
    if (!element?.isConnected) return undefined;
    const handle = handleOf(element);
    return {
      isOwnHandle: handle === element,
      outOfReach: whyOutOfReach(handle),
      isDisabled: isDisabled(element),
      takesClick: takesClick(handle),
      takesTyping: takesTyping(element),
      isUnderToast: isUnderToast(handle),
      role: element.role,
      isNative: element.matches('input, textarea, select'),
      innerFields: fieldsIn(element).length,
    };
  },
  pauseAnimations: ([element]: Element[]) => element !== undefined && pauseEndlessAnimations(element),
};

export type Readers = typeof readers;

const probe = {
  readers,
  /** These take elements, and so are called through Playwright. */
  onElements: { handleOf, labelOf, fieldsIn, dragHandleOf, pointOutside, nearest, scrollToEdge },
  scrollToEdge,
  scrollOnward,
  scrollAllToTop,
  shiftClock,
  advanceClock,
  watchAppearances,
  stored: (key: string) => localStorage.getItem(key),
  store: (key: string, value: string) => localStorage.setItem(key, value),
  sessionEntries: () => Object.entries(sessionStorage) as [string, string][],
  testIds: (attribute: string) => {
    const marked = elementsIn(document).filter((element) => element.hasAttribute(attribute));
    return [
      ...new Set(
        marked
          .slice(0, 200)
          .filter(isVisible)
          .map((element) => element.getAttribute(attribute) ?? ''),
      ),
    ];
  },
  unlisted,
  language: () => document.documentElement.lang,
  idleMs,
  isAtRest,
  hasShortTimers,
  awaitBriefAnimations,
  awaitFadeIns,
  looksBusy,
  resumeAnimations,
  adoptClosedRoot,
  isInClosedRoot,
  scrollToFaded,
  awaitScrollEnd,
  timing,
  /** Passed up to the page from frame to frame, for as long as they have one origin. */
  noteInteraction(id: string, ms: number | undefined): void {
    if (window === top) noteInteraction(id, ms);
    else if (frameElement) parent.window.__proofgate?.noteInteraction(id, ms);
  },
  painted,
  nextFrame,
  copyPage,
  rebuildPage,
  measure: (audit: string, ...args: unknown[]): unknown =>
    pageAudits.find(({ id }) => id === audit)?.inPage(...(args as never[])),
  isSizedInline: (selector: string) =>
    elementsIn(document).some((element) => selectorOf(element) === selector && isSizedInline(element)),
  links,
  sight: (): Sight => ({
    ...sight(),
    placeholders: placeholdersOnPage().map(({ text, element }) => ({ text, box: element.box })),
  }),
  hasOpenMenu,
  scrollThrough,
  scrollToBox,
  isOnScreen,
  scrollToTop: () => scrollTo({ left: 0, top: 0, behavior: 'instant' }),
  endAnimations,
  extent,
  stamp: () => `${performance.timeOrigin} ${revision()} ${location.href}`,
  fontsReady: async () => void (await document.fonts.ready),
  /** Undefined unless all the elements were handed over, which those of a frame are not, and are still on the page. */
  readHanded(token: string, count: number, reader: keyof Readers, ...args: unknown[]): unknown {
    const elements = takeElements(token);
    const isWhole = elements.length === count && elements.every(({ isConnected }) => isConnected);
    return isWhole ? Reflect.apply(readers[reader], null, [elements, ...args]) : undefined;
  },
};

export type Probe = Omit<typeof probe, 'readers' | 'onElements'>;

declare global {
  var __proofgate: typeof probe;
}

if (!Object.hasOwn(globalThis, '__proofgate')) {
  Object.defineProperty(globalThis, '__proofgate', { value: probe });
  watchActivity();
  watchWidthReads();
  watchClickListeners();
  watchClipboard();
  watchValidity();
  receiveElements();
  if (window === top) watchTiming();
  watchInteractions(probe.noteInteraction);
}
