import type { ValueType } from '../claim.ts';
import { formatDuration, parseDuration } from './duration.ts';

const units: Partial<Record<ValueType, { example: string; read(text: string): number | undefined }>> = {
  ms: { example: '500ms', read: (text) => parseDuration(text) ?? plainNumber(text) },
  px: { example: '44px', read: (text) => plainNumber(text.replace(/px$/i, '')) },
  share: {
    example: '1%',
    read: (text) => (text.endsWith('%') ? (plainNumber(text.slice(0, -1)) ?? NaN) / 100 : plainNumber(text)),
  },
  number: { example: '200', read: (text) => plainNumber(text.replace(/\/s$/, '')) },
  decimal: { example: '1509.53', read: plainNumber },
  count: { example: '1', read: plainNumber },
};

export function plainNumber(text: string): number | undefined {
  return /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : undefined;
}

/** An example of what a numeric subject compares with; undefined for a subject that is not numeric. */
export function quantityExample(type: ValueType): string | undefined {
  return units[type]?.example;
}

export function parseQuantity(text: string, type: ValueType): number | undefined {
  const amount = units[type]?.read(text.trim());
  return Number.isNaN(amount) ? undefined : amount;
}

export function formatQuantity(amount: number, type: ValueType): string {
  const rounded = (value: number, places: number) => String(Number(value.toFixed(places)));
  if (type === 'ms') return amount < 10_000 ? `${rounded(amount, amount < 10 ? 1 : 0)}ms` : formatDuration(amount);
  if (type === 'share') return `${rounded(amount * 100, 3)}%`;
  return type === 'px' ? `${rounded(amount, 2)}px` : rounded(amount, 4);
}
