import { loadConfig } from '../../config/load.ts';
import { exitCode } from '../../core/exit-code.ts';
import { count, inert, listOf } from '../../core/text/wording.ts';
import { plan } from '../../flows/plan/plan.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print, printJson } from '../output.ts';
import { chosenSpecFiles } from '../spec-arguments.ts';
import { terminalProgress } from '../terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  url?: string;
  only?: string[];
  var?: Record<string, string>;
  model?: string;
  compare?: boolean;
}

const sources = {
  committed: 'is current',
  'pull-request': 'is current',
  kept: 'was kept from an earlier run',
  compiled: 'was compiled',
};

export async function planCommand(
  specs: string[],
  { config: file, json, var: vars, model: name, compare, ...flags }: Flags,
): Promise<number> {
  const config = loadConfig(file);
  const listening = { signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) };
  const options = { ...flags, ...listening, config, vars, model: { name }, specFiles: chosenSpecFiles(specs, config) };
  if (compare) return (await import('../plan-comparison.ts')).compareCommand(options, json);
  const outcome = await plan(options);
  const { files, scenarios, notExecuted, usage } = outcome;
  const blocked = Map.groupBy(
    scenarios.filter(({ blockedBy }) => blockedBy),
    ({ blockedBy }) => blockedBy?.reason,
  );
  const cost = usage.estimatedCostUsd === null ? '' : `, about $${usage.estimatedCostUsd.toFixed(2)}`;
  const lines = [
    ...scenarios.flatMap(({ id, source }) => (source ? [`${id} ${sources[source]}`] : [])),
    ...notExecuted.map(({ what, why }) => `not executed: ${what}: ${why}`),
    ...[...blocked].flatMap(([reason, group]) => [
      `blocked ${listOf(group.map(({ id }) => id))}: ${reason}`,
      ...(group[0]?.blockedBy?.log ?? []).map((line) => `  | ${line}`),
    ]),
    scenarios.length ? `${count(usage.modelCalls, 'model call')}${cost}` : 'There is no prose to compile.',
    ...files.map((written) => `Plan: ${written}`),
  ];
  print(json ? process.stderr : process.stdout, lines.map(inert));
  if (json) printJson(outcome);
  return blocked.size > 0 ? exitCode.blocked : exitCode.ok;
}
