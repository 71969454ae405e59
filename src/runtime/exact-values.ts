/** Numbers and times, read so that nothing is rounded on the way. */

/** `units` of ten to the power of minus `scale`. */
export interface Decimal {
  units: bigint;
  scale: number;
}

export function decimalOf(text: string): Decimal | undefined {
  const [, whole, fraction = ''] = /^([-+]?\d{1,400})(?:\.(\d{1,400}))?$/.exec(text) ?? [];
  return whole === undefined ? undefined : { units: BigInt(whole + fraction), scale: fraction.length };
}

/** Below zero when `a` is less, and above when it is more. */
export function compareDecimals(a: Decimal, b: Decimal): number {
  return Number(a.units * 10n ** BigInt(b.scale) - b.units * 10n ** BigInt(a.scale));
}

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
