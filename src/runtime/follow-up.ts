/** What an action sets off may come after its step has ended, and undo a step that had passed. */

import { outcomeOf } from '../audits/requests.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import { isAppCall, type NetworkEntry, pathOf } from '../core/page.ts';
import { inTime, sleep } from '../core/system/waiting.ts';
import type { Instruction } from '../steps/forms.ts';
import { subjectOf, targetOf, traitsOf } from '../steps/forms.ts';
import { awaitQuiet } from './quiet.ts';
import type { Browsing, ScenarioState } from './scenario-state.ts';
import type { StepContext } from './step-context.ts';
import { type StepOutcome, statusOutcome } from './step-outcome.ts';

/** Gives what the step comes to after all, if that is now worse. It may be asked again and again. */
export type FollowUp = (pageWillGo?: boolean) => Promise<StepOutcome | undefined>;

/** For a timer that would send a form. One that hides a message is not worth more of each scenario's time. */
const timerPatienceMs = 700;

/** The page's open requests would end with it, and nobody would learn that one was about to fail. */
export function leavesPage(instruction: Instruction): boolean {
  const target = targetOf(instruction);
  return traitsOf(instruction).navigates === 'always' || (target?.by === 'role' && target.role === 'link');
}

/** Lets what the last action set off come in, before the last look at follow-ups. */
export async function awaitConsequences(state: ScenarioState): Promise<void> {
  const { browsing } = state.last;
  const { timeouts, signal } = state.surroundings;
  if (!browsing || browsing.browser.hung || browsing.browser.dead) return;
  const { browser, activatedAt } = browsing;
  const isOwn = (entry: NetworkEntry) => entry.topLevel || (isAppCall(entry) && !entry.ofLoad);
  const hasRequest = () =>
    browser.traffic.awaited.some(
      ({ entry, ageMs }) => isOwn(entry) && entry.status === undefined && ageMs < timeouts.stepMs,
    );
  const hasTimer = async () =>
    activatedAt !== undefined &&
    performance.now() - state.actedAt < timerPatienceMs &&
    (await inTime(Promise.resolve(browser.page?.call('hasShortTimers')), 1000, () => false).catch(() => false));
  const deadline = performance.now() + timeouts.stepMs;
  let hadTimer = false;
  while (performance.now() < deadline && !signal.aborted) {
    const isTimerSet = !hasRequest() && (await hasTimer());
    // A timer that has just fired may have made a request of which the browser has yet to tell.
    if (!isTimerSet && !hadTimer && !hasRequest()) return;
    hadTimer = isTimerSet === true;
    await sleep(20);
    // An answer or a timer may be what starts the next request.
    if (!hasRequest()) await sleep(30);
  }
}

/** No action should lead to a 5xx page, however late. `seen` is the page that the action itself reported on. */
export function watchForErrorPage(
  { state }: StepContext,
  browsing: Browsing,
  seen: NetworkEntry | undefined,
): FollowUp {
  let reported = seen;
  let until: number | undefined;
  const { network } = browsing.browser.traffic;
  return async () => {
    const next = state.last.browsing;
    if (next?.browser === browsing.browser && next.action !== browsing.action) until ??= next.since;
    const page = network.slice(browsing.since, until).findLast(({ topLevel, status = 0 }) => topLevel && status >= 500);
    if (!page?.status || page === reported) return undefined;
    reported = page;
    return statusOutcome(`${page.method} ${pathOf(page.url)}`, page.status);
  };
}

const hasFailed = ({ status = 0, failure }: NetworkEntry) =>
  status >= 400 || (status === 0 && failure !== undefined && !failure.includes('ERR_ABORTED'));

/** Words such as "Saving…", a spinner or a button that is disabled: they are meant to pass. */
const showsProgress = /…|\.\.\.|\b[a-z]{3,}ing\b|please wait|progress|spinner|busy|is disabled$/i;

/**
 * A page may say "Saved" at once, and take it back when the app refuses. So an expectation that held before the
 * action's own request was answered is looked at again if that request fails.
 */
export function watchForRollback(
  context: StepContext,
  lookAgain: () => Promise<StepOutcome>,
  expected: string,
): FollowUp | undefined {
  const { state, step, timeoutMs } = context;
  const { browsing } = state.last;
  const readsPage = traitsOf(step.instruction).needs === 'page' && subjectOf(step.instruction)?.kind !== 'lighthouse';
  if (!browsing || !readsPage || browsing.browser !== state.actor.browser) return undefined;
  const { network } = browsing.browser.traffic;
  const { actor } = state;
  const [heldAt, presences] = [network.length, ++state.presencesSeen];
  const isOwn = (entry: NetworkEntry) => isAppCall(entry) && !entry.ofLoad && !entry.longPoll;
  const open = [...browsing.earlier, ...network.slice(browsing.since)].filter(
    (entry) => isOwn(entry) && entry.open && entry.status === undefined,
  );
  let isSettled = false;
  return async (pageWillGo) => {
    const isWriting = open.some((entry) => entry.open && entry.status === undefined && entry.method !== 'GET');
    if (pageWillGo && isWriting && !showsProgress.test(expected)) await awaitConsequences(state);
    const hasActed = state.last.browsing?.action !== browsing.action;
    const later = network.slice(heldAt);
    // A write that a timer sends a moment later is the action's too.
    const failed = [...open, ...(hasActed ? [] : later.filter((entry) => isOwn(entry) && entry.method !== 'GET'))].find(
      hasFailed,
    );
    if (isSettled || !failed || state.actor !== actor || later.some(({ topLevel }) => topLevel)) return undefined;
    isSettled = true;
    const goesOn = state.presencesSeen > presences || state.last.browsing?.pinned;
    if (goesOn && showsProgress.test(expected)) return undefined;
    await awaitQuiet(state, timeoutMs, performance.now() + timeoutMs).catch(() => {});
    const again = await lookAgain().catch(() => undefined);
    if (!again?.error) return undefined;
    const what = `It held only until ${failed.method} ${pathOf(failed.url)} got ${outcomeOf(failed)}`;
    const error = hasActed
      ? new BlockedError('undecided', `${what}, or until a later step. Put a "Wait for response" before it.`, {
          place: context.place,
        })
      : new ActionError('rolled-back', `${what}. Then: ${again.actual}`);
    return { ...again, error };
  };
}
