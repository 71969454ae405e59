import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { renderComment } from '../../src/report/comment.ts';
import { closingLines } from '../../src/report/console.ts';
import { renderHtml } from '../../src/report/html.ts';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { renderSummary } from '../../src/report/summary.ts';
import { config, project, spec } from '../support/project.js';
import { asPlanned } from './planned-result.js';

const formats = {
  markdown: renderMarkdown,
  html: (result) => renderHtml(result, () => undefined).join(''),
  summary: (result) => renderSummary(result, { maxBytes: 60_000 }),
  comment: (result) => renderComment(result, { maxBytes: 60_000 }),
  console: (result) => closingLines(result).join('\n'),
};

let result;
before(async () => {
  const steps = ['Send GET /echo', 'Expect status is 200', 'Expect body contains "GET"'];
  ({ json: result } = await project({ 'proofgate.yml': config(), 'spec.md': spec({ Echo: steps }) }).verify());
});

for (const [name, render] of Object.entries(formats)) {
  test(`${name}: tells of plans, repairs and usage only when there are some`, () => {
    assert.doesNotMatch(render(result), /\bplans?\b|repair|model call|compiled/i);
    const report = render(asPlanned(result)).replaceAll('&quot;', '"');
    assert.match(report, /edited by this pull request, so it is the implementer's word/);
    assert.match(report, /Click button "Join".*Click button "Sign up"/s);
    assert.match(report, /the scenario then passed/);
    assert.match(report, /changes no verdict/);
    assert.match(report, /3 model calls, 5,500 tokens in \(4,000 from the cache\) and 200 out, cost not known/);
  });
}

test('the full reports link the plan, and show a line of prose once and its quote, as text', () => {
  const planned = asPlanned(result, { prose: 'It <b>answers</b>', quote: '<img src=x> 200' });
  for (const report of [formats.markdown(planned), formats.html(planned)]) {
    assert.equal(report.split('It &lt;b&gt;answers').length, 2);
    assert.match(report, /Expect status is 200.*\s*.*The spec says: .*&lt;img src=x&gt; 200/);
    assert.match(report, /(\]\(|href="\.\/)spec\/spec\.plan\.md/);
  }
});
