import assert from 'node:assert/strict';
import { it } from 'node:test';
import { judgeRun } from '../../src/judge/verdict.ts';
import { attemptRecord, failing, passing, runRecord, stepRecord } from '../support/records.js';

const passed = attemptRecord(passing);
const failed = attemptRecord(failing);
const blocked = attemptRecord([], { blockedBy: { kind: 'environment', code: 'inbox', reason: 'No inbox.', log: [] } });
const withStep = (text, status) => attemptRecord([...passing, stepRecord(text, status)]);

const cases = {
  'every scenario passes': [{ A: [passed], B: [passed] }, 'pass', ['pass', 'pass']],
  'one fails twice': [{ A: [passed], B: [failed, failed] }, 'fail', ['pass', 'fail']],
  'one passes only when run again': [{ A: [failed, passed] }, 'fail', ['flaky']],
  'one could not be checked': [{ A: [passed], B: [blocked] }, 'blocked', ['pass', 'blocked']],
  'one fails and another is blocked': [{ A: [failed], B: [blocked] }, 'fail', ['fail', 'blocked']],
  'one is blocked, and then passes': [{ A: [blocked, passed] }, 'pass', ['pass']],
  'a line of prose was not executed': [{ A: [withStep('It looks right', 'prose')] }, 'blocked', ['partial']],
  'a step is left to a person': [{ A: [withStep('Manual: print it', 'manual')] }, 'pass-with-risks', ['partial']],
};

for (const [name, [scenarios, verdict, each]] of Object.entries(cases)) {
  it(`is ${verdict} when ${name}`, () => {
    const result = judgeRun(runRecord(scenarios));
    assert.deepEqual([result.verdict, result.scenarios.map((scenario) => scenario.verdict)], [verdict, each]);
  });
}

it('does not hold a timeout on a busy machine against the app', () => {
  const onBusyMachine = (code) => {
    const attempt = attemptRecord([stepRecord('Click "Save"', 'failed', { code })], { busy: true });
    const [scenario] = judgeRun(runRecord({ A: [attempt, attempt] })).scenarios;
    return [scenario.verdict, scenario.class];
  };
  assert.deepEqual(onBusyMachine('no-answer'), ['blocked', 'environment']);
  assert.deepEqual(onBusyMachine('no-match'), ['fail', 'environment']);
});

it("does not call a mistake in the spec the app's defect", () => {
  const attempt = attemptRecord([stepRecord('Expect column "stauts" is 1', 'failed', { code: 'no-column' })]);
  assert.equal(judgeRun(runRecord({ A: [attempt] })).scenarios[0].class, 'brittle-test');
});

it('does not pass a spec with no scenario', () => {
  assert.equal(judgeRun(runRecord({})).verdict, 'blocked');
});

it('leaves the record as it found it', () => {
  const record = runRecord({ A: [failed, passed], B: [blocked] });
  const before = structuredClone(record);
  judgeRun(record);
  assert.deepEqual(record, before);
});
