/** The two builds of a comparison, set up so that neither can meet the other's data. */

import type { Environment } from '../../app/environment.ts';
import { hasFixedDatabase, mayStoreInFolder, runsBesideAnother } from '../../app/own-data.ts';
import type { Config } from '../../config/load.ts';
import type { Pair } from '../../judge/changes/difference.ts';
import { Build } from '../../run/build.ts';
import type { Meter } from '../../run/coverage/meter.ts';
import { type RunContext, unannounced } from '../../run/run-context.ts';
import type { Base } from '../verify/base/base.ts';
import { baseConfig, copyOfChange } from '../verify/base/checkout.ts';
import { DataFiles } from './data-files.ts';

/** `app.reset` is otherwise for an app that we did not start. */
export function resetting(config: Config): Config {
  const { reset, seed } = config.app;
  if (!reset || !hasFixedDatabase(config)) return config;
  return { ...config, app: { ...config.app, seed: seed ? `(${reset}) && (${seed})` : reset } };
}

export class Contender {
  readonly run: RunContext;
  readonly #build: Build;
  readonly #data: DataFiles | undefined;

  /** `isOurs` says that the folder is a checkout of our own, whose files may be put back. */
  constructor(run: RunContext, isOurs: boolean) {
    this.run = run;
    this.#data = isOurs && mayStoreInFolder(run.config) ? new DataFiles(run.config.root) : undefined;
    this.#build = new Build(run, () => this.#data?.remember());
    if (!run.config.app.setup) this.#data?.remember();
  }

  async onFreshStart<T>(work: (environment: Environment) => Promise<T>, meter?: Meter): Promise<T> {
    this.#build.measureWith(meter);
    this.#data?.restore();
    const environment = await this.#build.fresh();
    try {
      return await work(environment);
    } finally {
      await this.#build.stop(environment);
    }
  }

  close(): Promise<void> {
    return this.#build.close();
  }
}

export interface Contenders extends Pair<Contender> {
  canRunAtOnce: boolean;
  /** Both would write to one database, which nothing resets. */
  shareDatabase: boolean;
  close(): Promise<void>;
}

export function contenders(run: RunContext, base: Base): Contenders {
  const before = baseConfig(base, run.config, run.url);
  const copy = mayStoreInFolder(run.config) ? copyOfChange(base, run.config) : undefined;
  // The run has set the change up already, where it is.
  const now = copy?.config ?? { ...run.config, app: { ...run.config.app, setup: undefined } };
  const contender = (config: Config, isOurs: boolean) =>
    // The precondition has passed, and its steps would only take time.
    new Contender({ ...unannounced(run), config: { ...resetting(config), precondition: undefined }, logs: [] }, isOurs);
  const sides = { base: contender(before, true), head: contender(now, copy !== undefined) };
  return {
    ...sides,
    canRunAtOnce: [before, now].every(runsBesideAnother),
    shareDatabase: [before, now].every((config) => hasFixedDatabase(config) && !config.app.reset),
    async close() {
      await Promise.all([sides.base.close(), sides.head.close()]);
      copy?.remove();
    },
  };
}
