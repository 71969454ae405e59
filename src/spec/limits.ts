/** How large a spec may be. docs/limits.md gives the same figures. */
import { InputError, type Place } from '../core/errors.ts';
import { count } from '../core/text/wording.ts';

export const specLimits = {
  scenarios: 20_000,
  /** With a step of a background or a shared set-up counted for each scenario that runs it. */
  steps: 500_000,
  /** The text of those steps, with an outline's values filled in. */
  characters: 64 * 1024 * 1024,
  /** With the steps of the journeys that it follows. */
  scenarioSteps: 20_000,
  /** Pairs of a scenario and a requirement that it names. */
  links: 500_000,
  /** Of one paragraph, table, quote or list item. Fenced lines are not counted. */
  blockLines: 25_000,
  /** How far into a line a list item or a quote may start. */
  nestingColumn: 128,
};

const counted = {
  scenarios: 'scenario',
  steps: 'step',
  characters: 'step character',
  links: 'requirement link',
};

/** Refuses a spec as soon as it is known to be too large, which is before the work of spelling it out. */
export function checkSize(what: keyof typeof counted, amount: number, place: Place): void {
  if (amount <= specLimits[what]) return;
  const advice = 'Split it into several files; see docs/limits.md';
  throw InputError.at(place, `The spec has more than ${count(specLimits[what], counted[what])}. ${advice}.`);
}
