/** What every action on a page shares: where it leads, and what that means for the step. */

import { isFailedRequest } from '../../../audits/requests.ts';
import { ActionError } from '../../../core/errors.ts';
import { type NetworkEntry, pathOf } from '../../../core/page.ts';
import { targetOf, traitsOf } from '../../../steps/forms.ts';
import { watchForErrorPage } from '../../follow-up.ts';
import { otherOrigin } from '../../http/request.ts';
import type { BrowserResponse, Browsing } from '../../scenario-state.ts';
import type { StepContext } from '../../step-context.ts';
import { type StepOutcome, statusOutcome } from '../../step-outcome.ts';
import type { BrowserSession } from '../session.ts';

export async function actOnPage(
  context: StepContext,
  action: (browser: BrowserSession) => Promise<StepOutcome> | Promise<void>,
): Promise<StepOutcome> {
  const { state, step } = context;
  const { listener, last } = state;
  const { navigates, replaces } = traitsOf(step.instruction);
  const browser = await state.browser();
  if (listener.frameDrawn) await browser.maskSecrets();
  if (!targetOf(step.instruction)) await listener.pageMayGo?.(browser);
  // The page of the last action stays the last response until another loads.
  const loaded = lastPageLoad(last.browsing);
  last.response = loaded ?? last.response;
  const earlier = stillAwaitable(last.browsing, browser, navigates === 'never');
  const since = browser.traffic.network.length;
  const carried =
    last.browsing?.browser === browser && !last.browsing.pinned && !loaded ? last.browsing.activatedAt : undefined;
  const activatedAt =
    replaces === 'status' && navigates === 'sometimes' ? since : navigates === 'always' ? undefined : carried;
  const browsing = { browser, action: state.stepsBegun, since, earlier, activatedAt };
  last.browsing = browsing;
  browser.news.messages = [];

  const done = await action(browser);
  checkStillOnApp(browser);
  const page = lastPageLoad(browsing)?.entry;
  const { method, url = '', status = 0 } = page ?? {};
  // A form may come back as a 4xx, but no click should lead to a 5xx.
  const hasStatus = status >= 500 || (status > 0 && navigates === 'always');
  const outcome = { ...done, ...(hasStatus && statusOutcome(`${method} ${pathOf(url)}`, status, status < 500)) };
  return {
    expected: 'it can be done',
    ...outcome,
    actual: [outcome.actual ?? 'done', ...browser.dialogs.take()].join('. '),
    followUp: watchForErrorPage(context, browsing, page),
  };
}

/** An answered request could be stale. But typing does not put the answer to the click before it out of reach. */
function stillAwaitable(browsing: Browsing | undefined, browser: BrowserSession, staysOnPage: boolean): NetworkEntry[] {
  if (browsing?.browser !== browser) return [];
  const made = browser.traffic.network.slice(browsing.since);
  const followsClick = staysOnPage && !made.some(({ topLevel }) => topLevel);
  return [...browsing.earlier, ...made].filter(({ status, open }) => followsClick || (open && status === undefined));
}

export function lastPageLoad(browsing: Browsing | undefined): BrowserResponse | undefined {
  if (!browsing || browsing.pinned) return undefined;
  const { browser, since } = browsing;
  const entry = browser.traffic.network
    .slice(since)
    .findLast(({ topLevel, status }) => topLevel && status !== undefined);
  return entry && { browser, entry };
}

/** On the browser's error page everything is absent, so no step may go on to find that out. */
export function checkStillOnApp(browser: BrowserSession): void {
  const refused = browser.takeRefusal();
  if (refused) throw new ActionError('other-origin', `The page led to ${refused}. ${otherOrigin(refused)}`);
  const last = browser.traffic.network.findLast(({ topLevel }) => topLevel);
  if (last && last.status === undefined && isFailedRequest({ ...last, toApp: true }))
    throw new ActionError('no-answer', `${last.method} ${last.url} got no answer: ${last.failure}`);
}
