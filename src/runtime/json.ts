import { compile, query } from 'json-p3';
import { replaceBigIntegers } from '../core/json.ts';
import type { Json } from '../core/observation.ts';
import { inPatternTime } from '../core/text/pattern-match.ts';

/**
 * The library compares doubles. So each big integer is given a double of its own, in the same order as the integers,
 * and filters come out exact.
 */
function standIns(texts: string[]): Map<string, number> {
  const found = new Set<string>();
  for (const text of texts) {
    replaceBigIntegers(text, (digits) => {
      found.add(digits);
      return '';
    });
  }
  const doubles = new Map<string, number>();
  let previous = -Infinity;
  for (const digits of [...found].sort((a, b) => Number(BigInt(a) - BigInt(b)))) {
    const nearest = Number(digits);
    previous = nearest > previous ? nearest : previous + Math.abs(previous) * Number.EPSILON;
    doubles.set(digits, previous);
  }
  return doubles;
}

/** What a JSONPath selects. Undefined for a text that is not JSON. */
export function selectJson(text: string, path: string): Json[] | undefined {
  const doubles = standIns([text, path]);
  const rounded = (code: string) => replaceBigIntegers(code, (digits) => String(doubles.get(digits)));
  let document: Json;
  try {
    document = JSON.parse(rounded(text));
  } catch {
    return undefined;
  }
  const select = () => query(rounded(path), document).values() as Json[];
  // A filter may hold a regular expression, and each descent or filter multiplies the work.
  const selected = /\?|\.\./.test(path) ? inPatternTime(path, select, text.length / 1000) : select();
  if (doubles.size === 0) return selected;
  const integers = new Map<unknown, Json>([...doubles].map(([digits, double]) => [double, { $integer: digits }]));
  return JSON.parse(JSON.stringify(selected), (_, value) => integers.get(value) ?? value);
}

/** A path that names one list matches once, however many items the list has. Those are what is counted. */
export function countJson(values: Json[], path: string): number {
  const [only] = values;
  const endsInName = /(\.[^.[\]*]+|\[\s*('[^']*'|"[^"]*")\s*\])\s*$/.test(path);
  if (values.length !== 1 || !(endsInName || compile(path).singularQuery())) return values.length;
  if (Array.isArray(only)) return only.length;
  // Some languages write an empty list in these ways.
  return ['null', '{}'].includes(JSON.stringify(only)) ? 0 : 1;
}
