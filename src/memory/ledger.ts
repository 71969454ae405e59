/** Folds a run into the ledger. It builds on the ledger as it is now, which another run may have changed meanwhile. */

import { findScenario, type KnownFinding, type Quarantine } from '../core/memory.ts';
import { allSteps, type RunRecord } from '../core/record.ts';
import { type Finding, isFailure, type Result, type ScenarioResult, severities } from '../core/result.ts';
import { suiteKey } from '../core/suite.ts';
import { unmerged } from '../judge/findings/merged-findings.ts';
import { isOutOfVerdict } from '../judge/quarantine.ts';
import { keyOf, type RunScenario, scenariosOf, specKeysOf } from '../judge/run-scenarios.ts';
import { testsOf } from '../judge/tests.ts';
import { digest, type KnownScenario, type KnownTest, type Ledger, type State, withRun } from './state.ts';

export interface FinishedRun {
  record: RunRecord;
  result: Result;
  project: string;
  /** The specs that the config names. */
  configured?: string[];
  commit: string | null;
  url?: string;
  /** The SHA-256 of the proof's manifest. */
  manifest: string;
  report: string;
  profile: Record<string, unknown>;
}

const most = { places: 20, routes: 20 };

export function remember(earlier: State | undefined, finished: FinishedRun, key?: string): State {
  const { record, result, project, commit, url, manifest, report, profile } = finished;
  const before = earlier?.ledger;
  const tests = testsOf(record);
  const scenarios = [...scenariosOf(record), ...tests.filter(({ id, suite }) => id === suite.name)];
  const run = (earlier?.history.length ?? 0) + 1;
  const specs = specKeysOf(record);
  const ledger: Ledger = {
    project,
    established: before?.established || scenarios.some((one) => wasChecked(one.result)),
    findings: foldFindings(before?.findings ?? [], result, [...scenarios, ...tests]),
    audits: [...new Set([...(before?.audits ?? []), ...record.settings.audits])],
    quarantine: foldQuarantine(before?.quarantine ?? [], result),
    scenarios: [
      ...(before?.scenarios ?? []).filter(
        ({ spec }) => !specs.includes(spec) && !record.baseline?.goneSpecs.includes(spec),
      ),
      ...scenarios.map((scenario) => knownScenario(before, scenario, result.startedAt, commit)),
    ],
    tests: foldTests(before?.tests, record, result),
    unproven: [
      ...(before?.unproven ?? []).filter(({ spec }) => record.settings.partial || !specs.includes(spec)),
      ...result.coverage
        .filter(
          ({ status, scenarios: named }) => !record.settings.partial && status === 'not-verified' && named.length === 0,
        )
        .map(({ spec, id }) => ({ spec: record.specs.find(({ path }) => path === spec)?.key ?? spec, id })),
    ],
    latest: {
      run,
      specs: [...new Set([...specs, ...(finished.configured ?? [])])],
      reasons: result.reasons,
      notExecuted: result.notExecuted.length,
      report,
      profile,
    },
  };
  const changed = result.findings.filter(({ delta }) => delta && delta !== 'STILL_OPEN');
  const changes = [...Map.groupBy(changed, ({ delta }) => delta)].map(([delta, all]) => [
    delta,
    all.map(({ id }) => id),
  ]);
  const entry = {
    run,
    at: result.startedAt,
    commit,
    url,
    verdict: result.verdict,
    partial: record.settings.partial,
    durationMs: result.durationMs,
    scenarios: result.scenarios.length,
    passed: result.scenarios.filter(({ verdict }) => verdict === 'pass').length,
    open: new Set(ledger.findings.filter(({ status }) => status === 'open').map(({ id, group }) => group ?? id)).size,
    changes: Object.fromEntries(changes),
    findings: digest(result.findings),
    manifest,
  };
  return withRun(earlier, ledger, entry, key);
}

const wasChecked = (result: ScenarioResult | undefined) => /^(pass|partial|fail|flaky)$/.test(result?.verdict ?? '');

function knownScenario(
  before: Ledger | undefined,
  scenario: RunScenario,
  at: string,
  commit: string | null,
): KnownScenario {
  const { result } = scenario;
  const old = findScenario(before?.scenarios ?? [], scenario);
  const isPending = !wasChecked(result) && (!before?.established || old?.pending);
  const hasProse = allSteps(result?.steps ?? []).some(({ status }) => status === 'prose');
  const unchecked = result?.verdict !== 'skipped' && (!wasChecked(result) || hasProse);
  const last = result && { verdict: result.verdict, unchecked, at, commit, durationMs: Math.round(result.durationMs) };
  const took = Math.max(1, last?.durationMs ?? 0);
  const isSimilar = old?.weightMs !== undefined && Math.abs(took - old.weightMs) < Math.max(250, old.weightMs / 2);
  const weightMs = wasChecked(result) && !isSimilar ? took : old?.weightMs;
  return { ...keyOf(scenario), last: last ?? old?.last, weightMs, ...(isPending && { pending: true }) };
}

