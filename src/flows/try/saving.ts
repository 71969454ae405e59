/** Writes the steps that held as a scenario. */

import fs from 'node:fs';
import path from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { readTextFile } from '../../core/text/text-file.ts';
import { oneLine } from '../../core/text/wording.ts';
import { readSpec } from '../../spec/spec.ts';
import { isExpectation } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';

function listItem({ text, block }: Step, index: number): string {
  const marker = `${index + 1}. `;
  const fenced = block === undefined ? [] : ['```', ...block.split('\n'), '```'];
  return [marker + text, ...fenced.map((line) => ' '.repeat(marker.length) + line)].join('\n');
}

/** Adds it to the end of the file, which need not exist yet. Gives a sentence on what was done. */
export function saveScenario(file: string, title: string, steps: Step[]): string {
  if (steps.length === 0) throw InputError.at({}, 'No step has held yet, so there is nothing to save.');
  if (!/\.md$/i.test(file))
    throw InputError.at({ file }, 'A scenario is saved as markdown. Give a name that ends in .md.');
  const before = fs.existsSync(file) ? readTextFile(file, 'spec') : '';
  const taken =
    before.trim() === ''
      ? []
      : readSpec(before, file).scenarios.map(({ id }) => Number(/^VS-(\d+)/.exec(id)?.[1] ?? 0));
  const id = `VS-${Math.max(0, ...taken) + 1}`;
  const lastSection = before.match(/^##? .*/gm)?.at(-1) ?? '';
  const parts = [
    before.trimEnd() || `# ${path.basename(file, path.extname(file))}`,
    ...(/verification scenarios/i.test(lastSection) ? [] : ['## Verification Scenarios']),
    `### ${id}: ${oneLine(title)}`,
    steps.map(listItem).join('\n'),
  ];
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `${parts.join('\n\n')}\n`);
  } catch (error) {
    throw InputError.at({ file }, `It cannot be written: ${messageOf(error)}. Give another name.`);
  }
  const isCheck = steps.some(({ instruction }) => isExpectation(instruction));
  return `Saved as ${id} in ${file}.${isCheck ? '' : ' It has no Expect step yet, so it proves nothing.'}`;
}
