/** Chooses what goes to both builds. */

import { InputError } from '../../core/errors.ts';
import type { Input } from '../../run/compare/input.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { type Journey, type Journeys, journeySteps } from '../../spec/journey.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { type Spec, stepsOf } from '../../spec/spec.ts';
import { stepFrom, submits } from '../../spec/variations.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { references, textsIn } from '../../steps/template.ts';
import { builtInVariables, clockOffset, secretName } from '../../steps/variables.ts';

export interface Sources {
  jobs: Job[];
  journeys: Journeys;
  /** Whether the journeys that no scenario follows are due. One shard has them. */
  withJourneys: boolean;
  /** Every scenario of the run, whichever shard has it. */
  specs: Spec[];
  base: { specs: Spec[]; journeys: Journeys };
  /** Whether the project gives this variable a value. */
  isGiven(name: string): boolean;
}

/** With each `Follow` replaced by a `Set` for each of its parameters, and its journey. */
function flattened(steps: Step[], journeys: Journeys): Step[] {
  return steps.flatMap((step) => {
    const inner = journeySteps(step, journeys);
    if (!inner || step.instruction?.kind !== 'follow') return [step];
    const settings = (step.instruction.parameters ?? []).map(({ name: variable, value }) =>
      stepFrom(step, { kind: 'set', variable, value }),
    );
    return [...settings, ...flattened(inner, journeys)];
  });
}

/** Up to the first line of prose. What only measures or pictures is left out, and so is waiting for an absence. */
function worthRunning(steps: Step[], isNew: boolean): Step[] {
  const prose = steps.findIndex(({ instruction }) => !instruction);
  return steps.slice(0, prose < 0 ? undefined : prose).filter(({ instruction }) => {
    const { timed, absence } = traitsOf(instruction);
    const readsLoad = traitsOf(instruction).needs === 'load';
    return !timed && !readsLoad && !/^(manual|screenshot)$/.test(instruction?.kind ?? '') && (isNew || !absence);
  });
}

const print = ({ text, block }: Step) => `${text} ${block ?? ''}`.replace(/ \([^()]*\) $/, '');
const isSameList = (a: Step[], b: Step[]) => a.map(print).join('\n') === b.map(print).join('\n');

/** The same gesture with the same value, at a control that has another name. */
function isRetargeted(before: Step, now: Step): boolean {
  const rest = ({ instruction }: Step) => JSON.stringify({ ...instruction, target: undefined });
  return traitsOf(now.instruction).gesture && rest(before) === rest(now);
}

function inputOf(
  about: Pick<Input, 'key' | 'title' | 'scenario'>,
  now: Step[],
  before: Step[] | undefined,
  cleanup: Step[] = [],
): Input {
  const isAligned = before?.length === now.length;
  const onBase = now.map((step, index) => {
    const old = isAligned ? before[index] : undefined;
    return old && isRetargeted(old, step) ? old : step;
  });
  const isNew = !before || !isSameList(before, onBase);
  return {
    ...about,
    ...(isNew && { isNew }),
    purpose: 'observe',
    seed: about.key,
    steps: worthRunning(now, isNew),
    baseSteps: worthRunning(onBase, isNew),
    cleanup: worthRunning(cleanup, false).filter(({ instruction }) => !isExpectation(instruction)),
  };
}

function scenarioInputs({ jobs, journeys, base }: Sources): Input[] {
  const own = ({ setup, main }: Scenario, known: Journeys) => flattened([...setup, ...main], known);
  const earlier = base.specs.flatMap(({ path, scenarios }) =>
    scenarios.map((one) => ({ path, id: one.id, steps: own(one, base.journeys) })),
  );
  return jobs.map(({ spec, scenario }) => {
    const steps = own(scenario, journeys);
    const before =
      earlier.find((one) => isSameList(one.steps, steps)) ??
      earlier.find(({ path, id }) => path === spec && id === scenario.id);
    const about = { key: `${spec} ${scenario.id}`, title: scenario.id, scenario: { spec, id: scenario.id } };
    // Prose runs as its plan, which says nothing of whether the scenario is new.
    const isPlanned = before && steps.some(({ compiled }) => compiled);
    return inputOf(about, steps, isPlanned ? steps : before?.steps, flattened(scenario.cleanup, journeys));
  });
}

