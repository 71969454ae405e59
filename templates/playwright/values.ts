// Making values, putting them safely into other text, and comparing them.
import { randomBytes, randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';

export const freshName = () => `u${randomInt(10)}${randomBytes(4).toString('hex')}`;

export const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export const inPattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('-', '\\x2d');

export const inCss = (text: string) =>
  text.replace(/[^\w\u0080-\uffff-]/g, (char) => `\\${char.charCodeAt(0).toString(16).padStart(6, '0')} `);

export function inJson(text: string, quote = '"'): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return quote === '"' ? escaped : escaped.replaceAll('\\"', '"').replaceAll("'", "\\'");
}

/** The number, boolean or null that a text spells, or else the text. */
export function scalar(value: unknown): unknown {
  if (typeof value !== 'string' || !/^(-?(0|[1-9]\d*)(\.\d+)?|true|false|null)$/.test(value)) return value;
  return Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER ? value : JSON.parse(value);
}

/** What is missing fails every comparison, a negated one too. */
export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('What the step reads does not exist');
  return value;
}

export const matchable = (value: unknown) => asText(found(value ?? undefined));

/** The first group, or the whole match. */
export function captured(value: unknown, pattern: RegExp): string {
  const match = pattern.exec(matchable(value));
  if (!match) throw new Error(`${JSON.stringify(value)} does not match ${pattern}`);
  return match[1] ?? match[0];
}

/** Text as a reader takes it: on one line, and with straight quotes. */
export const folded = (text: string) => text.replace(/\s+/g, ' ').trim().replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

export const pathOf = (url: string) => url.replace(/^https?:\/\/[^/]+/, '');

export function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** An address in the form of the one that it is compared with: a path ignores the origin. */
export const address = (url: string, like = '/') => decoded(like.startsWith('/') ? pathOf(url) : url);

export const wholeUrl = (url: string) => decoded(/^https?:\/\/[^/?#]+$/.test(url) ? `${url}/` : url);

const numberIn = (text: string) => (/^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : Number.NaN);

/** A number, a length or a time, to put in order. A time with no zone is UTC. Text in JSON is not `typed` as a number. */
export function amount(value: unknown, { typed = false } = {}): number {
  const text = asText(value).trim();
  const [, day, time = '00:00', zone = 'Z'] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const number = day
    ? Date.parse(`${day}T${time}${zone.replace(/^[+-]\d\d$/, '$&:00')}`)
    : numberIn(text.replace(/px$/i, ''));
  if (Number.isNaN(number) || (typed && !day && typeof value !== 'number'))
    throw new Error(`${JSON.stringify(value)} is not a number or a time`);
  return number;
}

/** For `toEqual`, as `expect.any` is. */
function matcher(name: string, wanted: unknown[], asymmetricMatch: (actual: unknown) => boolean): unknown {
  const toAsymmetricMatcher = () => `${name} ${wanted.map((value) => JSON.stringify(value)).join(' or ')}`;
  return { $$typeof: Symbol.for('jest.asymmetricMatcher'), asymmetricMatch, toAsymmetricMatcher };
}

const isAmong = (values: unknown[], actual: unknown) => values.some((value) => isDeepStrictEqual(value, actual));

export const oneOf = (...values: unknown[]) => matcher('either', values, (actual) => isAmong(values, actual));

/** A list with that item, or anything else with that text in it. */
export function holding(text: string, items: unknown[] = [text]): unknown {
  return matcher('holding', items, (actual) => {
    if (Array.isArray(actual) && actual.some((item) => isAmong(items, item))) return true;
    if (actual === null || (Array.isArray(actual) && actual.every((item) => Object(item) !== item))) return false;
    return asText(actual).includes(text) || (typeof actual === 'object' && asText(actual).includes(inJson(text)));
  });
}

/** Databases disagree on types: a boolean may be 1, and a big or exact number may be text. */
export function stored(...values: unknown[]): unknown {
  const text = asText(values.find((value) => typeof value === 'string') ?? values[0]);
  return matcher('stored as', [...new Set(values)], (actual) => {
    if (actual === undefined || typeof actual === 'object') return isAmong(values, actual);
    if (typeof actual === 'boolean') return [String(actual), actual ? '1' : '0'].includes(text);
    if (values.some((value) => typeof value === 'boolean' && Number(value) === actual)) return true;
    const number = numberIn(String(actual));
    const asNumbers = [actual, ...values].some((value) => typeof value === 'number');
    return (
      String(actual) === text || (asNumbers && Math.abs(number) <= Number.MAX_SAFE_INTEGER && number === numberIn(text))
    );
  });
}
