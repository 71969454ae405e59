import { describe, it } from 'node:test';
import { commitAll } from '../support/memory.js';
import { project, spec } from '../support/project.js';
import { assertOutputKept } from './released-outputs.js';
import { anyAge, lockedApp, plannedApp, sampleApp } from './sample-app.js';

const passing = ['Run `echo a`', 'Expect output is "a"'];
const failing = ['Run `echo a`', 'Expect output is "b"'];

async function check(name, folder, args, env) {
  assertOutputKept(name, await folder.run([...args, '--json'], env));
}

describe('the released exit codes and JSON fields', () => {
  it('of verify, with a plan', () => check('verify with a plan', plannedApp(), ['verify', 'specs/prose.md']));

  it('of verify, with prose that has no plan', async () => {
    const folder = project({ 'spec.md': spec({ Prose: [...passing, 'It looks right'] }), 'proofgate.yml': '' });
    await check('verify with prose left', folder, ['verify', 'spec.md']);
  });

  it('of verify, with a base', async () => {
    const folder = project({ 'spec.md': spec({ Failing: failing }), 'proofgate.yml': '' });
    const base = commitAll(folder);
    folder.write('notes.txt', 'A change');
    commitAll(folder);
    await check('verify with a base', folder, ['verify', 'spec.md', '--base', base]);
  });

  it('of merge, and of gate after a pass with risks', async () => {
    const manual = [...passing, 'Manual: Look at it'];
    const folder = project({ 'spec.md': spec({ Manual: manual }), 'proofgate.yml': '' });
    await folder.run(['verify', 'spec.md', '--shard', '1/1', '--out', 'shard']);
    await check('merge', folder, ['merge', 'shard', '--state', 'state']);
    await check('gate with risks', folder, ['gate', '--state', 'state']);
    await check('gate that fails on risks', folder, ['gate', '--state', 'state', '--fail-on', 'risks']);
  });

  it('of lint', () => check('lint', sampleApp(), ['lint', 'specs/site.md']));

  it('of bad input', async () => {
    await check('a bad config', project({ 'proofgate.yml': 'no-such-key: 1' }), ['verify']);
    await check('a bad flag', project(), ['verify', '--no-such-flag']);
  });

  it('of plan', async () => {
    await check('plan', plannedApp(), ['plan', 'specs/prose.md']);
    await check('plan with no model', sampleApp(), ['plan', 'specs/prose.md']);
  });

  it('of gate and findings', async () => {
    const app = sampleApp();
    await check('gate with no state', app, ['gate', '--state', 'state']);
    await check('findings with no state', app, ['findings', '--state', 'state']);
    app.add('state', 'state');
    await check('gate', app, ['gate', '--state', 'state', ...anyAge]);
    await check('findings', app, ['findings', '--state', 'state', '--status', 'all']);
    await check('gate with a stale state', app, ['gate', '--state', 'state', ...anyAge, '--commit', 'abcdef0']);
    app.write('state/state.json', app.read('state/state.json').replace('"verdict":"fail"', '"verdict":"pass"'));
    await check('gate with a tampered state', app, ['gate', '--state', 'state']);
    app.write('state/state.json', '{');
    await check('gate with a corrupt state', app, ['gate', '--state', 'state']);
  });

  it('of check-proof', async () => {
    const app = sampleApp();
    await check('check-proof with no proof', app, ['check-proof', 'proof']);
    app.add('proof', 'proof');
    await check('check-proof', app, ['check-proof', 'proof']);
    app.write('proof/app.log', 'Edited');
    await check('check-proof with a tampered proof', app, ['check-proof', 'proof']);
  });

  it('of contract', async () => {
    const folder = project({ 'SPEC.md': spec({ Failing: failing }), 'proofgate.yml': '' });
    commitAll(folder);
    await check('contract red', folder, ['contract', 'red']);
    await check('contract green, refused', folder, ['contract', 'green']);
    await check('contract reopen', folder, ['contract', 'reopen']);
    await check('contract close', folder, ['contract', 'close']);
  });

  it('of hook', async () => {
    const app = lockedApp();
    await check('hook edit, allowed', app, ['hook', 'edit', 'status.js']);
    await check('hook edit, refused', app, ['hook', 'edit', 'SPEC.md']);
    await check('hook install', app, ['hook', 'install']);
  });

  it('of discover', async () => {
    const app = plannedApp();
    const steps = '1. Send GET /api/weather\n2. Expect status is 200\n';
    app.write('qa/journeys/weather.md', `---\nname: weather\ndescription: Ask for the weather.\n---\n\n${steps}`);
    await check('discover', app, ['discover', 'weather']);
  });

  it('of triage', () => check('triage', sampleApp(), ['triage', '--file', 'issue-1.md']));

  it('of init', async () => {
    const folder = project({ 'package.json': '{ "scripts": { "start": "node server.js" } }' });
    commitAll(folder);
    await check('init', folder, ['init', '--uses', 'acme/proofgate@main']);
  });
});
