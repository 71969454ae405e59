/** The one question that triage puts to a model. */

import fs from 'node:fs';
import * as z from 'zod';
import { packageFile } from '../core/package-files.ts';
import { excerpt, oneLine, shorten } from '../core/text/wording.ts';
import { kinds, type Question, type Rules, type TriageAnswer } from '../core/triage.ts';
import { ModelError } from '../model/failure.ts';
import type { Model } from '../model/model.ts';

/** Of a longer body the model is shown only the start. */
export const maxBodyLength = 12_000;

const answerShape = z.strictObject({
  kind: z.enum(kinds),
  needs_info: z.boolean(),
  duplicate_of: z.int().nullable(),
  out_of_scope_rule: z.int().nullable(),
});

// Written out, since the API refuses the numeric bounds that zod would add.
const numberOrNull = { anyOf: [{ type: 'integer' }, { type: 'null' }] };
const answerSchema = {
  type: 'object',
  properties: {
    kind: { type: 'string', enum: kinds },
    needs_info: { type: 'boolean' },
    duplicate_of: numberOrNull,
    out_of_scope_rule: numberOrNull,
  },
  required: Object.keys(answerShape.shape),
  additionalProperties: false,
};

/** Anything but an answer of the right shape is a ModelError. */
export async function askTriage(model: Model, question: Question): Promise<TriageAnswer> {
  const instructions = fs.readFileSync(packageFile('prompts/triage.md'), 'utf8');
  const { text } = await model.ask({
    system: [`${instructions}\n${rulesPart(question.rules)}`],
    messages: [{ role: 'user', content: issuesPart(question) }],
    answerSchema,
  });
  const answer = answerShape.safeParse(jsonIn(text));
  if (!answer.success) throw new ModelError("The model's answer was malformed.", false);
  const { kind, needs_info: needsInfo, duplicate_of: duplicateOf, out_of_scope_rule: rule } = answer.data;
  return { kind, needsInfo, duplicateOf, rule };
}

function rulesPart(rules: Rules | undefined): string {
  if (!rules) return "# The repository's rules\n\nIt has none, so `out_of_scope_rule` is null.";
  const numbered = rules.citable.map(({ text }, index) => `${index + 1}. ${text}`).join('\n');
  return `# The repository's rules\n\n<rules>\n${rules.markdown.trim()}\n</rules>\n\n# The rules that you may cite\n\n${numbered || 'None.'}`;
}

function issuesPart({ issue, candidates, examples }: Question): string {
  const earlier = candidates.map(
    ({ number, title, body }) => `#${number} ${shorten(oneLine(title), 150)}\n  ${shorten(oneLine(body), 300)}`,
  );
  const sorted = examples.map(
    ({ kind, title, body }) => `[${kind}] ${shorten(oneLine(title), 150)}\n  ${shorten(oneLine(body), 500)}`,
  );
  const body = excerpt(issue.body, maxBodyLength) || '(no text)';
  return [
    ...(sorted.length > 0 ? [asData('labelled-issues', sorted.join('\n'))] : []),
    asData('open-issues', earlier.join('\n') || '(none)'),
    asData('issue', `Title: ${shorten(oneLine(issue.title), 256)}\n\n${body}`),
    'Sort the issue in <issue>.',
  ].join('\n\n');
}

/** The text can neither close its own tag nor open another of ours. */
function asData(tag: 'issue' | 'open-issues' | 'labelled-issues', text: string): string {
  return `<${tag}>\n${text.replace(/<(?=[\s/]{0,8}(?:issue|open-issues|labelled-issues|rules)\b)/gi, '&lt;')}\n</${tag}>`;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
