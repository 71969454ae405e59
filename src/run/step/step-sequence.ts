import { ActionError, BlockedError, codeOf, formatPlace } from '../../core/errors.ts';
import type { StepRecord } from '../../core/record.ts';
import { failedStep, type Phase } from '../../core/result.ts';
import type { FollowUp } from '../../runtime/follow-up.ts';
import { awaitConsequences, leavesPage } from '../../runtime/follow-up.ts';
import { setAsideOnDevice } from '../../runtime/steps/device.ts';
import { expanded, journeySteps } from '../../spec/journey.ts';
import { isRead } from '../../steps/error-signal.ts';
import { type Instruction, isAction } from '../../steps/forms.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import { fillValue, type Value } from '../../steps/template.ts';
import type { Attempt } from '../attempt.ts';
import { originError, runStep } from './run-step.ts';
import { SessionReuse } from './session-reuse.ts';
import { blankRecord, completedRecord } from './step-record.ts';

/** Runs an attempt's lists of steps in order, until the first failure. */
export class StepSequence {
  /** Set when the attempt could not be checked. */
  blocked: BlockedError | undefined;
  readonly #attempt: Attempt;
  #stopped = false;
  #failed = false;
  /** The first line of prose that was passed over. */
  #prose: Step | undefined;
  /** Steps that passed, and may yet turn out not to have. */
  #provisional: { record: StepRecord; followUp: FollowUp; rest: () => Step[] }[] = [];

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  /** `later` is what runs after this list. A clean-up runs whatever came before, and goes on after its own failures. */
  async run(steps: Step[], phase: Phase, later: Step[] = [], inJourney = false): Promise<StepRecord[]> {
    const { run, name, listeners } = this.#attempt;
    const records: StepRecord[] = [];
    for (const [index, step] of steps.entries()) {
      if (phase === 'cleanup' && !inJourney) this.#stopped = run.signal.aborted;
      const rest = () => [...expanded(steps.slice(index + 1), run.journeys), ...later];
      if (step.instruction && isAction(step.instruction)) await this.#review(leavesPage(step.instruction));
      let record = blankRecord(step, phase, name.spec);
      if (!step.instruction) this.#prose ??= step;
      else if (!this.#stopped && step.instruction.kind === 'follow')
        record = await this.#follow(step, step.instruction, record, rest());
      else if (!this.#stopped && step.instruction.kind !== 'manual') record = await this.#single(step, record, rest);
      records.push(record);
      const hasNews = !inJourney && (record.status !== 'skipped' || record.actual !== '');
      for (const listener of hasNews ? listeners : []) listener.stepSettled?.(record);
    }
    if (!this.#stopped && this.#provisional.length > 0) await awaitConsequences(this.#attempt.state);
    await this.#review();
    if (!inJourney) this.#provisional = [];
    return records;
  }

  /** Rewrites the record of a step that has turned out not to have passed. */
  async #review(pageWillGo = false): Promise<void> {
    const attempt = this.#attempt;
    for (const { record, followUp, rest } of this.#provisional) {
      const outcome = this.#stopped ? undefined : await followUp(pageWillGo);
      const { signal } = outcome ?? {};
      const error = outcome?.error ?? (signal && !isRead(signal, rest()) ? signal.failure : undefined);
      if (!error) continue;
      const { evidence, durationMs } = record;
      const revised = completedRecord(attempt, record, { ...outcome, type: record.type, error });
      Object.assign(record, this.#settle({ ...revised, evidence, durationMs, failedLate: true }, error));
      for (const listener of attempt.listeners) listener.stepSettled?.(record);
    }
  }

  async #single(step: RunnableStep, blank: StepRecord, rest: () => Step[]): Promise<StepRecord> {
    const setAside = setAsideOnDevice(this.#attempt.state, step.instruction);
    if (setAside) {
      this.#stopped = setAside.stops;
      return { ...blank, startMs: this.#attempt.elapsedMs, actual: setAside.reason };
    }
    const { record, error, signal, followUp } = await runStep(this.#attempt, step, blank, rest);
    if (followUp && !error) this.#provisional.push({ record, followUp, rest });
    if (error || !signal || isRead(signal, rest())) return this.#settle(record, error);
    const { code, message } = signal.failure;
    return this.#settle({ ...record, status: 'failed', code, actual: message });
  }

  #settle(record: StepRecord, error?: Error): StepRecord {
    if (record.status === 'passed') return record;
    this.#stopped = true;
    if (error instanceof BlockedError) {
      // The clean-up after a failure must not hide it.
      if (record.phase !== 'cleanup' || !this.#failed) this.blocked ??= error;
      return record;
    }
    if (codeOf(error) === 'variable-unset' && record.phase === 'cleanup') return { ...record, status: 'skipped' };
    // The line that was not executed may be what this step needed, so its failure says nothing about the app.
    if (this.#prose)
      return {
        ...record,
        status: 'skipped',
        actual: `It did not hold, but ${formatPlace({ ...this.#prose, column: undefined })} before it is prose. Found: ${record.actual}`,
      };
    this.#failed = true;
    return record;
  }

  async #follow(
    step: RunnableStep,
    follow: Extract<Instruction, { kind: 'follow' }>,
    blank: StepRecord,
    later: Step[],
  ): Promise<StepRecord> {
    const attempt = this.#attempt;
    const startMs = attempt.elapsedMs;
    let parameters: [string, Value][];
    try {
      const refusal = originError(attempt.run.config, step);
      if (refusal) throw refusal;
      parameters = (follow.parameters ?? []).map(({ name, value }) => [
        name,
        fillValue(value.template, attempt.state.variables.lookup),
      ]);
    } catch (error) {
      if (!(error instanceof BlockedError || error instanceof ActionError)) throw error;
      return this.#settle(
        { ...blank, status: error instanceof BlockedError ? 'skipped' : 'failed', actual: error.message },
        error,
      );
    }
    const inner = journeySteps(step, attempt.run.journeys) ?? [];
    const steps = await attempt.state.variables.with(parameters, async () => {
      const reuse = await SessionReuse.begin(attempt, step, parameters);
      if (await reuse?.restore()) return undefined;
      try {
        return await this.run(inner, blank.phase, later, true);
      } finally {
        await reuse?.end(!this.#stopped && !this.#prose);
      }
    });
    if (!steps)
      return {
        ...blank,
        startMs,
        durationMs: attempt.elapsedMs - startMs,
        status: 'passed',
        actual: 'Its session was reused',
      };
    const record = { ...blank, steps, startMs, durationMs: attempt.elapsedMs - startMs };
    const decisive = failedStep(steps) ?? steps.find(({ status }) => status === 'skipped' || status === 'prose');
    if (!decisive)
      return { ...record, status: 'passed', evidence: [...new Set(steps.flatMap(({ evidence }) => evidence))] };
    const { status, expected, actual, evidence, file, line, text } = decisive;
    return { ...record, status, expected, evidence, actual: `${actual} (at ${formatPlace({ file, line })}: ${text})` };
  }
}
