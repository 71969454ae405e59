import { placeholderProblems } from '../../app/placeholders.ts';
import { serviceVariables } from '../../config/app-config.ts';
import type { Config } from '../../config/load.ts';
import { formatProblem, InputError, type Problem } from '../../core/errors.ts';
import { didYouMean } from '../../core/text/suggestion.ts';
import { withLookalikesAsProse } from '../../spec/import/lookalikes.ts';
import { lintSpec, lintSteps, type Project } from '../../spec/lint/lint.ts';
import { type Spec, stepsOf } from '../../spec/spec.ts';
import type { Step } from '../../steps/step.ts';
import { loadJourneys, loadSpec } from '../shared/spec-files.ts';

export interface Linted {
  project: Project;
  specs: { spec: Spec; problems: Problem[] }[];
  /** Those of the config and its precondition. */
  problems: Problem[];
}

/** Reads specs and finds what can be known to be wrong without running anything. */
export function lint(config: Config, specFiles: string[], variables: string[]): Linted {
  const project: Project = {
    known: config.exists,
    variables: [...Object.keys(config.vars), ...serviceVariables(config), ...variables],
    secrets: config.secrets,
    commands: Object.keys(config.commands),
    regions: Object.keys(config.regions),
    stubs: config.stubs,
    journeys: loadJourneys(config),
    mobile: config.mobile !== undefined,
  };
  return {
    project,
    specs: specFiles
      .map((file) => withLookalikesAsProse(loadSpec(file), project))
      .map((spec) => ({ spec, problems: distinct(lintSpec(spec, project)) })),
    problems: [...placeholderProblems(config, project.variables), ...preconditionProblems(config, project)],
  };
}

/** A journey that several scenarios follow would have its problems listed for each. */
export function distinct(problems: Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}

function preconditionProblems(config: Config, project: Project): Problem[] {
  const name = config.precondition;
  if (name === undefined) return [];
  const journey = project.journeys.get(name);
  if (journey) return journey instanceof InputError ? journey.problems : lintSteps(journey.steps, project);
  const advice = didYouMean(name, project.journeys.keys()) || ' Write it in the folder that "journeys" names.';
  return [{ ...config.locate('precondition'), severity: 'error', message: `There is no journey "${name}".${advice}` }];
}

/** What `lint --json` prints. */
export function lintDocument({ specs, problems }: Linted) {
  const step = ({ text, block, line, instruction }: Step) => ({
    text,
    block,
    line,
    runnable: instruction !== undefined && instruction.kind !== 'manual',
  });
  return {
    specs: specs.map(({ spec, problems: own }) => ({
      path: spec.path,
      draft: spec.draft,
      requirements: spec.requirements,
      scenarios: spec.scenarios.map((scenario) => ({
        id: scenario.id,
        title: scenario.title,
        line: scenario.line,
        derived: scenario.derived,
        covers: scenario.covers.map(({ id }) => id),
        steps: stepsOf(scenario).map(step),
      })),
      problems: own,
    })),
    problems,
  };
}
