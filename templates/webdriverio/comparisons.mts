// Compares what was read off the screen.
import type { Measure } from './device.mts';

export type Comparison = [operator: string, operand?: string];

/** Text as a reader takes it: on one line, and with straight quotes. */
const folded = (text: string) => text.replace(/\s+/g, ' ').trim().replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

/** `(?i)done` ignores case. */
export function pattern(source: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), /\\[pPu]\{/.test(source) ? `${flags}u` : flags);
}

/** What is missing fails every comparison but `does not exist`. */
export function holds(measure: Measure | 'count', value: string | number | undefined, comparison: Comparison): boolean {
  const [operator, operand = ''] = comparison;
  if (value === undefined || operator.includes('exist'))
    return operator === (value === undefined ? 'does not exist' : 'exists');
  if (operator === 'matches') return pattern(operand).test(String(value));
  const [actual, expected] = measure === 'text' ? [folded(String(value)), folded(operand)] : [String(value), operand];
  if (operator.includes('contain')) return actual.includes(expected) === (operator === 'contains');
  if (typeof value === 'string' && (operator === 'is' || operator === 'is not'))
    return (actual === expected) === (operator === 'is');
  const [amount = 0, bound = 0] = [actual, expected].map((text) => {
    if (!/^[-+]?\d+(\.\d+)?(px)?$/i.test(text.trim())) throw new Error(`"${text}" is not a number`);
    return Number.parseFloat(text);
  });
  const results: Record<string, boolean> = {
    is: amount === bound,
    'is not': amount !== bound,
    'is at least': amount >= bound,
    'is at most': amount <= bound,
    'is over': amount > bound,
    'is under': amount < bound,
  };
  return results[operator] === true;
}

export function isAbsence([operator, operand = '']: Comparison): boolean {
  if (operator === 'is') return /^(0|null|)$/.test(operand);
  return ['is not', 'does not contain', 'does not exist', 'is at most', 'is under'].includes(operator);
}
