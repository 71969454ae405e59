import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { changes, commitAll, daysLater, scriptedProject } from '../support/memory.js';
import { spec } from '../support/project.js';

const steady = { Steady: ['Run `echo ok`', 'Expect output is "ok"'] };
const outcome = (run) => [run.json.verdict, ...changes(run)];

describe('a failed scenario', { concurrency: 2 }, () => {
  it('is a finding that keeps its id when its lines and its number move', async () => {
    const folder = scriptedProject();
    assert.deepEqual(outcome(await folder.remember('P')), ['pass']);
    const first = await folder.remember('F');
    assert.deepEqual([...outcome(first), first.json.scenarios[0].class], ['fail', 'scenario NEW', 'real-defect']);
    folder.write('spec.md', spec({ ...steady, Scripted: ['Set a to 1', 'Run "next"', 'Expect output is "P"'] }));
    const moved = await folder.remember('G', [], daysLater(3));
    const [{ id, delta, ageDays }] = moved.json.findings;
    assert.deepEqual([id, delta, ageDays], [first.json.findings[0].id, 'STILL_OPEN', 3]);
    assert.equal((await folder.run(['check-proof', 'out'])).code, 1);
    assert.deepEqual(outcome(await folder.remember('P', [], daysLater(4))), ['pass', 'scenario RESOLVED']);
    assert.deepEqual(outcome(await folder.remember('F', [], daysLater(5))), ['fail', 'scenario REGRESSED']);
  });

  it('is not resolved by leaving it out, blocking, skipping or deleting it, but can then be accepted', async () => {
    const folder = scriptedProject();
    const { id } = (await folder.remember('F')).json.findings[0];
    assert.deepEqual(outcome(await folder.remember('P', ['--only', 'VS-2'])), ['pass']);
    assert.equal((await folder.gate()).code, 1);
    folder.configure({ app: { start: 'exit 1' } });
    assert.deepEqual(outcome(await folder.remember('P')), ['blocked', 'scenario STILL_OPEN']);
    assert.equal((await folder.gate()).code, 3);
    folder.configure();
    folder.write('spec.md', spec({ Scripted: ['Skip: later', 'Run "next"', 'Expect output is "P"'], ...steady }));
    assert.deepEqual(outcome(await folder.remember('P')), ['fail', 'skip NEW', 'scenario STILL_OPEN']);
    folder.write('spec.md', spec({ Steady: steady.Steady }));
    assert.deepEqual(outcome(await folder.remember('P')), ['fail', 'scenario STILL_OPEN', 'skip RESOLVED']);
    assert.equal((await folder.remember('P', ['--no-record'])).code, 0);
    folder.configure({ ignore: [{ id, reason: 'The feature is gone' }] });
    assert.deepEqual([...outcome(await folder.remember('P')), (await folder.gate()).code], ['pass', 0]);
    const [accepted] = await folder.findings('--status', 'accepted');
    assert.deepEqual([accepted.id, accepted.reason], [id, 'The feature is gone']);
  });

  it('is resolved in a spec that was renamed', async () => {
    const folder = scriptedProject();
    await folder.remember('F');
    fs.renameSync(folder.at('spec.md'), folder.at('renamed.md'));
    folder.write('script', 'P');
    assert.deepEqual(outcome(await folder.run(['verify', 'renamed.md', '--state', 'state', '--json'])), [
      'pass',
      'scenario RESOLVED',
    ]);
  });

  it('is stale only with a citation that resolves, and fails all the same', async () => {
    const folder = scriptedProject();
    folder.write('CHANGELOG.md', '# Changes\n\n- The answer is now F\n');
    const commit = commitAll(folder, 'Answer F');
    const classes = [];
    for (const citation of [commit, 'CHANGELOG.md:3', 'CHANGELOG.md:2', 'abcdef1234', 'REQ-9']) {
      folder.configure({ stale: [{ scenario: 'spec.md#VS-1', citation }] });
      const { code, json } = await folder.remember('F');
      classes.push(`${code} ${json.scenarios[0].class}`);
    }
    assert.deepEqual(classes, [...Array(2).fill('1 stale-expectation'), ...Array(3).fill('1 real-defect')]);
  });
});

describe('a flake', { concurrency: 2 }, () => {
  const standing = ({ json }) => [json.verdict, json.scenarios[0].verdict, json.quarantine[0]?.status];

  it('goes from quarantine to expiry', async () => {
    const folder = scriptedProject();
    assert.deepEqual(standing(await folder.remember('FP', ['--no-record'])), ['fail', 'flaky', undefined]);
    const added = await folder.remember('FPFPP');
    assert.deepEqual(standing(added), ['pass-with-risks', 'flaky', 'added']);
    const [{ since, until, runs, failures }] = added.json.quarantine;
    assert.deepEqual([(Date.parse(until) - Date.parse(since)) / 86_400_000, runs, failures], [14, 5, 2]);
    assert.match(folder.read('out/proof-report.md'), /VS-1 \(Scripted\): quarantined until/);
    assert.doesNotMatch(folder.read('out/junit.xml'), /<failure/);
    assert.deepEqual([(await folder.gate()).code, (await folder.gate(['--fail-on', 'risks'])).code], [0, 1]);

    assert.deepEqual(standing(await folder.remember('FFFP', ['--no-record'])), ['pass-with-risks', 'flaky', 'kept']);
    assert.deepEqual(standing(await folder.remember('P', [], daysLater(13))), ['pass-with-risks', 'pass', 'kept']);
    assert.deepEqual(standing(await folder.remember('FP', ['--no-record'], daysLater(15))), [
      'fail',
      'flaky',
      'expired',
    ]);
    assert.deepEqual(standing(await folder.remember('PPFP', [], daysLater(15))), [
      'pass-with-risks',
      'flaky',
      'renewed',
    ]);
    const released = await folder.remember('P', [], daysLater(30));
    assert.deepEqual([...standing(released), ...changes(released)], ['pass', 'pass', 'released', 'scenario RESOLVED']);
    assert.deepEqual(standing(await folder.remember('P', [], daysLater(31))), ['pass', 'pass', undefined]);
  });

  it('fails if it passes only once, if it now fails every time, or once it is edited', async () => {
    const folder = scriptedProject();
    assert.deepEqual(standing(await folder.remember('FPF')), ['fail', 'flaky', undefined]);
    assert.deepEqual(standing(await folder.remember('FP')), ['pass-with-risks', 'flaky', 'added']);
    assert.deepEqual(standing(await folder.remember('F', ['--no-record'])), ['fail', 'fail', 'lifted']);
    folder.write('spec.md', folder.read('spec.md').replace('- Run "next"', '- Set a to 1\n- Run "next"'));
    assert.deepEqual(standing(await folder.remember('FP', ['--no-record'])), ['fail', 'flaky', 'lifted']);
  });
});
