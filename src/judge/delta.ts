/** Sets a run's findings against the baseline. */

import { defaultAudits, isAuditOn } from '../audits/audits.ts';
import { ageInDays, type Baseline, type Delta, deltas, findScenario, type KnownFinding } from '../core/memory.ts';
import type { RunRecord } from '../core/record.ts';
import { type Finding, isFailure, isMajor, type Result, severities } from '../core/result.ts';
import { isGone, needsSecondLook, wasRechecked } from './findings/recheck.ts';
import { patternFor } from './findings/routes.ts';
import { wasFoundAgain } from './findings/second-look.ts';
import type { RunScenario } from './run-scenarios.ts';

type Findings = Pick<Result, 'findings' | 'ignored'>;

const suspicion = 'It is a measurement near its limit, measured once. It counts if the next run measures it too.';

export function withDeltas(
  record: RunRecord,
  baseline: Baseline,
  scenarios: RunScenario[],
  met: Findings,
): Findings & { unchecked: number } {
  const now = record.startedAt;
  const known = new Map(baseline.findings.map((finding) => [finding.id, finding]));
  const findings: Finding[] = [];
  const ignored = [...met.ignored];
  const pending = new Set(
    scenarios
      .filter((scenario) => findScenario(baseline.pending, scenario)?.fingerprint === scenario.fingerprint)
      .map(({ result, id }) => `${result?.spec}#${id}`),
  );
  const renamed = new Set<string>();
  let unchecked = 0;

  for (const finding of met.findings) {
    const former = known.has(finding.id) ? [] : formerSelves(finding, baseline, record.routes);
    const before = known.get(finding.id) ?? former.find(isOpen) ?? former[0];
    for (const { id } of former) renamed.add(id);
    const isNewAudit =
      !isAuditOn(finding.rule, baseline.audits ?? defaultAudits(1)) && !defaultAudits(1).includes(finding.rule);
    const isPending =
      finding.scenarios.length > 0 && finding.scenarios.every(({ spec, id }) => pending.has(`${spec}#${id}`));
    const isFirstLook = !before && (isNewAudit || isPending);
    const delta = baseline.established && !isFirstLook ? deltaOf(finding, before) : null;
    if (delta && delta !== 'STILL_OPEN' && before?.status !== 'suspected' && finding.mayBeNoise) {
      ignored.push({ ...finding, reason: suspicion, suspected: true });
      continue;
    }
    const ageDays = before && isOpen(before) ? ageInDays(before.openedAt, now) : 0;
    const keepsFailing = baseline.role === 'default-branch' && before?.gating === true && isOpen(before);
    const isWorse = isMajor(finding) && (delta === 'NEW' || delta === 'REGRESSED');
    const failsRun = isFailure(finding) ? isMajor(finding) : isWorse || keepsFailing;
    findings.push({
      ...finding,
      delta,
      ageDays,
      failsRun,
      ...(former.length > 0 && { formerIds: former.map(({ id }) => id) }),
    });
  }

  const seen = new Set([...renamed, ...[...met.findings, ...met.ignored].map(({ id }) => id)]);
  for (const before of baseline.findings.filter((finding) => isOpen(finding) && !seen.has(finding.id))) {
    const recalled = recall(before, scenarios, now);
    const acceptance = record.settings.ignore.find(({ id }) => id === before.id);
    const concerned = before.places.flatMap((place) =>
      isGone(place, record, scenarios) && !record.settings.partial
        ? 'gone'
        : (findScenario(scenarios, place)?.result ?? []),
    );
    const isChecked = wasRechecked(before, record, scenarios);
    const again = isChecked && needsSecondLook(before, record, scenarios) ? wasFoundAgain(record, recalled) : false;
    // It comes and goes.
    if (again && !acceptance)
      findings.push({ ...recalled, failsRun: before.gating && baseline.role === 'default-branch' });
    else if (isChecked && (again === false || (again === undefined && !record.secondLooks)))
      findings.push({ ...recalled, delta: 'RESOLVED' });
    else if (acceptance) ignored.push({ ...recalled, checked: false, reason: acceptance.reason });
    else if (concerned.length > 0 && before.gating && baseline.role === 'default-branch') {
      // Skipping or deleting the check must not end the failure. An outage only leaves it unknown.
      const failsRun = concerned.some((result) => result === 'gone' || result.verdict !== 'blocked');
      findings.push({ ...recalled, checked: false, failsRun });
    } else if (concerned.length > 0 && before.status === 'open' && before.check !== 'flaky') unchecked++;
  }
  return { findings: findings.sort(mostPressingFirst), ignored, unchecked };
}

const isOpen = ({ status }: KnownFinding) => status === 'open' || status === 'accepted';

/** What the finding was remembered as, before its route was known to have a record's name in it. */
function formerSelves(finding: Finding, { findings }: Baseline, routes: RunRecord['routes']): KnownFinding[] {
  return findings.filter(({ rule, check, element, routes: [own = ''] }) => {
    const general = patternFor(own, routes);
    const isAlike =
      rule === finding.rule && check === finding.check && element.replace(own, () => general) === finding.element;
    return isAlike && general !== own && finding.routes.includes(general);
  });
}

function deltaOf(finding: Finding, before: KnownFinding | undefined): Delta {
  if (!before || !isOpen(before)) return before?.resolvedAt ? 'REGRESSED' : 'NEW';
  return isMajor(finding) && !isMajor(before) ? 'REGRESSED' : 'STILL_OPEN';
}

/** A finding that this run did not meet, from what is remembered of it. */
function recall(known: KnownFinding, scenarios: RunScenario[], now: string): Finding {
  const { id, rule, check, severity, message, element, routes, places, openedAt } = known;
  const results = places.flatMap((place) => findScenario(scenarios, place)?.result ?? []);
  return {
    id,
    rule,
    check,
    severity,
    message,
    element,
    routes,
    class: known.class,
    group: known.group,
    measured: '',
    required: '',
    outlines: [],
    evidence: [],
    delta: 'STILL_OPEN',
    failsRun: false,
    scenarios: results.map((result) => ({ spec: result.spec, id: result.id })),
    ageDays: ageInDays(openedAt, now),
  };
}

export function mostPressingFirst(a: Pick<Finding, 'id' | 'delta' | 'severity'>, b: typeof a): number {
  const rank = ({ delta, severity }: typeof a) =>
    deltas.indexOf(delta ?? 'STILL_OPEN') * 10 + severities.indexOf(severity);
  return rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
}
