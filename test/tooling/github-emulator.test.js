import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getOctokit } from '@actions/github';
import { actionsBot, faults, maintainer, startGitHubEmulator, stranger } from '../support/github-emulator.js';

const at = { owner: 'acme', repo: 'shop' };

async function start(t) {
  const github = await startGitHubEmulator(t);
  const client = getOctokit('workflow-token', { baseUrl: github.url });
  return { github, client, ...client.rest };
}

test('the emulated GitHub takes a commit, a branch and one pull request', async (t) => {
  const { github, git, repos, pulls, issues } = await start(t);
  await github.commit({ 'qa/journeys/a.md': 'Open /' });
  const base = (await repos.get(at)).data.default_branch;
  const parent = (await git.getRef({ ...at, ref: `heads/${base}` })).data.object.sha;
  const base_tree = (await git.getCommit({ ...at, commit_sha: parent })).data.tree.sha;
  const entry = { path: 'qa/regressions/b.ts', mode: '100644', type: 'blob', content: 'é' };
  const tree = (await git.createTree({ ...at, base_tree, tree: [entry] })).data.sha;
  const { sha } = (await git.createCommit({ ...at, message: 'Add', tree, parents: [parent] })).data;
  const [head, pull] = ['proofgate/issue-1', { ...at, base, head: 'proofgate/issue-1', title: 'Test' }];
  await assert.rejects(pulls.create(pull), { status: 422 });
  await assert.rejects(git.getRef({ ...at, ref: `heads/${head}` }), { status: 404 });
  await git.createRef({ ...at, ref: `refs/heads/${head}`, sha });
  await assert.rejects(git.createRef({ ...at, ref: `refs/heads/${head}`, sha }), { status: 422 });
  assert.equal((await git.getRef({ ...at, ref: `heads/${head}` })).data.object.sha, sha);
  assert.deepEqual(await github.branches(), ['main', head]);
  assert.deepEqual(await github.files(head), { ...(await github.files()), [entry.path]: 'é' });
  const file = await repos.getContent({ ...at, path: entry.path, ref: head });
  assert.equal(Buffer.from(file.data.content, 'base64').toString(), 'é');
  await assert.rejects(repos.getContent({ ...at, path: entry.path }), { status: 404 });

  github.fail('POST /pulls', faults.pullRequestsForbidden());
  await assert.rejects(pulls.create(pull), /not permitted to create/);
  const { number, html_url: url } = (await pulls.create(pull)).data;
  assert.equal(url, 'http://github.localhost/acme/shop/pull/1');
  await assert.rejects(pulls.create(pull), /already exists/);
  assert.equal((await pulls.list({ ...at, head: `acme:${head}`, state: 'all' })).data.length, 1);
  assert.equal((await pulls.list({ ...at, head: 'acme:other' })).data.length, 0);
  assert.equal((await pulls.get({ ...at, pull_number: number })).data.head.sha, sha);
  const pushed = await github.commit({ 'fix.js': '' }, { branch: head });
  assert.equal((await pulls.get({ ...at, pull_number: number })).data.head.sha, pushed);
  assert.equal((await github.pulls())[0].author, actionsBot);
  assert.ok((await issues.get({ ...at, issue_number: number })).data.pull_request);
  assert.ok((await issues.listForRepo(at)).data[0].pull_request);
  await github.comment(number, 'On a pull request');
});

test('the emulated GitHub knows people, bots, labels, history and limits', async (t) => {
  const { github, client, repos, users, issues } = await start(t);
  const permission = async (username) =>
    (await repos.getCollaboratorPermissionLevel({ ...at, username })).data.permission;
  assert.deepEqual(await Promise.all([maintainer, stranger, actionsBot].map(permission)), ['write', 'read', 'none']);
  await assert.rejects(users.getAuthenticated(), { status: 403 });

  const number = await github.openIssue({ title: 'Broken', labels: ['Bug report'], as: stranger });
  const issue = { ...at, issue_number: number };
  await issues.removeLabel({ ...issue, name: 'bug report' });
  await issues.update({ ...issue, state: 'closed', state_reason: 'not_planned' });
  await github.reopen(number);
  assert.deepEqual(
    (await issues.listEvents(issue)).data.map(({ event, actor, label }) => [event, actor.login, label?.name]),
    [
      ['labeled', stranger, 'Bug report'],
      ['unlabeled', actionsBot, 'Bug report'],
      ['closed', actionsBot, undefined],
      ['reopened', maintainer, undefined],
    ],
  );

  await assert.rejects(issues.createComment({ ...issue, body: 'x'.repeat(65_537) }), { status: 422 });
  assert.equal((await issues.createComment({ ...issue, body: 'One' })).data.user.type, 'Bot');
  const comment = await github.comment(number, 'Two', { as: stranger });
  assert.equal((await github.event(number, { comment })).payload.sender.login, stranger);
  assert.equal((await client.paginate(issues.listComments, { ...issue, per_page: 1 })).length, 2);
  assert.equal(github.requests.filter((route) => route === 'GET /issues/1/comments').length, 2);
});
