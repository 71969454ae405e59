/** Puts the same inputs to a change and to its base, and repeats what differs until it is borne out or gone. */

import type { Change } from '../../core/change.ts';
import type { Comparison } from '../../core/comparison.ts';
import { BlockedError } from '../../core/errors.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { entriesOf } from '../../judge/changes/changes.ts';
import {
  causeKey,
  hasDiverged,
  inputKeyOf,
  pairedRuns,
  type Sighting,
  sightingsOf,
} from '../../judge/changes/sightings.ts';
import { type Input, momentName } from '../../run/compare/input.ts';
import type { Attention } from '../../run/compare/stage.ts';
import type { Meter } from '../../run/coverage/meter.ts';
import type { RunContext } from '../../run/run-context.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { traitsOf } from '../../steps/forms.ts';
import type { Check } from '../explain/subjects.ts';
import type { OpenRun } from '../shared/open-run.ts';
import type { Base } from '../verify/base/base.ts';
import { type Contenders, contenders } from './contenders.ts';
import { observedInputs, readableJourneys, readingPart, touchedFirst } from './inputs.ts';
import { intrusions, variations } from './probing-inputs.ts';
import { type RoundOptions, Rounds, type Sat, StartError } from './rounds.ts';
import { thinned } from './thinning.ts';

const mostRounds = 4;
const mostPictured = 20;
/** The rest is kept for bearing out what was found. */
const firstRoundShare = 0.6;

export interface CompareOptions {
  base: Base;
  /** The scenarios that ran. */
  jobs: Job[];
  withJourneys: boolean;
  budgetMs: number;
  meter?: Meter;
}

export interface Compared {
  comparison: Comparison;
  /** Why the base could not be run. */
  unavailable?: string;
  checkOfBreak?(change: Change): Check | undefined;
}
export async function compare(open: OpenRun, options: CompareOptions): Promise<Compared> {
  const { run, prepared } = open;
  const { base, jobs, withJourneys } = options;
  const leftOut: Comparison['leftOut'] = [];
  const inputs = observedInputs({
    jobs,
    withJourneys,
    journeys: run.journeys,
    specs: prepared.specs,
    base: { specs: base.specs(prepared.specs.flatMap(({ file }) => file ?? [])), journeys: base.journeys },
    isGiven: (name) => Object.hasOwn(run.config.vars, name) || Object.hasOwn(run.variables, name),
  });
  if (run.config.mobile) leftOut.push({ what: 'this change with its base', why: 'A native app is not compared.' });
  if (run.config.mobile || inputs.length === 0) return { comparison: { rounds: [], leftOut } };

  run.onProgress({ type: 'stage', text: `Comparing with the base commit ${base.commit.slice(0, 7)}` });
  let builds: Contenders | undefined;
  let comparer: Comparer | undefined;
  try {
    builds = contenders(run, base);
    comparer = new Comparer(run, builds, inputs, options, leftOut);
    await comparer.firstRound();
    while (await comparer.nextRound());
    const { rounds } = comparer;
    const checkOfBreak = ({ kind, check, places }: Change): Check | undefined => {
      const alike = sightingsOf({ rounds: rounds.all }).confirmed.filter(
        (one) => one.breaks && one.kind === kind && one.check === check && places.includes(one.where),
      );
      const sighting = alike.findLast(({ scene }) => scene.round === rounds.all.at(-1)) ?? alike[0];
      return sighting && ((other) => rounds.repeat(sighting, other));
    };
    return { comparison: { rounds: thinned(structuredClone(rounds.all)), leftOut }, checkOfBreak };
  } catch (error) {
    if (!(error instanceof StartError || error instanceof BlockedError) && !run.signal.aborted) throw error;
    const comparison = {
      rounds: thinned(comparer?.rounds.all.filter((round) => pairedRuns(round).length > 0) ?? []),
      leftOut,
    };
    const why = error instanceof Error ? error.message.replaceAll(`${base.root}/`, '') : '';
    const isHeads = run.signal.aborted || (error instanceof StartError && error.side === 'head');
    leftOut.push({ what: 'this change with its base', why, ...(isHeads && { isRisk: true }) });
    return { comparison, unavailable: isHeads ? undefined : why };
  } finally {
    await builds?.close();
  }
}

