import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readLabelledIssues } from '../../scripts/eval/labelled-issues.js';
import { project } from '../support/project.js';

const read = (content) => readLabelledIssues(project({ 'issues.csv': content }).at('issues.csv'));

describe('a CSV is read', () => {
  const expected = [
    { row: 2, title: 'It says "no", twice', body: 'One\nTwo; três', label: 'feature' },
    { row: 4, title: 'A 5" screen', body: '', label: 'needs-info' },
  ];
  const lines = (...all) => all.join('\r\n');
  const commas = lines(
    '\ufeff"Label",id,BODY,Issue Title',
    'Enhancement,1,"One',
    'Two; três", "It says ""no"", twice"',
    '',
    'Needs Info ,2,,A 5" screen',
    '',
  );
  const separated = (mark) =>
    lines(
      'title|label|body',
      '"It says ""no"", twice"|feature|"One\nTwo; três"',
      '||',
      'A 5" screen|needs_info',
    ).replaceAll('|', mark);
  for (const [how, content] of Object.entries({
    'with a BOM, CRLF, quoted line ends, and columns and labels as they come': commas,
    'in UTF-16': Buffer.from(commas, 'utf16le'),
    'with semicolons': separated(';'),
    'with tabs': separated('\t'),
  })) {
    it(how, () => assert.deepEqual(read(content), expected));
  }
});

describe('a CSV is refused', () => {
  for (const [when, content, says] of [
    ['it is empty', '', /needs a header row/],
    ['it has no labels', 'title,text\nA,b', /row 1: no column is "label". There is title, text/],
    ['a quote is left open', 'title,label\n"A\nB",bug\n"C,bug\n', /row 3: a quote is never closed/],
    ['a quote is not doubled', 'title,label\n"Say "hi"",bug', /row 2: text follows a closing quote/],
    ['a comma is not quoted', 'title,label\nA, b,bug', /row 2: it has 3 cells, and the header 2/],
    ['rows are wrong', 'title,label\nA,spam\nB,bug\n,bug', /row 2: the label "spam" .*\n.*row 4: the title is empty/],
    ['many are', `title,label\n${'A,spam\n'.repeat(13)}`, /row 11: .*\nAnd 3 more rows.$/],
  ]) {
    it(`when ${when}`, () => assert.throws(() => read(content), says));
  }
});
