/** Tests a submitted plan, by rules and then by experiment, before it is taken. */

import { allSteps, type StepRecord } from '../core/record.ts';
import { failedStep } from '../core/result.ts';
import { isUnanswerable } from '../judge/reported-symptom.ts';
import { blockerOf, isOwnExpectation, judgeSteps } from '../judge/scenario.ts';
import { trial } from '../run/trial.ts';
import { expanded } from '../spec/journey.ts';
import { denialProblem, hiddenValues } from '../spec/plan/bindings.ts';
import { applyPlan, quotableTexts } from '../spec/plan/plan.ts';
import { type Draft, plannedSteps } from '../spec/plan/plan-file.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { type Spec, stepsOf } from '../spec/spec.ts';
import { isExpectation, traitsOf } from '../steps/forms.ts';
import { originRefusal } from '../steps/origin.ts';
import type { Step } from '../steps/step.ts';
import type { AgentContext } from './agent-context.ts';
import { doubtedBindings } from './binding-audit.ts';
import { type Candidate, discriminate, needsShowing } from './discrimination.ts';
import { type Contrary, Experiments } from './experiments.ts';
import { describeSteps } from './explorer.ts';
import { modelStep } from './exploring-tools.ts';
import { asData } from './prompts.ts';
import { type SubmittedStep, withSteps } from './submission.ts';

export interface Accepted {
  draft: Draft;
  compiled: Scenario;
  /** Where it stops on this build. */
  failure?: { step: Step; planned?: SubmittedStep; record: StepRecord };
}

export type Review = Accepted | { refusal: string };

/** Looking changes nothing, so the control run keeps it. */
const isAction = ({ instruction }: Step) => traitsOf(instruction).changesApp;
const listed = (problems: string[]) => problems.map((problem) => `- ${problem}`).join('\n');

export class PlanReview {
  readonly #context: AgentContext;
  readonly #spec: Spec;
  readonly #scenario: Scenario;
  /** Plans that were sent back because an action failed. The same again says that the app is at fault. */
  readonly #sentBack = new Set<string>();
  /** Steps whose bindings a second reader has agreed with. */
  readonly #agreed = new Set<string>();

  constructor(context: AgentContext, spec: Spec, scenario: Scenario) {
    this.#context = context;
    this.#spec = spec;
    this.#scenario = scenario;
  }

