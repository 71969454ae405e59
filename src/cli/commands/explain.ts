import { loadConfig } from '../../config/load.ts';
import { exitCode, exitCodeOf } from '../../core/exit-code.ts';
import { inert } from '../../core/text/wording.ts';
import { explainChange } from '../../flows/explain/explain-change.ts';
import { expandSpecFiles } from '../../flows/shared/spec-files.ts';
import { Base } from '../../flows/verify/base/base.ts';
import { causeLines } from '../../report/causes.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print, printJson } from '../output.ts';
import { terminalProgress } from '../terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  base: string;
  only?: string[];
  out?: string;
  var?: Record<string, string>;
}

export async function explainCommand(specs: string[], flags: Flags): Promise<number> {
  const config = loadConfig(flags.config);
  const base = new Base(config, flags.base);
  try {
    const { configured, changed } = base.specFiles();
    const { result } = await explainChange({
      config,
      base,
      specFiles: specs.length > 0 ? expandSpecFiles(specs) : [...new Set([...configured, ...changed])],
      only: flags.only,
      out: flags.out,
      vars: flags.var,
      signal: cancelOnSignals(),
      onProgress: terminalProgress(process.stderr),
    });
    const { verdict, reasons, causes } = result;
    const isUnchecked = causes.length === 0 && exitCodeOf(verdict) !== exitCode.ok;
    const otherwise = isUnchecked
      ? ['There is no failure to search for.', ...reasons.map((reason) => `  ${reason}`)]
      : ['Nothing fails, so there is nothing to explain.'];
    print(
      flags.json ? process.stderr : process.stdout,
      ['', ...(causes.length > 0 ? causeLines(causes) : otherwise)].map(inert),
    );
    if (flags.json) printJson({ causes, verdict, reasons, base: result.base });
    return verdict === 'blocked' && isUnchecked ? exitCode.blocked : exitCode.ok;
  } finally {
    base.remove();
  }
}
