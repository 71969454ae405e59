import { whyUnrenderable } from '../render/obstacles.ts';
import { frameworkFor } from '../render/regression.ts';
import { lintSteps } from '../spec/lint/lint.ts';
import { asSpec, closingExpectations, type Steps } from '../spec/reproduction.ts';
import { stepsOf } from '../spec/spec.ts';
import { originRefusal } from '../steps/origin.ts';
import type { Step } from '../steps/step.ts';
import type { AgentContext } from './agent-context.ts';
import type { Reproduction } from './examination.ts';

/** Takes steps from an issue or a model if they may run, can be rendered and end in an expectation. */
export function admit(
  { run, project }: AgentContext,
  steps: Steps,
  control: Step[],
  title: string,
  path: string,
): Reproduction | { problems: string[] } {
  const all = [...stepsOf(steps), ...control];
  const mistakes = [stepsOf(steps), [...steps.setup, ...control]]
    .flatMap((list) => lintSteps(list, project))
    .filter(
      ({ severity, code }) => severity === 'error' || code === 'prose' || code === 'step-like' || code === 'near-miss',
    );
  const last = steps.main.at(-1);
  const problems = [
    ...mistakes.map(({ message }) => message),
    ...all.flatMap((step) => (step.instruction && originRefusal(step, run.config.vars)?.concat('.')) ?? []),
    ...(all.some(({ text }) => text.includes('[redacted:')) ? ['A redacted value is not the value.'] : []),
    ...(last && closingExpectations(steps.main).includes(last) ? [] : ['The steps do not end in an expectation.']),
  ];
  if (problems.length) return { problems: [...new Set(problems)] };
  const obstacle = whyUnrenderable(
    stepsOf(steps),
    run.journeys,
    run.config,
    frameworkFor(run.config, stepsOf(steps), run.journeys),
  );
  if (obstacle) return { problems: [obstacle] };
  const spec = asSpec(steps, title, path);
  if (!spec) return { problems: ['The steps do not read back the same from a spec file.'] };
  return { scenario: spec.scenario, spec: { path, text: spec.text }, byModel: last?.origin === 'model', control };
}
