import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { commitAll, daysLater, scriptedProject } from '../support/memory.js';
import { repository, spec } from '../support/project.js';

const file = 'state/state.json';

describe('the state', { concurrency: 2 }, () => {
  it('is an exit code', async () => {
    const folder = scriptedProject();
    const first = commitAll(folder);
    const code = async (flags, env) => (await folder.gate(flags, env)).code;
    assert.equal(await code(), 4);
    await folder.remember('F');
    assert.equal(await code(), 1);
    await folder.remember('P');
    assert.deepEqual(
      [await code(), await code([], daysLater(8)), await code(['--max-age', '9d'], daysLater(8))],
      [0, 5, 0],
    );
    commitAll(folder);
    assert.deepEqual([await code(), await code(['--commit', first]), await code(['--commit', 'any'])], [5, 0, 0]);
    await folder.remember('P', ['--only', 'VS-2']);
    assert.match((await folder.gate()).json.reasons[0], /The last run of VS-1 was of commit/);
  });

  it('is not made green by a run of one scenario, of one spec, or of edits that are gone', async () => {
    const folder = scriptedProject({ specs: '*.md' });
    const whole = folder.read('spec.md');
    folder.write('spec.md', `${whole}- Look around\n`);
    folder.write('other.md', whole);
    commitAll(folder);
    await folder.remember('P');
    await folder.remember('P', ['--only', 'VS-1']);
    assert.equal((await folder.gate()).code, 3);
    folder.write('spec.md', whole);
    await folder.remember('P');
    assert.deepEqual((await folder.gate()).json.reasons, ['1 check never run: other.md.']);
    folder.write('spec.md', `${whole}- Look around\n`);
    assert.equal((await folder.gate()).code, 5);
    commitAll(folder);
    await folder.run(['verify', 'other.md', '--state', 'state', '--out', 'out']);
    assert.equal((await folder.gate()).code, 5);
  });

  it('shows any edit, and is never overwritten or taken as empty when it cannot be trusted', async () => {
    const folder = scriptedProject();
    for (const script of ['F', 'P', 'F']) await folder.remember(script);
    const whole = folder.read(file);
    const without = (index) => whole.split('\n').toSpliced(index, 1).join('\n');
    const damaged = [
      [6, /run 1 does not follow/, whole.replace('"verdict":"fail"', '"verdict":"pass"')],
      [6, /run 2 does not follow/, without(3)],
      [6, /its ledger/, without(4).replace('},\n]', '}\n]')],
      [6, /its ledger/, whole.replace('"gating":true', '"gating":false')],
      [3, /corrupt or truncated/, whole.slice(0, 900)],
      [3, /corrupt or truncated/, ''],
      [3, /not a proofgate state/, '{}'],
      [3, /format 2, which needs a newer proofgate/, whole.replace('"format":1', '"format":2')],
    ];
    for (const [expected, says, text] of damaged) {
      folder.write(file, text);
      const [gate, run] = await Promise.all([folder.gate(), folder.remember('P')]);
      assert.deepEqual([gate.code, run.code, folder.read(file)], [expected, 3, text]);
      for (const { json } of [gate, run])
        assert.match(json.reasons[0], new RegExp(`state/state.json .*${says.source}`));
    }
  });

  it('cannot be rewritten without the key that signs it, which the app never sees', async () => {
    const folder = scriptedProject();
    const key = { PROOFGATE_STATE_KEY: 'a-signing-secret' };
    await folder.remember('P');
    const unsigned = await folder.gate([], key);
    assert.deepEqual([unsigned.code, (await folder.remember('P', [], key)).code], [6, 3]);
    folder.configure({ state: { adopt: /[0-9a-f]{64}/.exec(unsigned.json.reasons[0])[0] } });
    folder.write(
      'spec.md',
      spec({ Blind: ['Run `env`', 'Expect output contains "PATH"', 'Expect output does not contain "STATE_KEY"'] }),
    );
    assert.equal((await folder.remember('P', [], key)).code, 0);
    const answers = [
      await folder.gate([], key),
      await folder.gate(),
      await folder.gate([], { PROOFGATE_STATE_KEY: 'other' }),
    ];
    assert.deepEqual(
      answers.map(({ code, json }) => `${code} ${json.signature}`),
      ['0 checked', '0 not-checked', '6 undefined'],
    );
    assert.match((await folder.remember('P')).json.reasons[0], /is signed, and this run has no key/);
  });

  it('loses nothing to runs at once, to a killed run or to a half-written file', async () => {
    const folder = scriptedProject();
    const names = ['a', 'b', 'c', 'd'];
    for (const name of names) folder.write(`${name}.md`, spec({ Broken: ['Run `echo no`', 'Expect output is "yes"'] }));
    await Promise.all(
      names.map((name) => folder.run(['verify', `${name}.md`, '--state', 'state', '--out', `out-${name}`])),
    );
    const whole = folder.read(file);
    assert.deepEqual([JSON.parse(whole).history.length, (await folder.findings()).length], [4, 4]);
    assert.equal((await folder.findings('--spec', 'b.md', '--severity', 'major', '--rule', 'scenario')).length, 1);

    folder.write('killed.md', spec({ Killed: ['Run `kill -9 $(cat pid)`', 'Expect exit code is 0'] }));
    const killed = folder.start(['verify', 'killed.md', '--state', 'state', '--out', 'out']);
    folder.write('pid', String(killed.child.pid));
    assert.deepEqual([(await killed.ended).code, folder.read(file)], [null, whole]);
    folder.write('state/.incoming', whole.slice(0, 100));
    await folder.remember('P');
    assert.deepEqual([JSON.parse(folder.read(file)).history.length, (await folder.gate()).code], [5, 1]);
  });

  it('is served to the official MCP client by nine tools that only read', async (t) => {
    const folder = scriptedProject();
    for (const script of ['P', 'FP', 'F']) await folder.remember(script);
    const before = folder.read(file);
    const client = new Client({ name: 'test', version: '1' });
    const args = [`${repository}/dist/cli.js`, 'mcp', '--state', 'state'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder.root }));
    t.after(() => client.close());
    const call = async (name, input = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: input });
      return { ...JSON.parse(content[0].text), isError };
    };
    const expectations = {
      list_projects: [({ projects }) => projects.map(({ name, verdict }) => [name, verdict]), [['state', 'fail']]],
      get_state: [({ runs, findings }) => [runs, findings], [3, { open: 2 }]],
      get_verdict: [({ exitCode, reasons }) => [exitCode, reasons[0]], [1, '1 scenario failed: VS-1.']],
      get_findings: [({ findings }) => findings.map(({ check }) => check).sort(), ['failed', 'flaky']],
      get_quarantine: [({ quarantine }) => quarantine, []],
      get_history: [({ runs }) => runs.map(({ verdict }) => verdict), ['fail', 'pass-with-risks', 'pass']],
      get_report: [({ report }) => report.split('\n')[0], '## proofgate: fail'],
      get_profile: [({ scenarios }) => scenarios.map(({ title }) => title), ['Scripted', 'Steady']],
      get_trends: [({ points }) => points.map(({ open }) => open), [0, 1, 2]],
    };
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]),
      Object.keys(expectations).map((name) => [name, true]),
    );
    for (const [name, [pick, expected]] of Object.entries(expectations))
      assert.deepEqual(pick(await call(name)), expected, name);
    assert.equal((await call('get_state', { project: '../elsewhere' })).isError, true);
    assert.equal(folder.read(file), before);
    folder.write(file, before.replace('"verdict":"fail"', '"verdict":"pass"'));
    const { isError, status } = await call('get_verdict');
    assert.deepEqual([isError, status], [true, 'tampered']);
  });
});

