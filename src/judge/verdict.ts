import { leakDefect } from '../audits/secret.ts';
import { findScenario, type QuarantineResult } from '../core/memory.ts';
import { type AttemptRecord, allSteps, type RunRecord } from '../core/record.ts';
import {
  type Coverage,
  type Finding,
  isFailure,
  type Result,
  type RunVerdict,
  type ScenarioResult,
  type ScenarioVerdict,
} from '../core/result.ts';
import { count, listOf } from '../core/text/wording.ts';
import { againstBase, baseObjections, onBase } from './base.ts';
import { withBlame } from './blame.ts';
import { judgeChanges } from './changes/changes.ts';
import { breakFindings, comparedCounts, comparisonObjections, notCompared } from './changes/outcome.ts';
import { judgeCoverage } from './coverage.ts';
import { mostPressingFirst, withDeltas } from './delta.ts';
import { classify, scenarioFindings } from './failures.ts';
import { findingId, judgeFindings } from './findings/findings.ts';
import { merged } from './findings/merged-findings.ts';
import { withoutFlukes } from './findings/second-look.ts';
import { leftOutLines, listNotExecuted, unauditedPages, unreviewed } from './not-executed.ts';
import { isOutOfVerdict, judgeQuarantine } from './quarantine.ts';
import { held, type RunScenario, scenariosOf } from './run-scenarios.ts';
import { judgeSteps } from './scenario.ts';
import { judgeSuites, suiteObjections, testsNotExecuted } from './suites.ts';
import { testsOf } from './tests.ts';
import { judgeUntested, untestedEntries, untestedObjections } from './untested.ts';

/** The whole result, from the record alone. */
export function judgeRun(facts: RunRecord): Result {
  const record = withBlame(facts);
  const { baseline, startedAt } = record;
  const [written, tests] = [scenariosOf(record), testsOf(record)];
  const all = [...written, ...tests];
  const quarantine = baseline ? judgeQuarantine(baseline, startedAt, all) : [];
  annotate(record, all, quarantine);
  const scenarios = written.flatMap(({ result }) => result ?? []);
  const suites = judgeSuites(record, tests);
  const untested = judgeUntested(record);
  const coverage = record.specs
    .filter(({ draft }) => !draft)
    .flatMap((spec) => judgeCoverage(spec, scenarios.filter((scenario) => scenario.spec === spec.path).map(atItsBest)));
  const { unchecked, ...places } = findingsOf(record, all);
  // A proof of the first release lists each place.
  const [findings, ignored] = record.rules
    ? [merged(places.findings), merged(places.ignored)]
    : [places.findings, places.ignored];
  const { comparisons = [] } = record;
  const changes = judgeChanges(comparisons, record.settings.ignore);
  const objections = [
    ...(record.objections ?? []),
    ...comparisonObjections(comparisons, changes),
    ...suiteObjections(suites, tests),
    ...untestedObjections(record, untested),
  ];
  const causes = causesOf({ ...record, objections }, scenarios, coverage, { findings, unchecked });
  const verdict = (['fail', 'blocked', 'pass-with-risks'] as const).find((one) => causes[one].length > 0) ?? 'pass';
  const open = findings.filter(({ delta }) => delta !== 'RESOLVED').length + unchecked;
  return {
    format: 1,
    verdict,
    reasons: Object.values(causes).flat(),
    startedAt,
    durationMs: record.durationMs,
    specs: record.specs.map(({ path, title, draft, budgets }) => ({ path, title, draft, budgets })),
    scenarios,
    suites,
    coverage,
    findings: [...breakFindings(changes), ...findings],
    ignored,
    quarantine,
    ...(record.settings.quick && { quick: true }),
    base: record.base?.commit ?? null,
    changes,
    compared: comparedCounts(comparisons),
    memory: baseline && {
      role: baseline.role,
      compared: baseline.established,
      unchecked,
      trend: [...baseline.trend, { run: (baseline.trend.at(-1)?.run ?? 0) + 1, at: startedAt, verdict, open }],
    },
    ...untested,
    causes: record.causes ?? [],
    notExecuted: [
      ...untestedEntries(record, untested),
      ...listNotExecuted(record, scenarios, coverage),
      ...testsNotExecuted(record),
      ...notCompared(comparisons),
    ],
    plans: record.plans,
    repairs: record.repairs,
    usage: record.usage,
  };
}

function annotate(record: RunRecord, all: RunScenario[], quarantine: QuarantineResult[]): void {
  for (const { result } of all)
    if (result) Object.assign(result, classify(record, result), record.base && { onBase: onBase(record.base, result) });
  for (const entry of quarantine.filter((candidate) => candidate.ran && isOutOfVerdict(candidate))) {
    const { result } = findScenario(all, entry) ?? {};
    if (result) result.quarantinedUntil = entry.until;
  }
}

/** A quarantined flake proves what its passing attempt proves. */
function atItsBest(scenario: ScenarioResult): ScenarioResult {
  const passing = scenario.quarantinedUntil ? scenario.attempts.find(({ verdict }) => held(verdict)) : undefined;
  return scenario.verdict === 'flaky' ? { ...scenario, ...passing } : scenario;
}

/** A blocked attempt may have met an outage's error pages and failed requests, and a quarantined flake its own. */
function excusedAttempts({ record: { attempts }, result }: RunScenario): AttemptRecord[] {
  const excuses: ScenarioVerdict[] = result?.quarantinedUntil ? ['blocked', 'fail'] : ['blocked'];
  return attempts.filter((attempt) => excuses.includes(judgeSteps(attempt).verdict));
}

