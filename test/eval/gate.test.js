import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { project, until } from '../support/project.js';
import { runEval, shopWith, startEval, wrongCount } from './harness.js';

const outcomes = ({ cases }) =>
  Object.fromEntries(cases.map(({ name, runs }) => [name, runs.map((run) => run.outcome)]));
const unseen = { ...wrongCount, name: 'shut', edits: [{ file: 'server.js', find: 'true', replace: 'false' }] };
const once = ['--stage', 'gate', '--cases', 'cases.yml', '--runs', '1'];

describe('npm run eval', { concurrency: 2 }, () => {
  it('scores shipped cases, and says which stages were not run', async () => {
    const only = 'suite-skips-everything,postgres-will-not-start';
    const { code, json, stderr } = await runEval(project(), ['--only', only, '--runs', '1']);
    assert.equal(code, 0, stderr);
    for (const stage of ['triage', 'validate', 'planner']) assert.match(json[stage].notRun, /ANTHROPIC_API_KEY/);
    assert.deepEqual(outcomes(json.gate), {
      'suite-skips-everything': ['refused'],

      'postgres-will-not-start': ['blocked'],
    });
  });

  it('names a miss, keeps its proof and exits 1, and scores nothing that was interrupted', async () => {
    const folder = shopWith([unseen, wrongCount]);
    const { child, ended } = startEval(folder, [...once, '--jobs', '1']);
    await until(() => fs.existsSync(folder.at('out/gate.jsonl')) && folder.read('out/gate.jsonl'), 'the first run');
    child.kill('SIGINT');
    assert.equal((await ended).code, 3);

    const { code, json, stderr } = await runEval(folder, [...once, '--resume']);
    assert.deepEqual([code, outcomes(json.gate)], [1, { shut: ['false-pass'], 'wrong-count': ['caught'] }]);
    assert.match(stderr, /1 of 2 are kept from before.*False passes: 1\n {2}shut, in 1 of 1 runs/s);
    assert.deepEqual(fs.readdirSync(folder.at('out/gate')), ['shut-1']);
    assert.deepEqual(JSON.parse(folder.read('out/gate.json')).listed['false-pass'], ['shut']);

    folder.write('shop/spec.md', `${folder.read('shop/spec.md')}- Expect json \`$.open\` is true\n`);
    const again = await runEval(folder, [...once, '--resume', '--only', 'shut']);
    assert.deepEqual([again.code, outcomes(again.json.gate)], [0, { shut: ['caught'] }]);
  });

  it('refuses an app that does not pass unchanged', async () => {
    const folder = shopWith([wrongCount], { 'shop/server.js': '// items: 12' });
    const { code, stderr } = await runEval(folder, once);
    assert.equal(code, 2);
    assert.match(stderr, /shop must pass unchanged/);
  });
});
