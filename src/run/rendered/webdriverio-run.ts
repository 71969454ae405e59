/** Runs a rendered WebdriverIO test with Node's own runner. */

import fs from 'node:fs';
import type { Environment } from '../../app/environment.ts';
import { describeExit } from '../../app/process-tree.ts';
import type { StepLogLine } from '../../config/test-protocol.ts';
import { optionalPackage } from '../../core/system/unbundled-packages.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { oneLine } from '../../core/text/wording.ts';
import type { Regression } from '../../render/regression.ts';
import type { Step } from '../../steps/step.ts';
import type { RegressionRun, TestFolder, TestVerdict } from './test-process.ts';

const timeoutMs = 900_000;

export async function runWebdriverio(
  folder: TestFolder,
  environment: Environment,
  regression: Regression,
): Promise<RegressionRun> {
  const { config } = environment.options;
  const stepLog = folder.place('.steps.jsonl');
  fs.writeFileSync(stepLog, '');
  folder.write(regression.files);
  fs.symlinkSync(await optionalPackage('webdriverio', config.root), folder.place('node_modules/webdriverio'), 'dir');
  const argv = [process.execPath, '--test', '--test-reporter=spec', regression.test];
  const env = { QA_APPIUM_URL: config.mobile?.server ?? '', QA_STEP_LOG: stepLog };
  const { output, exit } = await folder.run(argv, env, timeoutMs);
  const backendExit = environment.app.exit;
  if (!exit) return { outcome: 'error', reason: `It did not finish in ${formatDuration(timeoutMs)}.`, output };
  if (backendExit)
    return { outcome: 'error', reason: `The backend ${describeExit(backendExit)} during the test.`, output };
  const lines = fs.readFileSync(stepLog, 'utf8').split('\n').filter(Boolean);
  const logged = lines.map((line): StepLogLine => JSON.parse(line));
  return { ...verdictOf(regression.steps, logged, exit.code === 0, folder.clean), output };
}

function verdictOf(
  steps: Step[],
  logged: StepLogLine[],
  succeeded: boolean,
  clean: (text: string) => string,
): TestVerdict {
  const error = (reason: string): TestVerdict => ({ outcome: 'error', reason: oneLine(clean(reason)) });
  const index = logged.findIndex(({ outcome }) => outcome !== 'passed');
  const [step, stop] = [steps[index], logged[index]];
  if (!stop) {
    if (!succeeded) return error('The test failed outside its steps.');
    return logged.length < steps.length ? error('The test passed without its steps.') : { outcome: 'passed' };
  }
  if (!step) return error(`Only the clean-up failed: ${stop.message}`);
  if (stop.outcome === 'unchecked') return error(`"${step.text}" could not be checked: ${stop.message}`);
  return { outcome: 'failed', step, message: clean(stop.message) };
}
