import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { plannedApp } from './sample-app.js';

const scenarios = ['VS-1', 'VS-REQ-002'];

describe('the released plan', () => {
  it('replays each of its steps with no model', async () => {
    const app = plannedApp();
    const { json, stderr } = await app.runJson(['verify', 'specs/prose.md']);
    assert.equal(json.verdict, 'pass', stderr);
    assert.deepEqual(
      json.plans.map(({ id, source }) => [id, source]),
      scenarios.map((id) => [id, 'committed']),
    );
    const compiledSteps = json.scenarios.flatMap(({ steps }) => steps).filter(({ compiled }) => compiled);
    assert.deepEqual(
      compiledSteps.map(({ text }) => text),
      app.read('specs/prose.plan.md').match(/(?<=^- ).*/gm),
    );
  });

  it('is not stale', async () => {
    const { code, json, stderr } = await plannedApp().runJson(['plan', 'specs/prose.md']);
    assert.equal(code, 0, stderr);
    assert.deepEqual(
      json.scenarios.map(({ id, source }) => [id, source]),
      scenarios.map((id) => [id, 'committed']),
    );
  });
});
