import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { runAct } from '../../support/act.js';
import { hostedExample, listed, shippedWorkflow, trackedExample } from '../../support/issue-loop.js';
import { playwrightTest } from '../../support/playwright-test.js';
import { repository } from '../../support/project.js';
import { startScriptedModel } from '../../support/scripted-model.js';

const subscribe = ['Open /', 'Fill "Email" with "${email}"', 'Click button "Subscribe"'];

describe('the shipped workflows', () => {
  it('take an issue to a pull request whose test fails until the bug is fixed', async (t) => {
    const { github, artifacts, folder, env, open } = await hostedExample(t, { 'step-timeout': '4s' });
    folder.write('.github/workflows/issues.yml', shippedWorkflow('issues.yml'));
    const act = (event) => runAct({ workspace: folder.root, event, env: { ...env, FAULT: 'invisible-thanks' } });

    const number = await open({
      title: 'Bug: no thanks after subscribing, @everyone fixes #99',
      body: listed([...subscribe, 'Expect text "Check your inbox" is visible']),
    });
    const opened = await act(await github.event(number));
    assert.deepEqual([opened.jobs.triage, opened.jobs.validate], ['success', 'success'], opened.log);
    assert.deepEqual((await github.issue(number)).labels, ['bug', 'bug-confirmed']);
    const [pull, ...others] = await github.pulls();
    assert.deepEqual(
      [pull.head, others, opened.outputs['pull-request']],
      ['proofgate/issue-1', [], String(pull.number)],
    );
    assert.match(pull.body, /^Fixes #1,[\s\S]*checks wait until someone with write access approves/);
    assert.doesNotMatch(pull.title + pull.body, /@everyone|#99/);
    assert.ok(artifacts.artifacts[0].files.has('proof-report.html'));

    const checkout = trackedExample({}, await github.files(pull.head));
    fs.symlinkSync(`${repository}/node_modules`, checkout.at('node_modules'));
    const red = await playwrightTest(checkout.root, { FAULT: 'invisible-thanks' });
    assert.equal(red.code, 1, red.output);
    assert.match(red.output, /Expect text "Check your inbox" is visible[\s\S]*1 failed/);
    const green = await playwrightTest(checkout.root);
    assert.deepEqual([green.code, /1 passed/.test(green.output)], [0, true], green.output);
  });
});

describe('a target that matches nothing', () => {
  async function validate(body, env) {
    const folder = trackedExample({ 'step-timeout': '10s' }, { 'issue.md': `No thanks\n\n${body}` });
    return (await folder.run(['validate', '--file', 'issue.md', '--json'], env)).json;
  }

  it('shows no symptom if only the issue has its text', async () => {
    const { outcome, reason } = await validate(
      listed([...subscribe, 'Expect text "Thanks a million" is visible within 1s']),
    );
    assert.deepEqual([outcome, /not in the source/.test(reason)], ['needs-manual-test', true]);
  });

  it('shows no symptom if its text is there under another role', async () => {
    const { outcome, reason } = await validate(
      listed([...subscribe, 'Expect button "Check your inbox" is visible within 1s']),
    );
    assert.deepEqual([outcome, /wrong kind/.test(reason)], ['needs-manual-test', true]);
  });

  it("clears the app of a model's absence only after a control run finds it", async (t) => {
    const steps = ['Open /', 'Expect button "Subscribe" is visible'];
    const absence = { steps, expectation: 'Expect text "${email}" is hidden', quote: 'shows my address' };
    const control = ['Follow "subscribe"', 'Open /'];
    const submissions = [absence, { ...absence, control }].map((input) => ({
      tools: [['submit_reproduction', input]],
    }));
    const model = await startScriptedModel(t, submissions);
    const { outcome, reason } = await validate('The front page shows my address to everyone.', model.env);
    assert.match(model.told(1), /an absence also holds when the name is wrong/);
    assert.equal(outcome, 'cannot-reproduce', reason);
  });
});
