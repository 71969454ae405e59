/** What a plan may take from the app: its wording for what the spec only describes, and never a value that the spec gives. */

import { type Instruction, isExpectation, subjectOf, targetOf, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { references, templateParts, textsIn } from '../../steps/template.ts';
import type { Scenario } from '../scenarios.ts';
import { stepsOf } from '../spec.ts';
import { expectedValues, hasWords, numberWords, quotedTexts, ungroundedValue, wordsOf } from './grounding.ts';
import type { Binding } from './plan-file.ts';

const refusalWords =
  /\b(errors?|refus|reject|invalid|cannot|can['’]t|den[iy]|forbid|prevent|fail|block|unable|not (be )?(allow|permit|accept))/i;
const failureWords = /\b(errors?|fail(ed|ure)?|could(n['’]t| not)|went wrong|undefined|NaN|null|invalid date)\b/i;
const troubleWords = /\b(no|not|only|must|requir|valid|warn|limit|exceed|missing|empty)/i;

/** "A7", "H2S", "TKT-006" and "v2.0" are names, where "USD12" and "x3" are amounts. */
const modelNames = /\b(?:[A-Z]{1,2}\d+[A-Z]*|[A-Z]{2,5}(?:-\d+)+|v\d+(?:\.\d+)*)\b(?![.,]\d)/g;

/** Success and refusal differ only by the input, so only a contrary input shows that a check tells them apart. */
export const speaksOfRefusal = (text: string): boolean => refusalWords.test(text);

interface Grounds {
  quote: string;
  /** The lines of the spec that hold the quote. */
  lines: string[];
  /** All that the spec says and the scenario has entered. */
  given: string[];
}

export function bindingProblem(instruction: Instruction, { words, to }: Binding, grounds: Grounds): string | undefined {
  const { quote, lines, given } = grounds;
  const own = wordsOf(words);
  if (own.length === 0 || !hasWords(quote, words)) return `"${words}" is not in its quote, so it cannot be bound`;
  if (wordsOf(to).length === 0) return `"${words}" is bound to nothing`;
  const written = textsIn(instruction).map(({ template }) => template);
  const isQuoted = (text: string) =>
    own.some((word) => hasWords(text, word)) && !written.some((one) => hasWords(one, text));
  const isNumber = (word: string) => /^\d/.test(word) || (word !== 'one' && numberWords.includes(word));
  const fixed = [...quotedTexts(quote), ...lines.flatMap(quotedTexts).filter((text) => hasWords(text, words))];
  if (
    subjectOf(instruction)?.kind === 'status' ||
    own.some(isNumber) ||
    fixed.some(isQuoted) ||
    quotedTexts(words).length > 0
  )
    return `"${words}" cannot be bound: a number, a status or a text in quotes is expected as the spec gives it`;
  const number = wordsOf(to.replace(modelNames, ' ')).find(
    (word) => /^\d/.test(word) && !given.some((text) => hasWords(text, word)),
  );
  if (number !== undefined)
    return `the number ${number} cannot be taken from the app. Leave it out of the text, or Save and Calculate it`;
  if (failureWords.test(to) && !lines.some((line) => speaksOfRefusal(line) || troubleWords.test(line)))
    return `"${to}" tells of a failure, and the spec asks for none`;
  return undefined;
}

const sqlLiterals = /'((?:[^']|'')*)'|(?:[=<>]|\b(?:between|in)\b)[\s(]*(\d+(?:\.\d+)?)/gi;
const cssValues =
  /\[(?:value|title|alt|placeholder|aria-(?:label|value\w+)|data-(?!test|cy|qa)[\w-]+)\s*[~|^$*]?=\s*["']?([^\]"']*)/gi;

const withoutVariables = (template: string) =>
  templateParts(template)
    .filter((part) => typeof part === 'string')
    .join(' ');

function literalsIn(instruction: Instruction): string[] {
  const templates = textsIn(instruction).map(({ template }) => withoutVariables(template));
  if (instruction.kind !== 'query')
    return templates.flatMap((text) => [...text.matchAll(cssValues)].map(([, value = '']) => value));
  const found = templates.flatMap((sql) =>
    [...sql.matchAll(sqlLiterals)].map(([, text, number]) => text ?? number ?? ''),
  );
  // Not a flag, a format of a date or a path into JSON.
  return found.filter((value) => !/^([01]|true|false|now|(%[A-Za-z]\W?)+|\$\..*)$/.test(value));
}

/** Expected values that stand where a check of the expectation does not look: in SQL, in CSS, or in a `Set`. */
export function hiddenValues(steps: Step[], main: Step[], specTexts: string[]): string[] {
  const given = [...specTexts, ...steps.flatMap(({ compiled }) => compiled?.binds?.map(({ to }) => to) ?? [])];
  const set = new Map<string, string>();
  return steps.flatMap((step) => {
    const { instruction, compiled, text } = step;
    if (!instruction) return [];
    const templates = textsIn(instruction).map(({ template }) => template);
    const held = templates.flatMap(references).flatMap(({ name }) => set.get(name) ?? []);
    if (instruction.kind === 'set')
      set.set(instruction.variable, [withoutVariables(instruction.value.template), ...held].join(' '));
    else if (traitsOf(instruction).changesApp && !isExpectation(instruction)) given.push(...templates, ...held);
    if (!compiled || !main.includes(step) || !(isExpectation(instruction) || instruction.kind === 'query')) return [];
    return [...literalsIn(instruction), ...held]
      .filter((value) => wordsOf(value).length > 0 && !given.some((source) => hasWords(source, value)))
      .map(
        (value) =>
          `${text}: "${value.trim()}" is not in the spec, and the scenario did not enter it. Select the value and expect it, or bind it.`,
      );
  });
}

/** A `Set` that nothing reads would let a plan seem to use a value of the spec. A journey may read any variable. */
export function unreadSettings(steps: Step[]): string[] {
  return steps.flatMap(({ instruction, compiled, text }, index) => {
    if (!compiled || instruction?.kind !== 'set') return [];
    const reads = ({ instruction: later }: Step) =>
      later?.kind === 'follow' ||
      textsIn(later).some(({ template }) => references(template).some(({ name }) => name === instruction.variable));
    return steps.slice(index + 1).some(reads) ? [] : `${text}: no later step reads it. Use the value, or leave it out.`;
  });
}

/** An `either` would let a plan name a value of the spec on one side, and pass by the other on an app that lacks it. */
export function optionalValues(steps: Step[]): string[] {
  return steps.flatMap(({ instruction, compiled, text }) => {
    if (compiled?.quote === undefined || instruction?.kind !== 'either') return [];
    const specOffersChoice = hasWords(compiled.quote, 'or');
    if (specOffersChoice) return [];
    const prose = `${compiled.from}\n${compiled.quote}`;
    const isGivenNumber = (value: string) =>
      /^[\d.,]+$/.test(value) && [value, numberWords[Number(value)] ?? value].some((one) => hasWords(prose, one));
    const isGiven = (value: string) => isGivenNumber(value) || quotedTexts(prose).some((one) => hasWords(value, one));
    const value = expectedValues(instruction, '').find(isGiven);
    const usesGiven = (side: Instruction) =>
      [...expectedValues(side, ''), ...textsIn(side).map(({ template }) => template)].some(isGiven);
    return value !== undefined && !instruction.alternatives.every(usesGiven)
      ? `${text}: the spec gives "${value}" and offers no other outcome, so expect it with no "either".`
      : [];
  });
}

/** It expects a text that is the app's, and that the plan knows only as the name of something that it acted on. */
export function echoesTarget(step: Step, scenario: Scenario): boolean {
  const { instruction, compiled } = step;
  if (!instruction || compiled?.quote === undefined || !scenario.main.includes(step) || !isExpectation(instruction))
    return false;
  const entered = stepsOf(scenario).flatMap(({ instruction: other }) => {
    const names = textsIn(other && targetOf(other));
    return isExpectation(other) ? [] : textsIn(other).filter((text) => !names.includes(text));
  });
  return (
    ungroundedValue(
      instruction,
      compiled.quote,
      entered.map(({ template }) => template),
    ) !== undefined
  );
}

/** "saved" also matches "not saved". `found` is what a step that held has read. */
export function denialProblem({ instruction, compiled, text }: Step, found: string): string | undefined {
  if (!compiled || traitsOf(instruction).absence || /\b(no|not|never)\b|n['’]t/i.test(compiled.quote ?? ''))
    return undefined;
  const denial = /^(not|no|never|t|cannot|nothing)$/;
  const words = wordsOf(found);
  const denied = textsIn(instruction)
    .map(({ template }) => template)
    .find((template) => {
      const wanted = wordsOf(template);
      const starts = words.flatMap((_, at) =>
        wanted.length > 0 && wanted.every((word, next) => words[at + next] === word) ? at : [],
      );
      const isDenied = (at: number) =>
        denial.test(words[at - 1] ?? '') ||
        (/^(be|been|yet)$/.test(words[at - 1] ?? '') && denial.test(words[at - 2] ?? ''));
      return starts.length > 0 && starts.every(isDenied);
    });
  return denied && `${text}: "${denied}" also matches its own denial. Expect the whole message, or compare with "is".`;
}
