import assert from 'node:assert/strict';
import { it } from 'node:test';
import { verdicts, watchedProject } from './aftermath.js';

it('a killed renderer proves no absence, and the scenario runs again', async () => {
  const waits = 'Run `touch here; until test -e killed; do sleep 0.02; done`';
  const folder = watchedProject({}, { a: ['Open /me', waits, 'Expect text "Error" is hidden'] });
  const { ended } = folder.start();
  await folder.reaches('here');
  for (const pid of folder.processes('--type=renderer')) process.kill(pid, 'SIGKILL');
  folder.write('killed', '');
  const outcome = await ended;
  assert.deepEqual(verdicts(outcome), ['pass blocked']);
  await folder.assertEnded(outcome, 0);
});
