import { exitCode } from '../core/exit-code.ts';
import { count, inert } from '../core/text/wording.ts';
import { type Check, doctor } from '../flows/setup/doctor.ts';
import { cancelOnSignals } from '../run/cancellation.ts';
import { print, printJson } from './output.ts';
import { terminalProgress } from './terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  url?: string;
  var?: Record<string, string>;
}

export async function doctorCommand({ config, json, url, var: vars }: Flags): Promise<number> {
  const onProgress = terminalProgress(process.stderr);
  const checks = await doctor({ config, url, vars, onProgress, signal: cancelOnSignals() });
  const problems = checks.filter(({ status }) => status === 'problem');
  if (json) printJson({ ok: problems.length === 0, checks });
  else print(process.stdout, [...checks.flatMap(linesOf), '', count(problems.length, 'problem')].map(inert));
  if (problems.length === 0) return exitCode.ok;
  return problems.some(({ name }) => name === 'config') ? exitCode.badInput : exitCode.blocked;
}

function linesOf({ name, status, detail, fix, log = [] }: Check): string[] {
  const head = `${status.replace('-', ' ').padEnd(13)}${name.padEnd(10)}`;
  const advice = fix ? [status === 'problem' ? `Fix: ${fix}` : fix] : [];
  return [
    head + detail,
    ...[...log.map((line) => `| ${line}`), ...advice].map((line) => ' '.repeat(head.length) + line),
  ];
}
