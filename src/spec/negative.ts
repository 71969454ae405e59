import type { Comparison, Instruction, Subject } from '../steps/step.ts';

const absences = ['accessibility', 'console', 'requests', 'overflow', 'images', 'links', 'no-email'];
const counts = ['count', 'json-count', 'row-count'];

/** Whether an expectation would also hold on a blank or dead page. */
export function isNegative(instruction: Instruction | undefined): boolean {
  if (instruction?.kind === 'state') return instruction.state === 'hidden';
  if (instruction?.kind === 'expect') return holdsOfNothing(instruction.subject, instruction.comparison);
  return absences.includes(instruction?.kind ?? '');
}

function holdsOfNothing(subject: Subject, { operator, value }: Comparison): boolean {
  if (operator === 'is not' && counts.includes(subject.kind)) return Number(value?.template) !== 0;
  if (operator === 'is not' && value?.template === '') return false;
  if (operator === 'is not' || operator === 'does not contain' || operator === 'does not exist') return true;
  if (!counts.includes(subject.kind)) return operator === 'contains' && value?.template === '';
  if (operator === 'is at most' || operator === 'is under') return true;
  return (operator === 'is' || operator === 'is at least') && Number(value?.template) === 0;
}
