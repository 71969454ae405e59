/** Times, read so that nothing is rounded on the way. */

import type { Decimal } from '../core/text/decimal.ts';

const isoTime = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,](\d{1,30}))? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
const httpTime = /^\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d GMT$/;

/** In seconds since 1970. A time with no zone is taken as UTC, which is how SQLite writes them. */
export function instantOf(text: string): Decimal | undefined {
  const [, day, time = '00:00', fraction = '', zone = 'Z'] = isoTime.exec(text) ?? [];
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).replace(':', '') || '00'}` : 'Z';
  const ms = day ? Date.parse(`${day}T${time}${offset}`) : httpTime.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(ms)) return undefined;
  const scale = fraction.length;
  return { units: BigInt(ms / 1000) * 10n ** BigInt(scale) + BigInt(fraction), scale };
}

export const notATime = (text: string) => `"${text}" is not a time. Write one such as "2031-05-01T09:00:00Z"`;