function findingsOf(record: RunRecord, all: RunScenario[]) {
  const { baseline, base, settings } = record;
  const audited = judgeFindings(record, new Set(all.flatMap(excusedAttempts)));
  const met = withoutFlukes(record, audited);
  for (const finding of scenarioFindings(all, baseline !== null)) {
    // A scenario that fails cannot be accepted, only fixed or skipped.
    const rule = settings.ignore.find(
      ({ id, rule }) => finding.rule === 'skip' && (id ? id === finding.id : rule === 'skip'),
    );
    if (rule) met.ignored.push({ ...finding, reason: rule.reason });
    else met.findings.push(finding);
  }
  const compared = baseline ? withDeltas(record, baseline, all, met) : { ...met, unchecked: 0 };
  const brought = new Set(record.leaks?.filter(({ isNew }) => isNew).map((leak) => findingId(leakDefect(leak))));
  if (!base || !(base.findings || brought.size > 0)) return compared;
  const findings = compared.findings.map(
    (finding): Finding =>
      brought.has(finding.id) ? { ...finding, delta: 'NEW', failsRun: true } : againstBase(base, finding),
  );
  return { ...compared, findings: findings.sort(mostPressingFirst) };
}

function causesOf(
  record: RunRecord,
  scenarios: ScenarioResult[],
  coverage: Coverage[],
  { findings, unchecked }: Pick<Result, 'findings'> & { unchecked: number },
) {
  const { partial } = record.settings;
  const say = (items: { id: string; spec?: string }[], noun: string, one: string, many = one): string[] => {
    const repeats = (id: string) => items.filter((item) => item.id === id).length > 1;
    const ids = listOf(items.map(({ id, spec }) => (spec && repeats(id) ? `${id} (${spec})` : id)));
    return items.length ? [`${count(items.length, noun)} ${items.length === 1 ? one : many}: ${ids}.`] : [];
  };
  const having = (...verdicts: string[]) => scenarios.filter(({ verdict }) => verdicts.includes(verdict));
  const withStep = (status: string) =>
    having('partial').filter(({ steps }) => allSteps(steps).some((step) => step.status === status));
  // A partial scenario that has no manual step to explain it has something left that nobody checked.
  const unfinished = having('partial').filter(({ steps }) =>
    allSteps(steps).some(({ status }) => status === 'prose' || status === 'skipped'),
  );
  const unproven = coverage.filter(
    ({ status, scenarios: named }) => status === 'not-verified' && (!partial || named.length > 0),
  );
  const empty = record.specs.filter((spec) => !partial && !spec.draft && spec.scenarios.length === 0);
  const open = findings.filter(({ delta }) => delta !== 'RESOLVED');
  // A scenario that failed in this run is a cause already.
  const stopping = open.filter(
    ({ severity, failsRun, rule, checked }) =>
      severity === 'blocker' || (failsRun && (!isFailure({ rule }) || checked === false)),
  );
  const isSuitesAlone = record.suites?.some(({ selected }) => selected) && (partial || record.specs.length === 0);
  const quarantined = scenarios.filter(({ quarantinedUntil }) => quarantinedUntil);

  const objections = (verdict: RunVerdict) =>
    [
      ...(record.objections ?? []),
      ...(record.base ? baseObjections(record.base, scenarios, record.shard !== undefined) : []),
    ]
      .filter((objection) => objection.verdict === verdict)
      .map(({ reason }) => reason);

  const causes: Record<Exclude<RunVerdict, 'pass'>, string[]> = {
    fail: [
      ...objections('fail'),
      ...say(having('fail'), 'scenario', 'failed'),
      ...say(
        having('flaky').filter((flake) => !quarantined.includes(flake)),
        'scenario',
        'is flaky',
        'are flaky',
      ),
      ...say(stopping, 'finding', 'stops the run', 'stop the run'),
      ...(stopping.some(({ checked }) => checked === false)
        ? [
            'A finding that failed an earlier run was not checked in this one. If its check is gone for good, accept its id under "ignore".',
          ]
        : []),
    ],
    blocked: [
      ...objections('blocked'),
      ...(having('skipped').length === scenarios.length && !isSuitesAlone ? ['No scenario ran.'] : []),
      ...say(
        empty.map(({ path }) => ({ id: path })),
        'spec',
        'has no scenarios',
        'have no scenarios',
      ),
      ...say(having('blocked'), 'scenario', 'was blocked', 'were blocked'),
      ...say(having('not-verified'), 'scenario', 'ran no expectation'),
      ...say(unfinished, 'scenario', 'has lines that were not executed', 'have lines that were not executed'),
      ...say(
        (partial ? [] : leftOutLines(record)).map(({ file, line }) => ({ id: `${file}:${line}` })),
        'line',
        'belongs to no scenario',
        'belong to no scenario',
      ),
      ...(unreviewed(record).length ? ['The visual review could not be done.'] : []),
      ...say(unproven, 'requirement', 'has no evidence', 'have no evidence'),
    ],
    'pass-with-risks': [
      ...objections('pass-with-risks'),
      ...say(quarantined, 'scenario', 'is quarantined', 'are quarantined'),
      ...(unchecked ? [`${count(unchecked, 'open finding')} could not be checked again.`] : []),
      ...say(having('skipped'), 'scenario', 'is skipped', 'are skipped'),
      ...say(
        record.plans.filter(({ source }) => source === 'pull-request'),
        'scenario',
        "ran a plan that this pull request edits, which is the implementer's word",
      ),
      ...say(withStep('manual'), 'scenario', 'needs a manual check', 'need a manual check'),
      ...(unauditedPages(record).length ? ['Some pages could not be audited.'] : []),
      ...(open.length ? [`${count(open.length, 'finding')} ${open.length === 1 ? 'is' : 'are'} open.`] : []),
    ],
  };
  return causes;
}
