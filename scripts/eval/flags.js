import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { repository } from './cases.js';
import { UsageError } from './usage-error.js';

export const stages = ['gate', 'explain', 'triage', 'validate', 'planner'];

export const help = `npm run eval -- [flags]

  --stage NAME   ${stages.join(', ')}; all by default
  --cases PATH   A case file or a folder of them, in place of eval/cases
  --only NAME    Only these cases; * stands for any text. Likewise --kind, --area and --app
  --runs N       Runs of each case: 3 for the gate, 1 for any other stage
  --jobs N       Runs at once: one for each core, and 1 for a model stage
  --out DIR      Where the results go; .proofgate/eval by default
  --resume       Keep the runs in --out whose case, app and bundle are unchanged
  --json         Print the results as JSON
  --list         Check the cases and list them, and run nothing
  --model NAME   The model to ask for
  --csv FILE     Labelled issues for triage; --limit N takes so many, and --rules FILE says what is out of scope
  --examples FILE  Labelled issues to show the model; by default the rows of --csv that --limit leaves

--stage and the filters may be repeated, or take a list with commas. docs/accuracy.md has the rest.`;

const lists = ['stage', 'only', 'kind', 'area', 'app'];
const counts = ['runs', 'jobs', 'limit'];
const options = Object.fromEntries([
  ...[...lists, 'cases'].map((name) => [name, { type: 'string', multiple: true, default: [] }]),
  ...[...counts, 'out', 'model', 'csv', 'rules', 'examples'].map((name) => [name, { type: 'string' }]),
  ...['resume', 'json', 'list', 'help'].map((name) => [name, { type: 'boolean', default: false }]),
]);

export function readFlags(args) {
  let flags;
  try {
    flags = parseArgs({ args, options }).values;
  } catch (error) {
    throw new UsageError(`${error.message}\n\n${help}`);
  }
  for (const name of lists) flags[name] = flags[name].flatMap((list) => list.split(','));
  for (const name of counts.filter((one) => one in flags)) {
    if (!/^[1-9]\d*$/.test(flags[name])) throw new UsageError(`--${name} takes a whole number from 1.`);
    flags[name] = Number(flags[name]);
  }
  const unknown = flags.stage.find((stage) => !stages.includes(stage));
  if (unknown !== undefined) throw new UsageError(`There is no stage "${unknown}". There is ${stages.join(', ')}.`);
  // npm moves to the top of the repository, and says here where the command was typed.
  const typedIn = process.env.npm_lifecycle_event === 'eval' ? process.env.INIT_CWD : '.';
  const resolve = (file) => file && path.resolve(typedIn, file);
  return {
    ...flags,
    cases: flags.cases.length ? flags.cases.map(resolve) : [path.join(repository, 'eval/cases')],
    out: resolve(flags.out) ?? path.join(repository, '.proofgate/eval'),
    csv: resolve(flags.csv),
    rules: resolve(flags.rules),
    examples: resolve(flags.examples),
  };
}

/** A model's runs cost money, and its limits on rate are the account's. */
export function paceOf(stage, { runs, jobs }) {
  const needsNoModel = stage === 'gate' || stage === 'explain';
  return { runs: runs ?? (stage === 'gate' ? 3 : 1), jobs: jobs ?? (needsNoModel ? os.availableParallelism() : 1) };
}
