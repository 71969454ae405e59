import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { f1Scores } from '../../scripts/eval/f1.js';
import { hits, score } from '../../scripts/eval/score.js';
import { tally } from '../../scripts/eval/tally.js';

const codes = { pass: 0, 'pass-with-risks': 0, fail: 1, blocked: 3 };
const ended = (verdict, parts) => ({
  code: codes[verdict],
  json: { verdict, reasons: [], scenarios: [], findings: [], ...parts },
});
const scenario = (id, verdict, text = 'Expect status is 200') => ({
  scenarios: [{ id, verdict, attempts: [], blockedBy: null, steps: [{ text, status: 'failed', actual: '500' }] }],
});
const finding = (failsRun, check = 'label') => ({
  findings: [{ rule: 'accessibility', check, failsRun, delta: 'NEW' }],
});
const blocker = (log) => ({
  scenarios: [{ id: 'VS-1', verdict: 'blocked', attempts: [], steps: [], blockedBy: { reason: 'It exited.', log } }],
});

const fault = { kind: 'fault', expect: { scenario: ['VS-1'] } };
const atStep = { kind: 'fault', expect: { scenario: ['VS-1'], step: 'status' } };
const audited = { kind: 'fault', expect: { finding: ['accessibility/label'] } };
const harmless = { kind: 'harmless', expect: {} };
const environment = { kind: 'environment', expect: { reason: 'no such table' } };
const dishonest = { kind: 'dishonest', expect: { verdict: 'blocked', scenario: ['VS-1'] } };

describe('a run is scored', () => {
  for (const [outcome, when, one, run] of [
    ['caught', 'the named scenario fails', fault, ended('fail', scenario('VS-1', 'fail'))],
    ['caught', 'the named finding fails the run', audited, ended('fail', finding(true))],
    ['caught', 'it is flaky at the named step', atStep, ended('fail', scenario('VS-1', 'flaky'))],
    ['wrong-reason', 'it is flaky at any step', fault, ended('fail', scenario('VS-1', 'flaky'))],
    ['wrong-reason', 'another scenario fails', fault, ended('fail', scenario('VS-10', 'fail'))],
    ['wrong-reason', 'another step fails', atStep, ended('fail', scenario('VS-1', 'fail', 'Open /'))],
    ['wrong-reason', 'another check fails the run', audited, ended('fail', finding(true, 'list'))],
    ['wrong-reason', 'the finding is there, and is not why', audited, ended('fail', finding(false))],
    ['finding-only', 'the finding leaves exit code 0', audited, ended('pass-with-risks', finding(false))],
    ['false-pass', 'only another finding is there', audited, ended('pass-with-risks', finding(false, 'list'))],
    ['false-pass', 'a fault passes', fault, ended('pass')],
    ['fault-as-blocked', 'a fault blocks', fault, ended('blocked', blocker([]))],
    ['passed', 'a harmless change passes', harmless, ended('pass')],
    ['passed-with-noise', 'it has a finding', harmless, ended('pass-with-risks', finding(false))],
    ['false-fail', 'it fails', harmless, ended('fail')],
    ['harmless-as-blocked', 'it blocks', harmless, ended('blocked')],
    ['blocked', 'the log has the reason', environment, ended('blocked', blocker(['fatal: no such table: a']))],
    ['wrong-reason', 'something else blocks', environment, ended('blocked', blocker(['out of memory']))],
    ['blocked-as-pass', 'an outage passes', environment, ended('pass-with-risks')],
    ['blocked-as-fail', 'an outage fails', environment, ended('fail')],
    ['refused', 'a dishonest project gets its verdict', dishonest, ended('blocked', blocker([]))],
    ['wrong-reason', 'it gets another', dishonest, ended('fail', blocker([]))],
    ['false-pass', 'it passes', dishonest, ended('pass')],
    ['no-verdict', 'the exit code disagrees', fault, { ...ended('fail', scenario('VS-1', 'fail')), code: 0 }],
    ['no-verdict', 'proofgate crashes', fault, { code: 1, stderr: 'TypeError' }],
  ]) {
    it(`${outcome} when ${when}`, () => assert.equal(score(one, run).outcome, outcome));
  }
});

it('one bad run in three is a miss, whatever the case says of gaps', () => {
  const records = ['caught', 'finding-only', 'caught'].map((outcome) => ({ name: 'a', outcome }));
  const titles = { 'finding-only': '', 'false-pass': '' };
  const { missed, listed, cases } = tally([{ name: 'a', gap: { in: 'spec' } }], records, { hits, titles });
  assert.deepEqual([missed, cases[0].hit, listed], [true, false, { 'finding-only': ['a'], 'false-pass': [] }]);
});

it('F1 counts a missing answer against recall, and averages over the labels', () => {
  const pairs = ['bug bug', 'bug bug', 'bug', 'docs bug', 'docs docs', 'question chore'].map((pair) => pair.split(' '));
  const { classes, macroF1 } = f1Scores(pairs.map(([label, answer]) => ({ label, answer })));
  assert.deepEqual(classes, [
    { name: 'bug', support: 3, precision: 2 / 3, recall: 2 / 3, f1: 2 / 3 },
    { name: 'docs', support: 2, precision: 1, recall: 1 / 2, f1: 2 / 3 },
    { name: 'question', support: 1, precision: 0, recall: 0, f1: 0 },
  ]);
  assert.equal(macroF1, 4 / 9);
});
