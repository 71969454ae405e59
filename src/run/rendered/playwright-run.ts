/** Runs rendered tests with Playwright's own runner, against an app that we started. */

import fs from 'node:fs';
import path from 'node:path';
import { describeExit } from '../../app/process-tree.ts';
import { packageEntry } from '../../core/system/unbundled-packages.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Regression } from '../../render/regression.ts';
import type { TestReport } from './playwright-report.ts';
import { readPlaywrightReport } from './playwright-report.ts';
import { isReleasedTest, releasedTestBlamesApp } from './released-tests.ts';
import type { RegressionRun, TestFolder, TestVerdict } from './test-process.ts';

/** A little over the limit that a test gives itself. */
const limitMs = 660_000;

/** Several tests of one project, one after another in one start of the runner. */
export async function runPlaywright(folder: TestFolder, regressions: Regression[]): Promise<RegressionRun[]> {
  const playwright = path.dirname(await packageEntry('@playwright/test'));
  // Without it, a package.json above the temporary folder would decide how the tests load.
  folder.write([{ path: 'package.json', text: '{}' }, ...regressions.flatMap(({ files }) => files)]);
  fs.symlinkSync(playwright, folder.place('node_modules/@playwright/test'), 'dir');
  const reportFile = folder.place('.report.json');
  const config = regressions[0]?.playwrightConfig ?? '';
  const argv = [process.execPath, path.join(playwright, 'cli.js'), 'test', '--config', config, '--reporter=list,json'];
  const env = {
    PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile,
    PLAYWRIGHT_NO_COPY_PROMPT: '1',
    PWTEST_CACHE_DIR: path.dirname(folder.place('.tmp/any')),
    FORCE_COLOR: '0',
  };
  const timeoutMs = limitMs * regressions.length;
  const { output, exit } = await folder.run(argv, env, timeoutMs);
  const report = exit && readPlaywrightReport(reportFile);
  if (report) return regressions.map((regression) => ({ ...verdictOf(regression, report, folder.clean), output }));
  const problem = exit ? `${describeExit(exit)} and wrote no report` : `did not finish in ${formatDuration(timeoutMs)}`;
  return regressions.map(() => ({ outcome: 'error', reason: `Playwright ${problem}.`, output }));
}

function verdictOf(
  { test, steps, files }: Regression,
  report: TestReport,
  clean: (text: string) => string,
): TestVerdict {
  const error = (reason: string, detail?: string): TestVerdict => ({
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
  const isReleased = isReleasedTest(files.find((file) => file.path === test)?.text ?? '');
  const isTheApps = isReleased ? releasedTestBlamesApp(message) : result.firstOutcome === 'failed';
  return isTheApps
    ? { outcome: 'failed', step, message }
    : error(`"${clean(step.text)}" could not be checked`, message);
}
