import assert from 'node:assert/strict';
import { test } from 'node:test';
import { echoApp, failingSpec, openPullRequest, passingSpec, passingSteps, specOf } from './pull-request.js';
import { runStep } from './step.js';

const withSpec = (t, spec, { files, ...options } = {}) =>
  openPullRequest(t, { files: { ...echoApp, 'spec.md': spec, ...files }, changed: ['spec.md'], ...options });

test('bad input replaces an earlier pass everywhere, and exits 2', async (t) => {
  const pullRequest = await withSpec(t, passingSpec);
  assert.equal((await runStep(pullRequest)).status, 0);

  pullRequest.write({ 'proofgate.yml': 'workers: 1\nspces: spec.md\n' });
  const step = await runStep(pullRequest);
  assert.equal(step.status, 2);
  assert.deepEqual(step.outputs, { verdict: 'blocked', report: '', issues: '', 'artifact-url': '' });
  assert.deepEqual(
    step.errors.map(({ file, line }) => [file, line]),
    [['proofgate.yml', '2']],
  );
  assert.doesNotMatch(step.log, /^\s+at /m);
  assert.equal(pullRequest.github.comments.length, 1);
  for (const markdown of [step.summary, pullRequest.github.comments[0].body]) {
    assert.match(markdown, /nothing was verified.*spces/s);
  }
});

test('what is not supported is refused, not ignored', async (t) => {
  const inputs = {
    mode: 'explore',
    shard: '1/2',
    'dry-run': 'yes',
    'anthropic-api-key': 'a-key',
  };
  const pullRequest = await withSpec(t, passingSpec);
  const step = await runStep(pullRequest, inputs, { env: { GITHUB_EVENT_NAME: 'pull_request_target' } });
  assert.equal(step.status, 2);
  assert.deepEqual(
    step.errors.map(({ message }) => message),
    [
      'The "mode" input is "explore". Use verify, merge or discover.',
      'The "shard" input is for the mode "verify" alone. Remove it.',
      'On pull_request_target the job either checks the base branch or runs a stranger\'s code beside your secrets. Use "on: pull_request".',
      'The "dry-run" input is "yes". Use true or false.',
    ],
  );
  assert.deepEqual(step.log.match(/^.*a-key.*$/gm), ['::add-mask::a-key']);
  assert.deepEqual(pullRequest.github.requests, []);
});

test('a failed upload and a failed comment are warnings that leave the verdict', async (t) => {
  const pullRequest = await withSpec(t, passingSpec);
  pullRequest.artifactService.full = true;
  const step = await runStep(pullRequest, { 'github-token': 'read-only-token' });
  assert.deepEqual([step.status, step.outputs.verdict, step.outputs['artifact-url']], [0, 'pass', '']);
  assert.equal(step.warnings.length, 2);
  assert.match(step.warnings[0].message, /^The proof was not uploaded: .*quota/);
  assert.match(step.warnings[1].message, /^The comment was not posted: .*"pull-requests: write"\.$/);
  assert.match(step.summary, /The proof was not uploaded/);
});

test('retries a server error and a short rate limit, and does not wait out a long one', async (t) => {
  const answers = [
    { status: 502, body: { message: 'Bad gateway' } },
    { status: 403, headers: { 'Retry-After': '1' }, body: { message: 'You have exceeded a secondary rate limit' } },
  ];
  const pullRequest = await withSpec(t, passingSpec, {
    intercept: ({ url }) => (url.pathname.includes('/comments') ? answers.shift() : undefined),
  });
  const patient = await runStep(pullRequest);
  assert.deepEqual([patient.status, patient.warnings, pullRequest.github.comments.length], [0, [], 1]);

  const headers = { 'X-RateLimit-Remaining': '0', 'X-RateLimit-Reset': Math.round(Date.now() / 1000) + 3600 };
  answers.push({ status: 403, headers, body: { message: 'API rate limit exceeded' } });
  const limited = await runStep(pullRequest, { spec: 'spec.md' });
  assert.equal(limited.status, 0);
  assert.deepEqual(
    limited.warnings.map(({ message }) => message),
    ['The comment was not posted: API rate limit exceeded.'],
  );
});

