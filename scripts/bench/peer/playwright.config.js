import { defineConfig } from '@playwright/test';

const { APP_ROOT, APP_PORT, BROWSER, EVIDENCE, SCRATCH } = process.env;

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  outputDir: `${SCRATCH}/results`,
  reporter: [['list'], ['html', { open: 'never', outputFolder: `${SCRATCH}/report` }]],
  globalSetup: './inbox.js',
  webServer: { command: 'node server.js', cwd: APP_ROOT, wait: { stdout: /Low Tide is at/ }, env: { PORT: APP_PORT } },
  use: {
    baseURL: `http://127.0.0.1:${APP_PORT}`,
    video: EVIDENCE ? 'on' : 'off',
    launchOptions: { executablePath: BROWSER, args: JSON.parse(process.env.BROWSER_ARGS) },
  },
});
