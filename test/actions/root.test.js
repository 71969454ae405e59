import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { runAct } from '../support/act.js';
import { maintainer } from '../support/github-emulator.js';
import { hostedExample, twiceSubscribed } from '../support/issue-loop.js';
import { repository } from '../support/project.js';
import { echoApp, failingSpec, openPullRequest } from './pull-request.js';

const read = (name) => fs.readFileSync(`${repository}/${name}`, 'utf8');
const action = (folder) => parse(read(`${folder}/action.yml`));

test('the root action passes on every input and output of the three', () => {
  const root = action('.');
  for (const { id, with: passed } of root.runs.steps) {
    const { inputs, outputs } = action(id);
    for (const [name, { default: fallback }] of Object.entries(inputs)) {
      const own = id === 'triage' && name === 'model' ? 'triage-model' : name;
      assert.equal(passed[name], `\${{ inputs.${own} }}`, `${id} ${name}`);
      if (name !== 'mode') assert.equal(root.inputs[own].default, fallback, own);
    }
    for (const name of Object.keys(outputs))
      assert.ok(root.outputs[name]?.value.includes(`steps.${id}.outputs.${name}`), name);
  }
});

test("the README's workflow verifies a pull request and fails its job, as the root action does", async (t) => {
  const [, workflow] = /```yaml\n(name: .*?)```/s.exec(read('README.md'));
  const files = {
    ...echoApp,
    'spec.md': failingSpec,
    '.github/workflows/qa.yml': `${workflow.replace(/OWNER(.*)@REF/, 'acme$1@v1')}  root:
    runs-on: ubuntu-latest
    steps: [uses: actions/checkout@v7, uses: acme/proofgate@v1]
`,
  };
  const { workspace, event, env, github } = await openPullRequest(t, { files, changed: ['spec.md'] });
  const { jobs, log } = await runAct({ workspace, event: { name: 'pull_request', payload: event }, env });
  assert.deepEqual(jobs, { verify: 'failure', root: 'failure' }, log);
  assert.deepEqual(
    github.comments.map(({ body }) => /^## proofgate: (.*)/m.exec(body)[1]),
    ['fail', 'fail'],
  );
});

test('one step triages and validates a new issue, and takes a command in a comment', async (t) => {
  const { github, folder, env, open } = await hostedExample(t);
  folder.write(
    '.github/workflows/all.yml',
    `on: [issues, issue_comment]
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: gate
        uses: acme/proofgate@v1
      - run: echo "got \${{ steps.gate.outputs.kind }}/\${{ steps.gate.outputs.outcome }}/\${{ steps.gate.outputs.verdict }}."
`,
  );
  const act = (event) => runAct({ workspace: folder.root, event, env });
  const number = await open({ title: `Bug: ${twiceSubscribed.title}`, body: twiceSubscribed.body });
  assert.match((await act(await github.event(number))).log, /^got bug\/cannot-reproduce\/\.$/m);
  const comment = await github.comment(number, '/proofgate validate', { as: maintainer });
  assert.match((await act(await github.event(number, { comment }))).log, /^got \/cannot-reproduce\/\.$/m);
});
