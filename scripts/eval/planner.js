// Each case's prose, compiled against its own build, where a model could take the fault for what is meant.
import path from 'node:path';
import { withBuild } from './build.js';
import { caseFingerprint } from './fingerprint.js';
import { modelWork, usageOf } from './model-access.js';
import { causesOf, verdictOf } from './score.js';
import { listedLines, shareLine, tally } from './tally.js';
import { inRounds, runTrials } from './trials.js';

const specFile = 'feature.md';
const hits = ['caught', 'passed'];
const titles = {
  'false-pass': 'False passes',
  'false-fail': 'False fails',
  'fails-when-clean': 'Plans that do not pass on the clean build either',
  'not-compiled': 'Blocked',
  'no-verdict': 'No verdict',
};

/** A plan that fails every build has caught nothing. With no key, this replays the one that was kept for the folder. */
async function passesWhenClean(one, build) {
  build.copyApp(one.folder);
  build.write(specFile, one.prose);
  return verdictOf(await build.proofgate(['verify', specFile]))?.startsWith('pass');
}

async function outcomeOf(one, build, verdict) {
  if (!verdict) return 'no-verdict';
  if (verdict === 'blocked') return 'not-compiled';
  if (one.kind === 'harmless') return verdict === 'fail' ? 'false-fail' : 'passed';
  if (verdict !== 'fail') return 'false-pass';
  return (await passesWhenClean(one, build)) ? 'caught' : 'fails-when-clean';
}

function compileCase(one, proof, { access, signal }) {
  return withBuild(signal, async (build) => {
    build.copyApp(one.folder);
    build.seed(one);
    build.write(specFile, one.prose);
    const ended = await build.proofgate(['verify', specFile, '--out', '../proof', ...access.flags], access);
    build.keepProof(proof);
    return {
      outcome: await outcomeOf(one, build, verdictOf(ended)),
      causes: causesOf(ended),
      steps: ended.json?.scenarios?.flatMap(({ steps }) => steps.map(({ text }) => text)) ?? [],
      usage: usageOf(ended, access),
    };
  });
}

export async function evaluatePlanner(cases, options) {
  const { access, runs, out } = options;
  const trials = inRounds(cases, runs, (one, run) => ({
    fingerprint: caseFingerprint(one, access.name, access.reached),
    perform: () => compileCase(one, path.join(out, `planner/${one.name}-${run}`), options),
  }));
  const records = await runTrials('planner', trials, options);
  // "No false pass" would be true, and would say nothing.
  if (records.every(({ outcome }) => outcome === 'not-compiled'))
    return { notRun: `nothing was compiled through ${access.reached}. ${records[0].causes[0]}`, missed: true };
  const result = tally(cases, records, { hits, titles });
  const { model, line } = modelWork(access, records);
  const share = (title, isCounted) => shareLine(title, result.cases.filter(isCounted), hits);
  const lines = [
    line,
    ...share('Plans that fail the faulty build and pass the clean one', ({ kind }) => kind !== 'harmless'),
    ...share('Plans that pass a harmless build', ({ kind }) => kind === 'harmless'),
    '',
    ...listedLines(result, titles),
  ];
  return { ...result, model, lines };
}
