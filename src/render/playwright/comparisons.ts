/** A comparison as an assertion. It mirrors judge/comparison.ts. */
import type { ValueType } from '../../core/claim.ts';
import { parseQuantity, plainNumber, quantityExample } from '../../core/quantity.ts';
import { oneLine } from '../../core/wording.ts';
import type { Comparison, Subject, Text } from '../../steps/step.ts';
import { subjectForm } from '../../steps/subjects.ts';
import { string, Unrenderable } from './code.ts';
import type { Reading } from './readings.ts';
import type { Script } from './script.ts';
import { constant } from './values.ts';

/** `expect(actual).matcher`, for each value of `each` if there are several. */
export interface Assertion {
  actual: string;
  matcher: string;
  each?: string;
}

const orderings = {
  'is at least': 'toBeGreaterThanOrEqual',
  'is at most': 'toBeLessThanOrEqual',
  'is over': 'toBeGreaterThan',
  'is under': 'toBeLessThan',
} as const;

const member = (code: string) => (code.startsWith('await ') ? `(${code})` : code);

export function assertionFor(script: Script, subject: Subject, reading: Reading, comparison: Comparison): Assertion {
  const { operator, value } = comparison;
  const { type } = subjectForm(subject);
  if (operator === 'exists' || operator === 'does not exist' || !value) {
    const actual = type === 'sql' ? `${member(reading.code)} ?? undefined` : reading.code;
    return { actual, matcher: operator === 'exists' ? 'toBeDefined()' : 'toBeUndefined()' };
  }
  const present = (code: string) => script.call('found', code);
  const isWholeList = operator === 'is' && value.style === 'code' && /^\s*\[/.test(value.template);
  if (reading.all && operator === 'contains')
    return { actual: script.call('found', reading.all), matcher: `toContainEqual(${holding(script, value)})` };
  if (reading.all && !isWholeList)
    return { ...compare(script, subject, 'value', operator, value), each: present(reading.all) };
  // A missing subject fails every comparison, and would pass a negated one.
  const needsPresence = reading.optional && (operator !== 'is' || type === 'wrapped-text');
  return compare(script, subject, needsPresence ? present(reading.code) : reading.code, operator, value);
}

function holding(script: Script, value: Text): string {
  const text = script.values.text(value);
  const candidates = script.values.candidates(value);
  return script.call('holding', text, candidates.join() === text ? undefined : `[${candidates.join(', ')}]`);
}

function quantity(script: Script, value: Text, type: ValueType): string {
  const text = constant(value.template);
  const amount = text === undefined ? undefined : parseQuantity(text, type);
  return amount === undefined ? script.call('amount', script.values.text(value)) : String(amount);
}

export function foldedText(script: Script, value: Text): string {
  const text = constant(value.template);
  if (text !== undefined) return string(oneLine(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'"));
  const { type, code } = script.values.value(value);
  return type === 'word' ? code : script.call('folded', script.values.text(value));
}

type Operator = Exclude<Comparison['operator'], 'exists' | 'does not exist'>;

function compare(script: Script, subject: Subject, actual: string, operator: Operator, value: Text): Assertion {
  const { values } = script;
  const { type } = subjectForm(subject);
  const isNumeric = quantityExample(type) !== undefined;
  const isText = type === 'text' || type === 'wrapped-text' || type === 'url';
  const not = operator.includes('not') ? 'not.' : '';
  const fixed = constant(value.template);
  // The line end after a command's output or a body is not part of what it says.
  const hasLineEnd = ['body', 'output', 'download-text', 'email-text'].includes(subject.kind) && !fixed?.endsWith('\n');
  const trimmed = hasLineEnd ? `${member(actual)}.replace(/\\r?\\n$/, '')` : actual;

  if (operator === 'matches') {
    const pattern = values.pattern(value);
    if (type === 'url')
      return {
        actual: `[${actual}, ${script.call('pathOf', actual)}]`,
        matcher: `toContainEqual(expect.stringMatching(${pattern}))`,
      };
    return { actual: isText ? trimmed : script.call('matchable', actual), matcher: `toMatch(${pattern})` };
  }
  if (operator !== 'is' && operator !== 'is not' && operator !== 'contains' && operator !== 'does not contain') {
    const number = isNumeric ? actual : script.call('amount', actual, type === 'json' ? '{ typed: true }' : undefined);
    return { actual: number, matcher: `${orderings[operator]}(${quantity(script, value, isNumeric ? type : 'px')})` };
  }

  const isEquality = operator === 'is' || operator === 'is not';
  const matcher = (expected: string) => `${not}${isEquality ? 'toBe' : 'toContain'}(${expected})`;
  if (type === 'wrapped-text')
    return { actual: script.call('folded', actual), matcher: matcher(foldedText(script, value)) };
  if (type === 'url') {
    const expected = values.text(value);
    const isPlain = fixed !== undefined && /^\/[^%]*$/.test(fixed);
    if (isPlain) return { actual: script.call('address', actual), matcher: matcher(expected) };
    const wanted = script.call(isEquality ? 'wholeUrl' : 'decoded', expected);
    return { actual: script.call('address', actual, expected), matcher: matcher(wanted) };
  }
  if (type === 'text') return { actual: isEquality ? trimmed : actual, matcher: matcher(values.text(value)) };
  if (!isEquality) return { actual, matcher: `${not}toEqual(${holding(script, value)})` };
  if (isNumeric) {
    if (fixed !== undefined && parseQuantity(fixed, type) === undefined)
      throw new Unrenderable(`it compares a number with "${fixed}"`);
    return { actual, matcher: `${not}${type === 'px' ? 'toBeCloseTo' : 'toBe'}(${quantity(script, value, type)})` };
  }
  const candidates = values.candidates(value);
  const [only = ''] = candidates;
  if (type === 'json')
    return {
      actual,
      matcher: `${not}toEqual(${candidates.length === 1 ? only : script.call('oneOf', ...candidates)})`,
    };
  const isWord =
    fixed === undefined
      ? values.value(value).type === 'word'
      : plainNumber(fixed) === undefined && !/^(true|false)$/.test(fixed);
  if (isWord && candidates.length === 1) return { actual, matcher: matcher(only) };
  return { actual, matcher: `${not}toEqual(${script.call('stored', ...candidates)})` };
}
