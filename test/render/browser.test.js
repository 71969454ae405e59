import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, describe, it } from 'node:test';
import { exampleProject } from '../support/example.js';
import { startPostgres } from '../support/postgres.js';
import { config, isRunning, project, repository, spec, until } from '../support/project.js';
import { slow } from '../support/slow.js';
import { cases, files } from './cases.js';
import { product, withProject } from './harness.js';

process.env.GREETED = 'hunter2-of-tests';
const unrehearsed = (run, scenario) =>
  product.renderRegression({ ...run, name: scenario.id, title: scenario.title, scenario, rehearsal: { steps: [] } });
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
    await withProject(folder, async ({ run, environments, scenarios, rehearse }) => {
      const environment = await environments.fresh();
      for (const scenario of scenarios) {
        const rendered = await rehearse(environment, scenario, { notes: !scenario.title.includes('no notes') });
        assert.equal(rendered.regression.unrenderable, undefined);
        results.set(scenario.title, { scenario, ...rendered });
      }
      const all = [...results.values()];
      const runs = await product.runRegressions(
        run,
        await environments.fresh(),
        all.map(({ regression }) => regression),
      );
      for (const [index, result] of all.entries()) result.run = runs[index];
    });
    assert.ok(!fs.existsSync(folder.at('qa/regressions')), 'nothing is written into the project');
  });

  for (const [title, lines] of Object.entries(cases)) {
    it(`agree on ${title}`, () => {
      const { scenario, rehearsal, run } = results.get(title);
      const marked = unmarked(lines.filter((line) => line.startsWith('!')));
      const ours = rehearsal.steps.filter(({ status }) => status === 'failed');
      assert.equal(rehearsal.blockedBy, null);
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

  it('name the target in a failure', () => {
    const { message } = results.get('text under opacity 0').run;
    assert.match(message, /Locator: text "Thanks"/);
    assert.doesNotMatch(message, /sight=/);
  });
});

it('stops the runner when the run is cancelled', async () => {
  const folder = project({
    'proofgate.yml': config({ commands: { hang: 'echo $$ > part; mv part pid; exec sleep 600' } }),
    'spec.md': spec({ hangs: ['Run "hang"'] }),
  });
  const controller = new AbortController();
  const work = async ({ run, environments, scenarios: [scenario] }) => {
    const regression = unrehearsed(run, scenario);
    const running = product.runRegression(run, await environments.fresh(), regression);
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
  const [reads, writes, browses] = await withProject(folder, async ({ run, environments, scenarios }) => {
    const regressions = scenarios.map((scenario) => unrehearsed(run, scenario));
    return product.runRegressions(run, await environments.fresh(), regressions);
  });
  assert.equal(reads.outcome, 'passed', reads.output);
  assert.match(writes.reason, /could not be checked: .*read-only/);
  assert.match(browses.reason, /^The test failed outside its steps: .*no-such-browser/);
});

it('boots the example under plain "npx playwright test", and fails only for the fault', slow, async () => {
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
  const regression = await withProject(folder, async ({ run, scenarios }) => unrehearsed(run, scenarios[0]));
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
