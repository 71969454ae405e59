/** Whose doing a crash was, where it touched more attempts than one. */

import type { AttemptKey, AttemptRecord, Crash, RunRecord } from '../core/record.ts';
import { allSteps } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';
import { held } from './run-scenarios.ts';
import { judgeSteps } from './scenario.ts';

type ScenarioName = Pick<AttemptKey, 'spec' | 'id'>;

const isScenario = (one: ScenarioName) => (other: ScenarioName) => one.spec === other.spec && one.id === other.id;

const crashBlocker = (reason: string, log: string[] = []): Blocker => ({
  kind: 'environment',
  code: 'app-crashed',
  reason,
  log,
});

/** The record, with each attempt that a crash makes worthless marked as blocked. */
export function withBlame(record: RunRecord): RunRecord {
  const { crashes = [] } = record;
  if (crashes.length === 0) return record;
  const attemptsOf = ({ spec, id }: ScenarioName) =>
    record.specs.find(({ path }) => path === spec)?.scenarios.find((scenario) => scenario.id === id)?.attempts ?? [];
  const specs = record.specs.map((spec) => ({
    ...spec,
    scenarios: spec.scenarios.map((scenario) => ({
      ...scenario,
      attempts: blamedAttempts({ spec: spec.path, id: scenario.id }, crashes, attemptsOf),
    })),
  }));
  return { ...record, specs };
}

/** The same for one scenario, as far as the run has got. */
export function blamedAttempts(
  scenario: ScenarioName,
  crashes: Crash[],
  attemptsOf: (scenario: ScenarioName) => AttemptRecord[],
): AttemptRecord[] {
  const attempts = attemptsOf(scenario);
  const hadNoAnswer = (key: AttemptKey) => !wasAnswered(attemptsOf(key)[key.attempt - 1]);
  return attempts.map((attempt) => {
    const isThis = (key?: AttemptKey) => key && isScenario(scenario)(key) && key.attempt === attempt.attempt;
    const blockers = crashes.map((crash) => {
      const cameBefore = crash.after !== undefined && crash.during.every(hadNoAnswer);
      // An app may exit just after its last answer, so a scenario that seemed to end well proves nothing.
      if (cameBefore && isThis(crash.after) && judgeSteps(attempt).verdict !== 'fail')
        return crashBlocker(`${crash.how} just after the scenario.`, crash.log);
      if (!crash.during.some(isThis)) return undefined;
      return cameBefore ? crashBlocker('The app had gone before it answered this scenario.') : asBystander(crash);
    });
    const blockedBy = attempt.blockedBy ?? blockers.find(Boolean);
    return blockedBy ? { ...attempt, blockedBy } : attempt;
  });

  /**
   * With several workers, one scenario's crash fails the others too. Where one of them crashes the app again on its own,
   * those that pass on their own are not flaky. With no such culprit they stay so: the app may crash only under several.
   */
  function asBystander({ during }: Crash): Blocker | undefined {
    const crashesAlone = (key: AttemptKey) =>
      crashes.some((other) => other.during.length === 1 && other.during.some(isScenario(key)));
    const culprit = during.length > 1 ? during.find(crashesAlone) : undefined;
    const [, retry] = attempts;
    return culprit && retry && held(judgeSteps(retry).verdict)
      ? crashBlocker(`${culprit.id} crashed the app meanwhile.`)
      : undefined;
  }
}

function wasAnswered(attempt: AttemptRecord | undefined): boolean {
  return allSteps(attempt?.steps ?? []).some(
    ({ type, status }) => status === 'passed' && (type === 'api' || type === 'ui'),
  );
}