describe('the surroundings of a run', { concurrency: 2 }, () => {
  it('says so if a tracked file changes, and writes nothing else', async () => {
    const folder = scriptedProject();
    folder.write('notes.txt', 'one');
    commitAll(folder);
    folder.write('notes.txt', 'edited before the run');
    assert.equal((await folder.remember('P')).json.verdict, 'pass');
    assert.deepEqual(fs.readdirSync(folder.root).sort(), [
      '.git',
      '.gitignore',
      'notes.txt',
      'out',
      'proofgate.yml',
      'script',
      'spec.md',
      'state',
    ]);
    folder.write('spec.md', spec({ Meddles: ['Run `echo two > notes.txt`', 'Expect exit code is 0'] }));
    const { json } = await folder.remember('P');
    assert.deepEqual(
      [json.verdict, /1 tracked file changed during the run.*notes.txt/.test(json.reasons[0])],
      ['pass-with-risks', true],
    );
  });

  const liveKey = ['sk', 'live', '51Habcdefgh1234567890'].join('_');
  const remote = 'postgres://app:hunter2hunter2@db.prod.invalid/app';
  const cases = {
    'a live key in an env file': {
      files: { '.env': `STRIPE=${liveKey}` },
      says: /STRIPE in .env looks like a live credential/,
    },
    'a remote database in an env file': {
      files: { '.env.production': `export STORE="${remote}"` },
      says: /STORE in .env.production/,
    },
    'an inherited DATABASE_URL': {
      env: { DATABASE_URL: remote },
      says: /inherit DATABASE_URL, which points at another machine/,
    },
    'a host among the parameters': {
      env: { DATABASE_URL: 'postgresql:///db?host=db.prod.invalid' },
      says: /inherit DATABASE_URL/,
    },
    'an inherited PGHOST': { env: { PGHOST: '10.1.2.3' }, says: /inherit PGHOST/ },
    'a test key, a sample file and local stores': {
      files: {
        '.env': 'STRIPE=sk_test_123456789\nDB_HOST=db\nDATABASE_URL=file:dev.db',
        '.env.example': `STRIPE=${liveKey}`,
      },
      env: {
        DATABASE_URL: 'postgres://app@localhost:5432/app',
        REDIS_URL: 'redis://[::1]',
        DOCS_URL: 'https://example.invalid',
      },
    },
    'what the config allows': {
      files: { '.env': `STRIPE=${liveKey}` },
      env: { DATABASE_URL: remote },
      settings: { allow: ['.env', 'DATABASE_URL'] },
    },
    'the database that the config names': { env: { DATABASE_URL: remote }, settings: { database: remote } },
  };
  for (const [name, { files = {}, env, settings, says }] of Object.entries(cases)) {
    it(`${says ? 'does not boot' : 'boots'} beside ${name}`, async () => {
      const folder = scriptedProject({ app: { start: undefined, setup: 'touch booted' }, ...settings });
      for (const [path, text] of Object.entries(files)) folder.write(path, text);
      const { code, stdout, stderr, json } = await folder.remember('P', [], env);
      assert.deepEqual([code, fs.existsSync(folder.at('booted'))], says ? [3, false] : [0, true], stderr);
      if (says) assert.match(json.scenarios[0].blockedBy.reason, says);
      assert.doesNotMatch(stdout + stderr + folder.read(file), /hunter2|51Habc|prod\.invalid|10\.1\.2/);
    });
  }
});
