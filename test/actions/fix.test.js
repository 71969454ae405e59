import assert from 'node:assert/strict';
import { test } from 'node:test';
import manifest from '../../package.json' with { type: 'json' };
import { runAct } from '../support/act.js';
import { runAction } from '../support/action-step.js';
import { startArtifactService } from '../support/artifact-service.js';
import { startGitServer } from '../support/git-server.js';
import { maintainer, startGitHubEmulator } from '../support/github-emulator.js';
import { listed, shippedWorkflow } from '../support/issue-loop.js';
import { commitAll, git } from '../support/memory.js';
import { project } from '../support/project.js';

const till = {
  '.gitignore': '.proofgate\n',
  'proofgate.yml': 'app:\n  start: node server.cjs\n  env:\n    PORT: ${port}\n',
  'server.cjs': `require('node:http')
    .createServer((_, response) => response.end(String(2 - 3)))
    .listen(process.env.PORT, '127.0.0.1');`,
  // As an earlier release wrote it, on somebody's laptop.
  '.claude/settings.json': JSON.stringify({
    hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'node /home/ada/cli.js hook edit || exit 2' }] }] },
  }),
  '.github/workflows/fix.yml': shippedWorkflow('fix.yml'),
  '.github/workflows/verify.yml': shippedWorkflow('verify.yml'),
};

test('the fix workflow gets the Playwright that the tests are written for', () => {
  assert.ok(shippedWorkflow('fix.yml').includes(`@playwright/test@${manifest.dependencies['@playwright/test']}\n`));
});

test('the fix workflow lets an agent run the test, pushes its commit though it then fails, and the check is green', async (t) => {
  const [github, server, artifacts] = await Promise.all([
    startGitHubEmulator(t),
    startGitServer(t),
    startArtifactService(),
  ]);
  t.after(() => artifacts.stop());
  const env = { ...github.env, ...artifacts.env };
  const work = project(till);
  const base = commitAll(work);
  await github.commit(till);
  const number = await github.openIssue({
    title: 'The total is wrong',
    body: listed(['Send GET /total', 'Expect body is "5"']),
  });
  const event = await github.event(number, { label: 'bug' });
  const { outputs, log } = await runAction('validate', { workspace: work.root, event, env });
  assert.equal(outputs.outcome, 'bug-confirmed', log);

  // The emulator serves no git, so the branch is copied to a server that does.
  const { branch } = outputs;
  git(work, 'checkout', '-qb', branch);
  for (const [name, text] of Object.entries(await github.files(branch))) work.write(name, text);
  commitAll(work);
  git(work, 'push', '-q', server.bare.root, 'main', branch);

  const comment = await github.comment(number, '/proofgate fix', { as: maintainer });
  const fix = await runAct({
    workspace: project({ '.github/workflows/fix.yml': till['.github/workflows/fix.yml'] }).root,
    event: await github.event(number, { comment }),
    env: { ...env, BARE_REPOSITORY: server.bare.root, ORIGIN: `${server.env.GITHUB_SERVER_URL}/acme/shop` },
    actions: {
      [/actions\/checkout@\w+/.exec(shippedWorkflow('fix.yml'))[0]]: `${import.meta.dirname}/stand-ins/checkout`,
      'anthropics/claude-code-action@v1': `${import.meta.dirname}/stand-ins/agent`,
    },
  });
  assert.match(fix.log, /The agent ran npx playwright test qa\/regressions\/issue-1.spec.ts: 0.*1 passed/s);
  assert.deepEqual(fix.jobs, { handoff: 'success', fix: 'failure' }, fix.log);
  assert.equal(git(server.bare, 'log', '-1', '--format=%s', branch), 'Add the prices up', fix.log);

  git(work, 'pull', '-q', '--ff-only', server.bare.root, branch);
  const repo = { full_name: 'acme/shop' };
  const pull = {
    number: Number(outputs['pull-request']),
    base: { ref: 'main', sha: base, repo },
    head: { ref: branch, sha: git(work, 'rev-parse', 'HEAD'), repo },
  };
  const payload = { repository: event.payload.repository, pull_request: pull };
  const check = await runAct({ workspace: work.root, event: { name: 'pull_request', payload }, env });
  assert.deepEqual([check.jobs.verify, check.outputs.verdict], ['success', 'pass'], check.log);
  assert.match(String(artifacts.artifacts.at(-1).files.get('issue-1/playwright.txt')), /1 passed/);
});
