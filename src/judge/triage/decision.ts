/** What triage does to an issue, given how its text sorts and what people have done to it. */
import type { LabelKey } from '../../config/issue-loop.ts';
import { type Kind, kinds, type Rule, type Sorting } from '../../core/triage.ts';
import { type History, type Standing, standingOf } from './label-history.ts';

export interface Policy {
  labels: Record<LabelKey, string>;
  close: boolean;
}

export interface TriageOutcome {
  kind: Kind | null;
  inScope: boolean;
  duplicateOf: number | null;
  needsInfo: boolean;
  /** Worth a strong model's time. */
  validate: boolean;
}

export interface Decision extends TriageOutcome {
  by: Sorting['by'];
  /** The kind is that of a label which triage did not put on. */
  kindWasGiven: boolean;
  rule?: Rule;
  /** For an issue that a rule leaves out: `close`, or why it stays open. */
  closing?: 'close' | 'turned-off' | 'reopened' | 'taken-up' | 'doubtful';
  /** The labels that are triage's from now on, and how to get there. */
  own: LabelKey[];
  add: LabelKey[];
  remove: LabelKey[];
}

const flags = ['out-of-scope', 'duplicate', 'needs-info'] as const;

/** GitHub gives a new repository these, and its templates use them. */
const stockLabels: Partial<Record<Kind, string>> = { feature: 'enhancement', docs: 'documentation' };

const isGiven = (standing: Standing) => standing === 'author' || standing === 'other';

export function decide(sorting: Sorting, history: History, policy: Policy): Decision {
  const standing = (key: LabelKey) => standingOf(policy.labels[key], history);
  const holds = (key: LabelKey, proposed: boolean) =>
    isGiven(standing(key)) || (proposed && standing(key) !== 'refused');

  const given = kinds.filter((kind) => namesOf(kind, policy).some((name) => isGiven(standingOf(name, history))));
  const proposed = sorting.kind && standing(sorting.kind) !== 'refused' ? sorting.kind : null;
  const kind = given.find((kind) => kind === proposed) ?? given[0] ?? proposed;
  const inScope = !holds('out-of-scope', sorting.rule !== undefined);
  const duplicate = holds('duplicate', inScope && sorting.duplicateOf !== null);
  const needsInfo = holds('needs-info', inScope && !duplicate && sorting.needsInfo);
  const rule = inScope ? undefined : sorting.rule;

  // An issue that is out of scope gets no kind, since `bug` would start validation.
  const kindLabels = kind && inScope && !given.length ? [kind] : [];
  const raised = { 'out-of-scope': !inScope, duplicate, 'needs-info': needsInfo };
  const own = [...kindLabels, ...flags.filter((flag) => raised[flag])].filter((key) => !isGiven(standing(key)));
  return {
    by: sorting.by,
    kind,
    kindWasGiven: given.length > 0,
    inScope,
    needsInfo,
    rule,
    duplicateOf: duplicate ? sorting.duplicateOf : null,
    validate: history.open && kind === 'bug' && inScope && !duplicate && !needsInfo,
    closing: rule && closingOf(sorting, history, policy),
    own,
    add: own.filter((key) => standing(key) === 'absent'),
    remove: [...kinds, ...flags].filter((key) => standing(key) === 'own' && !own.includes(key)),
  };
}

function closingOf({ doubtful }: Sorting, history: History, { close, labels }: Policy): Decision['closing'] {
  if (!close) return 'turned-off';
  if (history.events.some(({ event }) => event === 'reopened')) return 'reopened';
  if (Object.values(labels).some((name) => standingOf(name, history) === 'other')) return 'taken-up';
  return doubtful ? 'doubtful' : 'close';
}

/** What the labels say, for an issue that is left as it is. */
export function outcomeOfLabels(history: History, policy: Policy, duplicateOf: number | null): TriageOutcome {
  const isOn = (name: string) => !['absent', 'refused'].includes(standingOf(name, history));
  const kind = kinds.find((kind) => namesOf(kind, policy).some(isOn)) ?? null;
  const has = (flag: LabelKey) => isOn(policy.labels[flag]);
  return {
    kind,
    inScope: !has('out-of-scope'),
    needsInfo: has('needs-info'),
    duplicateOf: has('duplicate') ? duplicateOf : null,
    validate: history.open && kind === 'bug' && !flags.some(has),
  };
}

function namesOf(kind: Kind, { labels }: Policy): string[] {
  return [labels[kind], stockLabels[kind]].filter((name) => name !== undefined);
}
