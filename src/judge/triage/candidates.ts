import type { IssueText } from '../../core/issue.ts';
import type { OpenIssue } from '../../core/triage.ts';

const maxCandidates = 100;

/** The earlier issues that this one may repeat, oldest first. Of too many, those that share its rarest words. */
export function candidatesFor(issue: OpenIssue, open: OpenIssue[]): OpenIssue[] {
  const earlier = open.filter(({ number }) => number < issue.number);
  const own = wordsOf(issue);
  const shared = earlier.map((other) => [...wordsOf(other).intersection(own)]);
  const uses = Map.groupBy(shared.flat(), (word) => word);
  const likeness = (words: string[] = []) => words.reduce((sum, word) => sum + 1 / (uses.get(word)?.length ?? 1), 0);
  return earlier
    .map((other, index) => ({ other, score: likeness(shared[index]) }))
    .sort((a, b) => b.score - a.score || b.other.number - a.other.number)
    .slice(0, maxCandidates)
    .map(({ other }) => other)
    .sort((a, b) => a.number - b.number);
}

/** Chinese and Japanese have no spaces, so there each character counts as a word. */
function wordsOf({ title, body }: IssueText): Set<string> {
  return new Set(`${title} ${body.slice(0, 1000)}`.toLowerCase().match(/\p{sc=Han}|[[\p{L}\p{N}]--\p{sc=Han}]+/gv));
}
