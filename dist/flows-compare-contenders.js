import {
  DataFiles,
  baseConfig,
  copyOfChange
} from "./flows-verify-base-checkout.js";
import {
  hasFixedDatabase,
  mayStoreInFolder,
  runsBesideAnother
} from "./app-own-data.js";
import {
  Build
} from "./app-environment.js";
import {
  unannounced
} from "./runtime-readings.js";

// src/flows/compare/contenders.ts
function resetting(config) {
  const { reset, seed } = config.app;
  if (!reset || !hasFixedDatabase(config)) return config;
  return { ...config, app: { ...config.app, seed: seed ? `(${reset}) && (${seed})` : reset } };
}
var Contender = class {
  run;
  #build;
  #data;
  /** `isOurs` says that the folder is a checkout of our own, whose files may be put back. */
  constructor(run, isOurs) {
    this.run = run;
    this.#data = isOurs && mayStoreInFolder(run.config) ? new DataFiles(run.config.root) : void 0;
    this.#build = new Build(run, () => this.#data?.remember());
    if (!run.config.app.setup) this.#data?.remember();
  }
  async onFreshStart(work, meter) {
    this.#build.measureWith(meter);
    this.#data?.restore();
    const environment = await this.#build.fresh();
    try {
      return await work(environment);
    } finally {
      await this.#build.stop(environment);
    }
  }
  close() {
    return this.#build.close();
  }
};
function contenders(run, base) {
  const before = baseConfig(base, run.config, run.url);
  const copy = mayStoreInFolder(run.config) ? copyOfChange(base, run.config) : void 0;
  const now = copy?.config ?? { ...run.config, app: { ...run.config.app, setup: void 0 } };
  const contender = (config, isOurs) => (
    // The precondition has passed, and its steps would only take time.
    new Contender({ ...unannounced(run), config: { ...resetting(config), precondition: void 0 }, logs: [] }, isOurs)
  );
  const sides = { base: contender(before, true), head: contender(now, copy !== void 0) };
  return {
    ...sides,
    canRunAtOnce: [before, now].every(runsBesideAnother),
    shareDatabase: [before, now].every((config) => hasFixedDatabase(config) && !config.app.reset),
    async close() {
      await Promise.all([sides.base.close(), sides.head.close()]);
      copy?.remove();
    }
  };
}

export {
  resetting,
  Contender,
  contenders
};
