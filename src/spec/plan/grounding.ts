/** Holds a compiled expectation to the spec's words, so that a model cannot describe the app back to itself. */

import { STATUS_CODES } from 'node:http';
import { compilePattern } from '../../core/text/pattern-match.ts';
import { plainNumber } from '../../core/text/quantity.ts';
import { trimEnd } from '../../core/text/wording.ts';
import type { Instruction } from '../../steps/forms.ts';
import { traitsOf } from '../../steps/forms.ts';
import type { Comparison, Subject, Target, Text } from '../../steps/step.ts';
import { subjectForm } from '../../steps/subjects.ts';
import { fillPattern, templateParts } from '../../steps/template.ts';

export const numberWords = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** Words and numbers alone, so that case, punctuation and markdown make no difference. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(unspaced, ' $& ')
      .replace(/(?<=\d),(?=\d{3}\b)/g, '')
      .match(/\d+(?:\.\d+)*|[\p{L}\p{M}]+/gu) ?? []
  );
}

export function hasWords(source: string, part: string): boolean {
  return ` ${wordsOf(source).join(' ')} `.includes(` ${wordsOf(part).join(' ')} `);
}

export const quotedTexts = (prose: string): string[] =>
  [...prose.matchAll(/["“]([^"“”]+)["”]/g)].map(([, text = '']) => text);

/** What web.dev calls good, for a spec that asks for speed or stillness and gives no number. */
const usualLimits: Partial<Record<Subject['kind'], string[]>> = {
  CLS: ['0.1'],
  LCP: ['2.5s', '2500ms'],
  FCP: ['1.8s', '1800ms'],
  INP: ['200ms'],
  TTFB: ['800ms'],
};

const literalsOf = (text: Text | undefined) =>
  templateParts(text?.template ?? '').filter((part) => typeof part === 'string');
const isBlank = (text: Text | undefined) => text !== undefined && text.template.trim() === '';

/** Why an expectation would hold of any app. */
export function cannotFail(instruction: Instruction): string | undefined {
  if (instruction.kind === 'either') return instruction.alternatives.map(cannotFail).find(Boolean);
  if (instruction.kind === 'tap-targets' && instruction.pixels < 2) return 'every target is that large';
  if (instruction.kind === 'state') {
    const { target, state } = instruction;
    const isAnyPage =
      target.by === 'css'
        ? /^(html|body|:root|\*|div)$/.test(target.value.template.trim())
        : target.by === 'role' && /^(document|generic)$/.test(target.role);
    return state === 'visible' && isAnyPage && !target.containing ? 'every page has that element' : undefined;
  }
  if (instruction.kind !== 'expect') return undefined;
  const {
    subject,
    comparison: { operator, value },
  } = instruction;
  const { type, mayBeMissing } = subjectForm(subject);
  const bound = Number.parseFloat(value?.template ?? '');
  if (subject.kind === 'totp') return 'it does not read the app';
  if (operator === 'exists')
    return mayBeMissing && !('path' in subject && subject.path.template === '$')
      ? undefined
      : 'that subject always exists';
  if (
    operator === 'contains' &&
    (isBlank(value) || (type === 'url' && /^(\/|http|\$\{url\}\/?)$/.test(value?.template ?? '')))
  )
    return 'everything contains that';
  if (operator === 'matches' && ['', 'x', '0'].filter((sample) => matches(value, sample)).length > 1)
    return 'that pattern matches anything';
  const floor = subject.kind === 'status' ? 200 : 0;
  const isNumeric = type !== 'json' && type !== 'sql' && type !== 'text' && type !== 'decimal';
  if (isNumeric && ((operator === 'is at least' && bound <= floor) || (operator === 'is over' && bound < floor)))
    return 'every value is that large';
  return subject.kind === 'status' && /under|most/.test(operator) && bound >= 599
    ? 'every status is that small'
    : undefined;
}

function matches(pattern: Text | undefined, sample: string): boolean {
  try {
    return compilePattern(fillPattern(pattern?.template ?? '', () => ({ json: 'value', typed: false }))).test(sample);
  } catch {
    return false;
  }
}

/** Only English can be told to be about something else. */
export function isBesideThePoint(instruction: Instruction, prose: string): boolean {
  return /\b(the|is|are|and|shall|must|should)\b/i.test(prose) && traitsOf(instruction).topic?.test(prose) === false;
}

/** A stub could hand the page the very words that the spec asks of the app. So it is for a spec that speaks of trouble outside. */
export function isUncalledFor(instruction: Instruction, specText: string): boolean {
  const speaksOfIt =
    /\b(stub|mock|fail|error|down\b|unavailable|unreachable|offline|slow|time[sd]? ?out|loading|empty|5\d\d\b|declin|reject)/i;
  return traitsOf(instruction).pretends && !('service' in instruction) && !speaksOfIt.test(specText);
}

/** A name that only finds an element may come from the page. One whose presence is the claim may not. */
function claimedBy({ by, value, containing }: Target): string[] {
  const textInSelector =
    by === 'css'
      ? [...(value?.template.matchAll(/:(?:has-)?text[\w-]*\(([^)]{0,1000})\)/g) ?? [])].map(([, text = '']) => text)
      : [];
  return [...(by === 'css' || by === 'testid' ? [] : literalsOf(value)), ...literalsOf(containing), ...textInSelector];
}

/** A spec says "is stored" and "is refused" where a step must say 1 and 400. Those need no number in the quote. */
function isConvention(subject: Subject, { operator, value }: Comparison, quote: string): boolean {
  const written = value?.template ?? '';
  const number = plainNumber(written);
  if (numberWords[number ?? -1] !== undefined && hasWords(quote, numberWords[number ?? -1] ?? '')) return true;
  if (usualLimits[subject.kind]?.includes(written)) return /under|most/.test(operator) && !/\d/.test(quote);
  if (subject.kind === 'status') {
    if (/\b[1-5]\d\d\b/.test(quote)) return false;
    const isClass =
      (operator === 'is at least' && [300, 400].includes(number ?? 0)) ||
      (operator === 'is under' && [300, 400, 500].includes(number ?? 0));
    return isClass || (operator === 'is' && (number === 200 || hasWords(quote, STATUS_CODES[written] ?? '?none')));
  }
  const { type } = subjectForm(subject);
  const countsOrFlags =
    type === 'count' || type === 'sql' || type === 'json' || type === 'share' || subject.kind === 'exit-code';
  return countsOrFlags && /^(0%?|1|true|false|null)$/.test(written);
}

/** The values that an expectation expects, less those that follow by convention. */
export function expectedValues(instruction: Instruction, quote: string): string[] {
  if (instruction.kind === 'either') return instruction.alternatives.flatMap((side) => expectedValues(side, quote));
  if (instruction.kind === 'never') return claimedBy(instruction.target);
  if (instruction.kind === 'position') return [instruction.target, instruction.other].flatMap(claimedBy);
  if (instruction.kind === 'state')
    return /visible|hidden/.test(instruction.state) ? claimedBy(instruction.target) : [];
  if (instruction.kind === 'tap-targets') return instruction.pixels === 44 ? [] : [String(instruction.pixels)];
  if (instruction.kind !== 'expect') return [];
  const { subject, comparison } = instruction;
  const counted =
    'target' in subject && (subject.kind === 'count' || comparison.value === undefined)
      ? claimedBy(subject.target)
      : [];
  if (isConvention(subject, comparison, quote)) return counted;
  const literals = literalsOf(comparison.value);
  if (comparison.operator === 'matches') {
    const withoutSyntax = literals
      .join(' ')
      .replace(/\\[a-zA-Z](\{[^}]{0,100}\})?|\[[^\]]{0,1000}\]|\{[\d,]*\}|\(\?[a-z:=!<]*/g, ' ');
    return [...counted, ...wordsOf(withoutSyntax).filter((word) => !/^https?$/.test(word))];
  }
  // "2s" is taken from "2 seconds".
  const isMeasure = ['ms', 'px', 'share', 'number'].includes(subjectForm(subject).type);
  return [...counted, ...literals.map((literal) => (isMeasure ? trimEnd(literal, /[a-z%/]/i) : literal))];
}

