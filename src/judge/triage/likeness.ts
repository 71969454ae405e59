import type { IssueText } from '../../core/issue.ts';

/** By the words that they share with it. A rare word counts for more, and a long issue is not alike by its length alone. */
export function mostAlikeFirst<Other extends IssueText>(issue: IssueText, others: Other[]): Other[] {
  const own = wordsOf(issue);
  const theirs = others.map((other) => [...wordsOf(other)]);
  const uses = Map.groupBy(theirs.flat(), (word) => word);
  const weight = (words: string[]) =>
    words.reduce((sum, word) => sum + Math.log((others.length + 1) / (uses.get(word)?.length ?? 1)) ** 2, 0);
  const likeness = (words: string[] = []) =>
    weight(words.filter((word) => own.has(word))) / Math.sqrt(weight(words) || 1);
  return others
    .map((other, index) => ({ other, score: likeness(theirs[index]) }))
    .sort((a, b) => b.score - a.score)
    .map(({ other }) => other);
}

/** Chinese and Japanese have no spaces, so there each character counts as a word. */
function wordsOf({ title, body }: IssueText): Set<string> {
  return new Set(`${title} ${body.slice(0, 1000)}`.toLowerCase().match(/\p{sc=Han}|[[\p{L}\p{N}]--\p{sc=Han}]+/gv));
}
