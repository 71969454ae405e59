import assert from 'node:assert/strict';
import fs from 'node:fs';
import { before, describe, it, test } from 'node:test';
import { commitAll } from '../../support/memory.js';
import { config, project, spec } from '../../support/project.js';

const says = (word, expected = word) => [`Run \`echo ${word}\``, `Expect output is "${expected}"`];
const noApp = config({ app: { start: undefined }, database: undefined });
const requirements = '## Requirements\n\n- REQ-001: It says a\n- REQ-002: It says b\n';
const four = { A: ['Covers: REQ-001', ...says('a')], B: ['Covers: REQ-002', ...says('b')], C: says('c'), D: says('d') };
const projectOf = (scenarios, preamble = requirements) =>
  project({ '.gitignore': 'out*\nstate\n', 'proofgate.yml': noApp, 'spec.md': spec(scenarios, preamble) });
const shard = (folder, part, out, ...flags) =>
  folder.run(['verify', 'spec.md', '--shard', part, '--out', out, '--json', ...flags]);
const merge = (folder, ...args) => folder.run(['merge', ...args, '--out', 'out', '--json']);
const ids = ({ json }) => json.scenarios.map(({ id }) => id);

describe('two shards of one run', () => {
  const folder = projectOf(four);
  let parts;
  before(async () => {
    commitAll(folder);
    parts = [await shard(folder, '1/2', 'out1'), await shard(folder, '2/2', 'out2')];
  });
  const assertBlocked = async (folders, reason) => {
    const { code, json } = await merge(folder, ...folders, '--state', 'state');
    assert.deepEqual([code, json.verdict], [3, 'blocked']);
    assert.match(json.reasons.join('\n'), reason);
    assert.equal(fs.existsSync(folder.at('state/state.json')), false);
    return json;
  };

  it('each answer for their own scenarios, and merge into the proof of a whole run', async () => {
    assert.deepEqual(parts.map(ids), [
      ['VS-1', 'VS-3'],
      ['VS-2', 'VS-4'],
    ]);
    assert.deepEqual([parts[0].code, parts[1].code], [0, 0]);
    const merged = await merge(folder, 'out2', 'out1');
    assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
    const files = folder.filesIn('out');
    const whole = await folder.verify();
    assert.deepEqual(files, folder.filesIn('out'));
    for (const key of ['verdict', 'reasons', 'coverage', 'notExecuted', 'usage'])
      assert.deepEqual(merged.json[key], whole.json[key], key);
    assert.deepEqual(ids(merged), ids(whole));
  });

  it('are blocked with one missing, repeated or edited, and nothing is remembered', async () => {
    const { notExecuted } = await assertBlocked(['out1'], /^Shard 2\/2 is missing\.$/);
    assert.deepEqual([notExecuted[0].what, notExecuted[0].why], ['VS-2: B', 'No shard ran it.']);
    await assertBlocked(['out1', 'out2', 'out2'], /Shard 2\/2 is repeated/);
    await assertBlocked(['out1', 'out2', 'nowhere'], /There is no proof in nowhere/);
    fs.cpSync(folder.at('out2'), folder.at('out3'), { recursive: true });
    fs.appendFileSync(folder.at('out3/result.json'), ' ');
    await assertBlocked(['out1', 'out3'], /out3 is not as it was written/);
    assert.equal((await folder.run(['merge', 'out1', 'out2', '--out', 'out1'])).code, 2);
  });

  it('are blocked beside a shard of another split, other specs or another commit', async () => {
    await shard(folder, '2/3', 'out4');
    await assertBlocked(['out1', 'out4'], /out4 is a shard of another run than out1: it is one of 3/);
    folder.write('spec.md', spec({ ...four, D: says('d', 'e') }, requirements));
    await shard(folder, '2/2', 'out4');
    await assertBlocked(['out4', 'out1'], /its specs differ/);
    folder.write('spec.md', spec(four, requirements));
    commitAll(folder);
    await shard(folder, '2/2', 'out4');
    await assertBlocked(['out1', 'out4'], /out1 is a shard of another run: it checked commit/);
  });
});

test('the merge finds what no shard can: a requirement that nothing covers', async () => {
  const folder = projectOf({ A: four.A });
  const [own, empty] = [await shard(folder, '1/3', 'out1'), await shard(folder, '3/3', 'out3')];
  await shard(folder, '2/3', 'out2');
  assert.deepEqual([own.json.verdict, empty.json.verdict], ['pass', 'blocked']);
  const { json } = await merge(folder, 'out1', 'out2', 'out3');
  assert.deepEqual([json.verdict, json.reasons], ['blocked', ['1 requirement has no evidence: REQ-002.']]);
});

test('a failure in one shard fails the whole, which is remembered once and balances the next split', async () => {
  const folder = projectOf({ ...four, A: [...four.A, 'Run `sleep 3`'], D: says('d', 'e') });
  await Promise.all([
    shard(folder, '1/2', 'out1', '--state', 'state'),
    shard(folder, '2/2', 'out2', '--state', 'state'),
  ]);
  assert.equal(fs.existsSync(folder.at('state/state.json')), false);
  const merged = await merge(folder, 'out1', 'out2', '--state', 'state');
  assert.deepEqual([merged.code, merged.json.reasons[0]], [1, '1 scenario failed: VS-4.']);
  const { history } = JSON.parse(folder.read('state/state.json'));
  assert.deepEqual(
    history.map(({ scenarios, partial }) => [scenarios, partial]),
    [[4, false]],
  );

  assert.deepEqual(ids(await shard(folder, '2/2', 'out2', '--state', 'state')), ['VS-2', 'VS-3', 'VS-4']);
  const mixed = await merge(folder, 'out1', 'out2');
  assert.match(mixed.json.reasons.join('\n'), /split the scenarios differently/);
});

test('a shard that is not i/n is bad input', async () => {
  const folder = projectOf(four);
  for (const part of ['0/2', '3/2', '2']) {
    const { code, json } = await shard(folder, part, 'out');
    assert.deepEqual([code, /Write 2\/4/.test(json.error)], [2, true]);
  }
});
