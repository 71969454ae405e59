import fs from 'node:fs';
import path from 'node:path';
import { type Config, loadConfig } from '../config/load.ts';
import { InputError } from '../core/errors.ts';
import { exitCode, exitCodeOf } from '../core/exit-code.ts';
import { displayPath } from '../core/text-file.ts';
import { proofFiles } from '../evidence/layout.ts';
import type { Memory } from '../flows/memory.ts';
import { expandSpecFiles } from '../flows/spec-files.ts';
import { type VerifyOptions, verify } from '../flows/verify.ts';
import { folderStore } from '../memory/store.ts';
import { revisionOf } from '../probes/git.ts';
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
  base?: string;
  requireRed?: boolean;
  approve?: string;
}

export async function verifyCommand(specs: string[], flags: Flags): Promise<number> {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === undefined)
    throw InputError.at({}, '--require-red needs --base, such as --base origin/main.');
  const config = loadConfig(flags.config);
  const options = {
    ...{ config, url, out, only, workers, review, vars: flags.var, model: { name: flags.model } },
    ...{ signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) },
    memory: state === undefined ? undefined : localMemory(state, config, record && base === undefined),
  };
  const { result, folder, unrecorded } = await (base === undefined
    ? verify({ ...options, specFiles: chosenSpecFiles(specs, config) })
    : againstBase(base, specs, options, flags));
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

async function againstBase(ref: string, named: string[], options: Omit<VerifyOptions, 'specFiles'>, flags: Flags) {
  const [{ Base }, { verifyChange }] = await Promise.all([
    import('../flows/base.ts'),
    import('../flows/verify-change.ts'),
  ]);
  const base = new Base(options.config, ref);
  try {
    const { configured, changed } = base.specFiles();
    const given = expandSpecFiles(named.filter((name) => fs.existsSync(name) || !base.had(name)));
    return await verifyChange({
      ...{ ...options, base, requireRed: flags.requireRed, ownSpecs: changed },
      specFiles: named.length ? given : [...new Set([...configured, ...changed])],
      approver: async (digest) => (flags.approve === digest ? 'whoever gave --approve' : undefined),
      howToApprove: (digest) => `They can run this again with --approve ${digest}.`,
    });
  } finally {
    base.remove();
  }
}

function localMemory(folder: string, { root }: Config, record: boolean): Memory {
  return {
    ...{ store: folderStore(folder), project: path.basename(root), commit: revisionOf(root, folder) ?? null },
    role: record ? 'default-branch' : 'pull-request',
    key: process.env.PROOFGATE_STATE_KEY || undefined,
  };
}
