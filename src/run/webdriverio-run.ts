/** Runs a rendered WebdriverIO test with Node's own runner. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { runCommand } from '../app/command.ts';
import { describeExit } from '../app/process-tree.ts';
import { formatDuration } from '../core/duration.ts';
import { inheritedEnvironment } from '../core/environment-variables.ts';
import { BlockedError } from '../core/errors.ts';
import { optionalPackage } from '../probes/runtime-package.ts';
import type { Regression } from '../render/playwright/regression.ts';
import { shellQuote } from '../steps/shell.ts';
import type { Step } from '../steps/step.ts';
import type { Environment } from './environment.ts';
import type { RegressionRun } from './regression-run.ts';
import type { RunContext } from './run-context.ts';

const timeoutMs = 900_000;

/** A line of the file that the fixtures keep, for each step that ended. */
interface Noted {
  outcome: 'passed' | 'failed' | 'unchecked';
  message: string;
}

/** Throws if the run is cancelled. */
export async function runWebdriverio(
  { config, redactor, signal }: RunContext,
  environment: Environment,
  { test, files, steps }: Regression,
): Promise<RegressionRun> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-regression-')));
  const place = (name: string) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    return path.join(folder, name);
  };
  const clean = (text: string) => redactor.text(stripVTControlCharacters(text).replaceAll(`${folder}/`, ''));
  try {
    signal.throwIfAborted();
    const stepLog = '.steps.jsonl';
    for (const file of [...files, { path: stepLog, text: '' }]) fs.writeFileSync(place(file.path), file.text);
    fs.symlinkSync(await optionalPackage('webdriverio', config.root), place('node_modules/webdriverio'), 'dir');
    const { url, port, scratch } = environment.placeholders.values;
    const env = {
      ...{ BASE_URL: url, QA_PORT: String(port), QA_SCRATCH: scratch, QA_ROOT: config.root },
      ...{ QA_APPIUM_URL: config.mobile?.server ?? '', QA_STEP_LOG: place(stepLog) },
    };
    // Node's runner starts no test if it takes itself to be inside one.
    const { NODE_TEST_CONTEXT: _, ...inherited } = inheritedEnvironment(config.secrets);
    const script = [process.execPath, '--test', '--test-reporter=spec', test].map(shellQuote).join(' ');
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env },
      { cwd: folder, env: inherited, onOutput: () => {}, timeoutMs, signal },
    );
    await tree.stop();
    const output = clean(observation.output);
    const { exit } = environment.app;
    if (timedOut) return { outcome: 'error', reason: `It did not finish in ${formatDuration(timeoutMs)}.`, output };
    if (exit) return { outcome: 'error', reason: `The backend ${describeExit(exit)} during the test.`, output };
    const lines = fs.readFileSync(place(stepLog), 'utf8').split('\n').filter(Boolean);
    const noted = lines.map((line): Noted => JSON.parse(line));
    return { ...outcomeOf(steps, noted, observation.exitCode === 0, clean), output };
  } catch (error) {
    if (error instanceof BlockedError && !signal.aborted)
      return { outcome: 'error', reason: error.message, output: '' };
    throw error;
  } finally {
    await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

function outcomeOf(steps: Step[], noted: Noted[], succeeded: boolean, clean: (text: string) => string) {
  const error = (reason: string) => ({ outcome: 'error', reason: clean(reason).split('\n')[0] ?? '' }) as const;
  const index = noted.findIndex(({ outcome }) => outcome !== 'passed');
  const [step, stop] = [steps[index], noted[index]];
  if (!stop) {
    if (!succeeded) return error('The test failed outside its steps.');
    return noted.length < steps.length ? error('The test passed without its steps.') : ({ outcome: 'passed' } as const);
  }
  if (!step) return error(`Only the clean-up failed: ${stop.message}`);
  if (stop.outcome === 'unchecked') return error(`"${step.text}" could not be checked: ${stop.message}`);
  return { outcome: 'failed', step, message: clean(stop.message) } as const;
}
