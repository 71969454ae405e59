/** What a run has against a change, each with the way to try it on another version of the app. */

import type { Cause, Outcome } from '../../core/cause.ts';
import type { Change } from '../../core/change.ts';
import type { AttemptRecord, RunRecord } from '../../core/record.ts';
import { type Finding, failedStep, isFailure, type Result, type StepResult } from '../../core/result.ts';
import { type SuiteResult, standsForOthers, type TestResult } from '../../core/suite.ts';
import { stepKey } from '../../judge/failures.ts';
import { judgeFindings } from '../../judge/findings/findings.ts';
import { unmerged } from '../../judge/findings/merged-findings.ts';
import { held } from '../../judge/run-scenarios.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { Build } from '../../run/build.ts';
import { noEvidence } from '../../run/evidence/settings.ts';
import type { RunContext } from '../../run/run-context.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { SuiteRunner } from '../../run/suites/suite-runner.ts';
import { trial } from '../../run/trial.ts';

export type Check = (run: RunContext) => Promise<Outcome>;

export interface Subject {
  about: Pick<Cause, 'scenario' | 'spec' | 'suite' | 'finding'>;
  isFlaky?: boolean;
  check: Check;
}

type Walk = Pick<Job, 'spec' | 'scenario' | 'budgets'>;

export interface Suspects {
  record: RunRecord;
  result: Result;
  jobs: Job[];
  checkOfBreak?(change: Change): Check | undefined;
}

export function subjectsOf({ record, result, jobs, checkOfBreak }: Suspects): Subject[] {
  const jobOf = (named?: { spec: string; id: string }) =>
    jobs.find(({ spec, scenario }) => spec === named?.spec && scenario.id === named.id);
  const scenarios = result.scenarios.flatMap((scenario) => {
    const job = isFailing(scenario) && jobOf(scenario);
    return job ? { ...scenarioSubject(job, scenario.steps), isFlaky: scenario.verdict === 'flaky' } : [];
  });
  const tests = result.suites.flatMap((suite) => suite.tests.filter(isFailing).map((test) => testSubject(suite, test)));
  const breaks = result.changes.flatMap((change): Subject[] => {
    const check = change.breaking && checkOfBreak?.(change);
    const { spec, id = change.id } = change.scenarios[0] ?? {};
    return check ? [{ about: { scenario: id, spec, finding: change.id }, check }] : [];
  });
  const findings = result.findings
    .filter(
      ({ failsRun, rule, checked }) =>
        failsRun && checked !== false && !isFailure({ rule }) && !rule.startsWith('change/'),
    )
    .flatMap((finding) => {
      const job = jobOf(finding.scenarios[0]);
      return job ? findingSubject(finding, job, record) : [];
    });
  return [...scenarios, ...tests, ...breaks, ...findings];
}

const isFailing = ({ verdict, quarantinedUntil }: Pick<TestResult, 'verdict' | 'quarantinedUntil'>) =>
  verdict === 'fail' || (verdict === 'flaky' && !quarantinedUntil);

async function walkOnce(
  run: RunContext,
  { spec, scenario, budgets }: Walk,
  audits: string[] = [],
): Promise<AttemptRecord> {
  const build = new Build(run);
  const evidence = audits.length > 0 ? { ...noEvidence, audits, folder: 'trial' } : undefined;
  try {
    return await trial(scenario, { build, spec, budgets, evidence });
  } finally {
    await build.close();
  }
}

/** `steps` are those of an attempt that failed. */
export function scenarioSubject(walk: Walk, steps: StepResult[]): Subject {
  const failureIn = (own: StepResult[]) => {
    const step = failedStep(own);
    return step && (step.expectation || !step.budget ? step.text : stepKey(step, own)).replace(/\d+/g, '#');
  };
  return {
    about: { scenario: walk.scenario.id, spec: walk.spec },
    async check(run) {
      const attempt = run.redactor.data(await walkOnce(run, walk));
      const { verdict } = judgeSteps(attempt);
      if (held(verdict)) return 'passes';
      return verdict === 'fail' && failureIn(attempt.steps) === failureIn(steps) ? 'fails' : 'undecided';
    },
  };
}

function findingSubject(finding: Finding, job: Job, record: RunRecord): Subject {
  const ids = unmerged([finding]).map(({ id }) => id);
  return {
    about: { scenario: job.scenario.id, spec: job.spec, finding: finding.id },
    async check(run) {
      const attempt = run.redactor.data(await walkOnce(run, job, [finding.rule]));
      const specs = record.specs
        .filter(({ path }) => path === job.spec)
        .map((spec) => ({
          ...spec,
          scenarios: spec.scenarios.slice(0, 1).map((one) => ({ ...one, attempts: [attempt] })),
        }));
      const { findings } = judgeFindings({ ...record, specs }, new Set());
      // One that the change made worse is on the base too, as a lesser one.
      if (findings.some(({ id, severity }) => ids.includes(id) && severity === finding.severity)) return 'fails';
      return held(judgeSteps(attempt).verdict) ? 'passes' : 'undecided';
    },
  };
}

function testSubject({ name: suite }: SuiteResult, { name, verdict }: TestResult): Subject {
  return {
    about: { scenario: name, suite },
    isFlaky: verdict === 'flaky',
    async check(run) {
      const settings = run.config.suites.find((one) => one.name === suite);
      const runner = new SuiteRunner(run, false);
      const ran = await (settings && runner.run(settings).finally(() => runner.close()));
      if (name === suite && ran) return ran.unexplained ? 'fails' : 'passes';
      const { state } = ran?.tests.find((test) => test.name === name) ?? {};
      if (!state && standsForOthers(name, ran?.tests ?? [])) return 'passes';
      return state === 'failed' ? 'fails' : state === 'passed' ? 'passes' : 'undecided';
    },
  };
}
