/** Picks the issues that show a model where this repository draws the lines between kinds. */

import type { IssueText } from '../../core/issue.ts';
import { type Example, type Kind, kinds, type LabelledIssue } from '../../core/triage.ts';
import type { Policy } from './decision.ts';
import type { History } from './label-history.ts';
import { mostAlikeFirst } from './likeness.ts';
import { kindNamed } from './sorting.ts';

const maxExamples = 12;

/** Also as in `kind/bug`, `Type: Question` or `feature-request`. */
function kindOfLabel(name: string, { labels }: Policy): Kind | undefined {
  const word = (name.split(/[:/]/).at(-1) ?? '').replace(/[^\p{L}]+/gu, ' ').trim();
  return kinds.find((kind) => labels[kind].toLowerCase() === name.toLowerCase()) ?? kindNamed(word);
}

/** The most alike of the issues that have one kind. `label` is the one that gives it. */
export function examplesFor<Other extends LabelledIssue>(
  issue: IssueText,
  others: Other[],
  policy: Policy,
): (Other & Example & { label: string })[] {
  const sorted = others.flatMap((other) => {
    const [first, ...rest] = other.labels.flatMap((label) => {
      const kind = kindOfLabel(label, policy);
      return kind ? [{ kind, label }] : [];
    });
    const isItself = issue.number !== undefined && other.number === issue.number;
    return first && !isItself && rest.every(({ kind }) => kind === first.kind) ? [{ ...other, ...first }] : [];
  });
  return mostAlikeFirst(issue, sorted).slice(0, maxExamples);
}

/** An issue form's label is the reporter's guess, and a bot's may be triage's own. */
export function isMaintainersLabel(
  { label, author, byMaintainer }: { label: string; author: string; byMaintainer: boolean },
  events: History['events'],
): boolean {
  const actor = events.findLast((one) => one.event === 'labeled' && one.label === label)?.actor ?? '';
  return !actor.endsWith('[bot]') && (actor !== author || byMaintainer);
}
