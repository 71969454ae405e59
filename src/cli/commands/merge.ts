import path from 'node:path';
import { loadConfig } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { defaultOut } from '../../evidence/layout.ts';
import { merge } from '../../flows/verify/shards/merge.ts';
import { localMemory, reportRun } from '../run-report.ts';

interface Flags {
  config?: string;
  json?: boolean;
  out?: string;
  state?: string;
  record: boolean;
}

export async function mergeCommand(folders: string[], { out = defaultOut, state, ...flags }: Flags): Promise<number> {
  const sources = folders.map((name) => path.resolve(name)).map((folder) => ({ folder, name: displayPath(folder) }));
  if (sources.some(({ folder }) => folder === path.resolve(out)))
    throw InputError.at({ file: out }, "The merge would replace this shard's proof. Choose another folder with --out.");
  const config = loadConfig(flags.config);
  const memory = state === undefined ? undefined : localMemory(state, config, flags.record);
  const commit = memory?.commit?.replace(/\+.*/, '');
  return reportRun(await merge({ config, sources, out, commit, memory }), flags.json);
}
