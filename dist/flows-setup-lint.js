import {
  loadJourneys,
  loadSpec
} from "./flows-shared-spec-files.js";
import {
  lintSpec,
  lintSteps
} from "./spec-lint-lint.js";
import {
  placeholderProblems
} from "./app-placeholders.js";
import {
  isWrittenInSteps,
  stepsOf
} from "./spec-read-step-list.js";
import {
  serviceVariables
} from "./config-app-config.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  InputError,
  formatProblem
} from "./core-errors.js";

// src/spec/import/lookalikes.ts
function withLookalikesAsProse(spec, project) {
  const strict = isWrittenInSteps(spec.scenarios);
  const scenarios = spec.scenarios.map((scenario) => {
    if (strict && !scenario.derived) return scenario;
    const errors = lintSteps(stepsOf(scenario), project).filter(
      ({ severity, file }) => severity === "error" && file === spec.path
    );
    const byLine = new Map(errors.map((error) => [error.line, error]));
    const settle = (step) => {
      const error = byLine.get(step.line);
      if (!error || !step.instruction || step.instruction.kind === "follow") return step;
      const { text, block, file, line, column, origin } = step;
      return {
        text,
        block,
        file,
        line,
        column,
        origin,
        hint: { column: error.column ?? column, message: error.message }
      };
    };
    const { setup, main, cleanup } = scenario;
    return { ...scenario, setup: setup.map(settle), main: main.map(settle), cleanup: cleanup.map(settle) };
  });
  return { ...spec, scenarios };
}

// src/flows/setup/lint.ts
function lint(config, specFiles, variables) {
  const project = {
    known: config.exists,
    variables: [...Object.keys(config.vars), ...serviceVariables(config), ...variables],
    secrets: config.secrets,
    commands: Object.keys(config.commands),
    regions: Object.keys(config.regions),
    stubs: config.stubs,
    journeys: loadJourneys(config),
    mobile: config.mobile !== void 0
  };
  return {
    project,
    specs: specFiles.map((file) => withLookalikesAsProse(loadSpec(file), project)).map((spec) => ({ spec, problems: distinct(lintSpec(spec, project)) })),
    problems: [...placeholderProblems(config, project.variables), ...preconditionProblems(config, project)]
  };
}
function distinct(problems) {
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}
function preconditionProblems(config, project) {
  const name = config.precondition;
  if (name === void 0) return [];
  const journey = project.journeys.get(name);
  if (journey) return journey instanceof InputError ? journey.problems : lintSteps(journey.steps, project);
  const advice = didYouMean(name, project.journeys.keys()) || ' Write it in the folder that "journeys" names.';
  return [{ ...config.locate("precondition"), severity: "error", message: `There is no journey "${name}".${advice}` }];
}
function lintDocument({ specs, problems }) {
  const step = ({ text, block, line, instruction }) => ({
    text,
    block,
    line,
    runnable: instruction !== void 0 && instruction.kind !== "manual"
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
        steps: stepsOf(scenario).map(step)
      })),
      problems: own
    })),
    problems
  };
}

export {
  withLookalikesAsProse,
  lint,
  distinct,
  lintDocument
};
