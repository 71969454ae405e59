import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { commitAll, git } from '../support/memory.js';
import { config, fixtureApp, isRunning, project, spec } from '../support/project.js';

const api = { start: fixtureApp, env: { PORT: '${api.port}', DATABASE: ':memory:' } };
const holds = ['Send GET /', 'Expect status is 200'];
const folderWith = (settings, scenarios = { a: holds }) =>
  project({ 'proofgate.yml': config(settings), 'spec.md': spec(scenarios) });

describe('services', { concurrency: 2 }, () => {
  it('start in order, afresh with the app, log under their names and are gone afterwards', async () => {
    const worker = {
      start: 'curl -sf ${api.url}/log?text=worker && echo waiting && sleep 600',
      ready: { log: 'waiting' },
    };
    const folder = folderWith(
      { services: { api, worker } },
      {
        'dies under a scenario': ['Send GET ${api.url}/crash', 'Expect status is 200'],
        'is back for the next': ['Send GET ${api.url}/echo', 'Expect json `$.headers.host` is "127.0.0.1:${api.port}"'],
      },
    );
    const { code, json } = await folder.verify();
    assert.deepEqual([code, ...json.scenarios.map(({ verdict }) => verdict)], [3, 'blocked', 'pass']);
    assert.equal(json.scenarios[0].blockedBy.reason, 'The service "api" exited with code 1 during the scenario.');
    const log = folder.read('out/app.log');
    assert.match(log, /^\[api\] listening.*^\[worker\] \w*waiting.*^listening/ms);
    const pids = [...log.matchAll(/listening as (\d+)/g)].map(([, pid]) => Number(pid));
    assert.deepEqual([pids.length, pids.filter(isRunning)], [6, []]);
  });

  const unready = {
    exits: [{ start: 'echo no licence; exit 4', ready: '/' }, /"db" exited with code 4 before it was ready/],
    'never listens on its fixed port': [
      { start: 'echo no licence; sleep 600', port: 19_387, timeout: '300ms' },
      /nothing listens on port 19387/,
    ],
    'never listens': [
      { start: 'echo no licence ${db.port}; sleep 600', timeout: '300ms' },
      /"db" was not ready after 300ms: nothing listens on port/,
    ],
  };
  for (const [title, [db, says]] of Object.entries(unready)) {
    it(`block by name when one ${title}`, async () => {
      const { code, json } = await folderWith({ services: { db } }).verify();
      assert.equal(code, 3);
      assert.match(json.scenarios[0].blockedBy.reason, says);
      assert.match(json.scenarios[0].blockedBy.log.join(), /no licence/);
    });
  }

  it('are checked before anything starts', async () => {
    const said = async (settings) => (await folderWith(settings).run(['verify', 'spec.md'])).stderr;
    assert.match(await said({ services: { smtp: api } }), /services.smtp.* is taken/);
    assert.match(await said({ services: { apis: api } }), /Unknown variable \$\{api.port\}. Did you mean "apis.port"/);
  });

  it("are the base's own on the base commit", async () => {
    const services = (text) => ({
      api: { ...api, start: `mkdir -p public; printf ${text} > public/v.txt; ${fixtureApp}` },
    });
    const folder = folderWith(
      { services: services('old') },
      { a: ['Send GET ${api.url}/v.txt', 'Expect body is "old"'] },
    );
    commitAll(folder);
    git(folder, 'checkout', '-qb', 'feature');
    folder.write('proofgate.yml', config({ services: services('new') }));
    commitAll(folder);
    const { json } = await folder.verify(['--base', 'main']);
    assert.deepEqual([json.scenarios[0].verdict, json.scenarios[0].onBase], ['fail', 'introduced']);
  });
});
