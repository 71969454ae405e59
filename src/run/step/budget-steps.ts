import type { Budgets, Timing } from '../../core/budgets.ts';
import type { NetworkEntry } from '../../core/page.ts';
import { isStream, pathOf } from '../../core/page.ts';
import type { StepRecord } from '../../core/record.ts';
import { budgetClaims } from '../../judge/budgets.ts';
import { judgeClaim } from '../../runtime/claim.ts';
import type { Attempt } from '../attempt.ts';

/** A budget is reported as a step of its own. It can fail a scenario, but proves no requirement. */
export function budgetSteps(attempt: Attempt, budgets: Budgets, line: number): StepRecord[] {
  const { calls, browsers, network } = attempt.state;
  const navigations = browsers.flatMap(({ traffic }) => traffic.navigations);
  const type = browsers.length ? 'ui' : 'api';
  return budgetClaims(budgets, [...calls, ...network.filter(isTimedCall).map(timingOf)], navigations).map((claim) => {
    const { outcome, code, expected, actual } = judgeClaim(claim);
    const record: StepRecord = {
      text: `Budget: ${expected}`,
      line,
      phase: 'main',
      expectation: false,
      proves: [],
      type,
      claim,
      status: outcome === 'held' ? 'passed' : 'failed',
      code,
      expected,
      actual,
      evidence: [attempt.files.transcript(type)],
      exhibits: [],
      startMs: attempt.elapsedMs,
      durationMs: 0,
    };
    for (const listener of attempt.listeners) listener.stepSettled?.(record);
    return record;
  });
}

function isTimedCall({ toApp, type, status, slowNetwork, failure, longPoll }: NetworkEntry): boolean {
  if (longPoll) return false;
  return toApp && /document|fetch|xhr/.test(type) && !slowNetwork && (status !== undefined || !failure);
}

/** A stream never ends, so it is timed to its first byte. */
function timingOf(entry: NetworkEntry): Timing {
  const value = isStream(entry) ? (entry.waitMs ?? entry.timeMs) : entry.timeMs;
  return { what: `${entry.method} ${pathOf(entry.url)}`, value };
}
