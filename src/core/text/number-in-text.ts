/** Reads the one number in a text that was written for people. */

import { listOf } from './wording.ts';

/** `number` is plain digits, with a point and a minus where it has them. `doubt` says why there is no telling. */
export type NumberReading = { number?: string; doubt?: string };

const minus = '[-−–]';
const currency = '(?:[A-Z]{0,3}\\p{Sc}|[A-Z]{3}) ?';
const sign = `(?<sign>(?<![\\p{L}\\p{N}])${minus}(?:${currency})?|\\p{Sc} ?${minus})`;
const digits = `(?<digits>(?:(?<![\\p{L}\\d.])\\.)?\\d+(?:[.,'’]\\d+| \\d{3}(?!\\d))*)`;
const written = new RegExp(`${sign}?${digits}(?<scale>(?:[kKMB]|bn)(?!\\p{L}))?`, 'gu');

/** `language` is that of the page, as its `lang` gives it. */
export function numberIn(text: string, language = ''): NumberReading {
  const plain = text
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
  const found = [...plain.matchAll(written)];
  const [only] = found;
  if (!only?.groups) return {};
  if (found.length > 1)
    return { doubt: `it has several numbers: ${listOf(found.map(([whole]) => `"${whole}"`))}. Name a smaller part` };
  const { sign: negative, digits: figures = '', scale } = only.groups;
  if (scale) return { doubt: `"${only[0]}" is rounded. Compare it as text` };
  if (/^\(.*\p{Sc}.*\)$/u.test(plain))
    return { doubt: `the brackets of "${plain}" may mean a minus. Compare it as text` };
  const point = decimalPointIn(figures, language);
  if (point === undefined)
    return {
      doubt: `"${figures}" may have a decimal point or a thousands separator, and no language says which. Give the page a "lang", or compare it as text`,
    };
  const [whole = '', fraction] = point === '' ? [figures] : figures.split(point);
  if (!/^\d*$|^\d{1,3}(\D\d{2,3})*\D\d{3}$/.test(whole) || /\D/.test(fraction ?? ''))
    return { doubt: `"${figures}" is not one number. Compare it as text` };
  const integer = whole.replace(/\D/g, '').replace(/^0*/, '') || '0';
  return { number: `${negative ? '-' : ''}${integer}${fraction ? `.${fraction}` : ''}` };
}

/** Empty for a whole number, and undefined where there is no telling. */
function decimalPointIn(figures: string, language: string): string | undefined {
  const [, before = '', mark = '', after = ''] = /^(.*)([.,])(\d+)$/.exec(figures) ?? [];
  if (mark === '' || before.includes(mark)) return '';
  const couldGroup = after.length === 3 && /^[1-9]\d{0,2}$/.test(before);
  if (!couldGroup) return mark;
  const usual = decimalPointOf(language);
  return usual === undefined ? undefined : usual === mark ? mark : '';
}

function decimalPointOf(language: string): string | undefined {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(language.replace('_', '-'));
    const parts = known ? new Intl.NumberFormat(known, { numberingSystem: 'latn' }).formatToParts(0.5) : [];
    return parts.find(({ type }) => type === 'decimal')?.value;
  } catch {
    return undefined;
  }
}
