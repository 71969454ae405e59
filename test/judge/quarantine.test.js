import assert from 'node:assert/strict';
import { it } from 'node:test';
import { judgeRun } from '../../src/judge/verdict.ts';
import { attemptRecord, baselineRecord, failing, passing, runRecord } from '../support/records.js';

const entry = (until) => ({
  spec: 'spec.md',
  id: 'A',
  title: 'Title of A',
  fingerprint: '',
  since: '2029-12-01T00:00:00.000Z',
  until,
  runs: 5,
  failures: 1,
  renewals: 0,
});
const current = { quarantine: [entry('2030-01-05T00:00:00.000Z')] };
const expired = { quarantine: [entry('2029-12-15T00:00:00.000Z')] };

/** `outcomes` has a letter for each attempt: P passed, and F failed. */
function judged(outcomes, baseline) {
  const attempts = [...outcomes].map((letter) => attemptRecord(letter === 'P' ? passing : failing));
  const { verdict, quarantine } = judgeRun(runRecord({ A: attempts }, { baseline: baselineRecord(baseline) }));
  return [verdict, quarantine[0]?.status];
}

it('takes in a flake that the default branch measured', () => {
  assert.deepEqual(judged('FPPFP'), ['pass-with-risks', 'added']);
});

it('takes one pass among failures for luck', () => {
  assert.deepEqual(judged('FPFFF'), ['fail', undefined]);
});

it('is not for a pull request to add to', () => {
  assert.deepEqual(judged('FPPFP', { role: 'pull-request' }), ['fail', undefined]);
});

it('excuses a known flake, but not one that now always fails', () => {
  assert.deepEqual(judged('FP', current), ['pass-with-risks', 'kept']);
  assert.deepEqual(judged('FFFFF', current), ['fail', 'lifted']);
});

it('measures again after the expiry', () => {
  assert.deepEqual(judged('PPPPP', expired), ['pass', 'released']);
  assert.deepEqual(judged('PFPPP', expired), ['pass-with-risks', 'renewed']);
});
