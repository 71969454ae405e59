/** What `verify` and `merge` share: the local memory, and how a run ends. */
import path from 'node:path';
import type { Config } from '../config/load.ts';
import { exitCode, exitCodeOf } from '../core/exit-code.ts';
import { displayPath } from '../core/text/text-file.ts';
import { proofFiles } from '../evidence/layout.ts';
import type { Memory } from '../flows/verify/memory.ts';
import type { Verified } from '../flows/verify/verify.ts';
import { revisionOf } from '../git/git.ts';
import { folderStore } from '../memory/store.ts';
import { closingLines, problemLine } from '../report/console.ts';
import { print, printJson } from './output.ts';

export function localMemory(folder: string, { root }: Config, record: boolean): Memory {
  return {
    store: folderStore(folder),
    project: path.basename(root),
    commit: revisionOf(root, folder) ?? null,
    role: record ? 'default-branch' : 'pull-request',
    key: process.env.PROOFGATE_STATE_KEY || undefined,
  };
}

/** Gives the exit code. */
export function reportRun({ result, folder, unrecorded }: Verified, json = false): number {
  const reports = folder
    ? [proofFiles.html, proofFiles.markdown].map((name) => `Report: ${displayPath(path.join(folder, name))}`)
    : ['There was no room to keep a report.'];
  print(json ? process.stderr : process.stdout, ['', ...closingLines(result), ...reports]);
  if (json) printJson(result);
  const code = exitCodeOf(result.verdict);
  if (!unrecorded) return code;
  print(process.stderr, [problemLine(unrecorded)]);
  return code === exitCode.ok ? exitCode.blocked : code;
}
