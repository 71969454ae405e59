import assert from 'node:assert/strict';
import { test } from 'node:test';
import { echoApp, openPullRequest, passingSpec, passingSteps, specOf } from './pull-request.js';
import { runStep } from './step.js';

test('a merge takes the latest attempt of each shard, and is blocked until it has them all', async (t) => {
  const flaky = ['Run `cat mood`', 'Expect output is "good"'];
  const pullRequest = await openPullRequest(t, {
    files: { ...echoApp, 'spec.md': specOf(passingSteps, flaky), mood: 'bad' },
  });
  const shard = (part, attempt = '1') =>
    runStep(pullRequest, { spec: 'spec.md', shard: part }, { env: { GITHUB_RUN_ATTEMPT: attempt } });
  const merge = () => runStep(pullRequest, { mode: 'merge' });

  const none = await merge();
  assert.deepEqual([none.status, none.result.reasons[0]], [3, 'No shard left a proof. Their logs say why.']);
  assert.equal((await shard('1/3')).status, 0);
  const empty = await shard('3/3');
  assert.deepEqual([empty.status, empty.outputs.verdict], [0, 'skipped']);
  assert.deepEqual((await merge()).result.reasons, ['Shard 2/3 is missing.']);

  assert.equal((await shard('2/3')).status, 1);
  const failed = await merge();
  assert.deepEqual([failed.status, failed.errors.map(({ title }) => title)], [1, ['VS-2 failed: Echo']]);
  pullRequest.write({ mood: 'good' });
  await shard('2/3', '2');
  assert.equal((await merge()).outputs.verdict, 'pass');
  await shard('2/3', '2');
  assert.match((await merge()).result.reasons[0], /^Shard 2\/3 is repeated/);
  assert.equal(pullRequest.github.comments.length, 1);
});

test('in a monorepo, an app is skipped only when it is certain that the change leaves it alone', async (t) => {
  const files = {
    'apps/shop/proofgate.yml': `${echoApp['proofgate.yml']}specs: spec.md\n`,
    'apps/shop/server.cjs': echoApp['server.cjs'],
    'apps/shop/spec.md': passingSpec,
    'packages/ui/button.js': '',
  };
  const verdictFor = async (changed, paths = 'apps/shop/*.cjs\npackages/ui/') => {
    const pullRequest = await openPullRequest(t, { files, changed });
    pullRequest.git('init', '-q');
    pullRequest.git('add', '.');
    const { status, outputs } = await runStep(pullRequest, { config: 'apps/shop/proofgate.yml', paths });
    return [status, outputs.verdict, pullRequest.github.comments.length];
  };
  assert.deepEqual(await verdictFor(['apps/blog/page.js', 'packages/ui-kit/a.js']), [0, 'skipped', 0]);
  const concerning = [
    'packages/ui/.config/.env',
    'apps/shop/proofgate.yml',
    { filename: 'packages/ui/gone.js', status: 'removed' },
    { filename: 'attic/old.js', previous_filename: 'packages/ui/old.js', status: 'renamed' },
  ];
  for (const file of concerning) assert.deepEqual(await verdictFor([file]), [0, 'pass', 1], JSON.stringify(file));
  assert.deepEqual(await verdictFor(['apps/blog/page.js'], 'app/shop'), [2, 'blocked', 1]);
});
