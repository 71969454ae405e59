/** Failures that a machine with no time to spare can cause by itself. */

import type { FailureCode } from '../core/codes.ts';
import type { StepRecord } from '../core/record.ts';
import { allSteps } from '../core/record.ts';

const unanswered: (FailureCode | undefined)[] = ['no-answer', 'page-hung', 'command-timeout'];
const unseen: (FailureCode | undefined)[] = ['no-match', 'no-mail'];

/** `late` is an answer that did not come in time. `unseen` is a thing that was not there, and may have been on its way. */
export function timeoutIn(steps: StepRecord[]): 'late' | 'unseen' | undefined {
  const { code, claim } = allSteps(steps).find((step) => step.status === 'failed' && !step.steps) ?? {};
  if (unanswered.includes(code) || (claim?.kind === 'comparison' && claim.reading.type === 'ms')) return 'late';
  return unseen.includes(code) ? 'unseen' : undefined;
}
