import fs from 'node:fs';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { stepAnnotation } from '../../config/test-protocol.ts';

export interface TestResult {
  /** Relative to the folder of tests. */
  file: string;
  status: string;
  /** The outermost steps that began. */
  steps: { title: string; error?: string }[];
  /** What the runtime said of the first step that did not pass. */
  firstOutcome?: string;
  errors: string[];
}

export interface TestReport {
  tests: TestResult[];
  /** Those of no test, such as a file that does not load. */
  errors: string[];
}

/** Undefined when the runner wrote none. */
export function readPlaywrightReport(file: string): TestReport | undefined {
  let report: JSONReport;
  try {
    report = JSON.parse(fs.readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
  return { tests: report.suites.flatMap(resultsIn), errors: report.errors.map(({ message = '' }) => message) };
}

function resultsIn({ specs, suites = [] }: JSONReportSuite): TestResult[] {
  const own = specs.flatMap(({ file, tests }) =>
    tests
      .flatMap(({ results }) => results)
      .map(({ status = 'skipped', steps = [], annotations, errors }) => ({
        file,
        status,
        steps: steps.map(({ title, error }) => ({ title, error: error && (error.message ?? error.value ?? '') })),
        firstOutcome: annotations.find(({ type }) => type === stepAnnotation)?.description,
        errors: errors.map(({ message }) => message),
      })),
  );
  return [...own, ...suites.flatMap(resultsIn)];
}
