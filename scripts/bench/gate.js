import fs from 'node:fs';
import path from 'node:path';
import { digest, linkRun, printState, withRun } from '../../src/memory/state.ts';
import { cli, medianSeconds, scratchFolder } from './timing.js';

const [runs, findings, scenarios, tests] = [10_000, 5000, 500, 20_000];

export function gate() {
  const at = new Date().toISOString();
  const key = (index) => ({
    spec: `docs/spec/${index % 50}/spec.md`,
    id: `VS-${index}`,
    title: `A visitor does thing ${index}`,
    fingerprint: digest(index).slice(0, 16),
  });
  const id = (index) => `tap-targets-${digest(index).slice(0, 8)}`;
  const ledger = {
    project: 'shop',
    established: true,
    quarantine: [],
    unproven: [],
    findings: Array.from({ length: findings }, (_, index) => ({
      id: id(index),
      rule: 'tap-targets',
      check: 'size',
      severity: 'major',
      status: 'open',
      delta: 'STILL_OPEN',
      message: '12 links in main are 24 px tall; 44 px needed',
      element: `main li > a.story-${index}`,
      routes: [`/section-${index}/:id`],
      gating: false,
      openedAt: at,
      lastSeenAt: at,
      places: [0, 1, 2].map((more) => key((index + more) % scenarios)),
    })),
    scenarios: Array.from({ length: scenarios }, (_, index) => ({
      ...key(index),
      last: { verdict: 'pass', at, commit: null, durationMs: 900 },
    })),
    tests: Array.from({ length: tests }, (_, index) => ({
      suite: 'unit',
      name: `test/orders/totals-${index % 500}.test.js › a basket › adds up in case ${index}`,
      verdict: 'pass',
    })),
    latest: {
      run: runs,
      specs: [key(0).spec],
      reasons: ['5,000 findings are open.'],
      report: 'x'.repeat(100_000),
      profile: {},
    },
  };
  const entry = (run) => ({
    run,
    at,
    commit: digest(run).slice(0, 40),
    url: `https://github.com/acme/shop/actions/runs/${run}`,
    verdict: 'pass-with-risks',
    partial: false,
    durationMs: 60_000,
    scenarios,
    passed: scenarios,
    open: findings,
    changes: { NEW: [id(run)], RESOLVED: [id(run + 1)] },
    findings: digest(run),
    manifest: digest(-run),
  });
  const history = [];
  for (let run = 1; run < runs; run++) history.push(linkRun(history.at(-1), { ...entry(run), ledger: digest(run) }));
  const folder = scratchFolder();
  const text = printState(withRun({ history }, ledger, entry(runs)));
  fs.writeFileSync(path.join(folder, 'state.json'), text);
  const seconds = medianSeconds(7, [cli, 'gate', '--state', '.'], { cwd: folder });
  return `${seconds.toFixed(2)} s for ${runs} runs, ${findings} findings and ${tests} tests (${(text.length / 1e6).toFixed(1)} MB), the median of 7`;
}
