import { exitCode } from '../../core/exit-code.ts';
import { count, inert } from '../../core/text/wording.ts';
import type { Check } from '../../flows/setup/diagnosis.ts';
import { doctor } from '../../flows/setup/doctor.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print, printJson } from '../output.ts';
import { terminalProgress } from '../terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  github?: boolean;
  repo?: string;
  url?: string;
  var?: Record<string, string>;
}

export async function doctorCommand({ config, json, github, repo, url, var: vars }: Flags): Promise<number> {
  const signal = cancelOnSignals();
  const checks = github
    ? await (await import('../../flows/setup/github-doctor.ts')).githubDoctor({ config, repo, signal })
    : await doctor({ config, url, vars, signal, onProgress: terminalProgress(process.stderr) });
  const problems = checks.filter(({ status }) => status === 'problem');
  // On this machine a check is left out only after a problem, or where it does not apply.
  const unread = github ? checks.filter(({ status }) => status === 'not-checked').length : 0;
  const isWell = problems.length + unread === 0;
  const total = `${count(problems.length, 'problem')}${unread ? `, ${unread} not checked` : ''}`;
  if (json) printJson({ ok: isWell, checks });
  else print(process.stdout, [...checks.flatMap(linesOf), '', total].map(inert));
  if (isWell) return exitCode.ok;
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
