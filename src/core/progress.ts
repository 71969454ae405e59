import type { Problem } from './errors.ts';
import type { Blocker, ScenarioVerdict, StepStatus } from './result.ts';

export interface AttemptName {
  spec: string;
  id: string;
  title: string;
  /** Counted from 1. */
  attempt: number;
}

/** What a run says while it works. With several workers, the events of different attempts interleave. */
export type Progress =
  | { type: 'stage'; text: string }
  | { type: 'problem'; problem: Problem }
  | { type: 'attempt-start'; name: AttemptName }
  | { type: 'step-start'; name: AttemptName; text: string }
  | { type: 'step-end'; name: AttemptName; text: string; status: StepStatus; expected: string; actual: string }
  | { type: 'attempt-end'; name: AttemptName; verdict: ScenarioVerdict; blockedBy: Blocker | null; durationMs: number };

export type ProgressListener = (event: Progress) => void;
