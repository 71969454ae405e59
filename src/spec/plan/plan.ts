/** Turns a plan and its scenario into steps to run. Code checks the plan against the spec each time it does so. */
import { createHash } from 'node:crypto';
import { InputError } from '../../core/errors.ts';
import type { Phase } from '../../core/result.ts';
import { oneLine } from '../../core/text/wording.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import { originRefusal } from '../../steps/origin.ts';
import { parseStep } from '../../steps/parse.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import { references, textsIn } from '../../steps/template.ts';
import type { Journeys } from '../journey.ts';
import { lintSteps, type Project } from '../lint/lint.ts';
import type { Scenario } from '../scenarios.ts';
import { type Spec, stepsOf } from '../spec.ts';
import { bindingProblem } from './bindings.ts';
import {
  cannotFail,
  droppedValue,
  hasWords,
  isBesideThePoint,
  isUncalledFor,
  ungroundedValue,
  wordsOf,
} from './grounding.ts';
import type { Draft, PlannedLine, PlannedStep } from './plan-file.ts';

/** Stored keys were made with it. */
const keyVersion = 1;

const phases: Phase[] = ['setup', 'main', 'cleanup'];
const maxSteps = 200;

export function hasProse(scenario: Scenario): boolean {
  return stepsOf(scenario).some(({ instruction }) => !instruction);
}

/** A line as the model, the plan and its key see it. */
export function lineText({ text, block }: Step): string {
  return oneLine(block === undefined || text.includes(oneLine(block).slice(0, 20)) ? text : `${text} ${block}`);
}

/** A scenario for each requirement that none covers, whose one line is the requirement. */
export function scenariosForUncovered({ path, requirements, scenarios }: Spec): Scenario[] {
  const covered = new Set(
    scenarios.flatMap(({ covers, main }) => [
      ...covers.map(({ id }) => id),
      ...main.flatMap((step) => (step.instruction ? step.proves : [])),
    ]),
  );
  const taken = new Set(scenarios.map(({ id }) => id));
  return requirements
    .filter(({ id }) => !covered.has(id) && !taken.has(`VS-${id}`))
    .map(({ id, text, line }) => ({
      id: `VS-${id}`,
      title: text,
      line,
      derived: true,
      covers: [{ id, line }],
      setup: [],
      cleanup: [],
      main: [{ text, file: path, line, column: 1, origin: 'model' }],
    }));
}

/** Changes with the scenario's text, the requirements that it covers and the journeys that it or its plan follows. */
export function planKey(spec: Spec, scenario: Scenario, compiled: Scenario, journeys: Journeys): string {
  const followed = new Map<string, string[]>();
  const follow = (steps: Step[]) => {
    for (const { instruction } of steps) {
      const name = instruction?.kind === 'follow' ? instruction.journey.template : undefined;
      const journey = name === undefined || followed.has(name) ? undefined : journeys.get(name);
      if (name === undefined || !journey || journey instanceof InputError) continue;
      followed.set(name, journey.steps.map(lineText));
      follow(journey.steps);
    }
  };
  follow(stepsOf(compiled));
  const requirements = spec.requirements
    .filter(({ id }) => scenario.covers.some((covered) => covered.id === id))
    .map(({ id, text }) => [id, text]);
  const source = [
    keyVersion,
    scenario.title,
    phases.map((phase) => scenario[phase].map(lineText)),
    requirements,
    [...followed].sort(),
  ];
  return createHash('sha256').update(JSON.stringify(source)).digest('hex').slice(0, 20);
}

const opensWith = (words: string) => new RegExp(`^[\\s*_[\\]x-]*(${words})\\b`, 'i');
const [outcomeWord, actionWord, continuing] = [
  'then|expect(ed|s)?|verify|ensure|assert|confirm that|check that',
  'given|when|if',
  'and|but',
].map(opensWith) as [RegExp, RegExp, RegExp];
const outcomeInside =
  /→|->|\b(shall|must|should|sees?|shows?|displays?|appears?|returns?|receives?|arrives?|(is|are) (not )?(shown|displayed|visible|stored|saved|sent|refused|rejected))\b/i;

/** The lines that say what must be so. A scenario's last line always does, in whatever language. */
function outcomeLines(main: Step[]): Set<Step> {
  let previous = false;
  const outcomes = main.filter((step, index) => {
    const { text } = step;
    previous =
      outcomeWord.test(text) || (continuing.test(text) ? previous : !actionWord.test(text) && outcomeInside.test(text));
    return previous || (index === main.length - 1 && !main.some(({ instruction }) => isExpectation(instruction)));
  });
  return new Set(outcomes);
}

