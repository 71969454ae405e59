// Turns a target into what to look for: the exact name, then the same but for case, then whole words of a longer one.
import type { Locator, Pattern } from './matching.mts';

export interface Target {
  /** Without it, the name is bare: a field for `fill`, and otherwise a control, then text. */
  by?: 'button' | 'textbox' | 'field' | 'text' | 'testid';
  name?: string;
  containing?: string;
  ordinal?: number | 'last';
  inside?: Target;
}

export function locatorOf({ by, name, containing, ordinal, inside }: Target, toFill = false): Locator {
  const names = name === undefined ? [undefined] : namePatterns(name);
  const kinds = by ? [by] : toFill ? ['field'] : ['control', 'text'];
  const role = by === 'button' || by === 'textbox' ? by : undefined;
  return {
    description: [by, name !== undefined && `"${name}"`].filter(Boolean).join(' '),
    queries:
      by === 'testid'
        ? [{ by, value: name }]
        : kinds.flatMap((kind) => names.map((name) => ({ by: kind, role, name }))),
    containing: containing === undefined ? undefined : partial(containing),
    ordinal,
    inside: inside && locatorOf(inside),
  };
}

function namePatterns(name: string): Pattern[] {
  const exact = { source: `^\\s*${literal(name)}\\s*$`, flags: 'u' };
  if (name.trim() === '') return [exact];
  return [exact, { source: `^[\\s*]*${literal(name)}[\\s*:]*$`, flags: 'iu' }, partial(name)];
}

const wordChar = '[\\p{L}\\p{N}\\p{M}_]';
/** These scripts put no spaces between words, so any place may be the edge of one. */
const unspaced = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]';
const spacedChar = `(?!${unspaced})${wordChar}`;
const isSpaced = new RegExp(`^${spacedChar}`, 'u');

function partial(name: string): Pattern {
  const chars = [...name.trim()];
  const [first = '', last = ''] = [chars[0], chars.at(-1)];
  // "5" is no more a part of "1.5" or "5,000" than "Subscribe" is of "Unsubscribe".
  const before = (isSpaced.test(first) ? `(?<!${spacedChar})` : '') + (/\d/.test(first) ? '(?<!\\d[.,])' : '');
  const after = (isSpaced.test(last) ? `(?!${spacedChar})` : '') + (/\d/.test(last) ? '(?![.,]\\d)' : '');
  // An empty name would be a part of everything, and so could never fail.
  return { source: chars.length ? before + literal(name) + after : '^\\s*$', flags: 'iu' };
}

function literal(name: string): string {
  const spell = (char: string) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return name.trim().replace(/\s+|[^A-Za-z0-9]/gu, (char) => {
    if (/\s/.test(char)) return '\\s+';
    const alike = ['"“”', "'‘’"].find((quotes) => quotes.includes(char));
    return alike ? `[${[...alike].map(spell).join('')}]` : spell(char);
  });
}
