import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { stringify } from 'yaml';
import { config, isRunning, offlineBrowser, project, spec } from '../../support/project.js';
import { repositoryWith, smallServer } from './repository.js';

const statuses = ({ checks }) => checks.map(({ name, status }) => `${name} ${status}`).join(', ');
const check = ({ checks }, wanted) => checks.find(({ name }) => name === wanted);
const noBrowser = { browser: { path: 'no-browser' } };

describe('doctor', { concurrency: 2 }, () => {
  it('finds nothing wrong after init, and leaves nothing running', async () => {
    const app = repositoryWith({ 'server.js': smallServer });
    await app.init();
    app.write('proofgate.yml', app.read('proofgate.yml') + stringify({ browser: offlineBrowser }));
    const { code, json } = await app.run(['doctor', '--json']);
    assert.equal(statuses(json), 'node ok, browser ok, config ok, app ok, database ok, inbox ok, key note');
    assert.equal(code, 0);
    assert.ok(!isRunning(Number(app.read('.proofgate/pid'))));
  });

  it('shows why the app did not start, without its secrets', async () => {
    const app = { start: 'echo "no entry for $PASSWORD"; exit 1' };
    const { run } = project({ 'proofgate.yml': config({ app, secrets: ['PASSWORD'], ...noBrowser }) });
    const env = { PASSWORD: 'hunter2-hunter2', ANTHROPIC_API_KEY: 'sk-test-0123456789' };
    const { code, stdout, stderr } = await run(['doctor'], env);
    assert.equal(code, 3);
    assert.match(stdout, /problem +browser .*\n +Fix: Correct "browser.path"/);
    assert.match(stdout, /problem +app .*exited[\s\S]*\| no entry for .*\n +Fix: Check "app.start"/);
    assert.match(stdout, /not checked +database.*\nnot checked +inbox.*\nok +key/);
    assert.doesNotMatch(stdout + stderr, /hunter2|sk-test/);
  });

  it('finds a missing database, and an inbox that a spec reads and the app is not given', async () => {
    const { run } = project({
      'proofgate.yml': stringify({ database: 'sqlite:none.db', specs: 'spec.md', ...noBrowser }),
      'spec.md': spec({ Mail: ['Expect no email to "a@example.com"'] }),
    });
    const { code, json } = await run(['doctor', '--json']);
    assert.equal(code, 3);
    assert.match(statuses(json), /database problem, inbox problem/);
    assert.match(check(json, 'database').fix, /^Point "database" at/);
  });

  it('exits 2 for a journey that does not read, and starts nothing', async () => {
    const { run } = project({ 'proofgate.yml': config(noBrowser), 'qa/journeys/empty.md': '# Empty' });
    const { code, json } = await run(['doctor', '--json']);
    assert.equal(code, 2);
    assert.match(statuses(json), /config problem, app not-checked/);
    assert.match(check(json, 'config').detail, /empty.md:1: The journey has no steps/);
  });
});
