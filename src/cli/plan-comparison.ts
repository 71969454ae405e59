import { diffArrays } from 'diff';
import { exitCode } from '../core/exit-code.ts';
import { inert } from '../core/text/wording.ts';
import { comparePlans } from '../flows/plan/comparison.ts';
import type { RunOptions } from '../flows/shared/open-run.ts';
import { print, printJson } from './output.ts';

export async function compareCommand(options: RunOptions, json: boolean | undefined): Promise<number> {
  const comparison = await comparePlans(options);
  const lines = comparison.scenarios.flatMap(({ id, committed, compiled, checkedLess, agrees }) => [
    `${id} ${agrees ? 'agrees' : 'differs'}: ${committed.verdict} as committed (${committed.model}), ${compiled.verdict} as compiled now (${compiled.model})`,
    ...checkedLess.map((line) => `  fewer expectations for: ${line}`),
    ...diffArrays(committed.steps, compiled.steps).flatMap(({ added, removed, value }) =>
      added || removed ? value.map((step) => `  ${added ? '+' : '-'} ${step}`) : [],
    ),
  ]);
  print(json ? process.stderr : process.stdout, lines.map(inert));
  if (json) printJson(comparison);
  if (comparison.scenarios.some(({ committed }) => committed.verdict === 'blocked')) return exitCode.blocked;
  return comparison.scenarios.every(({ agrees }) => agrees) ? exitCode.ok : exitCode.fail;
}
