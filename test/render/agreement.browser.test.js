import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, describe, it } from 'node:test';
import { exampleProject } from '../support/example.js';
import { startPostgres } from '../support/postgres.js';
import { config, isRunning, project, repository, spec, until } from '../support/project.js';
import { cases, files } from './cases.js';
import { withProject } from './harness.js';

process.env.GREETED = 'hunter2-of-tests';
const unmarked = (lines) => lines.map((line) => line.replace(/^!/, ''));

describe('our runner and the rendered tests', () => {
  const results = new Map();
  before(async () => {
    const folder = project({
      ...files,
      'proofgate.yml': config({
        'quiet-period': '100ms',
        journeys: 'qa/journeys',
        secrets: ['GREETED'],
        commands: { greet: 'echo hello ${secrets.GREETED}' },
      }),
      'spec.md': spec(Object.fromEntries(Object.entries(cases).map(([title, lines]) => [title, unmarked(lines)]))),
    });
    await withProject(folder, async ({ scenarios, witness, render, runAll }) => {
      for (const scenario of scenarios) {
        const witnessed = await witness(scenario, !scenario.title.includes('no notes'));
        const regression = render(scenario, witnessed);
        assert.equal(regression.unrenderable, undefined);
        results.set(scenario.title, { scenario, witnessed, regression });
      }
      const all = [...results.values()];
      const runs = await runAll(all.map(({ regression }) => regression));
      for (const [index, result] of all.entries()) result.run = runs[index];
    });
    assert.ok(!fs.existsSync(folder.at('qa/regressions')), 'nothing is written into the project');
  });

  for (const [title, lines] of Object.entries(cases)) {
    it(`agree on ${title}`, () => {
      const { scenario, witnessed, run } = results.get(title);
      const marked = unmarked(lines.filter((line) => line.startsWith('!')));
      const ours = witnessed.steps.filter(({ status }) => status === 'failed');
      assert.equal(witnessed.blockedBy, null);
      if (ours[0]?.phase === 'cleanup') {
        assert.deepEqual(
          ours.map(({ text }) => text),
          marked,
        );
        assert.deepEqual([run.outcome, run.reason], ['error', `Only the clean-up failed, at: ${marked.join('; ')}.`]);
        return;
      }
      const [failing] = marked;
      assert.equal(ours[0]?.text, failing, ours[0]?.actual);
      assert.deepEqual(
        [run.outcome, run.step?.text],
        [failing ? 'failed' : 'passed', failing],
        run.message ?? run.reason,
      );
      if (failing) assert.ok(scenario.main.includes(run.step));
      assert.ok(!run.output.includes('\x1b') && !run.output.includes(process.env.GREETED));
    });
  }

  it('say what was expected and found, at the line of the test', () => {
    const { message, output } = results.get('text under opacity 0').run;
    assert.match(message, /Expected: text "Thanks" is visible\nFound: nothing visible matches/);
    assert.match(output, /> +\d+ \| +await app\.expectState\(byText\('Thanks'\), 'visible'/);
  });

  it("use Playwright's own locators where they agree", () => {
    const [{ text }] = results.get('a form, with plain locators').regression.files;
    assert.ok(text.includes("await app.click(app.page.getByRole('button', { name: 'Save', exact: true }));"), text);
    assert.ok(text.includes("await app.click(byRole('button', { name: 'delete' }));"), text);
  });
});

it('stops the runner when the run is cancelled', async () => {
  const folder = project({
    'proofgate.yml': config({ commands: { hang: 'echo $$ > part; mv part pid; exec sleep 600' } }),
    'spec.md': spec({ hangs: ['Run "hang"'] }),
  });
  const controller = new AbortController();
  const work = async ({ scenarios: [scenario], render, runAll }) => {
    const running = runAll([render(scenario)]);
    await until(() => fs.existsSync(folder.at('pid')), 'the command');
    controller.abort(new Error('Cancelled'));
    await assert.rejects(running, /Cancelled/);
  };
  await withProject(folder, work, controller.signal);
  assert.ok(!isRunning(Number(folder.read('pid'))));
});

it('reads PostgreSQL, and says when a test could not check', async (t) => {
  const postgres = await startPostgres();
  t.after(() => postgres.stop());
  const folder = project({
    'proofgate.yml': config({ database: postgres.url, browser: { path: 'no-such-browser' } }),
    'spec.md': spec({
      reads: [
        'Query `select ${unique}::text as name, count(*) as n from pg_class where false`',
        'Expect column "name" is "${unique}"',
        'Expect column "n" is under 1 within 100ms',
      ],
      writes: ['Query `select 1 from pg_class for update`'],
      browses: ['Open /'],
    }),
  });
  const [reads, writes, browses] = await withProject(folder, ({ scenarios, render, runAll }) =>
    runAll(scenarios.map((scenario) => render(scenario))),
  );
  assert.equal(reads.outcome, 'passed', reads.output);
  assert.match(writes.reason, /could not be checked: .*read-only/);
  assert.match(browses.reason, /could not be checked: .*no browser at no-such-browser/);
});

it('boots the example under plain "npx playwright test", and fails only for the fault', async () => {
  const folder = exampleProject();
  const steps = [
    'Follow "subscribe"',
    'Query `select status from subscribers where email = ${email}`',
    'Expect column "status" is "confirmed"',
    'Run "digest"',
    'Wait for email to "${email}" with subject "This week"',
    'Expect email text contains "tide table"',
  ];
  folder.write('spec.md', spec({ 'The digest has no stories': steps }));
  const regression = await withProject(folder, ({ scenarios, render }) => render(scenarios[0]));
  for (const file of regression.files) folder.write(file.path, file.text);
  fs.symlinkSync(path.join(repository, 'node_modules'), folder.at('node_modules'));
  const test = (FAULT) =>
    new Promise((resolve) => {
      const options = { cwd: folder.root, env: { ...process.env, FAULT, npm_config_offline: 'true' } };
      exec(regression.command, options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr }),
      );
    });
  const [mended, faulty] = await Promise.all([test(''), test('empty-digest')]);
  assert.equal(mended.code, 0, mended.output);
  assert.equal(faulty.code, 1, faulty.output);
  assert.match(faulty.output, /› Expect email text contains "tide table"/);
});