  async judge(draft: Draft): Promise<Review> {
    const { build, project, run } = this.#context;
    const { compiled, problems } = applyPlan(this.#spec, this.#scenario, draft, project);
    const all = JSON.stringify(draft);
    if (all.includes('[redacted:'))
      problems.push('A redacted value is not the value. Save it from where the app gives it, or use a variable.');
    const specTexts = [...quotableTexts(this.#spec, this.#scenario), this.#spec.introduction];
    if (problems.length === 0) problems.push(...hiddenValues(stepsOf(compiled), compiled.main, specTexts));
    const plannedAs = pairs(compiled, draft);
    const candidates = problems.length > 0 ? [] : this.#candidates(compiled, plannedAs, problems);
    if (problems.length)
      return { refusal: `The plan was not run. Mend these and submit it again:\n${listed(problems)}` };
    if (plannedAs.size === 0) return { draft, compiled };

    // What the model did while exploring must not be what makes the plan hold.
    await build.stopShared();
    if (!this.#sentBack.has(all) && (await this.#holdsWithoutActions(compiled, expanded(compiled.main, run.journeys))))
      return {
        refusal:
          'Every expectation also holds when the actions are left out, so the plan does not check what they do. Add an expectation that only the actions can make true.',
      };
    const record = await trial(compiled, { build, spec: this.#spec.path });
    const stopped =
      failedStep(record.steps) ??
      allSteps(record.steps).find(({ status, actual }) => status === 'skipped' && actual !== '');
    // An expectation that fails is kept as it is. This conversation never hears of it, and so cannot bend it.
    const isVerdict = !stopped || (isOwnExpectation(stopped) && !isUnanswerable(stopped) && blockerOf(record) === null);
    if (stopped && !isVerdict && !this.#sentBack.has(all)) {
      this.#sentBack.add(all);
      return {
        refusal: `The plan could not be carried out on a fresh start of the app.\n${asData('app', describeSteps([stopped], run.redactor))}\nIf the step is wrong, mend it and submit again. If it is what the spec asks for and the app is at fault, submit the same plan again, unchanged.`,
      };
    }

    const experiments = new Experiments(build, this.#spec.path, compiled);
    const shown = candidates.length > 0 ? await discriminate(experiments, candidates) : undefined;
    const weak = [...new Set([...denials(compiled, record.steps), ...(shown?.problems ?? [])])];
    if (weak.length === 0) weak.push(...(await this.#doubts(plannedAs)));
    if (weak.length > 0)
      return { refusal: `These cannot be trusted as they are. Mend them and submit again:\n${listed(weak)}` };

    const falseWhen = new Map([...plannedAs].map(([step, planned]) => [planned, shown?.falseWhen.get(step)]));
    const tested = withSteps(draft, (planned) => ({ ...planned, falseWhen: falseWhen.get(planned) }));
    const step = stopped && stepsOf(compiled)[record.steps.indexOf(stopped)];
    return {
      draft: tested,
      compiled,
      failure: step && stopped && { step, planned: pairs(compiled, tested).get(step), record: stopped },
    };
  }

  /** Under version 1, only what takes the app's wording must be shown to be able to fail. */
  #candidates(compiled: Scenario, plannedAs: Map<Step, SubmittedStep>, problems: string[]): Candidate[] {
    return compiled.main.flatMap((step) => {
      const planned = plannedAs.get(step);
      const isBound = Boolean(planned?.binds || planned?.mends);
      const isDue = isBound || (this.#context.run.config.version >= 2 && needsShowing(step));
      if (!planned || !isExpectation(step.instruction) || !isDue) return [];
      const earlier = compiled.main.slice(0, compiled.main.indexOf(step));
      return [{ step, isBound, contrary: planned.contrary && this.#contrary(planned, earlier, problems) }];
    });
  }

  /** Only an input may differ: on some other page, any expectation is false. */
  #contrary({ text, contrary = [] }: SubmittedStep, earlier: Step[], problems: string[]): Contrary {
    const changes: Contrary = new Map();
    for (const { replace, with: other } of contrary) {
      const from = earlier.findLast((step) => step.text === replace.trim() && !changes.has(step));
      const to = other.trim() === '' ? undefined : modelStep(other.trim(), this.#spec.path);
      if (!from || isExpectation(from.instruction))
        problems.push(`${text}: its contrary replaces "${replace}", which is no earlier action outside the set-up.`);
      else if (to && (!to.instruction || to.instruction.kind !== from.instruction?.kind || originRefusal(to)))
        problems.push(
          `${text}: in its contrary, "${other}" must be a step of the same form as the one that it replaces.`,
        );
      else changes.set(from, to);
    }
    return changes;
  }

  async #doubts(plannedAs: Map<Step, SubmittedStep>): Promise<string[]> {
    const keyOf = ({ text, quote, binds }: SubmittedStep) => JSON.stringify([text, quote, binds]);
    const steps = [...plannedAs.values()];
    const unread = steps.filter((step) => (step.binds || step.mends) && !this.#agreed.has(keyOf(step)));
    const doubts =
      unread.length > 0
        ? await doubtedBindings(this.#context, this.#spec, this.#scenario, steps, unread)
        : new Map<SubmittedStep, string>();
    for (const step of unread.filter((one) => !doubts.has(one))) this.#agreed.add(keyOf(step));
    return [...doubts].map(
      ([{ text }, why]) => `${text}: a second reader does not take this for what the spec asks. ${why}`,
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

/** Each compiled step, and the entry of the plan that it was read from. They are in the same order. */
function pairs(compiled: Scenario, draft: Draft): Map<Step, SubmittedStep> {
  const planned = plannedSteps(draft);
  const steps = stepsOf(compiled).filter((step) => step.compiled);
  return new Map(steps.flatMap((step, index) => (planned[index] ? [[step, planned[index]]] : [])));
}

function denials(compiled: Scenario, records: StepRecord[]): string[] {
  return stepsOf(compiled).flatMap((step, index) => {
    const record = records[index];
    return (record?.status === 'passed' && isOwnExpectation(record) && denialProblem(step, record.actual)) || [];
  });
}