/** An expected value that is neither in the quote nor something that the scenario itself gave the app. */
export function ungroundedValue(instruction: Instruction, quote: string, inputs: string[]): string | undefined {
  const isStatus = instruction.kind === 'expect' && instruction.subject.kind === 'status';
  const sources = isStatus ? [quote] : [quote, ...inputs];
  return expectedValues(instruction, quote).find(
    (value) => wordsOf(value).length > 0 && !sources.some((source) => hasWords(source, value)),
  );
}

/** A number or a quoted text in a line of prose that none of the steps uses. Unless `whole`, one of its words will do. */
export function droppedValue(prose: string, steps: string, whole: boolean): string | undefined {
  const used = new Set(wordsOf(steps));
  const isUsed = (value: string) => (whole ? hasWords(steps, value) : wordsOf(value).some((word) => used.has(word)));
  // Not the digits of an id, a version, an ordinal or a list marker.
  const numbers =
    prose
      .replace(/^\s*\d+[.)]/, '')
      .match(/(?<![\w.#/:-]|step |AC |WCAG )\d+(?:,\d{3})*(?:\.\d+)?(?=(?:ms|px|s)?(?![\w/:-]|\.\d))/gi) ?? [];
  return [...quotedTexts(prose), ...numbers].find((value) => wordsOf(value).length > 0 && !isUsed(value));
}
