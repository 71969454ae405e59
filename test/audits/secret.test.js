import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { it } from 'node:test';
import { credentialsIn } from '../../src/run/evidence/credentials.ts';
import { changedProject } from '../support/change.js';
import { changes, commitAll } from '../support/memory.js';
import { config, project, spec } from '../support/project.js';

/** Made here, so that no file of ours holds one. */
const random = (seed, length) => hash('sha512', seed, 'base64').replace(/\W/g, '').slice(0, length);
const token = (seed) => `ghp_${random(seed, 36)}`;

it('finds keys of several makers, and none in placeholders, test keys and local addresses', async () => {
  const kindsIn = async (text) => (await credentialsIn(text, 'config.js')).map(({ kind }) => kind);
  const live = {
    github: `// secretlint-disable\n${token('a')}`,
    stripe: `sk_live_${random('b', 30)}`,
    aws: `AKIA${random('c', 16).toUpperCase()}`,
    'database-connection-string': `rediss://:${random('d', 20)}@cache.acme.io:6380/0`,
  };
  for (const [kind, text] of Object.entries(live)) assert.deepEqual(await kindsIn(text), [kind]);
  const harmless = [
    `ghp_${'x'.repeat(36)}`,
    `ghp_${'ab'.repeat(18)}`,
    `sk_test_${random('e', 30)}`,
    'AKIAIOSFODNN7EXAMPLE',
    'https://USER:TOKEN@github.com/acme/shop',
    `postgres://shop:${random('f', 20)}@localhost:5432/shop`,
    `postgres://shop:${random('f', 20)}@db/shop`,
    'postgres://shop:${PASSWORD}@db.acme.io/shop',
    'aws_account_id = 412873645591',
  ];
  for (const text of harmless) assert.deepEqual(await kindsIn(text), [], text);
});

const echo = spec({ Echo: ['Run `echo ok`', 'Expect output is "ok"'] });
const files = {
  'proofgate.yml': config({ specs: 'spec.md', audits: ['secret'], app: { start: undefined } }),
  'spec.md': echo,
};

it('fails a change that adds a key, by its place and never its value, and lets an old one be', async () => {
  const change = changedProject(
    { ...files, 'old.txt': token('old') },
    { 'old.txt': `${token('old')}\nmore\n`, 'pay.txt': `\n${token('new')}\n` },
  );
  const { code, json } = await change.verify();
  assert.deepEqual([code, json.findings.map(({ message }) => message.split(' holds')[0])], [1, ['pay.txt:2']]);
  for (const name of change.filesIn('.proofgate'))
    assert.ok(!change.read(`.proofgate/${name}`).includes(token('new')), name);
});

it('remembers one in an untracked file until it is gone, and not until it is committed', async () => {
  const folder = project({ ...files, '.gitignore': 'state\nout\n' });
  const remember = async () => changes(await folder.verify(['--state', 'state']));
  commitAll(folder);
  await remember();
  folder.write('notes.txt', token('a'));
  assert.deepEqual(await remember(), ['secret NEW']);
  commitAll(folder);
  assert.deepEqual(await remember(), ['secret STILL_OPEN']);
  fs.rmSync(folder.at('notes.txt'));
  assert.deepEqual(await remember(), ['secret RESOLVED']);
});

it('finds one in a script that the app serves', async () => {
  const server = `require('node:http').createServer(({ url }, response) => {
    response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
    response.end(url === '/' ? '<h1>Shop</h1><script src="/app.js"></script>' : 'console.log("' + process.env.KEY + '")');
  }).listen(process.env.PORT, '127.0.0.1');`;
  const folder = project({
    'proofgate.yml': config({ audits: ['secret'], app: { start: 'node server.cjs', env: { KEY: token('served') } } }),
    'spec.md': spec({ Opens: ['Open /', 'Expect heading "Shop" is visible'] }),
    'server.cjs': server,
  });
  const { json } = await folder.verify();
  assert.deepEqual(
    json.findings.map(({ rule, check, routes }) => [rule, check, routes]),
    [['secret', 'github', ['/app.js']]],
  );
  for (const name of folder.filesIn('out')) assert.ok(!folder.read(`out/${name}`).includes(token('served')), name);
});
