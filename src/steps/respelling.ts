import { elementStates, operators } from '../core/claim.ts';
import { deviceNames } from '../core/device.ts';
import { editDistance } from '../core/text/suggestion.ts';
import { forms } from './forms.ts';
import { methods } from './literals.ts';
import { clauseKinds } from './phrases.ts';
import { subjectForms } from './subjects.ts';
import { finders, roles } from './target.ts';
import type { Token } from './tokens.ts';

const vocabulary = new Set([
  ...[...forms, ...subjectForms].flatMap(({ pattern }) => pattern.keywords),
  ...operators.flatMap((operator) => operator.split(' ')),
  ...[elementStates, deviceNames, methods, clauseKinds, finders, roles].flat(),
  'containing',
  'within',
  'frame',
  'first',
  'last',
]);

/** What people write for a keyword that is spelled nothing like it. */
const synonyms = new Map([
  ...['assert', 'verify', 'ensure', 'check'].map((word): [string, string] => [word, 'Expect']),
  ...['visit', 'goto'].map((word): [string, string] => [word, 'Open']),
  ...['tap', 'press'].map((word): [string, string] => [word, 'Click']),
  ...['equals', '=', '=='].map((word): [string, string] => [word, 'is']),
  ['includes', 'contains'],
  ['shown', 'visible'],
  ['displayed', 'visible'],
  ['mobile', 'phone'],
]);

/** Keywords that the words up to where reading stopped may have been meant as, likeliest first. */
export function* respellings(tokens: Token[], stoppedAt: number): Generator<{ token: Token; word: string }> {
  for (const token of tokens.slice(Math.max(0, stoppedAt - 2), stoppedAt + 1).reverse()) {
    if (token.style !== 'word' || token.value.length > 24) continue;
    const written = token.value.toLowerCase();
    const most = written.length <= 4 ? 1 : 2;
    const near = [...vocabulary]
      .filter((word) => Math.abs(word.length - written.length) <= most)
      .map((word) => ({ word, distance: editDistance(written, word.toLowerCase()) }))
      .filter(({ distance }) => distance > 0 && distance <= most)
      .sort((a, b) => a.distance - b.distance)
      .map(({ word }) => word);
    const synonym = synonyms.get(written);
    for (const word of synonym ? [synonym, ...near] : near) yield { token, word };
  }
}
