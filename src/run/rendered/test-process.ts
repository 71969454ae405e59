/** What running a rendered test takes in either framework: a folder of its own, and the way to the app that we started. */

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { runCommand } from '../../app/command.ts';
import type { Environment } from '../../app/environment.ts';
import type { ProcessExit } from '../../app/process-tree.ts';
import { serviceUrlVariable } from '../../config/app-config.ts';
import { inheritedEnvironment } from '../../core/system/environment-variables.ts';
import { shellQuote } from '../../steps/shell.ts';
import type { Step } from '../../steps/step.ts';

export type TestVerdict =
  | { outcome: 'passed' }
  /** The step is one of the scenario's own: the `Follow`, for a failure inside a journey. */
  | { outcome: 'failed'; step: Step; message: string }
  /** The run says nothing about the app. */
  | { outcome: 'error'; reason: string };

export type RegressionRun = TestVerdict & { output: string };

export class TestFolder {
  readonly path = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-regression-')));
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** Makes the folders above it. */
  place(name: string): string {
    const file = path.join(this.path, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }

  write(files: { path: string; text: string }[]): void {
    for (const file of files) fs.writeFileSync(this.place(file.path), file.text);
  }

  /** Redacted, and with paths as they will be in the project. */
  readonly clean = (text: string): string =>
    this.#environment.options.redactor.text(stripVTControlCharacters(text).replaceAll(`${this.path}/`, ''));

  /** The inbox goes to the test, so no step can read mail there afterwards. `ending` is undefined when time ran out. */
  async run(
    argv: string[],
    env: Record<string, string>,
    timeoutMs: number,
  ): Promise<{ output: string; exit?: ProcessExit }> {
    const { config, signal } = this.#environment.options;
    signal.throwIfAborted();
    await this.#environment.mail.close();
    // A runner's own variables could change its reporter, send the test to a browser elsewhere, or start no test at all.
    const inherited = Object.entries(inheritedEnvironment(config.secrets)).filter(
      ([name]) =>
        config.secrets.includes(name) ||
        !/^(PW|PLAYWRIGHT_(?!BROWSERS_PATH)|QA_|NO_COLOR$|NODE_TEST_CONTEXT$)/.test(name),
    );
    const script = argv.map(shellQuote).join(' ');
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env: { ...env, ...this.#appVariables() } },
      { cwd: this.path, env: Object.fromEntries(inherited), onOutput: () => {}, timeoutMs, signal },
    );
    await tree.stop();
    return { output: this.clean(observation.output), exit: timedOut ? undefined : tree.exit };
  }

  async remove(): Promise<void> {
    await fs.promises.rm(this.path, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }

  #appVariables(): Record<string, string> {
    const { placeholders, ours, options } = this.#environment;
    const { values, services } = placeholders;
    return {
      BASE_URL: values.url,
      QA_ROOT: options.config.root,
      QA_SCRATCH: values.scratch,
      QA_PORT: String(values.port),
      // An app that we did not start knows no port of our choosing, so an inbox there would stay empty.
      QA_SMTP_PORT: ours ? String(values['smtp.port']) : '',
      ...Object.fromEntries([...services].map(([name, { url }]) => [serviceUrlVariable(name), url])),
    };
  }
}
