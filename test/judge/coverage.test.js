import assert from 'node:assert/strict';
import { it } from 'node:test';
import { judgeRun } from '../../src/judge/verdict.ts';
import { attemptRecord, failing, passing, runRecord, stepRecord } from '../support/records.js';

const covering = (covers, steps) => ({ covers, attempts: [attemptRecord(steps)] });
const proving = (id, status = 'passed') => stepRecord('Expect status is 200', status, { proves: [id] });

function statuses(scenarios) {
  const { coverage } = judgeRun(runRecord(scenarios, { requirements: ['R-1', 'R-2'] }));
  return coverage.map(({ status }) => status);
}

it('proves what a passing scenario covers, and nothing else', () => {
  assert.deepEqual(statuses({ A: covering(['R-1'], passing) }), ['proven', 'not-verified']);
});

it('proves nothing by actions alone', () => {
  assert.deepEqual(statuses({ A: covering(['R-1'], [stepRecord('Send GET /')]) }), ['not-verified', 'not-verified']);
});

it('lets one failure outweigh a pass', () => {
  assert.equal(statuses({ A: covering(['R-1'], passing), B: covering(['R-1'], failing) })[0], 'failed');
});

it('holds a failed expectation against the requirement that it names alone', () => {
  const steps = [proving('R-1'), proving('R-2', 'failed')];
  assert.deepEqual(statuses({ A: covering(['R-1', 'R-2'], steps) }), ['proven', 'failed']);
});

it('holds a failed action against what had yet to be checked', () => {
  const steps = [proving('R-1'), stepRecord('Send GET /next', 'failed'), proving('R-2', 'skipped')];
  assert.deepEqual(statuses({ A: covering([], steps) }), ['proven', 'failed']);
});

it('proves nothing by a scenario that has prose left', () => {
  const steps = [stepRecord('Sign in as the owner', 'prose'), ...passing];
  assert.equal(statuses({ A: covering(['R-1'], steps) })[0], 'not-verified');
});
