import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { exampleProject } from '../../support/example.js';

async function verify(faults, only, settings) {
  const folder = exampleProject(settings);
  return {
    ...(await folder.verify(
      only.flatMap((id) => ['--only', id]),
      { FAULT: faults },
    )),
    folder,
  };
}

const failedLine = ({ steps }) => steps.find(({ status }) => status === 'failed')?.text;

describe('the example', () => {
  it('passes with no findings, and its proof checks out', async () => {
    const { code, json, stderr, folder } = await verify('', [], {});
    assert.deepEqual([code, json.verdict, json.findings, json.notExecuted], [0, 'pass', [], []], stderr);
    assert.deepEqual([...new Set(json.coverage.map(({ status }) => status))], ['proven']);
    assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
  });
});

describe('the example with a fault', { concurrency: 2 }, () => {
  it('fails on 24 px links, with the numbers, where axe sees nothing', async () => {
    const { code, json, folder } = await verify('small-tap-targets', ['VS-10'], {
      evidence: { video: false, viewports: ['phone'] },
    });
    const [axe, , taps] = json.scenarios[0].steps.slice(2);
    const message = '12 links in main are 24 px tall; 44 px needed';
    assert.deepEqual([code, axe.status, taps.status, taps.actual], [1, 'passed', 'failed', message]);
    assert.deepEqual(
      json.findings.map((finding) => [finding.severity, finding.message]),
      [['major', message]],
    );
    for (const report of ['proof-report.md', 'proof-report.html'])
      assert.ok(folder.read(`out/${report}`).includes(message));
  });

  const caught = {
    'no-row': { 'VS-1': /column "status" is "pending"/ },
    'no-mail': { 'VS-4': /Wait for email/ },
    'invisible-thanks': { 'VS-1': /"Check your inbox" is visible/ },
    'broken-confirm-link': { 'VS-4': /Send GET|Location/ },
    'duplicate-subscriber,api-500,open-admin,empty-digest': {
      'VS-3': /row count is 1/,
      'VS-6': /status is 200/,
      'VS-7': /status is 401/,
      'VS-8': /count of link in list/,
    },
    'slow-api': { 'VS-11': /p95/ },
  };
  for (const [faults, lines] of Object.entries(caught)) {
    it(`fails for ${faults}`, async () => {
      const { code, json } = await verify(faults, Object.keys(lines));
      assert.equal(code, 1);
      for (const scenario of json.scenarios)
        assert.match(
          `${scenario.verdict} ${failedLine(scenario)}`,
          new RegExp(`^fail .*(${lines[scenario.id].source})`),
        );
    });
  }

  for (const [fault, kind] of [
    ['crash-on-boot', 'environment'],
    ['mail-provider-down', 'external'],
  ]) {
    it(`is blocked for ${fault}`, async () => {
      const { code, json } = await verify(fault, ['VS-4']);
      const { blockedBy } = json.scenarios[0];
      assert.deepEqual([code, blockedBy.kind, blockedBy.log.length > 0], [3, kind, true]);
    });
  }
});
