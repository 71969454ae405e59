/** Decides, from experiments, which of a plan's expectations can tell right from wrong. */

import { denialProblem, speaksOfRefusal } from '../spec/plan/bindings.ts';
import { subjectOf, targetOf, traitsOf } from '../steps/forms.ts';
import type { Step } from '../steps/step.ts';
import { textsIn } from '../steps/template.ts';
import type { Contrary, Experiments, Look } from './experiments.ts';

export interface Candidate {
  step: Step;
  /** Some of it is the app's wording, or it was mended after it had failed. */
  isBound: boolean;
  contrary?: Contrary;
}

/** A check of a whole page, a status or a measure is known to be able to fail. */
export function needsShowing({ instruction }: Step): boolean {
  if (!instruction || traitsOf(instruction).timed || subjectOf(instruction)?.kind === 'status') return false;
  return textsIn(instruction).length > 0 || targetOf(instruction) !== undefined;
}

function describe(contrary: Contrary): string {
  return [...contrary].map(([from, to]) => (to ? `with ${to.text}` : `without ${from.text}`)).join(', ');
}

/** For each that is shown to, the words that follow "False". For each that is not, what to do about it. */
export async function discriminate(
  experiments: Experiments,
  candidates: Candidate[],
): Promise<{ falseWhen: Map<Step, string>; problems: string[] }> {
  const walk = await experiments.beforehand(candidates.map(({ step }) => step));
  const falseWhen = new Map<Step, string>();
  const problems: string[] = [];
  const held = candidates.filter(({ step }) => walk.looks.get(step)?.outcome === 'true');

  const { writes } = walk;
  const afterWrite = held
    .map(({ step }) => step)
    .filter((step) => writes && experiments.actionsBefore(step).includes(writes.action));
  const withheld =
    writes && afterWrite.length > 0 ? await experiments.withheld(writes, afterWrite) : new Map<Step, Look>();
  const underContrary = new Map<string, Map<Step, Look>>();

  for (const { step, isBound, contrary } of candidates) {
    const look = walk.looks.get(step);
    if (!look && isBound)
      problems.push(`${step.text}: the plan does not get as far as this, so nothing in it can be bound.`);
    if (look?.outcome !== 'true' || !step.instruction) continue;
    const { instruction, compiled } = step;
    const { absence, needs } = traitsOf(instruction);
    const unwritten = withheld.get(step);
    const denial = unwritten?.outcome === 'true' && denialProblem(step, unwritten.found);
    if (denial) {
      problems.push(denial);
      continue;
    }

    const actions = experiments.actionsBefore(step);
    const before = walk.falseBefore.get(step);
    const hasActed = actions.some((action) => traitsOf(action.instruction).changesApp);
    const needsContrary = isBound && hasActed && (needs === 'response' || speaksOfRefusal(compiled?.quote ?? ''));
    if (!needsContrary) {
      if (unwritten?.outcome === 'false') falseWhen.set(step, `when ${writes?.requests.join(' and ')} is withheld`);
      else if (before) falseWhen.set(step, `before ${before.text}`);
      else if (!absence && (needs === 'response' || !hasActed)) falseWhen.set(step, 'of an empty answer or page');
    }
    if (falseWhen.has(step)) continue;

    const name = contrary && describe(contrary);
    if (contrary && name && !underContrary.has(name)) {
      const sharing = held.filter((one) => one.contrary && describe(one.contrary) === name);
      underContrary.set(
        name,
        await experiments.under(
          contrary,
          sharing.map((one) => one.step),
        ),
      );
    }
    const outcome = name && underContrary.get(name)?.get(step)?.outcome;
    if (name && outcome === 'false') falseWhen.set(step, name);
    else problems.push(`${step.text}: ${advice(name, outcome === 'true', needsContrary)}`);
  }
  return { falseWhen, problems };
}

function advice(contrary: string | undefined, alsoHolds: boolean, needsContrary: boolean): string {
  if (contrary && alsoHolds)
    return `it holds ${contrary} as well, so it does not tell the two apart. If the app treats them alike and should not, expect what must differ.`;
  if (contrary) return `${contrary}, the steps did not get as far as it. Give a "contrary" that can be carried out.`;
  return needsContrary
    ? 'it takes the app\'s wording for a refusal or a response, so it needs a "contrary" under which it is false.'
    : 'it already holds before the actions. Give a "contrary" under which it is false, expect what the action changes, or leave it out.';
}
