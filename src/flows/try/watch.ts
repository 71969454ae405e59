/** Keeps the app up, and runs again what an edit touches. */

import path from 'node:path';
import { type Config, loadConfig, withoutEvidence } from '../../config/load.ts';
import { BlockedError, InputError } from '../../core/errors.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { Build } from '../../run/build.ts';
import { type OpenRun, type RunOptions, withRun } from '../shared/open-run.ts';
import { Edits } from './edits.ts';
import { currentScenarios, type Rerun, rerun } from './rerun.ts';

export interface WatchOptions extends Omit<RunOptions, 'config' | 'specFiles'> {
  configFile?: string;
  /** Asked again after each edit, since a spec may have been added. */
  specFiles(config: Config): string[];
}

const isSpecLike = (file: string) => /\.(md|feature)$/i.test(file);

/** Ends when the signal fires. Says whether every scenario passed when it last ran. */
export async function watch(options: WatchOptions): Promise<boolean> {
  const first = loadConfig(options.configFile);
  const watcher = new Watcher(options, new Edits(first.root));
  try {
    for (let config: Config | undefined = first; config; config = await watcher.nextConfig()) {
      const runOptions = { ...options, config: withoutEvidence(config), specFiles: [], only: [] };
      await withRun(runOptions, (open) => watcher.runUntilConfigChanges(open)).catch((error) => watcher.waitOut(error));
    }
  } finally {
    watcher.edits.close();
  }
  return watcher.hasPassed;
}

class Watcher {
  readonly edits: Edits;
  hasPassed = false;
  readonly #options: WatchOptions;
  /** By fingerprint. */
  readonly #results = new Map<string, Rerun>();

  constructor(options: WatchOptions, edits: Edits) {
    this.#options = options;
    this.edits = edits;
    edits.watch([]);
  }

  async runUntilConfigChanges(open: OpenRun): Promise<void> {
    const { run } = open;
    const configFile = path.resolve(run.config.file);
    this.#results.clear();
    try {
      for (;;) {
        this.edits.isRunning = true;
        await this.#runWhatIsDue(open).catch((error) => this.#report(error));
        this.edits.isRunning = false;
        const edited = await this.edits.next(run.signal);
        if (edited.length === 0 || edited.includes(configFile)) return;
        if (edited.every(isSpecLike)) continue;
        // A new build, since the set-up may compile what was edited.
        await open.build.close();
        open.build = new Build(run);
        this.#results.clear();
      }
    } finally {
      await open.build.close();
    }
  }

  /** Undefined once the signal has fired. */
  async nextConfig(): Promise<Config | undefined> {
    while (!this.#options.signal.aborted) {
      try {
        return loadConfig(this.#options.configFile);
      } catch (error) {
        await this.waitOut(error);
      }
    }
    return undefined;
  }

  /** Bad input is said, and waited out until the next edit. */
  async waitOut(error: unknown): Promise<void> {
    this.#report(error);
    await this.edits.next(this.#options.signal);
  }

  async #runWhatIsDue(open: OpenRun): Promise<void> {
    const { config, onProgress } = open.run;
    const specFiles = this.#options.specFiles(config);
    this.edits.watch(specFiles);
    const current = await currentScenarios(open, { ...this.#options, specFiles });
    for (const one of current.filter(({ fingerprint }) => !this.#results.has(fingerprint))) {
      const result = await rerun(open, one, config.isolation === 'scenario');
      this.#results.set(one.fingerprint, result);
      if (result.reason && result.verdict !== 'fail') onProgress({ type: 'stage', text: `  ${result.reason}` });
    }
    // An edit that is undone runs again too.
    for (const known of this.#results.keys())
      if (!current.some(({ fingerprint }) => fingerprint === known)) this.#results.delete(known);
    const others = current.filter(({ fingerprint }) => this.#results.get(fingerprint)?.verdict !== 'pass');
    this.hasPassed = current.length > 0 && others.length === 0;
    const rest = others.length > 0 ? `, and not ${listOf(others.map(({ scenario }) => scenario.id))}` : '';
    const passed = `${current.length - others.length} of ${count(current.length, 'scenario')} passed${rest}`;
    onProgress({
      type: 'stage',
      text: `${passed}. These are quick runs, with no proof. Watching for edits; Ctrl-C ends it.`,
    });
  }

  #report(error: unknown): void {
    const { signal, onProgress } = this.#options;
    if (signal.aborted) return;
    if (!(error instanceof InputError || error instanceof BlockedError)) throw error;
    this.hasPassed = false;
    const problems =
      error instanceof InputError
        ? error.problems
        : [{ severity: 'error' as const, message: [error.message, ...error.log].join('\n') }];
    for (const problem of problems) onProgress({ type: 'problem', problem });
    onProgress({ type: 'stage', text: 'Watching for edits; Ctrl-C ends it.' });
  }
}
