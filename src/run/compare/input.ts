import type { InputRun } from '../../core/comparison.ts';
import type { Step } from '../../steps/step.ts';

/** Steps to put to a build, with no `Follow` left in them. */
export interface Input extends Pick<InputRun, 'key' | 'title' | 'scenario' | 'isNew' | 'family'> {
  /**
   * `observe` looks at every step, follows links, and repeats each read as others. `vary` looks from `looksFrom` on.
   * `intrude` has others try each write first. `prepare` only brings about a state, such as a session.
   */
  purpose: 'observe' | 'vary' | 'intrude' | 'prepare';
  steps: Step[];
  /** The same steps as the base writes them, where the change renames a control. */
  baseSteps?: Step[];
  cleanup: Step[];
  looksFrom?: number;
  /** The writes for others to try, each after the kind of person that made it, and whether the last of them goes first. */
  intrusion?: { writes: string[]; isReversed: boolean };
  /** Inputs of one seed have the same `${unique}` and `${email}`. */
  seed: string;
}

export function blankRun(input: Input, kind: InputRun['kind'], key = input.key): InputRun {
  const { title, scenario, isNew, family } = input;
  const follows = key === input.key ? undefined : input.key;
  const steps = input.steps.map(({ text, block }) => (block === undefined ? text : `${text} \`${block.trim()}\``));
  return { key, kind, title, follows, scenario, isNew, family, steps, moments: [], unmet: [] };
}

export const momentName = (input: string, moment: string) => `${input} @ ${moment}`;
