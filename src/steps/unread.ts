import { sourceOf } from './forms.ts';
import type { Instruction, Step } from './step.ts';

/** An error status or exit code, which fails its step unless a later one reads it. */
export interface Unread {
  subject: 'status' | 'exit-code';
  pageMayExplain?: boolean;
}

const replacing: Record<'status' | 'exit-code', Instruction['kind'][]> = {
  status: [
    'send',
    'download-path',
    'open',
    'open-email',
    'reload',
    'go-back',
    'wait-response',
    'click',
    'double-click',
    'press',
  ],
  'exit-code': ['run', 'shell'],
};

/** A spec may check a "not found" page by what it says. Only a check that needs something to be there counts. */
function readsPage(instruction: Instruction): boolean {
  if (instruction.kind === 'state') return instruction.state !== 'hidden';
  const isPositive =
    instruction.kind === 'expect' && ['is', 'contains', 'matches'].includes(instruction.comparison.operator);
  return isPositive && sourceOf(instruction) === 'page' && ['text', 'title'].includes(instruction.subject.kind);
}

/** Whether a later step reads an error status or exit code before another takes its place. */
export function isRead({ subject, pageMayExplain }: Unread, later: Step[]): boolean {
  for (const { instruction } of later) {
    // Prose may well be about it, and keeps the scenario from passing anyway.
    if (!instruction) return true;
    if ((instruction.kind === 'expect' || instruction.kind === 'save') && instruction.subject.kind === subject)
      return true;
    if (pageMayExplain && readsPage(instruction)) return true;
    if (replacing[subject].includes(instruction.kind)) return false;
  }
  return false;
}
