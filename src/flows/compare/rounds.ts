/** Runs the same inputs on fresh starts of both builds. */

import { randomUUID } from 'node:crypto';
import { unlessMachineFault } from '../../app/machine-fault.ts';
import type { Outcome } from '../../core/cause.ts';
import type { Round } from '../../core/comparison.ts';
import { BlockedError } from '../../core/errors.ts';
import type { Pair } from '../../judge/changes/difference.ts';
import {
  causeKey,
  hasDiverged,
  inputKeyOf,
  pairedRuns,
  type Sighting,
  sightingsOf,
} from '../../judge/changes/sightings.ts';
import type { Input } from '../../run/compare/input.ts';
import type { Person } from '../../run/compare/people.ts';
import { Sitting, type SittingOptions } from '../../run/compare/sitting.ts';
import { type Attention, Stage } from '../../run/compare/stage.ts';
import type { Meter } from '../../run/coverage/meter.ts';
import type { RunContext } from '../../run/run-context.ts';
import { Contender, type Contenders } from './contenders.ts';

export interface RoundOptions extends Attention {
  /** As `performance.now()`. */
  deadline: number;
  /** Timings are in question, so the builds must not compete for the machine. */
  oneAtATime: boolean;
}

export interface Sat {
  /** The base's people who have credentials. */
  people: Person[];
  /** Those that either build did not come to. */
  unreached: Input[];
  isCutShort: boolean;
  links: Sitting['crawl']['passedOver'];
}

/** One of the two builds could not be started. */
export class StartError extends Error {
  readonly side: 'base' | 'head';

  constructor(side: 'base' | 'head', cause: BlockedError) {
    super(cause.message, { cause });
    this.side = side;
  }
}

export class Rounds {
  readonly all: Round[] = [];
  readonly #builds: Contenders;
  readonly #settings: Omit<SittingOptions, 'side'>;
  readonly #seed = randomUUID();

  readonly #history: { round: Round; inputs: Input[]; options: RoundOptions }[] = [];
  readonly #meter: Meter | undefined;

  /** `meter` measures the head in the first round alone, so that it cannot be what bears out a slow answer. */
  constructor(builds: Contenders, settings: Omit<SittingOptions, 'side'>, meter?: Meter) {
    this.#meter = meter;
    this.#builds = builds;
    this.#settings = settings;
  }

  begin(): void {
    this.all.push({ base: [], head: [] });
  }

  /** Adds what one start of each build makes of the inputs to the current round. */
  async sit(inputs: Input[], options: RoundOptions): Promise<Sat> {
    const round = this.all.at(-1) as Round;
    this.#history.push({ round, inputs, options });
    const meter = this.all.length === 1 ? this.#meter : undefined;
    const onBase = (deadline: number) => this.#sit('base', this.#builds.base, round, inputs, { ...options, deadline });
    const onHead = (own: Input[]) => this.#sit('head', this.#builds.head, round, own, { ...options, meter });
    let sat: Pair<Sat>;
    if (this.#builds.canRunAtOnce && !options.oneAtATime) {
      const both = [onBase(options.deadline), onHead(inputs)] as const;
      await Promise.allSettled(both);
      sat = { base: await both[0], head: await both[1] };
    } else {
      const base = await onBase((performance.now() + options.deadline) / 2);
      sat = { base, head: await onHead(inputs.filter((input) => !base.unreached.includes(input))) };
    }
    const unreached = [...new Set([...sat.base.unreached, ...sat.head.unreached])];
    return { ...sat.base, unreached, isCutShort: sat.base.isCutShort || sat.head.isCutShort };
  }

  /** Whether another version of the change differs in the same way from what the base did then. */
  async repeat(sighting: Sighting, run: RunContext): Promise<Outcome> {
    const key = inputKeyOf(sighting);
    const { inputs = [], options } =
      this.#history.findLast(
        (one) => one.round === sighting.scene.round && one.inputs.some((input) => input.key === key),
      ) ?? {};
    if (!options) return 'undecided';
    const round: Round = { base: sighting.scene.round.base, head: [] };
    const contender = new Contender({ ...run, config: { ...run.config, precondition: undefined } }, false);
    try {
      await this.#sit('head', contender, round, inputs, { ...options, deadline: Infinity, pictures: new Set() });
    } catch (error) {
      if (error instanceof StartError) return 'undecided';
      throw error;
    } finally {
      await contender.close();
    }
    if (sightingsOf({ rounds: [round] }).suspected.some((one) => causeKey(one) === causeKey(sighting))) return 'fails';
    const runs = pairedRuns(round).find(({ head }) => head.key === key);
    return runs && !hasDiverged(runs) ? 'passes' : 'undecided';
  }

  async #sit(
    side: 'base' | 'head',
    contender: Contender,
    round: Round,
    inputs: Input[],
    options: RoundOptions & { meter?: Meter },
  ): Promise<Sat> {
    const { run } = contender;
    const label = `${side}-${this.all.length}`;
    try {
      return await contender.onFreshStart(async (environment) => {
        const stage = new Stage({ ...options, run, environment, label, seed: this.#seed });
        const sitting = new Sitting(stage, { ...this.#settings, side });
        const unreached = await sitting.take(inputs);
        round[side].push(...run.redactor.data(sitting.runs));
        return {
          people: stage.people.signedIn,
          unreached,
          links: sitting.crawl.passedOver,
          isCutShort: stage.isOutOfTime,
        };
      }, options.meter);
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
      throw error instanceof BlockedError ? new StartError(side, error) : error;
    }
  }
}
