import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { describe, it } from 'node:test';
import { config, fixtureApp, isRunning, project, spec, until } from '../support/project.js';

const holds = ['Send GET /me', 'Expect status is 200'];
const withApp = (settings, scenarios = { a: holds }) =>
  project({ 'proofgate.yml': config(settings), 'spec.md': spec(scenarios) });
const blocker = ({ json }) => json.scenarios[0].blockedBy;

async function listen(t, handler = (_, response) => response.end('up')) {
  const server = http.createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close());
  return server.address().port;
}

/** A daemon that leaves the process group, ignores SIGTERM and holds the pipes open. */
const daemon = `"${process.execPath}" -e "require('child_process').spawn('sh', ['-c', 'trap \\"\\" TERM; echo \\$\\$ > daemon.pid; while :; do sleep 1; done'], { detached: true, stdio: 'inherit' }).unref()"`;
const tree = {
  app: {
    start: `echo $$ > shell.pid; ${daemon}; until test -s daemon.pid; do sleep 0.05; done; echo $DATABASE > database.txt; ${fixtureApp}`,
  },
};
const pids = (folder, names = ['shell.pid', 'daemon.pid']) => names.map((name) => Number(folder.read(name)));
const waits = { a: ['Run `echo $$ > command.pid; sleep 600`', 'Expect exit code is 0'] };

describe('starting the app', () => {
  it('runs setup once, and seed after each start', async () => {
    const folder = withApp(
      { app: { setup: 'echo setup >> order', seed: 'echo seed ${url} >> order' } },
      { a: [holds[0], 'Expect status is 201'] },
    );
    await folder.verify();
    assert.match(folder.read('order'), /^setup\n(seed http:\/\/127.0.0.1:\d+\n){2}$/);
    assert.equal(folder.read('out/app.log').match(/listening as/g).length, 2);
  });

  it('finds an app on the other loopback family', async () => {
    const hasIpv6 = await new Promise((resolve) => {
      const server = http.createServer().once('error', () => resolve(false));
      server.listen(0, '::1', () => server.close(() => resolve(true)));
    });
    const settings = hasIpv6 ? { app: { env: { HOST: '::1' } } } : { app: { url: 'http://localhost:${port}' } };
    const { code, stderr } = await withApp(settings, {
      a: [...holds, 'Open /me', 'Expect heading is visible'],
    }).verify();
    assert.equal(code, 0, stderr);
  });

  it('accepts a launcher that exits and leaves the server running', async () => {
    assert.equal((await withApp({ app: { start: `${fixtureApp} &` } }).verify()).code, 0);
  });

  it('is blocked by an exit, with the last lines and without waiting for the deadline', async () => {
    const outcome = await withApp({ app: { start: 'echo "missing module"; exit 7', timeout: '1h' } }).verify();
    assert.equal(outcome.code, 3);
    assert.match(blocker(outcome).reason, /^proofgate.yml:2:3: The app exited with code 7 before it was ready/);
    assert.deepEqual(blocker(outcome).log, ['missing module']);
  });

  it('is blocked by the deadline, with the last status', async () => {
    const outcome = await withApp({ app: { ready: '/status?code=503', timeout: '4s' } }).verify();
    assert.match(blocker(outcome).reason, /not ready after 4s: GET .*code=503 answered 503/);
  });

  it('is blocked by a failed setup', async () => {
    const outcome = await withApp({ app: { setup: 'echo "no space"; exit 1' } }).verify();
    assert.match(blocker(outcome).reason, /proofgate.yml:3:3: "app.setup" exited with code 1/);
    assert.deepEqual(blocker(outcome).log, ['no space']);
  });

  it('never takes what holds its port for the app', async (t) => {
    const port = await listen(t);
    const outcome = await withApp({ app: { url: `http://127.0.0.1:${port}` } }).verify();
    assert.equal(outcome.code, 3);
    assert.match(blocker(outcome).reason, new RegExp(`^proofgate.yml:3:3: Port ${port} is already taken`));
  });

  it('starts nothing for --url, and needs no config', async (t) => {
    const port = await listen(t);
    const { code, stderr } = await project({ 'spec.md': spec({ a: ['Send GET /', 'Expect body is "up"'] }) }).verify([
      '--url',
      `http://localhost:${port}`,
    ]);
    assert.equal(code, 0, stderr);
  });

  it("resolves paths under the folder of the app's address", async (t) => {
    const port = await listen(t, (request, response) => response.end(request.url));
    const steps = [
      'Send GET /a',
      'Expect body is "/shop/a"',
      'Save body as link',
      'Send GET ${link}',
      'Expect body is "/shop/a"',
    ];
    assert.equal(
      (await project({ 'spec.md': spec({ a: steps }) }).verify(['--url', `http://127.0.0.1:${port}/shop/`])).code,
      0,
    );
  });

  it('is blocked by a database that cannot be reached, and does not show its password', async (t) => {
    const port = await listen(t, (request) => request.destroy());
    const outcome = await withApp(
      { database: `postgres://qa:Sup3r-secret@127.0.0.1:${port}/app` },
      { a: ['Query `select 1`', 'Expect row count is 1'] },
    ).verify();
    assert.equal(outcome.code, 3);
    assert.match(
      blocker(outcome).reason,
      /^proofgate.yml:\d+:1: The database at postgres:\/\/qa:\[redacted:URL_PASSWORD\]@.* cannot be reached/,
    );
    assert.doesNotMatch(outcome.stdout + outcome.stderr, /Sup3r-secret|\n\s+at /);
  });
});

