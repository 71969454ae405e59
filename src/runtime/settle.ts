/** Looks at the app until an expectation holds and can be believed, or its time is up. */

import type { Claim, Judgement } from '../core/claim.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import type { Observation } from '../core/observation.ts';
import { pollInterval, sleep } from '../core/system/waiting.ts';
import { inClaimTime } from '../core/text/pattern-match.ts';
import { subjectOf, targetOf, traitsOf } from '../steps/forms.ts';
import { checkStillOnApp } from './browser/gestures/page-action.ts';
import { canHoldTooEarly, isAbsence, judgeClaim } from './claim.ts';
import { watchForRollback } from './follow-up.ts';
import type { Quiet } from './quiet.ts';
import { awaitAnswers } from './quiet.ts';
import type { ScenarioState } from './scenario-state.ts';
import type { StepContext } from './step-context.ts';
import type { StepOutcome } from './step-outcome.ts';
import { withUnsearchedParts } from './unsearched.ts';

/** One look at the app. */
export interface Look {
  claim: Claim;
  exhibits?: Observation[];
  /** It read a response that the browser got. */
  inBrowser?: boolean;
  ofStub?: boolean;
}

export interface Watch {
  look(): Promise<Look>;
  /** Whether what is looked at can change while we wait. */
  live: boolean;
  /** Once it has failed, it cannot come to hold. */
  isFinal?(claim: Claim): boolean;
  /** Each look costs or spends something, so the first waits for quiet. */
  costly?: boolean;
  throughoutMs?: number;
  /** It may be reading the page before the one that is on its way, so even a presence waits for quiet. */
  mayBeStale?(): boolean;
}

export type JudgedLook = Look & Judgement;

export async function settle(context: StepContext, watch: Watch): Promise<StepOutcome> {
  const look = await withUnsearchedParts(context, await lastLook(context, watch));
  if (look.outcome !== 'held') return outcomeOf(context, look);
  const followUp = canHoldTooEarly(look.claim)
    ? undefined
    : watchForRollback(context, () => lookAgain(context, watch), look.expected);
  await announceTarget(context);
  return { ...outcomeOf(context, look), followUp };
}

async function lookAgain(context: StepContext, watch: Watch): Promise<StepOutcome> {
  return outcomeOf(context, await judgedLook(context, watch));
}

function outcomeOf(context: StepContext, { outcome, code = 'mismatch', ...seen }: JudgedLook): StepOutcome {
  if (outcome === 'held') return seen;
  if (outcome === 'failed') return { ...seen, error: new ActionError(code, seen.actual) };
  const reason = `"${seen.expected}" could not be checked: ${seen.actual}.`;
  return { ...seen, error: new BlockedError('undecided', reason, { place: context.place }) };
}

async function announceTarget({ state, step: { instruction } }: StepContext): Promise<void> {
  const [page, target] = [state.actor.browser?.page, targetOf(instruction)];
  if (page && target) await state.listener.targetFound?.(page, target, subjectOf(instruction) ? 'read' : 'see');
}

async function lastLook(context: StepContext, watch: Watch): Promise<JudgedLook> {
  const { state, surroundings, timeoutMs, step } = context;
  const started = performance.now();
  const deadline = started + timeoutMs;
  const throughoutMs = watch.throughoutMs ?? step.throughout ?? 0;
  const pause = () => sleep(pollInterval(performance.now() - started), surroundings.signal);
  const quieted = () => awaitAnswers(state, timeoutMs, deadline);
  let quiet = watch.costly && !throughoutMs ? await quieted() : undefined;
  let heldSince: number | undefined;
  let seen: JudgedLook | undefined;
  for (;;) {
    seen = await judgedLook(context, watch, seen);
    if (!watch.live) return seen;
    const now = performance.now();
    if (seen.outcome !== 'held') {
      // What must be absent throughout is not waited for, unless the step also says "within".
      const fromStart = isAbsence(seen.claim) && step.within === undefined;
      const broke = throughoutMs > 0 && (heldSince !== undefined || fromStart);
      if (broke || now > deadline || watch.isFinal?.(seen.claim)) return seen;
      quiet = undefined;
      await pause();
      continue;
    }
    heldSince ??= now;
    if (now - heldSince < throughoutMs) await pause();
    else if (quiet === undefined && (canHoldTooEarly(seen.claim) || watch.mayBeStale?.())) quiet = await quieted();
    else return quiet === undefined ? seen : afterQuiet(state, seen, quiet);
  }
}

/** A look that has nothing new to show keeps the exhibits of the one before. */
async function judgedLook({ state, step }: StepContext, watch: Watch, before?: Look): Promise<JudgedLook> {
  const look = await watch.look();
  const { browser } = state.actor;
  if (browser && (look.inBrowser || traitsOf(step.instruction).exercises === 'ui')) checkStillOnApp(browser);
  const exhibits = look.exhibits?.length ? look.exhibits : before?.exhibits;
  return { ...look, exhibits, ...inClaimTime(look.claim, judgeClaim) };
}

function afterQuiet(state: ScenarioState, seen: JudgedLook, { wentQuiet, unanswered }: Quiet): JudgedLook {
  if (unanswered) {
    const advice =
      'Give the step longer with "within", or list the path under "long-polls" if it is held open on purpose';
    const actual = `the app had not yet answered ${unanswered}. ${advice}`;
    return { ...seen, outcome: 'undecided', actual };
  }
  const loading = state.network.some(({ open, topLevel }) => open && topLevel);
  return wentQuiet && !loading ? seen : { ...seen, actual: `${seen.actual} (the page never went quiet)` };
}
