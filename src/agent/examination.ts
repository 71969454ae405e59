/** Reads one run of a reproduction: did it show the reported bug, show the app behaving, or neither? */

import { isDeepStrictEqual } from 'node:util';
import type { AttemptRecord, StepRecord } from '../core/record.ts';
import { failedStep } from '../core/result.ts';
import type { Source } from '../git/source.ts';
import {
  foundNothing,
  isUnanswerable,
  lastStatus,
  namesSought,
  phrasePattern,
  unreportedStatus,
} from '../judge/reported-symptom.ts';
import { blockerOf, judgeSteps } from '../judge/scenario.ts';
import { trial } from '../run/trial.ts';
import { closingExpectations } from '../spec/reproduction.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { stepsOf } from '../spec/spec.ts';
import type { Instruction } from '../steps/forms.ts';
import { targetOf, traitsOf } from '../steps/forms.ts';
import { printStep } from '../steps/print.ts';
import type { RunnableStep, Step } from '../steps/step.ts';
import type { AgentContext } from './agent-context.ts';

export interface Reproduction {
  scenario: Scenario;
  /** The scenario as a spec. */
  spec: { path: string; text: string };
  /** A model wrote it, and then only its last step is about the bug. */
  byModel: boolean;
  /** Steps that, after the same set-up, lead to a place where the last step's target is found. */
  control: Step[];
  /** What the issue also expects, in prose. */
  unchecked?: string[];
}

export interface Inquiry extends AgentContext {
  /** The title and body of the issue, less its steps. */
  report: string;
  source: Source;
}

export type SymptomCheck =
  { shows: 'symptom'; step: Step; record: StepRecord } | { shows: 'no-symptom' } | { shows: 'nothing'; reason: string };

export async function examine(
  inquiry: Inquiry,
  reproduction: Reproduction,
  attempt: AttemptRecord,
): Promise<SymptomCheck> {
  const { scenario, byModel } = reproduction;
  const nothing = (reason: string): SymptomCheck => ({ shows: 'nothing', reason });
  const blocker = blockerOf(attempt);
  if (blocker) return nothing(`The steps could not be run. ${blocker.reason}`);

  const steps = [...scenario.setup, ...scenario.main];
  const stoppedAt = attempt.steps.slice(0, steps.length).findIndex(({ status }) => status !== 'passed');
  const index = stoppedAt < 0 ? steps.length - 1 : stoppedAt;
  const [step, record] = [steps[index], attempt.steps[index]];
  if (!step?.instruction || !record) return nothing('There is no step to run.');
  const tidying = failedStep(attempt.steps.slice(steps.length));
  if (tidying) return nothing(`The clean-up failed: ${tidying.text}. Found: ${tidying.actual}`);

  const doubts = new Doubts(inquiry, reproduction, attempt, step, record);
  if (stoppedAt < 0) {
    const doubt = await doubts.aboutHolding();
    return doubt ? nothing(`"${record.text}" held, but ${doubt}.`) : { shows: 'no-symptom' };
  }
  const isTheBugs = (byModel ? scenario.main.slice(-1) : closingExpectations(scenario.main)).includes(step);
  if (!isTheBugs || record.status !== 'failed')
    return nothing(`The steps did not get as far as the bug. They stopped at: ${record.text}. Found: ${record.actual}`);
  const doubt = await doubts.aboutFailing();
  return doubt ? nothing(`"${record.text}" failed, but ${doubt}.`) : { shows: 'symptom', step, record };
}

/** Each method gives the reason not to believe the step, if there is one. */
class Doubts {
  readonly #inquiry: Inquiry;
  readonly #reproduction: Reproduction;
  readonly #attempt: AttemptRecord;
  readonly #step: RunnableStep;
  readonly #record: StepRecord;

  constructor(
    inquiry: Inquiry,
    reproduction: Reproduction,
    attempt: AttemptRecord,
    step: RunnableStep,
    record: StepRecord,
  ) {
    this.#inquiry = inquiry;
    this.#reproduction = reproduction;
    this.#attempt = attempt;
    this.#step = step;
    this.#record = record;
  }

