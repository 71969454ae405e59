import type { ScenarioKey } from '../core/memory.ts';
import type { RunRecord, ScenarioRecord } from '../core/record.ts';
import type { ScenarioResult, ScenarioVerdict } from '../core/result.ts';
import { suiteKey } from '../core/suite.ts';
import { judgeScenario } from './scenario.ts';

/** A scenario of a run's specs, by the name that the memory has for it. One that was not selected has no result. */
export interface RunScenario extends ScenarioKey {
  record: ScenarioRecord;
  result?: ScenarioResult;
}

export function scenariosOf({ specs }: RunRecord): RunScenario[] {
  return specs.flatMap(({ path, key = path, draft, scenarios }) =>
    scenarios.map((record) => ({
      spec: key,
      id: record.id,
      fingerprint: record.fingerprint ?? '',
      record,
      title: scenarios.some((other) => other !== record && other.title === record.title)
        ? `${record.title} (${record.id})`
        : record.title,
      result: record.selected && !draft ? judgeScenario(path, record) : undefined,
    })),
  );
}

/** What the memory knows the run's specs and suites by. */
export function specKeysOf({ specs, suites = [] }: RunRecord): string[] {
  return [...specs.map(({ path, key = path }) => key), ...suites.map(({ name }) => suiteKey(name))];
}

export function keyOf({ spec, id, title, fingerprint }: ScenarioKey): ScenarioKey {
  return { spec, id, title, fingerprint };
}

export function held(verdict: ScenarioVerdict | undefined): boolean {
  return verdict === 'pass' || verdict === 'partial';
}
