// The judge and the ledger are functions of what a run recorded, so these runs are written by hand.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { judgeRun } from '../../src/judge/verdict.ts';
import { remember } from '../../src/memory/ledger.ts';

const box = { x: 0, y: 0, width: 200, height: 24 };
const link = (height, selector = 'li > a.story') => ({
  name: 'link',
  noun: 'link',
  selector,
  region: 'main',
  box,
  width: 200,
  height,
  inSentence: false,
});
const step = (status) => ({
  text: 'Expect',
  line: 1,
  phase: 'main',
  expectation: true,
  proves: [],
  status,
  expected: '',
  actual: '',
  evidence: [],
  exhibits: [],
});

function scenario({
  id = 'VS-1',
  path = '/archive',
  links = [],
  lcp = 100,
  cls = 0,
  steps = ['passed'],
  fingerprint = 'a',
  unaudited = [],
  blockedBy = null,
}) {
  const url = `http://127.0.0.1:${1000 + Math.floor(Math.random() * 9000)}${path}`;
  const browser = {
    pages: [{ url, title: '', views: [], crops: {}, tapTargets: links }],
    navigations: [{ url, vitals: { LCP: lcp, CLS: cls } }],
    console: [],
    network: [],
    cookies: [],
    unaudited,
    files: {},
  };
  const attempts = [{ attempt: 1, blockedBy, steps: steps.map(step), durationMs: 1, cuts: [], browser }];
  return { id, title: id, line: 1, covers: [], selected: true, fingerprint, attempts };
}

/** Gives a function that judges a run against the runs so far, and says its verdict and its audits' deltas. */
function branch() {
  let state;
  return (scenarios, { role = 'default-branch', audits = ['tap-targets', 'vitals'], ignore = [] } = {}) => {
    const { findings = [], established = false } = state?.ledger ?? {};
    const record = {
      startedAt: new Date(1e12 + (state?.history.length ?? 0) * 1000).toISOString(),
      plans: [],
      repairs: [],
      settings: { audits, ignore, partial: false },
      baseline: {
        role,
        established,
        findings,
        quarantine: [],
        goneSpecs: [],
        pending: (state?.ledger.scenarios ?? []).filter(({ pending }) => pending),
        trend: [],
        flakes: { runs: 5, days: 14 },
      },
      specs: [{ path: 'spec.md', folder: 'spec', requirements: [], scenarios: [scenarios].flat().map(scenario) }],
    };
    const result = judgeRun(record);
    if (role === 'default-branch') state = remember(state, { record, result, commit: null });
    return [result.verdict, ...result.findings.filter(({ rule }) => rule !== 'scenario').map(({ delta }) => delta)]
      .join(' ')
      .trim();
  };
}

const small = { links: [link(24)] };

describe('an audit finding', () => {
  it('of the first run is the baseline, and survives a longer list, a record id and another measurement', () => {
    const run = branch();
    assert.equal(run({ path: '/stories/12', links: [link(24, 'li > a')] }), 'pass-with-risks');
    assert.equal(run({ path: '/stories/977', links: Array(9).fill(link(30, 'li > a')) }), 'pass-with-risks STILL_OPEN');
    assert.equal(
      run({ path: '/stories/5', links: [link(24, 'li > a'), link(24, 'p > a.tag')] }),
      'fail NEW STILL_OPEN',
    );
  });

  it('is not made of what a blocked scenario saw, nor resolved by it', () => {
    const run = branch();
    const outage = { ...small, steps: ['failed'], blockedBy: { kind: 'external', reason: 'Mail is down.', log: [] } };
    run({});
    assert.equal(run(outage), 'blocked');
    assert.equal(run([outage, { id: 'VS-2', ...small }], { role: 'pull-request' }), 'fail NEW');
    assert.deepEqual([run(small), run(outage), run(small)], ['fail NEW', 'blocked STILL_OPEN', 'fail STILL_OPEN']);
  });

  it('that failed a run fails its branch until it is accepted, and no pull request', () => {
    const run = branch();
    run({});
    assert.deepEqual(
      [run(small, { role: 'pull-request' }), run(small), run(small)],
      ['fail NEW', 'fail NEW', 'fail STILL_OPEN'],
    );
    assert.equal(run(small, { role: 'pull-request' }), 'pass-with-risks STILL_OPEN');
    assert.equal(run(small, { ignore: [{ rule: 'tap-targets', reason: 'Redesign due' }] }), 'pass');
    assert.equal(run(small), 'fail STILL_OPEN');
  });

  it('is part of the baseline if the first run did not get to its scenario', () => {
    const run = branch();
    const second = { id: 'VS-2', fingerprint: 'b', path: '/about' };
    run([{}, { ...second, steps: ['skipped'] }]);
    assert.equal(run([{}, { ...second, ...small }]), 'pass-with-risks');
    assert.equal(run([{}, { ...second, links: [link(24), link(24, 'p > a.tag')] }]), 'fail NEW STILL_OPEN');
  });

  it('regresses once if it becomes major', () => {
    const run = branch();
    run({ links: [link(40)] });
    assert.deepEqual(
      [run(small), run({ links: [link(40)] }), run(small)],
      ['fail REGRESSED', 'fail STILL_OPEN', 'fail STILL_OPEN'],
    );
  });

  it('is resolved only by the check that found it', () => {
    const run = branch();
    run({});
    run(small);
    const unresolving = [
      run({}, { audits: [] }),
      run({ steps: ['passed', 'failed'] }),
      run({ unaudited: [{ url: '/archive', why: '' }] }),
      run({ path: '/about', fingerprint: 'edited' }),
      run({ id: 'VS-2', path: '/about', fingerprint: 'other' }),
    ];
    assert.deepEqual(new Set(unresolving), new Set(['fail STILL_OPEN']));
    assert.equal(run({ fingerprint: 'edited' }), 'pass RESOLVED');
  });

  it('is not new for one slow load, but is for two runs of them or a very slow one', () => {
    const run = branch();
    run({});
    assert.deepEqual(
      [run({ lcp: 2800 }), run({}), run({ lcp: 2900 }), run({ lcp: 2700 })],
      ['pass', 'pass', 'pass', 'pass-with-risks NEW'],
    );
    assert.equal(run({ lcp: 9000, path: '/about' }), 'pass-with-risks NEW RESOLVED');
    const shifting = branch();
    assert.deepEqual(
      [{}, { cls: 0.14 }, {}, { cls: 0.22 }].map((one) => shifting(one)),
      ['pass', 'pass', 'pass', 'pass-with-risks NEW'],
    );
  });
});
