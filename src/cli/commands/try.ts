import readline from 'node:readline';
import { loadConfig, withoutEvidence } from '../../config/load.ts';
import { BlockedError, InputError } from '../../core/errors.ts';
import { exitCode } from '../../core/exit-code.ts';
import { sleep } from '../../core/system/waiting.ts';
import { inert } from '../../core/text/wording.ts';
import { type OpenRun, withRun } from '../../flows/shared/open-run.ts';
import { saveScenario } from '../../flows/try/saving.ts';
import { type TriedStep, TrySession } from '../../flows/try/session.ts';
import { pageLines, stepLines } from '../../flows/try/wording.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import type { Step } from '../../steps/step.ts';
import { complete } from '../completion.ts';
import { print, printJson } from '../output.ts';
import { terminalProgress } from '../terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  url?: string;
  var?: Record<string, string>;
  from?: string;
  save?: string;
  title?: string;
  headed?: boolean;
  mcp?: boolean;
}

const untitled = 'Steps that held';
const commands = {
  '/page': 'lists all the targets of the page',
  '/tree': 'shows its accessibility tree',
  '/undo': 'leaves the last step out of what is saved; the app stays as it is',
  '/save': 'FILE [TITLE] adds the steps that held to a spec, as a scenario',
  '/restart': 'starts the app afresh, with a new browser',
  '/help': 'shows this list',
  '/quit': 'ends the session, as Ctrl-D does',
};

export function tryCommand(flags: Flags, version: string): Promise<number> {
  const { url, headed } = flags;
  const config = withoutEvidence(loadConfig(flags.config));
  // An editor starts its servers in every project, so that one says what is missing when it is asked.
  if (!config.exists && url === undefined && !flags.mcp)
    throw InputError.at({}, `There is no ${config.file} here. Run "proofgate init", or give --url.`);
  const onProgress = flags.mcp ? () => {} : terminalProgress(process.stderr);
  const options = { config, url, headed, vars: flags.var, specFiles: [], signal: cancelOnSignals(), onProgress };
  return withRun(options, async (open) => {
    if (!flags.mcp) return new Prompt(open, await TrySession.begin(open, 'repository'), flags).run();
    await (await import('../../mcp/try-server.ts')).serveTry(open, version);
    return exitCode.ok;
  });
}

class Prompt {
  readonly #open: OpenRun;
  readonly #flags: Flags;
  readonly #tried: TriedStep[] = [];
  /** Lines that have been read and not yet run. */
  readonly #lines: string[] = [];
  readonly #out: NodeJS.WriteStream;
  #session: TrySession;
  #hasEnded = false;
  #wasMisused = false;

  constructor(open: OpenRun, session: TrySession, flags: Flags) {
    this.#open = open;
    this.#session = session;
    this.#flags = flags;
    this.#out = flags.json ? process.stderr : process.stdout;
  }

  async run(): Promise<number> {
    const { from, save, title = untitled, json } = this.#flags;
    try {
      const leading = from === undefined ? [] : this.#session.stepsBefore(from);
      for (const [index, step] of leading.entries())
        if (this.#tried.every(({ status }) => status === 'passed'))
          await this.#take(step, leading.slice(index + 1), false);
      await this.#readLines();
      if (save !== undefined) print(this.#out, [inert(saveScenario(save, title, this.#session.held))]);
      if (json) printJson({ steps: this.#tried, page: await this.#session.look() });
    } finally {
      await this.#session.close();
    }
    const has = (status: TriedStep['status']) => this.#tried.some((step) => step.status === status);
    return has('failed')
      ? exitCode.fail
      : has('blocked')
        ? exitCode.blocked
        : this.#wasMisused
          ? exitCode.badInput
          : exitCode.ok;
  }

  async #readLines(): Promise<void> {
    const { signal } = this.#open.run;
    const isTerminal = process.stdin.isTTY === true;
    const input = readline.createInterface({
      input: process.stdin,
      output: isTerminal ? this.#out : undefined,
      prompt: '> ',
      historySize: 1000,
      signal,
      completer: (line: string) => complete(line, this.#session.page?.targets ?? [], Object.keys(commands)),
    });
    let news = Promise.withResolvers<void>();
    input.on('line', (line) => {
      this.#lines.push(line);
      news.resolve();
    });
    input.on('close', () => {
      this.#hasEnded = true;
      news.resolve();
    });
    if (isTerminal)
      print(this.#out, ['Type a step, such as: Open /', 'Tab completes steps and targets. /help lists the commands.']);
    try {
      for (;;) {
        news = Promise.withResolvers();
        if (this.#lines.length === 0 && this.#hasEnded) break;
        if (this.#lines.length === 0 && isTerminal) input.prompt();
        if (this.#lines.length === 0) await news.promise;
        // The end of a pipe comes just after its last lines.
        if (!isTerminal && !this.#hasEnded) await sleep(10);
        const line = this.#lines.shift()?.trim() ?? '';
        if (line === '/quit') break;
        if (line !== '' && !line.startsWith('#')) await this.#obey(line);
      }
    } finally {
      input.close();
    }
    signal.throwIfAborted();
  }

  async #obey(line: string): Promise<void> {
    try {
      if (line.startsWith('/')) return print(this.#out, await this.#command(line));
      const later = this.#lines.filter((one) => !/^\s*($|[#/])/.test(one)).map((one) => this.#session.read(one));
      await this.#take(this.#session.read(line), later, this.#hasEnded);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof BlockedError) || this.#open.run.signal.aborted) throw error;
      this.#wasMisused = true;
      print(process.stderr, [inert(this.#open.run.redactor.text(error.message))]);
    }
  }

  async #take(step: Step, later: Step[], areAll: boolean): Promise<void> {
    const tried = await this.#session.take(step, later, areAll);
    this.#tried.push(tried);
    print(this.#out, stepLines(tried));
  }

  async #command(line: string): Promise<string[]> {
    const [name, file, ...title] = line.split(/\s+/);
    const session = this.#session;
    switch (name) {
      case '/page':
        return pageLines(await session.look());
      case '/tree':
        return ((await session.look())?.tree.split('\n') ?? pageLines(null)).map(inert);
      case '/undo':
        return [inert(`Left out: ${this.#open.run.redactor.text(session.held.pop()?.text ?? 'nothing')}`)];
      case '/save':
        if (!file) throw InputError.at({}, 'Name the spec, as in: /save qa/specs/cart.md A visitor pays');
        return [inert(saveScenario(file, title.join(' ') || untitled, session.held))];
      case '/restart':
        await session.close();
        await this.#open.build.stopShared();
        this.#session = await TrySession.begin(this.#open, 'repository');
        return [];
      case '/help':
        return Object.entries(commands).map(([command, meaning]) => `${command} ${meaning}`);
      default:
        throw InputError.at({}, `There is no command ${name}. /help lists them, and "Open ${name}" goes to that page.`);
    }
  }
}
