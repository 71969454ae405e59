import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { runAct } from '../../support/act.js';
import { hostedExample, shippedWorkflow, trackedExample } from '../../support/issue-loop.js';

it("discovery finds the example's double submit and its lost emoji, and nothing else", async () => {
  const folder = trackedExample({ regions: {}, discovery: { variations: 10 } });
  const { json, stderr } = await folder.run(['discover', 'reply', '--json', '--seed', '2'], {
    FAULT: 'double-submit,lost-emoji',
  });
  assert.deepEqual([json.candidates.map(({ kind }) => kind), json.unconfirmed], [['double', 'garbled'], []], stderr);
});

it('the shipped workflow takes a fault of one region through triage and validate to a red test', async (t) => {
  const { github, folder, env } = await hostedExample(t, { discovery: { variations: 0 } });
  for (const name of ['reply', 'subscribe']) fs.rmSync(folder.at(`journeys/${name}.md`));
  folder.write('.github/workflows/discover.yml', shippedWorkflow('discover.yml'));
  const event = { name: 'workflow_dispatch', payload: { repository: { default_branch: 'main' } } };
  const { jobs, log } = await runAct({ workspace: folder.root, event, env: { ...env, FAULT: 'german-archive' } });
  assert.deepEqual(jobs, { discover: 'success', validate: 'success' }, log);
  const { title, body, labels } = await github.issue(1);
  assert.deepEqual([title, labels], ['/archive shows "NaN" in the region de', ['bug', 'bug-confirmed']], log);
  assert.match(body, /1\. Use region "de"[\s\S]*\| de \| desktop \|[\s\S]*\[Evidence\]/);
  const [pull] = await github.pulls();
  assert.match(pull.body, /failed, in 3 runs out of 3/);
  assert.match((await github.files(pull.head))['qa/regressions/issue-1.spec.ts'], /useRegion\('de'\)/);
});
