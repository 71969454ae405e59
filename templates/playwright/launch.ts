// How Playwright starts the app and the browser.
import fs from 'node:fs';
import path from 'node:path';
import type { LaunchOptions, PlaywrightTestConfig } from '@playwright/test';
import { app } from './app.js';
import { settings } from './settings.js';

const names = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'chrome', 'microsoft-edge'];
const macApps = ['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** A Chrome or Chromium that is installed already. With none, Playwright uses its own. */
export function launchOptions(): LaunchOptions {
  const { path: given, args } = settings.browser;
  const onPath = (name: string) => (process.env.PATH ?? '').split(path.delimiter).map((bin) => path.join(bin, name));
  const candidates = given
    ? [path.resolve(process.env.QA_ROOT ?? '.', given), ...onPath(given)]
    : [...names.flatMap(onPath), ...macApps];
  return { executablePath: candidates.find((file) => fs.existsSync(file)) ?? given, args };
}

export function webServer(cwd: string): PlaywrightTestConfig['webServer'] {
  const { setup, start, ready, timeouts } = settings;
  if (!start) return undefined;
  const { port, protocol } = new URL(app.url);
  return {
    command: setup ? `(${setup.script}\n) && (${start.script}\n)` : start.script,
    cwd,
    env: { ...(setup && app.environment(setup)), ...app.environment(start) },
    ...(ready
      ? { url: new URL(app.fill(ready).replace(/^\//, ''), `${app.url}/`).href }
      : { port: Number(port || (protocol === 'https:' ? 443 : 80)) }),
    timeout: timeouts.start + (setup ? 3_600_000 : 0),
    gracefulShutdown: { signal: 'SIGTERM', timeout: 3000 },
  };
}