describe('while it runs', () => {
  it('fails the scenario that crashes the app, and starts it again for the next', async () => {
    const { json } = await withApp({}, { a: ['Send GET /crash', holds[1]], b: holds }).verify();
    assert.deepEqual(
      json.scenarios.map(({ verdict }) => verdict),
      ['fail', 'pass'],
    );
  });

  it('does not blame the next scenario for an exit just after an answer', async () => {
    const { json } = await withApp(
      {},
      { a: ['Send GET /crash-later', holds[1]], b: ['Run `sleep 0.2`', ...holds] },
    ).verify();
    assert.deepEqual(
      json.scenarios.map(({ verdict }) => verdict),
      ['blocked', 'pass'],
    );
  });

  it('does not pass an absence that held because the app was dead', async () => {
    const settings = { app: { start: `echo $$ > app.pid; exec ${fixtureApp}` } };
    const outcome = await withApp(settings, {
      a: ['Run `kill -9 $(cat app.pid)`', 'Expect no email to "${email}" within 500ms'],
    }).verify();
    assert.deepEqual([outcome.code, blocker(outcome).reason], [3, 'The app was ended by SIGKILL during the scenario.']);
  });

  it('is blocked by a browser that dies, and starts another for the next scenario', async () => {
    const opens = ['Open /me', 'Expect heading is visible'];
    const folder = withApp(
      { browser: { path: './browser.sh' } },
      { a: [opens[0], 'Run `kill -9 $(cat browser.pid)`', 'Expect text "Error" is hidden'], b: opens },
    );
    folder.write(
      'browser.sh',
      `#!/bin/sh\necho $$ > "${folder.at('browser.pid')}"\nexec "$(command -v google-chrome || command -v chromium)" "$@"\n`,
    );
    fs.chmodSync(folder.at('browser.sh'), 0o755);
    const outcome = await folder.verify();
    assert.deepEqual(
      outcome.json.scenarios.map(({ verdict }) => verdict),
      ['blocked', 'pass'],
    );
    assert.match(blocker(outcome).reason, /browser was closed or killed/);
  });
});

describe('afterwards', () => {
  it('nothing of the process tree or the scratch folder is left', async () => {
    const folder = withApp(tree);
    assert.equal((await folder.verify()).code, 0);
    assert.deepEqual(pids(folder).filter(isRunning), []);
    assert.equal(
      fs.existsSync(
        folder
          .read('database.txt')
          .trim()
          .replace(/app.db$/, ''),
      ),
      false,
    );
  });

  for (const signal of ['SIGINT', 'SIGTERM']) {
    it(`nor after ${signal}, which is blocked and leaves the earlier proof whole`, async () => {
      const folder = withApp({});
      await folder.verify();
      const earlier = folder.read('out/manifest.json');
      folder.write('proofgate.yml', config(tree));
      folder.write('spec.md', spec(waits));
      const { child, ended } = folder.start(['verify', 'spec.md', '--out', 'out', '--json'], { TMPDIR: folder.root });
      await until(() => fs.existsSync(folder.at('command.pid')), 'the command');
      child.kill(signal);
      const outcome = await ended;
      assert.deepEqual([outcome.code, blocker(outcome).reason], [3, `The run was cancelled (${signal}).`]);
      assert.deepEqual(pids(folder, ['shell.pid', 'daemon.pid', 'command.pid']).filter(isRunning), []);
      assert.equal(folder.read('out/manifest.json'), earlier);
      assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
    });
  }

  it("the app's group ends even when proofgate is killed outright", async () => {
    const folder = withApp({ app: { start: `echo $$ > shell.pid; ${fixtureApp}` } }, waits);
    const { child } = folder.start(['verify', 'spec.md'], { TMPDIR: folder.root });
    await until(() => fs.existsSync(folder.at('command.pid')) && folder.read('command.pid'), 'the command');
    const started = pids(folder, ['shell.pid', 'command.pid']);
    assert.deepEqual(started.filter(isRunning), started);
    child.kill('SIGKILL');
    await until(() => !started.some(isRunning), 'the app to end');
  });
});

it('does not pass the last scenario of a run if the app goes down as it answers', async () => {
  const { json } = await project({
    'proofgate.yml': config(),
    'spec.md': spec({ last: ['Send GET /crash-later', 'Expect status is 200'] }),
  }).verify();
  assert.equal(json.scenarios[0].blockedBy?.code, 'app-crashed');
});
