import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { repository, spec } from '../support/project.js';
import { fails, holds, watchedProject } from './aftermath.js';

/** Puts a small disk of its own under one of the project's folders. Only root may. */
function mount(t, folder, name, options = 'size=2m') {
  fs.mkdirSync(folder.at(name), { recursive: true });
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', options, 'tmpfs', folder.at(name)]).status === 0;
  if (mounted) t.after(() => spawnSync('umount', ['-l', folder.at(name)]));
  else t.skip('This machine does not let tests mount a disk.');
  return mounted;
}

const fill = (name) => `Run \`head -c 3000000 /dev/zero > ${name}/ballast 2> /dev/null; true\``;

describe('a full disk', () => {
  it('under the temporary folder costs no evidence, blocks what the app could not store, and hides no wrong answer', async (t) => {
    const erred = ['Send GET /status?code=500', holds[1]];
    const stores = ['Send GET /notes?now=1&text=a', 'Expect status is 201'];
    const folder = watchedProject({}, { a: [fill('tmp'), ...holds], b: fails, c: erred, d: stores });
    if (!mount(t, folder, 'tmp')) return;
    const outcome = await folder.verify();
    assert.deepEqual(
      outcome.json.scenarios.map(({ verdict }) => verdict),
      ['pass', 'fail', 'blocked', 'blocked'],
    );
    assert.match(outcome.json.scenarios[2].blockedBy.reason, /^The disk was full under /);
    await folder.assertEnded(outcome, 1);
  });

  for (const [steps, code] of [
    [holds, 3],
    [fails, 1],
  ]) {
    it(`under the proof exits ${code}, keeps the earlier proof, and leaves its own aside`, async (t) => {
      const folder = watchedProject({}, { a: holds });
      if (!mount(t, folder, 'out')) return;
      await folder.verify();
      const earlier = folder.filesIn('out');
      folder.write('spec.md', spec({ a: [fill('out'), ...steps] }));
      const outcome = await folder.verify();
      assert.match(outcome.json.reasons.at(-1), /^The proof could not be put in out: ENOSPC/);
      await folder.assertEnded(outcome, code, /^Report: (.*)\/proof-report.md$/m.exec(outcome.stderr)[1]);
      assert.deepEqual(folder.filesIn('out'), ['ballast', ...earlier].sort());
      assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
    });
  }

  it('under the state keeps the earlier one, and is no pass', async (t) => {
    const folder = watchedProject({}, { a: holds });
    if (!mount(t, folder, 'state')) return;
    await folder.verify(['--state', 'state']);
    const earlier = folder.read('state/state.json');
    folder.write('spec.md', spec({ a: [fill('state'), ...holds] }));
    const { code, stderr } = await folder.verify(['--state', 'state']);
    assert.match(stderr, /This run was not recorded.*ENOSPC/);
    assert.deepEqual([code, folder.read('state/state.json')], [3, earlier]);
    assert.deepEqual(folder.filesIn('state'), ['.lock', 'ballast', 'state.json']);
  });

  for (const [inodes, what] of [
    [1, 'proof'],
    [2, 'scratch folder'],
  ]) {
    it(`with no room to begin the ${what} is blocked`, async (t) => {
      const folder = watchedProject({}, { a: holds });
      if (!mount(t, folder, 'tmp', `nr_inodes=${inodes}`)) return;
      const { code, stderr } = await folder.verify();
      assert.deepEqual([code, folder.temporary()], [3, []]);
      assert.match(stderr, /The disk cannot be written: ENOSPC/);
    });
  }

  it('everywhere still gives the verdict, and no part of a proof', () => {
    const wrong = ['Run `echo a`', 'Expect output is "b"'];
    const settings = { app: { start: undefined }, database: undefined };
    for (const [steps, ending] of [
      [wrong, [1, 'fail']],
      [wrong.with(1, 'Expect output is "a"'), [3, 'blocked']],
    ]) {
      const folder = watchedProject(settings, { a: steps });
      const command = `ulimit -f 1; exec "${process.execPath}" "${repository}/dist/cli.js" verify spec.md --out out --json`;
      const env = { PATH: process.env.PATH, TMPDIR: folder.at('tmp') };
      const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd: folder.root, env, encoding: 'utf8' });
      assert.deepEqual([status, JSON.parse(stdout).verdict], ending);
      assert.match(stderr, /There was no room to keep a report/);
      assert.deepEqual([folder.filesIn('out'), folder.temporary()], [[], []]);
    }
  });
});
