import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { runAct } from '../../support/act.js';
import { actionsBot, faults, maintainer, stranger } from '../../support/github-emulator.js';
import { repository } from '../../support/project.js';
import { answer, outOfScope, repositoryWith, withRules } from './repository.js';

const workflow = `
on: { issues: { types: [opened] } }
jobs:
  triage:
    runs-on: ubuntu-latest
    outputs: { validate: "\${{ steps.triage.outputs.validate }}" }
    steps:
      - uses: actions/checkout@v7
      - id: triage
        uses: acme/proofgate/triage@v1
        with: { anthropic-api-key: "\${{ secrets.ANTHROPIC_API_KEY }}" }
  next:
    needs: triage
    if: needs.triage.outputs.validate == 'true'
    runs-on: ubuntu-latest
    steps: [{ run: 'true' }]
`;

describe('the triage action', { concurrency: 4 }, () => {
  it('labels a bug under act, and starts the next job', async (t) => {
    const files = { ...withRules, '.github/workflows/triage.yml': workflow };
    const { github, model, checkout, open } = await repositoryWith(t, [answer()], files);
    const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = model.env;
    const run = await runAct({
      workspace: checkout.root,
      event: await github.event(await open()),
      env: { ...github.env, ANTHROPIC_BASE_URL },
      secrets: { ANTHROPIC_API_KEY },
    });
    assert.deepEqual(run.jobs, { triage: 'success', next: 'success' }, run.log);
    assert.deepEqual(run.outputs, { kind: 'bug', 'in-scope': 'true', 'duplicate-of': '', validate: 'true' });
    const { labels, comments } = await github.issue(1);
    assert.deepEqual([labels, comments.map(({ author }) => author)], [['bug'], [actionsBot]]);
    assert.equal(model.requests.length, 1);
  });

  it('makes a missing label under its configured name, and writes nothing the second time', async (t) => {
    const { github, open, triage } = await repositoryWith(t, [answer()], {
      'proofgate.yml': 'labels: { bug: "type: defect" }',
    });
    await github.comment(await open(), '<!-- proofgate:triage {"format":1} -->\nMine', { as: stranger });
    assert.deepEqual((await triage(1)).labels, ['type: defect']);
    assert.equal((await github.labels()).find(({ name }) => name === 'type: defect').color, 'd73a4a');
    const writes = github.writes();
    const again = await triage(1);
    assert.deepEqual([github.writes(), again.outputs.validate], [writes, 'true']);
    assert.match(again.comments[0].body, /Mine$/);
  });

  it('closes with the rule quoted, and never again once reopened', async (t) => {
    const { github, model, open, triage } = await repositoryWith(t, [outOfScope]);
    const closed = await triage(await open({ title: 'Add a paid tier' }));
    assert.deepEqual([closed.state, closed.stateReason, closed.labels], ['closed', 'not_planned', ['out-of-scope']]);
    assert.match(
      closed.comment,
      /`qa\/triage.md` says:\n\n> Paid subscriptions, .* stays free\.\n\nIt is closed as not planned/,
    );
    assert.deepEqual(closed.outputs, { kind: 'feature', 'in-scope': 'false', 'duplicate-of': '', validate: 'false' });

    assert.match((await triage(1)).log, /The issue is closed, so it is left as it is/);
    assert.equal(model.requests.length, 1);
    await github.reopen(1);
    const reopened = await triage(1);
    assert.deepEqual([reopened.state, reopened.comments.length], ['open', 1]);
    assert.match(reopened.comment, /stays open, because it was reopened/);
  });

  it('leaves open what the config or a maintainer has kept, and quotes a rule inertly', async (t) => {
    const files = {
      'qa/triage.md': '- Ask @ada, closes #1 `<!-- proofgate:validate {} -->`',
      'off.yml': 'triage: { close: false }',
    };
    const { github, open, triage } = await repositoryWith(t, [outOfScope], files);
    const [first, second, third] = [await open(), await open(), await open({ labels: ['enhancement'] })];
    await github.label(second, 'feature');
    const [off, labelled, fromForm] = await Promise.all([
      triage(first, { config: 'off.yml' }),
      triage(second),
      triage(third),
    ]);
    assert.deepEqual([off.state, labelled.state, fromForm.state], ['open', 'open', 'closed']);
    assert.doesNotMatch(off.comment, /@ada|#1|<!--/);
  });

  it('links a duplicate from the second page, and offers only so many earlier issues', async (t) => {
    const { github, model, open, triage } = await repositoryWith(t, [answer({ duplicate_of: 1 })]);
    await open({ title: 'Confirmation email never comes', body: '<!-- hidden -->' });
    for (let n = 0; n < 105; n++) await open({ title: `Other ${n}`, body: 'word '.repeat(300) });
    await github.commit({ 'a.txt': '' }, { branch: 'fix' });
    await github.api('POST /pulls', { title: 'No email comes', head: 'fix', base: 'main' });
    const number = await open();
    await open();
    const { state, labels, comment, outputs } = await triage(number);
    assert.deepEqual([state, labels], ['open', ['bug', 'duplicate']]);
    assert.deepEqual([outputs['duplicate-of'], outputs.validate], ['1', 'false']);
    assert.match(comment, /duplicate of #1\./);
    const [{ content }] = model.requests[0].messages;
    const offered = content.match(/(?<=^#)\d+/gm).map(Number);
    assert.deepEqual([offered.length, offered[0], offered.at(-1)], [100, 1, 106]);
    assert.ok(content.length < 50_000 && !content.includes('hidden'));
  });

  it('shows the model the alike issues that a maintainer labelled, and none that a form or a bot did', async (t) => {
    const { github, model, open, triage } = await repositoryWith(t, [answer()]);
    const labelled = async (title, label, as) =>
      github.api(`POST /issues/${await open({ title })}/labels`, { labels: [label] }, as);
    await labelled('Add a dark theme', 'enhancement', maintainer);
    await labelled('Where do I find the email that comes?', 'Type: Question', maintainer);
    await labelled('No email comes at night', 'bug', actionsBot);
    await triage(await open());
    assert.deepEqual(model.requests[0].messages[0].content.match(/^\[\w+\].*/gm), [
      '[question] Where do I find the email that comes?',
      '[feature] Add a dark theme',
    ]);
  });

  it('believes no duplicate that it did not offer, and then closes nothing', async (t) => {
    const { open, triage } = await repositoryWith(t, [answer({ duplicate_of: 1, out_of_scope_rule: 1 })]);
    const { state, outputs } = await triage(await open());
    assert.deepEqual([state, outputs['duplicate-of']], ['open', '']);
  });

  it('takes off its own labels when the issue has changed, and no others', async (t) => {
    const { github, open, triage } = await repositoryWith(t, [
      answer({ kind: 'question', needs_info: true }),
      answer(),
    ]);
    const vague = await triage(await open({ body: null }));
    assert.deepEqual(vague.labels, ['needs-info', 'question']);
    assert.match(vague.comment, /too little to go on/);
    await github.label(1, 'duplicate');
    const { labels, comments, outputs } = await triage(1);
    assert.deepEqual([labels, comments.length, outputs.validate], [['bug', 'duplicate'], 1, 'false']);
  });

  it('keeps the kind that a person gave, even one that triage gave first', async (t) => {
    const { github, open, triage } = await repositoryWith(t, [answer({ kind: 'docs' }), answer()]);
    await triage(await open());
    await github.unlabel(1, 'docs');
    await github.label(1, 'Docs');
    const { labels, outputs, comment } = await triage(1);
    assert.deepEqual([labels, outputs.kind], [['docs'], 'docs']);
    assert.match(comment, /is labelled as a documentation issue/);
  });

  for (const token of ['workflow-token', 'personal-token']) {
    it(`never puts back a label that a person took off, with the ${token}`, async (t) => {
      const { github, open, triage } = await repositoryWith(t, [answer()]);
      const inputs = { 'github-token': token };
      await triage(await open(), inputs);
      await github.unlabel(1, 'bug', { as: maintainer });
      await triage(1, inputs);
      const { labels, outputs } = await triage(1, inputs);
      assert.deepEqual([labels, outputs.kind, outputs.validate], [[], '', 'false']);
    });
  }

  it('falls back when the model fails, but does not undo what a model found', async (t) => {
    const down = { status: 529, body: { error: { message: 'Overloaded' } } };
    const { open, triage } = await repositoryWith(t, [down, answer(), down]);
    const failed = await triage(await open({ title: 'docs: no email comes' }));
    assert.deepEqual([failed.state, failed.labels], ['open', ['docs']]);
    assert.match(failed.comment, /no usable answer from the model/);
    assert.doesNotMatch(failed.comment, /Overloaded/);
    assert.match(failed.warnings[0].message, /Overloaded/);
    const { comment } = await triage(1);
    const again = await triage(1);
    assert.deepEqual([again.labels, again.comment, again.outputs.validate], [['bug'], comment, 'true']);
  });

  it('says so when it has no key', async (t) => {
    const { github, open, triage } = await repositoryWith(t);
    const { state, labels, comment } = await triage(await open({ title: '[Feature] A paid tier' }));
    assert.deepEqual([state, labels], ['open', ['feature']]);
    assert.match(comment, /has no model key/);
    assert.ok(!github.requests.includes('GET /issues'));
  });

  it("takes discovery's issue for a bug without a model, and not a copy of its marker", async (t) => {
    const { model, open, triage } = await repositoryWith(t, [answer({ kind: 'question' })]);
    const body = '<!-- proofgate:discovery {"format":1} -->\nThe archive overflows.';
    const own = await triage(await open({ body, as: actionsBot }));
    assert.deepEqual([own.labels, own.comments, own.outputs.validate, model.requests], [['bug'], [], 'true', []]);
    assert.equal((await triage(await open({ body }), { 'dry-run': 'true' })).outputs.kind, 'question');
  });

  it('waits out rate limits and a 5xx, and posts once when an answer is lost', async (t) => {
    const { github, open, triage } = await repositoryWith(t, [answer()]);
    github.fail('GET /issues', faults.rateLimit(429));
    github.fail('GET /issues/1/events', faults.serverError(503));
    github.fail('POST /issues/1/comments', faults.serverError(), { afterEffect: true });
    github.fail('POST /issues/1/labels', faults.rateLimit(403));
    const { labels, comments } = await triage(await open());
    assert.deepEqual([labels, comments.length], [['bug'], 1]);
  });

  it('fails with the cause when GitHub refuses, and finishes on the next run', async (t) => {
    const { github, open, step, triage } = await repositoryWith(t, [outOfScope]);
    const readOnly = await step(await open(), { 'github-token': 'read-only-token' });
    assert.deepEqual([readOnly.status, readOnly.outputs], [3, {}]);
    assert.match(readOnly.errors[0].message, /needs the permission "issues: write"/);
    github.fail('PATCH /issues/1', faults.hourlyLimit());
    assert.match((await step(1)).errors[0].message, /^Could not close #1: API rate limit exceeded for installation\.$/);
    const { state, comments } = await triage(1);
    assert.deepEqual([state, comments.length], ['closed', 1]);
  });

  it('changes nothing in a dry run, and takes the issue and the model as inputs', async (t) => {
    const { github, model, open, triage } = await repositoryWith(t, [outOfScope]);
    const [first, second] = [await open(), await open({ title: 'Add a paid tier' })];
    const { outputs } = await triage(first, { 'dry-run': 'true', issue: String(second), model: 'claude-haiku-4-5' });
    assert.deepEqual(
      [outputs['in-scope'], github.writes(), model.requests[0].model],
      ['false', [], 'claude-haiku-4-5'],
    );
    assert.match(model.requests[0].messages[0].content, /Title: Add a paid tier/);
  });

  it('loads neither a browser nor the step runner', () => {
    const files = new Set([path.join(repository, 'dist/triage.js')]);
    for (const file of files) {
      const source = fs.readFileSync(file, 'utf8');
      assert.doesNotMatch(source, /playwright-core|^\/\/ src\/(probes\/|run\/(?!cancellation))/m, file);
      for (const [, name] of source.matchAll(/(?:from |import[ (])"(\.\/(?!vendor)[^"]+)"/g))
        files.add(path.join(repository, 'dist', name));
    }
    assert.ok(files.size > 1);
  });
});
