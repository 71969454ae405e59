import { compile } from 'json-p3';
import { messageOf } from '../../core/errors.ts';
import { compilePattern } from '../../core/text/pattern-match.ts';
import { parseQuantity, quantityExample } from '../../core/text/quantity.ts';
import { instantOf, notATime } from '../../runtime/exact-values.ts';
import type { Instruction } from '../../steps/forms.ts';
import { calculate } from '../../steps/formula.ts';
import type { Clause, StubAnswer, Text } from '../../steps/step.ts';
import { subjectForm } from '../../steps/subjects.ts';
import { fillJson, fillPattern, type Lookup, references } from '../../steps/template.ts';

const mostPresses = 200;
const anyValue: Lookup = () => ({ json: 1, typed: true });
const isLiteral = ({ template }: Text) => references(template).length === 0;

/** A value that no app could satisfy. Found here, it is the spec's error and not the app's failure. */
export function valueMistake(instruction: Instruction): string | undefined {
  if (instruction.kind === 'send' || instruction.kind === 'load') return clauseMistake(instruction.clauses);
  if ('answer' in instruction) return answerMistake(instruction.answer);
  if (instruction.kind === 'use-time' && isLiteral(instruction.value) && !instantOf(instruction.value.template))
    return notATime(instruction.value.template);
  if (instruction.kind === 'press' && (instruction.times ?? 1) > mostPresses)
    return `A key is pressed ${mostPresses} times at most`;
  // Were its variables all the same, a sum of them might divide by zero.
  let next = 0;
  const unlike: Lookup = () => ({ json: Math.sqrt(++next + 1), typed: true });
  const badSum = instruction.kind === 'calculate' && attempt(() => calculate(instruction.value.template, unlike));
  if (badSum) return badSum;
  if (instruction.kind === 'use-header') return headerMistake(instruction.value);
  const assigned =
    instruction.kind === 'follow'
      ? instruction.parameters?.map(({ name }) => name)
      : 'variable' in instruction
        ? [instruction.variable]
        : [];
  const fixed = assigned?.find((name) => name === 'now');
  if (fixed) return `\${${fixed}} is built in. Choose another name`;
  if (instruction.kind !== 'expect' && instruction.kind !== 'save') return undefined;

  const { subject } = instruction;
  const comparison =
    instruction.kind === 'expect' ? instruction.comparison : { operator: 'matches', value: instruction.pattern };
  const read = subject.kind === 'number-in' ? subject.subject : subject;
  if ('path' in read) {
    const error = attempt(() => compile(fillJson(read.path.template, anyValue)));
    if (error) return `This is not a JSONPath: ${error}. Write one such as \`$.items[0].id\``;
  }
  if (!comparison.value) return undefined;
  const { operator, value } = comparison;
  if (operator === 'matches') return attempt(() => compilePattern(fillPattern(value.template, anyValue)));
  const { type, pattern } = subjectForm(subject);
  const example = quantityExample(type);
  if (!example || operator.includes('contain') || !isLiteral(value)) return undefined;
  const readable = parseQuantity(value.template, type) !== undefined;
  return readable
    ? undefined
    : `"${pattern.display}" compares with a number such as ${example}, not with "${value.template}"`;
}

function attempt(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function headerMistake({ template }: Text): string | undefined {
  return /^([\w!#%&'*+.^`|~-]+\s*:|\$\{)/.test(template) ? undefined : 'A header is written "Name: value"';
}

function answerMistake({ status = 200, json, body, headers }: StubAnswer): string | undefined {
  if (status < 200 || status > 599) return 'A status is from 200 to 599';
  if (json && body) return 'An answer has one body: json or body';
  const notJson = json && attempt(() => JSON.parse(fillJson(json.template, anyValue)));
  return notJson
    ? `This is not JSON: ${notJson}. Mend it, or write "with body"`
    : headers.map(headerMistake).find(Boolean);
}

function clauseMistake(clauses: Clause[]): string | undefined {
  const bodies = clauses.filter(({ kind }) => kind === 'json' || kind === 'body').length;
  const isForm = clauses.some(({ kind }) => kind === 'form' || kind === 'file');
  if (bodies + Number(isForm) > 1) return 'A request has one body: json, body, or a form with its files';
  return clauses.map(({ kind, value }) => (kind === 'header' ? headerMistake(value) : undefined)).find(Boolean);
}
