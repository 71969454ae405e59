import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { connectToMemory } from './mcp-client.js';
import { anyAge, readSample, sampleApp, stateKey } from './sample-app.js';

const { history, ledger } = readSample('state/state.json');

const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));

describe('the released state', () => {
  let app;
  before(() => {
    app = sampleApp();
    app.add('state', 'state');
  });

  it('gives gate the verdict of its last run, under the same signature', async () => {
    const { code, json, stderr } = await app.runJson(['gate', '--state', 'state', ...anyAge], stateKey);
    const { run, at, commit } = history.at(-1);
    assert.equal(code, 1, stderr);
    assert.partialDeepStrictEqual(json, { status: 'fail', run, at, commit, signature: 'checked' });
  });

  it('gives findings each one that it holds, with its standing and its age', async () => {
    const { code, json, stderr } = await app.runJson(['findings', '--state', 'state', '--status', 'all']);
    assert.equal(code, 0, stderr);
    for (const stored of ledger.findings) {
      const listed = json.findings.find(({ id }) => id === stored.id);
      assert.ok(listed, `The finding ${stored.id} is gone: ${stored.message}`);
      const kept = ['id', 'rule', 'severity', 'status', 'gating', 'openedAt'];
      assert.deepEqual(pick(listed, kept), pick(stored, kept));
    }
  });

  it('gives the MCP server each run, scenario and quarantine', async (t) => {
    const { callTool } = await connectToMemory(t, app);
    assert.partialDeepStrictEqual(await callTool('get_history'), {
      runs: history.toReversed().map((run) => pick(run, ['run', 'at', 'commit', 'verdict', 'scenarios', 'passed'])),
    });
    assert.partialDeepStrictEqual(await callTool('get_profile'), {
      scenarios: ledger.scenarios.map((scenario) => pick(scenario, ['spec', 'id', 'title'])),
    });
    assert.partialDeepStrictEqual(await callTool('get_quarantine'), {
      quarantine: ledger.quarantine.map((entry) => pick(entry, ['spec', 'id', 'since', 'until'])),
    });
  });
});
