import type { AppConfig } from '../config/app-config.ts';
import type { ServiceSettings } from '../config/services.ts';
import { BlockedError } from '../core/errors.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { pollInterval, sleep } from '../core/system/waiting.ts';
import { formatDuration } from '../core/text/duration.ts';
import { Log } from './log.ts';
import { mentions, type Placeholders } from './placeholders.ts';
import { isTaken } from './ports.ts';
import { describeExit, ProcessTree } from './process-tree.ts';
import { awaitReady, whereItListens } from './readiness.ts';

const shownLines = 20;
const longestLine = 1024 * 1024;

export interface ServiceOptions {
  config: AppConfig;
  placeholders: Placeholders;
  log: Log;
  signal: AbortSignal;
}

/** One start of something that the app needs beside it, such as a database or a worker. */
export class Service {
  readonly #name: string;
  readonly #settings: ServiceSettings;
  readonly #options: ServiceOptions;
  readonly #output = new Log();
  #unfinishedLine = '';
  #tree: ProcessTree | undefined;

  constructor(name: string, settings: ServiceSettings, options: ServiceOptions) {
    this.#name = name;
    this.#settings = settings;
    this.#options = options;
  }

  /** The start of a sentence on how it ended, if it has. */
  get ending(): string | undefined {
    const exit = this.#tree?.finalExit;
    return exit && `The service "${this.#name}" ${describeExit(exit)}`;
  }

  get lastLines(): string[] {
    return this.#output.lines(0).slice(-shownLines);
  }

  async start(): Promise<void> {
    const { config, placeholders, log } = this.#options;
    const { start, env, timeout } = this.#settings;
    await this.#refuseTakenPort();
    const command = placeholders.command(start);
    log.mark(`start ${this.#name}: ${command.display}`);
    this.#tree = new ProcessTree(command.script, {
      cwd: config.root,
      env: { ...placeholders.environment(env), ...command.env },
      onOutput: (text) => this.#write(text),
    });
    const problem = await this.#awaitReady();
    if (this.ending) {
      await this.#tree.drain();
      throw this.#blocked(`${this.ending} before it was ready. Check its "start" and its output.`, 'start');
    }
    if (problem) {
      const late = `The service "${this.#name}" was not ready after ${formatDuration(timeout)}`;
      throw this.#blocked(`${late}: ${problem}. Check its "ready", or raise its "timeout".`, 'ready');
    }
  }

  async stop(): Promise<void> {
    await this.#tree?.stop();
    if (this.#unfinishedLine) this.#write('\n');
  }

  /** Whatever has a fixed port would answer in the service's place. */
  async #refuseTakenPort(): Promise<void> {
    const { ready } = this.#settings;
    const url = typeof ready === 'string' ? URL.parse(this.#options.placeholders.text(ready)) : null;
    if (!url?.port || !isLoopback(url.hostname) || !(await isTaken(Number(url.port)))) return;
    const advice = `Stop what is using it, or use \${${this.#name}.port} for a free one`;
    throw this.#blocked(`Port ${url.port} of the service "${this.#name}" is already taken. ${advice}.`, 'ready');
  }

  /** Gives what was still wrong when the time ran out. */
  async #awaitReady(): Promise<string | undefined> {
    const { config, placeholders, signal } = this.#options;
    const { start, env, port, ready, timeout } = this.#settings;
    const address = placeholders.services.get(this.#name);
    if (!address) return undefined;
    const url = new URL(address.url);
    const own = [`${this.#name}.port`, `${this.#name}.url`];
    let problem: string | undefined;
    if (typeof ready === 'string') {
      const path = placeholders.text(ready);
      const hopeless = () => this.ending;
      const readiness = await awaitReady({ url, path, timeoutMs: timeout, ours: true, hopeless, signal });
      if ('problem' in readiness) problem = readiness.problem;
    } else if (ready) {
      const printed = () => this.#output.lines(0).some((line) => line.includes(ready.log));
      if (!(await this.#poll(printed))) problem = `it has not printed "${ready.log}"`;
    } else if (port !== undefined || mentions(config, [start, ...Object.values(env)], own)) {
      if (!(await this.#poll(() => isTaken(address.port)))) problem = `nothing listens on port ${address.port}`;
    }
    address.url = (await whereItListens(url)).origin;
    return problem;
  }

  async #poll(holds: () => boolean | Promise<boolean>): Promise<boolean> {
    const started = performance.now();
    while (!(await holds())) {
      const elapsed = performance.now() - started;
      if (this.ending || elapsed > this.#settings.timeout) return false;
      await sleep(pollInterval(elapsed), this.#options.signal);
    }
    return true;
  }

  /** In whole lines, so that its name cannot land in the middle of a secret. */
  #write(text: string): void {
    this.#output.write(text);
    const lines = (this.#unfinishedLine + text).split('\n');
    this.#unfinishedLine = (lines.at(-1)?.length ?? 0) > longestLine ? '' : (lines.pop() ?? '');
    for (const line of lines) this.#options.log.mark(line, this.#name);
  }

  #blocked(reason: string, key: keyof ServiceSettings): BlockedError {
    const place = this.#options.config.locate('services', this.#name, key);
    return new BlockedError('app-not-started', reason, { place, log: this.lastLines });
  }
}
