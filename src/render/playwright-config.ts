import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../config/load.ts';
import type { TestFile } from '../core/validation.ts';
import { stringCode } from './code.ts';
import { runtimeFolder } from './runtime-files.ts';

const mark = '// Written by proofgate.';

/** It goes in the project's root if that has none. */
export function playwrightConfigFile(tests: string, hasOwnConfig: boolean): TestFile {
  const file = !hasOwnConfig
    ? 'playwright.config.ts'
    : tests
      ? `${tests}/playwright.config.ts`
      : 'regressions.config.ts';
  const testDir = hasOwnConfig || !tests ? '.' : `./${tests}`;
  const text = `${mark} The tests start the app and the browser themselves.
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: ${stringCode(testDir)},
  // The tests share one app, with its database and inbox.
  workers: 1,
  // The runtime is JavaScript already.
  build: { external: ['**/${runtimeFolder}/**/*.cjs'] },
});
`;
  return { path: file, text, role: 'config' };
}

/** A config that came with an earlier test serves this one too. Those of the first release are known by their fixtures. */
export function hasOwnPlaywrightConfig({ root }: Config): boolean {
  return fs.globSync('playwright.config.*', { cwd: root }).some((name) => {
    const text = fs.readFileSync(path.join(root, name), 'utf8');
    return !text.startsWith(mark) && !/\{ launchOptions, webServer \} from '.*fixtures\/launch\.js'/.test(text);
  });
}
