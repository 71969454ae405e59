import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { startMessagesApi } from './messages-api.js';
import { echoApp, openPullRequest, specOf } from './pull-request.js';
import { runStep } from './step.js';

const proseSpec = specOf(['The home page answers 200']);
const steps = [{ step: 'Send GET /' }, { step: 'Expect status is 200', quote: 'answers 200' }];
const withKey = { 'anthropic-api-key': 'the-model-key', model: 'claude-sonnet-5-6' };
const sourcesOf = ({ result }) => result.plans.map(({ source }) => source);

/** `run` is a run of the job on a machine that has kept nothing. */
async function withModel(t, options) {
  const pullRequest = await openPullRequest(t, options);
  const api = await startMessagesApi(t, { lines: [{ line: 1, steps }] });
  const run = (inputs, env = {}) => {
    fs.rmSync(pullRequest.env.XDG_CACHE_HOME, { recursive: true, force: true });
    return runStep(pullRequest, inputs, { env: { ANTHROPIC_BASE_URL: api.url, ...env } });
  };
  return { pullRequest, calls: api.calls, run };
}

test('another job replays the plan that one compiled, whatever another entry of the matrix saved since', async (t) => {
  const files = { ...echoApp, 'other.md': proseSpec };
  const { pullRequest, calls, run } = await withModel(t, { files, body: proseSpec });
  const first = await run(withKey, { GITHUB_JOB: 'baseline' });
  assert.deepEqual([first.status, sourcesOf(first), first.warnings], [0, ['compiled'], []], first.log);
  assert.deepEqual(calls, [{ key: 'the-model-key', model: 'claude-sonnet-5-6' }]);
  for (const said of [first.log, first.summary, pullRequest.github.comments[0].body]) {
    assert.match(said, /1 model call, 12,000 tokens in and 1,000 out, about \\?\$0\.03/);
    assert.match(said, /compiled in this run/);
  }

  await run({ ...withKey, spec: 'other.md' });
  const again = await run(withKey);
  assert.deepEqual([again.status, sourcesOf(again), again.result.usage.modelCalls], [0, ['kept'], 0], again.log);
  assert.deepEqual([calls.length, pullRequest.artifactService.caches.length], [2, 2]);
  assert.doesNotMatch(again.summary, /model call/);
});

test("a plan that the pull request edits is the implementer's word, and with a key it is not used", async (t) => {
  const files = { ...echoApp, 'docs/home.md': proseSpec };
  const { pullRequest, run } = await withModel(t, { files, changed: ['docs/home.plan.md'] });
  const { workspace, github, artifactService } = pullRequest;
  const dryRun = await run({ ...withKey, spec: 'docs/home.md', 'dry-run': 'true' });
  assert.deepEqual([sourcesOf(dryRun), artifactService.caches], [['compiled'], []], dryRun.log);
  const compiled = path.resolve(workspace, dryRun.outputs.report, '..', dryRun.result.plans[0].file);
  fs.copyFileSync(compiled, path.join(workspace, 'docs/home.plan.md'));

  const keyless = await run({});
  assert.deepEqual([keyless.outputs.verdict, keyless.specs], ['pass-with-risks', ['docs/home.md']], keyless.log);
  assert.match(github.comments[0].body, /\| VS-1 \| \*\*edited by this pull request, so it is the implementer's word/);

  artifactService.full = true;
  const keyed = await run({ ...withKey, spec: 'docs/home.md' });
  assert.deepEqual([keyed.outputs.verdict, sourcesOf(keyed)], ['pass', ['compiled']], keyed.log);
  assert.match(keyed.summary, /The compiled plans were not kept/);

  const named = { spec: 'docs/home.md', 'dry-run': 'true' };
  github.files = ['server.cjs'];
  assert.deepEqual(sourcesOf(await run(named)), ['committed']);
  github.intercept = ({ url }) =>
    url.pathname.includes('/files') ? { status: 403, body: { message: 'Refused' } } : undefined;
  assert.deepEqual(sourcesOf(await run(named)), ['pull-request']);
});
