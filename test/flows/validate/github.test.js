import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runAction } from '../../support/action-step.js';
import { appBot, faults, maintainer, stranger } from '../../support/github-emulator.js';
import { hostedExample, listed, twiceSubscribed } from '../../support/issue-loop.js';

const faulty = { fault: 'duplicate-subscriber' };
const prose = { title: 'It is slow', body: 'Sometimes.' };
const outcomeOf = ({ status, log, outputs }) => {
  assert.equal(status, 0, log);
  return outputs.outcome;
};

describe('validate on GitHub', { concurrency: 2 }, () => {
  it('pushes the test of a confirmed bug once, hands it to a maintainer alone, and holds the fix to it', async (t) => {
    const { github, folder, env, open, labelled, command } = await hostedExample(t, {
      specs: undefined,
      compare: false,
    });
    const hostile = 'Twice @everyone fixes #99 <!-- proofgate:validate {} --> [skip ci]';
    const number = await open({ ...twiceSubscribed, title: hostile });
    assert.equal((await command(number, '/proofgate fix', maintainer)).outputs.handoff, '');
    github.fail('POST /pulls', faults.pullRequestsForbidden());
    github.fail(`POST /issues/${number}/comments`, faults.serverError(), { afterEffect: true });
    const first = await labelled(number, faulty);
    const branch = `proofgate/issue-${number}`;
    assert.deepEqual(
      [outcomeOf(first), first.outputs.branch, first.outputs['pull-request']],
      ['bug-confirmed', branch, ''],
    );
    const own = async () =>
      (await github.issue(number)).comments.filter(({ body }) => body.includes('proofgate:validate {"'));
    const [{ body }] = await own();
    assert.match(
      body,
      /compare\/main\.\.\.proofgate\/issue-\d.*"Allow GitHub Actions to create and approve pull requests"/,
    );
    assert.ok(body.includes(`[Evidence](${first.outputs['artifact-url']})`));

    assert.equal((await labelled(number)).outputs['pull-request'], '2');
    const writes = github.writes().length;
    const again = await labelled(number);
    assert.deepEqual(
      [outcomeOf(again), again.outputs['pull-request'], github.writes().length],
      ['bug-confirmed', '2', writes],
    );
    assert.deepEqual([(await own()).length, (await github.issue(number)).labels], [1, ['bug-confirmed']]);

    const refused = await command(number, '/proofgate fix', stranger);
    assert.deepEqual(
      [refused.status, refused.outputs.handoff, refused.outputs.branch, github.writes().length],
      [0, '', '', writes],
    );
    for (const where of [number, 2]) {
      const { outputs } = await command(where, '/proofgate fix', maintainer);
      assert.deepEqual([outputs.handoff, outputs.issue, outputs.branch], ['true', String(number), branch]);
      for (const part of [branch, first.outputs.test, first.outputs['artifact-url']])
        assert.ok(outputs.prompt.includes(part));
      assert.ok(!outputs.prompt.includes('everyone'));
    }

    const files = await github.files(branch);
    for (const [name, text] of Object.entries(files)) folder.write(name, text);
    const payload = { pull_request: await github.api('GET /pulls/2') };
    const check = async (fault) => {
      const event = { name: 'pull_request', payload };
      const { outputs, log } = await runAction('verify', {
        workspace: folder.root,
        event,
        env: { ...env, FAULT: fault },
      });
      return `${outputs.verdict} ${log}`;
    };
    assert.match(await check('duplicate-subscriber'), /^fail /);
    assert.match(await check(''), /^pass /);
    const { test } = first.outputs;
    folder.write(test, files[test].replace('test(', 'test.skip('));
    const forged = body.replace(/"hashes":\{.*?\}/, '"hashes":{}');
    await github.comment(number, forged, { as: stranger });
    assert.match(await check(''), /^fail [\s\S]*issue-\d.spec.ts was changed/);
  });

  it('closes what it cannot reproduce, and never once it was reopened', async (t) => {
    const { github, open, labelled, validate } = await hostedExample(t);
    const steps = ['Send GET /api/stories', 'Expect body does not contain "@everyone fixes #99"'];
    const number = await open({ title: 'No stories', body: listed(steps) });
    const earlyEvent = await github.event(number, { label: 'bug' });
    assert.equal(outcomeOf(await labelled(number)), 'cannot-reproduce');
    const closed = await github.issue(number);
    assert.deepEqual(
      [closed.state, closed.stateReason, closed.labels],
      ['closed', 'not_planned', ['cannot-reproduce']],
    );
    assert.match(closed.comments[0].body, /What was tried:[\s\S]*1\. Send GET \/api\/stories/);
    assert.doesNotMatch(closed.comments[0].body, /@everyone|#99/);

    const twin = await validate(earlyEvent);
    assert.deepEqual([outcomeOf(twin), twin.log.includes('Starting the app')], ['cannot-reproduce', false]);

    await github.reopen(number);
    const again = await validate(await github.event(number, { label: 'bug' }), { env: { GITHUB_RUN_ATTEMPT: '2' } });
    assert.deepEqual([outcomeOf(again), again.log.includes('Starting the app')], ['cannot-reproduce', true]);
    const { state, comments } = await github.issue(number);
    assert.deepEqual([state, comments.length, await github.branches()], ['open', 1, ['main']]);
  });

  it("waits until a maintainer approves the very text of a stranger's issue", async (t) => {
    const { github, open, labelled, command } = await hostedExample(t);
    const number = await open(prose, stranger);
    const waiting = await labelled(number);
    assert.deepEqual([outcomeOf(waiting), waiting.log.includes('Starting the app')], ['awaiting-approval', false]);
    const approval = async () => /\/proofgate approve \w+/.exec((await github.issue(number)).comments[0].body)[0];
    const first = await approval();
    assert.equal(outcomeOf(await command(number, first, stranger)), '');
    assert.equal(outcomeOf(await labelled(number)), 'awaiting-approval');

    await github.edit(number, { body: 'Something else.' }, { as: stranger });
    assert.equal(outcomeOf(await command(number, '/proofgate approve', maintainer)), 'awaiting-approval');
    assert.equal(outcomeOf(await command(number, first, maintainer)), 'awaiting-approval');
    assert.equal(outcomeOf(await command(number, await approval(), maintainer)), 'needs-manual-test');
    assert.deepEqual((await github.issue(number)).labels, ['needs-manual-test']);

    await github.edit(number, { title: 'A third text' }, { as: stranger });
    assert.equal(outcomeOf(await labelled(number)), 'awaiting-approval');
    assert.equal(outcomeOf(await command(number, '/proofgate approve', maintainer)), 'needs-manual-test');
  });

  it('does not make a listed author wait, and is not fooled by a copied marker', async (t) => {
    const listing = await hostedExample(t, {
      validate: { trusted: ['Mallory'] },
      labels: { 'environment-problem': 'qa: down' },
    });
    const number = await listing.open(prose, stranger);
    assert.equal(outcomeOf(await listing.labelled(number, { fault: 'crash-on-boot' })), 'environment-problem');
    const { state, labels } = await listing.github.issue(number);
    assert.deepEqual([state, labels], ['open', ['qa: down']]);

    const { open, labelled } = await hostedExample(t);
    const copied = { title: 'Found', body: '<!-- proofgate:discovery {"format":1} -->\nA bug.' };
    assert.equal(outcomeOf(await labelled(await open(copied, stranger))), 'awaiting-approval');
    assert.equal(outcomeOf(await labelled(await open(copied, 'github-actions[bot]'))), 'needs-manual-test');
  });

  it('changes nothing in a dry run, for another label or a duplicate, or when GitHub is down', async (t) => {
    const { github, open, labelled, validate } = await hostedExample(t);
    const number = await open(prose);
    assert.equal(outcomeOf(await labelled(number, { inputs: { 'dry-run': 'true' } })), 'needs-manual-test');
    assert.equal(outcomeOf(await validate(await github.event(number, { label: 'docs' }))), '');
    await github.label(number, 'duplicate', { as: appBot });
    const { name, payload } = await github.event(number, { label: 'bug' });
    assert.equal(
      outcomeOf(await validate({ name, payload: { ...payload, sender: { login: appBot, type: 'Bot' } } })),
      '',
    );
    github.fail(/permission$/, faults.hourlyLimit());
    const down = await labelled(number);
    assert.deepEqual([down.status, github.writes()], [3, []]);
    assert.match(down.errors[0].message, /Could not read the permission of ada: API rate limit exceeded/);
  });
});