  async aboutFailing(): Promise<string | undefined> {
    const { instruction } = this.#step;
    const { claim, actual } = this.#record;
    const unreadable = claim?.kind === 'comparison' && claim.reading.unreadable;
    if (instruction.kind !== 'wait-email' && (isUnanswerable(this.#record) || unreadable))
      return `it could not be answered: ${actual}`;
    const astray = unreportedStatus(lastStatus(this.#attempt), this.#inquiry.report, this.#expectedStatus());
    if (astray) return astray;
    if (this.#step !== this.#reproduction.scenario.main.at(-1) && !this.#isReported())
      return `it is not the last expectation, and the issue does not report it. Found: ${actual}`;
    if (!foundNothing(instruction, this.#record) || (await this.#controlFindsIt())) return undefined;
    if (!this.#isNamedInSource())
      return 'what it looks for is not in the source, and no control run found it, so the name may be wrong';
    return (await this.#isThereAsText()) ? 'that text is on the page, so the target is of the wrong kind' : undefined;
  }

  async aboutHolding(): Promise<string | undefined> {
    const { instruction } = this.#step;
    const status = lastStatus(this.#attempt);
    const expected = this.#expectedStatus();
    if (status !== undefined && status >= 500) return `the app answered ${status}, which is no correct behaviour`;
    const isVague = traitsOf(instruction).absence || (this.#readsStatus() && expected === undefined);
    if (isVague && status !== undefined && [404, 405, 429].includes(status))
      return `the app answered ${status}, so the steps may never have reached what was reported`;
    const [unchecked] = this.#reproduction.unchecked ?? [];
    if (unchecked) return `the issue also expects "${unchecked}", which no step is known to check`;
    if (!foundNothing(instruction, this.#record)) return undefined;
    const names = namesSought(instruction);
    const isQuoted = names?.every((name) => name.test(this.#inquiry.report));
    if ((isQuoted && targetOf(instruction)?.by === 'text') || (await this.#controlFindsIt())) return undefined;
    if (!this.#isNamedInSource()) return 'an absence also holds when the name is wrong, and no control run found it';
    return (await this.#isThereAsText()) ? 'that text is on the page, so the target is of the wrong kind' : undefined;
  }

  /** A server error, or a failure whose values the report itself names. */
  #isReported(): boolean {
    const { claim } = this.#record;
    const { report } = this.#inquiry;
    if ((lastStatus(this.#attempt) ?? 0) >= 500) return true;
    if (this.#step.instruction.kind === 'wait-email') return /mail/i.test(report);
    const found = claim?.kind === 'comparison' ? claim.reading.values.map((value) => phrasePattern(String(value))) : [];
    return [...found, ...(namesSought(this.#step.instruction) ?? [])].some((pattern) => pattern.test(report));
  }

  #readsStatus(): boolean {
    const { instruction } = this.#step;
    return instruction.kind === 'expect' && instruction.subject.kind === 'status';
  }

  #expectedStatus(): string | undefined {
    const { instruction } = this.#step;
    if (instruction.kind !== 'expect' || !this.#readsStatus() || instruction.comparison.operator !== 'is')
      return undefined;
    return instruction.comparison.value?.template;
  }

  #isNamedInSource(): boolean {
    const { instruction } = this.#step;
    const names = namesSought(instruction);
    // The lack of a header may be the very bug, and then only the issue can name it.
    const isHeader = instruction.kind === 'expect' && instruction.subject.kind === 'header';
    if (isHeader && names?.every((name) => name.test(this.#inquiry.report))) return true;
    return names !== undefined && this.#inquiry.source.holds(names);
  }

  /** An earlier step that found the same target is a control too. */
  async #controlFindsIt(): Promise<boolean> {
    const { scenario, control } = this.#reproduction;
    const { instruction } = this.#step;
    const target = targetOf(instruction);
    const foundEarlier = stepsOf(scenario).some(({ instruction: earlier }, index) => {
      const record = this.#attempt.steps[index];
      const isSame = earlier && target && isDeepStrictEqual(targetOf(earlier), target);
      return isSame && record?.status === 'passed' && !foundNothing(earlier, record);
    });
    if (foundEarlier) return true;
    const presence = presenceOf(instruction);
    return presence !== undefined && control.length > 0 && (await this.#holdsAfter(control, presence));
  }

  async #isThereAsText(): Promise<boolean> {
    const target = targetOf(this.#step.instruction);
    if (!target?.value || (target.by !== 'role' && target.by !== 'field')) return false;
    const { main } = this.#reproduction.scenario;
    const { value, inside, frame } = target;
    const asText: Instruction = { kind: 'state', state: 'visible', target: { by: 'text', value, inside, frame } };
    return this.#holdsAfter(main.slice(0, main.indexOf(this.#step)), asText, 1000);
  }

  async #holdsAfter(steps: Step[], instruction: Instruction, within?: number): Promise<boolean> {
    const { scenario, spec } = this.#reproduction;
    const probe = { ...this.#step, instruction, within, throughout: undefined, block: undefined };
    const main = [...steps, { ...probe, text: printStep(probe) }];
    const record = await trial({ ...scenario, main }, { build: this.#inquiry.build, spec: spec.path, fresh: true });
    return judgeSteps(record).verdict === 'pass';
  }
}

/** The expectation that what an instruction looks for is there. */
function presenceOf(instruction: Instruction): Instruction | undefined {
  if (instruction.kind === 'wait-email') return instruction;
  const some = { operator: 'is at least', value: { template: '1', style: 'bare' } } as const;
  const target = targetOf(instruction);
  if (target && instruction.kind !== 'expect') return { kind: 'state', state: 'visible', target };
  if (target) return { kind: 'expect', subject: { kind: 'count', target }, comparison: some };
  if (instruction.kind !== 'expect') return undefined;
  return { ...instruction, comparison: instruction.subject.kind === 'json-count' ? some : { operator: 'exists' } };
}
