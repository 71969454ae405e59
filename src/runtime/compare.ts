import type { ComparisonClaim, Judgement, Operand, Operator, ValueType } from '../core/claim.ts';
import { asText, isBigInteger, jsonText } from '../core/json.ts';
import type { Json } from '../core/observation.ts';
import { pathOf } from '../core/page.ts';
import { compareDecimals, decimalOf } from '../core/text/decimal.ts';
import { matchPattern } from '../core/text/pattern-match.ts';
import { formatQuantity, parseQuantity, quantityExample } from '../core/text/quantity.ts';
import { asRead } from '../core/text/wording.ts';
import { instantOf } from './exact-values.ts';

/** Undefined when the two cannot be compared, which fails an operator and its opposite alike. */
type Test = (value: Json, operand: Operand, type: ValueType) => boolean | undefined;

const isNumeric = (type: ValueType) => quantityExample(type) !== undefined;
const folded = (text: string) => asRead(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** Two texts in the form in which their type compares them. */
function comparable(value: Json, { text }: Operand, type: ValueType): [actual: string, expected: string] {
  const actual = asText(value);
  if (type === 'wrapped-text') return [folded(actual), folded(text)];
  if (type !== 'url') return [actual, text];
  return [decoded(text.startsWith('/') ? pathOf(actual) : actual), decoded(text)];
}

/** Whether two texts spell one instant. Outside a database, a date is not the midnight that starts it. */
function isSameTime(a: string, b: string, type: ValueType): boolean {
  const [first, second] = [instantOf(a), instantOf(b)];
  if (!first || !second || (type !== 'sql' && a.includes(':') !== b.includes(':'))) return false;
  return compareDecimals(first, second) === 0;
}

function isSameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a === 'string' && typeof b === 'string') return a === b || isSameTime(a, b, 'json');
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const [entries, others] = [Object.entries(a), new Map(Object.entries(b))];
  const isSameShape = Array.isArray(a) === Array.isArray(b) && entries.length === others.size;
  return isSameShape && entries.every(([key, value]) => isSameJson(value, others.get(key)));
}

const equals: Test = (value, operand, type) => {
  // `is not ""` asks for some text, which null is not.
  if (value === null && operand.text === '') return undefined;
  if (type === 'json') return operand.json.some((json) => isSameJson(json, value));
  if (type === 'sql') return equalsColumn(value, operand);
  if (type === 'decimal') {
    const difference = compareNumbers(asText(value), operand.text.trim(), type);
    return difference === undefined ? undefined : difference === 0;
  }
  if (isNumeric(type)) {
    const expected = parseQuantity(operand.text, type);
    return expected === undefined ? undefined : formatQuantity(Number(value), type) === formatQuantity(expected, type);
  }
  const [actual, expected] = comparable(value, operand, type);
  if (type === 'url')
    return actual === expected || (actual === `${expected}/` && URL.parse(expected)?.pathname === '/');
  // The line end after a command's output or a body is not part of what it says.
  const line = actual.replace(/\r?\n$/, '');
  return actual === expected || line === expected || (type === 'text' && isSameTime(line, expected, type));
};

/** Databases disagree on types: a boolean may be 1, and a big or exact number may be text. */
function equalsColumn(value: Json, { text, json }: Operand): boolean | undefined {
  // As in SQL, NULL is neither equal to a value nor different from it.
  if (value === null) return json.includes(null) || undefined;
  if (typeof value === 'object') return json.some((candidate) => isSameJson(candidate, value));
  if (typeof value === 'boolean') return [String(value), value ? '1' : '0'].includes(text);
  if (json.some((candidate) => typeof candidate === 'boolean' && Number(candidate) === value)) return true;
  const actual = String(value);
  if (actual === text || isSameTime(actual, text, 'sql')) return true;
  if (typeof value !== 'number' && !json.some((candidate) => typeof candidate === 'number')) return false;
  // A leading zero or a plus is a part of a postcode or a phone number, which a numeric column loses.
  if ([actual, text].some((number) => /^(\+|-?0\d)/.test(number))) return false;
  return compareNumbers(actual, text, 'count') === 0;
}

