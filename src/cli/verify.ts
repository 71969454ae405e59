import fs from 'node:fs';
import { loadConfig } from '../config/load.ts';
import { InputError } from '../core/errors.ts';
import { parseShard } from '../core/shard.ts';
import { expandSpecFiles, passedOverFiles } from '../flows/shared/spec-files.ts';
import { type VerifyOptions, verify } from '../flows/verify/verify.ts';
import { cancelOnSignals } from '../run/cancellation.ts';
import { localMemory, reportRun } from './run-report.ts';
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
  shard?: string;
}

export async function verifyCommand(specs: string[], flags: Flags): Promise<number> {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === undefined)
    throw InputError.at({}, '--require-red needs --base, such as --base origin/main.');
  const config = loadConfig(flags.config);
  const options = {
    config,
    url,
    out,
    only,
    workers,
    review,
    vars: flags.var,
    model: { name: flags.model },
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr),
    shard: flags.shard === undefined ? undefined : parseShard(flags.shard),
    memory: state === undefined ? undefined : localMemory(state, config, record && base === undefined),
  };
  if (base !== undefined) return reportRun(await againstBase(base, specs, options, flags), json);
  const specFiles = chosenSpecFiles(specs, config);
  return reportRun(
    await verify({ ...options, specFiles, passedOver: passedOverFiles(specs, config, specFiles) }),
    json,
  );
}

async function againstBase(ref: string, named: string[], options: Omit<VerifyOptions, 'specFiles'>, flags: Flags) {
  const [{ Base }, { verifyChange }] = await Promise.all([
    import('../flows/verify/base.ts'),
    import('../flows/verify/verify-change.ts'),
  ]);
  const base = new Base(options.config, ref);
  try {
    const { configured, changed } = base.specFiles();
    const given = expandSpecFiles(named.filter((name) => fs.existsSync(name) || !base.had(name)));
    const specFiles = named.length ? given : [...new Set([...configured, ...changed])];
    return await verifyChange({
      ...options,
      base,
      requireRed: flags.requireRed,
      ownSpecs: changed,
      specFiles,
      passedOver: passedOverFiles(named, options.config, specFiles),
      approver: async (digest) => (flags.approve === digest ? 'whoever gave --approve' : undefined),
      howToApprove: (digest) => `They can run this again with --approve ${digest}.`,
    });
  } finally {
    base.remove();
  }
}
