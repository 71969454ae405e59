import assert from 'node:assert/strict';
import { it } from 'node:test';
import { commitAll, git } from '../../support/memory.js';
import { config, project, spec } from '../../support/project.js';

import { suiteConfig } from '../suites/scripted-suite.js';

/** A shell script with a setting on every fourth line, so that each edit is a hunk of its own. */
const settings = (values = {}) => [...'abcdefgh'].map((name) => `${name}=${values[name] ?? 0}\n#\n#\n#\n`).join('');
const hunkOf = (name) => ({
  file: 'settings.sh',
  from: 1 + 4 * 'abcdefgh'.indexOf(name),
  to: 1 + 4 * 'abcdefgh'.indexOf(name),
});
const allEdited = Object.fromEntries([...'abcdefgh'].map((name) => [name, 1]));

/** Its scenario fails where `fails` holds of the settings, and it does not build where `builds` does not. */
function shop(fails, { builds = 'true', ...more } = {}) {
  const app = { start: undefined, setup: `. ./settings.sh; ${builds}` };
  const folder = project({
    'proofgate.yml': config({
      specs: 'spec.md',
      app,
      database: undefined,
      commands: { total: 'sh total.sh' },
      ...more,
    }),
    'spec.md': spec({ Total: ['Run "total"', 'Expect output is "right"'] }),
    'total.sh': `. ./settings.sh; if ${fails}; then echo wrong; else echo right; fi`,
    'settings.sh': settings(),
  });
  commitAll(folder);
  git(folder, 'checkout', '-qb', 'feature');
  const commit = (values) => {
    folder.write('settings.sh', settings(values));
    return commitAll(folder);
  };
  const explain = async () => {
    const standing = () => [
      git(folder, 'status', '--porcelain', '--ignored'),
      git(folder, 'worktree', 'list'),
      git(folder, 'diff'),
    ];
    const before = standing();
    const { json, stderr } = await folder.run(['explain', '--base', 'main', '--json']);
    assert.deepEqual(standing(), before);
    assert.equal(json.causes?.length, 1, stderr);
    return { ...json.causes[0], stderr };
  };
  return { folder, commit, explain };
}

it('names the first bad commit and its hunk, on the side of a merge', async () => {
  const { folder, commit, explain } = shop('[ $f = 1 ]');
  git(folder, 'checkout', '-qb', 'side');
  commit({ e: 1 });
  const bad = commit({ e: 1, f: 1 });
  commit({ e: 1, f: 1, g: 1 });
  git(folder, 'checkout', '-q', 'feature');
  commit({ a: 1, b: 1 });
  git(folder, 'merge', '-q', '--no-edit', 'side');
  const { scenario, commit: first, hunks, status, stderr } = await explain();
  assert.deepEqual([scenario, first, hunks, status], ['VS-1', bad, [hunkOf('f')], 'confirmed']);
  assert.match(stderr, new RegExp(`cause of VS-1: settings.sh:21\n  first bad commit: ${bad.slice(0, 7)}`));
});

it('names two hunks that fail only together, one of them not committed', async () => {
  const { folder, commit, explain } = shop('[ $b$g = 11 ]');
  commit({ ...allEdited, g: 0 });
  folder.write('settings.sh', settings(allEdited));
  const { commit: first, hunks } = await explain();
  assert.deepEqual([first, hunks], [null, [hunkOf('b'), hunkOf('g')]]);
});

it('keeps together the hunks that do not build apart, and names both of two causes', async () => {
  const { commit, explain } = shop('[ $c = 1 ] || [ $e = 1 ]', { builds: '[ $c = $h ]' });
  commit(allEdited);
  assert.deepEqual((await explain()).hunks, [...'ceh'].map(hunkOf));
});

it('names the line in a file that was moved, and not the move', async () => {
  const { folder, commit, explain } = shop('[ $f = 1 ]', { app: { start: undefined } });
  commit({ a: 1, f: 1 });
  git(folder, 'mv', 'settings.sh', 'values.sh');
  folder.write('total.sh', folder.read('total.sh').replace('settings', 'values'));
  commitAll(folder);
  assert.deepEqual((await explain()).hunks, [{ ...hunkOf('f'), file: 'values.sh' }]);
});

it('repeats the trials of a flake, and blames no hunk for one that the base has too', async () => {
  const counter = project({ count: '' }).at('count');
  const everyThird = `echo >> ${counter}; [ $(( $(wc -l < ${counter}) % 3 )) = 1 ]`;
  const brought = shop(`{ ${everyThird}; } && [ $b = 1 ]`);
  brought.commit({ a: 1, b: 1 });
  const { hunks, note } = await brought.explain();
  assert.deepEqual(hunks, [hunkOf('b')]);
  assert.match(note, /It is flaky/);

  const other = project({ count: '' }).at('count');
  const old = shop(everyThird.replaceAll(counter, other));
  old.commit({ a: 1, b: 1 });
  assert.deepEqual(await old.explain().then((cause) => [cause.status, cause.hunks]), ['unexplained', []]);
});

it('stops at its budget, and claims nothing', async () => {
  const { commit, explain } = shop('[ $f = 1 ]', { explain: { budget: '1ms' } });
  commit(allEdited);
  const { status, note } = await explain();
  assert.notEqual(status, 'confirmed');
  assert.match(note, /The time was up/);
});

it('explains a failed test in the report of verify', async () => {
  const run = `. ./settings.sh; echo "<testsuite><testcase name='adds'>$([ $b = 1 ] && echo '<failure/>')</testcase></testsuite>" > report.xml`;
  const { folder, commit } = shop('false');
  folder.write('proofgate.yml', suiteConfig({ run }));
  folder.write('.gitignore', 'report.xml\n');
  git(folder, 'branch', '-f', 'main', commit({}));
  commit({ a: 1, b: 1, c: 1 });
  const { json } = await folder.run(['verify', '--base', 'main', '--explain', '--json']);
  assert.deepEqual(
    json.causes.map(({ scenario, suite, hunks }) => [scenario, suite, hunks]),
    [['adds', 'unit', [hunkOf('b')]]],
  );
  assert.equal(json.suites[0].tests[0].onBase, 'introduced');
  assert.match(folder.read('.proofgate/verification/proof-report.html'), /Why it failed.*settings.sh:5/s);
});