/** What an expectation may quote. */
export function quotableTexts(spec: Spec, scenario: Scenario): string[] {
  return [scenario.title, ...stepsOf(scenario).map(lineText), ...spec.requirements.map(({ text }) => text)];
}

/** The scenario with its prose replaced, and everything that is wrong with the plan. */
export function applyPlan(
  spec: Spec,
  scenario: Scenario,
  draft: Draft,
  project: Project,
): { compiled: Scenario; problems: string[] } {
  const problems: string[] = [];
  const written = stepsOf(scenario);
  const outcomes = outcomeLines(scenario.main);
  const allSteps = [
    ...draft.setup,
    ...draft.lines.flatMap(({ steps }) => steps),
    ...written.filter(({ instruction }) => instruction),
  ];
  // Checking a step takes a look at every other.
  if (allSteps.length > maxSteps)
    return { compiled: scenario, problems: [`A scenario may have ${maxSteps} steps at most.`] };
  /** What lines leave unchecked comes last, since a step after prose could not fail. */
  const rests: Step[] = [];
  const parse = ({ text, quote, binds }: PlannedStep, from: Pick<Step, 'text' | 'line'>) =>
    parseStep({
      text,
      file: spec.path,
      line: from.line,
      column: 1,
      origin: 'model',
      compiled: { from: from.text, quote, ...(binds?.length && { binds }) },
    });

  const replace = (step: Step): Step[] => {
    const number = written.indexOf(step) + 1;
    const [line, ...again] = draft.lines.filter((planned) => planned.number === number);
    // A stored plan may be older than the form that its line now is.
    if (step.instruction && line && !('key' in draft))
      problems.push(`Line ${number} already runs as written. Leave it out.`);
    if (step.instruction) return [step];
    if (!line || again.length || (line.steps.length === 0 && line.notExecuted === undefined)) {
      problems.push(`Line ${number} must be listed once, with steps or with a reason why it is not executed.`);
    }
    if (!line?.steps.length)
      return [{ ...step, unplanned: `The model could not check this from outside: ${line?.notExecuted}` }];
    const steps = line.steps.map((planned) => parse(planned, step));
    if (line.notExecuted !== undefined)
      rests.push({ ...step, unplanned: `Only a part of this was checked. ${line.notExecuted}` });
    if (outcomes.has(step)) problems.push(...uncheckedOutcome(line, lineText(step), steps, allSteps));
    return steps;
  };
  const setup = draft.setup.map((planned) => parse(planned, { text: 'Setup', line: scenario.line }));
  const compiled = {
    ...scenario,
    setup: [...setup, ...scenario.setup.flatMap(replace)],
    main: scenario.main.flatMap(replace),
    cleanup: scenario.cleanup.flatMap(replace),
  };

  compiled.main.push(...rests);

  for (const { number } of draft.lines) if (!written[number - 1]) problems.push(`There is no line ${number}.`);
  problems.push(...stepProblems(spec, scenario, compiled));
  if (problems.length === 0) {
    const errors = lintSteps(stepsOf(compiled), project).filter(({ severity }) => severity === 'error');
    problems.push(...errors.map(({ message }) => message));
  }
  const isWhole = draft.lines.every(({ notExecuted }) => notExecuted === undefined);
  if (isWhole && !compiled.main.some(({ instruction }) => isExpectation(instruction)))
    problems.push('The plan has no expectation, so it could not fail.');
  return { compiled, problems: [...new Set(problems)] };
}

function uncheckedOutcome(
  { number, notExecuted = '' }: PlannedLine,
  prose: string,
  steps: Step[],
  allSteps: { text: string }[],
): string[] {
  const checks = steps.some(
    ({ instruction }) =>
      instruction &&
      (isExpectation(instruction) || instruction.kind === 'wait-email' || instruction.kind === 'wait-request') &&
      !isBesideThePoint(instruction, prose),
  );
  if (!checks) return [`Line ${number} states an outcome, so its steps need an expectation of it.`];
  const used = [...allSteps.map(({ text }) => text), notExecuted].join(' ');
  const dropped = droppedValue(
    prose,
    used,
    steps.some(({ compiled }) => compiled?.binds),
  );
  return dropped === undefined ? [] : [`Line ${number} gives the value "${dropped}", and no step uses it.`];
}

