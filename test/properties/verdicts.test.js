import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { judgeRun } from '../../src/judge/verdict.ts';
import { forAll, sample } from './cases.js';

const ids = ['REQ-1', 'REQ-2'];
/** Mostly the first, so that many runs come close to passing. */
const mostly = (usual, ...others) => fc.oneof({ weight: 8, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));

const plainStep = fc.record({
  phase: mostly('main', 'setup', 'cleanup'),
  status: mostly('passed', 'failed', 'skipped', 'prose', 'manual'),
  expectation: fc.boolean(),
  proves: mostly([], ['REQ-1'], ['REQ-2']),
});
const blank = {
  text: 'a step',
  line: 1,
  expected: '',
  actual: '',
  evidence: [],
  exhibits: [],
  startMs: 0,
  durationMs: 0,
};
const step = fc
  .tuple(plainStep, fc.option(fc.array(plainStep, { maxLength: 2 }), { freq: 2 }), mostly(false, true))
  .map(([own, inner, follows]) =>
    follows && inner
      ? { ...blank, ...own, expectation: false, steps: inner.map((one) => ({ ...blank, ...one })) }
      : { ...blank, ...own },
  );
const attempt = fc.record({
  blockedBy: mostly(null, { kind: 'environment', reason: 'It did not start.', log: [] }),
  steps: fc.array(step, { maxLength: 3 }),
});
const scenario = fc.record({
  covers: fc.subarray(ids),
  selected: mostly(true, false),
  skipped: mostly(undefined, 'later'),
  attempts: fc.array(attempt, { maxLength: 2 }),
});
const run = fc
  .record({ scenarios: fc.array(scenario, { maxLength: 2 }), required: fc.subarray(ids), draft: mostly(false, true) })
  .map(({ scenarios, required, draft }) => ({
    format: 1,
    startedAt: '2030-01-01T00:00:00.000Z',
    durationMs: 1,
    baseline: null,
    plans: [],
    repairs: [],
    hashes: {},
    settings: { audits: [], ignore: [], partial: scenarios.some(({ selected }) => !selected) },
    specs: [
      {
        path: 'spec.md',
        title: 'A',
        folder: 'spec',
        budgets: {},
        draft,
        requirements: required.map((id) => ({ id, text: id, line: 1 })),
        scenarios: scenarios.map((one, at) => ({
          ...one,
          id: `VS-${at}`,
          title: 'A',
          line: 1,
          replay: '',
          selected: one.selected && !draft,
          attempts: (one.selected && !draft && !one.skipped ? one.attempts : []).map((made, before) => ({
            ...made,
            attempt: before + 1,
            durationMs: 1,
            cuts: [],
          })),
        })),
      },
    ],
  }));

const flat = (steps) => steps.flatMap((one) => [one, ...flat(one.steps ?? [])]);
const heldIn = ({ steps }) => steps.filter((one) => one.expectation && one.phase === 'main' && one.status === 'passed');
const recordOf = (record, id) => record.specs[0].scenarios.find((one) => one.id === id);

test('the cases reach every verdict', async () => {
  const results = (await sample(run, 1500)).map(judgeRun);
  const seen = (values) => [...new Set(values)].sort().join(' ');
  assert.equal(seen(results.map(({ verdict }) => verdict)), 'blocked fail pass pass-with-risks');
  assert.equal(
    seen(results.flatMap(({ coverage }) => coverage.map(({ status }) => status))),
    'failed manual not-verified proven',
  );
});

test('a scenario passes only when an expectation of its own held and every step passed', async () => {
  await forAll(1500, run, (record) => {
    for (const { id } of judgeRun(record).scenarios.filter(({ verdict }) => verdict === 'pass')) {
      const last = recordOf(record, id).attempts.at(-1);
      assert.ok(heldIn(last).length > 0 && !last.blockedBy);
      assert.ok(flat(last.steps).every(({ status }) => status === 'passed'));
    }
  });
});

test('a requirement is proven only by a held expectation that speaks for it', async () => {
  await forAll(1500, run, (record) => {
    for (const { id } of judgeRun(record).coverage.filter(({ status }) => status === 'proven')) {
      const proves = ({ covers, attempts }) =>
        attempts.some(
          (made) =>
            !made.blockedBy && heldIn(made).some(({ proves }) => (proves.length ? proves : covers).includes(id)),
        );
      assert.ok(record.specs[0].scenarios.some(proves));
    }
  });
});

test('a run gets through only when an expectation held in each scenario that it ran', async () => {
  await forAll(1500, run, (record) => {
    const { verdict, scenarios, coverage } = judgeRun(record);
    if (!verdict.startsWith('pass')) return;
    const due = record.specs[0].scenarios.filter(({ selected, skipped }) => selected && !skipped);
    assert.ok(due.length > 0 && due.every(({ attempts }) => heldIn(attempts.at(-1)).length > 0));
    if (verdict !== 'pass') return;
    assert.ok(scenarios.every((one) => one.verdict === 'pass'));
    assert.ok(record.settings.partial || coverage.every(({ status }) => status === 'proven'));
  });
});
