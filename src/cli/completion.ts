/** What Tab offers in `try`. */

import { elementStates, operators } from '../core/claim.ts';
import { forms } from '../steps/forms.ts';
import { subjectForms } from '../steps/subjects.ts';

/** The words of a pattern up to its first value. */
const opening = (display: string) => display.replace(/[<[].*/, '');

const openings = [...new Set(forms.map(({ pattern }) => opening(pattern.display)))];
const subjects = subjectForms.map(({ pattern }) => opening(pattern.display));
const endings = [
  ...operators.map((operator) => `${operator} `),
  ...elementStates.map((state) => `is ${state}`),
  'never appears',
];

/** As `readline` takes it: what could stand there, and the end of the line that each would replace. */
export function complete(line: string, targets: string[], commands: string[]): [string[], string] {
  const starting = (words: string[], typed: string) =>
    words.filter((one) => one.toLowerCase().startsWith(typed.toLowerCase()));
  const whole = starting(line.startsWith('/') ? commands : openings, line).filter((one) => one.length > line.length);
  const isReading = /^(expect|save) /i.test(line);
  const rests = [...line.matchAll(/ /g)].map(({ index }) => line.slice(index + 1));
  const pool = [...targets, ...(isReading ? [...subjects, ...endings] : [])];
  const rest = rests.find((typed) => starting(pool, typed).length > 0);
  const parts = rest === undefined ? [] : starting(pool, rest);
  if (whole.length === 0) return [parts, rest ?? line];
  return [[...whole, ...parts.map((part) => line.slice(0, line.length - (rest?.length ?? 0)) + part)], line];
}
