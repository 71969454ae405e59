/** A suite's tests in the shape of scenarios, so that one set of rules gives both their deltas and their quarantine. */

import type { Baseline, ScenarioKey } from '../core/memory.ts';
import type { AttemptRecord, RunRecord, ScenarioRecord } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';
import { type SuiteRecord, standsForOthers, suiteKey, type TestRecord } from '../core/suite.ts';
import type { RunScenario } from './run-scenarios.ts';
import { judgeScenario } from './scenario.ts';

export interface RunTest extends RunScenario {
  suite: SuiteRecord;
  /** Absent for the suite itself, which answers for a failure that is no test's. */
  test?: TestRecord;
}

export const testKey = (suite: string, name: string): ScenarioKey => ({
  spec: suiteKey(suite),
  id: name,
  title: name,
  fingerprint: name,
});

/** An exit code of 0 is also what comes of running nothing. */
export function blockerOfSuite({ blockedBy, tests, runs }: SuiteRecord): Blocker | null {
  const hasRun = tests.some(({ states }) => states.some((state) => state !== 'skipped'));
  if (blockedBy || hasRun || runs.some(({ unexplained }) => unexplained)) return blockedBy;
  const reason =
    tests.length > 0 ? 'It skipped every test.' : 'It ran no test. Check the paths and filters in its "run".';
  return { kind: 'environment', code: 'no-test-ran', reason, log: [] };
}

/** Each suite, and of its tests those that did not simply pass or that the memory has something on. */
export function testsOf({
  suites = [],
  baseline,
  startedAt,
}: Pick<RunRecord, 'suites' | 'baseline' | 'startedAt'>): RunTest[] {
  return suites.flatMap((suite) => {
    const known = rememberedNames(baseline, suiteKey(suite.name));
    const blockedBy = blockerOfSuite(suite);
    const entry = (name: string, own: Partial<ScenarioRecord>, test?: TestRecord): RunTest => {
      const record = {
        id: name,
        title: name,
        line: 0,
        covers: [],
        replay: suite.command,
        selected: suite.selected,
        attempts: [],
        ...own,
      };
      const key = testKey(suite.name, name);
      return { ...key, suite, test, record, result: suite.selected ? judgeScenario(key.spec, record) : undefined };
    };
    if (blockedBy || !suite.selected) {
      const attempts = [{ attempt: 1, blockedBy, steps: [], durationMs: 0, cuts: [] }];
      return [...new Set([suite.name, ...known])].map((name) => entry(name, { attempts }));
    }
    const own = suite.runs.map(({ unexplained, durationMs, evidence }, index) => ({
      ...attemptOf(
        index,
        unexplained && `Its command ${unexplained}, and its report has no test that failed.`,
        evidence,
      ),
      durationMs,
    }));
    const notable = suite.tests.filter(
      ({ name, states }) => known.has(name) || states.some((state) => state !== 'passed'),
    );
    const present = new Set([suite.name, ...notable.map(({ name }) => name)]);
    const mended = [...known.difference(present)].filter((name) => standsForOthers(name, suite.tests));
    return [
      entry(suite.name, { attempts: own }),
      ...mended.map((name) =>
        entry(name, { attempts: suite.runs.map((_, index) => attemptOf(index, undefined, undefined)) }),
      ),
      ...notable.map((test) => entry(test.name, recordOf(test, suite, startedAt), test)),
    ];
  });
}

function rememberedNames(baseline: Baseline | null, key: string): Set<string> {
  const open = baseline?.findings.filter(({ status }) => status !== 'resolved') ?? [];
  const places = [...open.flatMap((finding) => finding.places), ...(baseline?.quarantine ?? [])];
  return new Set(places.filter(({ spec }) => spec === key).map(({ id }) => id));
}

function recordOf(
  { name, states, message = '' }: TestRecord,
  { runs }: SuiteRecord,
  now: string,
): Partial<ScenarioRecord> {
  const attempts = states.flatMap((state, index) =>
    state === 'skipped'
      ? []
      : attemptOf(index, state === 'failed' ? message || 'It failed.' : undefined, runs[index]?.evidence),
  );
  if (attempts.length > 0) return { attempts };
  const until = /\buntil:? (\d{4}-\d\d-\d\d)\b/i.exec(`${message} ${name}`)?.[1];
  // We cannot make the runner take it up again, so a date that has passed is as good as none.
  return { skipped: message, ...((!until || until < now.slice(0, 10)) && { skippedForGood: true }) };
}

function attemptOf(index: number, failure: string | undefined, log: string | undefined): AttemptRecord {
  const step: AttemptRecord['steps'][number] = {
    text: '',
    line: 0,
    phase: 'main',
    expectation: true,
    proves: [],
    status: failure ? 'failed' : 'passed',
    expected: 'it passes',
    actual: failure ?? '',
    evidence: log ? [log] : [],
    exhibits: [],
    startMs: 0,
    durationMs: 0,
  };
  return { attempt: index + 1, blockedBy: null, steps: [step], durationMs: 0, cuts: [] };
}
