/** Decides, from experiments, which of a plan's expectations can tell right from wrong. */

import { denialProblem } from '../../spec/plan/bindings.ts';
import { subjectOf, targetOf, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { textsIn } from '../../steps/template.ts';
import type { Contrary, Experiments, Look } from './experiments.ts';

export interface Candidate {
  step: Step;
  /** Some of it is the app's wording, or it was mended after it had failed. */
  isBound: boolean;
  /** Something was done to the app before it, and not only looked at. */
  followsChange: boolean;
  needsContrary: boolean;
  contrary?: Contrary;
}

export interface Discrimination {
  /** For each that is shown to, the words that follow "False". */
  falseWhen: Map<Step, string>;
  /** For each that is not, what to do about it. */
  problems: Map<Step, string>;
}

/** A check of a whole page, a status or a measure is known to be able to fail. */
export function needsShowing({ instruction }: Step): boolean {
  if (!instruction || traitsOf(instruction).timed || subjectOf(instruction)?.kind === 'status') return false;
  return textsIn(instruction).length > 0 || targetOf(instruction) !== undefined;
}

function describe(contrary: Contrary): string {
  return [...contrary].map(([from, to]) => (to ? `with ${to.text}` : `without ${from.text}`)).join(', ');
}

/** Two that put in the same step are different experiments if they put it in different places. */
const keyOf = (contrary: Contrary) => JSON.stringify([...contrary].map(([from, to]) => [from.text, to?.text]));

/** `hasHeld` says whether a step held when the plan was run whole. */
export async function discriminate(
  experiments: Experiments,
  candidates: Candidate[],
  hasHeld: (step: Step) => boolean,
): Promise<Discrimination> {
  const { looks, falseBefore, writes } = await experiments.beforehand(candidates.map(({ step }) => step));
  const { falseWhen, problems }: Discrimination = { falseWhen: new Map(), problems: new Map() };
  const refuse = (step: Step, why: string) => problems.set(step, `${step.text}: ${why}`);
  const held = candidates.filter(({ step }) => looks.get(step)?.outcome === 'true');
  // What comes after a failure cannot be tried, and the plan fails on this build whatever it says.
  for (const { step } of candidates.filter((one) => !held.includes(one) && hasHeld(one.step)))
    refuse(step, 'it held in one run and not in the next. Make it depend on nothing that comes and goes.');

  const afterWrite = held
    .map(({ step }) => step)
    .filter((step) => writes && experiments.actionsBefore(step).includes(writes.action));
  const withheld =
    writes && afterWrite.length > 0 ? await experiments.withheld(writes, afterWrite) : new Map<Step, Look>();
  const shownWithoutContrary = ({ step, followsChange }: Candidate) => {
    const { absence, needs } = traitsOf(step.instruction);
    if (withheld.get(step)?.outcome === 'false') return `when ${writes?.requests.join(' and ')} is withheld`;
    if (falseBefore.has(step)) return `before ${falseBefore.get(step)?.text}`;
    // A response or a command's output is not there at all without its action.
    const isOfAction =
      needs !== null &&
      needs !== 'page' &&
      experiments.actionsBefore(step).some((one) => traitsOf(one.instruction).gives.includes(needs));
    return !absence && (needs === 'response' || isOfAction || !followsChange)
      ? 'of an empty answer or page'
      : undefined;
  };
  const unshown: Candidate[] = [];
  for (const candidate of held) {
    const { step, needsContrary } = candidate;
    const unwritten = withheld.get(step);
    const denial = unwritten?.outcome === 'true' && denialProblem(step, unwritten.found);
    const shown = !needsContrary && shownWithoutContrary(candidate);
    if (denial) problems.set(step, denial);
    else if (shown) falseWhen.set(step, shown);
    else unshown.push(candidate);
  }

  for (const group of Map.groupBy(unshown, ({ contrary }) => contrary && keyOf(contrary)).values()) {
    const contrary = group[0]?.contrary;
    const name = contrary && describe(contrary);
    const under =
      contrary &&
      (await experiments.under(
        contrary,
        group.map(({ step }) => step),
      ));
    for (const candidate of group) {
      const outcome = under?.get(candidate.step)?.outcome;
      if (name && outcome === 'false') falseWhen.set(candidate.step, name);
      else refuse(candidate.step, advice(candidate, name, outcome === 'true'));
    }
  }
  return { falseWhen, problems };
}

function advice({ step, needsContrary, isBound }: Candidate, contrary: string | undefined, alsoHolds: boolean): string {
  if (contrary && alsoHolds)
    return `it holds ${contrary} as well, so it does not tell the two apart. If the app treats them alike and should not, expect what must differ.`;
  if (contrary) return `${contrary}, the steps did not get as far as it. Give a "contrary" that can be carried out.`;
  if (needsContrary)
    return 'it takes the app\'s wording for a refusal or a response, so it needs a "contrary" under which it is false.';
  const mayStand = traitsOf(step.instruction).absence && !isBound;
  return `it already holds before the actions. Give a "contrary" under which it is false, expect what the action changes, or leave it out.${mayStand ? ' If no input could make it false on a sound app, submit it again as it is.' : ''}`;
}
