/** Renders a bug's reproduction as a test for Playwright's own runner. */

import path from 'node:path';
import type { Config } from '../../config/load.ts';
import { configSchema } from '../../config/schema.ts';
import type { AttemptRecord, StepRecord } from '../../core/record.ts';
import type { Phase } from '../../core/result.ts';
import { oneLine, shorten } from '../../core/wording.ts';
import type { Journeys } from '../../spec/journey.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { formOf, traitsOf } from '../../steps/forms.ts';
import { shellQuote } from '../../steps/shell.ts';
import type { Step } from '../../steps/step.ts';
import { block, indented, literal, string } from './code.ts';
import { fixtureFiles, importsFor } from './fixtures.ts';
import { configFile, settingsFile } from './project-files.ts';
import { mayLiveInFolder } from './requests.ts';
import { type Project, Script } from './script.ts';
import { flattened, printStep, Refusal, renderSteps } from './steps.ts';

export interface RegressionInput {
  /** "issue-12" gives issue-12.spec.ts in the folder of `validate.tests`. */
  name: string;
  title: string;
  issueUrl?: string;
  scenario: Scenario;
  journeys: Journeys;
  config: Config;
  variables: Record<string, string>;
  /** Our own run of the scenario on the faulty build. With `rehearsal` set in its gathering, locators are plainer. */
  rehearsal: AttemptRecord;
  hasPlaywrightConfig: boolean;
}

/** Paths are relative to the project's root, with forward slashes. */
export interface Regression {
  test: string;
  /** A shared file is the same for every issue of a project. */
  files: { path: string; text: string; shared: boolean }[];
  /** What a person types in the project's root to run it. */
  command: string;
  /** Empty for a WebdriverIO test. */
  playwrightConfig: string;
  /** The set-up and the main steps, which are the test's first steps in this order. */
  steps: Step[];
  /** Its paths also work for an app that lives under a folder. */
  followsFolder: boolean;
}

function needsBrowser({ instruction }: Step): boolean {
  if (!instruction || instruction.kind === 'download-path') return false;
  return (
    instruction.kind === 'open-email' ||
    formOf(instruction)?.group === 'Browser' ||
    traitsOf(instruction).needs === 'page'
  );
}

function renderBody(project: Project, lists: Record<Phase, Step[]>, journeys: Journeys, rehearsed: StepRecord[]) {
  const all = flattened([...lists.setup, ...lists.main, ...lists.cleanup], journeys);
  const script = new Script(project, {
    usesBrowser: all.some(needsBrowser),
    checksCookies: all.some(({ instruction }) => instruction?.kind === 'secure-cookies'),
  });
  const render = (phase: Phase, later: Step[] = []) => {
    const records = rehearsed.filter((record) => record.phase === phase);
    return renderSteps(script, journeys, { steps: lists[phase], records, later });
  };
  const steps = [...render('setup', flattened(lists.main, journeys)), ...render('main')];
  const saved = [...script.values.saved.values()];
  const cleanup = lists.cleanup.flatMap((step, index) => {
    script.values.read.clear();
    const later = flattened(lists.cleanup.slice(index + 1), journeys);
    // With no records: after a failure, the clean-up saw another page than it will on a mended build.
    const [rendered] = renderSteps(script, journeys, { steps: [step], records: [], later });
    // A step is left out if the one that saves its variable did not run.
    const needed = saved.filter((binding) => script.values.read.has(binding));
    return rendered ? [{ rendered, condition: needed.map(({ code }) => `${code}! !== undefined`).join(' && ') }] : [];
  });
  const ending = cleanup.flatMap(({ rendered, condition }) => {
    const lines = printStep(rendered, ".catch((error) => expect.soft(error, 'clean-up').toBeUndefined());");
    return condition ? block(`if (${condition}) {`, lines, '}') : lines;
  });
  const main = steps.flatMap((step) => printStep(step));
  const lines = cleanup.length ? ['try {', ...indented(main), ...block('} finally {', ending, '}')] : main;
  return { script, lines: [...script.declarations, ...(script.declarations.length ? [''] : []), ...lines] };
}

