import { allSteps, type RunRecord } from '../core/record.ts';
import type { Coverage, Finding, Result, RunVerdict, ScenarioResult } from '../core/result.ts';
import { count, listOf } from '../core/wording.ts';
import { judgeCoverage } from './coverage.ts';
import { judgeFindings } from './findings.ts';
import { listNotExecuted, unauditedPages, unreviewed } from './not-executed.ts';
import { judgeScenario } from './scenario.ts';

/** The whole result, from the record alone. */
export function judgeRun(record: RunRecord): Result {
  const judged = record.specs
    .filter(({ draft }) => !draft)
    .map((spec) => {
      const scenarios = spec.scenarios
        .filter(({ selected }) => selected)
        .map((scenario) => judgeScenario(spec.path, scenario));
      return { scenarios, coverage: judgeCoverage(spec, scenarios) };
    });
  const scenarios = judged.flatMap((spec) => spec.scenarios);
  const coverage = judged.flatMap((spec) => spec.coverage);
  const { findings, ignored } = judgeFindings(record);
  const causes = causesOf(record, scenarios, coverage, findings);
  const verdict = (['fail', 'blocked', 'pass-with-risks'] as const).find((candidate) => causes[candidate].length > 0);
  return {
    format: 1,
    verdict: verdict ?? 'pass',
    reasons: Object.values(causes).flat(),
    startedAt: record.startedAt,
    durationMs: record.durationMs,
    specs: record.specs.map(({ path, title, draft, budgets }) => ({ path, title, draft, budgets })),
    ...{ scenarios, coverage, findings, ignored },
    notExecuted: listNotExecuted(record, scenarios, coverage),
    plans: record.plans,
    repairs: record.repairs,
    usage: record.usage,
  };
}

function causesOf(record: RunRecord, scenarios: ScenarioResult[], coverage: Coverage[], findings: Finding[]) {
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
  const stopping = open.filter(({ severity, delta }) => {
    const isMajor = severity === 'critical' || severity === 'major';
    return severity === 'blocker' || (isMajor && (delta === 'NEW' || delta === 'REGRESSED'));
  });
  const objections = (verdict: RunVerdict) =>
    (record.objections ?? []).filter((objection) => objection.verdict === verdict).map(({ reason }) => reason);

  const causes: Record<Exclude<RunVerdict, 'pass'>, string[]> = {
    fail: [
      ...objections('fail'),
      ...say(having('fail'), 'scenario', 'failed'),
      ...say(having('flaky'), 'scenario', 'is flaky', 'are flaky'),
      ...say(stopping, 'finding', 'stops the run', 'stop the run'),
    ],
    blocked: [
      ...objections('blocked'),
      ...(having('skipped').length === scenarios.length ? ['No scenario ran.'] : []),
      ...say(
        empty.map(({ path }) => ({ id: path })),
        'spec',
        'has no scenarios',
        'have no scenarios',
      ),
      ...say(having('blocked'), 'scenario', 'was blocked', 'were blocked'),
      ...say(having('not-verified'), 'scenario', 'ran no expectation'),
      ...say(unfinished, 'scenario', 'has lines that were not executed', 'have lines that were not executed'),
      ...(unreviewed(record).length ? ['The visual review could not be done.'] : []),
      ...say(unproven, 'requirement', 'has no evidence', 'have no evidence'),
    ],
    'pass-with-risks': [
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
