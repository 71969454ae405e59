import { elementStates } from '../core/claim.ts';
import { deviceNames } from '../core/device.ts';
import { type BrowserStep, browserForms } from './forms/browser.ts';
import { type CommandStep, commandForms } from './forms/command.ts';
import { type DatabaseStep, databaseForms } from './forms/database.ts';
import { type Expectation, expectationForms } from './forms/expectation.ts';
import { type HttpStep, httpForms } from './forms/http.ts';
import { type MailStep, mailForms } from './forms/mail.ts';
import { type ReuseStep, reuseForms } from './forms/reuse.ts';
import { type SettingStep, settingForms } from './forms/setting.ts';
import { type Row, type Traits, touchesNothing } from './forms/traits.ts';
import * as literal from './literals.ts';
import { Pattern } from './pattern.ts';
import { clauses, comparison, parameters } from './phrases.ts';
import type { Subject, Target } from './step.ts';
import { subject } from './subjects.ts';
import { target } from './target.ts';

export type Instruction =
  | BrowserStep
  | HttpStep
  | DatabaseStep
  | MailStep
  | CommandStep
  | SettingStep
  | ReuseStep
  | Expectation
  | { kind: 'manual'; check: string };

const groups = {
  Browser: browserForms,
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

const slots = {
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
};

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
  const form = instruction && formOf(instruction);
  return form ? { ...form.traits, ...form.refine?.(instruction) } : touchesNothing;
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
  const holder = subjectOf(instruction) ?? instruction;
  return 'target' in holder ? holder.target : undefined;
}
