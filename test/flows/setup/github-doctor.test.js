import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { startGitHub } from '../../support/github.js';
import { shippedWorkflow } from '../../support/issue-loop.js';
import { project, repository } from '../../support/project.js';

const requiring = (context) => ({
  type: 'required_status_checks',
  parameters: { required_status_checks: [{ context }] },
});
const action = [{ name: 'action.yml' }];
const acme = { id: 1 };
const shipped = { 'verify.yml': shippedWorkflow('verify.yml'), 'issues.yml': shippedWorkflow('issues.yml') };

/** A private repository that is set up well, and uses a private copy of proofgate. A number is a refusal. */
const settings = {
  'acme/shop': { id: 10, owner: acme, private: true, default_branch: 'main' },
  'acme/shop/rules/branches/main': [requiring('verify'), { type: 'merge_queue' }],
  'acme/shop/rules/branches/proofgate/state': [{ type: 'non_fast_forward' }],
  'acme/shop/rules/branches/proofgate/issue-1': [],
  'acme/shop/branches/main': { protection: { required_status_checks: { enforcement_level: 'off', contexts: [] } } },
  'acme/shop/actions/permissions/workflow': { can_approve_pull_request_reviews: true },
  'actions/checkout': { id: 20, private: false },
  'actions/checkout/contents': action,
  'acme/proofgate': { id: 30, owner: acme, private: true },
  'acme/proofgate/actions/permissions/access': { access_level: 'organization' },
  ...Object.fromEntries(['verify', 'triage', 'validate'].map((name) => [`acme/proofgate/contents/${name}`, action])),
};

async function doctor(t, { changes, workflows = shipped, apiPath = '', flags = ['--json'] }) {
  const seen = new Set();
  const github = await startGitHub({
    intercept({ method, url, headers }) {
      seen.add(`${method} ${headers['x-github-api-version']}`);
      const body =
        { ...settings, ...changes }[decodeURIComponent(url.pathname).replace(/^.*?\/repos\/|\/$/g, '')] ?? 404;
      return typeof body === 'number' ? { status: body, body: { message: 'Refused' } } : { body };
    },
  });
  t.after(() => github.stop());
  const files = Object.entries(workflows).map(([name, text]) => [`.github/workflows/${name}`, text]);
  const env = { GITHUB_API_URL: github.url + apiPath, GITHUB_TOKEN: 'personal-token', GITHUB_REPOSITORY: 'acme/shop' };
  const outcome = await project(Object.fromEntries(files)).run(['doctor', '--github', ...flags], env);
  return { ...outcome, seen: [...seen], statuses: outcome.json?.checks.map(({ status }) => status) };
}

describe('doctor --github', { concurrency: 2 }, () => {
  it('finds nothing wrong with the shipped workflows in a repository that is set up, and only reads', async (t) => {
    const { code, statuses, seen, stdout } = await doctor(t, {});
    assert.deepEqual([code, statuses, seen], [0, ['ok', 'ok', 'ok', 'ok'], ['GET 2026-03-10']], stdout);
  });

  it('names each setting to change', async (t) => {
    const changes = {
      'acme/shop/rules/branches/main': [requiring('verify (another app)')],
      'acme/shop/rules/branches/proofgate/issue-1': [{ type: 'creation' }],
      'acme/shop/actions/permissions/workflow': { can_approve_pull_request_reviews: false },
      'acme/proofgate/actions/permissions/access': { access_level: 'none' },
      'acme/proofgate/contents/validate': 404,
    };
    const workflows = { ...shipped, 'more.yml': fs.readFileSync(`${repository}/templates/workflows/sharded.yml`) };
    const { code, stdout } = await doctor(t, { changes, workflows, flags: [] });
    assert.equal(code, 3);
    assert.match(
      stdout,
      /^problem +required .*without the check "verify"\.\n +Fix: .*"Require status checks to pass"/m,
    );
    assert.match(stdout, /^problem +pulls .*\n +Fix: .*"Allow GitHub Actions to create and approve pull requests"/m);
    assert.match(stdout, /^note +branches .*proofgate\/issue-1 \(creation\).*\n.*exclude "proofgate\/\*"/m);
    assert.match(
      stdout,
      /^problem +uses .*issues.yml: acme\/proofgate\/triage@v1 is private.*validate@v1 was not found.*@REF is a placeholder.*General → Access/ms,
    );
  });

  it('does not pass what the token cannot read, and sends an older server no API version', async (t) => {
    const changes = {
      'acme/shop/rules/branches/main': [],
      'acme/shop/branches/main': { protection: { required_status_checks: { contexts: ['verify'] } } },
      'acme/shop/actions/permissions/workflow': 403,
    };
    const { code, json, statuses, seen } = await doctor(t, { changes, apiPath: '/api/v3' });
    assert.deepEqual([code, json.ok, statuses, seen], [3, false, ['ok', 'not-checked', 'ok', 'ok'], ['GET undefined']]);
    assert.match(json.checks[1].detail, /needs the permission "administration: read"/);
  });
});
