import path from 'node:path';
import { loadConfig } from '../config/load.ts';
import { exitCodeOf } from '../core/exit-code.ts';
import { displayPath } from '../core/text-file.ts';
import { proofFiles } from '../evidence/layout.ts';
import { verify } from '../flows/verify.ts';
import { closingLines } from '../report/console.ts';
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
}

export async function verifyCommand(
  specs: string[],
  { config: file, json, var: vars, model: name, ...flags }: Flags,
): Promise<number> {
  const config = loadConfig(file);
  const specFiles = chosenSpecFiles(specs, config);
  const { result, folder } = await verify({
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
  return exitCodeOf(result.verdict);
}
