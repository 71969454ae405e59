/** The ways in which people stray from a journey without leaving it. */

import { hash } from 'node:crypto';
import { marks } from '../core/discovery.ts';
import type { Instruction } from '../steps/forms.ts';
import { isExpectation, traitsOf } from '../steps/forms.ts';
import { parseStep } from '../steps/parse.ts';
import { printStep } from '../steps/print.ts';
import type { Clause, Step } from '../steps/step.ts';
import { textsIn } from '../steps/template.ts';
import { hasWords } from './plan/grounding.ts';

export interface Variation {
  name: string;
  /** Variations of one family that break the same request are one defect. */
  family: string;
  steps: Step[];
  /** Its input is valid, so the journey's expectations must hold. Otherwise they are left out. */
  isValid: boolean;
  /** The journey's step that it does twice, and its own step after which that is done. */
  repeats?: { original: Step; after: Step; onPurpose: boolean };
}

/** A line of our own, at the place of a journey's step. */
export function stepLike(near: Step, text: string): Step {
  const { file, line, column, origin } = near;
  return parseStep({ text, file, line, column, origin });
}

export function stepFrom(near: Step, instruction: Instruction, within?: number): Step {
  return stepLike(near, printStep({ instruction, within, proves: [] }));
}

/** Whether a step names what a journey's rules say must never be touched. */
export function breaksRules({ instruction }: Step, rules: string): boolean {
  if (!instruction || isExpectation(instruction)) return false;
  const named = 'target' in instruction ? textsIn(instruction.target) : 'path' in instruction ? [instruction.path] : [];
  return namesWhatRulesForbid(
    named.map(({ template }) => template),
    rules,
  );
}

/** `names` are paths, and the words on controls. */
export function namesWhatRulesForbid(names: string[], rules: string): boolean {
  const paths = rules.match(/(?<![\w/])\/[\w./-]*\w/g) ?? [];
  const quoted = [...rules.matchAll(/["“`]([^"”`/]+)["”`]/g)].map(([, name = '']) => name);
  return names.some((name) =>
    name.includes('/')
      ? paths.some((path) => name.includes(path))
      : /\p{L}/u.test(name) && (hasWords(rules, name) || quoted.some((words) => hasWords(name, words))),
  );
}

const marked = (middle: string) => (value: string) => `${marks.start}${middle}${marks.end}${value}`;

export interface OddValue {
  name: string;
  family: string;
  vary(value: string): string;
}

/** Each keeps the end of the value, so that an address stays one of the test inbox's. */
const oddTexts: OddValue[] = [
  { name: 'emoji', family: 'unicode', vary: marked('🙂') },
  { name: 'right-to-left text', family: 'unicode', vary: marked('שלום') },
  { name: 'markup', family: 'markup', vary: (value) => `'"><i ${marks.attribute}>markup</i>${value}` },
  { name: 'a very long value', family: 'long', vary: (value) => 'long'.repeat(300) + value },
  { name: 'spaces around the value', family: 'padded', vary: (value) => `  ${value}  ` },
  { name: 'capital letters', family: 'case', vary: (value) => marks.start.toUpperCase() + value },
];
const oddNumbers: OddValue[] = [
  { name: 'zero', family: 'zero', vary: () => '0' },
  { name: 'a negative number', family: 'negative', vary: (value) => `-${Math.abs(Number(value)) || 1}` },
];
const pastDate: OddValue = { name: 'a date in the past', family: 'past', vary: (value) => `2001${value.slice(4)}` };
const nothing: OddValue = { name: 'nothing', family: 'empty', vary: () => '' };

export function oddValuesFor({ value, isNumber }: Field): OddValue[] {
  if (isNumber) return oddNumbers;
  if (/^-?\d+(\.\d+)?$/.test(value)) return [...oddNumbers, nothing];
  return /^\d{4}-\d\d-\d\d/.test(value) ? [pastDate, nothing] : [...oddTexts, nothing];
}

