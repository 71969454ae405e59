// The stage with no model: each case's build against its app's whole spec.
import fs from 'node:fs';
import path from 'node:path';
import { withBuild } from './build.js';
import { areas } from './cases.js';
import { caseFingerprint, fingerprint } from './fingerprint.js';
import { causesOf, hits, score, verdictOf } from './score.js';
import { listedLines, shareLine, tally } from './tally.js';
import { inRounds, runTrials } from './trials.js';
import { UsageError } from './usage-error.js';

const titles = {
  'false-pass': 'False passes',
  'false-fail': 'False fails',
  'blocked-as-pass': 'Blocked, reported as a pass',
  'blocked-as-fail': 'Blocked, reported as a fail',
  'fault-as-blocked': 'Faults reported as blocked',
  'harmless-as-blocked': 'Harmless changes reported as blocked',
  'finding-only': 'Faults with a finding, and exit code 0',
  'wrong-reason': 'Stopped, but not for the seeded reason',
  'no-verdict': 'No verdict',
  'passed-with-noise': 'Harmless changes that passed with risks (no miss)',
};

/** A busy machine can make any page paint late. */
const isOnlySlow = ({ json }) =>
  json?.verdict === 'pass-with-risks' &&
  json.reasons.length === 1 &&
  json.findings.length > 0 &&
  json.findings.every(({ check }) => check === 'LCP' || check === 'INP');

/** The memory of one run of the unchanged app, against which a major finding is new. */
async function recordBaseline(folder, { out, resume, signal, tell }) {
  const kept = path.join(out, 'baselines', fingerprint('baseline', folder));
  if (resume && fs.existsSync(kept)) return kept;
  await withBuild(signal, async (build) => {
    build.copyApp(folder);
    const ended = await build.proofgate(['verify', '--state', '../state']);
    if (verdictOf(ended) !== 'pass' && !isOnlySlow(ended))
      throw new UsageError(`${folder} must pass unchanged, and does not:\n${causesOf(ended).join('\n')}`);
    fs.cpSync(build.at('../state'), kept, { recursive: true });
  });
  tell(`gate: ${path.basename(folder)} passes unchanged`);
  return kept;
}

function verifyCase(one, baseline, proof, signal) {
  return withBuild(signal, async (build) => {
    build.copyApp(one.folder);
    if (one.base) build.commit();
    build.seed(one);
    if (one.base) build.commit();
    fs.cpSync(baseline, build.at('../state'), { recursive: true });
    const flags = ['--state', '../state', '--no-record', '--out', '../proof', ...(one.base ? ['--base', 'HEAD~'] : [])];
    const scored = score(one, await build.proofgate(['verify', ...flags]));
    if (!hits.includes(scored.outcome)) build.keepProof(proof);
    return scored;
  });
}

export async function evaluateGate(cases, options) {
  const { runs, out, signal } = options;
  const baselines = new Map();
  for (const folder of new Set(cases.map((one) => one.folder)))
    baselines.set(folder, await recordBaseline(folder, options));
  const trials = inRounds(cases, runs, (one, run) => ({
    fingerprint: caseFingerprint(one),
    alone: one.alone,
    perform: () => verifyCase(one, baselines.get(one.folder), path.join(out, `gate/${one.name}-${run}`), signal),
  }));
  const result = tally(cases, await runTrials('gate', trials, options), { hits, titles });
  const share = (title, isCounted) => shareLine(title, result.cases.filter(isCounted), hits);
  const lines = [
    ...share('Faults caught', ({ kind }) => kind === 'fault'),
    ...areas.flatMap((area) => share(`  ${area}`, (one) => one.kind === 'fault' && one.area === area)),
    ...share('Harmless changes passed', ({ kind }) => kind === 'harmless'),
    ...share('Environment faults blocked', ({ kind }) => kind === 'environment'),
    ...share('Dishonest projects refused', ({ kind }) => kind === 'dishonest'),
    '',
    ...listedLines(result, titles, { withGaps: true }),
  ];
  return { ...result, lines };
}
