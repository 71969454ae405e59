import assert from 'node:assert/strict';
import { test } from 'node:test';
import { notesFiles } from '../flows/compare/notes-project.js';
import { runAction } from '../support/action-step.js';
import { openPullRequest } from './pull-request.js';
import { runStep } from './step.js';

async function withoutAuthor(t, { explains = false, ...options } = {}) {
  const pullRequest = await openPullRequest(t, {
    files: notesFiles({ explain: { action: explains } }),
    changed: ['quirks.json'],
    ...options,
  });
  const { git, write, event } = pullRequest;
  const commit = () => {
    git('add', '.');
    git('commit', '-qm', 'Change');
    return git('rev-parse', 'HEAD');
  };
  git('init', '-q');
  event.pull_request.base.sha = commit();
  write({ 'quirks.json': '["no author"]' });
  event.pull_request.head.sha = commit();
  return pullRequest;
}

test('the comment names a break and its cause, holds no body, and links the report unzipped', async (t) => {
  const pullRequest = await withoutAuthor(t, { explains: true });
  const { status, result, log } = await runStep(pullRequest);
  assert.match(log, /::error title=The cause of change-\w+,file=quirks.json,line=1,endLine=1::/);
  assert.deepEqual([status, result.changes.map(({ before }) => before)], [1, ['$.author: "someone"']]);
  const [{ body }] = pullRequest.github.comments;
  assert.match(body, /Do not merge.*Why it failed.*quirks.json:1.*The field "author" is gone from the answer/s);
  assert.doesNotMatch(body, /someone"/);
  const [report] = pullRequest.artifactService.unzipped;
  assert.match(String(report.content), /^<!doctype html>/i);
  assert.ok(body.includes(`/artifacts/${report.id}`));
});

test('a pull request from a fork is compared too', async (t) => {
  const { status, result } = await runStep(await withoutAuthor(t, { fork: true }));
  assert.deepEqual([status, result.changes.map(({ kind }) => kind)], [1, ['api']]);
});

test('a break that nobody approved stops a merge queue', async (t) => {
  const { workspace, event, env, folder, token } = await withoutAuthor(t);
  const { base, head } = event.pull_request;
  const group = {
    base_sha: base.sha,
    base_ref: 'refs/heads/main',
    head_sha: head.sha,
    head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${base.sha}`,
  };
  const { status, outputs } = await runAction('verify', {
    workspace,
    event: { name: 'merge_group', payload: { repository: event.repository, merge_group: group } },
    inputs: { 'github-token': token },
    env: { ...env, RUNNER_TEMP: folder },
  });
  assert.deepEqual([status, outputs.verdict], [1, 'fail']);
});