class Comparer {
  readonly rounds: Rounds;
  readonly #run: RunContext;
  readonly #builds: Contenders;
  readonly #options: CompareOptions;
  readonly #leftOut: Comparison['leftOut'];
  readonly #rules: string;
  readonly #startedAt = performance.now();
  readonly #observed: Input[];
  #probing: Input[] = [];

  constructor(
    run: RunContext,
    builds: Contenders,
    inputs: Input[],
    options: CompareOptions,
    leftOut: Comparison['leftOut'],
  ) {
    this.#run = run;
    this.#builds = builds;
    this.#options = options;
    this.#leftOut = leftOut;
    this.#observed = builds.shareDatabase ? inputs.map(readingPart) : inputs;
    this.#rules = readableJourneys(run.journeys)
      .map(({ rules }) => rules)
      .join('\n');
    const hasPages = inputs.some(({ steps }) =>
      steps.some(({ instruction }) => traitsOf(instruction).exercises === 'ui'),
    );
    this.rounds = new Rounds(builds, { rules: this.#rules, hasPages }, options.meter);
  }

  async firstRound(): Promise<void> {
    const deadline = this.#startedAt + firstRoundShare * this.#options.budgetMs;
    const options = { deadline, oneAtATime: false, patience: new Set<string>(), pictures: new Set<string>() };
    this.rounds.begin();
    const sat = await this.#sitAll(this.#sittings(this.#observed), options);
    const noteLinks = (routes: string[], why: string) => {
      if (routes.length) this.#leftOut.push({ what: `the pages at ${listOf([...new Set(routes)])}`, why });
    };
    noteLinks(
      sat.flatMap(({ links }) => [...links.beyondLimit]),
      'There are more linked pages than are opened.',
    );
    if (this.#builds.shareDatabase) {
      const why =
        'Both builds have the same "database", and nothing resets it. Put it under ${scratch} or in a service, or set "app.reset".';
      this.#leftOut.push({ what: 'every step that writes', why, isRisk: true });
      return;
    }
    const [first] = this.rounds.all;
    const observed = this.#observed.flatMap((input) => {
      const runs = first && pairedRuns(first).find(({ base }) => base.key === input.key);
      return runs && !hasDiverged(runs) ? [{ input, run: runs.base }] : [];
    });
    if (observed.length > 0 && observed.every(({ run }) => !run.tables))
      this.#leftOut.push({
        what: 'what is written to the database',
        why: 'There is no "database" in the config that could be read.',
      });
    const varied = touchedFirst(variations(observed, this.#rules), this.#options.base.changed);
    this.#probing = [
      ...intrusions(
        observed,
        sat.flatMap(({ people }) => people),
      ),
      ...varied,
    ];
    await this.#sitAll([this.#probing], options);
  }

  /** Says whether there was anything to repeat. */
  async nextRound(): Promise<boolean> {
    const { confirmed, suspected } = sightingsOf({ rounds: this.rounds.all });
    const known = new Set(confirmed.map(causeKey));
    // What is merely shown is repeated once, to tell it from noise.
    const due = suspected.filter((one) => (one.breaks || this.rounds.all.length === 1) && !known.has(causeKey(one)));
    if (due.length === 0) return false;
    const deadline = this.#startedAt + this.#options.budgetMs;
    if (this.rounds.all.length === mostRounds || performance.now() > deadline) {
      const why = 'What seemed broken could not be borne out or cleared on a fresh start.';
      if (due.some(({ breaks }) => breaks)) this.#leftOut.push({ what: 'what differed', why, isRisk: true });
      return false;
    }
    const entries = entriesOf(due).sort((a, b) => Number(b[0]?.breaks) - Number(a[0]?.breaks));
    this.#run.onProgress({
      type: 'stage',
      text: `Looking again at ${count(entries.length, 'difference')}, on a fresh start`,
    });
    const keys = new Set(due.map(inputKeyOf));
    const isProbed = (one: Sighting) => this.#probing.some(({ key }) => key === inputKeyOf(one));
    // The reads as others come last, and rest on all before them.
    const needsAll = due.some((one) => one.scene.runs.head.kind === 'impostors' && !isProbed(one));
    const observing = this.#sittings(this.#observed).flatMap((inputs) => {
      const last = inputs.findLastIndex(({ key }) => keys.has(key));
      return last < 0 ? [] : [needsAll ? inputs : inputs.slice(0, last + 1)];
    });
    const probing = this.#probing.filter(({ key }) => keys.has(key));
    const signIns = probing.some(({ purpose }) => purpose === 'intrude')
      ? this.#probing.filter(({ purpose }) => purpose === 'prepare')
      : [];
    const oneAtATime = due.some(({ kind }) => kind === 'speed');
    this.rounds.begin();
    await this.#sitAll([...observing, [...signIns, ...probing]], { ...attentionFor(entries), deadline, oneAtATime });
    return true;
  }

  /** An input that only one build can finish leaves them with different data, so it gets a start of its own. */
  #sittings(inputs: Input[]): Input[][] {
    const diverged = this.rounds.all
      .flatMap(pairedRuns)
      .filter((runs) => runs.head.kind === 'scenario' && hasDiverged(runs));
    const standsApart = ({ key, isNew }: Input) => isNew === true || diverged.some(({ head }) => head.key === key);
    if (this.#run.config.isolation === 'scenario')
      return touchedFirst(inputs, this.#options.base.changed).map((input) => [input]);
    return [...inputs.filter(standsApart).map((input) => [input]), inputs.filter((input) => !standsApart(input))];
  }

  async #sitAll(sittings: Input[][], options: RoundOptions): Promise<Sat[]> {
    const all: Sat[] = [];
    const late: Input[] = [];
    const isLate = () => performance.now() > options.deadline;
    for (const inputs of sittings) {
      // An input may bring the app down, and the rest go to a new start.
      for (let due = inputs; due.length > 0; ) {
        const sat = isLate() ? undefined : await this.rounds.sit(due, options);
        const unreached = sat?.unreached ?? due;
        const isStuck = !sat || sat.isCutShort || unreached.length === due.length;
        if (sat) all.push(sat);
        if (isStuck) late.push(...unreached);
        due = isStuck ? [] : unreached;
      }
    }
    if (late.length > 0 || all.some(({ isCutShort }) => isCutShort)) {
      const why = `The time was up. "compare.budget" is ${formatDuration(this.#options.budgetMs)}.`;
      const titles = late.filter(({ purpose }) => purpose !== 'prepare').map(({ title }) => title);
      this.#leftOut.push({
        what: listOf(titles, 20) || 'some linked pages and requests as other people',
        why,
        isRisk: true,
      });
    }
    return all;
  }
}

/** One place for each cause is given ample time, and one for each entry is pictured. */
function attentionFor(entries: Sighting[][]): Attention {
  const nameOf = ({ scene }: Sighting, moment?: string) =>
    [scene.moments.base, scene.moments.head].map(({ key }) => momentName(scene.runs.head.key, moment ?? key));
  const patience = new Set<string>();
  for (const sightings of Map.groupBy(
    entries.flat().filter(({ awaits }) => awaits),
    causeKey,
  ).values()) {
    const names = sightings.map((one) =>
      nameOf(one, one.awaits === one.scene.moments.head.key ? undefined : one.awaits),
    );
    const chosen = names.find(([name = '']) => patience.has(name)) ?? names[0] ?? [];
    for (const name of chosen) patience.add(name);
  }
  const pictured = entries.flatMap((entry) => entry.find(({ views }) => views) ?? []).slice(0, mostPictured);
  return { patience, pictures: new Set(pictured.flatMap((one) => nameOf(one))) };
}
