import {
  ProcessTree
} from "./app-process-tree.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime,
  unlessAborted
} from "./core-system-waiting.js";

// src/app/command.ts
var maxOutput = 16 * 1024 * 1024;
async function runCommand(command, options) {
  const started = performance.now();
  let output = "";
  let incomplete;
  const tree = new ProcessTree(command.script, {
    cwd: options.cwd,
    leftovers: options.leftovers,
    env: { ...options.env, ...command.env },
    onOutput: (text) => {
      options.onOutput(text);
      if (output.length < maxOutput) output += text;
      else incomplete = "only the first 16 MiB of the output was kept";
    }
  });
  tree.closeInput();
  try {
    const exit = await unlessAborted(
      inTime(tree.exited, options.timeoutMs, () => void 0),
      options.signal
    );
    const timeMs = Math.round(performance.now() - started);
    await (exit ? tree.drain() : tree.stop());
    if (!exit) incomplete = `it was stopped after ${formatDuration(options.timeoutMs)}`;
    const observation = {
      kind: "command",
      command: command.display,
      exitCode: exit?.code ?? null,
      output,
      incomplete,
      timeMs
    };
    return { observation, timedOut: !exit, tree };
  } catch (error) {
    await tree.stop();
    throw error;
  }
}

export {
  runCommand
};
