// Validate on each case's report. Its test is then run by Playwright alone, on the faulty build and on the clean one.
import fs from 'node:fs';
import path from 'node:path';
import { withBuild } from './build.js';
import { repository } from './cases.js';
import { caseFingerprint } from './fingerprint.js';
import { modelWork, usageOf } from './model-access.js';
import { causesOf } from './score.js';
import { listedLines, shareLine, tally } from './tally.js';
import { inRounds, runTrials } from './trials.js';

const hits = ['fail-then-pass', 'not-reproduced'];
const titles = {
  'false-confirmation': 'False reports confirmed',
  'closed-wrongly': 'True reports called cannot-reproduce',
  'fails-when-clean': 'Tests that do not pass on the clean build',
  'passes-when-faulty': 'Tests that do not fail on the faulty build',
  undecided: 'Left to a person',
  'no-outcome': 'No outcome',
};

/** `passed`, `failed`, or `none` if the test did not run. */
async function runTest(build, test) {
  const playwright = path.join(repository, 'node_modules/@playwright/test/cli.js');
  const { json } = await build.node([playwright, 'test', test, '--reporter=json', '--retries=0']);
  if (json?.stats?.unexpected > 0) return 'failed';
  return json?.stats?.expected > 0 && json.errors.length === 0 ? 'passed' : 'none';
}

async function judgeTest(one, faulty, test, signal) {
  if ((await runTest(faulty, test)) !== 'failed') return 'passes-when-faulty';
  return withBuild(signal, async (clean) => {
    clean.copyApp(one.folder);
    for (const made of [path.dirname(test), 'playwright.config.ts'].filter((name) => fs.existsSync(faulty.at(name))))
      fs.cpSync(faulty.at(made), clean.at(made), { recursive: true });
    return (await runTest(clean, test)) === 'passed' ? 'fail-then-pass' : 'fails-when-clean';
  });
}

function outcomeOf(one, build, { code, json }, signal) {
  const isTrue = one.kind !== 'harmless';
  if (code !== 0) return 'no-outcome';
  if (json.outcome === 'bug-confirmed') return isTrue ? judgeTest(one, build, json.test, signal) : 'false-confirmation';
  if (json.outcome === 'cannot-reproduce') return isTrue ? 'closed-wrongly' : 'not-reproduced';
  return 'undecided';
}

function validateCase(one, proof, { access, signal }) {
  return withBuild(signal, async (build) => {
    build.copyApp(one.folder);
    build.seed(one);
    // The model reads what git tracks. One commit shows it no diff.
    build.commit();
    build.write('../issue.md', one.report);
    const flags = ['--file', '../issue.md', '--out', '../proof', ...access.flags];
    const ended = await build.proofgate(['validate', ...flags], access);
    build.keepProof(proof);
    return {
      outcome: await outcomeOf(one, build, ended, signal),
      causes: ended.json?.reason ? [`${ended.json.outcome}: ${ended.json.reason}`] : causesOf(ended),
      steps: ended.json?.tried ?? [],
      usage: usageOf(ended, access),
    };
  });
}

export async function evaluateValidate(cases, options) {
  const { access, runs, out } = options;
  const trials = inRounds(cases, runs, (one, run) => ({
    fingerprint: caseFingerprint(one, access.name, access.reached),
    perform: () => validateCase(one, path.join(out, `validate/${one.name}-${run}`), options),
  }));
  const records = await runTrials('validate', trials, options);
  // A rate of 0 would blame the prompts for a refused key.
  if (records.every(({ outcome, usage }) => outcome === 'undecided' && usage.outputTokens === 0))
    return { notRun: `no report got an answer through ${access.reached}. ${records[0].causes[0]}`, missed: true };
  const result = tally(cases, records, { hits, titles });
  const { model, line } = modelWork(access, records);
  const share = (title, isCounted) => shareLine(title, result.cases.filter(isCounted), hits);
  const lines = [
    line,
    ...share('Tests that fail, then pass', ({ kind }) => kind !== 'harmless'),
    ...share('False reports not reproduced', ({ kind }) => kind === 'harmless'),
    '',
    ...listedLines(result, titles),
  ];
  return { ...result, model, lines };
}
