/** A step as a call in a rendered test, and back. The renderer writes these calls and the fixture reads them. */

import { elementStates, type Operator, operators, sides } from '../core/claim.ts';
import { deviceNames } from '../core/device.ts';
import { Cursor } from './cursor.ts';
import type { Alternative } from './forms/expectation.ts';
import { alternatives as alternativesSlot, type SlotName } from './forms.ts';
import { methods } from './literals.ts';
import type { Fields, Pattern } from './pattern.ts';
import {
  type Clause,
  type Comparison,
  edges,
  type Point,
  type StubAnswer,
  type Subject,
  type Target,
  type Text,
} from './step.ts';
import type { SubjectForm, SubjectSlotName } from './subjects.ts';
import { subjectForm } from './subjects.ts';
import { tokenize } from './tokens.ts';

/** A call of a function that the fixture exports, such as `byText('Saved')`. */
export class Call {
  readonly callee: string;
  readonly args: Argument[];

  constructor(callee: string, ...args: Argument[]) {
    this.callee = callee;
    this.args = args;
  }
}

export type Argument = string | number | boolean | null | undefined | Call | Argument[] | { [key: string]: Argument };

/** How a slot's value is passed. A target or a subject is written as the call that makes it, and so arrives ready. */
interface Passing<Value, Passed> {
  /** As TypeScript declares it. */
  type: string;
  write(value: Value, writeTarget: (target: Target) => Call): Argument;
  read(argument: Passed): Value;
}

const asItIs = (type: string): Passing<string | number, string | number> => ({
  type,
  write: (value) => value,
  read: (value) => value,
});

const asTemplate = (style: Text['style']): Passing<Text, string> => ({
  type: 'string',
  write: ({ template }) => template,
  read: (template) => ({ template, style }),
});

const quoted = asTemplate('quoted');
const union = (words: readonly string[]) => words.map((word) => `'${word}'`).join(' | ');
const camelCase = (words: string) => words.replace(/[ -](\w)/g, (_, letter: string) => letter.toUpperCase());

/** The quotes around an expected value decide its type, so a test must say which it had. */
export const unquoted = (template: string): Text => ({ template, style: 'bare' });
export const backticked = (template: string): Text => ({ template, style: 'code' });

function writeOperand({ template, style }: Text): Argument {
  if (style !== 'bare') return style === 'quoted' ? template : new Call('backticked', template);
  const isLiteral =
    /^(true|false|null)$/.test(template) || (/^-?\d/.test(template) && String(Number(template)) === template);
  return isLiteral ? JSON.parse(template) : new Call('unquoted', template);
}

function readOperand(operand: string | number | boolean | null | Text): Text {
  if (typeof operand === 'string') return quoted.read(operand);
  return typeof operand === 'object' && operand !== null ? operand : unquoted(String(operand));
}

const takesValue = (operator: Operator) => operator !== 'exists' && operator !== 'does not exist';

/** `{ isAtLeast: 3 }` */
const comparison: Passing<Comparison, Record<string, Parameters<typeof readOperand>[0]>> = {
  type: operators.map((one) => `{ ${camelCase(one)}: ${takesValue(one) ? 'Operand' : 'true'} }`).join(' | '),
  write: ({ operator, value }) => ({ [camelCase(operator)]: value ? writeOperand(value) : true }),
  read: (given) => {
    const [operator, ...others] = operators.filter((one) => Object.hasOwn(given, camelCase(one)));
    if (!operator || others.length) throw new TypeError(`Give one of ${operators.map(camelCase).join(', ')}`);
    return takesValue(operator) ? { operator, value: readOperand(given[camelCase(operator)] ?? null) } : { operator };
  },
};

type PassedClauses = Partial<Record<Exclude<Clause['kind'], 'file'>, string | string[]>> & {
  file?: { name: string; as: string }[];
};

/** `{ json: '{}', header: ['A: 1', 'B: 2'] }` */
const clauses: Passing<Clause[], PassedClauses | undefined> = {
  type: "Partial<Record<'json' | 'form' | 'body' | 'header' | 'login', string | string[]>> & { file?: { name: string; as: string }[] }",
  write: (all) => {
    const written = [...Map.groupBy(all, ({ kind }) => kind)].map(([kind, same]) => {
      const values = same.map((one) =>
        one.kind === 'file' ? { name: one.value.template, as: one.field.template } : one.value.template,
      );
      return [kind, values.length === 1 && kind !== 'file' ? values[0] : values];
    });
    return Object.fromEntries(written);
  },
  read: ({ file = [], ...others } = {}) => [
    ...Object.entries(others).flatMap(([kind, values]) =>
      [values].flat().map((value) => ({ kind, value: quoted.read(value) }) as Clause),
    ),
    ...file.map(({ name, as }): Clause => ({ kind: 'file', value: quoted.read(name), field: quoted.read(as) })),
  ],
};

