import assert from 'node:assert/strict';
import { it } from 'node:test';
import { exampleProject } from '../../support/example.js';
import { changes, commitAll } from '../../support/memory.js';
import { spec } from '../../support/project.js';

it('24 px links fail the pull request that brings them, though no spec names them and it turns the audit off', async () => {
  const folder = exampleProject({
    evidence: { video: false, viewports: [] },
    audits: ['tap-targets'],
    precondition: undefined,
    compare: false,
  });
  folder.write(
    'spec.md',
    spec({ 'The archive lists stories': ['Open /archive', 'Expect link "How to read a tide table" is visible'] }),
  );
  const base = commitAll(folder);
  folder.write('app/faults.js', folder.read('app/faults.js').replace('?? []', "?? ['small-tap-targets']"));
  const faulty = commitAll(folder);
  const config = folder.read('proofgate.yml');
  folder.write('proofgate.yml', config.replace(/audits:\n.*/, 'audits: []'));
  const brought = await folder.verify(['--base', base]);
  assert.deepEqual([brought.code, ...changes(brought)], [1, 'tap-targets NEW']);
  assert.match(brought.json.reasons.join('\n'), /turns off the audit tap-targets[\s\S]*1 finding stops the run/);

  folder.write('proofgate.yml', config);
  const inherited = await folder.verify(['--base', faulty]);
  assert.deepEqual([inherited.json.verdict, ...changes(inherited)], ['pass-with-risks', 'tap-targets STILL_OPEN']);
});
