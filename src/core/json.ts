/** JSON whose integers stay exact. A double would round a 64-bit id to its neighbour. */

import type { Json } from './observation.ts';

/** An integer beyond 2^53, in a shape that a proof can hold. */
export type BigInteger = { $integer: string };

export function isBigInteger(value: unknown): value is BigInteger {
  return typeof value === 'object' && value !== null && typeof (value as BigInteger).$integer === 'string';
}

export function jsonText(value: Json): string {
  return JSON.stringify(value).replace(/\{"\$integer":"(-?\d+)"\}/g, '$1');
}

export function asText(value: Json): string {
  return typeof value === 'string' ? value : jsonText(value);
}

const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|[\w.+-]+/g;

/** Rewrites each big integer of a JSON text or a JSONPath. */
export function replaceBigIntegers(code: string, write: (digits: string) => string): string {
  if (!/\d{16}/.test(code)) return code;
  const isBig = (token: string) => /^-?[1-9]\d{15,}$/.test(token) && !Number.isSafeInteger(Number(token));
  return code.replace(stringOrNumber, (token) => (isBig(token) ? write(token) : token));
}

/** Throws as `JSON.parse` does. */
export function parseJson(text: string): Json {
  return JSON.parse(replaceBigIntegers(text, (digits) => JSON.stringify({ $integer: digits })));
}
