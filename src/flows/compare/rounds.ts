/** Runs the same inputs on fresh starts of both builds. */

import { randomUUID } from 'node:crypto';
import { unlessMachineFault } from '../../app/machine-fault.ts';
import type { Round } from '../../core/comparison.ts';
import { BlockedError } from '../../core/errors.ts';
import type { Pair } from '../../judge/changes/difference.ts';
import type { Input } from '../../run/compare/input.ts';
import type { Person } from '../../run/compare/people.ts';
import { Sitting, type SittingOptions } from '../../run/compare/sitting.ts';
import { type Attention, Stage } from '../../run/compare/stage.ts';
import type { Contenders } from './contenders.ts';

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

  constructor(builds: Contenders, settings: Omit<SittingOptions, 'side'>) {
    this.#builds = builds;
    this.#settings = settings;
  }

  begin(): void {
    this.all.push({ base: [], head: [] });
  }

  /** Adds what one start of each build makes of the inputs to the current round. */
  async sit(inputs: Input[], options: RoundOptions): Promise<Sat> {
    const onBase = (deadline: number) => this.#sit('base', inputs, { ...options, deadline });
    const onHead = (own: Input[]) => this.#sit('head', own, options);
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

  async #sit(side: 'base' | 'head', inputs: Input[], options: RoundOptions): Promise<Sat> {
    const contender = this.#builds[side];
    const { run } = contender;
    const label = `${side}-${this.all.length}`;
    try {
      return await contender.onFreshStart(async (environment) => {
        const stage = new Stage({ ...options, run, environment, label, seed: this.#seed });
        const sitting = new Sitting(stage, { ...this.#settings, side });
        const unreached = await sitting.take(inputs);
        this.all.at(-1)?.[side].push(...run.redactor.data(sitting.runs));
        return {
          people: stage.people.signedIn,
          unreached,
          links: sitting.crawl.passedOver,
          isCutShort: stage.isOutOfTime,
        };
      });
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
      throw error instanceof BlockedError ? new StartError(side, error) : error;
    }
  }
}
