/** Whether a step that failed, or held, says anything about the bug that was reported. */

import { STATUS_CODES } from 'node:http';
import { type AttemptRecord, allSteps, type StepRecord } from '../core/record.ts';
import type { Instruction } from '../steps/forms.ts';
import { subjectOf, targetOf } from '../steps/forms.ts';
import type { Target, Text } from '../steps/step.ts';
import { templateParts } from '../steps/template.ts';

/** The expectation was not contradicted: it names several elements, say, or a column that the query lacks. */
export function isUnanswerable({ code, claim }: StepRecord): boolean {
  return claim === undefined || code === 'several-matches' || code === 'no-column';
}

/** What the step looks for is not there, as it would not be if the step had its name wrong. */
export function foundNothing(instruction: Instruction, { claim, code }: StepRecord): boolean {
  if (!claim) return instruction.kind === 'wait-email' && code === 'no-match';
  if (claim.kind === 'either') return code === 'no-match';
  if (claim.kind === 'state') return claim.elements.length === 0;
  if (claim.kind === 'offences') return claim.foundNothing === true;
  const subject = subjectOf(instruction);
  const isCountOfNamed = claim.reading.type === 'count' && subject?.kind !== 'row-count';
  return isCountOfNamed ? claim.reading.values[0] === 0 : claim.reading.code === 'no-match';
}

/** What the source must hold for the step to have its names right. Undefined when no text could show that. */
export function namesSought(instruction: Instruction): RegExp[] | undefined {
  const target = targetOf(instruction);
  if (target) return namesOfTarget(target);
  if (instruction.kind === 'wait-email') return instruction.subject && phrases(instruction.subject);
  if (instruction.kind !== 'expect') return undefined;
  const { subject } = instruction;
  if ('name' in subject) return phrases(subject.name);
  if (!('path' in subject)) return undefined;
  const keys = literalsOf(subject.path).flatMap((part) => part.match(/(?<=\.|\[['"])[\p{L}_][\p{L}\p{N}_-]*/gu) ?? []);
  return keys.map((key) => phrasePattern(key, ''));
}

function namesOfTarget(target: Target): RegExp[] | undefined {
  const parts = [
    ownNames(target),
    target.containing ? phrases(target.containing) : [],
    target.inside ? namesOfTarget(target.inside) : [],
    target.near ? namesOfTarget(target.near) : [],
  ];
  return parts.includes(undefined) ? undefined : parts.flatMap((names) => names ?? []);
}

function ownNames(target: Target): RegExp[] | undefined {
  if (target.by === 'role' && !target.value) {
    const role = RegExp.escape(target.role);
    return [new RegExp(`role\\W{1,3}${role}\\b|<${role}\\b`, 'i')];
  }
  if (target.by !== 'css') return target.value && phrases(target.value);
  const names = literalsOf(target.value).flatMap((part) => part.match(/(?<=[.#[="'])[\p{L}_][\p{L}\p{N}_-]*/gu) ?? []);
  return names.length ? names.map((name) => phrasePattern(name, '')) : undefined;
}

const literalsOf = ({ template }: Text) => templateParts(template).filter((part) => typeof part === 'string');

function phrases(text: Text): RegExp[] | undefined {
  const worded = literalsOf(text).filter((part) => /\p{L}/u.test(part));
  return worded.length ? worded.map((part) => phrasePattern(part)) : undefined;
}

/** Finds whole words however the source wraps them, and however it spells a quote or an ampersand. */
export function phrasePattern(phrase: string, flags = 'i'): RegExp {
  const spelled = phrase
    .trim()
    .split(/(\s+|['‘’"“”&<>])/)
    .map((part, index) => {
      if (index % 2 === 0) return RegExp.escape(part);
      return /\s/.test(part) ? '\\s+' : `(?:&#?\\w+;|\\\\?['‘’"“”&<>])`;
    });
  return new RegExp(`(?<![A-Za-z0-9])${spelled.join('')}(?![A-Za-z0-9])`, flags);
}

/** The status of the response that the last step to run was looking at. */
export function lastStatus({ steps, browser }: AttemptRecord): number | undefined {
  const ran = allSteps(steps).filter(({ phase, status }) => phase !== 'cleanup' && status !== 'skipped');
  const last = ran.findLast(({ steps: inner }) => !inner);
  if (last?.claim?.kind === 'comparison' && last.claim.subject === 'status')
    return Number(last.claim.reading.values[0]);
  if (last?.type === 'ui') return browser?.network.findLast(({ topLevel }) => topLevel)?.status;
  if (last?.type !== 'api') return undefined;
  return ran.flatMap(({ exhibits }) => exhibits).findLast((exhibit) => exhibit.kind === 'http')?.response?.status;
}

/** A wrong path, a missing sign-in or a gateway gives these, whatever the bug. */
const wentAstray = [401, 403, 404, 405, 407, 429, 502, 503, 504];

/** Why an error status is not what the report, less its steps, speaks of. */
export function unreportedStatus(status: number | undefined, report: string, expected?: string): string | undefined {
  if (status === undefined) return undefined;
  const named = [...report.matchAll(/(?<![\w.#/:-])[45]\d\d(?![\w/%-]|\.\d| ?(?:ms|px)\b)/g)].map(([code]) => code);
  if (named.includes(String(status)) || phrasePattern(STATUS_CODES[status] ?? '\0').test(report)) return undefined;
  // A report may name the 4xx that it wants, but never a 5xx.
  const other = named.find((code) => code !== expected && (status >= 400 || (expected !== undefined && code >= '500')));
  if (other) return `the app answered ${status}, and the issue reports ${other}`;
  return wentAstray.includes(status) ? `the app answered ${status}, which the issue does not report` : undefined;
}
