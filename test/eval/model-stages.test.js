import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { modelAccess, modelWork } from '../../scripts/eval/model-access.js';
import { project } from '../support/project.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { runEval, shopWith, wrongCount } from './harness.js';

const sorted = (kind) => ({
  text: JSON.stringify({ kind, needs_info: false, duplicate_of: null, out_of_scope_rule: null }),
});
const outcomes = ({ cases }) => cases.map(({ runs }) => runs[0].outcome);
const unchanged = { name: 'unchanged', app: './shop', kind: 'harmless', about: 'Nothing changes' };
const stage = (name) => ['--stage', name, '--cases', 'cases.yml'];

describe('the model stages', { concurrency: 2 }, () => {
  it('score triage by what the model said, and never by its fallback', async (t) => {
    const model = await startScriptedModel(t, ({ messages }) =>
      messages[0].content.includes('Title: It broke') ? sorted('bug') : { text: 'I would rather not.' },
    );
    const folder = project({ 'issues.csv': 'title,label\nIt broke,bug\nIt fell,bug\ndocs: a typo,docs\n' });
    const { code, json, stderr } = await runEval(folder, ['--stage', 'triage', '--csv', 'issues.csv', '--limit', '2'], {
      ANTHROPIC_BASE_URL: model.env.ANTHROPIC_BASE_URL,
    });
    assert.deepEqual([code, json.triage.macroF1], [1, 0.5], stderr);
    assert.deepEqual(json.triage.rows.map(({ name, outcome }) => `${name} ${outcome}`).sort(), [
      'row 2 right',
      'row 4 no-answer',
    ]);
    const reached = `the base URL ${model.env.ANTHROPIC_BASE_URL}`;
    assert.deepEqual(json.triage.model, { reached, name: null, calls: 2, costUsd: null });
  });

  it('count a plan as a catch only if it passes the clean build', async (t) => {
    const prose = (count) =>
      `## Verification Scenarios\n\n### VS-1: Stock\n\n1. The API at /stock has ${count} items.\n`;
    const plan = (count) => {
      const expectation = { step: `Expect json \`$.items\` is ${count}`, quote: `has ${count} items` };
      return { tools: [['submit_plan', { lines: [{ line: 1, steps: [{ step: 'Send GET /stock' }, expectation] }] }]] };
    };
    const model = await startScriptedModel(t, ({ tools, messages }) =>
      tools.at(-1).name === 'submit_plan'
        ? plan(/has (\d+) items/.exec(messages[0].content[0].text)[1])
        : { stop: 'refusal' },
    );
    const folder = shopWith([12, 13, 11].map((count) => ({ ...wrongCount, name: `of-${count}`, prose: prose(count) })));
    const { code, json, stderr } = await runEval(folder, stage('planner'), model.env);
    assert.deepEqual([code, outcomes(json.planner)], [1, ['caught', 'fails-when-clean', 'false-pass']], stderr);
  });

  it("run validate's test on both builds, and try a false report", async (t) => {
    const report = (count) => `The stock is wrong\n\nThe API at /stock should have ${count} items, and has fewer.\n`;
    const steps = (count) => {
      const expectation = `Expect json \`$.items\` is ${count}`;
      const input = { steps: ['Send GET /stock'], expectation, quote: `should have ${count} items` };
      return { tools: [['submit_reproduction', input]] };
    };
    const model = await startScriptedModel(t, [steps(12), steps(13), steps(12)]);
    const folder = shopWith([
      { ...wrongCount, report: report(12) },
      { ...wrongCount, name: 'misreported', report: report(13) },
      { ...unchanged, report: report(12) },
    ]);
    const { json, stderr } = await runEval(folder, stage('validate'), model.env);
    assert.deepEqual(outcomes(json.validate), ['fail-then-pass', 'fails-when-clean', 'not-reproduced'], stderr);
  });

  it('give no figure when the model never answers', async (t) => {
    const model = await startScriptedModel(t, [{ status: 401, body: { error: { message: 'No' } } }]);
    const prose = '## Verification Scenarios\n\n### VS-1: Stock\n\n1. It has stock.\n';
    const folder = shopWith([{ ...wrongCount, prose, report: 'The stock is wrong\n\nOne item is gone.\n' }]);
    const { code, json } = await runEval(folder, stage('validate,planner'), model.env);
    assert.deepEqual([code, json.validate.cases, json.planner.cases], [1, undefined, undefined]);
    assert.match(json.validate.notRun, /no report got an answer through the base URL/);
    assert.match(json.planner.notRun, /nothing was compiled through the base URL/);
  });

  it('exit 3 when one is asked for and there is no model', async () => {
    assert.equal((await runEval(project(), ['--stage', 'validate'])).code, 3);
  });

  it('give a cost for the hosted API alone, and show no login', () => {
    const line = (env) => modelWork(modelAccess(env), [{ usage: { modelCalls: 2, estimatedCostUsd: 0.5 } }]).line;
    assert.match(line({ ANTHROPIC_API_KEY: 'k' }), /through the hosted API. Calls: 2, about \$0.50/);
    assert.match(
      line({ ANTHROPIC_BASE_URL: 'http://a:secret@127.0.0.1:9/v?key=b' }),
      /URL http:\/\/127.0.0.1:9\/v. Calls: 2$/,
    );
  });
});