/** Undefined unless both are numbers. */
function compareNumbers(a: string, b: string, unit: ValueType): number | undefined {
  const [exactA, exactB] = [decimalOf(a), decimalOf(b)];
  if (exactA && exactB) return compareDecimals(exactA, exactB);
  const [amountA, amountB] = [parseQuantity(a, unit), parseQuantity(b, unit)];
  return amountA === undefined || amountB === undefined ? undefined : amountA - amountB;
}

const contains: Test = (value, operand, type) => {
  if (value === null && type === 'sql') return undefined;
  const isListOfScalars =
    Array.isArray(value) && value.every((item) => typeof item !== 'object' || item === null || isBigInteger(item));
  if (Array.isArray(value) && value.some((item) => equals(item, operand, 'json'))) return true;
  if (isListOfScalars || value === null) return false;
  const [actual, expected] = comparable(value, operand, type);
  return (
    actual.includes(expected) || (typeof value === 'object' && actual.includes(JSON.stringify(expected).slice(1, -1)))
  );
};

const matches: Test = (value, { text }, type) => {
  if (value === null) return false;
  const actual = asText(value);
  const spellings = type === 'url' ? [actual, pathOf(actual)] : [actual, actual.replace(/\r?\n$/, '')];
  return [...new Set(spellings)].some((spelling) => matchPattern(text, spelling) !== undefined);
};

/** `holds` is given a number that is below zero when the value is the lesser. */
function ordered(holds: (difference: number) => boolean): Test {
  return (value, { text }, type) => {
    const actual = asText(value).trim();
    const [actualTime, expectedTime] = [instantOf(actual), instantOf(text)];
    if (actualTime && expectedTime) return holds(compareDecimals(actualTime, expectedTime));
    if (type === 'json' && typeof value !== 'number' && !isBigInteger(value)) return undefined;
    const difference = compareNumbers(actual, text.trim(), isNumeric(type) ? type : 'px');
    return difference === undefined ? undefined : holds(difference);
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
  'is at least': ordered((difference) => difference >= 0),
  'is at most': ordered((difference) => difference <= 0),
  'is over': ordered((difference) => difference > 0),
  'is under': ordered((difference) => difference < 0),
};

function show(value: Json, type: ValueType): string {
  if (typeof value === 'number' && isNumeric(type)) return formatQuantity(value, type);
  if (type === 'decimal') return asText(value);
  if (value === null && type === 'sql') return 'NULL';
  return typeof value === 'string' ? `"${value}"` : jsonText(value);
}

function showOperand({ text, json }: Operand, type: ValueType): string {
  if (isNumeric(type)) return text;
  return typeof json[0] === 'string' && json.length === 1 ? `"${text}"` : text;
}

export function judgeComparison({ subject, operator, operand, reading }: ComparisonClaim): Judgement {
  const { type, values, code = 'mismatch', note, unreadable, incomplete, undecoded } = reading;
  const expected = [subject, operator, operand && showOperand(operand, type)].filter(Boolean).join(' ');
  const verdict = (held: boolean, actual: string): Judgement =>
    held ? { outcome: 'held', expected, actual } : { outcome: 'failed', code, expected, actual };
  if (unreadable)
    return incomplete ? { outcome: 'undecided', expected, actual: incomplete } : verdict(false, unreadable);
  // A misspelt name would be missing from the rows of any app.
  if (code === 'no-column' && operator === 'does not exist')
    return { outcome: 'undecided', expected, actual: note ?? '' };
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
  const readsAsciiAlone = operator.includes('contain') && /^[ -~]*$/.test(operand.text);
  const isInDoubt = undecoded && !decisive && !readsAsciiAlone && !(operator === 'matches' && held);
  if (isInDoubt) return { outcome: 'undecided', expected, actual: undecoded };
  return verdict(held, results.includes(undefined) ? `${actual}, which cannot be compared with that` : actual);
}
