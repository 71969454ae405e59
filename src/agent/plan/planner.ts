/** Has a model compile one scenario's prose into steps. */

import type { Diagnosis } from '../../core/result.ts';
import { isOwnExpectation } from '../../judge/scenario.ts';
import { ModelError } from '../../model/failure.ts';
import { planKey } from '../../spec/plan/plan.ts';
import { plannedSteps, type ScenarioPlan } from '../../spec/plan/plan-file.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import type { Spec } from '../../spec/spec.ts';
import type { AgentContext } from '../agent-context.ts';
import { actionsAmong, projectBriefing, scenarioText, type Worked, workedBriefing } from '../briefing.ts';
import { converse, type ToolAnswer, tool } from '../conversation.ts';
import { Explorer } from '../explorer.ts';
import { exploringTools } from '../exploring-tools.ts';
import { prompt } from '../prompts.ts';
import { type Accepted, PlanReview } from './plan-review.ts';
import { takeSecondLook } from './second-look.ts';
import { readSubmission, submission, withSteps } from './submission.ts';

/** A mended step may uncover the next that fails. */
const mostSecondLooks = 3;

export interface Compilation {
  plan: ScenarioPlan;
  /** Present if it fails on this build. */
  diagnosis?: Diagnosis;
  /** Absent if one of its actions could not be carried out. */
  worked?: Worked;
}

/** `earlier` are plans that worked on this app, from which the model can take its set-up. */
export async function compileScenario(
  context: AgentContext,
  spec: Spec & { text: string },
  scenario: Scenario,
  earlier: Worked[],
): Promise<Compilation> {
  const { run, build, model, project } = context;
  model.checkUsable();
  // An app that will not start is found out before any model is spent.
  await build.shared();
  const explorer = new Explorer(build, spec.path);
  const review = new PlanReview(context, spec, scenario);
  const submit = tool(
    'submit_plan',
    'Submits the steps for every prose line. Code checks them, and runs them on a fresh start of the app.',
    submission,
    async (given): Promise<ToolAnswer<Accepted>> => {
      await explorer.reset();
      const reviewed = await review.judge(readSubmission(given, scenario));
      return 'refusal' in reviewed ? { error: true, says: reviewed.refusal } : { value: reviewed };
    },
  );
  let accepted = await converse(model, run.redactor, {
    system: [prompt('plan', run.config), projectBriefing(context, spec.text)],
    opening: [...workedBriefing(earlier), 'Compile this scenario.', scenarioText(spec, scenario)].join('\n\n'),
    tools: [...exploringTools(explorer, spec.path, project), submit],
  }).finally(() => explorer.reset());

  let diagnosis: Diagnosis | undefined;
  for (let looks = 0; looks < mostSecondLooks && !diagnosis; looks++) {
    const { failure } = accepted;
    if (!failure?.planned || !isOwnExpectation(failure.record)) break;
    const outcome = await takeSecondLook(context, { spec, scenario, review }, { ...accepted, failure }).catch(
      leaveStanding(context, scenario),
    );
    if (!outcome) break;
    if ('mended' in outcome) accepted = outcome.mended;
    else diagnosis = outcome.diagnosis;
  }

  const { draft, compiled, failure } = accepted;
  const couldNotAct = failure !== undefined && !failure.record.expectation;
  if (couldNotAct && failure.record.code === 'no-match')
    diagnosis = { step: failure.step.text, finding: 'not-found', lookedAt: [...explorer.pagesSeen] };
  const plan = {
    id: scenario.id,
    title: scenario.title,
    key: planKey(spec, scenario, compiled, run.journeys),
    model: model.name,
    ...withSteps(draft, ({ contrary: _contrary, mends: _mends, ...step }) => step),
  };
  const steps = plannedSteps(draft);
  const stoppedAt = steps.findIndex(({ text }) => text === failure?.step.text);
  const ran = stoppedAt < 0 ? steps : steps.slice(0, stoppedAt);
  return { plan, diagnosis, worked: couldNotAct ? undefined : { title: plan.title, actions: actionsAmong(ran) } };
}

/** The plan is whole without a second look. */
const leaveStanding =
  ({ run }: AgentContext, { id }: Scenario) =>
  (error: unknown): undefined => {
    if (!(error instanceof ModelError)) throw error;
    const message = `The failure of ${id} got no second look. ${error.message}`;
    run.onProgress({ type: 'problem', problem: { severity: 'warning', message } });
  };
