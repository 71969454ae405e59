/** Numbers that nothing rounds on the way. */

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

export function printDecimal({ units, scale }: Decimal): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  const [whole, fraction] = [digits.slice(0, digits.length - scale), digits.slice(digits.length - scale)];
  const shortest = fraction.replace(/0+$/, '');
  return `${units < 0n ? '-' : ''}${whole}${shortest && `.${shortest}`}`;
}
