import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { connectToMemory } from './mcp-client.js';
import { assertOutputKept } from './released-outputs.js';
import { readSample, sampleApp, stateKey } from './sample-app.js';

const { history } = readSample('state/state.json');
const releasedFindings = readSample('proof/result.json').findings;

/** A busy machine can slow a page down, which says nothing about ids. */
const withoutTimings = (findings) => findings.filter(({ check }) => check !== 'LCP' && check !== 'INP');

/** Rules and not ids, since a later release may group the findings of a rule in another way. */
const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))].sort();

const label = ({ id, delta, message }) => `${id} ${delta}: ${message}`;

describe('a new run with the released state', () => {
  let app;
  let outcome;
  before(async () => {
    app = sampleApp();
    app.add('state', 'state');
    outcome = await app.runJson(['verify', '--state', 'state', '--out', 'out'], stateKey);
    assert.ok(outcome.json?.memory?.compared, outcome.stderr);
  });

  it('knows each finding again: none is new, regressed or resolved', () => {
    const findings = withoutTimings(outcome.json.findings);
    assert.deepEqual(findings.filter(({ delta }) => delta !== 'STILL_OPEN').map(label), []);
    assert.deepEqual(findings.filter(({ checked }) => checked === false).map(label), [], 'Remembered, and not met');
    assert.deepEqual(rulesOf(findings), rulesOf(releasedFindings));
    assert.equal(outcome.json.memory.unchecked, 0);
  });

  it('goes on failing for the findings that failed a run', () => {
    const failing = (findings) => rulesOf(findings.filter(({ failsRun }) => failsRun));
    assert.deepEqual(failing(outcome.json.findings), failing(releasedFindings));
  });

  it('is added to the history, which keeps the earlier runs', async (t) => {
    const { callTool } = await connectToMemory(t, app);
    const { runs } = await callTool('get_history');
    assert.deepEqual(runs.map(({ at }) => at).toReversed(), [...history.map(({ at }) => at), outcome.json.startedAt]);
  });

  it('has the released fields, in its output and in result.json', () => {
    assertOutputKept('verify in a browser', outcome);
    assertOutputKept('verify in a browser', { ...outcome, json: JSON.parse(app.read('out/result.json')) });
  });
});

describe('the released ids under ignore', () => {
  it('leave their findings out, and no other', async () => {
    const app = sampleApp();
    app.add('ignore');
    const { json, stderr } = await app.runJson(['verify', 'specs/site.md', '--only', 'VS-1', '--only', 'VS-4']);
    assert.ok(json?.findings, stderr);
    const left = withoutTimings(json.findings);
    assert.deepEqual(
      left.map(({ rule, check }) => `${rule}/${check}`),
      ['security/csp'],
      `The config ignores all but the missing CSP, and these are reported:\n${left.map(label).join('\n')}`,
    );
    assert.deepEqual(rulesOf(json.ignored), rulesOf(releasedFindings.filter(({ rule }) => rule !== 'scenario')));
  });
});
