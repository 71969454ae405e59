// Each recording is what a model answering through a relay was shown, and the tools that it then called.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { exampleProject } from '../support/example.js';
import { project, repository } from '../support/project.js';
import { assertAppendOnly, startScriptedModel } from '../support/scripted-model.js';

/** Gives the recorded answers to `args`, and checks that each conversation ends where the recorded one did. */
async function replay(t, name, folder, args, env) {
  const exchanges = JSON.parse(fs.readFileSync(`${import.meta.dirname}/recordings/${name}.json`, 'utf8'));
  // The recordings are of the planner alone, so a failure gets no second look.
  const isPlanner = ({ tools }) => tools.at(-1).name === 'submit_plan';
  const left = [...exchanges];
  const model = await startScriptedModel(t, (request) => (isPlanner(request) && left.shift()) || { stop: 'refusal' });
  const outcome = await folder.run(args, { ...model.env, ...env });
  assert.deepEqual(
    model.requests.filter(isPlanner).map(({ messages }) => messages.length === 1),
    exchanges.map(({ opens }) => opens),
    outcome.stderr,
  );
  assertAppendOnly(model.requests);
  return outcome;
}

const verify = ['verify', 'prose.md', '--json'];
const verdicts = ({ json }) => [json.usage.modelCalls, ...json.scenarios.map(({ verdict }) => verdict)];
const faults = { FAULT: 'no-mail,duplicate-subscriber,open-admin,small-tap-targets' };

// Most of their time goes on waiting for steps to time out.
describe('the recorded plans', { concurrency: 2 }, () => {
  it("are the example's committed plan, which passes with no model", async (t) => {
    const folder = exampleProject();
    const committed = folder.read('prose.plan.md');
    fs.rmSync(folder.at('prose.plan.md'));
    await replay(t, 'example', folder, ['plan', 'prose.md']);
    assert.equal(folder.read('prose.plan.md'), committed);
    assert.deepEqual(verdicts(await folder.run(verify)), [0, 'pass', 'pass', 'pass', 'pass']);
  });

  it('fail on the faulty build that they were compiled against', async (t) => {
    const folder = exampleProject();
    fs.rmSync(folder.at('prose.plan.md'));
    const outcome = await replay(t, 'faulty-example', folder, verify, faults);
    assert.deepEqual(verdicts(outcome).slice(1), ['fail', 'fail', 'fail', 'fail']);
  });

  it('pass on Gitea 1.25.5, and fail on a bug of 1.25.4', async (t) => {
    const folder = project();
    fs.cpSync(`${import.meta.dirname}/gitea`, folder.root, { recursive: true });
    const gitea = (version) => ({ GITEA_PREFIX: `${repository}/.tools/gitea-${version}` });
    const { code, json } = await replay(t, 'gitea', folder, verify, gitea('1.25.5'));
    assert.deepEqual([code, json.verdict], [0, 'pass']);
    const earlier = await folder.run([...verify, '--only', 'VS-2'], gitea('1.25.4'));
    assert.deepEqual(verdicts(earlier), [0, 'fail']);
    assert.match(
      earlier.json.scenarios[0].steps.find(({ status }) => status === 'failed').actual,
      /Farthest due date Label/,
    );
  });
});
