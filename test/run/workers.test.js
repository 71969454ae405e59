import assert from 'node:assert/strict';
import os from 'node:os';
import { it } from 'node:test';
import { config, project, spec } from '../support/project.js';

/** Each scenario passes only on an app that no other has used meanwhile. */
const server = `let taken = false;
require('node:http').createServer(({ url }, response) => {
  response.statusCode = url === '/take' && taken ? 409 : 200;
  if (url !== '/') taken = url === '/take';
  response.end();
}).listen(process.env.PORT, '127.0.0.1');`;
const steps = ['Send POST /take', 'Expect status is 200', 'Run `sleep 0.3`', 'Send POST /free', 'Expect status is 200'];

async function startsWith(settings) {
  const { json, stderr } = await project({
    'proofgate.yml': config({ workers: 'auto', app: { start: 'node server.cjs' }, ...settings }),
    'spec.md': spec({ One: steps, Two: steps }),
    'server.cjs': server,
  }).verify();
  return [json.verdict, stderr.match(/The app is ready/g).length];
}

it('gives each automatic worker an app of its own, and has one worker where the data would be shared', async () => {
  assert.deepEqual(await startsWith({}), ['pass', Math.min(2, os.availableParallelism())]);
  assert.deepEqual(await startsWith({ database: 'sqlite:app.db' }), ['pass', 1]);
});
