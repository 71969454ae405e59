import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runAction } from '../support/action-step.js';
import { startGitHubEmulator } from '../support/github-emulator.js';
import { project, spec } from '../support/project.js';

test('a ruleset that refuses the branch of the memory is named, and the verdict stands', async (t) => {
  const github = await startGitHubEmulator(t);
  github.fail('POST /git/refs', { status: 422, body: { message: 'Reference update failed' } });
  const { outputs, warnings, log } = await runAction('verify', {
    workspace: project({ 'spec.md': spec({ Echo: ['Run `echo a`', 'Expect output is "a"'] }) }).root,
    event: { name: 'push', payload: { repository: { default_branch: 'main' } } },
    inputs: { spec: 'spec.md' },
    env: { ...github.env, GITHUB_REF: 'refs/heads/main', GITHUB_SHA: 'a'.repeat(40) },
  });
  assert.equal(outputs.verdict, 'pass', log);
  assert.match(warnings[0].message, /not recorded.*Under Settings → Rules, leave the branch out .*"proofgate\/\*"/);
});
