import type { ScenarioKey } from '../core/memory.ts';
import { type Baseline, dayMs, findScenario, type Quarantine, type QuarantineResult } from '../core/memory.ts';
import type { ScenarioVerdict } from '../core/result.ts';
import { held, keyOf, type RunScenario } from './run-scenarios.ts';
import { judgeSteps } from './scenario.ts';

/** One pass among failures may be luck, and then the scenario is broken and not flaky. */
const passesOfAFlake = 2;

const tallied = (verdicts: ScenarioVerdict[]) => ({
  passes: verdicts.filter(held).length,
  failures: verdicts.filter((verdict) => verdict === 'fail').length,
});

/** An edited scenario is not the one that was measured. */
function entryFor({ quarantine }: Baseline, scenario: ScenarioKey): Quarantine | undefined {
  return findScenario(
    quarantine.filter(({ fingerprint }) => fingerprint === scenario.fingerprint),
    scenario,
  );
}

/** Whether a scenario must run once more before its quarantine can be decided. */
export function needsAnotherRun(baseline: Baseline, now: string, scenario: ScenarioKey, verdicts: ScenarioVerdict[]) {
  const { passes, failures } = tallied(verdicts);
  const last = verdicts.at(-1);
  if (passes + failures >= baseline.flakes.runs || !(held(last) || last === 'fail')) return false;
  const entry = entryFor(baseline, scenario);
  if (entry && entry.until > now) return passes === 0;
  return baseline.role === 'default-branch' && (entry !== undefined || (passes > 0 && failures > 0));
}

export function isOutOfVerdict({ status }: QuarantineResult): boolean {
  return status === 'added' || status === 'kept' || status === 'renewed';
}

export function judgeQuarantine(baseline: Baseline, now: string, scenarios: RunScenario[]): QuarantineResult[] {
  const { role, flakes } = baseline;
  const matched = new Set<Quarantine>();
  const ofThisRun = scenarios.flatMap((scenario): QuarantineResult[] => {
    const { result } = scenario;
    if (!result) return [];
    const entry = entryFor(baseline, scenario);
    const { passes, failures } = tallied(scenario.record.attempts.map((attempt) => judgeSteps(attempt).verdict));
    const isMeasured = role === 'default-branch' && passes + failures >= flakes.runs;
    const isFlake = isMeasured && failures > 0 && passes >= passesOfAFlake;
    const until = new Date(Date.parse(now) + flakes.days * dayMs).toISOString();
    const measured = { ...keyOf(scenario), until, runs: passes + failures, failures, ran: true };
    if (!entry) return isFlake ? [{ ...measured, since: now, renewals: 0, status: 'added' }] : [];

    matched.add(entry);
    const as = (status: QuarantineResult['status']) => [{ ...entry, ...keyOf(scenario), status, ran: true }];
    if (entry.until > now) return as(failures > 0 && passes === 0 ? 'lifted' : 'kept');
    if (isFlake) return [{ ...measured, since: entry.since, renewals: entry.renewals + 1, status: 'renewed' }];
    return as(isMeasured ? (failures === 0 ? 'released' : 'lifted') : 'expired');
  });
  const others = baseline.quarantine
    .filter((entry) => !matched.has(entry))
    .map((entry): QuarantineResult => {
      const current = findScenario(scenarios, entry);
      const specRan = scenarios.some(({ spec }) => spec === entry.spec);
      const isGone = baseline.goneSpecs.includes(entry.spec) || (specRan && (!current || current.result !== undefined));
      return { ...entry, ran: false, status: isGone ? 'lifted' : entry.until > now ? 'kept' : 'expired' };
    });
  return [...others, ...ofThisRun];
}
