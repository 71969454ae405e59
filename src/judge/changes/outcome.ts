/** What a comparison means for the verdict, the findings and the list of what was not executed. */

import type { Change } from '../../core/change.ts';
import type { Comparison, InputRun } from '../../core/comparison.ts';
import type { Objection } from '../../core/record.ts';
import type { Finding, NotExecuted, Result } from '../../core/result.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { entriesOf } from './changes.ts';
import { pairedRuns, scenesOf, sightingsOf } from './sightings.ts';

export function breakFindings(changes: Change[]): Finding[] {
  return changes
    .filter(({ breaking }) => breaking)
    .map(({ id, kind, check, message, places, scenarios, evidence }) => ({
      id,
      rule: `change/${kind}`,
      check,
      severity: kind === 'access' || kind === 'exposure' ? 'critical' : 'major',
      message,
      element: '',
      measured: '',
      required: 'as on the base commit',
      routes: [
        ...new Set(places.map((place) => place.replace(/^[A-Z]+ (?=\/)/, '')).filter((place) => place.startsWith('/'))),
      ],
      scenarios,
      outlines: [],
      delta: 'NEW',
      ageDays: null,
      failsRun: true,
      evidence,
    }));
}

/** The breaks that showed once, and that no later round bore out or cleared. */
function unsettledBreaks(comparison: Comparison): string[] {
  const { confirmed, suspected } = sightingsOf(comparison);
  const isOpen = (one: (typeof suspected)[number]) =>
    one.breaks && !confirmed.some(({ kind, cause }) => kind === one.kind && cause === one.cause);
  return entriesOf(suspected.filter(isOpen)).flatMap(([first]) => (first ? `${first.subject} ${first.says}` : []));
}

export function comparisonObjections(comparisons: Comparison[], changes: Change[]): Objection[] {
  const breaks = changes.filter(({ breaking }) => breaking);
  const approved = changes.filter(({ meant }) => meant?.startsWith('Approved'));
  const how = comparisons.find(({ approval }) => approval)?.approval?.how ?? '';
  const canBeExpected = breaks.some(({ kind }) => !/access|exposure|speed/.test(kind));
  const remedy = `If that is meant, ${canBeExpected ? 'add a scenario that expects it, or have' : 'have'} a maintainer approve it. ${how}`;
  const places = listOf([...new Set(breaks.flatMap((one) => one.places))], 3);
  const broken = `The change breaks ${count(breaks.length, 'thing')} that its base had, on ${places}. ${remedy}`;
  const risks = comparisons.flatMap(({ leftOut }) => leftOut.filter(({ isRisk }) => isRisk).map(({ why }) => why));
  const objections = (verdict: Objection['verdict'], reasons: string[]) =>
    reasons.map((reason) => ({ verdict, reason }));
  return [
    ...objections('fail', breaks.length ? [broken.trim()] : []),
    ...objections('pass-with-risks', [
      ...approved.map(({ message, meant }) => `${message}. ${meant}`),
      ...[...new Set(risks)].map((why) => `Not all was compared with the base. ${why}`),
    ]),
  ];
}

export function notCompared(comparisons: Comparison[]): NotExecuted[] {
  return comparisons.flatMap((comparison) => {
    const lastRuns = new Map(comparison.rounds.flatMap(pairedRuns).map((runs) => [runs.head.key, runs]));
    const stopped = [...lastRuns.values()].filter(
      ({ base, head }) => head.kind === 'scenario' && (base.stoppedAt ?? head.stoppedAt),
    );
    const unsettled = unsettledBreaks(comparison);
    return [
      ...comparison.leftOut.map(({ what, why }) => ({ what: `The comparison of ${what}`, why })),
      ...stopped.map(({ base, head }) => ({
        what: `The comparison of the rest of ${head.title}`,
        why: `On ${base.stoppedAt ? (head.stoppedAt ? 'both builds' : 'the base') : 'the change'} it stopped at: ${(base.stoppedAt ?? head.stoppedAt ?? '').replace(/: .*/s, '')}`,
      })),
      ...(unsettled.length
        ? [{ what: 'A second look at what differed once', why: `It does not count: ${listOf(unsettled)}.` }]
        : []),
    ];
  });
}

export function comparedCounts(comparisons: Comparison[]): Result['compared'] {
  const first = comparisons.flatMap(({ rounds }) => rounds.slice(0, 1));
  if (first.length === 0) return null;
  const scenes = first.flatMap((round) =>
    pairedRuns(round).map((runs) => ({ kind: runs.head.kind, size: scenesOf(round, runs).length })),
  );
  const of = (kind: InputRun['kind']) => scenes.filter((one) => one.kind === kind && one.size > 0);
  const moments = (kind: InputRun['kind']) => of(kind).reduce((sum, { size }) => sum + size, 0);
  return {
    scenarios: of('scenario').length,
    pages: moments('links'),
    impostors: moments('impostors'),
    variations: of('variation').length,
  };
}
