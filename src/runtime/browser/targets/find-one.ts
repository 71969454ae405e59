/** Finds the one element that an action is to use. */

import { ActionError, BlockedError } from '../../../core/errors.ts';
import { pollInterval, sleep } from '../../../core/system/waiting.ts';
import { formatDuration } from '../../../core/text/duration.ts';
import { severalMatches } from '../../../core/text/wording.ts';
import type { Locator } from '../../../steps/locator.ts';
import { asActionError, isTransient } from '../failure.ts';
import { whyUnsearched } from '../gestures/out-of-reach.ts';
import type { BrowserSession } from '../session.ts';
import type { Tab } from '../tab.ts';
import { type Match, withinReach } from './locate.ts';

export interface Found {
  tab: Tab;
  match: Match;
  description: string;
}

export async function findOne(browser: BrowserSession, locator: Locator, timeout: number): Promise<Found> {
  const started = performance.now();
  for (;;) {
    const elapsed = performance.now() - started;
    const { tab } = browser;
    let match = await tab.locate(locator).catch((error) => {
      if (!isTransient(error) || browser.dead) throw asActionError(error, locator.description);
    });
    // While the page is still loading, the exact name may be yet to come.
    const mayImprove = match?.partial && elapsed < timeout / 2 && (await browser.idleMs(timeout)) < 50;
    let found = match && !mayImprove ? await tab.describe(match) : [];
    if (match && found.length > 1) {
      const reachable = { ...match, handle: withinReach(match.handle) };
      const few = await tab.describe(reachable);
      if (few.length > 0) [match, found] = [reachable, few];
    }
    const [only] = found;
    if (match && only && found.length === 1) return { tab, match, description: only.description };
    if (elapsed > timeout) {
      const descriptions = found.map(({ description }) => description);
      if (only) throw new ActionError('several-matches', severalMatches(locator.description, descriptions));
      const doubt = await whyUnsearched(tab, locator);
      if (doubt) throw new BlockedError('undecided', `${doubt}.`);
      throw new ActionError(
        'no-match',
        `Nothing visible matches ${locator.description} after ${formatDuration(timeout)}`,
      );
    }
    await sleep(pollInterval(elapsed));
  }
}
