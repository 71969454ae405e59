/** A folder in which Playwright's own runner can run rendered tests, and what its report says. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { packageEntry } from './runtime-package.ts';

export interface TestResult {
  /** Relative to the folder of tests. */
  file: string;
  status: string;
  /** The outermost steps that began. */
  steps: { title: string; error?: string }[];
  errors: string[];
}

export interface TestReport {
  tests: TestResult[];
  /** Those of no test, such as a file that does not load. */
  errors: string[];
}

export class PlaywrightProject {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-regression-')));
  readonly #report = path.join(this.folder, '.report.json');

  /** Writes the files beside our own Playwright, and gives the command that runs every test among them. */
  async stage(
    files: { path: string; text: string }[],
    config: string,
  ): Promise<{ argv: string[]; env: Record<string, string> }> {
    const playwright = path.dirname(await packageEntry('@playwright/test'));
    const pg = pathToFileURL(path.join(import.meta.dirname, 'vendor/pg.js')).href;
    const own = [
      // Without it, a package.json above the temporary folder would decide how the tests load.
      { path: 'package.json', text: '{}' },
      { path: 'node_modules/pg/package.json', text: '{ "type": "module", "exports": "./index.js" }' },
      { path: 'node_modules/pg/index.js', text: `export { default } from ${JSON.stringify(pg)};` },
    ];
    for (const file of [...own, ...files]) fs.writeFileSync(this.#place(file.path), file.text);
    fs.symlinkSync(playwright, this.#place('node_modules/@playwright/test'), 'dir');
    const temporary = path.dirname(this.#place('.tmp/any'));
    return {
      argv: [process.execPath, path.join(playwright, 'cli.js'), 'test', '--config', config, '--reporter=list,json'],
      env: {
        PLAYWRIGHT_JSON_OUTPUT_FILE: this.#report,
        PLAYWRIGHT_NO_COPY_PROMPT: '1',
        PWTEST_CACHE_DIR: temporary,
        FORCE_COLOR: '0',
      },
    };
  }

  /** Undefined when the runner wrote none. */
  report(): TestReport | undefined {
    let report: JSONReport;
    try {
      report = JSON.parse(fs.readFileSync(this.#report, 'utf8'));
    } catch {
      return undefined;
    }
    return { tests: report.suites.flatMap(resultsIn), errors: report.errors.map(({ message = '' }) => message) };
  }

  async remove(): Promise<void> {
    await fs.promises.rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }

  #place(name: string): string {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }
}

function resultsIn({ specs, suites = [] }: JSONReportSuite): TestResult[] {
  const own = specs.flatMap(({ file, tests }) =>
    tests
      .flatMap(({ results }) => results)
      .map(({ status = 'skipped', steps = [], errors }) => ({
        file,
        status,
        steps: steps.map(({ title, error }) => ({ title, error: error && (error.message ?? error.value ?? '') })),
        errors: errors.map(({ message }) => message),
      })),
  );
  return [...own, ...suites.flatMap(resultsIn)];
}