/** One that reads a variable which nothing sets is for a scenario to follow, with parameters. */
function standsAlone(steps: Step[], isGiven: Sources['isGiven']): boolean {
  const set = steps.flatMap(({ instruction }) =>
    instruction && 'variable' in instruction ? instruction.variable : [],
  );
  const read = steps
    .flatMap(({ instruction }) => (instruction ? textsIn(instruction) : []))
    .flatMap(({ template }) => references(template));
  return read.every(
    ({ name }) =>
      set.includes(name) ||
      isGiven(name) ||
      builtInVariables.includes(name) ||
      clockOffset(name) !== undefined ||
      secretName(name) !== undefined,
  );
}

export const readableJourneys = (journeys: Journeys) =>
  [...journeys.values()].filter((journey): journey is Journey => !(journey instanceof InputError));

function journeyInputs({ journeys, specs, base, isGiven }: Sources): Input[] {
  const followed = specs.flatMap(({ scenarios }) =>
    scenarios.flatMap((scenario) => flattened(stepsOf(scenario), journeys)),
  );
  return readableJourneys(journeys).flatMap(({ name, steps: written }) => {
    const steps = flattened(written, journeys);
    if (followed.includes(steps.at(-1) as Step) || !standsAlone(steps, isGiven)) return [];
    const before = readableJourneys(base.journeys).find((one) => one.name === name);
    const title = `the journey "${name}"`;
    return inputOf({ key: title, title }, steps, before && flattened(before.steps, base.journeys));
  });
}

const textOf = ({ steps }: Input) => steps.map(print).join('\n');
function makesAccount({ steps }: Input): boolean {
  const entered = steps
    .filter(({ instruction }) => /^(fill|type|send)$/.test(instruction?.kind ?? ''))
    .map(print)
    .join('\n');
  return /passw/i.test(entered) && /\$\{email\}|(mail|user|login)[^,&\n]*\$\{unique\}/i.test(entered);
}

/** In the order of the specs, since a scenario may rest on what an earlier one left. */
export function observedInputs(sources: Sources): Input[] {
  const usesApp = ({ steps }: Input) => steps.some(({ instruction }) => traitsOf(instruction).needsApp);
  const inputs = [...scenarioInputs(sources), ...(sources.withJourneys ? journeyInputs(sources) : [])].filter(usesApp);
  const signUps = inputs.filter(makesAccount);
  // With a single sign-up there would be no other person to try things as.
  const twins =
    signUps.length === 1
      ? signUps.map((one) => ({
          ...one,
          key: `${one.key} again`,
          title: `${one.title} again`,
          seed: `${one.key} again`,
        }))
      : [];
  return [...inputs, ...twins];
}

/** Those that name something in a changed file's name come first, which matters when the budget is short. */
export function touchedFirst(inputs: Input[], changed: string[]): Input[] {
  const words = changed
    .flatMap((file) => file.toLowerCase().match(/[a-z]{4,}/g) ?? [])
    .map((word) => word.replace(/s$/, ''));
  const isTouched = (input: Input) =>
    input.isNew === true || words.some((word) => textOf(input).toLowerCase().includes(word));
  return [...inputs.filter(isTouched), ...inputs.filter((input) => !isTouched(input))];
}

/** For a database that both builds would write to: each input as far as it only reads, or signs in. */
export function readingPart(input: Input): Input {
  const writes = (step: Step, index: number) => {
    const { exercises, changesApp } = traitsOf(step.instruction);
    const since = input.steps
      .slice(Math.max(0, index - 3), index + 1)
      .map(print)
      .join('\n');
    const signsIn =
      /passw/i.test(since) && /log ?in|sign[ _-]?in|session/i.test(since) && !/\$\{(email|unique)\}/.test(since);
    const isLink =
      step.instruction?.kind === 'click' &&
      step.instruction.target.by === 'role' &&
      step.instruction.target.role === 'link';
    const mayWrite =
      submits(step, input.steps) ||
      exercises === 'static' ||
      (changesApp && !isLink && !traitsOf(step.instruction).enters);
    return mayWrite && !signsIn;
  };
  const first = input.steps.findIndex(writes);
  return first < 0 ? input : { ...upTo(input, first), cleanup: [] };
}

export function upTo(input: Input, end: number): Input {
  return { ...input, steps: input.steps.slice(0, end), baseSteps: input.baseSteps?.slice(0, end) };
}

export const asNewActor = (near: Step) =>
  stepFrom(near, { kind: 'act-as', name: { template: 'another', style: 'quoted' } });
