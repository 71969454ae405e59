import type { Blocker, Result, ScenarioResult } from '../core/result.ts';
import { count } from '../core/text/wording.ts';
import { onBaseNote } from './delta.ts';

const order = ['fail', 'flaky', 'blocked', 'not-verified', 'partial', 'skipped', 'pass'];

export function failuresFirst(scenarios: ScenarioResult[]): ScenarioResult[] {
  return scenarios.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}

/** "3 of 4 scenarios passed, 5 of 6 requirements proven, 2 findings". */
export function tally({ scenarios, coverage, findings }: Result): string {
  const passed = scenarios.filter(({ verdict }) => verdict === 'pass').length;
  const proven = coverage.filter(({ status }) => status === 'proven').length;
  const open = findings.filter(({ delta }) => delta !== 'RESOLVED').length;
  return [
    `${passed} of ${scenarios.length} scenarios passed`,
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
