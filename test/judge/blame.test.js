import assert from 'node:assert/strict';
import { it } from 'node:test';
import { judgeRun } from '../../src/judge/verdict.ts';
import { attemptRecord, failing, passing, runRecord, unanswered } from '../support/records.js';

const ending = { how: 'The app exited with code 1', log: ['boom'] };
const key = (id, attempt = 1) => ({ spec: 'spec.md', id, attempt });
const crashed = (steps) => attemptRecord(steps, { crash: ending });
const verdicts = (scenarios, crashes) =>
  Object.fromEntries(judgeRun(runRecord(scenarios, { crashes })).scenarios.map(({ id, verdict }) => [id, verdict]));

it('fails a scenario that the app crashed under', () => {
  const [scenario] = judgeRun(runRecord({ A: [crashed(failing)] })).scenarios;
  assert.deepEqual([scenario.verdict, scenario.crash], ['fail', ending.how]);
});

it('believes nothing that held while the app was down', () => {
  const [{ verdict, blockedBy }] = judgeRun(runRecord({ A: [crashed(passing)] })).scenarios;
  assert.deepEqual([verdict, blockedBy.code, blockedBy.log], ['blocked', 'app-crashed', ['boom']]);
});

it('does not pass a scenario after whose last answer the app exited', () => {
  const crashes = [{ ...ending, during: [], after: key('A') }];
  assert.deepEqual(verdicts({ A: [attemptRecord(passing)] }, crashes), { A: 'blocked' });
  assert.deepEqual(verdicts({ A: [attemptRecord(failing)] }, crashes), { A: 'fail' });
});

it('does not call a scenario flaky that found the app gone', () => {
  const scenarios = {
    A: [attemptRecord(passing), crashed(passing)],
    B: [crashed(unanswered), attemptRecord(passing)],
  };
  const crashes = [
    { ...ending, during: [key('B')], after: key('A') },
    { ...ending, during: [key('A', 2)] },
  ];
  assert.deepEqual(verdicts(scenarios, crashes), { A: 'blocked', B: 'pass' });
});

it('leaves the scenario before alone when the app answered the next one', () => {
  const scenarios = { A: [attemptRecord(passing)], B: [crashed(failing), attemptRecord(passing)] };
  assert.deepEqual(verdicts(scenarios, [{ ...ending, during: [key('B')], after: key('A') }]), {
    A: 'pass',
    B: 'flaky',
  });
});

it('excuses the bystanders of a crash only when another scenario causes it alone', () => {
  const together = { ...ending, during: [key('A'), key('B')] };
  const bystander = [crashed(failing), attemptRecord(passing)];
  const alone = { ...ending, during: [key('A', 2)] };
  assert.deepEqual(verdicts({ A: [crashed(failing), crashed(failing)], B: bystander }, [together, alone]), {
    A: 'fail',
    B: 'pass',
  });
  assert.deepEqual(verdicts({ A: bystander, B: bystander }, [together]), { A: 'flaky', B: 'flaky' });
});

it('leaves the record as it was given', () => {
  const record = runRecord({ A: [attemptRecord(passing)] }, { crashes: [{ ...ending, during: [], after: key('A') }] });
  const before = structuredClone(record);
  judgeRun(record);
  assert.deepEqual(record, before);
});
