/** How a change makes a spec ask for less. Where code cannot show that an edit is as strict, it counts as weaker. */

import { isDeepStrictEqual } from 'node:util';
import type { Budgets } from '../../core/budgets.ts';
import { parseQuantity } from '../../core/text/quantity.ts';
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

/** `now` is the same file, if it is still there. A scenario may also have moved to one of the `others`. */
export function weakenings(before: Side, now: Side | undefined, others: Side[]): string[] {
  const { path, draft, scenarios, budgets, requirements } = before.spec;
  if (draft) return [];
  if (now?.spec.draft) return [`${path} is now a draft.`];
  const sides = [...(now ? [now] : []), ...others].filter(({ spec }) => !spec.draft);
  const candidates = sides.flatMap((side) => side.spec.scenarios.map((scenario) => ({ side, scenario })));
  const found = scenarios.map((old) => {
    const loss = ({ side, scenario }: (typeof candidates)[number]) =>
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

/** A button that is renamed, or a form that gains a field, changes how the app is operated and not what is asked of it. */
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
  if (!isDeepStrictEqual(is.subject, was.subject) || step.within !== old.within || step.throughout !== old.throughout)
    return false;
  const [value = '', oldValue = ''] = [is, was].map(({ comparison }) => comparison.value?.template);
  const [operator, oldOperator] = [is.comparison.operator, was.comparison.operator];
  if (oldOperator === 'exists') return ['is', 'contains', 'matches'].includes(operator);
  if (oldOperator === 'contains') return (operator === 'is' || operator === 'contains') && value.includes(oldValue);
  const [amount = NaN, bound = NaN] = [value, oldValue].map((text) =>
    parseQuantity(text, subjectForm(is.subject).type),
  );
  const isSameKind = operator === oldOperator || (operator === 'is' && amount !== bound);
  if (/under|most/.test(oldOperator)) return isSameKind && amount <= bound;
  return /over|least/.test(oldOperator) && isSameKind && amount >= bound;
}
