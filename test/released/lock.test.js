import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { lockedApp, readSample } from './sample-app.js';

describe('the released contract lock', () => {
  it('is red, and goes green after the fix', async () => {
    const app = lockedApp();
    const { commit } = readSample('lock/7426c9e3a694ca60.lock.json');
    assert.equal(app.firstCommit, commit, 'samples/app is not what it was when the lock was made');
    const status = await app.runJson(['contract', 'status']);
    assert.equal(status.json.status, 'red', status.stderr);

    app.add('fix');
    app.commit('Store new members as pending');
    const { code, json, stderr } = await app.runJson(['contract', 'green']);
    assert.deepEqual([code, json.status], [0, 'green'], stderr);
  });

  it('still locks its files', async () => {
    const app = lockedApp();
    app.write('checks/status.js', '');
    const { json, stderr } = await app.runJson(['contract', 'status']);
    assert.equal(json.status, 'changed', stderr);
  });

  it('still keeps its paths out of bounds', async () => {
    const app = lockedApp();
    app.add('fix');
    app.write('pages/thanks.html', 'Thanks');
    app.commit('Store new members as pending, and edit a page');
    const { code, json, stderr } = await app.runJson(['contract', 'green']);
    assert.equal(code, 1, stderr);
    assert.match(json.reasons.join('\n'), /pages\/thanks\.html/);
  });
});
