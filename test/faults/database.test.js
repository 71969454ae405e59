import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startPostgres } from '../support/postgres.js';
import { fails, holds, verdicts, watchedProject } from './aftermath.js';

const gone = /The database at postgres:.*URL_PASSWORD.* cannot be reached/;
const listed = (steps) => steps.map((step) => `1. ${step}\n`).join('');

describe('PostgreSQL', () => {
  let server;
  before(async () => {
    server = await startPostgres();
  });
  after(() => server.stop());
  const start = `"${process.execPath}" "${import.meta.dirname}/database-app.js"`;
  const onIt = (scenarios, files) =>
    watchedProject({ app: { start, env: { DATABASE_URL: server.url } }, database: server.url }, scenarios, files);

  it('that drops a connection is not held against the app, and hides no failure', async () => {
    const folder = onIt({ a: ['Send GET /drop', holds[1]], b: holds, c: fails });
    const outcome = await folder.verify();
    assert.deepEqual(verdicts(outcome), ['pass blocked', 'pass', 'fail fail']);
    await folder.assertEnded(outcome, 1);
  });

  it('that stops blocks what needs it, in the app and in a query, and later in validate and discover', async () => {
    const queries = ['Query `select 1`', 'Expect row count is 1'];
    const waits = 'Run `touch here; until test -e stopped; do sleep 0.02; done`';
    const files = {
      'qa/journeys/me.md': listed(holds),
      'issue.md': `Error 500\n\n## Steps to reproduce\n\n${listed(holds)}`,
    };
    const folder = onIt({ a: [...holds, ...queries], b: [waits, ...holds], c: queries }, files);
    const { ended } = folder.start();
    await folder.reaches('here');
    await server.stop();
    folder.write('stopped', '');
    const outcome = await ended;
    assert.deepEqual(verdicts(outcome), ['pass', 'blocked', 'blocked']);
    for (const { blockedBy } of outcome.json.scenarios.slice(1)) assert.match(blockedBy.reason, gone);
    await folder.assertEnded(outcome, 3);

    const validated = await folder.start(['validate', '--file', 'issue.md']).ended;
    assert.equal(validated.json.outcome, 'environment-problem');
    assert.match(validated.json.reason, gone);
    const { code, json } = await folder.start(['discover']).ended;
    assert.deepEqual([code, json.walks[0].outcome, json.candidates], [3, 'environment-problem', []]);
  });
});
