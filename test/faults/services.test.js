import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { echoApp, failingSpec, openPullRequest } from '../actions/pull-request.js';
import { runStep } from '../actions/step.js';
import { answer } from '../flows/triage/repository.js';
import { config, project, spec } from '../support/project.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { badLine, limited } from './bad-line.js';

describe('a failing pull request fails', { concurrency: true }, () => {
  const open = (t) => openPullRequest(t, { files: { ...echoApp, 'spec.md': failingSpec }, changed: ['spec.md'] });
  const ending = ({ status, warnings }, { github }) => [
    status,
    warnings.map(({ message }) => message),
    github.comments.length,
  ];
  const [files, posting] = [/^GET .*\/files/, /^POST .*\/comments/];

  const mended = {
    'the list of its files breaks off': [files, ['cut']],
    'GitHub answers 429, and then hangs up': [files, [limited(0), 'drop']],
    'the answer to its comment is lost': [posting, ['lost']],
  };
  for (const [title, [route, faults]] of Object.entries(mended)) {
    it(`with one comment when ${title}`, async (t) => {
      const pullRequest = await open(t);
      const line = await badLine(t, pullRequest.github.url, route, faults);
      const step = await runStep(pullRequest, { paths: '**/*.md' }, { env: { GITHUB_API_URL: line.url } });
      assert.deepEqual([...ending(step, pullRequest), line.left], [1, [], 1, []], step.log);
    });
  }

  it('with a warning when its comment is refused for good', async (t) => {
    const pullRequest = await open(t);
    const line = await badLine(t, pullRequest.github.url, posting, [{ status: 500 }, ...Array(3).fill(limited(0))]);
    const step = await runStep(pullRequest, {}, { env: { GITHUB_API_URL: line.url } });
    assert.deepEqual(ending(step, pullRequest), [1, ['The comment was not posted: No.'], 0]);
  });

  it("when the runner's disk is full", async (t) => {
    const pullRequest = await open(t);
    const env = { GITHUB_OUTPUT: '/dev/full', GITHUB_STEP_SUMMARY: '/dev/full' };
    const [status, warnings, comments] = ending(await runStep(pullRequest, {}, { env }), pullRequest);
    assert.deepEqual([status, comments], [1, 1]);
    assert.match(warnings.join('\n'), /outputs lack verdict.*ENOSPC.*summary was not written/s);
  });

  it('when nobody reads the log', async (t) => {
    const step = await runStep(await open(t), {}, { onLog: (_, child) => child.stdout.destroy() });
    assert.deepEqual([step.status, step.outputs.verdict], [1, 'fail']);
  });
});

describe('the model', { concurrency: true }, () => {
  async function behind(t, faults) {
    const { env } = await startScriptedModel(t, [answer({ kind: 'question' })]);
    const { url, left } = await badLine(t, env.ANTHROPIC_BASE_URL, /./, faults);
    return { left, env: { ...env, ANTHROPIC_BASE_URL: url } };
  }

  for (const [title, faults] of Object.entries({
    'a 429 and a 500': [limited(), { status: 500 }],
    'a dropped connection and half an answer': ['drop', 'cut'],
  })) {
    it(`is asked again after ${title}`, async (t) => {
      const { env, left } = await behind(t, faults);
      const { json } = await project({ 'issue.md': 'Bug: it is broken\n' }).run(
        ['triage', '--file', 'issue.md', '--json'],
        env,
      );
      assert.deepEqual([json.kind, left], ['question', []]);
    });
  }

  for (const [title, faults] of Object.entries({
    'keeps failing': [limited(1), { status: 500 }, 'drop'],
    'asks for half an hour': [limited(1800)],
  })) {
    it(`that ${title} blocks the prose, is not asked again, and hides no failure`, async (t) => {
      const { env, left } = await behind(t, [...faults, 'drop']);
      const prose = ['Somebody sees that it works'];
      const scenarios = { a: prose, b: prose, c: ['Send GET /me', 'Expect status is 201'] };
      const { code, json } = await project({ 'proofgate.yml': config(), 'spec.md': spec(scenarios) }).verify([], env);
      assert.deepEqual(
        [code, ...json.scenarios.map(({ verdict }) => verdict), left],
        [1, 'blocked', 'blocked', 'fail', ['drop']],
      );
      assert.match(json.scenarios[1].blockedBy.reason, /^The model could not be reached, or is overloaded/);
    });
  }
});
