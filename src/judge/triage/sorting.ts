/** Sorts an issue by its text: from a model's answer, or from conventions where there is none. */
import type { IssueText } from '../../core/issue.ts';
import { type Kind, kinds, type Question, type Sorting, type TriageAnswer } from '../../core/triage.ts';

/** Keeps only what the question bears out. `whole` says that the model was shown all of the issue. */
export function sortByAnswer(answer: TriageAnswer, { rules, candidates }: Question, whole: boolean): Sorting {
  const rule = answer.rule === null ? undefined : rules?.citable[answer.rule - 1];
  const duplicateOf = candidates.find(({ number }) => number === answer.duplicateOf)?.number ?? null;
  const invented = (answer.rule !== null && !rule) || duplicateOf !== answer.duplicateOf;
  const { kind, needsInfo } = answer;
  // An issue that says too little to act on also says too little to turn away.
  return {
    by: 'model',
    kind,
    needsInfo,
    duplicateOf,
    rule: needsInfo ? undefined : rule,
    doubtful: invented || !whole,
  };
}

export const discovered: Sorting = {
  by: 'discovery',
  kind: 'bug',
  needsInfo: false,
  duplicateOf: null,
  doubtful: false,
};

const prefixes: Record<Kind, RegExp> = {
  bug: /^(bug( report)?|fix|regression|crash)$/i,
  feature: /^(feat|feature( request)?|enhancement|proposal)$/i,
  chore: /^(chore|refactor|ci|build|deps|test)$/i,
  docs: /^(docs?|documentation)$/i,
  question: /^(question|help|support)$/i,
};

export const kindNamed = (word: string): Kind | undefined => kinds.find((kind) => prefixes[kind].test(word));

/** An issue form becomes a heading for each field. These are the fields of GitHub's own templates, and the like. */
const fields: Partial<Record<Kind, RegExp>> = {
  bug: /^((steps |how )?to reproduce|reproduction|describe the bug|what happened|(expected|actual) behaviou?r)/i,
  feature: /^(is your feature request|describe the (solution|feature)|proposed solution|feature description)/i,
  question: /^(your )?question\b/i,
};

const heading = /^(?:#{1,6} +(.+)|\*\*(.+)\*\*:? *)$/gm;

export function sortByConvention({ title, body }: IssueText, by: 'no-key' | 'model-failed'): Sorting {
  const [, bracketed, plain] = /^\P{L}*?(?:\[([^\]]+)\]|([a-z][a-z ]*)(?:\([^)]*\))?!?[:：])/iu.exec(title) ?? [];
  const prefix = (bracketed ?? plain ?? '').trim();
  const headings = [...body.matchAll(heading)].map(([, hashed, bold]) => hashed ?? bold ?? '');
  const kind =
    kinds.find((kind) => prefixes[kind].test(prefix)) ??
    kinds.find((kind) => headings.some((text) => fields[kind]?.test(text))) ??
    null;
  const written = body.replace(heading, '').replace(/_No response_|\[image\]/g, '');
  return { by, kind, needsInfo: kind === 'bug' && !/\p{L}/u.test(written), duplicateOf: null, doubtful: false };
}
