import type { CommandObservation } from '../core/observation.ts';
import { inTime, unlessAborted } from '../core/system/waiting.ts';
import { formatDuration } from '../core/text/duration.ts';
import type { ShellCommand } from '../steps/shell.ts';
import { ProcessTree, type ShellOptions } from './process-tree.ts';

const maxOutput = 16 * 1024 * 1024;

export interface CommandOptions extends ShellOptions {
  timeoutMs: number;
  signal: AbortSignal;
}

export interface FinishedCommand {
  observation: CommandObservation;
  timedOut: boolean;
  /** What the command left running is the caller's to stop: a set-up command may start a database. */
  tree: ProcessTree;
}

/** Never synchronous: the inbox lives in this process, and a command may be sending mail to it. */
export async function runCommand(command: ShellCommand, options: CommandOptions): Promise<FinishedCommand> {
  const started = performance.now();
  let output = '';
  let incomplete: string | undefined;
  const tree = new ProcessTree(command.script, {
    cwd: options.cwd,
    leftovers: options.leftovers,
    env: { ...options.env, ...command.env },
    onOutput: (text) => {
      options.onOutput(text);
      if (output.length < maxOutput) output += text;
      else incomplete = 'only the first 16 MiB of the output was kept';
    },
  });
  tree.closeInput();
  try {
    const exit = await unlessAborted(
      inTime(tree.exited, options.timeoutMs, () => undefined),
      options.signal,
    );
    const timeMs = Math.round(performance.now() - started);
    await (exit ? tree.drain() : tree.stop());
    if (!exit) incomplete = `it was stopped after ${formatDuration(options.timeoutMs)}`;
    const observation: CommandObservation = {
      kind: 'command',
      command: command.display,
      exitCode: exit?.code ?? null,
      output,
      incomplete,
      timeMs,
    };
    return { observation, timedOut: !exit, tree };
  } catch (error) {
    await tree.stop();
    throw error;
  }
}
