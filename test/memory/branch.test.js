import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runAction } from '../support/action-step.js';
import { faults, startGitHubEmulator } from '../support/github-emulator.js';
import { scriptedProject } from '../support/memory.js';

it('the action keeps its memory on a branch, which only the default branch moves, and only forwards', async (t) => {
  const github = await startGitHubEmulator(t);
  const [older, newer] = [await github.commit({ a: '1' }), await github.commit({ a: '2' })];
  await github.commit({ b: '1' }, { branch: 'feature' });
  const pull = await github.api('POST /pulls', { title: 'A change', head: 'feature', base: 'main' });
  const run = (script, { name = 'push', ref = 'main', sha = newer } = {}) => {
    const folder = scriptedProject();
    folder.write('script', script);
    const payload = {
      repository: { default_branch: 'main' },
      pull_request: name === 'pull_request' ? pull : undefined,
    };
    const env = { ...github.env, GITHUB_REF: `refs/heads/${ref}`, GITHUB_SHA: sha };
    return runAction('verify', { workspace: folder.root, event: { name, payload }, inputs: { spec: 'spec.md' }, env });
  };
  const history = async () => {
    const files = await github.files('proofgate/state');
    assert.deepEqual(Object.keys(files), ['state.json']);
    return JSON.parse(files['state.json']).history.map(({ verdict }) => verdict);
  };

  await Promise.all([run('P', { ref: 'feature' }), run('P', { name: 'issue_comment' })]);
  assert.deepEqual(await github.branches(), ['feature', 'main']);
  await run('P', { sha: older });
  await Promise.all([run('P'), run('P')]);
  assert.deepEqual(await history(), ['pass', 'pass', 'pass']);

  const [late, proposed] = await Promise.all([run('F', { sha: older }), run('FP', { name: 'pull_request' })]);
  assert.match(late.warnings.map(({ message }) => message).join(), /has a run of a later commit/);
  assert.deepEqual([proposed.outputs.verdict, await history()], ['fail', ['pass', 'pass', 'pass']]);
  const [comment] = (await github.issue(pull.number)).comments;
  assert.match(
    comment.body,
    /## proofgate: fail\n\n\*\*Do not merge[\s\S]*\*\*Against the baseline: 1 new.\*\*\n\n- NEW, major: VS-1/,
  );

  github.fail(/^GET \/git\/blobs/, faults.hourlyLimit());
  const blind = await run('P');
  assert.deepEqual([blind.status, (await history()).length], [3, 3]);
  assert.match(blind.summary, /Could not fetch the baseline: API rate limit/);
});