function importLine(names: string[], module: string): string {
  const list = names.join(', ');
  const typesOnly = names.every((name) => name.startsWith('type '));
  return `import ${typesOnly ? `type { ${list.replaceAll('type ', '')} }` : `{ ${list} }`} from ${string(module)};`;
}

export function orRefusal<T>(work: () => T): T | { unrenderable: string } {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return { unrenderable: error.message };
    throw error;
  }
}

/** Where the test goes, from the project's root, unless there can be none. */
export function testsFolder({ name, scenario, config }: RegressionInput): string | { unrenderable: string } {
  const tests = path.relative(config.root, path.resolve(config.root, config.validate.tests)).replaceAll(path.sep, '/');
  if (/^\.\.(\/|$)/.test(tests)) return { unrenderable: '"validate.tests" is outside the folder of the config.' };
  if (!/^\w[\w.-]*$/.test(name)) return { unrenderable: `"${name}" cannot be the name of a test file.` };
  if (scenario.main.length === 0) return { unrenderable: 'The scenario has no steps.' };
  if (Object.keys(config.services).length > 0)
    return { unrenderable: 'The app needs the "services" of the config, which a rendered test does not start.' };
  return tests;
}

export function renderRegression(input: RegressionInput): Regression | { unrenderable: string } {
  const { name, title, issueUrl, scenario, journeys, config, variables, rehearsal, hasPlaywrightConfig } = input;
  const project = { config, variables };
  const tests = testsFolder(input);
  if (typeof tests !== 'string') return tests;

  return orRefusal(() => {
    const { script, lines } = renderBody(project, scenario, journeys, rehearsal.steps);
    // Some code is prepared and never used. Text that looks like code costs an unused import at most.
    const isUsed = (word: string) =>
      [...script.preamble, ...lines].some((line) => new RegExp(`\\b${word}[(.);[]`).test(line));
    const imports = importsFor([...script.imports].filter(isUsed), script.usesBrowser);
    const details = issueUrl ? `${literal({ annotation: { type: 'issue', description: issueUrl } })}, ` : '';
    const parameters = script.parameters.size ? `{ ${[...script.parameters].sort().join(', ')} }` : '';
    const own = [...(isUsed('expect') ? ['expect'] : []), ...(script.usesBrowser ? [] : ['test'])];
    const text = [
      ...(own.length ? [importLine(own, '@playwright/test')] : []),
      ...imports.map(([file, names]) => importLine(names, `./fixtures/${file}.js`)),
      '',
      ...script.preamble,
      ...block(
        `test(${string(shorten(oneLine(title), 200) || name)}, ${details}async (${parameters}) => {`,
        lines,
        '});',
      ),
      '',
    ].join('\n');

    const test = path.posix.join(tests, `${name}.spec.ts`);
    const playwrightConfig = path.posix.join(
      hasPlaywrightConfig ? tests : '',
      hasPlaywrightConfig && !tests ? 'regressions.config.ts' : 'playwright.config.ts',
    );
    const fixtures = [
      ...fixtureFiles(['launch', 'setup', ...imports.map(([file]) => file)]),
      ['settings', settingsFile(project, tests)] as const,
    ];
    return {
      test,
      files: [
        { path: test, text, shared: false },
        { path: playwrightConfig, text: configFile(playwrightConfig, tests), shared: true },
        ...fixtures.map(([file, source]) => ({
          path: path.posix.join(tests, `fixtures/${file}.ts`),
          text: source,
          shared: true,
        })),
      ],
      command: [
        'npx playwright test',
        ...(hasPlaywrightConfig ? ['-c', shellQuote(playwrightConfig)] : []),
        shellQuote(test),
      ].join(' '),
      playwrightConfig,
      steps: [...scenario.setup, ...scenario.main],
      followsFolder: mayLiveInFolder(project),
    };
  });
}

/** Why these steps, which are a whole scenario's in order, cannot be rendered. */
export function unrenderable(steps: Step[], journeys: Journeys): string | undefined {
  const config = { ...configSchema.parse({}), file: '', exists: false, root: '.', locate: () => ({ file: '' }) };
  const lists = { setup: [], main: steps, cleanup: [] };
  const result = orRefusal(() => renderBody({ config, variables: {}, assumed: true }, lists, journeys, []));
  return 'unrenderable' in result ? result.unrenderable : undefined;
}
