import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { after, before, describe, it } from 'node:test';
import { config, project, spec } from '../../support/project.js';

const secret = 'pass-7f3a9c1e';
const holds = ['Send GET /', 'Expect status is 200'];

async function listen(handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}` });
}

describe('an app that is already up', () => {
  const [refused, elsewhere] = [[], []];
  let preview;
  let other;
  let count = 0;

  before(async () => {
    other = await listen((request, response) => {
      elsewhere.push([request.url, request.headers['x-gate']]);
      response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Elsewhere</h1>');
    });
    preview = await listen(({ url, headers }, response) => {
      if (url === '/reset') count = 0;
      else if (headers['x-gate'] !== secret) return void (refused.push(url) && response.writeHead(401).end());
      if (url.startsWith('/away')) return void response.writeHead(302, { location: other.url + url }).end();
      if (url === '/count') return void response.end(String(++count));
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end(`<h1>Preview</h1>${headers['x-gate']} <a href="/away-link">Away</a><img src="/away-image">
        <script>fetch('/count').then((answer) => answer.ok && document.body.append('Fetched'))</script>`);
    });
  });
  after(() => [preview, other].map((server) => server.close().closeAllConnections()));

  async function verify(scenarios, { app, ...settings } = {}) {
    const own = { app: { ready: '/', headers: { 'X-Gate': '${secrets.GATE}' }, ...app }, secrets: ['GATE'] };
    const folder = project({ 'proofgate.yml': config({ ...own, ...settings }), 'spec.md': spec(scenarios) });
    const outcome = await folder.verify(['--url', preview.url], { GATE: secret });
    assert.ok(outcome.json?.scenarios, outcome.stderr);
    const verdicts = outcome.json.scenarios.map(({ verdict }) => verdict);
    return { ...outcome, folder, verdicts, reasons: outcome.json.scenarios.map(({ blockedBy }) => blockedBy?.reason) };
  }

  it('gets its headers, which no other origin and no output sees, and blocks only what is out of reach', async () => {
    const { verdicts, reasons, folder, stdout, stderr } = await verify(
      {
        http: [...holds, `Send GET ${other.url}/direct`, 'Download /away-file', 'Expect status is 200'],
        load: ['Load GET / with 1 users for 100ms', 'Expect error rate is 0%'],
        browser: [
          'Open /',
          'Expect text "Fetched" is visible',
          'Expect no broken links',
          'Click link "Away"',
          'Expect text "Elsewhere" is visible',
        ],
        query: ['Query `select 1`', 'Expect row count is 1'],
        mail: ['Expect no email to "${email}"'],
        service: ['Send GET ${api.url}/', 'Expect status is 200'],
      },
      { origins: [other.url], services: { api: { start: 'exit 1' } }, 'quiet-period': '50ms' },
    );
    assert.deepEqual(verdicts, ['pass', 'pass', 'pass', 'blocked', 'blocked', 'blocked'], stderr);
    assert.match(reasons[3], /The database is at \$\{scratch\}.* Set "database"/);
    assert.match(reasons[4], /Set "inbox" to the URL of a Mailpit/);
    assert.match(reasons[5], /Pass --var api.url=/);
    assert.deepEqual(refused, []);
    for (const path of ['/direct', '/away-file', '/away-link', '/away-image'])
      assert.ok(new Map(elsewhere).has(path), path);
    assert.deepEqual(
      elsewhere.filter(([, header]) => header),
      [],
    );
    const written = folder.filesIn('out').map((name) => folder.read(`out/${name}`));
    assert.ok(![stdout, stderr, ...written].join().includes(secret));
  });

  const reset = 'curl -sf -o /dev/null ${url}/reset';
  const isFirst = ['Send GET /count', 'Expect body is "1"'];

  it('is reset at first and before a retry, and needs no database', async () => {
    const scenarios = { a: isFirst, b: isFirst, c: ['Query `select 1`', 'Expect row count is 1'] };
    count = 5;
    const { verdicts, reasons } = await verify(scenarios, { app: { reset }, database: undefined });
    assert.deepEqual(verdicts, ['pass', 'flaky', 'blocked']);
    assert.match(reasons[2], /Set "database"/);
  });

  it('is reset for each isolated scenario, one at a time', async () => {
    const { verdicts } = await verify(
      { a: isFirst, b: isFirst },
      { app: { reset }, isolation: 'scenario', workers: 2 },
    );
    assert.deepEqual(verdicts, ['pass', 'pass']);
  });

  it('is not judged when it refuses the headers', async () => {
    const { code, reasons } = await verify({ a: holds }, { app: { ready: undefined, headers: { 'X-Gate': 'wrong' } } });
    assert.equal(code, 3);
    assert.match(reasons[0], /answered 401, so "app.headers" or "app.ready" may be wrong/);
  });

  it('is not judged when the reset fails', async () => {
    const { code, reasons } = await verify({ a: holds }, { app: { reset: 'exit 7' } });
    assert.equal(code, 3);
    assert.match(reasons[0], /"app.reset" exited with code 7/);
  });
});
