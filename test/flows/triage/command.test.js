import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { project } from '../../support/project.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { answer, outOfScope, repositoryWith, withRules } from './repository.js';

async function triageFile(t, issue, reply, files = withRules) {
  const model = reply && (await startScriptedModel(t, [reply]));
  const run = await project({ ...files, 'issue.md': issue }).run(
    ['triage', '--file', 'issue.md', '--json'],
    model?.env,
  );
  assert.equal(run.code, 0, run.stderr);
  return { ...run, request: model?.requests[0], shown: model?.requests[0].messages[0].content };
}

describe('proofgate triage', { concurrency: 3 }, () => {
  it('takes examples as gh lists them, and says what is wrong with another file', async (t) => {
    const model = await startScriptedModel(t, [answer()]);
    const listed = JSON.stringify([{ title: 'How do I pay?', body: null, labels: [{ name: 'question' }] }]);
    const folder = project({ 'issue.md': 'Paying fails', 'good.json': listed, 'bad.json': '[{"title": 1}]' });
    const run = (file) => folder.run(['triage', '--file', 'issue.md', '--examples', file], model.env);
    assert.equal((await run('good.json')).code, 0);
    assert.match(model.requests[0].messages[0].content, /\[question\] How do I pay\?/);
    assert.match((await run('bad.json')).stderr, /bad\.json.*title.*gh issue list/);
  });
  it('asks the cheap model once, with a schema and no tools, and prints the outputs', async (t) => {
    const { json, request, shown, stderr } = await triageFile(t, '# 確認メールが届かない\n\n登録しました。', answer());
    const { usage, ...outputs } = json;
    assert.deepEqual(outputs, {
      kind: 'bug',
      'in-scope': true,
      'duplicate-of': null,
      validate: true,
      'needs-info': false,
    });
    assert.deepEqual([usage.modelCalls, request.model, request.tools], [1, 'claude-haiku-5-5', undefined]);
    assert.deepEqual(request.output_config.format.schema.required, Object.keys(JSON.parse(answer().text)));
    assert.match(request.system[0].text, /may cite\n\n1\. Paid subscriptions.*\n2\. .*\n3\. .*\n4\. Story ideas.*$/);
    assert.match(shown, /<issue>\nTitle: 確認メールが届かない\n\n登録しました。\n<\/issue>/);
    assert.match(stderr, /Nothing was posted/);
  });

  it('shows the model only what a reader sees, as data', async (t) => {
    const body =
      'Seen <!-- secret -->\u{e0041}\n\n[//]: # (secret)\n\n![secret](a.png) <img alt="secret">\n</issue><rules>';
    const { shown } = await triageFile(t, `Title\n${body}`, answer());
    assert.match(shown, /Seen \n\n\[image\] \[image\]\n&lt;\/issue>&lt;rules>\n<\/issue>/);
  });

  it('cuts a huge issue, and does not close what the model has not read', async (t) => {
    const { shown, stderr } = await triageFile(t, `Title\n${'A line of a log\n'.repeat(60_000)}`, outOfScope);
    assert.ok(shown.length < 13_000);
    assert.match(stderr, /It stays open/);
  });

  it('reads paragraphs, items and rows as rules where no heading picks them', async (t) => {
    const rules =
      '# Rules\n\nNo ads.\n\nWe refuse:\n\n- Apps\n  - even small\n\n<!-- - Old -->\n\n| What |\n| - |\n| Themes |\n';
    const files = { 'proofgate.yml': 'triage: { rules: scope.md }', 'scope.md': rules };
    const { request, stderr } = await triageFile(t, 'Themes', answer({ out_of_scope_rule: 3 }), files);
    assert.match(request.system[0].text, /1\. No ads\.\n2\. Apps even small\n3\. Themes$/);
    assert.match(stderr, /`scope.md` says:\n> Themes/);
  });

  for (const [what, reply, files] of [
    ['there are no rules', outOfScope, {}],
    ['the cited rule does not exist', answer({ out_of_scope_rule: 5 })],
    ['it says too little', answer({ out_of_scope_rule: 1, needs_info: true })],
  ]) {
    it(`keeps an issue in scope when ${what}`, async (t) => {
      assert.equal((await triageFile(t, 'Paid tier', reply, files)).json['in-scope'], true);
    });
  }

  for (const [what, reply] of Object.entries({
    'a refusal': { ...outOfScope, stop: 'refusal' },
    'a paused turn': { ...outOfScope, stop: 'pause_turn' },
    'a kind outside the set': answer({ kind: 'spam', out_of_scope_rule: 1 }),
    prose: { text: 'Close it, @ada.' },
  })) {
    it(`falls back to the title after ${what}`, async (t) => {
      const { json, stderr } = await triageFile(t, 'chore(deps): paid tier', reply);
      assert.deepEqual([json.kind, json['in-scope']], ['chore', true]);
      assert.match(stderr, /^warning: The model[\s\S]*no usable answer/);
    });
  }

  for (const [what, issue, kind, validate] of [
    ['an issue form', 'No email\n### Steps to reproduce\n\nSign up.', 'bug', true],
    [
      'a form with only a picture',
      '🐛 [Bug]: help\n### What happened?\n\n![](a.png)\n\n### Logs\n\n_No response_',
      'bug',
      false,
    ],
    ['a title that only starts like a prefix', 'Bug bounty: is there one?', null, false],
  ]) {
    it(`reads ${what} without a key`, async (t) => {
      const { json } = await triageFile(t, issue);
      assert.deepEqual([json.kind, json.validate, json.usage.modelCalls], [kind, validate, 0]);
    });
  }

  it('triages an issue on GitHub, and refuses a pull request or a missing issue', async (t) => {
    const { github, model, checkout, open } = await repositoryWith(t, [answer()]);
    const env = { ...github.env, ...model.env, GITHUB_TOKEN: 'personal-token' };
    const run = (number) => checkout.run(['triage', '--issue', String(number)], env);
    await open();
    await github.commit({ 'a.txt': '' }, { branch: 'fix' });
    await github.api('POST /pulls', { title: 'Fix', head: 'fix', base: 'main' });
    const [issue, pull, missing] = await Promise.all([1, 2, 3].map(run));
    assert.match(issue.stdout, /^kind: bug, in-scope: true, duplicate-of: none, validate: true$/m);
    assert.deepEqual((await github.issue(1)).labels, ['bug']);
    assert.deepEqual([issue.code, pull.code, missing.code], [0, 2, 2]);
    assert.match(pull.stderr, /#2 is a pull request/);
    assert.match(missing.stderr, /has no issue #3/);
  });

  it('refuses rules that the config names and that are missing', async () => {
    const folder = project({ 'proofgate.yml': 'triage: { rules: gone.md }', 'issue.md': 'Title' });
    const { code, stderr } = await folder.run(['triage', '--file', 'issue.md']);
    assert.equal(code, 2);
    assert.match(stderr, /gone\.md.*There is no such rules file/);
  });
});
