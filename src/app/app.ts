import type { AppConfig } from '../config/app-config.ts';
import { BlockedError } from '../core/errors.ts';
import type { Header } from '../core/observation.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { sleep } from '../core/system/waiting.ts';
import { formatDuration } from '../core/text/duration.ts';
import type { ShellCommand } from '../steps/shell.ts';
import { type FinishedCommand, runCommand } from './command.ts';
import type { Log } from './log.ts';
import { appReceives, type Placeholders } from './placeholders.ts';
import { isTaken, portOf } from './ports.ts';
import { describeExit, type ProcessExit, ProcessTree } from './process-tree.ts';
import { awaitReady } from './readiness.ts';

const setupTimeoutMs = 60 * 60_000;
const shownLines = 20;
/** For a launcher to bring its server back. */
const comebackMs = 1000;

export interface AppOptions {
  config: AppConfig;
  placeholders: Placeholders;
  /** False for an app that is already running. */
  ours: boolean;
  headersFor(address: string): Header[];
  log: Log;
  /** The run's temporary folders. */
  leftovers: string[];
  /** Called when there is nothing to do but wait for the app, or for its set-up. */
  onWaiting(): void;
  signal: AbortSignal;
}

/** One start of the app, with the commands that run beside it. */
export class App {
  readonly #options: AppOptions;
  readonly #trees: ProcessTree[] = [];
  #server: ProcessTree | undefined;
  /** Where our own server was found listening, on this machine. */
  #port: number | undefined;
  #silent = false;

  constructor(options: AppOptions) {
    this.#options = options;
  }

  /** How the app ended, if we started it and it has. */
  get exit(): ProcessExit | undefined {
    // A launcher that outlived its server was ended by us.
    return this.#silent ? undefined : this.#server?.finalExit;
  }

  /** The start of a sentence on how it ended, if it has. */
  get ending(): string | undefined {
    if (this.exit) return `The app ${describeExit(this.exit)}`;
    return this.#silent ? 'The app stopped listening' : undefined;
  }

  /** Brings `ending` up to date. A launcher, such as a watcher, may outlive its server, and then there is no exit to hear. */
  async look(): Promise<void> {
    const deadline = performance.now() + comebackMs;
    while (this.#port && !this.ending && !this.#options.signal.aborted && !(await isTaken(this.#port))) {
      if (performance.now() > deadline) this.#silent = true;
      else await sleep(50);
    }
  }

