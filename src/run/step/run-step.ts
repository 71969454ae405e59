import path from 'node:path';
import type { Config } from '../../config/load.ts';
import { BlockedError } from '../../core/errors.ts';
import type { StepRecord } from '../../core/record.ts';
import type { PerformedStep } from '../../runtime/perform.ts';
import { performStep } from '../../runtime/perform.ts';
import type { StepToPerform } from '../../runtime/step-context.ts';
import { forbiddenAfter } from '../../steps/forms.ts';
import { originRefusal } from '../../steps/origin.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import type { Attempt } from '../attempt.ts';
import { completedRecord } from './step-record.ts';

/** Executes one step of an attempt, and tells the attempt's listeners. */
export async function runStep(
  attempt: Attempt,
  step: RunnableStep,
  blank: StepRecord,
  later: () => Step[],
): Promise<PerformedStep & { record: StepRecord }> {
  const { state, listeners, run } = attempt;
  const begun = { ...blank, startMs: attempt.elapsedMs };
  for (const listener of listeners) listener.stepBegins?.(begun);
  const refusal = originError(run.config, step);
  const performed = refusal ? { type: undefined, error: refusal } : await performStep(state, toPerform(step, later));
  const record = completedRecord(attempt, begun, performed);
  for (const listener of listeners) await listener.stepEnded?.(record, performed, state);
  return { ...performed, record };
}

export function toPerform(
  { instruction, within, throughout, file, line, origin }: RunnableStep,
  later: () => Step[],
): StepToPerform {
  const trustedFolder = origin === 'repository' ? path.dirname(path.resolve(file)) : undefined;
  return {
    instruction,
    within,
    throughout,
    place: { file, line },
    trustedFolder,
    watchFor: forbiddenAfter(instruction, later),
  };
}

export function originError({ vars }: Config, step: RunnableStep): BlockedError | undefined {
  const refusal = originRefusal(step, vars);
  const place = { file: step.file, line: step.line };
  return refusal ? new BlockedError('step-refused', `${refusal}.`, { place }) : undefined;
}
