import fs from 'node:fs';
import { readCsv } from './csv.js';
import { UsageError } from './usage-error.js';

export const labels = ['bug', 'feature', 'chore', 'docs', 'question', 'needs-info', 'out-of-scope'];
const synonyms = new Map(Object.entries({ enhancement: 'feature', documentation: 'docs' }));
const headings = {
  title: ['title', 'issue-title', 'summary'],
  body: ['body', 'issue-body', 'description', 'text'],
  label: ['label', 'labels', 'issue-label', 'kind', 'class'],
  repository: ['repo', 'repository'],
};
const shownProblems = 10;

const plain = (text) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');

/** The issues of a CSV, as `{ row, title, body, label, repository }`. */
export function readLabelledIssues(file) {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no file ${file}.`);
  const [header, ...rows] = readCsv(fs.readFileSync(file), file);
  if (rows.length === 0) throw new UsageError(`${file} needs a header row, and a row for each issue.`);
  const names = header.cells.map(plain);
  const columnOf = (field) => names.indexOf(headings[field].find((heading) => names.includes(heading)));
  const missing = ['title', 'label'].find((field) => columnOf(field) < 0);
  if (missing)
    throw new UsageError(`${file}, row ${header.row}: no column is "${missing}". There is ${header.cells.join(', ')}.`);

  const problems = [];
  const issues = rows.map(({ row, cells }) => {
    const [title, body, written, repository] = Object.keys(headings).map(
      (field) => cells[columnOf(field)]?.trim() ?? '',
    );
    const label = synonyms.get(plain(written)) ?? plain(written);
    const note = (why) => problems.push(`${file}, row ${row}: ${why}.`);
    if (cells.slice(names.length).some((cell) => cell.trim()))
      note(`it has ${cells.length} cells, and the header ${names.length}. Put a cell with a separator in quotes`);
    else if (!title) note('the title is empty');
    else if (!labels.includes(label)) note(`the label "${written}" is not one of ${labels.join(', ')}`);
    return { row, title: title.replace(/\s+/g, ' '), body, label, ...(repository && { repository }) };
  });
  const more = problems.length > shownProblems ? [`And ${problems.length - shownProblems} more rows.`] : [];
  if (problems.length) throw new UsageError([...problems.slice(0, shownProblems), ...more].join('\n'));
  return issues;
}
