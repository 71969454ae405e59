/** Which expectations of a plan go to the experiments, and what each must be shown by. */

import { expanded, type Journeys } from '../../spec/journey.ts';
import { speaksOfRefusal } from '../../spec/plan/bindings.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { type Instruction, isDeed, isExpectation, targetOf, traitsOf } from '../../steps/forms.ts';
import { originRefusal } from '../../steps/origin.ts';
import type { Step } from '../../steps/step.ts';
import { modelStep } from '../exploring-tools.ts';
import { type Candidate, needsShowing } from './discrimination.ts';
import type { Contrary } from './experiments.ts';
import type { SubmittedStep } from './submission.ts';

/** Under version 1, only what takes the app's wording must be shown to be able to fail. */
export function candidatesIn(
  compiled: Scenario,
  plannedAs: Map<Step, SubmittedStep>,
  { journeys, version }: { journeys: Journeys; version: number },
): { candidates: Candidate[]; problems: string[] } {
  const problems: string[] = [];
  const changes = (steps: Step[]) =>
    expanded(steps, journeys).some(({ instruction }) => traitsOf(instruction).changesApp);
  const candidates = compiled.main.flatMap((step, index) => {
    const planned = plannedAs.get(step);
    const isBound = Boolean(planned?.binds || planned?.mends);
    if (!planned || !isExpectation(step.instruction) || !(isBound || (version >= 2 && needsShowing(step)))) return [];
    const earlier = compiled.main.slice(0, index);
    const isAboutInput =
      traitsOf(step.instruction).needs === 'response' || speaksOfRefusal(`${step.compiled?.from} ${planned.quote}`);
    const needsContrary = isBound && isAboutInput && changes([...compiled.setup, ...earlier]);
    const contrary = planned.contrary && readContrary(planned.contrary, earlier, needsContrary);
    if (typeof contrary !== 'string')
      return [{ step, isBound, followsChange: changes(earlier), needsContrary, contrary }];
    problems.push(`${step.text}: in its contrary, ${contrary}.`);
    return [];
  });
  return { candidates, problems };
}

/** What an action is done to, apart from its input. */
function aimOf(instruction: Instruction | undefined): string {
  if (!instruction) return '';
  const request =
    'method' in instruction && 'path' in instruction
      ? `${instruction.method} ${instruction.path.template.split('?')[0]}`
      : '';
  const journey = 'journey' in instruction ? instruction.journey.template : '';
  return `${targetOf(instruction)?.value?.template} ${request} ${journey}`;
}

/** Only an input may differ: on some other page, or with nothing sent, any expectation is false. Gives a sentence for a mistake. */
function readContrary(
  changes: NonNullable<SubmittedStep['contrary']>,
  earlier: Step[],
  isRequired: boolean,
): Contrary | string {
  const contrary: Contrary = new Map();
  const last = earlier.findLast(
    ({ instruction }) => instruction && (instruction.kind === 'follow' || isDeed(instruction)),
  );
  for (const { replace, with: other } of changes) {
    const from = earlier.findLast((step) => step.text === replace.trim() && !contrary.has(step));
    if (!from || isExpectation(from.instruction)) return `"${replace}" is no earlier action outside the set-up`;
    const to = other.trim() === '' ? undefined : modelStep(other.trim(), from.file);
    const { navigates, enters } = traitsOf(from.instruction);
    const isAlike = to?.instruction?.kind === from.instruction?.kind || (enters && traitsOf(to?.instruction).enters);
    if (to && (!to.instruction || !isAlike || originRefusal(to)))
      return `"${other}" must be a step of the same form as the one that it replaces`;
    if (from !== last && navigates === 'always')
      return `"${replace}" must stay, since it opens a page. Change a value that is entered or sent, or leave out a click`;
    if (from === last && isRequired && (to ? aimOf(to.instruction) !== aimOf(from.instruction) : !enters))
      return `"${replace}" must still be done. Change the input before it, to one that the app should take`;
    contrary.set(from, to);
  }
  return contrary;
}
