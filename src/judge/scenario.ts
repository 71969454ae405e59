import { pageErrors } from '../audits/console.ts';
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
import { timeoutIn } from './timeouts.ts';

/** An expectation of the scenario's own. Those of its set-up, clean-up and journeys prove nothing, nor one on a stub's answer. */
export function isOwnExpectation(step: StepResult): boolean {
  return step.expectation && step.phase === 'main' && !step.ofStub;
}

/** An app that crashes by itself under a scenario has failed it. But what held while it was down proves nothing. */
export function blockerOf({ blockedBy, crash, busy, steps }: AttemptRecord): Blocker | null {
  if (!blockedBy && !crash && busy && timeoutIn(steps) === 'late') {
    const reason =
      'A step ran out of time on a machine that was too busy. Run fewer things at once, or raise "step-timeout".';
    return { kind: 'environment', code: 'runner-busy', reason, log: [] };
  }
  const hasFailed = failedStep(steps.filter(({ phase }) => phase !== 'cleanup')) !== undefined;
  if (blockedBy || !crash || hasFailed) return blockedBy;
  return { kind: 'environment', code: 'app-crashed', reason: `${crash.how} during the scenario.`, log: crash.log };
}

export function judgeSteps(attempt: AttemptRecord): { verdict: ScenarioVerdict; blockedBy: Blocker | null } {
  const blockedBy = blockerOf(attempt);
  if (blockedBy) return { verdict: 'blocked', blockedBy };
  const { steps } = attempt;
  const setup = failedStep(steps.filter(({ phase }) => phase === 'setup'));
  if (setup) {
    const reason = `Its set-up failed at line ${setup.line}${setup.file ? ` of ${setup.file}` : ''}: ${setup.text}`;
    return {
      verdict: 'blocked',
      blockedBy: { kind: 'environment', code: 'setup-failed', reason, log: [setup.actual] },
    };
  }
  const held = steps.some((step) => isOwnExpectation(step) && step.status === 'passed');
  const whole = allSteps(steps).every(({ status }) => status === 'passed');
  const failed = allSteps(steps).some(({ status }) => status === 'failed');
  return { verdict: failed ? 'fail' : !held ? 'not-verified' : whole ? 'pass' : 'partial', blockedBy: null };
}

function stepResult({ type: _type, claim, claimWithheld: _withheld, steps, ...step }: StepRecord): StepResult {
  if (steps) return { ...step, steps: steps.map(stepResult) };
  // Told by its claim, since the proofs of the first release do not mark it.
  const isBudget = !step.expectation && claim?.kind === 'comparison' && claim.operator === 'is at most';
  return isBudget ? { ...step, budget: true } : step;
}

function judgeAttempt(record: AttemptRecord): AttemptResult {
  const { attempt, crash, durationMs, cuts, browser } = record;
  const stubbed = [...new Set(record.caveats?.flatMap(({ stub }) => stub ?? []))];
  const result = {
    attempt,
    ...judgeSteps(record),
    ...(crash && { crash: crash.how }),
    ...(stubbed.length > 0 && { stubbed }),
    steps: record.steps.map(stepResult),
    durationMs,
    cuts,
  };
  if (!browser) return result;
  const pages = browser.pages.map(({ url, title, copy, views, sameAs }) => ({
    url,
    title,
    copy,
    views,
    ...(sameAs && { sameAs }),
  }));
  const errors = [...new Set(pageErrors(browser.console).map(({ text }) => text))].slice(0, 20);
  return { ...result, browser: { pages, navigations: browser.navigations, errors, files: browser.files } };
}

export function judgeScenario(spec: string, scenario: ScenarioRecord): ScenarioResult {
  const { id, title, line, covers, replay } = scenario;
  const attempts = scenario.attempts.map(judgeAttempt);
  const failure = attempts.find(({ verdict }) => verdict === 'fail');
  const unstarted: AttemptResult = {
    attempt: 1,
    verdict: 'not-verified',
    blockedBy: null,
    steps: [],
    durationMs: 0,
    cuts: [],
  };
  const shown = failure ?? attempts.at(-1) ?? unstarted;
  const recovered = failure && attempts.some(({ verdict }) => verdict === 'pass' || verdict === 'partial');
  const used = scenario.attempts.flatMap(({ steps }) => allSteps(steps)).flatMap(({ type }) => type ?? []);
  return {
    spec,
    id,
    title,
    line,
    covers,
    replay,
    types: (['api', 'db', 'mail', 'ui', 'static'] as const).filter((type) => used.includes(type)),
    ...shown,
    verdict: scenario.skipped !== undefined ? 'skipped' : recovered ? 'flaky' : shown.verdict,
    attempts: attempts.filter((attempt) => attempt !== shown),
  };
}
