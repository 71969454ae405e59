import { defineConfig } from '@playwright/test';
import { app } from './qa/regressions/fixtures/app.js';
import { launchOptions, webServer } from './qa/regressions/fixtures/launch.js';

export default defineConfig({
  testDir: './qa/regressions',
  globalSetup: './qa/regressions/fixtures/setup.ts',
  // The tests share one app, with its database and inbox.
  workers: 1,
  // Each step has a time limit of its own.
  timeout: 600_000,
  expect: { timeout: app.timeouts.step },
  use: {
    baseURL: app.url || undefined,
    actionTimeout: app.timeouts.step,
    navigationTimeout: 2 * app.timeouts.step,
    launchOptions: launchOptions(),
  },
  // With BASE_URL set, the tests run against that app and none is started.
  webServer: process.env.BASE_URL ? undefined : webServer('.'),
});
