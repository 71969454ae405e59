/** Runs rendered tests with Playwright's own runner, against an app that we started. */
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { runCommand } from '../app/command.ts';
import { describeExit } from '../app/process-tree.ts';
import { formatDuration } from '../core/duration.ts';
import { inheritedEnvironment } from '../core/environment-variables.ts';
import { BlockedError } from '../core/errors.ts';
import { PlaywrightProject, type TestReport } from '../probes/playwright-project.ts';
import type { Regression } from '../render/playwright/regression.ts';
import { shellQuote } from '../steps/shell.ts';
import type { Step } from '../steps/step.ts';
import type { Environment } from './environment.ts';
import type { RunContext } from './run-context.ts';

type Outcome =
  | { outcome: 'passed' }
  /** The step is one of the scenario's own: the `Follow`, for a failure inside a journey. */
  | { outcome: 'failed'; step: Step; message: string }
  /** The run says nothing about the app. */
  | { outcome: 'error'; reason: string };

export type RegressionRun = Outcome & { output: string };

/** A little over the limit that the rendered config gives a test. */
const limitMs = 660_000;

/** A fixture's own word for it, a mistake in the test's code, a bad selector, or a lost browser or body. */
const notTheApp =
  /^(Error: )?Could not check: |^(Reference|Type|Syntax|Range)Error|^.*(has been closed|(Target|Page) crashed|while parsing (css )?selector|Unknown key|Network.getResponseBody|body is unavailable)/;

/** The environment's inbox goes to the test, so no step can read mail there afterwards. Throws if the run is cancelled. */
export async function runRegression(
  run: RunContext,
  environment: Environment,
  regression: Regression,
): Promise<RegressionRun> {
  const [result] = await runRegressions(run, environment, [regression]);
  return result as RegressionRun;
}

/** Several tests of one project, one after another in one start of the runner. */
export async function runRegressions(
  run: RunContext,
  environment: Environment,
  regressions: Regression[],
): Promise<RegressionRun[]> {
  const { config, redactor, signal } = run;
  const { values } = environment.placeholders;
  const project = new PlaywrightProject();
  const clean = (text: string) => redactor.text(readable(text).replaceAll(`${project.folder}/`, ''));
  const allFail = (reason: string, output = '') =>
    regressions.map(() => ({ outcome: 'error', reason, output }) as const);
  try {
    signal.throwIfAborted();
    if ((URL.parse(values.url)?.pathname ?? '/') !== '/' && !regressions.every(({ followsFolder }) => followsFolder))
      return allFail('The app lives under a folder, which the test does not know. Give its address as "app.url".');
    if (environment.app.exit) return allFail(`The app ${describeExit(environment.app.exit)} before the test began.`);
    const staged = await project.stage(
      regressions.flatMap(({ files }) => files),
      regressions[0]?.playwrightConfig ?? '',
    );
    await environment.mail.close();
    const script = staged.argv.map(shellQuote).join(' ');
    // Playwright's own variables could change the reporter, or send the test to a browser elsewhere.
    const inherited = Object.entries(inheritedEnvironment(config.secrets)).filter(
      ([name]) => config.secrets.includes(name) || !/^(PW|PLAYWRIGHT_(?!BROWSERS_PATH)|NO_COLOR$)/.test(name),
    );
    // An app that we did not start knows no port of our choosing, so an inbox there would stay empty.
    const app = {
      ...{ BASE_URL: values.url, QA_ROOT: config.root, QA_SCRATCH: values.scratch },
      ...{ QA_PORT: String(values.port), QA_SMTP_PORT: environment.ours ? String(values['smtp.port']) : '' },
    };
    const timeoutMs = limitMs * regressions.length;
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env: { ...staged.env, ...app } },
      { cwd: project.folder, env: Object.fromEntries(inherited), onOutput: () => {}, timeoutMs, signal },
    );
    await tree.stop();
    const output = clean(observation.output);
    if (timedOut || !tree.exit) return allFail(`Playwright did not finish in ${formatDuration(timeoutMs)}.`, output);
    const report = project.report();
    if (!report) return allFail(`Playwright ${describeExit(tree.exit)} and wrote no report.`, output);
    return regressions.map((regression) => ({ ...outcomeOf(regression, report, clean), output }));
  } catch (error) {
    if (error instanceof BlockedError && !signal.aborted) return allFail(error.message);
    throw error;
  } finally {
    await project.remove();
  }
}

/** A call log spells a fixture's locator out in thousands of characters, with its names encoded past redaction. */
function readable(text: string): string {
  return stripVTControlCharacters(text).replace(/(locator|getBy\w+)\((?=.*sight=).*/g, "the step's target");
}

function outcomeOf({ test, steps }: Regression, report: TestReport, clean: (text: string) => string): Outcome {
  const error = (reason: string, detail?: string): Outcome => ({
    outcome: 'error',
    reason: detail ? `${reason}: ${clean(detail).split('\n')[0]}` : `${reason}.`,
  });
  if (report.errors.length) return error('Playwright could not run the test', report.errors[0]);
  const [result, ...others] = report.tests.filter(({ file }) => file === path.posix.basename(test));
  if (!result || others.length) return error('Playwright did not run the test exactly once');
  const own = result.steps.slice(0, steps.length);
  const index = own.findIndex((step) => step.error !== undefined);
  if (result.status === 'passed')
    return own.length === steps.length && index < 0
      ? { outcome: 'passed' }
      : error('The test passed without its steps');
  if (result.status !== 'failed') return error(`The test ended as "${result.status}"`, result.errors[0]);
  const step = steps[index];
  if (!step) {
    const titles = result.steps.flatMap((later) => (later.error === undefined ? [] : clean(later.title)));
    return titles.length
      ? error(`Only the clean-up failed, at: ${titles.join('; ')}`)
      : error('The test failed outside its steps', result.errors[0]);
  }
  const message = clean(own[index]?.error ?? '');
  return notTheApp.test(message)
    ? error(`"${clean(step.text)}" could not be checked`, message)
    : { outcome: 'failed', step, message };
}
