import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startGitHubEmulator, stranger } from '../../support/github-emulator.js';
import { config, project } from '../../support/project.js';
import { startScriptedModel } from '../../support/scripted-model.js';

/** It crashes on a long title and on an apostrophe, shows a missing one, and refuses markup politely. */
const server = `require('node:http').createServer(async (request, response) => {
  const { title = '' } = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
  const status = title.includes('<') ? 422 : title.length > 99 || title.includes("'") ? 500 : 201;
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ saved: 'Saved ' + (title || undefined) }));
}).listen(process.env.PORT, '127.0.0.1');`;

const journey = `---
name: note
description: Save a note
---
1. Set spare to "unused"
2. Send POST /notes with json \`{"title": "Note \${unique}", "owner": "ada"}\`
3. Expect status is 201

## Rules

- Never change "owner", and never call /admin
`;

function notes(settings, files) {
  const app = { start: 'node server.cjs' };
  const own = { app, database: undefined, 'quiet-period': '20ms', ...settings };
  return project({ 'proofgate.yml': config(own), 'server.cjs': server, 'qa/journeys/note.md': journey, ...files });
}

const titles = ({ json }) => json.candidates.map(({ title }) => title);

describe('discovery over HTTP', { concurrency: 2 }, () => {
  it('cuts down what replays, keeps to the rules, and names a malformed journey', async () => {
    const folder = notes(
      {},
      {
        'qa/journeys/broken.md': '1. Send GET /\n2. Expect body is "${nobody}"',
        'qa/journeys/prose.md': '1. Buy a hat',
      },
    );
    const found = await folder.run(['discover', '--json']);
    assert.equal(found.code, 0, found.stderr);
    assert.deepEqual(titles(found), [
      'POST /notes answers 500, with a very long value in "title"',
      '/notes shows "undefined", with nothing in "title"',
    ]);
    assert.deepEqual(found.json.candidates[1].steps, [
      'Send POST /notes with json `{"title": "", "owner": "ada"}`',
      'Expect body does not contain `undefined`',
    ]);
    assert.doesNotMatch(found.stderr, /in "owner"/);
    assert.match(found.stderr, /qa\/journeys\/broken.md:2:\d+: error: Unknown variable/);
    assert.deepEqual(
      found.json.walks.map(({ journey: name, outcome }) => `${name} ${outcome}`),
      ['note walked', 'prose not-executed'],
    );
  });

  it('files each candidate once, a few at a time, and again only if it was fixed', async (t) => {
    const github = await startGitHubEmulator(t);
    const folder = notes({ discovery: { 'max-issues': 1 } });
    const file = async () => {
      const { json } = await folder.run(['discover', '--json', '--file-issues'], {
        ...github.env,
        GITHUB_TOKEN: 'workflow-token',
      });
      return json.candidates.map(({ filing, issue, fingerprint }) => ({ said: `${filing} ${issue}`, fingerprint }));
    };
    const first = await file();
    await github.openIssue({
      title: 'Nothing to see',
      body: `<!-- proofgate:discovery {"format":1,"fingerprint":"${first[1].fingerprint}"} -->`,
      as: stranger,
    });
    const second = await file();
    await github.label(1, 'cannot-reproduce');
    for (const number of [1, 3]) await github.edit(number, { state: 'closed', state_reason: 'completed' });
    assert.deepEqual(
      [first, second, await file()].map((run) => run.map(({ said }) => said).join(', ')),
      ['filed 1, held back undefined', 'known 1, filed 3', 'known 1, filed 4'],
    );
  });

  it('repeats for a seed', async () => {
    const tried = async (seed) =>
      (await notes({ discovery: { variations: 2 } }).run(['discover', '--seed', seed])).stderr
        .match(/^note: .*/gm)
        .join();
    const [first, again, other] = [await tried('a'), await tried('a'), await tried('c')];
    assert.deepEqual([again === first, other === first], [true, false]);
  });

  it("runs a model's variations, once they keep to the rules and the test inbox", async (t) => {
    const send = (title, path = '/notes') => `Send POST ${path} with json \`{"title": "${title}"}\``;
    const submit = (...steps) => ({
      tools: [['submit_variations', { variations: [{ name: 'an apostrophe', steps }] }]],
    });
    const model = await startScriptedModel(t, [
      submit(send('a', '/admin/wipe'), send('ada@gmail.com'), 'Expect status is 500'),
      submit(send("O'Neil")),
    ]);
    const found = await notes({ discovery: { variations: 0 } }).run(['discover', '--json'], model.env);
    assert.match(model.told(1), /breaks the journey's rules[\s\S]*outside the test inbox[\s\S]*is no action of a user/);
    assert.deepEqual(titles(found), ['POST /notes answers 500, with an apostrophe']);
  });

  it('files nothing for a fault that does not replay, an app that is down or an exit that is', async () => {
    const flaky = project({
      'proofgate.yml': config(),
      'qa/journeys/a.md': '1. Send GET /flaky\n2. Expect status is 200',
    });
    const once = await flaky.run(['discover', '--json']);
    assert.deepEqual([titles(once), once.json.unconfirmed.length], [[], 1]);
    for (const settings of [{ app: { start: 'exit 1' } }, { regions: { de: { up: 'exit 1' } } }]) {
      const { code, json } = await notes({ ...settings, discovery: { variations: 0 } }).run(['discover', '--json']);
      assert.deepEqual([code, json.candidates, json.walks.at(-1).outcome], [3, [], 'environment-problem']);
    }
  });
});
