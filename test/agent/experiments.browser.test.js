import assert from 'node:assert/strict';
import { it } from 'node:test';
import { config, project, spec } from '../support/project.js';
import { startScriptedModel } from '../support/scripted-model.js';

const pageWith = (
  onSave,
) => `<!doctype html><title>Notes</title><h1>My jottings</h1><label>Note <input id="note"></label>
<button id="save">Save</button><p id="said"></p><script>
const say = (text) => { said.textContent = text; };
const store = () => fetch('/notes?now=1&text=' + note.value, { method: 'POST' }).then(({ ok }) => say(ok ? 'Jotting saved' : 'Not saved'));
save.onclick = () => { ${onSave} };</script>`;
const sound = pageWith("note.value.length > 5 ? say('Keep it short') : store()");
const takesAnything = pageWith('store()');

const acts = (text) => ['Open /', `Fill "Note" with "${text}"`, 'Click button "Save"'].map((step) => ({ step }));
const submit = (...steps) => ({ tools: [['submit_plan', { lines: [{ line: 1, steps }] }]] });
const agrees = (isSo = true) => ({
  tools: [['judge_bindings', { steps: [{ number: 1, agrees: isSo, why: 'It is praise' }] }]],
});
const givesUp = { stop: 'refusal' };
const shows = (text, quote, words, more) => ({
  step: `Expect text "${text}" is visible within 1s`,
  quote,
  binds: words && [{ words, to: text }],
  ...more,
});

async function verify(t, prose, page, answers) {
  const model = await startScriptedModel(t, answers);
  const folder = project({
    'proofgate.yml': config({ version: 2, 'quiet-period': '100ms' }),
    'spec.md': spec({ a: [prose] }),
    'public/index.html': page,
  });
  return { ...(await folder.verify(['--quick'], model.env)), model, folder };
}

const tooLong = 'A long note is refused with a warning';
const contrary = [{ replace: 'Fill "Note" with "too long"', with: 'Fill "Note" with "tea"' }];

it('tells the model what the tree leaves out: icons, what the browser refuses, errors and a blank page', async (t) => {
  const page = `<!doctype html><title>Notes</title><form><label>Email <input type="email" required></label>
    <button>Send</button></form><button onclick="document.body.remove(); document.documentElement.append(
    document.createElement('body')); throw new Error('No list')"><svg class="lucide lucide-trash2" width="9" height="9"/></button>`;
  const tries = (...steps) => ({ tools: [['try_steps', { steps }]] });
  const { model } = await verify(t, tooLong, page, [
    tries('Open /'),
    tries('Click "Send"'),
    tries('Click css `button:has(.lucide-trash2)`'),
    givesUp,
  ]);
  assert.match(model.told(1), /With an icon and no name: css `button:has\(\.lucide-trash2\)`/);
  assert.doesNotMatch(model.told(1), /invalid/);
  assert.match(model.told(2), /The field "Email" is invalid\. Please fill/);
  assert.match(model.told(3), /The console has: .*No list.*The page is blank/s);
});

it('refuses a plan that copies a faulty app, with a contrary or without', async (t) => {
  const copied = (more) =>
    submit(...acts('too long'), shows('Jotting saved', 'refused with a warning', 'a warning', more));
  const unsent = { contrary: [{ replace: 'Click button "Save"', with: '' }] };
  const astray = { contrary: [{ replace: 'Click button "Save"', with: 'Open /me' }] };
  const { code, model } = await verify(t, tooLong, takesAnything, [
    copied(),
    copied({ contrary }),
    copied(astray),
    copied(unsent),
    givesUp,
  ]);
  assert.equal(code, 3);
  assert.match(model.told(1), /needs a "contrary"/);
  assert.match(model.told(2), /holds with Fill "Note" with "tea" as well/);
  assert.match(model.told(3), /must be a step of the same form/);
  assert.match(model.told(4), /must still be done/);
});

