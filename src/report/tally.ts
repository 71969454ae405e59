import type { Blocker, Result, ScenarioResult } from '../core/result.ts';
import { count, figure } from '../core/text/wording.ts';
import { onBaseNote } from './delta.ts';

const order = ['fail', 'flaky', 'blocked', 'not-verified', 'partial', 'skipped', 'pass'];

export function failuresFirst(scenarios: ScenarioResult[]): ScenarioResult[] {
  return scenarios.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}

export const isSuitesAlone = ({ specs, suites }: Result) => specs.length === 0 && suites.length > 0;

/** "118 of 120". */
export function testsPassed({ suites }: Result): string {
  const sum = (key: 'passed' | 'failed' | 'skipped') => suites.reduce((total, suite) => total + suite[key], 0);
  return `${figure(sum('passed'))} of ${figure(sum('passed') + sum('failed') + sum('skipped'))}`;
}

/** "3 of 4 scenarios passed, 5 of 6 requirements proven, 2 findings". */
export function tally(result: Result): string {
  const { scenarios, suites, coverage, findings } = result;
  const passed = scenarios.filter(({ verdict }) => verdict === 'pass').length;
  const proven = coverage.filter(({ status }) => status === 'proven').length;
  const open = findings.filter(({ delta }) => delta !== 'RESOLVED').length;
  return [
    !isSuitesAlone(result) && `${passed} of ${scenarios.length} scenarios passed`,
    suites.length > 0 && `${testsPassed(result)} tests passed`,
    coverage.length > 0 && `${proven} of ${coverage.length} requirements proven`,
    open > 0 && count(open, 'finding'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** One cause blocks many scenarios, and is said once. */
export function blockers({ scenarios }: Result): { blocker: Blocker; ids: string[] }[] {
  const groups = Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason);
  const label = ({ spec, id }: ScenarioResult) =>
    scenarios.some((other) => other.id === id && other.spec !== spec) ? `${id} (${spec})` : id;
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first?.blockedBy) return [];
    const reason = `${first.blockedBy.reason} ${onBaseNote(first)}`.trimEnd();
    return [{ blocker: { ...first.blockedBy, reason }, ids: [first, ...others].map(label) }];
  });
}
