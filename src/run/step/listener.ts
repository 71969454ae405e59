import { BlockedError } from '../../core/errors.ts';
import type { StepRecord } from '../../core/record.ts';
import type { PerformedStep } from '../../runtime/perform.ts';
import type { ScenarioState } from '../../runtime/scenario-state.ts';
import type { AttemptOptions } from '../attempt.ts';

/** Pictures, video and progress follow the steps through these, so that running a step knows none of them. */
export interface StepListener {
  stepBegins?(record: StepRecord): void;
  /** It may add its own evidence to the record. */
  stepEnded?(record: StepRecord, performed: PerformedStep, state: ScenarioState): Promise<void> | void;
  /** The step's status is final. The steps of a journey are told as their `Follow`. */
  stepSettled?(record: StepRecord): void;
}

export function progressListener({ run, name }: AttemptOptions): StepListener {
  return {
    stepBegins: ({ text }) => run.onProgress({ type: 'step-start', name, text }),
    stepSettled: ({ text, status, expected, actual }) =>
      run.onProgress({ type: 'step-end', name, text, status, expected, actual }),
  };
}

/** Whether a reviewer will want to see the page as this step left it: it failed there, or checked it. */
export function showsPage({ expectation, phase }: StepRecord, { type, error }: PerformedStep): boolean {
  if (type !== 'ui' || error instanceof BlockedError) return false;
  return error !== undefined || (expectation && phase === 'main');
}
