import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { stringify } from 'yaml';
import { offlineBrowser, repository } from '../../support/project.js';
import { git, repositoryWith, smallServer } from './repository.js';

const verifyWorkflow = '.github/workflows/proofgate-verify.yml';
const site = { 'index.html': '<h1>Hi</h1>' };

describe('init', () => {
  it('takes a small app to a first run that passes, and leaves its data and its work tree alone', async () => {
    const app = repositoryWith({ 'server.js': smallServer }, 'release');
    const { written, warnings, codeOwners } = await app.init('--uses', 'acme/gate@v1');
    assert.deepEqual(warnings, []);
    assert.equal(codeOwners.lines[0], '/proofgate.yml @your-org/your-team');
    const workflows = written.filter((name) => name.startsWith('.github/workflows/'));
    assert.equal(workflows.length, 4);
    for (const name of workflows) {
      assert.match(app.read(name), /uses: acme\/gate\S*@v1/);
      assert.doesNotMatch(app.read(name), /OWNER\/|@REF|\[main\]/);
    }
    assert.deepEqual(app.yaml(verifyWorkflow).on.push.branches, ['release']);

    const quick = { browser: offlineBrowser, audits: [], evidence: { video: false, viewports: [] } };
    app.write('proofgate.yml', app.read('proofgate.yml') + stringify(quick));
    git(app.root, 'add', '.');
    git(app.root, 'commit', '-m', 'Add the gate');
    const { json, stderr } = await app.run(['verify', '--json']);
    assert.equal(json.verdict, 'pass', stderr);
    assert.equal(git(app.root, 'status', '--porcelain'), '');
  });

  it('overwrites nothing, not even through a link', async () => {
    const own = { 'proofgate.yml': 'specs: docs/spec\n', CODEOWNERS: '/qa/ @qa\n', [verifyWorkflow]: 'mine' };
    const app = repositoryWith({ ...site, ...own });
    fs.mkdirSync(app.at('qa'));
    fs.symlinkSync('nowhere', app.at('qa/triage.md'));
    const { kept, written, codeOwners } = await app.init('--owners', '@acme/qa');
    assert.deepEqual(kept.sort(), [...Object.keys(own), 'qa/triage.md'].sort());
    for (const [name, text] of Object.entries(own)) assert.equal(app.read(name), text);
    assert.ok(!fs.existsSync(app.at('qa/nowhere')) && !written.includes('qa/specs/first.md'));
    assert.deepEqual(
      codeOwners.lines,
      ['/proofgate.yml', '/docs/spec', '/.github/workflows/', '/CODEOWNERS'].map((name) => `${name} @acme/qa`),
    );
  });

  it('refuses bad flags before it writes', async () => {
    const app = repositoryWith(site);
    const flags = ['--uses=acme/gate', '--shards=0', '--owners=team', '--config=missing/proofgate.yml'];
    for (const { code } of await Promise.all(flags.map((flag) => app.run(['init', flag])))) assert.equal(code, 2);
    assert.deepEqual(fs.readdirSync(app.root).sort(), ['.git', 'index.html']);
  });

  it('fills in the workflows for apps in subfolders, from where its own copy came', () => {
    const app = repositoryWith({ 'apps/web/index.html': 'a', 'old/web/index.html': 'b', 'docs/index.html': 'c' });
    const copy = app.at('node_modules/proofgate');
    for (const name of ['dist', 'templates', 'package.json'])
      fs.cpSync(path.join(repository, name), path.join(copy, name), { recursive: true });
    const init = (folder, ...args) =>
      JSON.parse(
        execFileSync(process.execPath, [path.join(copy, 'dist/cli.js'), 'init', '--json', '--shards=2', ...args], {
          cwd: app.at(folder),
          stdio: 'pipe',
        }),
      );

    git(app.root, 'remote', 'add', 'origin', 'https://github.com/acme/shop.git');
    git(app.root, 'commit', '--allow-empty', '-m', 'Start');
    assert.match(init('docs').warnings.join(), /cannot run yet/);

    const commit = 'a'.repeat(40);
    const packages = { 'node_modules/proofgate': { resolved: `git+ssh://git@github.com/acme/gate.git#${commit}` } };
    app.write('node_modules/.package-lock.json', JSON.stringify({ packages }));
    assert.equal(init('apps/web', '--owners', '@acme/qa').codeOwners, null);
    assert.match(app.read('.github/CODEOWNERS'), /^\/apps\/web\/qa\/ @acme\/qa$/m);
    const { name, jobs } = app.yaml('.github/workflows/proofgate-web-verify.yml');
    assert.deepEqual(
      [name, jobs.verify.name, jobs.shard.strategy.matrix.shard],
      ['QA (web)', 'verify (web)', ['1/2', '2/2']],
    );
    assert.deepEqual(jobs.verify.steps.at(-1), {
      uses: `acme/gate/verify@${commit}`,
      with: { config: 'apps/web/proofgate.yml', mode: 'merge' },
    });

    git(copy, 'init');
    git(copy, 'remote', 'add', 'origin', 'git@github.com:acme/fork.git');
    git(copy, 'commit', '--allow-empty', '-m', 'Start');
    const { uses, written } = init('.', '--config', 'old/web/proofgate.yml');
    assert.equal(uses, `acme/fork@${git(copy, 'rev-parse', 'HEAD')}`);
    assert.ok(written.includes('.github/workflows/proofgate-old-web-verify.yml'));
  });
});
