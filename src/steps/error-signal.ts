import { alternativesOf, type Instruction, subjectOf, traitsOf } from './forms.ts';
import type { Step } from './step.ts';
import { subjectForm } from './subjects.ts';

/** An error status, an exit code, or a field that refused what was typed. It fails the step that met it, unless a later one reads it. */
export interface ErrorSignal {
  subject: 'status' | 'exit-code' | 'value';
  /** It is a 4xx of a page, whose words may be checked in place of its status. */
  pageMayExplain?: boolean;
}

/** A spec may check a "not found" page by what it says. Only a check that needs something to be there counts. */
function readsPage(instruction: Instruction): boolean {
  if (instruction.kind === 'state') return instruction.state !== 'hidden';
  if (instruction.kind !== 'expect') return false;
  const { source, type } = subjectForm(instruction.subject);
  const isPositive = ['is', 'contains', 'matches'].includes(instruction.comparison.operator);
  return isPositive && source === 'page' && type === 'wrapped-text';
}

/** Whether a later step reads the signal before another takes its place. */
export function isRead({ subject, pageMayExplain }: ErrorSignal, later: Step[]): boolean {
  for (const { instruction } of later) {
    // Prose may well be about it, and keeps the scenario from passing anyway.
    if (!instruction) return true;
    const sides = alternativesOf(instruction);
    if (sides.some((side) => subjectOf(side)?.kind === subject)) return true;
    if (pageMayExplain && sides.every(readsPage)) return true;
    if (traitsOf(instruction).replaces === subject) return false;
  }
  return false;
}