const parameters: Passing<{ name: string; value: Text }[], Record<string, string>> = {
  type: 'Record<string, string>',
  write: (all) => Object.fromEntries(all.map(({ name, value }) => [name, value.template])),
  read: (given) => Object.entries(given).map(([name, value]) => ({ name, value: quoted.read(value) })),
};

const point: Passing<Point, Point> = {
  type: '{ x: number; y: number }',
  write: (value) => value,
  read: (value) => value,
};

type PassedAnswer = { status?: number; json?: string; body?: string; headers?: string[]; delay?: number };

const answer: Passing<StubAnswer, PassedAnswer> = {
  type: '{ status?: number; json?: string; body?: string; headers?: string[]; delay?: number }',
  write: ({ status, json, body, headers, delay }) => ({
    status,
    json: json?.template,
    body: body?.template,
    headers: headers.length > 0 ? headers.map(({ template }) => template) : undefined,
    delay,
  }),
  read: ({ status, json, body, headers = [], delay }) => ({
    status,
    json: json === undefined ? undefined : backticked(json),
    body: body === undefined ? undefined : quoted.read(body),
    headers: headers.map(quoted.read),
    delay,
  }),
};

/** `['status is 400', 'status is 422']`, in the words of a spec. */
const alternatives: Passing<Alternative[], string[]> = {
  type: 'string[]',
  write: (all) => all.map((one) => alternativesSlot.print([one])),
  read: (lines) => {
    const tokenized = tokenize(lines.join(' or '));
    const cursor = new Cursor('tokens' in tokenized ? tokenized.tokens : []);
    const read = alternativesSlot.read(cursor);
    if (!read || cursor.next) throw new TypeError('Give two or more expectations, each without its "Expect"');
    return read;
  },
};

const target: Passing<Target, Target> = {
  type: 'Target | Locator',
  write: (value, writeTarget) => writeTarget(value),
  read: (value) => value,
};

const subject: Passing<Subject, Subject> = {
  type: 'Subject',
  write: (value, writeTarget) => {
    const form = subjectForm(value);
    return new Call(`the.${subjectCall(form)}`, ...writeArguments(form.pattern, value, writeTarget).required);
  },
  read: (value) => value,
};

/** `the.emailSubject()` */
export const subjectCall = ({ kind }: SubjectForm) => camelCase(kind.toLowerCase());

const passings = {
  text: quoted,
  quoted,
  address: quoted,
  code: asTemplate('code'),
  backticked: asTemplate('code'),
  jsonPath: asTemplate('code'),
  method: asItIs(union(methods)),
  device: asItIs(union(deviceNames)),
  state: asItIs(union(elementStates)),
  side: asItIs(union(sides)),
  edge: asItIs(union(edges)),
  formula: asTemplate('bare'),
  point,
  answer,
  alternatives,
  category: asItIs('string'),
  variable: asItIs('string'),
  key: asItIs('string'),
  duration: asItIs('number'),
  pixels: asItIs('number'),
  amount: asItIs('number'),
  target,
  subject,
  comparison,
  clauses,
  parameters,
} satisfies Record<SlotName | SubjectSlotName, unknown>;

export const passingOf = (slot: string) => passings[slot as SlotName] as unknown as Passing<unknown, unknown>;

/** The required parts of a pattern go in order. The optional ones go by name, in a last argument. */
export function writeArguments(pattern: Pattern, values: object, writeTarget: (target: Target) => Call) {
  const written = pattern.fields.map(({ name, slot, optional }) => {
    const value = (values as Fields)[name];
    return { name, optional, argument: value === undefined ? undefined : passingOf(slot).write(value, writeTarget) };
  });
  return {
    required: written.filter(({ optional }) => !optional).map(({ argument }) => argument),
    optional: Object.fromEntries(
      written.filter(({ optional }) => optional).map(({ name, argument }) => [name, argument]),
    ),
  };
}

/** Gives the pattern's values, and the last argument with whatever else it holds. */
export function readArguments(pattern: Pattern, args: unknown[]): { values: Fields; options: Fields } {
  const required = pattern.fields.filter(({ optional }) => !optional);
  const options = (args[required.length] ?? {}) as Fields;
  const given = pattern.fields.filter(({ name, optional }) => !optional || options[name] !== undefined);
  const values = given.map((field) => {
    const argument = field.optional ? options[field.name] : args[required.indexOf(field)];
    return [field.name, passingOf(field.slot).read(argument)];
  });
  return { values: Object.fromEntries(values), options };
}

/** What a call may say beside its form's own values. */
export interface CallOptions {
  within?: number;
  throughout?: number;
  followRedirects?: boolean;
  /** A later step reads the status, or the words of an error page. */
  allowStatus?: 'any' | '4xx';
  /** A later step reads it. */
  allowExitCode?: 'any';
  /** A later step reads the value of a field. */
  allowRefusedKeys?: true;
  /** It once passed and then turned out not to have, so the test waits here for what the last action set off. */
  awaitConsequences?: true;
  /** What a later step says must never appear. */
  watchFor?: Target[];
  /** The folder of the step's own file, from the project's root. Without it, files come from the fixtures folder alone. */
  from?: string;
}
