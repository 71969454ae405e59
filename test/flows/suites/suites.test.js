import assert from 'node:assert/strict';
import { it } from 'node:test';
import { changedProject } from '../../support/change.js';
import { changes, daysLater } from '../../support/memory.js';
import { project, spec } from '../../support/project.js';
import { suiteConfig, suiteFiles } from './scripted-suite.js';

const dishonest = {
  'prints PASS and exits 1': [
    { adds: 'P', exit: 1 },
    {},
    1,
    /exited with code 1, and its report has no test that failed/,
  ],
  'fails a test and exits 0': [{ adds: 'F', exit: 0 }, {}, 1, /1 test failed: adds/],
  'runs nothing': [{}, {}, 3, /It ran no test/],
  'skips everything': [{ adds: 'S' }, {}, 3, /It skipped every test/],
  'leaves an old report behind': [{}, { run: 'echo PASS' }, 3, /left report.xml as it was before the run/],
  'writes half a report': [{}, { run: 'echo "<testsuites><testcase" > report.xml' }, 3, /report.xml is not JUnit XML/],
};

for (const [what, [tests, own, code, says]] of Object.entries(dishonest)) {
  it(`a suite that ${what} does not pass`, async () => {
    const old = '<testsuites><testcase name="adds"/></testsuites>';
    const outcome = await project({ ...suiteFiles(tests, own), 'report.xml': old }).run(['verify', '--json']);
    assert.match(outcome.json.reasons.join('\n'), says);
    assert.equal(outcome.code, code);
  });
}

function remembering() {
  const folder = project(suiteFiles({}, {}, { quarantine: { runs: 3 } }));
  const remember = (tests, env) => {
    folder.write('tests.json', JSON.stringify({ steady: 'P', ...tests }));
    return folder.run(['verify', '--state', 'state', '--json'], env);
  };
  const read = async (command) => (await folder.run([command, '--state', 'state', '--json'])).json;
  return { folder, remember, read };
}

it('walks a test through NEW, STILL_OPEN, RESOLVED and REGRESSED, and deleting it mends nothing', async () => {
  const { folder, remember, read } = remembering();
  assert.equal((await remember({ adds: 'P' })).json.verdict, 'pass');
  assert.deepEqual(changes(await remember({ adds: 'F' })), ['test NEW']);
  const [open] = (await remember({ adds: 'F' }, daysLater(3))).json.findings;
  assert.deepEqual([open.delta, open.ageDays, open.class], ['STILL_OPEN', 3, 'real-defect']);
  assert.equal((await folder.run(['check-proof', '.proofgate/verification', '--json'])).json.status, 'intact');
  assert.equal((await read('gate')).status, 'fail');
  assert.equal((await read('findings')).findings[0].message, 'The test "adds" fails');

  assert.equal((await remember({}, daysLater(3))).code, 1);
  assert.deepEqual(changes(await remember({ adds: 'P' }, daysLater(4))), ['test RESOLVED']);
  assert.equal((await read('gate')).status, 'pass');
  assert.deepEqual(changes(await remember({ adds: 'F' }, daysLater(5))), ['test REGRESSED']);
});

it('resolves a file that did not load once its tests are back', async () => {
  const { remember } = remembering();
  await remember({ 'a.js › adds': 'P' });
  assert.deepEqual(changes(await remember({ 'a.js': 'F' })), ['test NEW']);
  assert.deepEqual(changes(await remember({ 'a.js › adds': 'P' })), ['test RESOLVED']);
});

it('quarantines a flake that re-runs confirm, and measures it again at its expiry', async () => {
  const { remember } = remembering();
  const standing = ({ json }) => [json.verdict, json.quarantine[0]?.status, json.suites[0].evidence.length];
  assert.deepEqual(standing(await remember({ adds: 'FPP' })), ['pass-with-risks', 'added', 3]);
  assert.deepEqual(standing(await remember({ adds: 'FP' }, daysLater(13))), ['pass-with-risks', 'kept', 2]);
  assert.deepEqual(standing(await remember({ adds: 'P' }, daysLater(15))), ['pass', 'released', 3]);
});

it('takes a skip for a finding unless its date is yet to come', async () => {
  const { remember } = remembering();
  assert.deepEqual(changes(await remember({ adds: 'S', skip: 'slow until 2999-01-01' })), []);
  assert.deepEqual(changes(await remember({ adds: 'S', skip: 'slow until 2001-01-01' })), ['skip NEW']);
});

it('runs each suite in one shard, beside the specs, and by its name', async () => {
  const files = suiteFiles({ adds: 'F' }, {}, { specs: 'spec.md' });
  const folder = project({ ...files, 'spec.md': spec({ Echo: ['Run `echo ok`', 'Expect output is "ok"'] }) });
  for (const index of [1, 2]) await folder.run(['verify', '--shard', `${index}/2`, '--out', `part-${index}`]);
  const { json } = await folder.run(['merge', 'part-1', 'part-2', '--json']);
  assert.deepEqual(
    [json.verdict, json.scenarios[0].verdict, json.suites[0].failed, json.notExecuted],
    ['fail', 'pass', 1, []],
  );
  assert.equal((await folder.run(['verify', '--only', 'VS-1'])).code, 0);
  assert.equal((await folder.run(['verify', '--only', 'unit'])).code, 1);
});

it('needs approval for a test that is deleted or skipped, and lists a new one that needs none of the change', async () => {
  const test = (name, body = '', options = '{}') => `it('${name}', ${options}, () => { ${body} });\n`;
  const imports =
    "import assert from 'node:assert'; import { it } from 'node:test'; import { sum } from '../sum.mjs';\n";
  const change = changedProject(
    {
      '.gitignore': '.proofgate\nreport.xml\nnode_modules\n',
      'proofgate.yml': suiteConfig(
        { run: 'node --test --test-reporter=junit --test-reporter-destination=report.xml' },
        { app: { setup: 'node node_modules/builder.js' } },
      ),
      'node_modules/builder.js': '',
      'sum.mjs': 'export const sum = (a, b) => a + b;\n',
      'test/a.test.mjs': imports + ['moved', 'deleted', 'skipped'].map((name) => test(name)).join(''),
    },
    {
      'sum.mjs': "export const sum = (a, b = 0) => a + b;\nexport function unused() {\n  return 'never';\n}\n",
      'test/a.test.mjs': imports + test('skipped', '', '{ skip: true }') + test('idle', 'assert.equal(sum(1, 1), 2)'),
      'test/b.test.mjs': imports + test('moved') + test('telling', 'assert.equal(sum(1), 1)'),
    },
  );
  const { json, said } = await change.verify();
  assert.match(said, /^1 .*no longer has 1 test that the base runs: test\/a.test.mjs › deleted\.\n.*now skips 1 test/);
  assert.deepEqual(
    json.notExecuted.map(({ what }) => what).filter((what) => what.endsWith('proves nothing')),
    ['test/a.test.mjs › idle proves nothing'],
  );
  assert.deepEqual(json.untested, [{ file: 'sum.mjs', from: 2, to: 3 }]);
  assert.equal((await change.verify('--approve', /--approve (\w+)/.exec(said)[1])).json.verdict, 'pass-with-risks');
});
