import type { Cause } from './cause.ts';
import type { Usage } from './result.ts';

export const outcomes = [
  'bug-confirmed',
  'cannot-reproduce',
  'needs-manual-test',
  'environment-problem',
  'awaiting-approval',
] as const;
export type ValidationOutcome = (typeof outcomes)[number];

/** How often Playwright runs a rendered test. All must agree. */
export const testRuns = 3;

export interface TestFile {
  /** Relative to the config's folder, with forward slashes. */
  path: string;
  text: string;
  /**
   * `own` is this issue's. A `config` that the project already has is kept. What is `generated` is the same for every
   * issue, and replaces what an earlier release wrote.
   */
  role: 'own' | 'config' | 'generated';
}

/** What came of trying a report on a live build. All of its text is redacted. */
export interface Validation {
  outcome: ValidationOutcome;
  /** Why. It may quote the issue, the app or the model. */
  reason: string;
  log: string[];
  /** Where the report was partly wrong, in the model's words. It changes no outcome. */
  correction?: string;
  /** The lines that were run. */
  tried: string[];
  /** The bug's expectation, where it failed. */
  symptom?: { step: string; expected: string; actual: string };
  /** Of a confirmed bug, where a commit that was good is given. */
  cause?: Cause;
  /** Present once the steps could be rendered. Paths are relative to the config's folder. */
  regression?: { test: string; spec: string; command: string; files: TestFile[] };
  proof?: { folder: string; files: string[] };
  usage?: Usage;
}
