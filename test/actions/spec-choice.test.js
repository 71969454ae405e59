import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { echoApp, openPullRequest, passingSpec } from './pull-request.js';
import { runStep } from './step.js';

const specs = (...names) => Object.fromEntries(names.map((name) => [name, passingSpec]));
const dryRun = { 'dry-run': 'true' };
const refuseFiles = ({ url }) =>
  url.pathname.endsWith('/files') ? { status: 403, body: { message: 'Refused' } } : undefined;

test('runs the specs that are changed, linked or configured, and no other', async (t) => {
  const chosen = ['always.md', 'docs/by path.md', 'docs/by-url.md', 'docs/changed.md', 'docs/in-link.md'];
  const pullRequest = await openPullRequest(t, {
    files: {
      ...echoApp,
      ...specs(...chosen, 'docs/untouched.md', '../outside.md'),
      'proofgate.yml': `${echoApp['proofgate.yml']}specs: always.md\n`,
      'README.md': '# Shop\n',
      'CHANGES.md': Buffer.from('# Caf\xe9\n', 'latin1'),
    },
    changed: [
      ...Array.from({ length: 150 }, (_, index) => `src/${index}.js`),
      'docs/changed.md',
      'always.md',
      'README.md',
      'CHANGES.md',
      { filename: 'docs/removed.md', status: 'removed' },
    ],
    body: `Implements \`docs/by path.md\` and [this](./docs/in-link.md#vs-1).
      See http://github.localhost/acme/shop/blob/feature/echo/docs/by-url.md?plain=1#L3.
      Unlike http://github.localhost/acme/other/blob/main/docs/untouched.md
      <!-- Link a spec, such as docs/untouched.md -->
      Also ../outside.md, docs/symlink.md and docs/typo.md.`,
  });
  fs.symlinkSync('../../outside.md', path.join(pullRequest.workspace, 'docs/symlink.md'));

  const step = await runStep(pullRequest, dryRun);
  assert.equal(step.status, 0, step.log);
  assert.deepEqual(step.specs, chosen);
  assert.deepEqual(
    step.warnings.map(({ message }) => message),
    [
      'Changed or linked by the pull request, but not in the checkout and so not read: ../outside.md, docs/symlink.md, docs/typo.md.',
    ],
  );
  assert.match(step.summary, /docs\/typo\\?\.md/);
});

test('the spec input replaces that choice, and a dry run sends nothing', async (t) => {
  const files = { ...echoApp, ...specs('a/one.md', 'a/two.md', 'b.md', 'changed.md') };
  const pullRequest = await openPullRequest(t, { files, changed: ['changed.md'] });
  const step = await runStep(pullRequest, { ...dryRun, spec: 'a/*.md\n\n  b.md\n', out: 'proof' });
  assert.deepEqual(step.specs, ['a/one.md', 'a/two.md', 'b.md']);
  assert.deepEqual(step.outputs, { verdict: 'pass', report: 'proof/proof-report.md', issues: '', 'artifact-url': '' });
  assert.deepEqual(
    [pullRequest.github.requests.filter((route) => !route.startsWith('GET ')), pullRequest.artifactService.artifacts],
    [[], []],
  );
});

test('a changed spec under another config is left to it, in a checkout below the workspace too', async (t) => {
  const changed = ['shop/spec.md', 'shop/admin/spec.md', 'blog/docs/spec.md', 'docs/spec.md'];
  const pullRequest = await openPullRequest(t, {
    changed,
    files: {
      ...specs(...changed.map((name) => `code/${name}`)),
      'code/shop/server.cjs': echoApp['server.cjs'],
      'code/shop/proofgate.yml': echoApp['proofgate.yml'],
      'code/shop/admin/proofgate.yml': '',
      'code/blog/proofgate.yml': '',
    },
  });
  pullRequest.git('init', '-q', '-b', 'main', 'code');
  const step = await runStep(pullRequest, { ...dryRun, config: 'code/shop/proofgate.yml' });
  assert.deepEqual(step.specs, ['code/docs/spec.md', 'code/shop/spec.md']);
  assert.match(step.log, /^Leaving code\/blog\/docs\/spec.md to code\/blog\/proofgate.yml.$/m);
});

test('git says what changed when the API will not', async (t) => {
  const pullRequest = await openPullRequest(t, { files: { ...echoApp, ...specs('old.md') }, intercept: refuseFiles });
  const { git, event } = pullRequest;
  const commit = (side) => {
    git('add', '.');
    git('commit', '-q', '-m', side);
    event.pull_request[side].sha = git('rev-parse', 'HEAD');
  };
  git('init', '-q', '-b', 'main');
  commit('base');
  pullRequest.write(specs('new.md'));
  commit('head');

  const step = await runStep(pullRequest, dryRun);
  assert.deepEqual([step.specs, step.warnings], [['new.md'], []]);
});

for (const [cause, api] of [
  ['Refused', { intercept: refuseFiles }],
  ['GitHub lists only the first 3,000', { changed: Array.from({ length: 3001 }, (_, index) => `${index}.js`) }],
]) {
  test(`every spec runs when the changes are not known: ${cause}`, async (t) => {
    const files = { ...echoApp, ...specs('.specs/a.md', 'docs/b.md', 'node_modules/c/spec.md') };
    const step = await runStep(await openPullRequest(t, { files, ...api }), dryRun);
    assert.deepEqual(step.specs, ['.specs/a.md', 'docs/b.md']);
    assert.deepEqual(
      step.warnings.map(({ message }) => message),
      [`The changed files could not be listed (${cause}), so every spec counts as changed.`],
    );
  });
}

test('a pull request with no spec is blocked', async (t) => {
  const pullRequest = await openPullRequest(t, { files: echoApp, changed: ['server.cjs'] });
  const step = await runStep(pullRequest);
  assert.deepEqual([step.status, step.outputs.verdict], [3, 'blocked']);
  assert.deepEqual(
    step.errors.map(({ title }) => title),
    ['proofgate: blocked'],
  );
  assert.match(pullRequest.github.comments[0].body, /^## proofgate: blocked$/m);
});