  /** An app may throw just after it has answered. */
  async awaitEnding(ms: number): Promise<void> {
    const deadline = performance.now() + (this.#options.ours ? ms : 0);
    while (!this.ending && !this.#options.signal.aborted && performance.now() < deadline) await sleep(10);
  }

  get #readyTimeoutMs(): number {
    return this.#options.config.app.timeout ?? (this.#options.ours ? 60_000 : 10_000);
  }

  /** Runs `app.setup`. What it leaves running outlives this start, so it is the caller's to stop. */
  async setUp(script: string): Promise<ProcessTree> {
    const preparing = this.#prepare('setup', script, setupTimeoutMs);
    this.#options.onWaiting();
    return preparing;
  }

  async start(): Promise<void> {
    const { config, placeholders, ours, headersFor, log, signal } = this.#options;
    const url = new URL(placeholders.values.url);
    const position = log.position;
    if (ours) await this.#launch(url);
    this.#options.onWaiting();
    const readiness = await awaitReady({
      url,
      ours,
      headersFor,
      signal,
      path: config.app.ready && placeholders.text(config.app.ready),
      timeoutMs: this.#readyTimeoutMs,
      hopeless: () => this.exit && `The app ${describeExit(this.exit)} before it was ready`,
    });
    if ('problem' in readiness) {
      if (this.exit) await this.#server?.drain();
      throw this.#notReady(readiness.problem, log.lines(position).slice(-shownLines));
    }
    if (ours && isLoopback(url.hostname) && !/^https?:/.test(config.app.ready ?? '')) this.#port = portOf(url);
    if (readiness.url !== url) placeholders.values.url = readiness.url.href.replace(/\/$/, '');
  }

  async bringToState(key: 'seed' | 'reset', script: string): Promise<void> {
    this.#trees.push(await this.#prepare(key, script, this.#options.config['command-timeout']));
  }

  async run(
    command: ShellCommand,
    timeoutMs: number,
    signal?: AbortSignal,
    env: Record<string, string> = {},
  ): Promise<FinishedCommand> {
    const finished = await this.#run(command, timeoutMs, signal, this.#options.placeholders.environment(env));
    if (finished.tree.alive) this.#trees.push(finished.tree);
    else await finished.tree.stop();
    return finished;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#trees.map((tree) => tree.stop()));
  }

  async #launch(url: URL): Promise<void> {
    const { config, placeholders, log, leftovers } = this.#options;
    const port = portOf(url);
    // Whatever has the port would pass for the app, and be judged in its place.
    if (isLoopback(url.hostname) && (await isTaken(port))) {
      const advice =
        'Stop what is using it, use ${port} for a free one, or pass --url to verify the app that is running';
      throw new BlockedError('app-not-started', `Port ${port} is already taken. ${advice}.`, {
        place: config.locate('app', 'url'),
      });
    }
    const command = placeholders.command(config.app.start ?? '');
    log.mark(`start: ${command.display}`);
    const env = { ...placeholders.environment(), ...command.env };
    this.#server = new ProcessTree(command.script, {
      cwd: config.root,
      env,
      leftovers,
      onOutput: (text) => log.write(text),
    });
    this.#trees.push(this.#server);
  }

  #notReady(problem: string, log: string[]): BlockedError {
    const { config, ours } = this.#options;
    if (!ours) {
      const place = config.app.url && !config.app.start ? config.locate('app', 'url') : undefined;
      return new BlockedError('app-not-started', `The app is not up: ${problem}. Start it, or check its address.`, {
        place,
      });
    }
    if (this.exit)
      return new BlockedError('app-not-started', `${problem}. Check "app.start" and its output.`, {
        place: config.locate('app', 'start'),
        log,
      });
    const uninformed = config.app.url === undefined && !appReceives(config, 'port');
    const advice = uninformed
      ? 'The app is never told its port: put "PORT: ${port}" under "app.env", or set "app.url"'
      : 'Check "app.url" and "app.ready", or raise "app.timeout"';
    const reason = `The app was not ready after ${formatDuration(this.#readyTimeoutMs)}: ${problem}. ${advice}.`;
    return new BlockedError('app-not-started', reason, {
      place: config.locate('app', config.app.ready ? 'ready' : 'start'),
      log,
    });
  }

  async #prepare(key: 'setup' | 'seed' | 'reset', script: string, timeoutMs: number): Promise<ProcessTree> {
    const { config, placeholders, log } = this.#options;
    const position = log.position;
    // What a build executes, no check has.
    const own =
      key === 'setup' ? placeholders.unmeasuredEnvironment(config.app['setup-env']) : placeholders.environment();
    const { observation, timedOut, tree } = await this.#run(placeholders.command(script), timeoutMs, undefined, own);
    if (observation.exitCode === 0) return tree;
    await tree.stop();
    const outcome = timedOut || !tree.exit ? `did not finish in ${formatDuration(timeoutMs)}` : describeExit(tree.exit);
    throw new BlockedError('app-not-started', `"app.${key}" ${outcome}. Run it by hand to see why.`, {
      place: config.locate('app', key),
      log: log.lines(position).slice(-shownLines),
    });
  }

  #run(
    command: ShellCommand,
    timeoutMs: number,
    signal = this.#options.signal,
    env: Record<string, string>,
  ): Promise<FinishedCommand> {
    const { config, log, leftovers } = this.#options;
    log.mark(`run: ${command.display.split('\n')[0]}`);
    return runCommand(command, {
      cwd: config.root,
      env,
      onOutput: (text) => log.write(text),
      leftovers,
      timeoutMs,
      signal,
    });
  }
}

/** Time for an error that the app throws as it answers to end its process, and for us to hear of it. */
export const justAfterMs = 100;
