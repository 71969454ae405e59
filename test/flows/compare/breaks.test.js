import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { changedProject } from '../../support/change.js';
import { spec } from '../../support/project.js';
import { addNote, breaksOf, notesChange, notesFiles, scenarios, signUp, start } from './notes-project.js';

const faults = [
  {
    'any note': 'access/allowed GET /notes/:id',
    'no author': 'api/field-gone GET /notes/:id, POST /notes',
    'mail twice': 'mail/sent-twice POST /users',
    'readable cookie': 'security/cookie POST /users',
    'negative stars': 'data/refused-input-stored POST /notes',
    'stats crash': 'error/status GET /stats',
  },
  {
    'any delete': 'access/allowed DELETE /notes/:id',
    'stars as text': 'api/field-type GET /notes/:id, POST /notes',
    'no mail': 'mail/not-sent POST /users',
    'plain password': 'exposure/stored-password POST /users',
    'stored twice': 'data/written-twice POST /notes',
    'slow stats': 'speed/slower GET /stats',
  },
];

// Some odd addresses end the app. Its launcher ends later, and the inputs in between must not be lost.
const settings = { app: { start: `${start}; sleep 0.2` } };

for (const expected of faults) {
  it(`gives one break for each of: ${Object.keys(expected).join(', ')}`, async () => {
    const change = notesChange(Object.keys(expected), { settings });
    const { code, json } = await change.verify();
    assert.deepEqual(breaksOf(json), Object.values(expected).sort());
    assert.deepEqual([code, ...new Set(json.scenarios.map(({ verdict }) => verdict))], [1, 'pass']);
    assert.equal(json.findings.filter(({ rule, failsRun }) => rule.startsWith('change/') && failsRun).length, 6);
    const proof = (name) => change.read(`.proofgate/verification/${name}`);
    assert.equal(proof('junit.xml').match(/<failure type="change\//g).length, 6);
    assert.match(proof(json.changes.find(({ kind }) => kind === 'api').evidence[0]), /^- \$\.(author|stars): /m);
    assert.doesNotMatch(JSON.stringify(json.changes.map(({ before, after }) => [before, after])), /correct-horse/);
    assert.equal((await change.run(['check-proof', '.proofgate/verification'])).code, 1);
  });
}

it('shows a new field and other words, masks clocks and random values, and passes', async () => {
  const { json } = await notesChange(['new field', 'reworded']).verify();
  assert.equal(json.verdict, 'pass');
  assert.deepEqual(
    new Set(json.changes.map(({ after }) => after)),
    new Set(['$.about: "Short notes"', '$.colour: "yellow"']),
  );
  assert.ok(json.compared.impostors > 0 && json.compared.variations > 0);
});

it('does not count a break that a fresh start does not show again', async () => {
  const change = notesChange(['stats fail once'], { settings: { app: { env: { ONCE: '${scratch}/../once' } } } });
  const { json } = await change.verify();
  assert.deepEqual([json.verdict, json.changes], ['pass', []]);
});

it('lets a new scenario mean a break, but never one of access', async () => {
  const added = {
    'No author is named': [signUp, addNote, 'Expect json `$.author` does not exist'],
    'Notes are shared': [
      ...[signUp, addNote, 'Save json `$.id` as id', 'Act as "other"'],
      ...[signUp.replace('${email}', 'other-${email}'), 'Send GET /notes/${id}', 'Expect status is 200'],
    ],
  };
  const change = notesChange(['no author', 'any note'], { files: { 'spec.md': spec({ ...scenarios, ...added }) } });
  const { json, said } = await change.verify();
  assert.deepEqual(breaksOf(json), ['access/allowed GET /notes/:id'], said);
  assert.equal(json.changes.find(({ kind }) => kind === 'api').meant, 'VS-4 expects it.');

  const [, digest] = /--approve (\w+)/.exec(said);
  const approved = await change.verify('--approve', digest);
  assert.deepEqual([approved.json.verdict, breaksOf(approved.json)], ['pass-with-risks', []]);
});

it('lets a scenario in a folder of specs mean a break, after the base was asked about another', async () => {
  const failing = { 'Fails on both': ['Send GET /', 'Expect status is 201'] };
  const added = { 'No author is named': [signUp, addNote, 'Expect json `$.author` does not exist'] };
  const change = changedProject(
    { ...notesFiles({ specs: 'qa/specs' }), 'qa/specs/notes.md': spec(failing) },
    { 'quirks.json': '["no author"]', 'qa/specs/notes.md': spec({ ...failing, ...added }) },
  );
  const { json, said } = await change.verify();
  assert.equal(json.scenarios[0].onBase, 'same');
  assert.deepEqual([breaksOf(json), json.changes[0].meant], [[], 'VS-2 expects it.'], said);
});

for (const [title, onBase, expected] of [
  ['lets a search find more of what the base lists for everyone', [], []],
  ['does not let it find what the base keeps back', ['private wishes'], ['access/shown-to-others GET /wishes']],
]) {
  it(title, async () => {
    const wish = [
      'Send POST /wishes with json `{"text": "Green Tea"}`',
      'Send GET /wishes?q=tea',
      'Expect status is 200',
    ];
    const change = changedProject(
      { ...notesFiles({}, onBase), 'spec.md': spec({ wish }) },
      { 'quirks.json': JSON.stringify([...onBase, 'wider search']) },
    );
    assert.deepEqual(breaksOf((await change.verify()).json), expected);
  });
}

it('finds the same break in shards', async () => {
  const change = notesChange(['stats crash']);
  const parts = ['1', '2'].map((index) => `.proofgate/part-${index}`);
  for (const [index, out] of parts.entries()) await change.verify('--shard', `${index + 1}/2`, '--out', out);
  const { code, json } = await change.run(['merge', ...parts, '--out', '.proofgate/whole', '--json']);
  assert.deepEqual([code, breaksOf(json)], [1, ['error/status GET /stats']]);
  assert.ok(fs.existsSync(change.at(`.proofgate/whole/${json.changes[0].evidence[0]}`)));
});
