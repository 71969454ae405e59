import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fixtureApp, isRunning, until } from '../support/project.js';
import { fails, holds, once, verdicts, watchedProject } from './aftermath.js';

const under = (rest) => ({ app: { start: `sh -c 'echo $$ > app.pid; exec ${fixtureApp}'; ${rest}` } });
const kill = 'kill -9 $(cat app.pid)';
const crashes = ['Send GET /crash', holds[1]];

describe('an app under a launcher', () => {
  for (const [launcher, rest] of Object.entries({ 'lives on': 'sleep 600', 'exits with 0': 'true' })) {
    it(`that ${launcher} is not blamed for being killed, and is started again`, async () => {
      const folder = watchedProject(under(rest), { a: [once(kill), ...holds], b: holds });
      const outcome = await folder.verify();
      assert.deepEqual(verdicts(outcome), ['pass blocked', 'pass']);
      assert.equal(outcome.json.scenarios[0].attempts[0].blockedBy.reason, 'The app was killed during the scenario.');
      await folder.assertEnded(outcome, 0);
    });
  }

  it('fails the scenario that crashes it and no other, and proves no absence while it is down', async () => {
    const absence = [`Run \`${kill}\``, 'Expect no email to "${email}" within 200ms'];
    const folder = watchedProject(under('sleep 600'), { a: absence, b: crashes, c: holds });
    const outcome = await folder.verify();
    assert.deepEqual(verdicts(outcome), ['blocked blocked', 'fail fail', 'pass']);
    await folder.assertEnded(outcome, 1);
  });
});

describe('with two workers', () => {
  const waitsFor = (name) => `Run \`until test -e ${name}; do sleep 0.02; done\``;
  const beside = ['Run `touch begun`', waitsFor('crashed'), ...holds];

  it('a crash is held against the scenario that causes it alone', async () => {
    const culprit = ['Steps:', waitsFor('begun'), ...crashes, 'Cleanup:', 'Run `touch crashed`'];
    const folder = watchedProject({}, { a: culprit, b: beside });
    const outcome = await folder.verify(['--workers', '2']);
    assert.deepEqual(verdicts(outcome), ['fail fail', 'pass blocked']);
    await folder.assertEnded(outcome, 1);
  });

  it('a crash that neither causes alone still fails the run', async () => {
    const crash = once(
      `"${process.execPath}" -e "fetch('http://127.0.0.1:$PORT/crash').catch(() => {})"; touch crashed`,
    );
    const folder = watchedProject({}, { a: [waitsFor('begun'), crash, ...holds], b: beside });
    const { code, json } = await folder.verify(['--workers', '2']);
    assert.deepEqual([code, json.scenarios[0].verdict], [1, 'flaky']);
  });
});

describe('a signal', () => {
  const stalls = 'touch here; sleep 600';
  async function cancel(folder, signal, args) {
    const { child, ended } = folder.start(args);
    await folder.reaches('here');
    for (const name of [signal, 'SIGINT']) child.kill(name);
    folder.write('sent', '');
    return ended;
  }

  it('during a retry leaves the failure standing, however often it is sent', async () => {
    const folder = watchedProject({}, { a: [`Run \`test ! -e seen || { ${stalls}; }; touch seen\``, ...fails] });
    const outcome = await cancel(folder, 'SIGHUP');
    assert.deepEqual(verdicts(outcome), ['fail blocked']);
    await folder.assertEnded(outcome, 1);
  });

  it('after the last scenario is no pass', async () => {
    const start = `trap 'touch here; until test -e sent; do sleep 0.1; done; sleep 0.1' TERM; ${fixtureApp}`;
    const folder = watchedProject({ app: { start } }, { a: holds });
    const outcome = await cancel(folder, 'SIGINT');
    assert.deepEqual(outcome.json.reasons, ['The run was cancelled (SIGINT).']);
    await folder.assertEnded(outcome, 3);
  });

  it('while discover waits for the app is blocked', async () => {
    const journey = { 'qa/journeys/me.md': holds.map((step) => `1. ${step}\n`).join('') };
    const folder = watchedProject({ app: { start: `sleep 0.3; ${stalls}` } }, {}, journey);
    const { code, json } = await cancel(folder, 'SIGINT', ['discover']);
    assert.deepEqual([code, json.error], [3, 'The run was cancelled (SIGINT).']);
    assert.deepEqual([folder.processes(), folder.temporary()], [[], []]);
  });

  it('leaves validate with no outcome, and with the run that it had made', async () => {
    const issue = `It is not created\n\n## Steps to reproduce\n\n${fails.map((step) => `1. ${step}\n`).join('')}`;
    const start = `test ! -e seen || { ${stalls}; }; touch seen; ${fixtureApp}`;
    const folder = watchedProject({ app: { start } }, {}, { 'issue.md': issue });
    const { code, json } = await cancel(folder, 'SIGINT', ['validate', '--file', 'issue.md']);
    assert.deepEqual([code, json.error], [3, 'The run was cancelled (SIGINT). The evidence so far is in out.']);
    assert.equal((await folder.run(['check-proof', 'out', '--json'])).json.status, 'intact');
    assert.deepEqual([folder.processes(), folder.temporary()], [[], []]);
  });

  it('that cannot be caught still leaves no daemon and no temporary folder', async () => {
    const start = `setsid sleep 600 & echo $! > daemon.pid; ${fixtureApp}`;
    const folder = watchedProject({ app: { start } }, { a: [`Run \`${stalls}\``, 'Expect exit code is 0'] });
    const { child } = folder.start();
    await folder.reaches('here');
    assert.deepEqual([isRunning(Number(folder.read('daemon.pid'))), folder.temporary().length], [true, 2]);
    child.kill('SIGKILL');
    await until(() => folder.processes().length + folder.temporary().length === 0, 'the clearing up');
  });

  it('that cannot be caught, at the very start of a command, does not leave the command running', async () => {
    const folder = watchedProject({}, { a: ['Run `kill -9 $PPID; sleep 600`', 'Expect exit code is 0'] });
    await folder.start().ended;
    await until(() => folder.processes().length + folder.temporary().length === 0, 'the clearing up');
  });
});

it('a reader that goes away changes nothing', async () => {
  const folder = watchedProject({}, { a: holds });
  const { child, ended } = folder.start();
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  await folder.assertEnded(await ended, 0);
});
