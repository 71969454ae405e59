import type { Environment } from '../../app/environment.ts';
import { refuseOutage } from '../../app/outage.ts';
import { describeExit } from '../../app/process-tree.ts';
import { BlockedError } from '../../core/errors.ts';
import type { Regression } from '../../render/regression.ts';
import type { Build } from '../build.ts';
import { runPlaywright } from './playwright-run.ts';
import type { RegressionRun } from './test-process.ts';
import { TestFolder } from './test-process.ts';
import { runWebdriverio } from './webdriverio-run.ts';

/** Runs a rendered test on a fresh start of the app. Throws if the run is cancelled, or an outage lies behind a failure. */
export async function runRegression(build: Build, regression: Regression): Promise<RegressionRun> {
  await build.stopShared();
  const environment = await build.shared();
  const position = environment.log.position;
  const ran = await runOn(environment, regression);
  if (ran.outcome === 'failed') await refuseOutage(environment, position);
  return ran;
}

async function runOn(environment: Environment, regression: Regression): Promise<RegressionRun> {
  const { exit } = environment.app;
  if (exit) return { outcome: 'error', reason: `The app ${describeExit(exit)} before the test began.`, output: '' };
  const folder = new TestFolder(environment);
  try {
    if (regression.framework === 'WebdriverIO') return await runWebdriverio(folder, environment, regression);
    const [ran] = await runPlaywright(folder, [regression]);
    return ran as RegressionRun;
  } catch (error) {
    if (!(error instanceof BlockedError) || environment.options.signal.aborted) throw error;
    return { outcome: 'error', reason: error.message, output: '' };
  } finally {
    await folder.remove();
  }
}
