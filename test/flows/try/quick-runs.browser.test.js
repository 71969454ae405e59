import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { spec, until } from '../../support/project.js';
import { shop } from './shop.js';

const opens = ['Open /', 'Expect heading "Shop" is visible'];

it('makes a quick run with no retry, video or audits, says so, and does not record it', async () => {
  const folder = shop(
    { 'spec.md': spec({ opens, flaky: ['Send GET /flaky', 'Expect status is 200'] }) },
    { audits: ['accessibility'], evidence: { video: true } },
  );
  const { json, stderr } = await folder.verify(['--quick', '--state', 'state']);
  assert.deepEqual(
    [json.quick, json.scenarios.map(({ verdict }) => verdict), json.findings.map(({ rule }) => rule)],
    [true, ['pass', 'fail'], ['scenario']],
  );
  assert.match(stderr, /A quick run/);
  assert.deepEqual(
    folder.filesIn('out').filter((name) => /\.(webm|mp4)$/.test(name)),
    [],
  );
  assert.equal((await folder.run(['gate', '--state', 'state'])).code, 4);
  assert.match((await folder.verify(['--quick', '--base', 'HEAD'])).json.error, /--quick cannot go with --base/);
});

it('keeps a trace out of the proof, and refuses one when there are secrets', async () => {
  const folder = shop({ 'spec.md': spec({ opens }) });
  assert.equal((await folder.run(['report', 'out'])).code, 4);
  assert.equal((await folder.verify(['--trace'])).code, 0);
  const { file } = (await folder.run(['report', '--trace', '--json'])).json;
  assert.match(fs.readFileSync(file, 'latin1'), /^PK.*trace\.trace/s);
  assert.deepEqual(
    folder.filesIn('out').filter((name) => name.endsWith('.zip')),
    [],
  );

  const opened = await folder.run(['report', 'out'], { BROWSER: 'true' });
  assert.deepEqual([opened.code, opened.stdout.trim().endsWith('.html'), opened.stderr], [0, true, '']);

  const refused = await shop({ 'spec.md': spec({ opens }) }, { secrets: ['KEY'] }).verify(['--trace'], {
    KEY: 'sesame-1234',
  });
  assert.deepEqual([refused.code, /cannot be redacted/.test(refused.json.error)], [2, true]);
});

it('runs again only what an edit touches, and restarts the app only for its own files', async (t) => {
  const other = ['Send GET /echo', 'Expect status is 200'];
  const folder = shop({ 'spec.md': spec({ opens, other }) });
  const { child, output, ended } = folder.start(['verify', '--watch']);
  t.after(() => child.kill());
  const afterEdit = async (name, content) => {
    output.stdout = '';
    if (name) folder.write(name, content);
    await until(() => output.stdout.includes('Watching for edits'), `a run after ${name}`);
    return output.stdout;
  };
  assert.match(await afterEdit(), /2 of 2 scenarios passed/);

  const edited = await afterEdit('spec.md', spec({ opens: ['Open /', 'Expect heading "Store" is visible'], other }));
  assert.match(edited, /1 of 2 scenarios passed, and not VS-1/);
  assert.doesNotMatch(edited, /VS-2|Starting the app/);

  assert.match(await afterEdit('public/index.html', '<h1>Store</h1>'), /Starting the app.*2 of 2 scenarios passed/s);
  assert.match(await afterEdit('proofgate.yml', 'ap: 1'), /proofgate\.yml:1/);
  child.kill('SIGINT');
  assert.equal((await ended).code, 1);
});
