/** Triage's comment. Every word is ours or the repository's own: none comes from the issue or the model. */

import { shorten } from '../core/text/wording.ts';
import type { Kind } from '../core/triage.ts';
import type { Decision } from '../judge/triage/decision.ts';
import { code, paragraphs, text } from './markdown-text.ts';

const nouns: Record<Kind, string> = {
  bug: 'a bug',
  feature: 'a feature request',
  chore: 'a chore',
  docs: 'a documentation issue',
  question: 'a question',
};

const closings: Record<NonNullable<Decision['closing']>, string> = {
  close: 'It is closed as not planned. If that is wrong, say so here: once reopened, it will not be closed again.',
  'turned-off': 'It stays open for a maintainer to decide.',
  reopened: 'It stays open, because it was reopened.',
  'taken-up': 'It stays open, because someone has already labelled it.',
  doubtful: 'It stays open for a maintainer to decide, because this reading is not certain.',
};

const conventions = 'so only labels, issue forms and title prefixes were read, and nothing is closed';
const sources: Record<Decision['by'], string> = {
  model: 'Sorted by proofgate, with a model. A label that a person sets or removes wins.',
  'no-key': `proofgate has no model key, ${conventions}.`,
  'model-failed': `proofgate got no usable answer from the model, ${conventions}.`,
  discovery: "Filed by proofgate's own discovery.",
};

export function triageComment(decision: Decision): string {
  return paragraphs([...triageFindings(decision), `<sub>${sources[decision.by]}</sub>`]);
}

function triageFindings({ kind, kindWasGiven, inScope, rule, closing, duplicateOf, own }: Decision) {
  if (rule && closing)
    return [
      `This looks out of scope. ${code(rule.file)} says:`,
      `> ${text(shorten(rule.text, 1000))}`,
      closings[closing],
    ];
  if (!inScope) return ['This is labelled as out of scope.'];
  const wanted = kind === 'bug' ? 'the steps you took, what you expected and what happened' : 'what you need, and why';
  return [
    kind
      ? `This ${kindWasGiven ? 'is labelled as' : 'looks like'} ${nouns[kind]}.`
      : 'This is left for a maintainer to sort.',
    duplicateOf !== null && `It may be a duplicate of #${duplicateOf}. It stays open for a maintainer to decide.`,
    own.includes('needs-info') && `There is too little to go on. Please edit the issue to say, in words, ${wanted}.`,
  ];
}
