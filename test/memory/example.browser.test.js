import assert from 'node:assert/strict';
import { it } from 'node:test';
import { exampleProject } from '../support/example.js';
import { changes } from '../support/memory.js';
import { spec } from '../support/project.js';

it('24 px links on the example are NEW, STILL_OPEN, RESOLVED and REGRESSED', async () => {
  const folder = exampleProject({
    evidence: { video: false, viewports: [] },
    audits: ['tap-targets'],
    precondition: undefined,
  });
  folder.write(
    'spec.md',
    spec({ 'The archive lists stories': ['Open /archive', 'Expect link "How to read a tide table" is visible'] }),
  );
  const runs = [];
  for (const fault of ['', 'small-tap-targets', 'small-tap-targets', '', 'small-tap-targets'])
    runs.push(await folder.verify(['--state', 'state'], { FAULT: fault }));
  assert.deepEqual(
    runs.map((run) => [run.code, ...changes(run)].join(' ')),
    ['0', '1 tap-targets NEW', '1 tap-targets STILL_OPEN', '0 tap-targets RESOLVED', '1 tap-targets REGRESSED'],
  );
  assert.equal(new Set(runs.flatMap(({ json }) => json.findings.map(({ id }) => id))).size, 1);
  assert.match(
    folder.read('out/proof-report.md'),
    /^# Proof report: fail\n\n\*\*Do not merge[\s\S]*\*\*Against the baseline: 1 regressed.\*\*\n\n- REGRESSED, major: 12 links/,
  );
  assert.equal(folder.read('out/proof-report.html').match(/<title>Run \d/g).length, 5);
});
