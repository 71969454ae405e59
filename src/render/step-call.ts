/** One step as one call of the runtime. It reads the form's row, so a new form needs nothing here. */

import path from 'node:path';
import type { PlainLocator } from '../core/record.ts';
import type { CallOptions } from '../steps/arguments.ts';
import { Call, writeArguments } from '../steps/arguments.ts';
import { isRead } from '../steps/error-signal.ts';
import type { Form, Instruction } from '../steps/forms.ts';
import { forbiddenAfter, subjectOf, targetOf, traitsOf } from '../steps/forms.ts';
import type { RunnableStep, Step, Target } from '../steps/step.ts';
import { subjectForm } from '../steps/subjects.ts';
import { ChainedCall } from './code.ts';

export interface StepSurroundings {
  /** What runs after it, with journeys written out. */
  later: Step[];
  /** One of Playwright's own locators that found its target, when the step passed in our own run. */
  plainLocator?: PlainLocator;
  /** It failed in our own run only after it had ended. */
  failedLate?: boolean;
  /** The project's root. */
  root: string;
}

export function stepCall(
  step: RunnableStep,
  form: Form,
  { later, plainLocator, failedLate, root }: StepSurroundings,
): Call {
  const { instruction, within, throughout } = step;
  const subject = subjectOf(instruction);
  // Playwright's locator agreed on what was there. That says nothing of what is not, or of how many will be.
  const isPlain = plainLocator && !traitsOf(instruction).absence && (!subject || subjectForm(subject).type !== 'count');
  const writeTarget = (target: Target) =>
    isPlain && target === targetOf(instruction) ? playwrightCall(target, plainLocator) : targetCall(target);
  const forbidden = forbiddenAfter(instruction, () => later);
  const { required, optional } = writeArguments(form.pattern, instruction, writeTarget);
  const options = {
    within,
    throughout,
    followRedirects: ('followRedirects' in instruction && instruction.followRedirects) || undefined,
    ...allowances(instruction, later),
    allowRefusedKeys: (instruction.kind === 'fill' && isRead({ subject: 'value' }, later)) || undefined,
    awaitConsequences: failedLate || undefined,
    from: step.origin === 'repository' && readsFile(instruction) ? folderOf(step, root) : undefined,
  } satisfies CallOptions;
  const watchFor = forbidden.length > 0 ? forbidden.map(targetCall) : undefined;
  return new Call(`app.${form.call}`, ...required, { ...optional, ...options, watchFor });
}

/** An error status or exit code fails its step, unless a later one reads it. */
function allowances(instruction: Instruction, later: Step[]): Pick<CallOptions, 'allowStatus' | 'allowExitCode'> {
  const { replaces, navigates } = traitsOf(instruction);
  if (replaces === 'exit-code') return isRead({ subject: replaces }, later) ? { allowExitCode: 'any' } : {};
  if (replaces === null && navigates === 'never') return {};
  if (isRead({ subject: 'status' }, later)) return { allowStatus: 'any' };
  const pageMayExplain = navigates === 'always';
  return isRead({ subject: 'status', pageMayExplain }, later) ? { allowStatus: '4xx' } : {};
}

function readsFile(instruction: Instruction): boolean {
  return (
    instruction.kind === 'upload' ||
    ('clauses' in instruction && instruction.clauses.some(({ kind }) => kind === 'file'))
  );
}

function folderOf({ file }: Step, root: string): string {
  return path.relative(root, path.dirname(path.resolve(file))).replaceAll(path.sep, '/') || '.';
}

const finders = { name: 'byName', field: 'byField', text: 'byText', testid: 'byTestId', css: 'byCss' };

function targetCall(target: Target): Call {
  const { value, containing, ordinal, near, inside, frame } = target;
  const narrowing = {
    containing: containing?.template,
    nth: ordinal,
    near: near && targetCall(near),
    inside: inside && targetCall(inside),
    frame: frame?.template,
  };
  if (target.by === 'role') return new Call('byRole', target.role, { name: value?.template, ...narrowing });
  if (target.by === 'playwright') throw new Error('No line of a spec is read as a locator of Playwright');
  return new Call(finders[target.by], value?.template, narrowing);
}

/** What `runtime/browser/targets/plain-locator.ts` tried. */
function playwrightCall({ value, inside: scope }: Target, { by, role, inside }: PlainLocator): Call {
  const text = value?.template;
  const method = { role: 'getByRole', label: 'getByLabel', placeholder: 'getByPlaceholder', text: 'getByText' }[by];
  const args = by === 'role' ? [role, text === undefined ? {} : { name: text, exact: true }] : [text, { exact: true }];
  return scope && inside
    ? new ChainedCall(playwrightCall(scope, inside), method, ...args)
    : new Call(`app.page.${method}`, ...args);
}
