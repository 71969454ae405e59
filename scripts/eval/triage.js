// Triage's answers against the labels of a CSV.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { withBuild } from './build.js';
import { f1Scores } from './f1.js';
import { fingerprint } from './fingerprint.js';
import { readLabelledIssues } from './labelled-issues.js';
import { modelWork, usageOf } from './model-access.js';
import { causesOf } from './score.js';
import { runTrials } from './trials.js';
import { UsageError } from './usage-error.js';

/** Takes from each repository's labels in turn, since a file is often sorted by those. */
function sample(issues, limit) {
  const groups = Map.groupBy(issues, ({ label, repository }) => `${repository} ${label}`);
  const turn = new Map([...groups.values()].flatMap((group) => group.map((issue, index) => [issue, index])));
  const taken = issues.toSorted((a, b) => turn.get(a) - turn.get(b)).slice(0, limit);
  // One model may answer them all through a relay, so their order must not give the labels away.
  return taken.sort((a, b) => hash('sha256', a.title).localeCompare(hash('sha256', b.title)));
}

/** Reads the files that the flags name, so that a mistake in them is found before any stage runs. */
export function triageInput({ csv, rules, limit, examples }) {
  if (rules && !fs.existsSync(rules)) throw new UsageError(`There is no file ${rules}.`);
  const all = readLabelledIssues(csv);
  const issues = sample(all, limit);
  const unruled = !rules && issues.find(({ label }) => label === 'out-of-scope');
  if (unruled) throw new UsageError(`${csv}, row ${unruled.row}: nothing is out of scope without --rules FILE.`);
  const countsNeedsInfo = all.some(({ label }) => label === 'needs-info');
  const others = examples ? readLabelledIssues(examples) : all;
  const asked = new Set(issues.map(({ title }) => title));
  const labelled = others.filter(({ title }) => !asked.has(title));
  return { issues, labelled, rules: rules ? fs.readFileSync(rules, 'utf8') : '', countsNeedsInfo };
}

function sort({ title, body, label, repository }, { labelled, rules, countsNeedsInfo }, { access, signal }) {
  return withBuild(signal, async (build) => {
    build.write('issue.md', `${title}\n\n${body}\n`);
    if (rules) build.write('qa/triage.md', rules);
    const examples = labelled.filter((other) => other.repository === repository);
    build.write('examples.json', JSON.stringify(examples.map((other) => ({ ...other, labels: [other.label] }))));
    const ended = await build.proofgate(
      ['triage', '--file', 'issue.md', '--examples', 'examples.json', ...access.flags],
      access,
    );
    const usage = usageOf(ended, access);
    // Without a usable answer triage goes by the title's prefix, which is no credit to the model.
    const warning = /^warning: (.*)/m.exec(ended.stderr)?.[1];
    if (ended.code !== 0 || warning || usage.modelCalls === 0)
      return { outcome: 'no-answer', label, answer: null, causes: warning ? [warning] : causesOf(ended), usage };
    const { kind, 'in-scope': inScope, 'needs-info': needsInfo } = ended.json;
    const answer = (!inScope && 'out-of-scope') || (needsInfo && countsNeedsInfo && 'needs-info') || kind;
    return { outcome: answer === label ? 'right' : 'wrong', label, answer, usage };
  });
}

export async function evaluateTriage(input, options) {
  const { access } = options;
  const trials = input.issues.map((issue) => ({
    name: `row ${issue.row}`,
    run: 1,
    perform: () => sort(issue, input, options),
    fingerprint: fingerprint([
      issue,
      input.labelled.length,
      input.rules,
      input.countsNeedsInfo,
      access.name,
      access.reached,
    ]),
  }));
  const rows = await runTrials('triage', trials, options);
  const unanswered = rows.filter(({ outcome }) => outcome === 'no-answer');
  if (unanswered.length === rows.length)
    return { notRun: `no issue got an answer through ${access.reached}. ${rows[0].causes[0]}`, missed: true };
  const scores = f1Scores(rows);
  const { model, line } = modelWork(access, rows);
  const wrong = rows.filter(({ outcome }) => outcome === 'wrong');
  const columns = (name, ...cells) => name.padEnd(14) + cells.map((cell) => String(cell).padStart(10)).join('');
  const lines = [
    line,
    columns('Label', 'Issues', 'Precision', 'Recall', 'F1'),
    ...scores.classes.map(({ name, support, precision, recall, f1 }) =>
      columns(name, support, ...[precision, recall, f1].map((share) => share.toFixed(3))),
    ),
    `Macro F1: ${scores.macroF1.toFixed(3)} over ${rows.length} issues`,
    `Sorted otherwise: ${wrong.length}`,
    ...wrong.map(({ name, label, answer }) => `  ${name}: ${label}, sorted as ${answer}`),
    `No answer: ${unanswered.length}`,
    ...unanswered.map(({ name, causes }) => `  ${name}: ${causes[0]}`),
  ];
  // Labels are opinions, so no F1 is a miss. An issue that got no answer is one.
  return { missed: unanswered.length > 0, model, ...scores, rows, lines };
}
