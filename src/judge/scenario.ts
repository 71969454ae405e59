import type { AttemptRecord, ScenarioRecord, StepRecord } from '../core/record.ts';
import { allSteps } from '../core/record.ts';
import {
  type AttemptResult,
  type Blocker,
  failedStep,
  type ScenarioResult,
  type ScenarioVerdict,
  type StepResult,
} from '../core/result.ts';
import { pageErrors } from './audits/console.ts';

/** An expectation of the scenario's own. Those of its set-up, clean-up and journeys prove nothing. */
export function isOwnExpectation(step: StepResult): boolean {
  return step.expectation && step.phase === 'main';
}

export function judgeSteps(attempt: AttemptRecord): { verdict: ScenarioVerdict; blockedBy: Blocker | null } {
  if (attempt.blockedBy) return { verdict: 'blocked', blockedBy: attempt.blockedBy };
  const { steps } = attempt;
  const setup = failedStep(steps.filter(({ phase }) => phase === 'setup'));
  if (setup) {
    const reason = `Its set-up failed at line ${setup.line}${setup.file ? ` of ${setup.file}` : ''}: ${setup.text}`;
    return { verdict: 'blocked', blockedBy: { kind: 'environment', reason, log: [setup.actual] } };
  }
  const held = steps.some((step) => isOwnExpectation(step) && step.status === 'passed');
  const whole = allSteps(steps).every(({ status }) => status === 'passed');
  const failed = allSteps(steps).some(({ status }) => status === 'failed');
  return { verdict: failed ? 'fail' : !held ? 'not-verified' : whole ? 'pass' : 'partial', blockedBy: null };
}

function stepResult({ type: _type, claim: _claim, claimWithheld: _withheld, steps, ...step }: StepRecord): StepResult {
  return steps ? { ...step, steps: steps.map(stepResult) } : step;
}

function judgeAttempt(record: AttemptRecord): AttemptResult {
  const { attempt, durationMs, cuts, browser } = record;
  const result = { attempt, ...judgeSteps(record), steps: record.steps.map(stepResult), durationMs, cuts };
  if (!browser) return result;
  const pages = browser.pages.map(({ url, title, copy, views, sameAs }) => ({
    ...{ url, title, copy, views },
    ...(sameAs && { sameAs }),
  }));
  const errors = [...new Set(pageErrors(browser.console).map(({ text }) => text))].slice(0, 20);
  return { ...result, browser: { pages, navigations: browser.navigations, errors, files: browser.files } };
}

export function judgeScenario(spec: string, scenario: ScenarioRecord): ScenarioResult {
  const { id, title, line, covers, replay } = scenario;
  const attempts = scenario.attempts.map(judgeAttempt);
  const failure = attempts.find(({ verdict }) => verdict === 'fail');
  const unrun: AttemptResult = {
    attempt: 1,
    verdict: 'not-verified',
    blockedBy: null,
    steps: [],
    durationMs: 0,
    cuts: [],
  };
  const shown = failure ?? attempts.at(-1) ?? unrun;
  const recovered = failure && attempts.some(({ verdict }) => verdict === 'pass' || verdict === 'partial');
  const used = scenario.attempts.flatMap(({ steps }) => allSteps(steps)).flatMap(({ type }) => type ?? []);
  return {
    ...{ spec, id, title, line, covers, replay },
    types: (['api', 'db', 'mail', 'ui', 'static'] as const).filter((type) => used.includes(type)),
    ...shown,
    verdict: scenario.skipped !== undefined ? 'skipped' : recovered ? 'flaky' : shown.verdict,
    attempts: attempts.filter((attempt) => attempt !== shown),
  };
}
