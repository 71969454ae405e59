import { defineConfig } from '@playwright/test';

const { APP_ROOT, APP_START, APP_READY, PORT, BROWSER, EVIDENCE, SCRATCH } = process.env;

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  outputDir: `${SCRATCH}/results`,
  reporter: [['list'], ['html', { open: 'never', outputFolder: `${SCRATCH}/report` }]],
  globalSetup: './inbox.js',
  webServer: { command: APP_START, cwd: APP_ROOT, url: `http://127.0.0.1:${PORT}${APP_READY}`, timeout: 120_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    video: EVIDENCE ? 'on' : 'off',
    launchOptions: { executablePath: BROWSER, args: JSON.parse(process.env.BROWSER_ARGS) },
  },
});
