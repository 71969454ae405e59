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
  containing?: NamePattern;
  /** Counted from 1. */
  ordinal?: number | 'last';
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
  | { by: 'field' | 'control' | 'text'; name: NamePattern }
  | { by: 'testid' | 'css'; value: string }
  | { by: 'playwright'; locator: unknown };

/** What a step does with the target. It decides what a bare name means and whether hidden elements count. */
export type Use = 'see' | 'read' | 'enter' | 'upload';

export function describeLocator(target: Target, use: Use, lookup: Lookup): Locator {
  const inside = target.inside && describeLocator(target.inside, 'read', lookup);
  const byMarkup = target.by === 'css' || target.by === 'testid';
  return {
    description: printTarget(filled(target, lookup)),
    queries: queriesFor(target, use, lookup),
    includeHidden: byMarkup && (use === 'read' || use === 'upload'),
    containing: target.containing && partial(fillText(target.containing.template, lookup)),
    ordinal: target.ordinal,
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
  const bare = { see: ['control', 'text'], read: ['control', 'text'], enter: ['field'], upload: ['field'] } as const;
  const kinds = target.by === 'name' ? bare[use] : [target.by];
  return kinds.flatMap((by) => names.map((name) => ({ by, name })));
}

/** The exact name; then the same but for case and a label's ":" or "*"; then whole words of a longer name. */
function namePatterns(name: string): NamePattern[] {
  const exact = { source: `^\\s*${literal(name)}\\s*$`, flags: 'u' };
  if (name.trim() === '') return [exact];
  return [exact, { source: `^[\\s*]*${literal(name)}[\\s*:]*$`, flags: 'iu' }, partial(name)];
}

const wordChar = '[\\p{L}\\p{N}\\p{M}_]';
/** These scripts put no spaces between words, so any place may be the edge of one. */
const unspaced = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]';
const spacedChar = `(?!${unspaced})${wordChar}`;
const isSpaced = new RegExp(`^${spacedChar}`, 'u');

function partial(name: string): NamePattern {
  const chars = [...name.trim()];
  const [first = '', last = ''] = [chars[0], chars.at(-1)];
  // "5" is no more a part of "1.5" or "5,000" than "Subscribe" is of "Unsubscribe".
  const before = (isSpaced.test(first) ? `(?<!${spacedChar})` : '') + (/\d/.test(first) ? '(?<!\\d[.,])' : '');
  const after = (isSpaced.test(last) ? `(?!${spacedChar})` : '') + (/\d/.test(last) ? '(?![.,]\\d)' : '');
  // An empty name would be a part of everything, and so could never fail.
  return { source: chars.length ? before + literal(name) + after : '^\\s*$', flags: 'iu', partial: true };
}

/** Everything but letters and digits is spelled as a code point, which is safe in any selector syntax. */
function literal(name: string): string {
  const spell = (char: string) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return name.trim().replace(/\s+|[^A-Za-z0-9]/gu, (char) => {
    if (/\s/.test(char)) return '\\s+';
    const alike = ['"“”', "'‘’"].find((quotes) => quotes.includes(char));
    return alike ? `[${[...alike].map(spell).join('')}]` : spell(char);
  });
}
