import { asRead } from '../core/text/wording.ts';
import type { Target } from './step.ts';
import { printTarget } from './target.ts';
import { fillSelector, fillText, type Lookup } from './template.ts';

/** How to find a target, as plain data that a driver or a test renderer can follow. */
export interface Locator {
  /** The target as the step names it, with its values filled in. */
  description: string;
  /** Tried in order: the first that finds anything decides. */
  queries: Query[];
  includeHidden: boolean;
  /** The search may not scroll, since where the page stands is what is being checked. */
  staysPut?: boolean;
  containing?: NamePattern;
  /** Counted from 1. */
  ordinal?: number | 'last';
  near?: Locator;
  inside?: Locator;
  frame?: string;
}

export interface NamePattern {
  source: string;
  flags: string;
  /** It also fits a longer name. */
  partial?: true;
}

export type Query =
  | { by: 'role'; role: string; name?: NamePattern }
  | { by: 'field' | 'control' | 'labelled' | 'text'; name: NamePattern }
  | { by: 'testid' | 'css'; value: string }
  | { by: 'playwright'; locator: unknown };

/** What a step does with the target. It decides what a bare name means and whether hidden elements count. */
export type Use = 'see' | 'read' | 'enter' | 'type' | 'upload';

export function describeLocator(target: Target, use: Use, lookup: Lookup): Locator {
  const inside = target.inside && describeLocator(target.inside, 'read', lookup);
  const byMarkup = target.by === 'css' || target.by === 'testid';
  return {
    description: printTarget(filled(target, lookup)),
    queries: queriesFor(target, use, lookup),
    includeHidden: byMarkup && (use === 'read' || use === 'upload'),
    containing: target.containing && partial(fillText(target.containing.template, lookup)),
    ordinal: target.ordinal,
    near: target.near && describeLocator(target.near, 'see', lookup),
    // "first css `.row`" around a visible element means the first visible row.
    inside: inside && { ...inside, includeHidden: inside.includeHidden && (byMarkup || !inside.ordinal) },
    frame: target.frame && fillText(target.frame.template, lookup),
  };
}

/** A copy of a target or a subject with its variables filled in, for messages. */
export function filled<T>(value: T, lookup: Lookup): T {
  return JSON.parse(JSON.stringify(value), (key, part) => (key === 'template' ? fillText(part, lookup) : part)) as T;
}

function queriesFor(target: Target, use: Use, lookup: Lookup): Query[] {
  if (target.by === 'playwright') return [{ by: 'playwright', locator: target.locator() }];
  if (target.by === 'css') return [{ by: 'css', value: fillSelector(target.value.template, lookup) }];
  if (target.by === 'testid') return [{ by: 'testid', value: fillText(target.value.template, lookup) }];
  const names = target.value ? namePatterns(fillText(target.value.template, lookup)) : [];
  if (target.by === 'role') {
    const { role } = target;
    return names.length ? names.map((name) => ({ by: 'role', role, name })) : [{ by: 'role', role }];
  }
  const bare = {
    see: ['control', 'text'],
    read: ['control', 'text'],
    enter: ['field'],
    type: ['field', 'labelled'],
    upload: ['field', 'control', 'text'],
  } as const;
  const kinds = target.by === 'name' ? bare[use] : [target.by];
  return kinds.flatMap((by) => names.map((name) => ({ by, name })));
}

/** The exact name; then the same but for case and a label's ":" or "*"; then whole words of a longer name. */
function namePatterns(name: string): NamePattern[] {
  const exact = { source: `^[\\s\\p{Cf}]*${literal(name)}[\\s\\p{Cf}]*$`, flags: 'u' };
  if (asRead(name) === '') return [exact];
  return [exact, { source: `^[\\s\\p{Cf}*]*${literal(name)}[\\s\\p{Cf}*:]*$`, flags: 'iu' }, partial(name)];
}

const wordChar = '[\\p{L}\\p{N}\\p{M}_]';
/** These scripts put no spaces between words, so any place may be the edge of one. */
const unspaced = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]';
const spacedChar = `(?!${unspaced})${wordChar}`;
const isSpaced = new RegExp(`^${spacedChar}`, 'u');

/** A dash that is no hyphen or range, with the currency that may stand between it and the amount. */
const minusSign = '(?<![\\p{L}\\p{N}])[\\u{2d}\\u{2212}\\u{2013}]\\p{Cf}*\\p{Sc}?\\p{Cf}*';

/** What may not stand next to a name, since the two would then be another word, number or address. */
function edgesOf(name: string): [before: string[], after: string[]] {
  const before: string[] = [];
  const after: string[] = [];
  if (isSpaced.test(name)) before.push(spacedChar);
  if (isSpaced.test([...name].at(-1) ?? '')) after.push(spacedChar);
  // "5" is no more a part of "1.5", "5,000" or "-5" than "Subscribe" is of "Unsubscribe".
  if (/^\d/.test(name)) before.push('\\d[.,]');
  if (/^\p{Sc}?\d/u.test(name)) before.push(minusSign);
  if (/\d$/.test(name)) after.push('[.,]\\d');
  if (/^\S+@\S+\.\w/.test(name)) before.push('\\w[.+\\u{2d}]');
  if (/(\w@|\bhttps?:\/\/)\S*\w$/.test(name)) after.push('[.\\u{2f}\\u{2d}]\\w');
  return [before, after];
}

function partial(name: string): NamePattern {
  const words = asRead(name);
  const [notBefore, notAfter] = edgesOf(words);
  const before = notBefore.map((edge) => `(?<!${edge})`).join('');
  const after = notAfter.map((edge) => `(?!${edge})`).join('');
  // An empty name would be a part of everything, and so could never fail.
  return { source: words ? before + literal(name) + after : '^\\s*$', flags: 'iu', partial: true };
}

/**
 * Everything but letters and digits is spelled as a code point, which is safe in any selector syntax. A mark that draws
 * nothing may stand anywhere, as translation libraries put one around each value.
 */
function literal(name: string): string {
  const spell = (char: string) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  const patternOf = (char: string) => {
    if (/[A-Za-z0-9]/.test(char)) return char;
    if (char === ' ') return '\\s(?:\\p{Cf}*\\s)*';
    const alike = ['"“”', "'‘’"].find((quotes) => quotes.includes(char));
    if (alike) return `[${[...alike].map(spell).join('')}]`;
    const parts = [...char.normalize('NFD')];
    return parts.length > 1 ? `(?:${spell(char)}|${parts.map(spell).join('')})` : spell(char);
  };
  return [...asRead(name)].map(patternOf).join('\\p{Cf}*');
}
