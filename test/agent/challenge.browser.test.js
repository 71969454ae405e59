import assert from 'node:assert/strict';
import { it } from 'node:test';
import { config, project, spec } from '../support/project.js';
import { startScriptedModel } from '../support/scripted-model.js';

const shelf = (searched) => `<!doctype html><title>Books</title><label>Search <input id="search"></label>
<ul id="found"></ul><script>
const books = [{ title: 'Emma', author: 'Austen' }, { title: 'Ulysses', author: 'Joyce' }];
search.oninput = () => {
  const matching = books.filter(({ title, author }) => ${searched}.includes(search.value));
  found.innerHTML = matching.map(({ title, author }) => '<li>' + title + ' by ' + author).join('');
};</script>`;
const sound = shelf('[title, author]');
const titlesOnly = shelf('[title]');

const requirement = 'A search finds a book by its title or its author';
const finds = (text) => [
  { step: `Fill "Search" with "${text}"` },
  { step: `Expect listitem containing "${text}" is visible within 1s`, quote: 'search finds a book' },
];
const calls = (name, input = {}) => ({ tools: [[name, input]] });
const plan = calls('submit_plan', { lines: [{ line: 1, steps: [{ step: 'Open /' }, ...finds('Emma')] }] });
const addsCase = (steps) => calls('add_case', { steps });
const appIsWrong = calls('conclude', { finding: 'app-is-wrong', why: 'No author is found.' });
const toolsOf = ({ tools }) => tools.map(({ name }) => name);

async function verify(t, page, answers, { version = 2, text } = {}) {
  const model = await startScriptedModel(t, answers);
  const folder = project({
    'proofgate.yml': config({ version, 'quiet-period': '100ms' }),
    'spec.md': text ?? `# Books\n\n## Requirements\n\n- REQ-1: ${requirement}\n`,
    'public/index.html': page,
  });
  const outcome = await folder.verify(['--quick'], model.env);
  return { ...outcome, model, folder, stored: folder.read('out/spec/spec.plan.md') };
}

it('fails a plan that held by the case that a challenge adds, and passes the mended app with both', async (t) => {
  const { code, json, model, folder, stored } = await verify(t, titlesOnly, [
    plan,
    addsCase(finds('Joyce')),
    appIsWrong,
  ]);
  assert.equal(code, 1);
  assert.match(json.scenarios[0].steps.find(({ status }) => status === 'failed').text, /Joyce/);
  assert.equal(model.requests[1].messages.length, 1);
  assert.match(model.told(1), /The plan that held.*Fill "Search" with "Emma".*where it ended.*Emma by Austen/s);
  assert.match(stored, /containing "Emma".*containing "Joyce"/s);

  folder.write('spec.plan.md', stored);
  folder.write('public/index.html', sound);
  const mended = await folder.verify(['--quick']);
  assert.deepEqual([mended.code, mended.json.plans[0].source], [0, 'committed']);
});

it('holds a case to the rules of a plan, and keeps the plan as it was when the challenge finds nothing', async (t) => {
  const wish = { step: 'Expect text "Sort by year" is visible', quote: 'search finds a book' };
  const { code, model, stored } = await verify(t, sound, [plan, addsCase([wish]), calls('let_stand')]);
  assert.equal(code, 0);
  assert.match(model.told(2), /"Sort by year" is not in its quote/);
  assert.doesNotMatch(stored, /Sort by year/);
});

it('lets a second look withdraw an added case, and says so', async (t) => {
  const withdraws = calls('withdraw_case', { why: 'No book is by Tolstoy.' });
  const { code, stderr, stored } = await verify(t, sound, [plan, addsCase(finds('Tolstoy')), withdraws]);
  assert.equal(code, 0);
  assert.match(stderr, /added to VS-REQ-1 failed, and a second look withdrew it.*No book is by Tolstoy/);
  assert.doesNotMatch(stored, /Tolstoy/);
});

it("never lets the plan's own failure be withdrawn, and does not challenge a plan that fails", async (t) => {
  const { code, model } = await verify(t, shelf('[author]'), [plan, calls('withdraw_case', { why: 'x' }), appIsWrong]);
  assert.deepEqual([code, model.requests.length], [1, 3]);
  assert.ok(!toolsOf(model.requests[1]).includes('withdraw_case'));
  assert.match(model.told(2), /There is no tool "withdraw_case"/);
});

it('keeps a plan whose challenge got no answer, with a warning', async (t) => {
  const { code, stderr } = await verify(t, sound, [plan, { stop: 'refusal' }]);
  assert.equal(code, 0);
  assert.match(stderr, /The plan for VS-REQ-1 was not challenged/);
});

for (const [what, options] of Object.entries({
  'under version 1': { version: 1 },
  'a scenario that someone wrote': { text: spec({ a: [requirement] }) },
}))
  it(`does not challenge ${what}`, async (t) => {
    const { code, model } = await verify(t, titlesOnly, [plan], options);
    assert.deepEqual([code, model.requests.length], [0, 1]);
  });
