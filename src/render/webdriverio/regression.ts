/** Renders a bug's reproduction on a native app as a WebdriverIO test, for Node's own runner. */
import path from 'node:path';
import { oneLine, shorten } from '../../core/wording.ts';
import type { Journeys } from '../../spec/journey.ts';
import { shellQuote } from '../../steps/shell.ts';
import type { Step } from '../../steps/step.ts';
import { block, indented, string } from '../playwright/code.ts';
import { orRefusal, type Regression, type RegressionInput, testsFolder } from '../playwright/regression.ts';
import { titleOf } from '../playwright/steps.ts';
import { fixtureFiles, fixtureFolder } from './fixtures.ts';
import { statements } from './steps.ts';

export function renderRegression(input: RegressionInput): Regression | { unrenderable: string } {
  const { name, title, issueUrl, scenario, journeys, config, variables } = input;
  const tests = testsFolder(input);
  if (typeof tests !== 'string') return tests;
  const steps = [...scenario.setup, ...scenario.main];
  const render = (list: Step[], runner: string) =>
    list.flatMap((step) =>
      block(`await ${runner}(${string(titleOf(step))}, async () => {`, statements(step, journeys), '});'),
    );

  return orRefusal(() => {
    const [main, cleanup] = [render(steps, 'step'), render(scenario.cleanup, 'cleanUp')];
    const lines = cleanup.length ? ['try {', ...indented(main), ...block('} finally {', cleanup, '}')] : main;
    const usesPattern = lines.some((line) => line.includes('inPattern('));
    const tools = cleanup.length ? '{ app, step, cleanUp }' : '{ app, step }';
    const text = [
      ...(issueUrl ? [`// Reproduces ${string(issueUrl)}`] : []),
      `import { test } from './${fixtureFolder}/steps.mts';`,
      ...(usesPattern ? [`import { inPattern } from './${fixtureFolder}/values.mts';`] : []),
      '',
      ...block(`test(${string(shorten(oneLine(title), 200) || name)}, async (${tools}) => {`, lines, '});'),
      '',
    ].join('\n');
    // Node loads an .mts file as a module whatever the project's package.json says.
    const test = path.posix.join(tests, `${name}.spec.mts`);
    return {
      test,
      files: [{ path: test, text, shared: false }, ...fixtureFiles(config, variables, tests)],
      command: `node --test ${shellQuote(test)}`,
      ...{ playwrightConfig: '', steps, followsFolder: true },
    };
  });
}

/** Why these steps cannot be rendered. */
export function unrenderable(steps: Step[], journeys: Journeys): string | undefined {
  const result = orRefusal(() => steps.flatMap((step) => statements(step, journeys)));
  return 'unrenderable' in result ? result.unrenderable : undefined;
}
