import assert from 'node:assert/strict';
import { it } from 'node:test';
import { config, fixtureApp, project, spec } from '../../support/project.js';

async function appCheckWith(script, settings) {
  const folder = project({
    'proofgate.yml': config({ specs: 'spec.md', 'quiet-period': '100ms', ...settings }),
    'spec.md': spec({ opens: ['Open /', 'Expect heading is visible'] }),
    'public/index.html': '<!doctype html><title>Shop</title><h1>Shop</h1><script src="/page.js"></script>',
    'public/page.js': script,
  });
  const { json } = await folder.run(['doctor', '--json']);
  return json.checks.find(({ name }) => name === 'app');
}

it('takes a 401 for what an API says to a visitor', async () => {
  assert.equal((await appCheckWith("fetch('/status?code=401')")).status, 'ok');
});

it('reports a call that fails', async () => {
  const { status, detail, fix } = await appCheckWith("fetch('/status?code=502')");
  assert.deepEqual(
    [status, /GET .*code=502 got status 502/.test(detail), /"services"/.test(fix)],
    ['problem', true, true],
  );
});

it('reports a call that a CORS rule refuses', async () => {
  const services = { api: { start: fixtureApp, env: { PORT: '${api.port}', DATABASE: ':memory:' } } };
  const app = { seed: `echo "fetch('\${api.url}/echo')" > public/page.js` };
  const { status, detail } = await appCheckWith('', { services, app });
  assert.deepEqual([status, /refused by the API's CORS rule/.test(detail)], ['problem', true], detail);
});
