import { formOf } from './forms.ts';
import { duration } from './literals.ts';
import type { RunnableStep } from './step.ts';

/** The line that reads back as this step. */
export function printStep(step: Pick<RunnableStep, 'instruction' | 'within' | 'throughout' | 'proves'>): string {
  const { instruction, within, throughout, proves } = step;
  return [
    instruction.kind === 'manual' ? `Manual: ${instruction.check}` : formOf(instruction)?.pattern.print(instruction),
    within !== undefined && `within ${duration.print(within)}`,
    throughout !== undefined && `for ${duration.print(throughout)}`,
    proves.length > 0 && `(${proves.join(', ')})`,
  ]
    .filter(Boolean)
    .join(' ');
}
