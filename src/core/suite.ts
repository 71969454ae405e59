/** The project's own tests: what was recorded of a suite, and what the judge makes of it. */

import type { FailureClass } from './memory.ts';
import type { Blocker, ScenarioVerdict } from './result.ts';

export type TestState = 'passed' | 'failed' | 'skipped';

export interface TestPlace {
  /** With its file and the groups around it. It is what the memory knows the test by. */
  name: string;
  /** Relative to the working directory, where the report names one. */
  file?: string;
  line?: number;
}

export interface TestRecord extends TestPlace {
  /** One for each run of the suite that had it. */
  states: TestState[];
  /** Why it first failed, or why it is skipped. */
  message?: string;
  /** For one that failed, where the base commit has it too. */
  onBase?: 'introduced' | 'same';
  /** It is new, and passes with the change's product code taken out. */
  provesNothing?: true;
}

export interface SuiteRunRecord {
  /** Such as "exited with code 1". Present where that is a failure which no test in the report accounts for. */
  unexplained?: string;
  durationMs: number;
  /** Its output, in the proof. */
  evidence: string;
}

export interface SuiteRecord {
  name: string;
  command: string;
  /** False for one that `--only` or `--shard` left out. */
  selected: boolean;
  blockedBy: Blocker | null;
  runs: SuiteRunRecord[];
  tests: TestRecord[];
}

export interface TestResult extends TestPlace, Pick<TestRecord, 'onBase'> {
  verdict: ScenarioVerdict;
  message: string;
  class?: FailureClass;
  quarantinedUntil?: string;
}

export interface SuiteResult extends Pick<SuiteRecord, 'name' | 'command' | 'blockedBy'> {
  verdict: 'pass' | 'fail' | 'blocked';
  passed: number;
  /** Flaky ones included. */
  failed: number;
  skipped: number;
  durationMs: number;
  /** Those that did not pass. A failure that is no test's is listed under the suite's own name. */
  tests: TestResult[];
  evidence: string[];
}

/** A file that does not load, or a group whose hook fails, is reported as a test. Once it is mended, its own tests are. */
export function standsForOthers(name: string, tests: { name: string }[]): boolean {
  return tests.some((test) => test.name.startsWith(name) && /^( [›>] |\.)/.test(test.name.slice(name.length)));
}

export const suitesFolder = 'suites';

const prefix = 'suite:';

/** What stands in the memory where a scenario has its spec. */
export const suiteKey = (name: string) => prefix + name;
export const isSuiteKey = (key: string) => key.startsWith(prefix);
