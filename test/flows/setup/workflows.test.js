import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { stringify } from 'yaml';
import { openPullRequest, passingSteps, specOf } from '../../actions/pull-request.js';
import { runAct } from '../../support/act.js';
import { offlineBrowser } from '../../support/project.js';
import { repositoryWith } from './repository.js';

const server = (script = '') => `require('node:http').createServer(({ url }, response) => {
  response.writeHead(200, { 'content-type': 'text/html' });
  response.end(url === '/' ? '<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1></main><script>${script}</script>' : url);
}).listen(process.env.PORT, '127.0.0.1');`;

test('the workflows of init gate a passing pull request, a failing one, a fork and three shards', async (t) => {
  const { github, artifactService, event, env } = await openPullRequest(t, { changed: ['server.js'] });
  const app = repositoryWith({ 'server.js': server() });
  await app.init('--uses', 'acme/proofgate@v1');
  const quick = {
    browser: offlineBrowser,
    audits: [],
    evidence: { video: false, viewports: [] },
    'step-timeout': '2s',
  };
  app.write('proofgate.yml', app.read('proofgate.yml') + stringify(quick));
  const act = (payload = event, token = undefined) =>
    runAct({ workspace: app.root, event: { name: 'pull_request', payload }, env, token });
  const comments = () => github.comments.map(({ body }) => /^## proofgate: (.*)/m.exec(body)[1]);

  const passing = await act();
  assert.deepEqual([passing.jobs.verify, comments()], ['success', ['pass']], passing.log);

  const fork = structuredClone(event);
  fork.pull_request.head.repo.full_name = 'stranger/shop';
  const forked = await act(fork, 'read-only-token');
  assert.deepEqual([forked.jobs.verify, forked.outputs.verdict], ['success', 'pass'], forked.log);
  assert.match(forked.annotations[0].message, /a fork gets a read-only token/);

  app.write('server.js', server('missing()'));
  const failing = await act();
  assert.deepEqual([failing.jobs.verify, comments()], ['failure', ['fail']], failing.log);

  app.write('server.js', server());
  app.write('qa/specs/more.md', specOf(passingSteps, passingSteps, passingSteps));
  fs.rmSync(app.at('.github/workflows/proofgate-verify.yml'));
  await app.init('--uses', 'acme/proofgate@v1', '--shards', '3');
  const sharded = await act();
  assert.deepEqual([sharded.jobs.verify, comments()], ['success', ['pass']], sharded.log);
  const proofs = artifactService.artifacts.slice(3).map(({ files }) => JSON.parse(files.get('result.json')));
  assert.deepEqual(proofs.map(({ scenarios }) => scenarios.length).sort(), [1, 1, 2, 4]);
});
