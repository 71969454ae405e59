/** One conversation's word is not taken either way: a plan that fails gets a second look, and one that holds a challenge. */

import type { Diagnosis } from '../../core/result.ts';
import { isOwnExpectation } from '../../judge/scenario.ts';
import { ModelError } from '../../model/failure.ts';
import { plannedSteps } from '../../spec/plan/plan-file.ts';
import type { AgentContext } from '../agent-context.ts';
import { challengePlan, isOpenToChallenge } from './challenge.ts';
import type { Accepted, Compiling } from './plan-review.ts';
import { takeSecondLook } from './second-look.ts';

/** A mended step may uncover the next that fails. */
const mostSecondLooks = 3;

export interface CrossChecked {
  accepted: Accepted;
  diagnosis?: Diagnosis;
}

export async function crossCheck(
  context: AgentContext,
  compiling: Compiling,
  submitted: Accepted,
): Promise<CrossChecked> {
  const { run } = context;
  const { scenario } = compiling;
  const first = await withSecondLooks(context, compiling, submitted);
  if (run.config.version < 2 || !isOpenToChallenge(scenario, first.accepted)) return first;

  run.onProgress({ type: 'stage', text: `Challenging the plan for ${scenario.id}` });
  const widened = await challengePlan(context, compiling, first.accepted).catch(
    goOnWithout(context, `The plan for ${scenario.id} was not challenged.`),
  );
  if (!widened) return first;
  run.onProgress({ type: 'stage', text: `A case was added to the plan for ${scenario.id}` });
  return withSecondLooks(context, compiling, widened, first.accepted);
}

/** `unchallenged` is the plan as it held before a case was added, to which a second look may go back. */
async function withSecondLooks(
  context: AgentContext,
  compiling: Compiling,
  submitted: Accepted,
  unchallenged?: Accepted,
): Promise<CrossChecked> {
  const { id } = compiling.scenario;
  const firstAdded = unchallenged ? plannedSteps(unchallenged.draft).length : Infinity;
  let accepted = submitted;
  for (let looks = 0; looks < mostSecondLooks; looks++) {
    const { failure, draft } = accepted;
    if (!failure?.planned || !isOwnExpectation(failure.record)) break;
    const isInAddedCase = plannedSteps(draft).indexOf(failure.planned) >= firstAdded;
    const outcome = await takeSecondLook(context, compiling, { ...accepted, failure }, { isInAddedCase }).catch(
      goOnWithout(context, `The failure of ${id} got no second look.`),
    );
    if (!outcome) break;
    if ('diagnosis' in outcome) return { accepted, diagnosis: outcome.diagnosis };
    if ('withdrawnBecause' in outcome) {
      warn(
        context,
        `A case that was added to ${id} failed, and a second look withdrew it. The step was: ${failure.step.text}. In a model's words: ${outcome.withdrawnBecause}`,
      );
      return { accepted: unchallenged ?? accepted };
    }
    accepted = outcome.mended;
  }
  return { accepted };
}

function warn({ run }: AgentContext, message: string): void {
  run.onProgress({ type: 'problem', problem: { severity: 'warning', message } });
}

/** The plan is whole without a second look or a challenge. */
const goOnWithout =
  (context: AgentContext, whatIsMissing: string) =>
  (error: unknown): undefined => {
    if (!(error instanceof ModelError)) throw error;
    warn(context, `${whatIsMissing} ${error.message}`);
  };
