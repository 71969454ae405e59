import path from 'node:path';
import { type Config, loadConfig } from '../config/load.ts';
import { exitCode, exitCodeOf } from '../core/exit-code.ts';
import { displayPath } from '../core/text-file.ts';
import { proofFiles } from '../evidence/layout.ts';
import type { Memory } from '../flows/memory.ts';
import { verify } from '../flows/verify.ts';
import { folderStore } from '../memory/store.ts';
import { commitOf } from '../probes/git.ts';
import { closingLines, problemLine } from '../report/console.ts';
import { cancelOnSignals } from '../run/cancellation.ts';
import { print, printJson } from './output.ts';
import { chosenSpecFiles } from './spec-arguments.ts';
import { terminalProgress } from './terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  url?: string;
  out?: string;
  only?: string[];
  var?: Record<string, string>;
  workers?: number;
  model?: string;
  review?: boolean;
  state?: string;
  record: boolean;
}

export async function verifyCommand(
  specs: string[],
  { config: file, json, var: vars, model: name, state, record, ...flags }: Flags,
): Promise<number> {
  const config = loadConfig(file);
  const specFiles = chosenSpecFiles(specs, config);
  const memory = state === undefined ? undefined : localMemory(state, config, record);
  const { result, folder, unrecorded } = await verify({
    memory,
    ...flags,
    config,
    specFiles,
    vars,
    model: { name },
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr),
  });
  const reports = [proofFiles.html, proofFiles.markdown].map(
    (name) => `Report: ${displayPath(path.join(folder, name))}`,
  );
  print(json ? process.stderr : process.stdout, ['', ...closingLines(result), ...reports]);
  if (json) printJson(result);
  const code = exitCodeOf(result.verdict);
  if (!unrecorded) return code;
  print(process.stderr, [problemLine(unrecorded)]);
  return code === exitCode.ok ? exitCode.blocked : code;
}

function localMemory(folder: string, { root }: Config, record: boolean): Memory {
  return {
    ...{ store: folderStore(folder), project: path.basename(root), commit: commitOf(root) ?? null },
    role: record ? 'default-branch' : 'pull-request',
    key: process.env.PROOFGATE_STATE_KEY || undefined,
  };
}
