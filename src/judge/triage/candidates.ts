import type { OpenIssue } from '../../core/triage.ts';
import { mostAlikeFirst } from './likeness.ts';

const maxCandidates = 100;

/** The earlier issues that this one may repeat, oldest first. Of too many, the most alike. */
export function candidatesFor(issue: OpenIssue, open: OpenIssue[]): OpenIssue[] {
  const earlier = open.filter(({ number }) => number < issue.number).sort((a, b) => b.number - a.number);
  return mostAlikeFirst(issue, earlier)
    .slice(0, maxCandidates)
    .sort((a, b) => a.number - b.number);
}
