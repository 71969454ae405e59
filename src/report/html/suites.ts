import { formatPlace } from '../../core/errors.ts';
import type { Result } from '../../core/result.ts';
import type { SuiteResult, TestResult } from '../../core/suite.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { classOf } from '../delta.ts';
import { countsOf, failedTests } from '../suites.ts';
import { badge, block, dotted, facts, fileLinks, section } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';

const mostFailures = 50;

export function suitesSection({ suites }: Result): Content {
  return suites.length > 0 && section('suites', 'Suites', html`<div class="list">${suites.map(suiteEntry)}</div>`);
}

function suiteEntry(suite: SuiteResult): Markup {
  const { name, verdict, command, blockedBy, durationMs, evidence } = suite;
  const failures = failedTests(suite);
  return html`<article class="change">
<h3>${badge(verdict)} <span>${name}</span></h3>
<p class="meta">${dotted(countsOf(suite), formatDuration(durationMs))}</p>
${blockedBy && [html`<p>${blockedBy.reason}</p>`, block(blockedBy.log.join('\n'))]}
${facts([
  ['Command', html`<code>${command}</code>`],
  ['Output', fileLinks(evidence)],
])}
</article>
${failures.slice(0, mostFailures).map(testEntry)}
${failures.length > mostFailures && html`<p class="meta">${failures.length - mostFailures} more failed. They are in result.json.</p>`}`;
}

function testEntry(test: TestResult): Markup {
  return html`<article class="change">
<h3>${badge(test.verdict)} <span>${test.name}</span></h3>
<p class="meta">${dotted(formatPlace(test), classOf(test))}</p>
${block(test.message)}
</article>`;
}