for (const token of ['app-token', 'personal-token']) {
  test(`finds the comment that it posted with the ${token}`, async (t) => {
    const pullRequest = await withSpec(t, passingSpec);
    for (const spec of ['first.md', 'second.md']) await runStep(pullRequest, { 'github-token': token, spec });
    assert.equal(pullRequest.github.comments.length, 1);
    assert.match(pullRequest.github.comments[0].body, /second/);
  });
}

test('an older run that ends late does not replace the comment of a newer one', async (t) => {
  const pullRequest = await withSpec(t, failingSpec);
  await runStep(pullRequest, {}, { env: { GITHUB_RUN_ID: '43' } });
  const { body } = pullRequest.github.comments[0];
  pullRequest.write({ 'spec.md': passingSpec });
  assert.equal((await runStep(pullRequest)).status, 0);
  assert.deepEqual(
    pullRequest.github.comments.map((comment) => comment.body),
    [body],
  );
});

test('stays within the limits on annotations and comments', async (t) => {
  const unwritten = Array.from({ length: 400 }, () => ['Somebody looks at the page']);
  const spec = specOf(passingSteps, ...unwritten).replaceAll(': Echo', `: ${'潮'.repeat(100)}`);
  const pullRequest = await withSpec(t, spec);
  const step = await runStep(pullRequest);
  assert.equal(step.status, 3, step.log);
  assert.equal(step.warnings.length, 10);
  assert.match(step.warnings[9].message, /^The log has \d+ more warnings; GitHub shows only 10\.$/);
  assert.equal(pullRequest.github.comments.length, 1);
});

test('text from the app or the spec is never a workflow command', async (t) => {
  const server = `require('node:http')
    .createServer((_, response) => response.end('a\\n  ::error::forged\\r::error::forged ##[error]forged'))
    .listen(process.env.PORT, '127.0.0.1');`;
  const spec = specOf(passingSteps).replace('VS-1: Echo', 'VS-1: `##[error]forged`');
  const pullRequest = await withSpec(t, spec, { files: { 'server.cjs': server, '::error::forged.md': '' } });
  const failing = await runStep(pullRequest, { 'dry-run': 'true' });
  const refused = await runStep(pullRequest, { 'dry-run': 'true', spec: '::error::forged.md' });

  assert.deepEqual([failing.status, refused.status], [1, 2]);
  for (const { log, errors } of [failing, refused]) {
    assert.match(log, /forged/);
    assert.doesNotMatch(log, /^\s*::error::forged|##\[/m);
    assert.equal(errors.length, 1);
  }
});

test('an app that does not start is not blamed on a line of the spec', async (t) => {
  const pullRequest = await withSpec(t, specOf(passingSteps, passingSteps), {
    files: { 'server.cjs': 'process.exit(1)' },
  });
  const step = await runStep(pullRequest, { 'dry-run': 'true' });
  assert.equal(step.status, 3);
  assert.deepEqual(
    step.errors.map(({ title, file }) => [title, file]),
    [['proofgate: blocked', undefined]],
  );
  assert.deepEqual(
    step.warnings.map(({ title }) => title),
    ['VS-1 and 1 more could not be checked'],
  );
});

test('attempts that run at once get a whole log group each', async (t) => {
  const steps = (name) => [`Send GET /${name}`, `Expect body is "/${name}"`];
  const files = { 'proofgate.yml': `${echoApp['proofgate.yml']}workers: 3\n` };
  const pullRequest = await withSpec(t, specOf(steps('of-1'), steps('of-2'), steps('of-3')), { files });
  const { log } = await runStep(pullRequest, { 'dry-run': 'true' });

  const groups = [...log.matchAll(/^::group::VS-(\d).*?^::endgroup::/gms)];
  assert.deepEqual(groups.map(([group, id]) => [id, ...new Set(group.match(/of-\d/g))]).sort(), [
    ['1', 'of-1'],
    ['2', 'of-2'],
    ['3', 'of-3'],
  ]);
});

test('a cancelled run is blocked, and says so in the comment', async (t) => {
  const spec = specOf([...passingSteps, 'Run `sleep 60`']);
  const pullRequest = await withSpec(t, spec);
  const onLog = (log, child) => log.includes('Expect body') && !child.killed && child.kill('SIGINT');
  const step = await runStep(pullRequest, {}, { onLog });
  assert.deepEqual([step.status, step.outputs.verdict], [3, 'blocked']);
  assert.match(step.summary, /cancelled/i);
  assert.match(pullRequest.github.comments[0].body, /^## proofgate: blocked$/m);
});
