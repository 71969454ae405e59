import type { Budgets, Timing } from '../core/budgets.ts';
import type { ComparisonClaim } from '../core/claim.ts';
import { type Navigation, pathOf, vitalNames } from '../core/page.ts';
import { formatQuantity } from '../core/text/quantity.ts';

/** One claim for each budget that has something to time: the slowest page load or call is within it. */
export function budgetClaims(budgets: Budgets, calls: Timing[], navigations: Navigation[]): ComparisonClaim[] {
  return (['response time', ...vitalNames] as const).flatMap((name): ComparisonClaim[] => {
    const limit = budgets[name];
    if (limit === undefined) return [];
    const ofPage = ({ url, vitals, ageMs }: Navigation): Timing[] => {
      const unfinished = name === 'load time' && ageMs > limit ? ageMs : undefined;
      const value = name === 'response time' ? undefined : (vitals[name] ?? unfinished);
      return value === undefined ? [] : [{ what: pathOf(url), value }];
    };
    const timings = name === 'response time' ? calls : navigations.flatMap(ofPage);
    const [slowest] = timings.toSorted((a, b) => b.value - a.value);
    if (!slowest) return [];
    const type = name === 'CLS' ? 'number' : 'ms';
    const text = type === 'ms' ? `${limit}ms` : formatQuantity(limit, type);
    const note = timings.length > 1 ? `${slowest.what}, the worst of ${timings.length}` : slowest.what;
    return [
      {
        kind: 'comparison',
        subject: name,
        operator: 'is at most',
        operand: { text, json: [text] },
        reading: { type, values: [slowest.value], note },
      },
    ];
  });
}