function stepProblems(spec: Spec, scenario: Scenario, compiled: Scenario): string[] {
  const quotable = quotableTexts(spec, scenario);
  /** What the scenario has given the app or worked on so far. Finding it again is not copying the app. */
  const inputs: string[] = [];
  /** Variables that hold what the page showed a moment ago, or text of the model's that the app never got. */
  const unearned = new Map<string, string>();

  const problemOf = (step: RunnableStep, proves: boolean): string | undefined => {
    const { instruction, compiled: { quote, binds = [] } = {} } = step;
    if (instruction.kind === 'manual' || step.proves.length > 0)
      return 'a plan has no manual steps and no requirement ids';
    if (isUncalledFor(instruction, quotable.join(' ')))
      return 'the spec speaks of no failure, delay or empty answer, so the app must answer itself';
    const refusal = originRefusal(step);
    if (binds.length > 0 && !(proves && isExpectation(instruction)))
      return 'only an expectation that proves something has bindings';
    if (refusal || !proves || !isExpectation(instruction)) return refusal;
    if (quote === undefined || wordsOf(quote).length < 2)
      return "an expectation needs a quote of two or more of the spec's words";
    const lines = [...quotable, spec.introduction].filter((source) => hasWords(source, quote));
    if (lines.length === 0)
      return `"${quote}" is not in this scenario or a requirement, nor in the introduction, word for word`;
    const grounds = { quote, lines, given: [...quotable, ...inputs] };
    const unbound = binds.map((binding) => bindingProblem(instruction, binding, grounds)).find(Boolean);
    if (unbound) return unbound;
    const vacuous = cannotFail(instruction);
    if (vacuous) return `it cannot fail: ${vacuous}`;
    const value = ungroundedValue(instruction, quote, [...inputs, ...binds.map(({ to }) => to)]);
    if (value !== undefined)
      return `the expected value "${value}" is not in its quote, and the scenario did not enter it. Expect what the spec says, or bind words that only describe it`;
    const subject = 'subject' in instruction ? JSON.stringify(instruction.subject) : 'page';
    const echo = variablesIn(step).find((name) => {
      const held = unearned.get(name);
      return (
        held !== undefined &&
        (held.startsWith('{')
          ? held === subject || subject === 'page'
          : !hasWords(quote, held.replace(/\$\{[^{}]*\}/g, '')))
      );
    });
    return (
      echo &&
      `\${${echo}} holds nothing that the spec says or that an action has changed since, so the app would be compared with itself`
    );
  };

  return stepsOf(compiled).flatMap((step) => {
    const { instruction, text } = step;
    if (!instruction)
      return step.compiled ? [`"${text}" is not a step. ${step.hint?.message ?? 'Use one of the forms.'}`] : [];
    const problem =
      step.compiled && (/[\n\r]/.test(text) ? 'a step is one line' : problemOf(step, compiled.main.includes(step)));
    if (instruction.kind === 'save') unearned.set(instruction.variable, JSON.stringify(instruction.subject));
    else if (instruction.kind === 'set') unearned.set(instruction.variable, ` ${instruction.value.template}`);
    // A sum of what the app showed is unearned until an action, as that is. Its own numbers must be the scenario's.
    else if (instruction.kind === 'calculate') {
      const held = variablesIn(step)
        .map((name) => unearned.get(name))
        .find(Boolean);
      // Prose says "another" or "goes up" for one more than before.
      const sources = [...quotable, ...inputs, ...(variablesIn(step).length > 0 ? ['1'] : [])];
      const isGiven = wordsOf(instruction.value.template.replace(/\$\{[^{}]*\}/g, '')).every((word) =>
        sources.some((source) => hasWords(source, word)),
      );
      if (held || !isGiven)
        unearned.set(instruction.variable, isGiven ? (held ?? '') : ` ${instruction.value.template}`);
    } else if (!isExpectation(instruction)) {
      if (
        instruction.kind !== 'query' &&
        instruction.kind !== 'screenshot' &&
        !('containing' in instruction && traitsOf(instruction).waits)
      )
        inputs.push(...textsIn(instruction).map(({ template }) => template));
      for (const [name, held] of unearned)
        if (held.startsWith('{') || variablesIn(step).includes(name)) unearned.delete(name);
    }
    return problem ? [`${text}: ${problem}.`] : [];
  });
}

function variablesIn({ instruction }: RunnableStep): string[] {
  return textsIn(instruction).flatMap(({ template }) => references(template).map(({ name }) => name));
}
