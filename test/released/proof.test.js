import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project } from '../support/project.js';
import { readSample, samplePath } from './sample-app.js';

test('the released proof is intact, with its verdict, and all of it is checked', async () => {
  const { code, json, stderr } = await project().run(['check-proof', samplePath('proof'), '--json']);
  assert.equal(json.status, 'intact', stderr);
  assert.equal(json.verdict, readSample('proof/result.json').verdict);
  assert.equal(code, 1);
  assert.equal(json.files, Object.keys(readSample('proof/manifest.json').files).length);
  assert.equal(json.withheld, 0, 'Expectations that could not be judged again');
  assert.ok(json.claims >= 12, `Only ${json.claims} of 12 expectations were judged again`);
});
