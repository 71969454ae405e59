import assert from 'node:assert/strict';
import { it } from 'node:test';
import { project } from '../../support/project.js';
import { breaksOf, notesChange, notesFiles } from './notes-project.js';

it('is off under version 1, until "compare" turns it on', async () => {
  const off = await notesChange(['stats crash'], { settings: { version: 1 } }).verify();
  assert.deepEqual([off.code, off.json.changes, off.json.compared], [0, [], null]);
  const on = await notesChange(['stats crash'], { settings: { version: 1, compare: true } }).verify();
  assert.deepEqual(breaksOf(on.json), ['error/status GET /stats']);
});

it('cannot be turned off by the change that it judges', async () => {
  const files = { 'proofgate.yml': notesFiles({ compare: false })['proofgate.yml'] };
  const { json, said } = await notesChange(['stats crash'], { files }).verify();
  assert.match(said, /^1 proofgate\.yml turns off the comparison/);
  assert.deepEqual(breaksOf(json), ['error/status GET /stats']);
});

it('says that the base does not start, and passes only with risks', async () => {
  const { json, said } = await notesChange([], { onBase: ['no start'] }).verify();
  assert.equal(json.verdict, 'pass-with-risks');
  assert.match(said, /base/);
  assert.deepEqual(json.changes, []);
});

it('lists what the budget left out', async () => {
  const { json, said } = await notesChange(['stats crash'], { settings: { compare: { budget: '1ms' } } }).verify();
  assert.equal(json.verdict, 'pass-with-risks');
  assert.match(said, /"compare\.budget" is 1ms/);
  assert.match(json.notExecuted.map(({ what }) => what).join(), /VS-1, VS-2/);
});

it('only reads where both builds would write to one database', async () => {
  const file = project().at('fixed.db');
  const settings = { database: `sqlite:${file}`, app: { env: { DATABASE: file } } };
  const { json, said } = await notesChange(['stats crash', 'mail twice'], { settings }).verify();
  assert.deepEqual(breaksOf(json), ['error/status GET /stats']);
  assert.match(said, /Both builds have the same "database", and nothing resets it/);
});

it('sends an app that it did not start only what the scenarios ask', async (t) => {
  const { createServer } = await import('node:http');
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.url);
    response.end('{}');
  }).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await new Promise((resolve) => server.on('listening', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  const { json, said } = await notesChange([]).verify('--url', url, '--only', 'VS-3');
  assert.deepEqual([json.verdict, json.compared], ['pass-with-risks', null], said);
  assert.deepEqual(
    seen.filter((path) => path !== '/'),
    ['/stats'],
  );
});
