/** The state as one answer. */

import type { RunVerdict } from '../core/result.ts';
import { isSuiteKey } from '../core/suite.ts';
import { formatAge } from '../core/text/duration.ts';
import { count, listOf } from '../core/text/wording.ts';
import type { Run, State } from './state.ts';

export interface Freshness {
  now: number;
  maxAgeMs: number;
  /** The commit that is being asked about, or the start of it. */
  commit?: string;
}

export interface Standing {
  /** That of the last run, or worse for what earlier runs left open. */
  verdict: RunVerdict;
  reasons: string[];
  /** Why the verdict may no longer hold. */
  stale: string | null;
  last: Run;
}

export function standingOf({ ledger, history }: State, freshness: Freshness): Standing {
  const last = history.at(-1) as Run;
  const { findings, scenarios, quarantine, latest } = ledger;
  const open = findings.filter(({ status }) => status === 'open');
  const gating = open.filter((finding) => finding.gating);
  // A run of one scenario, or of another spec, does not speak for the rest.
  const relevant = scenarios.filter(
    ({ spec, last: its }) => latest.specs.includes(spec) || (last.commit !== null && its?.commit === last.commit),
  );
  const unchecked = relevant.filter(({ last: its }) => its?.unchecked);
  const unknown = latest.specs.filter((name) => !scenarios.some(({ spec }) => spec === name)).map((id) => ({ id }));
  const neverRun = [...relevant.filter(({ last: its }) => !its), ...unknown];
  const say = (items: { id: string }[], noun: string, what: string) =>
    items.length ? [`${count(items.length, noun)} ${what}: ${listOf(items.map(({ id }) => id))}.`] : [];
  const own = (verdict: RunVerdict) => (last.verdict === verdict ? latest.reasons : []);
  const causes: [RunVerdict, string[]][] = [
    ['blocked', own('blocked')],
    ['fail', last.verdict === 'fail' ? latest.reasons : say(gating, 'finding', 'that failed a run, not yet fixed')],
    [
      'blocked',
      say(
        unchecked,
        unchecked.some(({ spec }) => isSuiteKey(spec)) ? 'check' : 'scenario',
        'that could not be checked when last tried',
      ),
    ],
    [
      'blocked',
      say(
        ledger.unproven.filter(({ spec }) => latest.specs.includes(spec)),
        'requirement',
        'with no evidence',
      ),
    ],
    [
      'pass-with-risks',
      last.verdict === 'pass-with-risks'
        ? latest.reasons
        : [
            ...say(open, 'finding', 'open'),
            ...say(
              quarantine.filter(({ spec }) => !isSuiteKey(spec)),
              'scenario',
              'in quarantine',
            ),
            ...say(
              quarantine.filter(({ spec }) => isSuiteKey(spec)),
              'test',
              'in quarantine',
            ),
            ...say(neverRun, 'check', 'never run'),
          ],
    ],
  ];
  const [verdict, reasons] = causes.find(([, found]) => found.length > 0) ?? [last.verdict, []];
  const current = relevant.filter(({ spec }) => latest.specs.includes(spec));
  const checks = [
    { id: 'The last run', last },
    ...current.map(({ id, last: its }) => ({ id: `The last run of ${id}`, last: its })),
  ];
  const stale = checks.map(({ id, last: its }) => its && staleness(id, its, freshness)).find(Boolean);
  return { verdict, reasons, stale: stale ?? null, last };
}

function staleness(what: string, { at, commit }: Pick<Run, 'at' | 'commit'>, wanted: Freshness): string | undefined {
  const ageMs = wanted.now - Date.parse(at);
  if (ageMs > wanted.maxAgeMs)
    return `${what} is ${formatAge(ageMs)} old, and ${formatAge(wanted.maxAgeMs)} is allowed.`;
  const [sha, edits] = commit?.split('+') ?? [];
  const [wantedSha, wantedEdits] = wanted.commit?.split('+') ?? [];
  if (wantedSha === undefined) return undefined;
  if (sha?.startsWith(wantedSha))
    return edits && edits !== wantedEdits ? `${what} was of uncommitted edits that are no longer there.` : undefined;
  return `${what} was of ${commit ? `commit ${commit.slice(0, 7)}` : 'no commit'}, and not of ${wantedSha.slice(0, 7)}.`;
}
