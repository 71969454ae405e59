/** Runs the project's own test commands, in one checkout. */

import { refuseLiveSurroundings } from '../../app/live-surroundings.ts';
import { mentions } from '../../app/placeholders.ts';
import { describeExit } from '../../app/process-tree.ts';
import { serviceVariables } from '../../config/app-config.ts';
import type { Config } from '../../config/load.ts';
import type { SuiteSettings } from '../../config/suites.ts';
import { BlockedError } from '../../core/errors.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { printable } from '../../core/text/wording.ts';
import { Build } from '../build.ts';
import type { Meter } from '../coverage/meter.ts';
import { type RunContext, unannounced } from '../run-context.ts';
import { type ReportedTest, Reports } from './reports.ts';

export interface SuiteRun {
  tests: ReportedTest[];
  /** How the command ended, if it failed and none of its tests did. */
  unexplained?: string;
  output: string;
  durationMs: number;
}

const shownLines = 20;

function needsApp(config: Config, { run, env }: SuiteSettings): boolean {
  return mentions(config, [run, ...Object.values(env)], ['url', 'port', 'smtp.port', ...serviceVariables(config)]);
}

/** Such a suite must not get the app's variables either: a port or a database would be of an app that is not there. */
function withoutApp(config: Config): Config {
  const app = { 'setup-env': {}, env: {}, headers: {} };
  return { ...config, app, services: {}, stubs: [], inbox: 'builtin', precondition: undefined };
}

export class SuiteRunner {
  readonly #run: RunContext;
  #setUp: Build | undefined;
  #ready: Promise<unknown> | undefined;

  /** `isSetUp` says that `app.setup` has run in this checkout. */
  constructor(run: RunContext, isSetUp: boolean) {
    this.#run = unannounced(run);
    const { app } = run.config;
    if (isSetUp || !app.setup) return;
    const bare = withoutApp(run.config);
    const own = { ...bare.app, setup: app.setup, 'setup-env': { ...app.env, ...app['setup-env'] } };
    this.#setUp = new Build({ ...this.#run, url: undefined, config: { ...bare, app: own } });
  }

  /** Throws a BlockedError where the suite gave no word on any test. */
  async run(suite: SuiteSettings, meter?: Meter): Promise<SuiteRun> {
    const { config, url } = this.#run;
    refuseLiveSurroundings(config);
    this.#ready ??= this.#setUp?.shared();
    await this.#ready;
    const own = needsApp(config, suite)
      ? { url, config: { ...config, app: { ...config.app, setup: undefined } } }
      : { url: undefined, config: withoutApp(config) };
    // Its output has a file of its own.
    const build = new Build({ ...this.#run, ...own, logs: [] });
    build.measureWith(meter);
    try {
      const { app, placeholders } = await build.fresh();
      const reports = new Reports(config, suite);
      const command = placeholders.command(suite.run);
      const { observation, timedOut, tree } = await app.run(command, suite.timeout, undefined, suite.env);
      const output = printable(observation.output);
      const log = output.trimEnd().split('\n').filter(Boolean).slice(-shownLines);
      if (timedOut || !tree.exit) {
        const reason = `It did not finish in ${formatDuration(suite.timeout)}. Raise its "timeout" if it needs longer.`;
        throw new BlockedError('limit', reason, { log });
      }
      const ending = describeExit(tree.exit);
      const tests = reports.read(ending, log);
      const isExplained = tree.exit.code === 0 || tests.some(({ state }) => state === 'failed');
      return { tests, unexplained: isExplained ? undefined : ending, output, durationMs: observation.timeMs };
    } finally {
      await build.close();
    }
  }

  async close(): Promise<void> {
    await this.#setUp?.close();
  }
}
