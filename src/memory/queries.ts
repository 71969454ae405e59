/** What `findings` and the MCP server read out of a state. */
import { ageInDays, type Delta, type KnownFinding } from '../core/memory.ts';
import { type Severity, severities } from '../core/result.ts';
import { mostPressingFirst } from '../judge/delta.ts';
import type { State } from './state.ts';

export const statuses = ['open', 'resolved', 'accepted', 'all'] as const;

export interface FindingFilter {
  status?: (typeof statuses)[number];
  /** This or worse. */
  severity?: Severity;
  delta?: Delta;
  rule?: string;
  spec?: string;
}

export function listFindings(
  { ledger }: State,
  filter: FindingFilter,
  now: string,
): (KnownFinding & { ageDays: number })[] {
  const { severity = 'trivial', delta, rule, spec, status = delta === 'RESOLVED' ? 'resolved' : 'open' } = filter;
  return ledger.findings
    .filter((finding) => (status === 'all' ? finding.status !== 'suspected' : finding.status === status))
    .filter((finding) => severities.indexOf(finding.severity) <= severities.indexOf(severity))
    .filter((finding) => delta === undefined || finding.delta === delta)
    .filter(
      (finding) =>
        rule === undefined || [finding.rule, finding.check, `${finding.rule}/${finding.check}`].includes(rule),
    )
    .filter(({ places }) => spec === undefined || places.some((place) => place.spec.includes(spec)))
    .map((finding) => {
      const end = finding.status === 'resolved' ? finding.resolvedAt : undefined;
      return { ...finding, ageDays: ageInDays(finding.openedAt, end ?? now) };
    })
    .sort(mostPressingFirst);
}

export function trendsOf({ history }: State, runs: number) {
  const recent = history.slice(-runs);
  const total = (delta: Delta) => recent.reduce((sum, { changes }) => sum + (changes[delta]?.length ?? 0), 0);
  const byVerdict = [...Map.groupBy(recent, ({ verdict }) => verdict)].map(([verdict, all]) => [verdict, all.length]);
  return {
    runs: recent.length,
    verdicts: Object.fromEntries(byVerdict),
    findings: { NEW: total('NEW'), REGRESSED: total('REGRESSED'), RESOLVED: total('RESOLVED') },
    points: recent.map(({ run, at, verdict, open, passed, scenarios, durationMs }) => ({
      run,
      at,
      verdict,
      open,
      passed,
      scenarios,
      durationMs,
    })),
  };
}
