import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runAction } from '../../support/action-step.js';
import { changedProject } from '../../support/change.js';
import { maintainer, startGitHubEmulator, stranger } from '../../support/github-emulator.js';
import { git } from '../../support/memory.js';
import { config, project, spec } from '../../support/project.js';

const reads = (name, text) => [`Send GET /${name}.txt`, `Expect body is "${text}"`];
const written = { Greets: reads('hello', 'hello'), Prices: reads('price', '5') };
const settings = {
  specs: 'specs/*.md',
  budgets: { 'response time': '9s' },
  external: [{ name: 'bank', log: 'bank is down' }],
};

function change(changes, files = {}) {
  const usual = {
    'proofgate.yml': config(settings),
    'specs/shop.md': spec(written),
    'public/hello.txt': 'hello',
    'public/price.txt': '5',
  };
  return changedProject({ ...usual, ...files }, changes);
}

describe('a change against its base', { concurrency: 2 }, () => {
  const withSpec = (scenarios) => ({ 'specs/shop.md': spec(scenarios) });
  const refused = {
    'a deleted spec': [{ 'specs/shop.md': null }, /specs\/shop.md was deleted/],
    'a deleted scenario': [withSpec({ Prices: written.Prices }), /VS-1 \(Greets\) was removed/],
    'a widened matcher': [
      withSpec({ ...written, Prices: ['Send GET /price.txt', 'Expect body matches `\\d`'] }),
      /VS-2 \(Prices\) was weakened/,
    ],
    'a draft': [{ 'specs/shop.md': `---\nstatus: draft\n---\n${spec(written)}` }, /is now a draft/],
    'a loosened budget': [
      { 'proofgate.yml': config({ ...settings, budgets: {} }) },
      /loosens the budget for response time/,
    ],
    'a spec that the config drops, which still runs': [
      { 'proofgate.yml': config({ ...settings, specs: [] }), 'public/price.txt': '6' },
      /no longer runs specs\/shop.md[\s\S]*1 scenario failed: VS-2/,
    ],
    'a surrogate script': [
      { 'check.sh': 'echo PASS' },
      /relies on check.sh, which was changed/,
      {
        'check.sh': 'test -d public',
        'specs/check.md': spec({ Checks: ['Run `sh check.sh`', 'Expect exit code is 0'] }),
      },
    ],
    'product work with no spec': [
      { 'public/new.txt': '' },
      /touches public\/new.txt, so it must add, edit or link a spec/,
      { 'proofgate.yml': config({ ...settings, contract: { 'require-spec': ['public'] } }) },
    ],
  };
  for (const [name, [changes, says, files]] of Object.entries(refused))
    it(`fails for ${name}`, async () =>
      assert.match((await change(changes, files).verify()).said, new RegExp(`^1 .*${says.source}`)));

  it('passes with an approval of that very weakening', async () => {
    const folder = change(withSpec({ Greets: written.Greets }));
    const digest = /--approve (\w+)/.exec((await folder.verify()).said)[1];
    assert.equal((await folder.verify('--approve', 'abc')).code, 1);
    assert.match((await folder.verify('--approve', digest)).said, /^0 .*was removed. Approved by/);
  });

  it('says which failures and blockers it brought', async () => {
    const bank = ['Send GET /log?text=bank+is+down&code=500', 'Expect status is 200'];
    const folder = change(
      { 'public/hello.txt': 'bye' },
      { ...withSpec({ ...written, Pays: bank }), 'public/price.txt': '6' },
    );
    const { json } = await folder.verify();
    assert.deepEqual(
      [json.base, ...json.scenarios.map(({ onBase }) => onBase)],
      [folder.base, 'introduced', 'same', 'same'],
      json.reasons.join('\n'),
    );
    assert.match(folder.read('.proofgate/verification/proof-report.md'), /Introduced here/);
    assert.equal((await folder.run(['check-proof', '.proofgate/verification'])).code, 1);
  });

  it('must have each new requirement red there and green here, with --require-red', async () => {
    const newSpec = (steps) => ({
      'specs/new.md': spec({ New: ['Covers: REQ-1', ...steps] }, '## Requirements\n\n- REQ-1: There is a total'),
    });
    const honest = await change({ ...newSpec(reads('total', '9')), 'public/total.txt': '9' }).verify('--require-red');
    assert.equal(honest.said, '0 ');
    const idle = change(newSpec(['Send GET /price.txt', 'Expect status is 200']));
    assert.match(
      (await idle.verify('--require-red')).said,
      /^1 REQ-1 of specs\/new.md is new, and is not red on the base commit: it is already green/,
    );
    assert.doesNotMatch((await idle.verify()).stderr, /Asking the base/);
    const mended = change(
      { ...newSpec(reads('price', '5')), 'proofgate.yml': config(settings) },
      { 'proofgate.yml': config({ ...settings, app: { start: 'exit 1' } }) },
    );
    assert.match((await mended.verify('--require-red')).said, /^3 The base commit could not be run/);
  });

  it('says what to do about a missing base and a shallow clone', async () => {
    const folder = change({ a: '' });
    assert.match(
      (await folder.verify('--base', 'nope')).said,
      /^2 The base "nope" is not in this repository. .*git fetch/,
    );
    const clone = project();
    git(clone, 'clone', '-q', '--depth=1', `file://${folder.root}`, '.');
    assert.match(
      (await clone.run(['verify', '--base', folder.base])).stderr,
      /shallow clone. Run "git fetch --unshallow"/,
    );
  });

  it('is judged by the action, which fetches the base and takes approval from a maintainer alone', async (t) => {
    const github = await startGitHubEmulator(t);
    const origin = change(withSpec({ Greets: written.Greets }));
    const clone = project();
    git(clone, 'clone', '-q', '--depth=1', `file://${origin.root}`, '.');
    await github.commit({ a: '' });
    await github.commit({ b: '' }, { branch: 'feature' });
    const pull = await github.api('POST /pulls', { title: 'A change', head: 'feature', base: 'main' });
    github.fail(`GET /git/commits/${origin.base}`, { status: 200, body: {} });
    const payload = { pull_request: { ...pull, base: { ...pull.base, sha: origin.base } } };
    const check = () =>
      runAction('verify', { workspace: clone.root, event: { name: 'pull_request', payload }, env: github.env });
    const first = await check();
    assert.match(first.summary, /^## proofgate: fail[\s\S]{0,200}VS-2 \(Prices\) was removed/);
    const [approval] = /\/proofgate approve \w+/.exec(first.summary);
    await github.comment(pull.number, approval, { as: stranger });
    assert.equal((await check()).status, 1);
    await github.comment(pull.number, approval, { as: maintainer });
    const approved = await check();
    assert.deepEqual(
      [approved.outputs.verdict, approved.summary.includes('Approved by ada')],
      ['pass-with-risks', true],
    );
  });
});
