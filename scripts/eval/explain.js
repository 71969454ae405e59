// Each fault that is an edit, hidden among ten harmless hunks, for `explain` to find.
import fs from 'node:fs';
import { isPartOfApp, withBuild } from './build.js';
import { addDecoys, decoy } from './decoys.js';
import { caseFingerprint } from './fingerprint.js';
import { listedLines, shareLine, tally } from './tally.js';
import { inRounds, runTrials } from './trials.js';

const decoys = 10;
const hits = ['named'];
const titles = {
  'wrong-only': 'Only a wrong hunk was named',
  'with-others': 'Named along with a harmless hunk',
  'not-named': 'Caught, and no hunk was named',
  'not-caught': 'Not caught, and so not counted',
};

export const isSeededHunk = ({ kind, fault, env, edits }) =>
  kind === 'fault' && !fault && Object.keys(env).length === 0 && edits.length > 0;

function outcomeOf(causes, build) {
  const isDecoy = ({ file, from, to }) =>
    from === to && fs.readFileSync(build.at(file), 'utf8').split('\n')[from - 1] === decoy;
  const named = causes.filter(({ status }) => status === 'confirmed').map(({ hunks }) => hunks);
  if (causes.length === 0) return 'not-caught';
  if (named.some((hunks) => hunks.every(isDecoy))) return 'wrong-only';
  if (named.length === 0) return 'not-named';
  return named.flat().some(isDecoy) ? 'with-others' : 'named';
}

function explainCase(one, signal) {
  return withBuild(signal, async (build) => {
    build.copyApp(one.folder);
    // What is not looked for only takes time.
    build.configure({ ...(!one.base && { compare: false }), ...(!one.expect.finding && { audits: [] }) });
    build.commit();
    const scripts = fs
      .globSync('**/*.js', { cwd: build.root })
      .filter((file) => isPartOfApp(file) && !/test/.test(file))
      .sort();
    const originals = new Map(scripts.map((file) => [file, fs.readFileSync(build.at(file), 'utf8')]));
    build.seed(one);
    addDecoys(build, originals, decoys);
    build.commit();
    const only = (one.expect.scenario ?? []).flatMap((id) => ['--only', id]);
    const { json, stderr } = await build.proofgate(['explain', '--base', 'HEAD~', ...only], { limitMs: 900_000 });
    const causes = json?.causes ?? [];
    return {
      outcome: outcomeOf(causes, build),
      trials: causes[0]?.trials,
      causes:
        causes.length > 0
          ? causes.map(({ scenario, hunks, note }) => `${scenario}: ${JSON.stringify(hunks)} ${note}`)
          : (json?.reasons ?? [stderr]),
    };
  });
}

export async function evaluateExplain(cases, options) {
  const trials = inRounds(cases, options.runs, (one) => ({
    fingerprint: caseFingerprint(one, 'explain'),
    alone: one.alone,
    perform: () => explainCase(one, options.signal),
  }));
  const records = await runTrials('explain', trials, options);
  const result = tally(cases, records, { hits, titles });
  const caught = result.cases.filter(({ runs }) => runs.some(({ outcome }) => outcome !== 'not-caught'));
  const counts = records.flatMap((record) => record.trials ?? []).sort((a, b) => a - b);
  const lines = [
    ...shareLine('Caught faults whose hunk was named, and no other', caught, hits),
    `Trials for the first failure: a median of ${counts[Math.floor(counts.length / 2)]}, and at most ${counts.at(-1)}`,
    '',
    ...listedLines(result, titles),
  ];
  return { ...result, lines };
}
