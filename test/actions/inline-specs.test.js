import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { echoApp, failingSpec, openPullRequest, passingSpec, specOf } from './pull-request.js';
import { runStep } from './step.js';

const dryRun = { 'dry-run': 'true' };

test("a spec in the pull request's body cannot run a shell command", async (t) => {
  const body = specOf(['Run `touch ran`', 'Expect exit code is 0']);
  const pullRequest = await openPullRequest(t, { files: echoApp, body });
  const step = await runStep(pullRequest, dryRun);
  assert.equal(step.status, 3, step.log);
  assert.equal(step.warnings[0].file, undefined);
  assert.match(step.warnings[0].message, /^pull-request-7\.md:7\b.*may not run a shell command/);
  assert.equal(fs.existsSync(path.join(pullRequest.workspace, 'ran')), false);
});

test('runs the issues that are closed or linked, and beside a spec file only those with a written step', async (t) => {
  const withComments = specOf(['Send GET /%3C!--', 'Expect body contains `<!--`', 'Expect status is 201']);
  const pullRequest = await openPullRequest(t, {
    files: { ...echoApp, 'spec.md': passingSpec },
    changed: ['spec.md'],
    body: `Fixes #12, closes acme/shop#13 and resolves: #404. See http://github.localhost/acme/shop/issues/14.
Fixes #15, like #20. Fixes acme/other#20, http://github.localhost/acme/other/issues/20 and \`fixes #20\`.
<!-- Fixes #20\n\n${failingSpec} -->`,
    issues: {
      12: { body: `<!-- From a\ntemplate -->\n${withComments}`.replaceAll('\n', '\r\n') },
      13: { body: specOf(['The page greets the visitor']) },
      14: { body: passingSpec },
      15: { body: failingSpec, pull_request: {} },
      20: { body: failingSpec },
    },
  });
  const step = await runStep(pullRequest, dryRun);
  assert.deepEqual([step.status, step.specs], [1, ['issue-12.md', 'issue-14.md', 'spec.md']], step.log);
  assert.match(step.log, /^Leaving out issue-13\.md/m);
  assert.deepEqual(
    step.errors.map(({ file, message }) => [file, message.split('\n')[0]]),
    [[undefined, 'issue-12.md:11: Expect status is 201']],
  );
  assert.match(step.warnings[0].message, /^Issue #404, which the pull request closes, could not be read: Not Found/);
});

test('an issue that is closed and cannot be read blocks the run, unless the spec input is given', async (t) => {
  const pullRequest = await openPullRequest(t, {
    files: { ...echoApp, 'spec.md': passingSpec },
    changed: ['spec.md'],
    body: `Fixes #12\n\n${failingSpec}`,
    intercept: ({ url }) =>
      url.pathname.endsWith('/issues/12') ? { status: 403, body: { message: 'Refused' } } : undefined,
  });
  const blocked = await runStep(pullRequest, dryRun);
  assert.deepEqual([blocked.status, blocked.outputs.verdict], [3, 'blocked']);
  assert.match(blocked.errors[0].message, /^Issue #12, .* Refused\. The job needs the permission "issues: read"\.$/);

  const given = await runStep(pullRequest, { ...dryRun, spec: 'spec.md' });
  assert.deepEqual([given.status, given.specs], [0, ['spec.md']]);
});
