import { query } from 'json-p3';
import type { Json } from '../core/observation.ts';
import { inPatternTime } from '../core/text/pattern-match.ts';

/** An id beyond 2^53 would be rounded to its neighbour, so it is kept as its digits. */
const exact = (_: string, value: unknown, { source = '' } = {}) =>
  typeof value === 'number' && /^-?\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? source : value;

/** What a JSONPath selects. Undefined for a text that is not JSON. */
export function selectJson(text: string, path: string): Json[] | undefined {
  let document: Json;
  try {
    document = JSON.parse(text, /\d{16}/.test(text) ? exact : undefined);
  } catch {
    return undefined;
  }
  const selected = () => query(path, document).values() as Json[];
  // A filter may hold a regular expression, and each descent or filter multiplies the work.
  return /\?|\.\./.test(path) ? inPatternTime(path, selected, text.length / 1000) : selected();
}

/** The path of an array, with no [*], matches once however many items the array has. */
export function countJson(values: Json[], path: string): number {
  const [only] = values;
  const isSingular = values.length === 1 && !/[*?:,]|\.\./.test(path);
  return isSingular && (only === null || Array.isArray(only)) ? (only?.length ?? 0) : values.length;
}
