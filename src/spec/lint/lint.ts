import type { ProblemCode } from '../../core/codes.ts';
import { InputError, type Problem } from '../../core/errors.ts';
import { didYouMean } from '../../core/text/suggestion.ts';
import { count, listOf, shorten } from '../../core/text/wording.ts';
import { whyItCannotFail } from '../../steps/cannot-fail.ts';
import { alternativesOf, traitsOf } from '../../steps/forms.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import type { Source } from '../../steps/subjects.ts';
import { references, textsIn } from '../../steps/template.ts';
import { builtInVariables, clockOffset, secretName } from '../../steps/variables.ts';
import type { Journeys } from '../journey.ts';
import { specLimits } from '../limits.ts';
import { whyLeftOut } from '../read/left-out.ts';
import { type Spec, stepsOf } from '../spec.ts';
import { advise } from './advice.ts';
import { valueMistake } from './value-mistake.ts';

/** What a spec's steps can refer to. */
export interface Project {
  /** False when there is no config, so that an unknown name may be in one that we were not shown. */
  known: boolean;
  variables: string[];
  secrets: string[];
  commands: string[];
  regions: string[];
  stubs?: string[];
  journeys: Journeys;
  /** A native app, which needs no `Open`. */
  mobile?: boolean;
}

const mostAdvised = 50;

const missingSource: Record<Source, string> = {
  response: 'the last response, but no step before it gets one. Put a Send or an Open first',
  query: 'the last query, but no step before it makes one. Put a Query first',
  page: 'the page, but no step before it opens one. Put an Open first',
  cookies: 'cookies, but no step before it gets any. Put a Send or an Open first',
  email: 'the last email, but no step before it takes one. Put a "Wait for email" first',
  command: 'the last command, but no step before it runs one. Put a Run first',
  download: 'the last download, but no step before it makes one. Put a Download first',
  load: 'the last load, but no step before it makes one. Put a Load first',
  request: 'the last request to a stub, but no step before it takes one. Put a "Wait for request" first',
  clock: '',
};

/** Everything that can be known to be wrong with a spec before the app boots. */
export function lintSpec(spec: Spec, project: Project): Problem[] {
  const file = spec.path;
  const warn = (line: number, message: string): Problem => ({ file, line, severity: 'warning', message });
  const problems = [...spec.problems];
  if (spec.scenarios.length === 0 && problems.length === 0) {
    problems.push(
      warn(1, 'The spec has no scenarios. Add "## Verification Scenarios" with a "### VS-1: title" under it.'),
    );
  }
  for (const { line, text } of spec.leftOut) problems.push(warn(line, `"${shorten(text, 80)}" ${whyLeftOut(text)}`));
  const covered = new Set<string>();
  for (const scenario of spec.scenarios) {
    for (const problem of lintSteps(stepsOf(scenario), project)) problems.push(problem);
    for (const { id } of scenario.covers) covered.add(id);
    for (const step of scenario.main) for (const id of step.instruction ? step.proves : []) covered.add(id);
  }
  for (const { id, line } of spec.scenarios.length ? spec.requirements : []) {
    if (!covered.has(id))
      problems.push({ ...warn(line, `No scenario covers ${id}. Name it in a "Covers:" line.`), code: 'uncovered' });
  }
  return [...problems, ...advise(spec)];
}