it("takes the app's wording once it is shown to tell right from wrong, and shows the binding", async (t) => {
  const bound = submit(
    ...acts('too long'),
    shows('Keep it short', 'refused with a warning', 'a warning', { contrary }),
  );
  const { code, model, folder } = await verify(t, tooLong, sound, [bound, agrees()]);
  assert.deepEqual([code, model.requests.length], [0, 2]);
  const plan = folder.read('out/spec/spec.plan.md');
  assert.match(
    plan,
    /proofgate-plan: 2.*\+ Binds "a warning" to "Keep it short"\n {2}\+ False with Fill "Note" with "tea"/s,
  );
  assert.match(folder.read('out/proof-report.md'), /“a warning” is taken to be “Keep it short”/);

  folder.write('spec.plan.md', plan);
  folder.write('public/index.html', takesAnything);
  const { json } = await folder.verify(['--quick']);
  assert.deepEqual([json.verdict, json.plans[0].source], ['fail', 'committed']);
});

it('runs two contraries apart where they put the same input in different places', async (t) => {
  const refused = (text) => [
    ...acts(text),
    shows('Keep it short', 'refused with a warning', 'a warning', {
      contrary: [{ replace: `Fill "Note" with "${text}"`, with: 'Fill "Note" with "tea"' }],
    }),
  ];
  const both = { tools: [['judge_bindings', { steps: [1, 2].map((number) => ({ number, agrees: true })) }]] };
  const { code } = await verify(t, tooLong, sound, [submit(...refused('too long'), ...refused('far too long')), both]);
  assert.equal(code, 0);
});

it('keeps to the first doubt of a second reader', async (t) => {
  const bound = submit({ step: 'Open /' }, shows('My jottings', 'a complaint', 'a complaint'));
  const { code, model } = await verify(t, 'It shows a complaint', sound, [bound, agrees(false), bound, givesUp]);
  assert.equal(code, 3);
  for (const turn of [2, 3]) assert.match(model.told(turn), /a second reader.*It is praise/);
});

it('refuses what holds beforehand, and a word that its denial has too', async (t) => {
  const prose = 'A note is saved, under a heading';
  const weak = submit(...acts('tea'), shows('saved', 'note is saved'), {
    step: 'Expect heading is visible',
    quote: 'under a heading',
  });
  const strong = submit(...acts('tea'), shows('Jotting saved', 'note is saved', 'saved'));
  const { code, model, folder } = await verify(t, prose, sound, [weak, strong, agrees()]);
  assert.equal(code, 0);
  assert.match(model.told(1), /"saved" also matches its own denial.*heading is visible: it already holds before/s);
  assert.match(folder.read('out/spec/spec.plan.md'), /\+ False when POST \/notes is withheld/);
});

it('lets a fresh conversation mend a binding, and nothing else', async (t) => {
  const mend = (step) => ({ tools: [['mend_step', step]] });
  const { code, model } = await verify(t, 'The page has a list of notes', sound, [
    submit({ step: 'Open /' }, shows('list of notes', 'list of notes')),
    mend({ step: 'Expect text "list of notes" is hidden' }),
    mend(shows('My jottings', 'list of notes', 'list of notes')),
    agrees(),
  ]);
  assert.equal(code, 0);
  assert.deepEqual([model.requests[1].messages.length, /Only a target or a binding/.test(model.told(2))], [1, true]);
});

it('never lets a quoted text be mended, and says where a feature was looked for', async (t) => {
  const { code, json, model } = await verify(t, 'The page says "All notes"', sound, [
    submit({ step: 'Open /' }, shows('All notes', 'page says "All notes"')),
    {
      tools: [
        ['mend_step', shows('My jottings', 'page says "All notes"', 'All notes')],
        ['try_steps', { steps: ['Open /me'] }],
      ],
    },
    { tools: [['conclude', { finding: 'not-found', why: 'No page has it.' }]] },
  ]);
  assert.match(model.told(2), /is a value of the spec/);
  assert.equal(code, 1);
  assert.match(
    json.scenarios[0].classNote,
    /The feature was not found\. It was looked for at \/(,| and) \/me\. .*No page has it/,
  );
});
