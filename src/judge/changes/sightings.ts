/** Every difference of a comparison, and whether a second start of both builds bore it out. */

import { type Comparison, closingMoment, type InputRun, type Round } from '../../core/comparison.ts';
import { answerDifferences } from './answers.ts';
import { type Pair, paired, type Scene } from './difference.ts';
import { deadLinks } from './links.ts';
import { mailDifferences } from './mails.ts';
import { pageDifferences } from './pages.ts';
import { type Located, writeDifferences } from './writes.ts';

export type Sighting = Located;

export function pairedRuns({ base, head }: Round): Pair<InputRun>[] {
  return paired(base, head, ({ key }) => key).pairs;
}

/** One build went further than the other, so from then on their data differs. */
export function hasDiverged({ base, head }: Pair<InputRun>): boolean {
  return (
    base.moments.at(-1)?.key !== head.moments.at(-1)?.key ||
    (base.stoppedAt === undefined) !== (head.stoppedAt === undefined)
  );
}

export function scenesOf(round: Round, runs: Pair<InputRun>): Scene[] {
  const byLink = ({ link }: { link?: string }) => link;
  const { pairs } = paired(runs.base.moments, runs.head.moments, ({ key }) => key, byLink);
  return pairs.map((moments) => ({ round, runs, moments }));
}

function sightingsIn(round: Round, runs: Pair<InputRun>): Sighting[] {
  const scenes = scenesOf(round, runs);
  const { kind } = runs.head;
  const ofMoments = scenes.flatMap((scene) => {
    const found = [...answerDifferences(scene), ...pageDifferences(scene)].map((difference) => ({
      ...difference,
      scene,
    }));
    // A page that failed lacks all else too, and one that was refused had none of it.
    const causes = found.filter(({ breaks, check }) => breaks && /^(status|blank|uncaught|allowed)$/.test(check));
    const isBrokenPicture = found.some(({ check }) => check === 'picture-broken');
    if (isBrokenPicture)
      return found.filter(
        ({ check, subject }) => check !== 'status' || !/\.(png|jpe?g|svg|gif|webp|avif)$/.test(subject),
      );
    return causes.length > 0 ? found.filter((one) => causes.includes(one) || one.kind === 'exposure') : found;
  });
  const hasFailed = ofMoments.some(({ breaks, check }) => breaks && /^(status|allowed)$/.test(check));
  const ofWhole = [
    ...(kind === 'scenario' || kind === 'variation' ? writeDifferences(scenes) : []),
    ...(kind === 'scenario' ? mailDifferences(scenes) : []),
  ];
  if (kind === 'links') {
    const unpaired = runs.head.moments.filter((moment) => !scenes.some(({ moments }) => moments.head === moment));
    return [...ofMoments, ...deadLinks(round, runs, unpaired)];
  }
  const all = [...ofMoments, ...ofWhole.filter((one) => !hasFailed || one.kind === 'exposure')];
  return kind === 'variation' ? all.filter(({ breaks }) => breaks) : all;
}

function sightingsByInput(round: Round): Map<string, Sighting[]> {
  const all = pairedRuns(round);
  const diverged = all.filter((runs) => runs.head.kind === 'scenario' && hasDiverged(runs)).map(({ head }) => head.key);
  const comparable = all.filter(({ head }) => head.follows === undefined || !diverged.includes(head.follows));
  return new Map(comparable.map((runs) => [runs.head.key, sightingsIn(round, runs)]));
}

/** What the base gave must be the same twice, or else it is noise. A break's measurements may vary. */
function identityOf({ kind, check, cause, where, breaks, before, after }: Sighting): string {
  return JSON.stringify([kind, check, cause, where, breaks ? '' : [before, after]]);
}

function hadAmpleTime({ awaits, scene: { runs, moments } }: Sighting): boolean {
  if (awaits === undefined) return true;
  // An input that stopped at a step had waited for it until the timeout.
  if (awaits === closingMoment && hasDiverged(runs)) return true;
  const awaited = awaits === closingMoment ? runs.head.moments.at(-1) : moments.head;
  return awaited?.lingered === true;
}

export interface Sightings {
  /** Seen in the last two rounds that had their input. */
  confirmed: Sighting[];
  /** Seen in the last round that had their input, and not yet borne out. */
  suspected: Sighting[];
}

export function sightingsOf({ rounds }: Pick<Comparison, 'rounds'>): Sightings {
  const byRound = rounds.map(sightingsByInput);
  const result: Sightings = { confirmed: [], suspected: [] };
  for (const key of new Set(byRound.flatMap((inputs) => [...inputs.keys()]))) {
    const [last = [], previous = []] = byRound
      .flatMap((inputs) => (inputs.has(key) ? [inputs.get(key) ?? []] : []))
      .toReversed();
    const seenBefore = new Set(previous.map(identityOf));
    for (const sighting of last)
      result[seenBefore.has(identityOf(sighting)) ? 'confirmed' : 'suspected'].push(sighting);
  }
  // One place that had ample time speaks for every other of its cause.
  const settled = new Set(result.confirmed.filter(hadAmpleTime).map(causeKey));
  const hurried = result.confirmed.filter((sighting) => !settled.has(causeKey(sighting)));
  const cleared = clearedCauses(byRound, rounds);
  return {
    confirmed: result.confirmed.filter((sighting) => settled.has(causeKey(sighting))),
    suspected: [...result.suspected, ...hurried].filter(
      (sighting) => !sighting.awaits || !cleared.has(causeKey(sighting)),
    ),
  };
}

export const inputKeyOf = ({ scene: { runs } }: Sighting) => runs.head.follows ?? runs.head.key;

export const causeKey = ({ kind, check, cause, breaks }: Sighting) => JSON.stringify([kind, check, cause, breaks]);

/** What was missing in one round, and had come when its moment was given ample time in the next. It is merely late. */
function clearedCauses(byRound: Map<string, Sighting[]>[], rounds: Round[]): Set<string> {
  const cleared = byRound.flatMap((inputs, index) =>
    [...inputs].flatMap(([key, sightings]) => {
      const again = byRound[index + 1]?.get(key)?.map(causeKey);
      const moments = rounds[index + 1]?.head.find((run) => run.key === key)?.moments ?? [];
      const hasLingered = ({ awaits }: Sighting) => moments.some((moment) => moment.key === awaits && moment.lingered);
      return sightings.filter((one) => hasLingered(one) && again?.includes(causeKey(one)) === false).map(causeKey);
    }),
  );
  return new Set(cleared);
}
