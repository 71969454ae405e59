import { elementStates, sides } from '../core/claim.ts';
import { deviceNames } from '../core/device.ts';
import { alternativesSlot } from './alternatives.ts';
import { type BrowserStep, browserForms } from './forms/browser.ts';
import { type CommandStep, commandForms } from './forms/command.ts';
import { type DatabaseStep, databaseForms } from './forms/database.ts';
import { cannotBeAlternative, type Expectation, expectationForms } from './forms/expectation.ts';
import { type HandStep, handForms } from './forms/hands.ts';
import { type HttpStep, httpForms } from './forms/http.ts';
import { type MailStep, mailForms } from './forms/mail.ts';
import { type ReuseStep, reuseForms } from './forms/reuse.ts';
import { type SettingStep, settingForms } from './forms/setting.ts';
import { type StubStep, stubForms } from './forms/stub.ts';
import { type Row, type Traits, touchesNothing } from './forms/traits.ts';
import { formula } from './formula.ts';
import * as literal from './literals.ts';
import { Pattern } from './pattern.ts';
import { answer, clauses, comparison, parameters } from './phrases.ts';
import { edges, type Step, type Subject, type Target } from './step.ts';
import { subject } from './subjects.ts';
import { target } from './target.ts';

export type Instruction =
  | BrowserStep
  | HandStep
  | StubStep
  | HttpStep
  | DatabaseStep
  | MailStep
  | CommandStep
  | SettingStep
  | ReuseStep
  | Expectation
  | { kind: 'manual'; check: string };

const groups = {
  Browser: { ...browserForms, ...handForms },
  Stub: stubForms,
  HTTP: httpForms,
  Database: databaseForms,
  Mail: mailForms,
  Command: commandForms,
  Setting: settingForms,
  Reuse: reuseForms,
  Expectation: expectationForms,
};

export interface Form extends Omit<Row<Instruction>, 'pattern'> {
  kind: Instruction['kind'];
  group: keyof typeof groups;
  pattern: Pattern;
}

const simpleSlots = {
  text: literal.text,
  code: literal.code,
  quoted: literal.quoted,
  backticked: literal.backticked,
  address: literal.address,
  method: literal.method,
  duration: literal.duration,
  pixels: literal.pixels,
  amount: literal.amount,
  variable: literal.variable,
  key: literal.key,
  device: literal.oneOf(deviceNames),
  state: literal.oneOf(elementStates),
  target,
  subject,
  comparison,
  clauses,
  parameters,
  point: literal.point,
  edge: literal.oneOf(edges),
  side: literal.oneOf(sides),
  formula,
  answer,
};

export const alternatives = alternativesSlot(
  Object.entries(expectationForms)
    .filter(([kind]) => !cannotBeAlternative.some((other) => other === kind))
    .map(([kind, { pattern }]) => [kind, pattern]),
  simpleSlots,
);

const slots = { ...simpleSlots, alternatives };

export type SlotName = keyof typeof slots;

/** Every form. The parser, its hints, the reference page, the prompts and rendered tests all come from here. */
export const forms = Object.entries(groups).flatMap(([group, rows]) =>
  Object.entries<Row<never>>(rows).map(
    ([kind, row]) => ({ ...row, kind, group, pattern: new Pattern(row.pattern, slots) }) as Form,
  ),
);

const formsByKind = new Map(forms.map((form) => [form.kind, form]));

/** `Manual:` is a label on free text, so it has no form. */
export function formOf({ kind }: Instruction): Form | undefined {
  return formsByKind.get(kind);
}

/** Prose and `Manual:` do nothing. */
export function traitsOf(instruction: Instruction | undefined): Traits {
  if (instruction?.kind === 'either') return traitsOfEither(instruction.alternatives.map(traitsOf));
  const form = instruction && formOf(instruction);
  return form ? { ...form.traits, ...form.refine?.(instruction) } : touchesNothing;
}

/** It is as weak as its weakest side. */
function traitsOfEither(all: Traits[]): Traits {
  return {
    ...(all.find(({ exercises }) => exercises === 'ui') ?? all[0] ?? touchesNothing),
    waits: true,
    absence: all.some(({ absence }) => absence),
    timed: all.some(({ timed }) => timed),
    allowanceMs: Math.max(...all.map(({ allowanceMs }) => allowanceMs)),
  };
}

/** The sides of an `Expect either`. Any other step is its own one side. */
export function alternativesOf(instruction: Instruction): Instruction[] {
  return instruction.kind === 'either' ? instruction.alternatives : [instruction];
}

export function isExpectation(instruction: Instruction | undefined): boolean {
  return instruction !== undefined && formOf(instruction)?.group === 'Expectation';
}

/** What an `Expect` or a `Save` reads. */
export function subjectOf(instruction: Instruction | undefined): Subject | undefined {
  return instruction?.kind === 'expect' || instruction?.kind === 'save' ? instruction.subject : undefined;
}

/** The element that a step acts on or reads. */
export function targetOf(instruction: Instruction): Target | undefined {
  const read = subjectOf(instruction);
  const holder = read?.kind === 'number-in' ? read.subject : (read ?? instruction);
  return 'target' in holder ? holder.target : undefined;
}

/** It may change what the app shows, where other steps only look. */
export function isAction(instruction: Instruction): boolean {
  const { exercises, changesApp } = traitsOf(instruction);
  return (
    !isExpectation(instruction) && !subjectOf(instruction) && exercises !== 'db' && (exercises !== null || changesApp)
  );
}

/** An action that does something, where others only wait for what an earlier one set off, or picture it. */
export function isDeed(instruction: Instruction): boolean {
  return isAction(instruction) && !traitsOf(instruction).waits && instruction.kind !== 'screenshot';
}

/** What must never appear after a step, which is therefore watched for from before it. */
export function forbiddenAfter(instruction: Instruction, later: () => Step[]): Target[] {
  const targets: Target[] = [];
  for (const { instruction: next } of isDeed(instruction) ? later() : []) {
    if (next && isDeed(next)) break;
    if (next?.kind === 'never') targets.push(next.target);
  }
  return targets;
}
