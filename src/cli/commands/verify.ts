import fs from 'node:fs';
import path from 'node:path';
import { type Config, loadConfig, withoutEvidence } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { exitCode } from '../../core/exit-code.ts';
import { parseShard } from '../../core/shard.ts';
import { traceFolder } from '../../evidence/layout.ts';
import { expandSpecFiles, passedOverFiles } from '../../flows/shared/spec-files.ts';
import { type VerifyOptions, verify } from '../../flows/verify/verify.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print } from '../output.ts';
import { localMemory, reportRun } from '../run-report.ts';
import { chosenSpecFiles } from '../spec-arguments.ts';
import { terminalProgress } from '../terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  url?: string;
  out?: string;
  only?: string[];
  var?: Record<string, string>;
  workers?: Config['workers'];
  model?: string;
  review?: boolean;
  state?: string;
  record: boolean;
  base?: string;
  requireRed?: boolean;
  approve?: string;
  shard?: string;
  quick?: boolean;
  headed?: boolean;
  watch?: boolean;
  trace?: boolean;
  explain?: boolean;
  commitProof?: boolean;
}

/** These give a verdict that others rely on, or write what a quick run does not have. */
function refuseWithQuick(flags: Flags): void {
  const mode = flags.watch ? 'watch' : 'quick';
  const whole = [
    'base',
    'shard',
    'review',
    ...(flags.watch ? (['state', 'out', 'json', 'trace'] as const) : []),
  ] as const;
  const other = flags[mode] && whole.find((name) => flags[name] !== undefined);
  if (other) throw InputError.at({}, `--${mode} cannot go with --${other}. Leave one of them out.`);
}

function emptiedTraceFolder({ secrets, locate }: Config): string {
  if (secrets.length > 0)
    throw InputError.at(
      locate('secrets'),
      '--trace is refused with "secrets", since a trace cannot be redacted. Use a config without them, or the video in the report.',
    );
  for (const name of fs.globSync('*.zip', { cwd: traceFolder })) fs.rmSync(path.join(traceFolder, name));
  return path.resolve(traceFolder);
}

async function watchCommand(
  specs: string[],
  { config: configFile, url, only, headed, var: vars }: Flags,
): Promise<number> {
  const { watch } = await import('../../flows/try/watch.ts');
  const specFiles = (config: Config) => chosenSpecFiles(specs, config);
  const progress = { signal: cancelOnSignals(), onProgress: terminalProgress(process.stdout) };
  return (await watch({ configFile, url, only, headed, vars, specFiles, ...progress })) ? exitCode.ok : exitCode.fail;
}

export async function verifyCommand(specs: string[], flags: Flags): Promise<number> {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === undefined)
    throw InputError.at({}, '--require-red needs --base, such as --base origin/main.');
  if (flags.explain && base === undefined)
    throw InputError.at({}, '--explain needs --base, such as --base origin/main.');
  refuseWithQuick(flags);
  if (flags.watch) return watchCommand(specs, flags);
  const { quick, headed } = flags;
  const config = quick ? withoutEvidence(loadConfig(flags.config)) : loadConfig(flags.config);
  const options = {
    quick,
    headed,
    traceFolder: flags.trace ? emptiedTraceFolder(config) : undefined,
    config,
    url,
    out,
    only,
    workers,
    review,
    withSuites: true,
    explains: flags.explain ? () => true : undefined,
    vars: flags.var,
    model: { name: flags.model },
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr),
    shard: flags.shard === undefined ? undefined : parseShard(flags.shard),
    memory: state === undefined ? undefined : localMemory(state, config, record && base === undefined && !quick),
  };
  const specFiles = base === undefined ? chosenSpecFiles(specs, config, true) : [];
  const commit = flags.commitProof && (await import('../proof-commit.ts')).proofCommitter(config, base);
  const verified = await (base === undefined
    ? verify({ ...options, specFiles, passedOver: passedOverFiles(specs, config, specFiles) })
    : againstBase(base, specs, options, flags));
  const code = reportRun(verified, json);
  if (flags.trace) print(process.stderr, [`Traces: ${traceFolder}/. "proofgate report --trace" opens the last one.`]);
  return commit && !options.signal.aborted ? commit(verified, code) : code;
}

async function againstBase(ref: string, named: string[], options: Omit<VerifyOptions, 'specFiles'>, flags: Flags) {
  const [{ Base }, { verifyChange }] = await Promise.all([
    import('../../flows/verify/base/base.ts'),
    import('../../flows/verify/verify-change.ts'),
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
      howToApprove: (digest) => `To approve it, run this again with --approve ${digest}.`,
    });
  } finally {
    base.remove();
  }
}
