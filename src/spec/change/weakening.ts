/** How a change makes a spec ask for less. Where code cannot show that an edit is as strict, it counts as weaker. */

import { isDeepStrictEqual } from 'node:util';
import type { Budgets } from '../../core/budgets.ts';
import { parseQuantity, quantityExample } from '../../core/text/quantity.ts';
import { oneLine, shorten } from '../../core/text/wording.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { subjectForm } from '../../steps/subjects.ts';
import { stepLine } from '../reproduction.ts';
import type { Scenario } from '../scenarios.ts';
import type { Spec } from '../spec.ts';

/** A spec on one side of a change, with the way to write out the journeys of that side. */
export interface Side {
  spec: Spec;
  expand(steps: Step[]): Step[];
}

export function loosenedBudgets(before: Budgets, after: Budgets): string[] {
  return Object.entries(before).flatMap(([name, limit = Infinity]) =>
    (after[name as keyof Budgets] ?? Infinity) > limit ? [name] : [],
  );
}

export interface Candidate {
  side: Side;
  scenario: Scenario;
}

function candidatesIn(now: Side | undefined, others: Side[]): Candidate[] {
  const sides = [...(now ? [now] : []), ...others].filter(({ spec }) => !spec.draft);
  return sides.flatMap((side) => side.spec.scenarios.map((scenario) => ({ side, scenario })));
}

/** The scenarios that, as far as reading them can tell, ask all that `old` asked. The likeliest heir is first. */
export function heirsOf(before: Side, old: Scenario, now: Side | undefined, others: Side[]): Candidate[] {
  const isNamesake = ({ scenario }: Candidate) => Number(scenario.title === old.title);
  return candidatesIn(now, others)
    .filter(({ side, scenario }) => lossIn(before, old, side, scenario) === undefined)
    .sort((a, b) => isNamesake(b) - isNamesake(a));
}

/** `now` is the same file, if it is still there. A scenario may also have moved to one of the `others`. */
export function weakenings(before: Side, now: Side | undefined, others: Side[]): string[] {
  const { path, draft, scenarios, budgets, requirements } = before.spec;
  if (draft) return [];
  if (now?.spec.draft) return [`${path} is now a draft.`];
  const sides = [...(now ? [now] : []), ...others].filter(({ spec }) => !spec.draft);
  const candidates = candidatesIn(now, others);

  const found = scenarios.map((old) => {
    const loss = ({ side, scenario }: Candidate) =>
      lossIn(before, old, side, scenario) ??
      loosenedBudgets(budgets, side.spec.budgets).map((name) => `lost its budget for ${name}`)[0];
    if (candidates.some((candidate) => loss(candidate) === undefined)) return undefined;
    const own = candidates.filter(({ side }) => side === now);
    const isRenumbered = (title: string) => scenarios.some((other) => other.title === title);
    const same =
      own.find(({ scenario }) => scenario.title === old.title) ??
      own.find(({ scenario }) => scenario.id === old.id && !isRenumbered(scenario.title));
    return `${path}: ${old.id} (${shorten(old.title, 80)}) ${same ? loss(same) : 'was removed'}.`;
  });
  if (!now && found.every(Boolean)) return [`${path} was deleted.`];
  const kept = sides.flatMap(({ spec }) => spec.requirements);
  const dropped = requirements.filter(({ id, text }) => !kept.some((other) => other.id === id || other.text === text));
  const lost = found.filter((line) => line !== undefined);
  return lost.length ? lost : dropped.map(({ id }) => `${path}: the requirement ${id} was removed.`);
}

/** It is how the app is operated. Whether an edit to one hides a fault is found by running the spec as it was. */
const isGesture = ({ instruction }: Step) => traitsOf(instruction).gesture;

function lossIn(before: Side, old: Scenario, side: Side, scenario: Scenario): string | undefined {
  const [was, is] = [old.skip, scenario.skip];
  if (is && (!was || (is.until ?? '9999') > (was.until ?? '9999'))) return 'is now skipped';
  const manual = ({ main }: Scenario) => main.filter(({ instruction }) => instruction?.kind === 'manual').length;
  if (manual(scenario) > manual(old)) return 'was made manual';
  const quoted = (step: Step) => `"${shorten(oneLine(stepLine(step)), 150)}"`;

  const deeds = (own: Side, { setup, main }: Scenario) => [
    ...own.expand(setup).filter(({ instruction }) => !isExpectation(instruction)),
    ...own.expand(main),
  ];
  const [earlier, later] = [deeds(before, old), deeds(side, scenario)];
  let at = 0;
  let added: Step | undefined;
  for (const [index, step] of earlier.entries()) {
    if (isGesture(step)) continue;
    const match = later.findIndex((other, place) => place >= at && isAsStrict(other, step));
    // In a set-up or a journey, an expectation no longer proves anything.
    const isDemoted =
      isExpectation(step.instruction) && old.main.includes(step) && !scenario.main.includes(later[match] as Step);
    if (match < 0 || isDemoted) return `was weakened: it no longer has ${quoted(step)}`;
    const between = later.slice(at, match);
    added ??= between.find((other) => !isGesture(other) && !isExpectation(other.instruction));
    const hadGesture = index > 0 && isGesture(earlier[index - 1] as Step);
    if (hadGesture && !between.some(isGesture))
      return `was weakened: it no longer has ${quoted(earlier[index - 1] as Step)}`;
    at = match + 1;
  }
  return added && `may be weakened: ${quoted(added)} now comes before its checks`;
}

function isAsStrict(step: Step, old: Step): boolean {
  if (oneLine(stepLine(step)) === oneLine(stepLine(old)) && step.block === old.block) return true;
  if (!step.instruction || !old.instruction) return false;
  if (step.instruction.kind !== 'expect' || old.instruction.kind !== 'expect') return false;
  const [is, was] = [step.instruction, old.instruction];
  const isAsPrompt = step.within === old.within || (step.within ?? Infinity) < (old.within ?? 0);
  const isAsLasting = (step.throughout ?? 0) >= (old.throughout ?? 0);
  if (!isDeepStrictEqual(is.subject, was.subject) || !isAsPrompt || !isAsLasting) return false;
  if (isDeepStrictEqual(is.comparison, was.comparison)) return true;
  const [value = '', oldValue = ''] = [is, was].map(({ comparison }) => comparison.value?.template);
  const [operator, oldOperator] = [is.comparison.operator, was.comparison.operator];
  const { type } = subjectForm(is.subject);
  // NULL does not exist, and a variable may hold it.
  if (oldOperator === 'exists')
    return (
      /^(is|contains|matches|is (at|over|under).*)$/.test(operator) && !(type === 'sql' && /^null$|^\$\{/.test(value))
    );
  // A list contains its items, and not their parts.
  if (oldOperator === 'contains' && type === 'json') return operator === 'is' && value === oldValue;
  if (oldOperator === 'contains') return (operator === 'is' || operator === 'contains') && value.includes(oldValue);
  const [amount = NaN, bound = NaN] = [value, oldValue].map((text) =>
    parseQuantity(text, quantityExample(type) ? type : 'px'),
  );
  const isUpper = /under|most/.test(oldOperator);
  if (!isUpper && !/over|least/.test(oldOperator)) return false;
  if (operator !== 'is' && !(isUpper ? /under|most/ : /over|least/).test(operator)) return false;
  const admitsBound = /least|most/.test(oldOperator) || /under|over/.test(operator);
  return amount === bound ? admitsBound : isUpper ? amount < bound : amount > bound;
}