function foldTests(
  before: KnownTest[] | undefined,
  { suites, baseline }: RunRecord,
  result: Result,
): KnownTest[] | undefined {
  if (!before && !suites) return undefined;
  const ran = result.suites.filter(({ blockedBy }) => !blockedBy);
  const isKept = ({ suite }: KnownTest) =>
    !ran.some(({ name }) => name === suite) && !baseline?.goneSpecs.includes(suiteKey(suite));
  const fresh = ran.flatMap(({ name: suite, tests }) => {
    const verdicts = new Map(tests.map(({ name, verdict }) => [name, verdict]));
    const all = suites?.find(({ name }) => name === suite)?.tests ?? [];
    return all.map(({ name }): KnownTest => ({ suite, name, verdict: verdicts.get(name) ?? 'pass' }));
  });
  return [...(before ?? []).filter(isKept), ...fresh];
}

function foldFindings(before: KnownFinding[], result: Result, scenarios: RunScenario[]): KnownFinding[] {
  const now = result.startedAt;
  const known = new Map(before.map((finding) => [finding.id, finding]));
  const byName = new Map(scenarios.map((scenario) => [`${scenario.result?.spec}#${scenario.id}`, scenario]));
  const met = (finding: Finding, status: KnownFinding['status'], reason?: string) => {
    const { id, rule, check, message, element, delta } = finding;
    const { formerIds = [] } = finding;
    const former = formerIds.flatMap((formerId) => known.get(formerId) ?? []);
    const old = known.get(id) ?? former.find(({ status: was }) => was === 'open') ?? former[0];
    for (const formerId of formerIds) known.delete(formerId);
    const open = old?.status === 'open' || old?.status === 'accepted' ? old : undefined;
    const places = finding.scenarios.flatMap((name) => byName.get(`${name.spec}#${name.id}`) ?? []).map(keyOf);
    const elsewhere = open?.places.filter((place) => !findScenario(places, place)) ?? [];
    // The worst that it has been, so that a measurement which hovers at a bound regresses once.
    const worst = severities.find((one) => one === finding.severity || (one === open?.severity && !isFailure(finding)));
    known.set(id, {
      id,
      rule,
      check,
      severity: worst ?? finding.severity,
      message,
      element,
      delta,
      status,
      reason,
      class: finding.class,
      group: finding.group,
      routes: [...new Set([...finding.routes, ...(open?.routes ?? [])])].slice(0, most.routes),
      gating: finding.failsRun === true || (open?.gating === true && !isFailure(finding)),
      openedAt: open?.openedAt ?? now,
      lastSeenAt: now,
      resolvedAt: old?.resolvedAt,
      places: [...places, ...elsewhere].slice(0, most.places),
    });
  };

  // A suspicion lasts for one run.
  for (const old of before.filter(({ status, lastSeenAt }) => status === 'suspected' && lastSeenAt < now)) {
    if (old.resolvedAt) known.set(old.id, { ...old, status: 'resolved', delta: 'RESOLVED' });
    else known.delete(old.id);
  }
  for (const finding of unmerged(result.ignored)) {
    const old = known.get(finding.id);
    if (finding.checked !== false) met(finding, finding.suspected ? 'suspected' : 'accepted', finding.reason);
    else if (old) known.set(old.id, { ...old, status: 'accepted', reason: finding.reason });
  }
  for (const finding of unmerged(result.findings)) {
    const old = known.get(finding.id);
    if (finding.delta !== 'RESOLVED' && finding.checked !== false) met(finding, 'open');
    else if (old && finding.checked === false)
      known.set(old.id, { ...old, status: 'open', delta: 'STILL_OPEN', reason: undefined });
    // A run that began later may have met it again.
    else if (old && old.lastSeenAt <= now)
      known.set(old.id, {
        ...old,
        status: 'resolved',
        delta: 'RESOLVED',
        gating: false,
        resolvedAt: now,
        reason: undefined,
      });
  }
  return [...known.values()];
}

function foldQuarantine(before: Quarantine[], { quarantine }: Result): Quarantine[] {
  const decided = quarantine.filter(({ ran, status }) => ran || status === 'lifted');
  const standing = decided.filter((entry) => isOutOfVerdict(entry) || entry.status === 'expired');
  return [
    ...before.filter((entry) => !findScenario(decided, entry)),
    ...standing.map(({ status: _status, ran: _ran, ...entry }) => entry),
  ];
}
