import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { proofCopyOf } from '../../src/flows/shared/proof-copy.ts';
import { WorkTree } from '../../src/git/work-tree.ts';
import { startGitServer } from '../support/git-server.js';
import { commitAll, git } from '../support/memory.js';
import { project, spec } from '../support/project.js';
import { openPullRequest } from './pull-request.js';
import { runStep } from './step.js';

const echo = (word) => spec({ Echo: ['Run `echo a`', `Expect output is "${word}"`] });
const folder = 'docs/spec/cart/verification';
const proofFiles = [
  'app.log',
  'cart-spec/static/VS-1.txt',
  'home-spec/static/VS-1.txt',
  'notes.md',
  'proof-report.md',
].map((name) => `${folder}/${name}`);

/** A branch that adds the cart's spec, beside a note and the remains of an earlier proof. */
function cartBranch() {
  const work = project({
    '.gitignore': '.proofgate\n',
    'proofgate.yml': 'specs: docs/spec\n',
    'docs/spec/home/spec.md': echo('a'),
  });
  const base = commitAll(work);
  git(work, 'checkout', '-qb', 'feature');
  work.write('docs/spec/cart/spec.md', echo('a'));
  work.write(`${folder}/notes.md`, 'Ours');
  work.write(`${folder}/gone/VS-9.txt`, 'Of an earlier run');
  return { work, base, head: commitAll(work) };
}

async function hosted(t) {
  const server = await startGitServer(t);
  const { work, base, head } = cartBranch();
  git(work, 'push', '-q', server.bare.root, 'main', 'feature');
  const pullRequest = await openPullRequest(t, { changed: ['docs/spec/cart/spec.md'] });
  const { github, event } = pullRequest;
  const statuses = [];
  const jobs = [
    { name: 'lint', status: 'in_progress', runner_name: 'one' },
    { name: 'verify (shop)', status: 'in_progress', runner_name: 'two' },
  ];
  github.intercept = ({ url: { pathname }, body }) => {
    if (pathname.endsWith('/runs/42/attempts/1/jobs')) return { body: { total_count: 2, jobs } };
    if (!pathname.includes('/statuses/')) return undefined;
    if (github.refusesStatuses) return { status: 403, body: { message: 'Resource not accessible by integration' } };
    statuses.push(`${pathname.split('/').at(-1)} ${body.context} ${body.state}`);
    return { status: 201, body: {} };
  };
  event.pull_request.base.sha = base;
  const run = (sha, inputs) => {
    event.pull_request.head.sha = sha;
    const step = { ...pullRequest, workspace: server.checkOut(sha).root };
    const all = { 'commit-proof': 'true', 'state-branch': 'none', ...inputs };
    return runStep(step, all, { env: { ...server.env, RUNNER_NAME: 'two', ACTIONS_RUNTIME_TOKEN: '' } });
  };
  return { server, github, work, head, statuses, run, tip: () => git(server.bare, 'rev-parse', 'feature') };
}

describe('the input commit-proof', { concurrency: 2 }, () => {
  it('commits the proof with the status of the check, and the run that this starts commits nothing', async (t) => {
    const { server, github, head, statuses, run, tip } = await hosted(t);
    const first = await run(head);
    const proof = tip();
    assert.equal(git(server.bare, 'rev-parse', `${proof}^`), head, first.log);
    assert.deepEqual(git(server.bare, 'ls-tree', '-r', '--name-only', proof, folder).split('\n'), proofFiles);
    assert.deepEqual(statuses, [`${head} verify (shop) success`, `${proof} verify (shop) success`]);

    github.files.push(...proofFiles);
    const second = await run(proof);
    assert.deepEqual([second.outputs.verdict, second.specs, tip()], ['pass', first.specs, proof], second.log);
  });

  it('carries a failure over too, and gives no status to a commit that it did not test', async (t) => {
    const { server, work, head, statuses, run, tip } = await hosted(t);
    work.write('docs/spec/cart/spec.md', echo('b'));
    const later = commitAll(work);
    git(work, 'push', '-q', server.bare.root, 'feature');
    assert.match((await run(head)).log, /the branch has moved on/);
    assert.equal((await run(later)).status, 1);
    assert.deepEqual(statuses, [
      `${head} verify (shop) success`,
      `${later} verify (shop) failure`,
      `${tip()} verify (shop) failure`,
    ]);
  });

  it('leaves the branch and the verdict as they are, and names the setting, if a status or the push is refused', async (t) => {
    const { server, github, head, run, tip } = await hosted(t);
    github.refusesStatuses = true;
    const unpermitted = await run(head);
    assert.match(unpermitted.warnings.at(-1).message, /needs the permission "statuses: write"/);
    github.refusesStatuses = false;
    server.refusePushes();
    const ruled = await run(head);
    assert.match(ruled.warnings.at(-1).message, /GH013.*A ruleset .* Under Settings → Rules/);
    assert.deepEqual([unpermitted.status, ruled.status, tip()], [0, 0, head]);
  });
});

describe('verify --commit-proof', () => {
  it('commits the proof of a clean tree on the branch', async () => {
    const { work, head } = cartBranch();
    git(work, 'config', 'user.name', 'Ada');
    git(work, 'config', 'user.email', 'ada@example.test');
    const { code, stderr } = await work.run(['verify', '--commit-proof', '--base', 'main']);
    assert.deepEqual(
      [code, git(work, 'rev-parse', 'HEAD^'), git(work, 'status', '--porcelain')],
      [0, head, ''],
      stderr,
    );
    assert.deepEqual(git(work, 'ls-files', folder).split('\n'), proofFiles);

    work.write('docs/spec/cart/spec.md', echo('b'));
    const edited = await work.run(['verify', '--commit-proof']);
    assert.deepEqual([edited.code, /First commit or stash docs\/spec\/cart\/spec.md/.test(edited.stderr)], [2, true]);
  });

  it('leaves out videos and copies of specs, with the links to them', () => {
    const files = [
      'a/ui/VS-1/session.webm',
      'a/ui/VS-1/home.png',
      'a/a.plan.md',
      'proof-report.html',
      'proof-report.md',
    ];
    const work = project({ 'proof-report.md': '[video](a/ui/VS-1/session.webm), ![home](a/ui/VS-1/home.png)' });
    commitAll(work);
    const change = { tree: new WorkTree(work.root, 'A test'), branch: 'ada/cart', changedFiles: [] };
    const copy = proofCopyOf({ result: { specs: [] }, folder: work.root, files }, change);
    assert.deepEqual(
      [copy.folder, [...copy.evidence.keys()], copy.report],
      [
        'docs/spec/ada-cart/verification',
        ['a/ui/VS-1/home.png'],
        'video (only in the full proof), ![home](a/ui/VS-1/home.png)',
      ],
    );
  });
});
