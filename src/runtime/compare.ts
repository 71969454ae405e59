import { isDeepStrictEqual } from 'node:util';
import type { ComparisonClaim, Judgement, Operand, Operator, ValueType } from '../core/claim.ts';
import type { Json } from '../core/observation.ts';
import { pathOf } from '../core/page.ts';
import { matchPattern } from '../core/text/pattern-match.ts';
import { formatQuantity, parseQuantity, plainNumber, quantityExample } from '../core/text/quantity.ts';
import { oneLine } from '../core/text/wording.ts';

/** Undefined when the two cannot be compared, which fails an operator and its opposite alike. */
type Test = (value: Json, operand: Operand, type: ValueType) => boolean | undefined;

const textOf = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value));
const isNumeric = (type: ValueType) => quantityExample(type) !== undefined;
const folded = (text: string) => oneLine(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** Two texts in the form in which their type compares them. */
function comparable(value: Json, { text }: Operand, type: ValueType): [actual: string, expected: string] {
  const actual = textOf(value);
  if (type === 'wrapped-text') return [folded(actual), folded(text)];
  if (type !== 'url') return [actual, text];
  return [decoded(text.startsWith('/') ? pathOf(actual) : actual), decoded(text)];
}

const equals: Test = (value, operand, type) => {
  if (type === 'json') return operand.json.some((json) => isDeepStrictEqual(json, value));
  if (type === 'sql') return equalsColumn(value, operand);
  if (isNumeric(type)) {
    const expected = parseQuantity(operand.text, type);
    return expected === undefined ? undefined : formatQuantity(Number(value), type) === formatQuantity(expected, type);
  }
  const [actual, expected] = comparable(value, operand, type);
  if (type === 'url')
    return actual === expected || (actual === `${expected}/` && URL.parse(expected)?.pathname === '/');
  // The line end after a command's output or a body is not part of what it says.
  return actual === expected || actual.replace(/\r?\n$/, '') === expected;
};

/** Databases disagree on types: a boolean may be 1, and a big or exact number may be text. */
function equalsColumn(value: Json, { text, json }: Operand): boolean {
  if (value === null) return json.includes(null);
  if (typeof value === 'object') return json.some((candidate) => isDeepStrictEqual(candidate, value));
  if (typeof value === 'boolean') return [String(value), value ? '1' : '0'].includes(text);
  if (json.some((candidate) => typeof candidate === 'boolean' && Number(candidate) === value)) return true;
  const asNumbers = typeof value === 'number' || json.some((candidate) => typeof candidate === 'number');
  const number = plainNumber(String(value));
  const exact = number !== undefined && Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  return String(value) === text || (asNumbers && exact && number === plainNumber(text));
}

const contains: Test = (value, operand, type) => {
  const isListOfScalars = Array.isArray(value) && value.every((item) => typeof item !== 'object' || item === null);
  if (Array.isArray(value) && value.some((item) => equals(item, operand, 'json'))) return true;
  if (isListOfScalars || value === null) return false;
  const [actual, expected] = comparable(value, operand, type);
  return (
    actual.includes(expected) || (typeof value === 'object' && actual.includes(JSON.stringify(expected).slice(1, -1)))
  );
};

const matches: Test = (value, { text }, type) => {
  if (value === null) return false;
  const actual = textOf(value);
  const spellings = type === 'url' ? [actual, pathOf(actual)] : [actual, actual.replace(/\r?\n$/, '')];
  return [...new Set(spellings)].some((spelling) => matchPattern(text, spelling) !== undefined);
};

/** A time with no zone is taken as UTC, which is how SQLite writes them. */
function instant(text: string): number | undefined {
  const [, day, time = '00:00', zone = 'Z'] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const ms = Date.parse(`${day}T${time}${/^[+-]\d\d$/.test(zone) ? `${zone}:00` : zone}`);
  return day === undefined || Number.isNaN(ms) ? undefined : ms;
}

function ordered(holds: (actual: number, expected: number) => boolean): Test {
  return (value, { text }, type) => {
    const actual = textOf(value).trim();
    const [actualTime, expectedTime] = [instant(actual), instant(text)];
    if (actualTime !== undefined && expectedTime !== undefined) return holds(actualTime, expectedTime);
    if (type === 'json' && typeof value !== 'number') return undefined;
    const unit = isNumeric(type) ? type : 'px';
    const [amount, bound] = [parseQuantity(actual, unit), parseQuantity(text, unit)];
    return amount === undefined || bound === undefined ? undefined : holds(amount, bound);
  };
}

const not =
  (test: Test): Test =>
  (...args) => {
    const result = test(...args);
    return result === undefined ? undefined : !result;
  };

const tests: Record<Exclude<Operator, 'exists' | 'does not exist'>, Test> = {
  is: equals,
  'is not': not(equals),
  contains,
  'does not contain': not(contains),
  matches,
  'is at least': ordered((actual, bound) => actual >= bound),
  'is at most': ordered((actual, bound) => actual <= bound),
  'is over': ordered((actual, bound) => actual > bound),
  'is under': ordered((actual, bound) => actual < bound),
};

function show(value: Json, type: ValueType): string {
  if (typeof value === 'number' && isNumeric(type)) return formatQuantity(value, type);
  if (value === null && type === 'sql') return 'NULL';
  return typeof value === 'string' ? `"${value}"` : JSON.stringify(value);
}

function showOperand({ text, json }: Operand, type: ValueType): string {
  if (isNumeric(type)) return text;
  return typeof json[0] === 'string' && json.length === 1 ? `"${text}"` : text;
}

export function judgeComparison({ subject, operator, operand, reading }: ComparisonClaim): Judgement {
  const { type, values, code = 'mismatch', note, unreadable, incomplete } = reading;
  const expected = [subject, operator, operand && showOperand(operand, type)].filter(Boolean).join(' ');
  const verdict = (held: boolean, actual: string): Judgement =>
    held ? { outcome: 'held', expected, actual } : { outcome: 'failed', code, expected, actual };
  if (unreadable)
    return incomplete ? { outcome: 'undecided', expected, actual: incomplete } : verdict(false, unreadable);
  if (values.length === 0) return verdict(operator === 'does not exist', note ?? 'it does not exist');

  const actual = values.map((value) => show(value, type)).join(', ') + (note ? ` (${note})` : '');
  if (operator === 'exists' || operator === 'does not exist') {
    const exists = type !== 'sql' || values[0] !== null;
    return verdict(exists === (operator === 'exists'), actual);
  }
  if (!operand) return verdict(false, actual);
  const test = (value: Json) => tests[operator](value, operand, type);
  const eitherSpelling = (result: boolean | undefined) => {
    if (reading.displayed === undefined) return result;
    return operator.includes('not') ? result && test(reading.displayed) : result || test(reading.displayed);
  };
  const results = values.map(test).map(eitherSpelling);
  const wholeList = values.length > 1 && operator === 'is' && equals(values, operand, type) === true;
  const held =
    wholeList || (operator === 'contains' ? results.includes(true) : results.every((result) => result === true));

  // The start of a value can show that something is in it, and nothing else.
  const decisive = operator === 'contains' ? held : operator === 'does not contain' && !held;
  if (incomplete && !decisive) return { outcome: 'undecided', expected, actual: incomplete };
  return verdict(held, results.includes(undefined) ? `${actual}, which cannot be compared with that` : actual);
}