export const ofTestInbox = (value: string) => (/@(?!.*\.test$)/.test(value) ? '${email}' : value);
const isSecret = (name: string, value: string) => /\$\{secrets\./.test(value) || /passw|token|csrf/i.test(name);

/** A place where a step enters text, and the step with other text there. */
export interface Field {
  name: string;
  value: string;
  /** In JSON, with no quotes around it. */
  isNumber?: boolean;
  with(value: string): Instruction;
}

/** The fields of a step that may be varied: none with a secret, and none that the rules name. */
export function variableFields(step: Step, rules: string): Field[] {
  if (breaksRules(step, rules)) return [];
  return fieldsOfStep(step).filter(({ name, value }) => !isSecret(name, value) && !hasWords(rules, name));
}

function fieldsOfStep({ instruction }: Step): Field[] {
  if (
    instruction?.kind === 'fill' ||
    (instruction?.kind === 'type' && !instruction.value.template.includes('${newline}'))
  ) {
    const name = textsIn(instruction.target)[0]?.template ?? 'a field';
    const fill = (template: string): Instruction => ({
      ...instruction,
      value: { template, style: template.includes('"') ? 'code' : 'quoted' },
    });
    return [{ name, value: instruction.value.template, with: fill }];
  }
  if (instruction?.kind !== 'send') return [];
  return instruction.clauses.flatMap((clause) =>
    fieldsOf(clause).map(({ write, ...field }) => ({
      ...field,
      with: (other: string) => {
        const changed = { ...clause, value: { template: write(other), style: 'code' as const } };
        return { ...instruction, clauses: instruction.clauses.map((one) => (one === clause ? changed : one)) };
      },
    })),
  );
}

function fieldsOf({ kind, value: { template } }: Clause): (Omit<Field, 'with'> & { write(value: string): string })[] {
  const inJson = /"([\w-]+)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(-?\d+(?:\.\d+)?))/dg;
  const pattern = kind === 'json' ? inJson : kind === 'form' ? /([\w[\]-]+)=([^&]*)/dg : undefined;
  const spell = (text: string) =>
    kind === 'json'
      ? text.replace(/(?<!\\)"/g, '\\"')
      : text.replace(/[ "'<>]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
  return [...(pattern ? template.matchAll(pattern) : [])].map(({ 1: name = '', 2: text, 3: number, indices }) => {
    const [from = 0, to = 0] = indices?.[2] ?? indices?.[3] ?? [];
    return {
      name,
      value: text ?? number ?? '',
      isNumber: number !== undefined,
      write: (other) => (template.slice(0, from) + spell(other) + template.slice(to)).replace(/\s*\n\s*/g, ' '),
    };
  });
}

const kindOf = ({ instruction }: Step) => instruction?.kind ?? '';
const enters = (step: Step | undefined) => traitsOf(step?.instruction).enters;
const unexpecting = (steps: Step[]) => steps.filter(({ instruction }) => !isExpectation(instruction));

/** A step that sends something: what ends a form, a button, or a request that writes. */
export function submits(step: Step, steps: Step[]): boolean {
  const { instruction } = step;
  if (instruction?.kind === 'send') return traitsOf(instruction).changesApp;
  const endsForm = enters(unexpecting(steps.slice(0, steps.indexOf(step))).at(-1));
  if (instruction?.kind === 'press') return endsForm && instruction.key === 'Enter';
  return (
    instruction?.kind === 'click' &&
    (endsForm || (instruction.target.by === 'role' && instruction.target.role === 'button'))
  );
}

function withOddValues(steps: Step[], rules: string): Variation[] {
  return steps.flatMap((step, index) =>
    variableFields(step, rules).flatMap((input) =>
      oddValuesFor(input).map(({ name, family, vary }) => {
        const varied = stepFrom(step, input.with(vary(ofTestInbox(input.value))));
        const rest = unexpecting(steps.slice(index + 1));
        return {
          name: `${name} in "${input.name}"`,
          family,
          isValid: false,
          steps: [...steps.slice(0, index), varied, ...rest],
        };
      }),
    ),
  );
}

function withRepeats(steps: Step[], rules: string): Variation[] {
  return steps.flatMap((step, index) => {
    if (!submits(step, steps) || breaksRules(step, rules) || !step.instruction) return [];
    const before = steps.slice(0, index);
    const repeat = (name: string, onPurpose: boolean, ...own: Step[]): Variation => {
      const repeats = { original: step, after: own.at(-1) ?? step, onPurpose };
      return { name: `${name} at: ${step.text}`, family: 'twice', isValid: false, steps: [...before, ...own], repeats };
    };
    const [{ instruction }, again] = [step, { ...step }];
    if (instruction.kind === 'send') return [repeat('the same request twice', true, step, again)];
    const form = before.slice(before.findLastIndex((one) => !enters(one) && !isExpectation(one.instruction)) + 1);
    // On a quick network the next page is there before the second click.
    const slow = stepLike(step, 'Use slow network');
    return [
      ...(instruction.kind === 'click'
        ? [repeat('a double click', false, slow, stepFrom(step, { ...instruction, kind: 'double-click' }, 30_000))]
        : []),
      repeat('a reload', false, step, stepLike(step, 'Reload')),
      ...(form.length
        ? [
            repeat(
              'going back and submitting again',
              true,
              step,
              stepLike(step, 'Go back'),
              ...unexpecting(form).map((one) => ({ ...one })),
              again,
            ),
          ]
        : []),
    ];
  });
}

function withDetours(steps: Step[]): Variation[] {
  const [first] = steps;
  if (!first || !steps.some(({ instruction }) => traitsOf(instruction).exercises === 'ui')) return [];
  const valid = (name: string, own: Step[]): Variation => ({ name, family: name, isValid: true, steps: own });
  const patient = (step: Step) => {
    const { navigates, waits, exercises } = traitsOf(step.instruction);
    const waitsForBrowser = navigates !== 'never' || (waits && exercises !== 'mail');
    return step.instruction && waitsForBrowser && step.block === undefined
      ? stepFrom(step, step.instruction, 30_000)
      : step;
  };
  const midway = steps.flatMap((step, index) => {
    const { instruction } = step;
    const isLink =
      instruction?.kind === 'click' && instruction.target.by === 'role' && instruction.target.role === 'link';
    const isInMail = kindOf(unexpecting(steps.slice(0, index)).at(-1) ?? step) === 'open-email';
    const startsForm = enters(step) && !enters(unexpecting(steps.slice(0, index)).at(-1));
    return [
      ...(startsForm
        ? [valid(`a reload before: ${step.text}`, steps.toSpliced(index, 0, stepLike(step, 'Reload')))]
        : []),
      // A link in a mail may rightly work only once.
      ...(isLink && !isInMail
        ? [
            valid(
              `going back after: ${step.text}`,
              steps.toSpliced(index + 1, 0, stepLike(step, 'Go back'), { ...step }),
            ),
          ]
        : []),
    ];
  });
  return [
    valid('a phone', [stepLike(first, 'Use phone'), ...steps]),
    valid('a slow network', [stepLike(first, 'Use slow network'), ...steps.map(patient)]),
    ...midway,
  ];
}

/** At most `most`. Where there are more, the seed chooses, and every family gets its turn. */
export function variationsOf(steps: Step[], rules: string, seed: string, most: number): Variation[] {
  const all = [...withRepeats(steps, rules), ...withOddValues(steps, rules), ...withDetours(steps)].filter(
    (variation) => variation.steps.every(({ instruction }) => instruction),
  );
  const lot = ({ name }: Variation) => hash('sha256', `${seed} ${name}`);
  const turns = [...Map.groupBy(all, ({ family }) => family).values()].flatMap((group) =>
    group.toSorted((a, b) => lot(a).localeCompare(lot(b))).map((variation, turn) => ({ variation, turn })),
  );
  const chosen = turns
    .toSorted((a, b) => a.turn - b.turn || lot(a.variation).localeCompare(lot(b.variation)))
    .slice(0, most);
  return all.filter((variation) => chosen.some((one) => one.variation === variation));
}
