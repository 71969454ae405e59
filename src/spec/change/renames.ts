/** Pairs the gestures of a scenario with those of its edited self, to tell a renamed control from another edit. */

import { targetOf, traitsOf } from '../../steps/forms.ts';
import type { RunnableStep, Step, Target } from '../../steps/step.ts';
import { printTarget } from '../../steps/target.ts';

type Gesture = { step: RunnableStep; target: Target; name: string };

function gesturesIn(steps: Step[], filled: (target: Target) => Target): Gesture[] {
  return steps.flatMap((step) => {
    const written = step.instruction && targetOf(step.instruction);
    const { gesture, enters } = traitsOf(step.instruction);
    if (!step.instruction || !written || !(gesture || enters)) return [];
    const target = filled(written);
    return { step, target, name: `${step.instruction.kind} ${printTarget(target)}` };
  });
}

export interface Version {
  /** With journeys written out. */
  steps: Step[];
  /** Fills in the variables of that version's config. */
  filled(target: Target): Target;
}

/** For each gesture whose target the edit no longer has, the new target that stands in its place. */
export function newTargets(before: Version, after: Version): Map<Step, Target> {
  const [earlier, later] = [gesturesIn(before.steps, before.filled), gesturesIn(after.steps, after.filled)];
  const only = (own: Gesture[], others: Gesture[]) =>
    own.filter(({ name }) => !others.some((one) => one.name === name));
  const added = Map.groupBy(only(later, earlier), ({ step }) => step.instruction.kind);
  const targets = new Map<Step, Target>();
  for (const { step } of only(earlier, later)) {
    const heir = added.get(step.instruction.kind)?.shift();
    if (heir) targets.set(step, heir.target);
  }
  // One of two controls of the same name may have been told apart, or renamed alone.
  const isAligned = earlier.length === later.length;
  for (const [index, { step, name }] of isAligned ? earlier.entries() : []) {
    const heir = later[index];
    if (heir?.step.instruction.kind === step.instruction.kind && heir.name !== name) targets.set(step, heir.target);
  }
  return targets;
}
