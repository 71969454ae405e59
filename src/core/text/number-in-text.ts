/** Reads the one number in a text that was written for people. */

import { listOf } from './wording.ts';

/** `number` is plain digits, with a point and a minus where it has them. `doubt` says why there is no telling. */
export type NumberReading = { number?: string; doubt?: string };

const minus = '[-−–]';
const currency = '(?:[A-Z]{0,3}\\p{Sc}|[A-Z]{3}) ?';
const sign = `(?<sign>(?<![\\p{L}\\p{N}])${minus}(?:${currency})?|\\p{Sc} ?${minus})`;
const digits = `(?<digits>(?:(?<![\\p{L}\\d.])\\.)?\\d+(?:[.,'’]\\d+| \\d{3}(?!\\d))*)`;
const written = new RegExp(`${sign}?${digits}(?<scale>(?:[kKMB]|bn)(?!\\p{L}))?`, 'gu');

const scaleWords = /^ (thousand|[mb]illion|trillion|lakh|crore|Mio|Mrd)/i;
/** As in "- $4.00" and "-Rs.500". */
const leadingMinus = new RegExp(`^${minus} ?(${currency}|\\p{L}{1,3}\\. ?)?$`, 'u');
const looseMinus = new RegExp(` ${minus} (${currency})?$`, 'u');
const trailingMinus = new RegExp(`^${minus}( ?${currency})?$`, 'u');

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
  const { digits: figures = '', scale } = only.groups;
  const [before, after] = [plain.slice(0, only.index), plain.slice(only.index + only[0].length)];
  if (scale || scaleWords.test(after)) return { doubt: `"${plain}" is rounded. Compare it as text` };
  if (/^ ?\p{No}/u.test(after)) return { doubt: `"${plain}" has a fraction or a power. Compare it as text` };
  const negative = only.groups.sign !== undefined || leadingMinus.test(before);
  if (!negative && (looseMinus.test(before) || trailingMinus.test(after)))
    return { doubt: `the dash in "${plain}" may mean a minus. Name a smaller part, or compare it as text` };
  if (figures.includes(' ') && /^[.,]$/.test(separatorOf('group', language) ?? ''))
    return { doubt: `"${figures}" may be several numbers. Name a smaller part` };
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
  const usual = separatorOf('decimal', language);
  return usual === undefined ? undefined : usual === mark ? mark : '';
}

function separatorOf(wanted: 'decimal' | 'group', language: string): string | undefined {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(language.replace('_', '-'));
    const parts = known ? new Intl.NumberFormat(known, { numberingSystem: 'latn' }).formatToParts(10_000.5) : [];
    return parts.find(({ type }) => type === wanted)?.value;
  } catch {
    return undefined;
  }
}
