import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { playwrightTest } from '../support/playwright-test.js';
import { config, project, repository, spec } from '../support/project.js';
import { startMailpit, startMysql } from '../support/servers.js';
import { withProject } from './harness.js';

const page = (body) => `<!doctype html><html lang="en"><title>A page</title><main><h1>A page</h1>${body}</main>`;
const mail = 'Send POST /mail with json `{"to": "${email}", "subject": "Hello", "text": "Hi"}`';

it('renders tests that use MySQL, Mailpit and axe, and each can fail', async (t) => {
  const [mysql, mailpit] = await Promise.all([startMysql('create table orders (id int)'), startMailpit()]);
  t.after(() => Promise.all([mysql.stop(), mailpit.stop()]));
  const pair = (name, steps, holds, fails) => ({
    [`${name} holds`]: [...steps, holds],
    [`${name} fails`]: [...steps, `${fails} within 200ms`],
  });
  const folder = project({
    'proofgate.yml': config({
      database: mysql.url,
      inbox: mailpit.url,
      app: { env: { SMTP_PORT: mailpit.smtpPort } },
      'quiet-period': '50ms',
    }),
    'public/good.html': page(''),
    'public/bad.html': page('<button></button>'),
    'spec.md': spec({
      ...pair('MySQL', ['Query `select * from orders`'], 'Expect row count is 0', 'Expect row count is 1'),
      ...pair(
        'Mailpit',
        [mail, 'Wait for email to "${email}"'],
        'Expect email subject is "Hello"',
        'Expect email subject is "Bye"',
      ),
      'axe holds': ['Open /good.html', 'Expect no accessibility violations'],
      'axe fails': ['Open /bad.html', 'Expect no accessibility violations'],
    }),
  });
  const runs = await withProject(folder, ({ scenarios, render, runAll }) =>
    runAll(scenarios.map((scenario) => render(scenario))),
  );
  assert.deepEqual(
    runs.map(({ outcome }) => outcome),
    ['passed', 'failed', 'passed', 'failed', 'passed', 'failed'],
    runs.map(({ output }) => output).join('\n'),
  );
  assert.match(runs[5].message, /button-name/);
});

it('starts the app again after a crash, and blames the test that caused it', async () => {
  const folder = project({
    'proofgate.yml': config(),
    'spec.md': spec({
      crashes: ['Send GET /crash-later', 'Expect status is 200'],
      later: ['Send GET /', 'Expect status is 200'],
    }),
  });
  const tests = await withProject(folder, ({ scenarios, render }) => scenarios.map((scenario) => render(scenario)));
  for (const { path, text } of tests.flatMap(({ files }) => files)) folder.write(path, text);
  fs.symlinkSync(`${repository}/node_modules`, folder.at('node_modules'));
  const { output } = await playwrightTest(folder.root);
  assert.match(output, /Could not check: The app exited with code 1[\s\S]*1 failed\s.*crashes[\s\S]*1 passed/);
});
