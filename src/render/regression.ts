/** Renders a bug's reproduction as a test that runs with no proofgate installed. */

import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../config/load.ts';
import type { AttemptRecord } from '../core/record.ts';
import { oneLine, shorten } from '../core/text/wording.ts';
import type { TestFile } from '../core/validation.ts';
import type { Journeys } from '../spec/journey.ts';
import { expanded } from '../spec/journey.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { stepsOf } from '../spec/spec.ts';
import { traitsOf } from '../steps/forms.ts';
import { shellQuote } from '../steps/shell.ts';
import type { Step } from '../steps/step.ts';
import { whyUnrenderable } from './obstacles.ts';
import { playwrightConfigFile } from './playwright-config.ts';
import { runtimeEntry, runtimeFiles, runtimeFolder } from './runtime-files.ts';
import { testFile } from './test-file.ts';

export type Framework = 'Playwright' | 'WebdriverIO';

export interface RegressionInput {
  /** "issue-12" gives issue-12.spec.ts in the folder of `validate.tests`. */
  name: string;
  title: string;
  issueUrl?: string;
  scenario: Scenario;
  journeys: Journeys;
  config: Config;
  variables: Record<string, string>;
  /** Our own run of the scenario on the faulty build. If it noted plain locators, the test uses them. */
  witnessed: Pick<AttemptRecord, 'steps'>;
  /** The project's root has a Playwright config that is not ours. */
  hasOwnConfig: boolean;
}

/** Paths are relative to the project's root, with forward slashes. */
export interface Regression {
  framework: Framework;
  test: string;
  files: TestFile[];
  /** What a person types in the project's root to run it. */
  command: string;
  /** Absent for a WebdriverIO test. */
  playwrightConfig?: string;
  /** The set-up and the main steps, which are the test's first steps in this order. */
  steps: Step[];
}

/** A bug in a native app's backend alone needs no device. */
export function frameworkFor({ mobile }: Config, steps: Step[], journeys: Journeys): Framework {
  const onScreen = expanded(steps, journeys).some(({ instruction }) => traitsOf(instruction).exercises === 'ui');
  return mobile && onScreen ? 'WebdriverIO' : 'Playwright';
}

export function testsFolder({ root, validate }: Config): string {
  return path.relative(root, path.resolve(root, validate.tests)).replaceAll(path.sep, '/');
}

export function renderRegression(input: RegressionInput): Regression | { unrenderable: string } {
  const { name, issueUrl, scenario, journeys, config, variables } = input;
  const tests = testsFolder(config);
  const framework = frameworkFor(config, stepsOf(scenario), journeys);
  if (/^\.\.(\/|$)/.test(tests)) return { unrenderable: '"validate.tests" is outside the folder of the config.' };
  if (!/^\w[\w.-]*$/.test(name)) return { unrenderable: `"${name}" cannot be the name of a test file.` };
  if (scenario.main.length === 0) return { unrenderable: 'The scenario has no steps.' };
  const unrenderable = whyUnrenderable(stepsOf(scenario), journeys, config, framework);
  if (unrenderable) return { unrenderable };

  const isPlaywright = framework === 'Playwright';
  const title = shorten(oneLine(input.title), 200) || name;
  const source = { title, issueUrl, scenario, journeys, witnessed: input.witnessed.steps, root: config.root };
  const text = testFile(source, `./${runtimeFolder}/${runtimeEntry(framework)}`, isPlaywright);
  // Node loads an .mts file as a module whatever the project's package.json says.
  const test = path.posix.join(tests, `${name}.spec.${isPlaywright ? 'ts' : 'mts'}`);
  const instructions = expanded(stepsOf(scenario), journeys).flatMap(({ instruction }) => instruction ?? []);
  const files: TestFile[] = [
    { path: test, text, role: 'own' },
    ...runtimeFiles({ framework, instructions, config, variables, tests }),
  ];
  const regression = { framework, test, files, steps: [...scenario.setup, ...scenario.main] };
  if (!isPlaywright) return { ...regression, command: `node --test ${shellQuote(test)}` };
  const playwrightConfig = playwrightConfigFile(tests, input.hasOwnConfig);
  const choice = input.hasOwnConfig ? `-c ${shellQuote(playwrightConfig.path)} ` : '';
  return {
    ...regression,
    files: [...files, playwrightConfig],
    command: `npx playwright test ${choice}${shellQuote(test)}`,
    playwrightConfig: playwrightConfig.path,
  };
}

/** Whether a file must be written, given what the project has. */
export function isDue({ path: name, text, role }: TestFile, root: string): boolean {
  const file = path.resolve(root, name);
  return !fs.existsSync(file) || (role !== 'config' && fs.readFileSync(file, 'utf8') !== text);
}
