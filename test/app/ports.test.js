import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { it } from 'node:test';
import { freePort } from '../../src/app/ports.ts';
import { project } from '../support/project.js';

const many = 200;

it('gives no port to two runs whose apps have yet to bind it', async (t) => {
  const folder = project({
    'other.mjs': `import { freePort } from '${import.meta.resolve('../../src/app/ports.ts')}';
      process.on('message', () => {});
      process.send(await Promise.all(Array.from({ length: ${many} }, freePort)));`,
  });
  const other = fork(folder.at('other.mjs'));
  t.after(() => other.kill());
  const [theirs] = await once(other, 'message');
  const ours = await Promise.all(Array.from({ length: many }, freePort));
  assert.equal(new Set([...theirs, ...ours]).size, 2 * many);
});
