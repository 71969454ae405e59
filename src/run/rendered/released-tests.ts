/** Tests that the first release wrote. They import fixtures of their own, which the project holds and we no longer make. */

import fs from 'node:fs';
import path from 'node:path';
import { builtFile } from '../../core/package-files.ts';
import type { TestFile } from '../../core/validation.ts';
import { stringCode } from '../../render/code.ts';
import type { Regression } from '../../render/regression.ts';
import { runtimeFolder } from '../../render/runtime-files.ts';

export function isReleasedTest(text: string): boolean {
  return !text.includes(` from './${runtimeFolder}/`);
}

/** Their fixtures give no code, so only the words of an error can tell a lost browser or a bad selector from the app's fault. */
export function releasedTestBlamesApp(message: string): boolean {
  return !/^(Error: )?Could not check: |^(Reference|Type|Syntax|Range)Error|^.*(has been closed|(Target|Page) crashed|while parsing (css )?selector|Unknown key|Network.getResponseBody|body is unavailable)/.test(
    message,
  );
}

/** What such a test needs beside it. Each file is taken from the first of these checkouts that has it. */
export function releasedFixtures({ playwrightConfig }: Regression, tests: string, roots: string[]): TestFile[] {
  const found = roots.flatMap((root) =>
    fs.globSync('{fixtures/*.ts,device/*.mts}', { cwd: path.join(root, tests) }).map((name) => ({
      path: path.posix.join(tests, name.replaceAll(path.sep, '/')),
      text: fs.readFileSync(path.join(root, tests, name), 'utf8'),
    })),
  );
  const files = [...Map.groupBy(found, (file) => file.path).values()].flatMap((same) => same.slice(0, 1));
  const pg = `module.exports = require(${stringCode(builtFile('runtime/vendor/pg.cjs'))});`;
  const own = playwrightConfig
    ? [
        { path: playwrightConfig, text: configText(`./${path.posix.join(tests, '.')}`) },
        { path: 'node_modules/pg/index.js', text: pg },
      ]
    : [];
  return [...files, ...own].map((file) => ({ ...file, role: 'generated' }));
}

/** For an app that is running already. */
const configText = (tests: string) => `import { app } from ${stringCode(`${tests}/fixtures/app.js`)};
import { launchOptions } from ${stringCode(`${tests}/fixtures/launch.js`)};

export default {
  testDir: ${stringCode(tests)},
  globalSetup: ${stringCode(`${tests}/fixtures/setup.ts`)},
  timeout: 600_000,
  expect: { timeout: app.timeouts.step },
  use: {
    baseURL: app.url || undefined,
    actionTimeout: app.timeouts.step,
    navigationTimeout: 2 * app.timeouts.step,
    launchOptions: launchOptions(),
  },
};
`;
