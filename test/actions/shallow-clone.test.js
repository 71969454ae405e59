import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, it } from 'node:test';
import { runAction } from '../support/action-step.js';
import { startGitServer } from '../support/git-server.js';
import { commitAll, git } from '../support/memory.js';
import { project, spec } from '../support/project.js';
import { openPullRequest } from './pull-request.js';

const echo = (word) => [`Run \`echo ${word}\``, `Expect output is "${word}"`];
const needsRoot = process.getuid() !== 0 && 'Only root can give a folder to another user';

/** A branch whose first of three commits removes a scenario, and a main that has moved on since. */
async function history(t) {
  const server = await startGitServer(t);
  const { env, event, github } = await openPullRequest(t, { changed: ['spec.md'] });
  github.intercept = ({ url }) => {
    if (url.pathname.includes('/git/commits/')) return { body: {} };
    return url.pathname.endsWith('/reviews') ? { body: [] } : undefined;
  };
  const work = project({ 'proofgate.yml': 'specs: spec.md\n', 'spec.md': spec({ One: echo('a'), Two: echo('b') }) });
  const commit = (name, text) => {
    work.write(name, text);
    return commitAll(work);
  };
  commitAll(work);
  git(work, 'checkout', '-qb', 'feature');
  commit('spec.md', spec({ One: echo('a') }));
  commit('second.txt', '');
  const head = commit('third.txt', '');
  git(work, 'checkout', '-q', 'main');
  const base = commit('later.txt', '');

  /** Gives a checkout of what these git commands make of main. */
  function checkOut(...commands) {
    git(work, 'checkout', '-q', '--detach');
    for (const command of commands) git(work, ...command.split(' '));
    git(work, 'push', '-q', server.bare.root, 'main', 'feature', 'HEAD:refs/heads/trial');
    return server.checkOut('trial');
  }
  const verify = (checkout, name, payload) =>
    runAction('verify', {
      workspace: checkout.root,
      event: { name, payload: { repository: event.repository, ...payload } },
      inputs: { 'dry-run': 'true', 'state-branch': 'none' },
      env: { ...env, ...server.env },
    });
  const { pull_request: pull } = event;
  Object.assign(pull.base, { sha: base });
  Object.assign(pull.head, { sha: head });
  return { base, checkOut, verify, github, pull };
}

describe('on a clone that is one commit deep', { concurrency: 2 }, () => {
  const methods = {
    merge: [['merge -q --no-ff -m Merge feature'], '4'],
    squash: [['merge -q --squash feature', 'commit -qm Squash'], '1'],
    rebase: [['cherry-pick main..feature'], '3'],
  };
  for (const [method, [commands, commits]] of Object.entries(methods)) {
    it(`a queue that uses ${method} is judged by its base, and has the commits since`, async (t) => {
      const { base, checkOut, verify } = await history(t);
      const checkout = checkOut(...commands);
      const group = { base_sha: base, head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${base}` };
      const { outputs, log, warnings } = await verify(checkout, 'merge_group', { merge_group: group });
      assert.deepEqual([outputs.verdict, warnings], ['pass-with-risks', []], log);
      assert.match(log, /VS-2.*Approved by the check on its pull request/);
      assert.equal(git(checkout, 'rev-list', '--count', `${base}..HEAD`), commits);
    });
  }

  it("a checkout of the pull request's head finds where it left main", async (t) => {
    const { checkOut, verify, pull } = await history(t);
    const { status, log } = await verify(checkOut('checkout -q --detach feature'), 'pull_request', {
      pull_request: pull,
    });
    assert.equal(status, 1, log);
    assert.match(log, /VS-2.*That needs a maintainer's approval/s);
  });

  it("another user's checkout serves a job, and gives a person git's own error", { skip: needsRoot }, async (t) => {
    const { checkOut, verify, pull } = await history(t);
    const checkout = checkOut(...methods.merge[0]);
    execFileSync('chown', ['-R', '1001', checkout.root]);
    const { status, log } = await verify(checkout, 'pull_request', { pull_request: pull });
    assert.equal(status, 1, log);
    assert.match(log, /VS-2.*That needs a maintainer's approval/s);

    const byHand = await checkout.run(['verify', '--base', 'HEAD'], { GITHUB_WORKSPACE: '', HOME: checkout.root });
    assert.equal(byHand.code, 2);
    assert.match(byHand.stderr, /dubious ownership.*safe\.directory/);
  });

  it('a token that cannot see who may approve blocks the run, and names the input to set', async (t) => {
    const { checkOut, verify, pull, github } = await history(t);
    const { intercept } = github;
    github.intercept = (request) =>
      request.url.pathname.endsWith('/permission')
        ? { status: 403, body: { message: 'Must have push access to view collaborator permission.' } }
        : request.url.pathname.endsWith('/reviews')
          ? { body: [{ state: 'APPROVED', user: { login: 'ada' }, commit_id: pull.head.sha }] }
          : intercept(request);
    const { status, errors } = await verify(checkOut(...methods.merge[0]), 'pull_request', { pull_request: pull });
    assert.equal(status, 3);
    assert.match(
      errors[0].message,
      /^Could not read the permission of ada: .*Set "github-token" to the token of an app/,
    );
  });
});
