import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { repository, spec, until } from '../../support/project.js';
import { shop } from './shop.js';

function piped(folder, lines, flags = []) {
  const { child, ended } = folder.start(['try', ...flags]);
  child.stdin.end(lines.join('\n'));
  return ended;
}

it('shows what each step changed, and saves those that held as a scenario that passes', async () => {
  const folder = shop();
  const lines = [
    'Open /',
    'Click button "New"',
    '2. Fill "Note" with "tea"',
    'Click button "Keep the note"',
    'Make it so',
    'Send POST /mail with json `{"to": "ann@example.test", "subject": "Hello", "text": "Hi"}`',
    'Expect text "Kept" is visible',
  ];
  const { code, json, stderr } = await piped(folder, lines, ['--json', '--save', 'spec.md', '--title', 'A note']);
  const [opened, missed, , kept, prose, mailed] = json.steps;
  assert.deepEqual(
    [code, json.steps.map(({ status }) => status)],
    [1, ['passed', 'failed', 'passed', 'passed', 'failed', 'passed', 'passed']],
    stderr,
  );
  assert.ok(opened.page.added.includes('button "Keep the note"'), stderr);
  assert.match(missed.actual, /Nearest on the page: Click link "New"/);
  assert.deepEqual([kept.page.added, kept.responses], [['text "Kept"'], ['GET /notes?now=1&text=tea 201']]);
  assert.match(kept.rows[0], /insert notes: .*text = tea/);
  assert.match(prose.actual, /This is not a step/);
  assert.deepEqual(mailed.mail, ['to ann@example.test: "Hello" Hi']);
  assert.deepEqual([json.page.url, json.page.title], ['/', 'Shop']);
  assert.equal(fs.existsSync(folder.at('.proofgate')), false);

  const { scenarios } = (await folder.verify()).json;
  assert.deepEqual(
    scenarios.map(({ title, verdict, steps }) => [title, verdict, steps.length]),
    [['A note', 'pass', 5]],
  );
});

it('starts from a line of a scenario, or from a journey', async () => {
  const steps = ['Open /', 'Fill "Note" with "tea"', 'Click button "Keep the note"'];
  const folder = shop({ 'spec.md': spec({ keeps: steps }), 'qa/journeys/as-ann.md': '1. Open /login?as=ann\n' });
  const line = folder.read('spec.md').split('\n').indexOf(`- ${steps[2]}`) + 1;
  const fromLine = await piped(
    folder,
    ['Expect value of field "Note" is "tea"'],
    ['--json', '--from', `spec.md:${line}`],
  );
  assert.deepEqual([fromLine.code, fromLine.json.steps.map(({ text }) => text).slice(0, -1)], [0, steps.slice(0, 2)]);

  const fromJourney = await piped(folder, ['Open /me', 'Expect heading "ann" is visible'], ['--from', 'as-ann']);
  assert.equal(fromJourney.code, 0, fromJourney.stdout + fromJourney.stderr);
});

it('completes forms and targets, and keeps a history, in a terminal', async (t) => {
  const folder = shop();
  const command = `"${process.execPath}" "${path.join(repository, 'dist/cli.js')}" try`;
  const terminal = spawn('script', ['-qec', command, '/dev/null'], {
    cwd: folder.root,
    env: { ...process.env, TERM: 'xterm' },
  });
  t.after(() => terminal.kill());
  let screen = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => {
    screen += stripVTControlCharacters(text);
  });
  /** Keys that come in one write count as pasted, and a pasted Tab completes nothing. */
  const type = async (keys, shown) => {
    screen = '';
    terminal.stdin.write(keys);
    await until(() => screen.includes(shown), `"${shown}" after "${keys}"`);
  };
  await until(() => screen.includes('> '), 'the prompt');
  await type('Open /\r', 'button "Keep the note"');
  await type('Double-c', 'Double-c');
  await type('\t', 'lick');
  await type('button "K', 'button "K');
  await type('\t', 'eep the note"');
  await type('\r', '✓ Double-click button "Keep the note"');
  await type('\x1b[A', 'Double-click button "Keep the note"');
  await type('\r', 'row: insert notes');
  terminal.stdin.write('/quit\r');
  assert.deepEqual(await once(terminal, 'close'), [0, null]);
});
