/** Tests a submitted plan, by rules and then by experiment, before it is taken. */

import { allSteps, type StepRecord } from '../../core/record.ts';
import { failedStep } from '../../core/result.ts';
import { isUnanswerable } from '../../judge/reported-symptom.ts';
import { blockerOf, isOwnExpectation, judgeSteps } from '../../judge/scenario.ts';
import { trial } from '../../run/trial.ts';
import { expanded } from '../../spec/journey.ts';
import { denialProblem, echoesTarget, hiddenValues, optionalValues, unreadSettings } from '../../spec/plan/bindings.ts';
import { applyPlan, quotableTexts } from '../../spec/plan/plan.ts';
import { type Draft, plannedSteps } from '../../spec/plan/plan-file.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { type Spec, stepsOf } from '../../spec/spec.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';

import type { Step } from '../../steps/step.ts';
import type { AgentContext } from '../agent-context.ts';
import { describeSteps } from '../explorer.ts';
import { asData } from '../prompts.ts';
import { doubtedBindings } from './binding-audit.ts';
import { candidatesIn } from './candidates.ts';
import { type Candidate, type Discrimination, discriminate } from './discrimination.ts';
import { Experiments } from './experiments.ts';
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
  /** What a second reader doubted of each step that it saw. It is asked once, since it might agree in the end by chance. */
  readonly #doubted = new Map<string, string | undefined>();
  /** Absences that were sent back for want of a contrary. The same again says that a sound app has none. */
  readonly #unshown = new Set<string>();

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
    if (problems.length === 0)
      problems.push(
        ...hiddenValues(stepsOf(compiled), compiled.main, specTexts),
        ...unreadSettings(stepsOf(compiled)),
        ...optionalValues(compiled.main),
      );
    const plannedAs = pairs(compiled, draft);
    const { candidates, problems: ofContraries } = candidatesIn(compiled, plannedAs, {
      journeys: run.journeys,
      version: run.config.version,
    });
    problems.push(...ofContraries);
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

    const recordOf = recordsByStep(compiled, record.steps);
    const step = [...recordOf].find(([, one]) => one === stopped)?.[0];
    const shown = await this.#experiment(
      compiled,
      candidates.filter((one) => one.step !== step),
      recordOf,
    );
    const denials = [...recordOf].flatMap(
      ([one, made]) => (made.status === 'passed' && isOwnExpectation(made) && denialProblem(one, made.actual)) || [],
    );
    const weak = [...new Set([...denials, ...shown.problems.values()])];
    if (weak.length === 0) weak.push(...(await this.#doubts(compiled, plannedAs)));
    if (weak.length > 0)
      return { refusal: `These cannot be trusted as they are. Mend them and submit again:\n${listed(weak)}` };

    const falseWhen = new Map([...plannedAs].map(([one, planned]) => [planned, shown.falseWhen.get(one)]));
    const tested = withSteps(draft, (planned) => ({ ...planned, falseWhen: falseWhen.get(planned) }));

    return {
      draft: tested,
      compiled,
      failure: step && stopped && { step, planned: pairs(compiled, tested).get(step), record: stopped },
    };
  }

  async #experiment(
    compiled: Scenario,
    candidates: Candidate[],
    recordOf: Map<Step, StepRecord>,
  ): Promise<Discrimination> {
    if (candidates.length === 0) return { falseWhen: new Map(), problems: new Map() };
    const experiments = new Experiments(this.#context.build, this.#spec.path, compiled);
    const shown = await discriminate(experiments, candidates, (step) => recordOf.get(step)?.status === 'passed');
    const isPresence = ({ instruction }: Step) => isExpectation(instruction) && !traitsOf(instruction).absence;
    for (const { step, isBound, contrary } of candidates.filter((one) => shown.problems.has(one.step))) {
      const mayStand = !isBound && !contrary && traitsOf(step.instruction).absence && compiled.main.some(isPresence);
      if (mayStand && this.#unshown.has(step.text)) shown.problems.delete(step);
      else if (mayStand) this.#unshown.add(step.text);
    }
    return shown;
  }

  async #doubts(compiled: Scenario, plannedAs: Map<Step, SubmittedStep>): Promise<string[]> {
    const keyOf = ({ text, binds }: SubmittedStep) => JSON.stringify([text, binds?.map(({ to }) => to)]);
    const isEcho = (step: Step) => this.#context.run.config.version >= 2 && echoesTarget(step, compiled);
    const fromApp = [...plannedAs].flatMap(([step, planned]) =>
      planned.binds || planned.mends || isEcho(step) ? planned : [],
    );
    const unread = fromApp.filter((step) => !this.#doubted.has(keyOf(step)));
    if (unread.length > 0) {
      const doubts = await doubtedBindings(this.#context, this.#spec, this.#scenario, [...plannedAs.values()], unread);
      for (const step of unread) this.#doubted.set(keyOf(step), doubts.get(step));
    }
    return fromApp.flatMap((step) => {
      const why = this.#doubted.get(keyOf(step));
      return why === undefined ? [] : `${step.text}: a second reader does not take this for what the spec asks. ${why}`;
    });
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

/** A trial takes no screenshots, and so has no record of those steps. */
function recordsByStep(compiled: Scenario, records: StepRecord[]): Map<Step, StepRecord> {
  const steps = stepsOf({
    ...compiled,
    main: compiled.main.filter(({ instruction }) => instruction?.kind !== 'screenshot'),
  });
  return new Map(steps.flatMap((step, index) => (records[index] ? [[step, records[index]]] : [])));
}
