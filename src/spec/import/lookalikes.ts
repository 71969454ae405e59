import type { Step } from '../../steps/step.ts';
import { isWrittenInSteps } from '../links.ts';
import { lintSteps, type Project } from '../lint/lint.ts';
import { type Spec, stepsOf } from '../spec.ts';

/**
 * In a spec written as prose, a line can read as a step by chance: a curl command with `${TOKEN}`, a Click before any
 * Open. One that could not run is prose like the rest, and not a reason to refuse the spec.
 */
export function withLookalikesAsProse(spec: Spec, project: Project): Spec {
  const strict = isWrittenInSteps(spec.scenarios);
  const scenarios = spec.scenarios.map((scenario) => {
    if (strict && !scenario.derived) return scenario;
    const errors = lintSteps(stepsOf(scenario), project).filter(
      ({ severity, file }) => severity === 'error' && file === spec.path,
    );
    const byLine = new Map(errors.map((error) => [error.line, error]));
    const settle = (step: Step): Step => {
      const error = byLine.get(step.line);
      if (!error || !step.instruction || step.instruction.kind === 'follow') return step;
      const { text, block, file, line, column, origin } = step;
      return {
        text,
        block,
        file,
        line,
        column,
        origin,
        hint: { column: error.column ?? column, message: error.message },
      };
    };
    const { setup, main, cleanup } = scenario;
    return { ...scenario, setup: setup.map(settle), main: main.map(settle), cleanup: cleanup.map(settle) };
  });
  return { ...spec, scenarios };
}
