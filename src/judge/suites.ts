/** What the project's own tests mean for the result. */

import type { Objection, RunRecord } from '../core/record.ts';
import { failedStep, type NotExecuted } from '../core/result.ts';
import type { SuiteResult, TestResult } from '../core/suite.ts';
import { count, listOf, shorten } from '../core/text/wording.ts';
import { blockerOfSuite, type RunTest } from './tests.ts';

const isFailing = ({ verdict, quarantinedUntil }: TestResult) =>
  verdict === 'fail' || (verdict === 'flaky' && !quarantinedUntil);

export function judgeSuites({ suites = [] }: RunRecord, all: RunTest[]): SuiteResult[] {
  return suites
    .filter(({ selected }) => selected)
    .map((suite) => {
      const blockedBy = blockerOfSuite(suite);
      const tests = all.filter((one) => one.suite === suite && !blockedBy).flatMap(resultOf);
      const having = (holds: (states: string[]) => boolean) => suite.tests.filter(({ states }) => holds(states)).length;
      const [failed, skipped] = [
        having((own) => own.includes('failed')),
        having((own) => own.every((state) => state === 'skipped')),
      ];
      return {
        name: suite.name,
        command: suite.command,
        verdict: blockedBy ? 'blocked' : tests.some(isFailing) ? 'fail' : 'pass',
        blockedBy,
        passed: suite.tests.length - failed - skipped,
        failed,
        skipped,
        durationMs: suite.runs.reduce((sum, run) => sum + run.durationMs, 0),
        tests,
        evidence: suite.runs.map(({ evidence }) => evidence),
      };
    });
}

function resultOf({ id: name, test, record, result }: RunTest): TestResult[] {
  if (!result || (result.verdict === 'pass' && !result.quarantinedUntil)) return [];
  const { verdict, quarantinedUntil } = result;
  const message = record.skipped ?? failedStep(result.steps)?.actual ?? '';
  return [
    {
      name,
      file: test?.file,
      line: test?.line,
      verdict,
      message,
      class: result.class,
      onBase: test?.onBase,
      quarantinedUntil,
    },
  ];
}

export function suiteObjections(suites: SuiteResult[], all: RunTest[]): Objection[] {
  const tests = suites.flatMap((suite) => suite.tests.filter(({ name }) => name !== suite.name));
  const say = (verdict: Objection['verdict'], some: { name: string }[], one: string, many = one): Objection[] => {
    const names = listOf(
      some.map(({ name }) => shorten(name, 120)),
      3,
    );
    return some.length
      ? [{ verdict, reason: `${count(some.length, 'test')} ${some.length === 1 ? one : many}: ${names}.` }]
      : [];
  };
  // One with no end date is a finding, which a team can accept.
  const setAside = all.flatMap(({ test, record }) =>
    test && record.skipped !== undefined && !record.skippedForGood ? test : [],
  );
  return [
    ...suites.flatMap(({ name, blockedBy, tests: own }): Objection[] => {
      const failure = own.find((test) => test.name === name && isFailing(test));
      if (blockedBy) return [{ verdict: 'blocked', reason: `The suite "${name}" was blocked. ${blockedBy.reason}` }];
      return failure ? [{ verdict: 'fail', reason: `The suite "${name}" failed. ${failure.message}` }] : [];
    }),
    ...say(
      'fail',
      tests.filter(({ verdict }) => verdict === 'fail'),
      'failed',
    ),
    ...say(
      'fail',
      tests.filter((test) => test.verdict === 'flaky' && isFailing(test)),
      'is flaky',
      'are flaky',
    ),
    ...say(
      'pass-with-risks',
      suites.flatMap((suite) => suite.tests).filter((test) => test.quarantinedUntil),
      'is quarantined',
      'are quarantined',
    ),
    ...say('pass-with-risks', setAside, 'is skipped', 'are skipped'),
  ];
}

export function testsNotExecuted({ suites = [], shard, shardsMissing }: RunRecord): NotExecuted[] {
  return suites.flatMap((suite): NotExecuted[] => {
    const what = `The suite "${suite.name}"`;
    if (!suite.selected)
      return [{ what, why: shardsMissing ? 'No shard ran it.' : `Left out by ${shard ? '--shard' : '--only'}.` }];
    const blocker = blockerOfSuite(suite);
    if (blocker) return [{ what, why: blocker.reason }];
    return suite.tests.flatMap(({ name, file, line, states, message, provesNothing }) => {
      const isSkipped = states.every((state) => state === 'skipped');
      const why = isSkipped
        ? `Skipped${message ? `: ${message}` : '.'}`
        : provesNothing &&
          "This new test also passes without the change's product code, so it proves nothing about the change.";
      return why ? [{ what: isSkipped ? name : `${name} proves nothing`, why, file, line }] : [];
    });
  });
}
