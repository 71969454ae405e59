/** Has a model compile one scenario's prose into steps, and tests what it submits before taking it. */

import * as z from 'zod';
import { allSteps } from '../core/record.ts';
import { failedStep } from '../core/result.ts';
import { isUnanswerable } from '../judge/reported-symptom.ts';
import { blockerOf, isOwnExpectation, judgeSteps } from '../judge/scenario.ts';
import { trial } from '../run/trial.ts';
import { expanded } from '../spec/journey.ts';
import { applyPlan, type Draft, lineText, planKey } from '../spec/plan/plan.ts';
import type { ScenarioPlan } from '../spec/plan/plan-file.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { type Spec, stepsOf } from '../spec/spec.ts';
import { isExpectation, traitsOf } from '../steps/forms.ts';
import type { Step } from '../steps/step.ts';
import type { AgentContext } from './agent-context.ts';
import { projectBriefing, scenarioBriefing } from './briefing.ts';
import { converse, type ToolAnswer, tool } from './conversation.ts';
import { Explorer } from './explorer.ts';
import { exploringTools } from './exploring-tools.ts';
import { asData, prompt } from './prompts.ts';

const submission = z.object({
  setup: z
    .array(z.string())
    .default([])
    .describe('Steps that prepare what the scenario takes for granted. They prove nothing'),
  lines: z.array(
    z.object({
      line: z.int().describe('The number of a prose line'),
      steps: z
        .array(
          z.object({
            step: z.string(),
            quote: z.string().optional().describe("For an Expect step: the spec's exact words that it checks"),
          }),
        )
        .default([]),
      not_executed: z
        .string()
        .optional()
        .describe('In place of steps: why the line cannot be checked from outside the app'),
    }),
  ),
});

export async function compileScenario(
  context: AgentContext,
  spec: Spec,
  specText: string,
  scenario: Scenario,
): Promise<ScenarioPlan> {
  const { run, build, model, project } = context;
  model.checkUsable();
  // An app that will not start is found out before any model is spent.
  await build.shared();
  const explorer = new Explorer(build, spec.path);
  const review = new PlanReview(context, spec, scenario, explorer);
  const submit = tool(
    'submit_plan',
    'Submits the steps for every prose line. Code checks them, and runs them on a fresh start of the app.',
    submission,
    ({ setup, lines }) => {
      const written = stepsOf(scenario);
      return review.judge({
        setup: setup.map((text) => ({ text: text.trim() })),
        lines: lines
          .toSorted((a, b) => a.line - b.line)
          .map(({ line, steps, not_executed: reason }) => ({
            number: line,
            prose: written[line - 1] ? lineText(written[line - 1] as Step) : '',
            steps: steps.map(({ step, quote }) => ({ text: step.trim(), quote: quote?.trim() || undefined })),
            notExecuted: reason?.trim() || undefined,
          })),
      });
    },
  );
  try {
    const { draft, compiled } = await converse(model, run.redactor, {
      system: [prompt('plan', run.config), projectBriefing(context, specText)],
      opening: scenarioBriefing(spec, scenario),
      tools: [...exploringTools(explorer, spec.path, project), submit],
    });
    return {
      id: scenario.id,
      title: scenario.title,
      key: planKey(spec, scenario, compiled, run.journeys),
      model: model.name,
      ...draft,
    };
  } finally {
    await explorer.reset();
  }
}

/** Looking changes nothing, so the control run keeps it. */
const isAction = ({ instruction }: Step) => traitsOf(instruction).changesApp;

type Accepted = { draft: Draft; compiled: Scenario };

class PlanReview {
  readonly #context: AgentContext;
  readonly #spec: Spec;
  readonly #scenario: Scenario;
  readonly #explorer: Explorer;
  /** Plans that were sent back because an action failed. The same again says that the app is at fault. */
  readonly #sentBack = new Set<string>();

  constructor(context: AgentContext, spec: Spec, scenario: Scenario, explorer: Explorer) {
    this.#context = context;
    this.#spec = spec;
    this.#scenario = scenario;
    this.#explorer = explorer;
  }

  async judge(draft: Draft): Promise<ToolAnswer<Accepted>> {
    const { build, project, run } = this.#context;
    const { compiled, problems } = applyPlan(this.#spec, this.#scenario, draft, project);
    const refuse = (says: string): ToolAnswer<Accepted> => ({ error: true, says });
    const all = JSON.stringify(draft);
    if (all.includes('[redacted:'))
      problems.push('A redacted value is not the value. Save it from where the app gives it, or use a variable.');
    if (problems.length)
      return refuse(
        `The plan was not run. Mend these and submit it again:\n${problems.map((problem) => `- ${problem}`).join('\n')}`,
      );
    const accept = { value: { draft, compiled } };
    if (this.#sentBack.has(all) || !stepsOf(compiled).some((step) => step.compiled)) return accept;

    // What the model did while exploring must not be what makes the plan hold.
    await this.#explorer.reset();
    await build.stopShared();
    if (await this.#holdsWithoutActions(compiled, expanded(compiled.main, run.journeys))) {
      return refuse(
        'Every expectation also holds when the actions are left out, so the plan does not check what they do. Add an expectation that only the actions can make true.',
      );
    }
    const record = await trial(compiled, { build, spec: this.#spec.path });
    const stopped =
      failedStep(record.steps) ??
      allSteps(record.steps).find(({ status, actual }) => status === 'skipped' && actual !== '');
    // An expectation that fails is kept as it is. The model never hears of it, and so cannot bend it.
    if (!stopped || (isOwnExpectation(stopped) && !isUnanswerable(stopped) && blockerOf(record) === null))
      return accept;
    this.#sentBack.add(all);
    const steps = asData('app', this.#explorer.describe([stopped]));
    return refuse(
      `The plan could not be carried out on a fresh start of the app.\n${steps}\nIf the step is wrong, mend it and submit again. If it is what the spec asks for and the app is at fault, submit the same plan again, unchanged.`,
    );
  }

  async #holdsWithoutActions(compiled: Scenario, main: Step[]): Promise<boolean> {
    if (!main.some(isAction)) return false;
    // Only failure is of interest here, and waiting long for it would teach nothing.
    const kept = main
      .filter((step) => step.instruction && !isAction(step))
      // A journey's expectations are about its actions, and would fail here whatever the plan checks.
      .filter((step) => compiled.main.includes(step) || !isExpectation(step.instruction))
      .map((step) => (traitsOf(step.instruction).waits ? { ...step, within: 1000 } : step));
    const control = await trial({ ...compiled, main: kept }, { build: this.#context.build, spec: this.#spec.path });
    return judgeSteps(control).verdict === 'pass';
  }
}
