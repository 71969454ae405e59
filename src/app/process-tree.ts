import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { inTime, sleep } from '../core/system/waiting.ts';
import { descendants } from './process-table.ts';

const graceMs = 3000;

/** Should proofgate be killed outright, this sees its pipe close, ends the group and its daemons, and clears up. */
const guard = `read group; read _; marker=$1; shift
end() { kill -$1 \${group:+"-$group"} $(grep -ls "$marker" /proc/[0-9]*/environ | cut -d/ -f3); }
end TERM; sleep 2; end KILL; rm -rf -- "$@"`;

export interface ProcessExit {
  code: number | null;
  signal: string | null;
}

export interface ShellOptions {
  cwd: string;
  env: Record<string, string>;
  onOutput(text: string): void;
  /** Temporary folders to remove if proofgate is killed while the command runs. */
  leftovers?: string[];
}

export function describeExit({ code, signal }: ProcessExit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

/** A shell command and everything that it starts. */
export class ProcessTree {
  /** How the command itself ended, once it has. */
  exit: ProcessExit | undefined;
  readonly exited: Promise<ProcessExit>;
  readonly #child: ChildProcess;
  readonly #guard: ChildProcess;
  readonly #drained: Promise<unknown>;
  readonly #marker = `PROOFGATE_TREE_${randomUUID().replaceAll('-', '')}`;
  #stopping: Promise<void> | undefined;

  constructor(script: string, { cwd, env, onOutput, leftovers = [] }: ShellOptions) {
    // The guard comes first, or a kill between the two would leave the command with none.
    this.#guard = spawn('/bin/sh', ['-c', guard, 'proofgate-guard', this.#marker, ...leftovers], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      env: { PATH: process.env.PATH },
    }).on('error', () => {});
    this.#guard.unref();
    // Standard input stays open, because some watchers (esbuild, Tailwind, react-scripts) quit when it closes.
    const child = spawn(script, { shell: true, cwd, env: { ...env, [this.#marker]: '1' }, detached: true });
    this.#child = child;
    this.#guard.stdin?.on('error', () => {}).write(`${child.pid ?? ''}\n`);
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', onOutput);
    child.stdin.on('error', () => {});
    this.#drained = new Promise((resolve) => child.once('close', resolve));
    this.exited = new Promise<ProcessExit>((resolve) => {
      child.once('exit', (code, signal) => resolve({ code, signal }));
      child.once('error', (error) => {
        onOutput(`${error.message}\n`);
        resolve({ code: 127, signal: null });
      });
    }).then((exit) => {
      this.exit = exit;
      return exit;
    });
  }

  /** For a command that runs to its end, and would otherwise wait on a prompt. */
  closeInput(): void {
    this.#child.stdin?.end();
  }

  /** Waits for the last output, but not for long: a process left behind may hold the pipes open. */
  async drain(): Promise<void> {
    await inTime(this.#drained, 200, () => undefined);
  }

  get alive(): boolean {
    return this.exit === undefined || this.#members().length > 0;
  }

  /** How a server ended, if it has. A launcher may exit with 0 and leave the server running. */
  get finalExit(): ProcessExit | undefined {
    return this.exit && (this.exit.code !== 0 || !this.alive) ? this.exit : undefined;
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }

  #members(known?: number[]): number[] {
    return this.#child.pid ? descendants(this.#child.pid, this.#marker, known) : [];
  }

  async #stop(): Promise<void> {
    let living = this.#members();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      const deadline = performance.now() + graceMs;
      const signalled = new Set<number>();
      while (living.length > 0 && performance.now() < deadline) {
        // Under SIGTERM, what is started from now on may be the app's own way of shutting down.
        if (signal === 'SIGKILL' || signalled.size === 0) for (const pid of living) signalled.add(send(pid, signal));
        await sleep(15);
        living = this.#members(living);
      }
    }
    await this.drain();
    this.#guard.kill('SIGKILL');
    for (const stream of [...this.#child.stdio, this.#guard.stdin]) stream?.destroy();
  }
}

function send(pid: number, signal: NodeJS.Signals): number {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone already.
  }
  return pid;
}
