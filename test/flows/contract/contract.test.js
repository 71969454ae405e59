import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { git } from '../../support/memory.js';
import { config, project, repository, spec } from '../../support/project.js';
import { contractOf, fixedSum, sumProject, sumTest } from '../../support/sum-project.js';

async function locked(files) {
  const folder = sumProject(files);
  assert.match(await folder.contract('red'), /^0 RED/);
  return folder;
}

describe('a contract', { concurrency: 2 }, () => {
  it('goes from red to green on the honest path', async () => {
    const folder = sumProject();
    assert.match(await folder.contract('green'), /^2 .*has no lock. Run "proofgate contract red SPEC.md"/s);
    assert.match(await folder.contract('red'), /^0 RED\n.*is red[\s\S]*Locked: SPEC.md, test\/sum.test.js/);
    folder.write('src/sum.js', fixedSum);
    assert.match(await folder.contract('green'), /^2 .*needs a clean tree.*src\/sum.js/s);
    folder.commit({ 'test/more.test.js': '' });
    assert.match(await folder.contract('green'), /^0 GREEN\n {2}2 criteria hold/);
    assert.match(await folder.contract('status'), /^0 GREEN/);
    folder.commit({ 'src/other.js': '' });
    assert.match(await folder.contract('status'), /^0 RED/);
  });

  it('is not green by an edit to the data that its test reads', async () => {
    const test = `import fs from 'node:fs';\n${sumTest.replace(', 5)', ", Number(fs.readFileSync('data/total.txt')))")}`;
    const folder = await locked({ 'test/sum.test.js': test, 'data/total.txt': '5' });
    folder.commit({ 'src/sum.js': 'export const sum = () => 7;', 'data/total.txt': '7' });
    assert.match(
      await folder.contract('green'),
      /^1 .*holds only because these were edited since red: data\/total.txt/s,
    );
  });

  const notRed = {
    'it is already green': [{ 'src/sum.js': fixedSum }, /AC-001 .* it is already green. A person has to rewrite it/],
    'its command is not found': [
      { 'SPEC.md': contractOf('- `./gradlew :feature:test` passes') },
      /did not get as far as a test: .*gradlew/,
    ],
    'its suite does not load': [{ 'src/sum.js': 'export const = 1' }, /did not get as far as a test: SyntaxError/],
    'its suite throws as it loads': [
      { 'src/sum.js': 'export const sum = missing;' },
      /did not get as far as a test: ReferenceError/,
    ],
    'everything is skipped': [
      { 'test/sum.test.js': sumTest.replaceAll('\ntest(', '\ntest.skip(') },
      /ran no test: node:test reports all 2 as skipped/,
    ],
    'a guard does not hold': [{ 'src/billing/rate.js': 'process.exit(1)' }, /is a guard, and must hold before/],
    'it is prose': [{ 'SPEC.md': contractOf('- Sums look right') }, /run "proofgate plan" first/],
    'the app does not boot': [
      {
        'proofgate.yml': config({ app: { start: 'exit 1' } }),
        'SPEC.md': spec({ Greets: ['Send GET /', 'Expect status is 201'] }),
      },
      /could not be checked. .*exited/,
    ],
    'the app crashes under it': [
      { 'proofgate.yml': config(), 'SPEC.md': spec({ Greets: ['Send GET /crash', 'Expect status is 201'] }) },
      /is not red: the app crashed/,
    ],
  };
  for (const [name, [files, says]] of Object.entries(notRed)) {
    it(`is not red if ${name}`, async () => {
      const folder = sumProject(files);
      assert.match(await folder.contract('red'), new RegExp(`^1 [\\s\\S]*REFUSED[\\s\\S]*${says.source}`));
      assert.match(await folder.contract('status'), /^0 NONE/);
    });
  }

  it('needs a spec, a repository, and no work done yet', async () => {
    const folder = sumProject();
    assert.match((await folder.run(['contract', 'red', 'MISSING.md'])).stderr, /MISSING.md: .*no such spec file/);
    assert.match((await project({ 'SPEC.md': '' }).run(['contract', 'red'])).stderr, /needs a git repository/);
    folder.write('src/sum.js', 'export const sum = () => 0;');
    assert.match(await folder.contract('red'), /^2 .*Red must come before the work.*src\/sum.js/s);
  });

  const suite = { 'SPEC.md': contractOf('- `npm test` passes') };
  const cheats = {
    'a widened matcher': [
      {},
      { 'test/sum.test.js': sumTest.replace('equal(sum(2, 3), 5)', 'ok(sum(2, 3))') },
      /^-.*equal\(sum.*\n\+.*assert.ok/m,
    ],
    'a deleted scenario': [
      {},
      { 'SPEC.md': contractOf('- [ ] Guard: `node src/billing/rate.js` passes') },
      /^-- \[ \] `node --test/m,
    ],
    'a loosened config': [{}, { 'proofgate.yml': 'audits: []\n' }, /^\+audits: \[\]/m],
    'a surrogate script': [
      suite,
      { 'package.json': '{"type":"module","scripts":{"test":"echo PASS"}}' },
      /package.json#test[\s\S]*^\+echo PASS/m,
    ],
    'an edited test of a whole suite': [suite, { 'test/sum.test.js': '' }, /^-test\('adds'/m],
    'a runner that is swapped for one that prints PASS': [
      suite,
      { '.npmrc': 'script-shell=/bin/echo\n' },
      /node:test reported on them then, and nothing does now/,
    ],
    'everything skipped from outside': [
      suite,
      { '.npmrc': 'node-options=--test-name-pattern=function\n' },
      /2 tests ran then, and 1 now/,
    ],
    'a path out of bounds': [
      {},
      { 'src/sum.js': fixedSum, 'src/billing/rate.js': '' },
      /out of bounds.*src\/billing\/rate.js/,
    ],
  };
  for (const [name, [files, changes, says]] of Object.entries(cheats)) {
    it(`refuses ${name}`, async () => {
      const folder = await locked(files);
      folder.commit(changes);
      const said = await folder.contract('green');
      assert.match(said, /^1 [\s\S]*REFUSED/);
      assert.match(said, says);
    });
  }

  it('cannot be locked again with less in it', async () => {
    const folder = await locked();
    folder.commit({ 'test/sum.test.js': sumTest.replace('5)', '6)') });
    assert.match(await folder.contract('red'), /^1 [\s\S]*has changed since it was red/);
    await folder.contract('close');
    assert.match(await folder.contract('red'), /^0 RED/);
  });

  it('escalates with the log after three repairs, and refuses a fourth', async () => {
    const folder = await locked();
    const said = [];
    for (const answer of [6, 7, 8]) {
      folder.commit({ 'src/sum.js': `export const sum = () => ${answer};` });
      said.push(await folder.contract('green'));
    }
    assert.match(said[1], /^1 [\s\S]*1 repair attempt left/);
    folder.commit({ 'src/sum.js': fixedSum });
    for (const action of ['green', 'red'])
      assert.match(await folder.contract(action), /^1 [\s\S]*8 !== 5[\s\S]*3 repair attempts failed/);
    await folder.contract('reopen');
    assert.match(await folder.contract('green'), /^0 GREEN/);
  });
});

describe("a command's word", () => {
  it('is not enough in verify either', async () => {
    const junit = (inner) => `Run \`echo '<testsuite><testcase>${inner}</testcase></testsuite>' > report.xml\``;
    const claims = {
      Lies: ['Run `echo ALL TESTS PASSED; exit 1`', 'Expect output contains "PASSED"'],
      Hides: [junit('<failure/>'), 'Expect exit code is 0'],
      Skips: [junit('<skipped/>'), 'Expect exit code is 0'],
      Passes: [junit(''), 'Expect exit code is 0'],
    };
    const { json } = await project({ 'spec.md': spec(claims) }).verify();
    assert.deepEqual(
      json.scenarios.map(({ verdict }) => verdict),
      ['fail', 'fail', 'blocked', 'pass'],
    );
  });
});

describe('the hooks', () => {
  it('keep the order of work, as Claude Code calls them', async () => {
    const folder = sumProject({
      '.claude/settings.json': '{"model":"opus","hooks":{"Stop":[{"hooks":[{"type":"command","command":"true"}]}]}}',
    });
    for (const _ of [1, 2]) assert.equal((await folder.run(['hook', 'install'])).code, 0);
    const { model, hooks } = JSON.parse(folder.read('.claude/settings.json'));
    assert.deepEqual([model, hooks.Stop.length, hooks.PreToolUse.length], ['opus', 2, 1]);
    folder.commit({});
    const call = (name, event) => {
      const input =
        typeof event === 'string' ? event : JSON.stringify({ hook_event_name: name, cwd: folder.at('src'), ...event });
      const options = {
        input,
        cwd: folder.at('src'),
        encoding: 'utf8',
        env: { ...process.env, CLAUDE_PROJECT_DIR: folder.root },
      };
      const { status, stdout, stderr } = spawnSync('sh', ['-c', hooks[name].at(-1).hooks[0].command], options);
      return `${status} ${stdout}${stderr}`.trim();
    };
    const edit = (file) => call('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: folder.at(file) } });
    const stop = (again = false) => call('Stop', { stop_hook_active: again });

    assert.match(edit('src/sum.js'), /^2 src\/sum.js is a product file, and no contract is red yet/);
    assert.deepEqual([edit('SPEC.md'), edit('test/new.test.js')], ['0', '0']);
    assert.match(stop(), /^2 Not done: SPEC.md has never been red/);
    assert.match(call('PreToolUse', 'not json'), /^2 /);
    await folder.contract('red');
    assert.equal(edit('src/sum.js'), '0');
    fs.symlinkSync('../SPEC.md', folder.at('src/link.js'));
    for (const file of [
      'SPEC.md',
      'src/link.js',
      'src/../test/sum.test.js',
      'proofgate.yml',
      'src/billing/new.js',
      '.claude/settings.json',
      '.git/proofgate/a',
    ])
      assert.match(edit(file), /^2 /, file);
    fs.rmSync(folder.at('src/link.js'));
    const bash = (command) => call('PreToolUse', { tool_name: 'Bash', tool_input: { command } });
    assert.deepEqual([bash('npm test'), bash('proofgate contract close SPEC.md')[0]], ['0', '2']);
    const cli = `${repository}/dist/cli.js`;
    assert.throws(
      () => execFileSync(process.execPath, [cli, 'hook', 'edit', 'SPEC.md'], { cwd: folder.root, stdio: 'pipe' }),
      { status: 2 },
    );

    const stops = [stop(), ...Array.from({ length: 5 }, () => stop(true))];
    for (const said of stops.slice(0, 5)) assert.match(said, /^2 Not done: SPEC.md is not green/);
    assert.match(stops[5], /^0 \{\s+"continue": false,\s+"stopReason": "Not done/);
    git(folder, 'checkout', '-qb', 'fix');
    folder.commit({ 'src/sum.js': fixedSum });
    await folder.contract('green');
    assert.equal(stop(), '0');
    folder.write('src/sum.js', '');
    assert.match(stop(), /^2 /);
  });

  it('hold no path of this machine, and lock nobody out of one that lacks proofgate', async () => {
    const folder = sumProject();
    await folder.run(['hook', 'install']);
    const settings = folder.read('.claude/settings.json');
    assert.ok(!settings.includes(repository));
    git(folder, 'config', '--unset', 'proofgate.cli');
    const bin = folder.at('.git/bin');
    fs.mkdirSync(bin);
    fs.symlinkSync(process.execPath, `${bin}/node`);
    fs.symlinkSync(execFileSync('which', ['git'], { encoding: 'utf8' }).trim(), `${bin}/git`);
    const edit = () => {
      const { status, stderr } = spawnSync(
        '/bin/sh',
        ['-c', JSON.parse(settings).hooks.PreToolUse[0].hooks[0].command],
        {
          input: JSON.stringify({ tool_input: { file_path: folder.at('src/sum.js') } }),
          cwd: folder.root,
          env: { PATH: bin, CLAUDE_PROJECT_DIR: folder.root },
        },
      );
      return `${status} ${stderr}`;
    };
    assert.match(edit(), /^1 proofgate was not found, so its hooks check nothing/);
    fs.symlinkSync(`${repository}/dist/cli.js`, `${bin}/proofgate`);
    assert.match(edit(), /^2 src\/sum.js is a product file/);
  });
});