/** Walks steps in order as the runner would, through the journeys that they follow. */
export function lintSteps(steps: Step[], project: Project): Problem[] {
  const problems: Problem[] = [];
  const variables = new Set([...builtInVariables, ...project.variables]);
  const sources = new Set<Source>(project.mobile ? ['clock', 'page', 'cookies'] : ['clock']);
  /** After a line that we cannot read, what is missing may be what that line gives. */
  let opaque = false;
  let [walked, unknown] = [0, 0];
  const unknownName = project.known ? 'error' : 'warning';

  const report = ({ file, line, column }: Step, severity: Problem['severity'], message: string, code?: ProblemCode) => {
    problems.push({ file, line, column, severity, message, ...(code && { code }) });
  };

  const checkVariables = (step: RunnableStep) => {
    for (const { name, source } of textsIn(step.instruction).flatMap(({ template }) => references(template))) {
      const secret = secretName(name);
      if (
        secret === undefined ? variables.has(name) || clockOffset(name) !== undefined : project.secrets.includes(secret)
      )
        continue;
      // Advice takes a look at every name, and helps nobody after so many.
      if (++unknown > mostAdvised) return report(step, unknownName, `Unknown variable ${source}.`);
      const advice =
        secret === undefined
          ? didYouMean(name, variables) || ' Save or Set it first, add it to "vars" in the config, or pass --var.'
          : didYouMean(secret, project.secrets) || ' List it under "secrets" in the config.';
      const at = { ...step, column: step.column + Math.max(0, step.text.indexOf(source)) };
      report(at, unknownName, `Unknown variable ${source}.${advice}`);
    }
  };

  const checkRegion = (step: RunnableStep, name: string) => {
    if (project.regions.includes(name) || references(name).length > 0) return;
    const advice = known(name, project.regions, 'Add it under "regions" in the config');
    report(step, unknownName, `There is no region "${name}".${advice}`, 'unknown-name');
  };

  const checkStub = (step: RunnableStep, name: string) => {
    const { stubs = [] } = project;
    if (stubs.includes(name) || references(name).length > 0) return;
    const advice = known(name, stubs, 'List it under "stubs" in the config');
    report(step, unknownName, `There is no stub "${name}".${advice}`, 'unknown-name');
  };

  const follow = (step: RunnableStep, name: string, parameters: string[], trail: string[]) => {
    const journey = project.journeys.get(name);
    if (trail.includes(name))
      return report(step, 'error', `The journey "${name}" follows itself: ${[...trail, name].join(' > ')}.`);
    if (journey && !(journey instanceof InputError)) {
      const scoped = parameters.filter((parameter) => !variables.has(parameter));
      for (const parameter of scoped) variables.add(parameter);
      walk(journey.steps, [...trail, name]);
      for (const parameter of scoped) variables.delete(parameter);
      return;
    }
    opaque = true;
    if (journey) problems.push(...journey.problems);
    else
      report(
        step,
        unknownName,
        `There is no journey "${name}".${known(name, [...project.journeys.keys()], 'Set "journeys" in the config to its folder')}`,
        'unknown-name',
      );
  };

  const walk = (list: Step[], trail: string[]) => {
    for (const step of list) {
      if (++walked > specLimits.scenarioSteps) return;
      const { instruction } = step;
      if (!instruction) {
        opaque = true;
        const message = `This is prose, so it is not executed: "${shorten(step.text, 80)}".`;
        const code = !step.hint ? 'prose' : step.hint.mended === undefined ? 'step-like' : 'near-miss';
        report({ ...step, ...step.hint }, 'warning', step.hint ? `${message} ${step.hint.message}` : message, code);
        continue;
      }
      checkVariables(step);
      const sides = alternativesOf(instruction);
      const mistake = sides.map(valueMistake).find(Boolean) ?? whyItCannotFail(instruction);
      if (mistake) report(step, 'error', `${mistake}.`, 'bad-value');
      for (const { needs: source, gives } of sides.map(traitsOf)) {
        if (source && !sources.has(source) && !opaque)
          report(step, 'error', `This step needs ${missingSource[source]}.`);
        for (const given of [source ?? 'clock', ...gives]) sources.add(given);
      }
      if ('variable' in instruction) variables.add(instruction.variable);
      if ('service' in instruction) checkStub(step, instruction.service.template);
      if (instruction.kind === 'follow') {
        follow(step, instruction.journey.template, instruction.parameters?.map(({ name }) => name) ?? [], trail);
      }
      if (instruction.kind === 'use-region') checkRegion(step, instruction.value.template);
      if (instruction.kind === 'run' && !project.commands.includes(instruction.name.template)) {
        const name = instruction.name.template;
        const advice = known(
          name,
          project.commands,
          'Add it under "commands" in the config, or put a shell command in backticks',
        );
        report(step, unknownName, `There is no command "${name}".${advice}`, 'unknown-name');
      }
    }
  };
  walk(steps, []);
  if (steps[0] && walked > specLimits.scenarioSteps) {
    const { file, line } = steps[0];
    const most = count(specLimits.scenarioSteps, 'step');
    throw InputError.at({ file, line }, `With its journeys, this scenario has more than ${most}. Divide it.`);
  }
  return problems;
}

function known(name: string, names: string[], otherwise: string): string {
  return didYouMean(name, names) || (names.length ? ` There is ${listOf(names)}.` : ` ${otherwise}.`);
}
