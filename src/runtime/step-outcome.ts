import type { Claim } from '../core/claim.ts';
import { ActionError, type BlockedError } from '../core/errors.ts';
import type { Observation } from '../core/observation.ts';
import type { ErrorSignal } from '../steps/error-signal.ts';
import type { FollowUp } from './follow-up.ts';
import type { StepContext } from './step-context.ts';

/** What a step did and found. With nothing to show, it may throw its error instead. */
export interface StepOutcome {
  expected?: string;
  actual?: string;
  exhibits?: Observation[];
  claim?: Claim;
  /** An ActionError when the app is at fault, and a BlockedError when the step could not be checked. */
  error?: ActionError | BlockedError;
  /** The caller knows the later steps, and so whether this fails the step. */
  signal?: ErrorSignal & { failure: ActionError };
  /** It read a response that the browser got. */
  inBrowser?: boolean;
  /** What it read is a stub's own answer. */
  ofStub?: boolean;
  /** For a step that passed and may yet turn out not to have. The caller asks before each action, and at the end. */
  followUp?: FollowUp;
  picture?: { name: string; png: Buffer };
}

export type Performer<Instruction> = (step: Instruction, context: StepContext) => Promise<StepOutcome>;

/** A function for each form of a group. */
export type Performers<Instruction extends { kind: string }> = {
  [Kind in Instruction['kind']]: Performer<Instruction & { kind: Kind }>;
};

export function statusOutcome(what: string, status: number, pageMayExplain = false): StepOutcome {
  const actual = `${what} answered ${status}`;
  const failure = new ActionError('error-status', `${actual}, and no step reads that status`);
  return {
    expected: 'a status below 400, or a step that reads the status',
    actual,
    signal: status >= 400 ? { subject: 'status', pageMayExplain, failure } : undefined,
  };
}
