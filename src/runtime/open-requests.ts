/** Tells a request that the app is slow to answer from one that it holds open on purpose. */

import { isAppCall, type NetworkEntry, pathOf } from '../core/page.ts';
import { sleep } from '../core/system/waiting.ts';
import type { BrowserSession } from './browser/session.ts';
import { callOf } from './browser/traffic/recorder.ts';
import type { ScenarioState } from './scenario-state.ts';

/** Nothing but time tells a long poll from a slow call that a page makes as it loads. */
const longestLoadCallMs = 10_000;

/** What the common libraries call theirs. */
const namedAsPoll = /long[-_]?poll|polling|\/poll\b(?![/-])|socket\.io|sockjs|cometd|signalr/i;

const matters = (entry: NetworkEntry) => isAppCall(entry) || (entry.toApp && /document|script/.test(entry.type));

export interface OpenRequests {
  /** One that was open has ended, so the page may have changed. */
  ended: boolean;
  /** One that the app has still not answered. */
  unanswered?: string;
}

/** Waits for the requests that are open now. Each has `timeoutMs` from its own start. */
export async function awaitOpenRequests(state: ScenarioState, timeoutMs: number): Promise<OpenRequests> {
  const result: OpenRequests = { ended: false };
  for (const browser of state.browsers) {
    for (const { entry, ageMs } of browser.traffic.awaited.filter(({ entry }) => matters(entry))) {
      const isNamed = isAppCall(entry) && namedAsPoll.test(pathOf(entry.url));
      const patienceMs = entry.ofLoad && !isNamed ? Math.max(timeoutMs, longestLoadCallMs) : timeoutMs;
      const deadline = performance.now() + patienceMs - ageMs;
      const isAwaited = () => browser.traffic.awaited.some((open) => open.entry === entry);
      while (isAwaited() && performance.now() < deadline) await sleep(25, state.surroundings.signal);
      if (!isAwaited()) result.ended = true;
      // A body that goes on is a stream.
      else if (entry.status !== undefined) continue;
      else if (isNamed || (await isHeldOnPurpose(browser, entry))) await noteLongPoll(state, entry);
      else result.unanswered ??= `${entry.method} ${pathOf(entry.url)}`;
    }
  }
  return result;
}

async function isHeldOnPurpose({ page }: BrowserSession, entry: NetworkEntry): Promise<boolean> {
  return entry.ofLoad === true && isAppCall(entry) && !(await page?.call('looksBusy'));
}

async function noteLongPoll({ surroundings }: ScenarioState, entry: NetworkEntry): Promise<void> {
  entry.longPoll = true;
  (await surroundings.browser()).longPolls.add(callOf(entry));
}
