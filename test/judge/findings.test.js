import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { judgeRun } from '../../src/judge/verdict.ts';
import { attemptRecord, baselineRecord, browserRecord, passing, requestRecord, runRecord } from '../support/records.js';

const audits = ['requests'];
const seeing = (...network) => attemptRecord(passing, { browser: browserRecord({ network }) });
const answered = (path, status) => seeing(requestRecord(path, { status }));
const judged = (scenarios, settings, baseline = null) =>
  judgeRun(runRecord(scenarios, { settings: { audits, ...settings }, baseline }));

describe('findings', () => {
  it('are one for each cause, whatever record it was met on', () => {
    const { findings } = judged({ A: [answered('/tasks/1', 500)], B: [answered('/tasks/2', 503)] });
    assert.deepEqual(
      findings.map(({ element, scenarios }) => [element, scenarios.length]),
      [['GET /tasks/:id', 2]],
    );
  });

  it('do not come from an audit that is off', () => {
    assert.deepEqual(judged({ A: [answered('/tasks', 500)] }, { audits: [] }).findings, []);
  });

  it('do not come from an attempt that was blocked', () => {
    const blockedBy = { kind: 'environment', code: 'database-lost', reason: 'The database went away.', log: [] };
    assert.deepEqual(judged({ A: [{ ...answered('/tasks', 500), blockedBy }] }).findings, []);
  });

  it('are ignored on the route that a rule names, and reported on the others', () => {
    const ignore = [{ rule: 'requests', route: '/beta/*', reason: 'Not built yet' }];
    const { findings, ignored } = judged({ A: [answered('/beta/a', 500)], B: [answered('/tasks', 500)] }, { ignore });
    assert.deepEqual(
      [findings.map(({ routes }) => routes), ignored.map(({ reason }) => reason)],
      [[['/tasks']], ['Not built yet']],
    );
  });
});

describe('against a baseline', () => {
  const broken = { A: [answered('/tasks', 500)] };
  const [finding] = judged(broken).findings;
  const known = (more) => ({
    ...finding,
    status: 'open',
    gating: false,
    openedAt: '2029-12-22T00:00:00.000Z',
    places: [{ spec: 'spec.md', id: 'A', title: 'Title of A', fingerprint: '' }],
    ...more,
  });
  const against = (findings, scenarios) => judged(scenarios, {}, baselineRecord({ findings }));
  const outcome = ({ verdict, findings: [{ delta, ageDays }] }) => [verdict, delta, ageDays];

  it('a new major finding fails the run', () => {
    assert.deepEqual(outcome(against([], broken)), ['fail', 'NEW', 0]);
  });

  it('a known one has its age, and does not', () => {
    assert.deepEqual(outcome(against([known()], broken)), ['pass-with-risks', 'STILL_OPEN', 10]);
  });

  it('one that comes back has regressed', () => {
    const resolved = known({ status: 'resolved', resolvedAt: '2029-12-30T00:00:00.000Z' });
    assert.deepEqual(outcome(against([resolved], broken)), ['fail', 'REGRESSED', 0]);
  });

  it('one is resolved by the same check coming out clean', () => {
    assert.deepEqual(outcome(against([known()], { A: [answered('/tasks', 200)] })), ['pass', 'RESOLVED', 10]);
  });

  it('one is not resolved by a run that did not look', () => {
    const { findings, memory } = against([known()], { A: [attemptRecord(passing)] });
    assert.deepEqual([findings, memory.unchecked], [[], 1]);
  });
});
