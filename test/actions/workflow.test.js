import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { runAct } from '../support/act.js';
import { actionsBot } from '../support/github.js';
import { echoApp, failingSpec, openPullRequest, passingSpec, projectRoot } from './pull-request.js';

const workflow = (strategy = '') => `
name: QA
on: pull_request
jobs:
  verify:
    runs-on: ubuntu-latest
    ${strategy}
    steps:
      - uses: actions/checkout@v7
      - uses: acme/proofgate/verify@v1
        with:
          spec: \${{ matrix.spec }}
`;

function runWorkflow({ workspace, event, token, env }, more = {}) {
  const trigger = { name: 'pull_request', payload: event };
  return runAct({ workspace, event: trigger, token, branch: 'feature', env: { ...env, ...more } });
}

const signUpSpec = `# Sign-up

## Requirements

| ID | Requirement |
| --- | --- |
| REQ-001 | A visitor who signs up is stored |

## Verification Scenarios

### VS-1: A visitor subscribes
Covers: REQ-001

1. Open /
2. Fill "Email" with "\${email}"
3. Click button "Subscribe"
4. Expect text "Check your inbox" is visible
5. Query \`select status, 'only-' || 'in-a-row' as note from subscribers where email = \${email}\`
6. Expect row count is 1 within 1s
`;

test('a pull request passes, then breaks the app and fails, with one comment throughout', async (t) => {
  const pullRequest = await openPullRequest(t, {
    changed: ['docs/sign-up.md', 'server.js'],
    comments: Array.from({ length: 120 }, () => ['bob', 'Looks good']),
  });
  const { github, artifactService, workspace } = pullRequest;
  fs.cpSync(path.join(projectRoot, 'examples/newsletter'), workspace, { recursive: true });
  const config = fs.readFileSync(path.join(workspace, 'proofgate.yml'), 'utf8');
  pullRequest.write({
    '.github/workflows/qa.yml': workflow(),
    'proofgate.yml': `${config.replace(/^(specs|precondition):.*\n/gm, '')}audits: []\nevidence: { video: false, viewports: [desktop] }\n`,
    'docs/sign-up.md': signUpSpec,
  });

  const passing = await runWorkflow(pullRequest);
  assert.equal(passing.status, 0, passing.log);
  const artifactUrl = 'http://github.localhost/acme/shop/actions/runs/42/artifacts/1';
  assert.deepEqual(passing.outputs, {
    verdict: 'pass',
    report: '.proofgate/verification/proof-report.md',
    issues: '',
    'artifact-url': artifactUrl,
  });
  assert.deepEqual(passing.annotations, []);
  assert.match(passing.summary, /A visitor subscribes/);
  assert.ok(passing.summary.includes(artifactUrl));

  const [{ name, files }] = artifactService.artifacts;
  assert.equal(name, 'proofgate-proof');
  const result = JSON.parse(files.get('result.json'));
  assert.equal(result.verdict, 'pass');
  const cited = result.scenarios[0].steps.flatMap(({ evidence }) => evidence);
  assert.ok(cited.some((file) => file.endsWith('.png')));
  for (const file of [...cited, 'proof-report.md', 'proof-report.html', 'junit.xml', 'app.log'])
    assert.ok(files.has(file), file);
  assert.match(String(files.get('proof-report.md')), /only-in-a-row/);

  const comment = github.comments[120];
  const passingBody = comment.body;
  assert.equal(comment.user.login, actionsBot);
  assert.match(passingBody, /^## proofgate: pass$/m);
  assert.ok(passingBody.includes(artifactUrl));
  assert.doesNotMatch(passingBody, /in-a-row/);

  github.comments[0].body = passingBody;
  const failing = await runWorkflow(pullRequest, { FAULT: 'no-row' });
  assert.equal(failing.status, 1, failing.log);
  assert.equal(failing.outputs.verdict, 'fail');
  assert.deepEqual(
    failing.annotations.map(({ severity, file, line, title }) => [severity, file, line, title]),
    [['error', 'docs/sign-up.md', '19', 'VS-1 failed: A visitor subscribes']],
  );
  assert.match(failing.summary, /Expect row count is 1/);
  assert.equal(JSON.parse(artifactService.artifacts[1].files.get('result.json')).verdict, 'fail');
  assert.equal(github.comments.length, 121);
  assert.match(comment.body, /^## proofgate: fail$/m);
  assert.equal(github.comments[0].body, passingBody, 'a stranger’s copy of the marker is left alone');
});

test('a fork gets the same verdicts with a read-only token', async (t) => {
  const files = { ...echoApp, '.github/workflows/qa.yml': workflow(), 'spec.md': passingSpec };
  const pullRequest = await openPullRequest(t, { fork: true, files, changed: ['spec.md'] });

  const passing = await runWorkflow(pullRequest);
  assert.equal(passing.status, 0, passing.log);
  assert.equal(passing.outputs.verdict, 'pass');
  assert.match(passing.summary, /VS-1/);
  assert.deepEqual(passing.annotations, [
    {
      severity: 'warning',
      title: 'proofgate',
      message: 'The comment was not posted: a pull request from a fork gets a read-only token.',
    },
  ]);

  pullRequest.write({ 'spec.md': failingSpec });
  const failing = await runWorkflow(pullRequest);
  assert.equal(failing.status, 1);
  assert.equal(failing.outputs.verdict, 'fail');
  assert.equal(pullRequest.artifactService.artifacts.length, 2);
  assert.deepEqual(pullRequest.github.comments, []);
});

test('each job of a matrix has its own comment and artifact', async (t) => {
  const matrix = 'strategy: { fail-fast: false, max-parallel: 1, matrix: { spec: [good.md, bad.md] } }';
  const pullRequest = await openPullRequest(t, {
    files: { ...echoApp, '.github/workflows/qa.yml': workflow(matrix), 'good.md': passingSpec, 'bad.md': failingSpec },
  });
  const { log } = await runWorkflow(pullRequest);

  const verdicts = pullRequest.artifactService.artifacts.map(
    ({ files }) => JSON.parse(files.get('result.json')).verdict,
  );
  assert.deepEqual(verdicts.sort(), ['fail', 'pass'], log);
  assert.equal(pullRequest.github.comments.length, 2);
});
