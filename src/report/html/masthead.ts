import type { Result, RunVerdict } from '../../core/result.ts';
import { failedStep } from '../../core/result.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { count, listOf, shorten } from '../../core/text/wording.ts';
import { failedScenarios, leadingFindings, mergeAdvice, pressingFindings } from '../lead.ts';
import { usageLine } from '../model-work.ts';
import { blockers, isSuitesAlone, testsPassed } from '../tally.ts';
import { badge, dotted, formatBytes, specText, tones } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';
import { mediaBudget } from './media.ts';
import type { Report } from './report.ts';
import { anchor } from './report.ts';

const headlines: Record<RunVerdict, string> = {
  pass: 'Pass',
  'pass-with-risks': 'Pass with risks',
  fail: 'Fail',
  blocked: 'Blocked',
};

const subjectOf = ({ specs, suites }: Result) =>
  listOf([...specs.map(({ title, path }) => title || path), ...suites.map(({ name }) => name)], 3) || 'No spec';

export function titleOf(result: Result): string {
  return `${headlines[result.verdict]}: ${subjectOf(result)} · proofgate`;
}

export function masthead(report: Report): Markup {
  const { verdict, reasons, startedAt, durationMs } = report.result;
  const started = startedAt.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC');
  const { size: leftOut } = report.media.leftOut;
  return html`<header>
<p class="meta">${dotted(html`<b>proofgate</b>`, started, formatDuration(durationMs), usageLine(report.result))}</p>
<div class="verdict ${tones[verdict]}">
<h1><strong>${headlines[verdict]}</strong> <span>${subjectOf(report.result)}</span></h1>
<p class="advice">${mergeAdvice[verdict]}</p>
${reasons.length > 0 && html`<ul>${reasons.map((reason) => html`<li>${reason}</li>`)}</ul>`}
</div>
${whatToLookAt(report.result)}
${contents(report)}
${
  leftOut > 0 &&
  html`<p class="notice">This page holds at most ${formatBytes(mediaBudget)} of pictures and videos, those of failures first.
${count(leftOut, 'file')} did not fit, and ${leftOut === 1 ? 'is' : 'are'} linked in the proof folder instead.</p>`
}
<noscript><p class="notice">Scripts are off, so steps do not seek the video, and a picture shows only where it is first used.</p></noscript>
</header>`;
}

const mostLeads = 4;

function whatToLookAt(result: Result): Content {
  const lead = (standing: Markup, target: string, words: Content) =>
    html`<li><a href="#${target}">${standing} <span>${words}</span></a></li>`;
  const leads = [
    ...failedScenarios(result).map(({ spec, id, title, verdict, steps }) =>
      lead(
        badge(verdict),
        anchor('scenario', spec, id),
        html`<b>${id}</b> ${specText(shorten(title, 80))}: ${specText(shorten(failedStep(steps)?.text ?? '', 120))}`,
      ),
    ),
    ...blockers(result).map(({ blocker }) => lead(badge('blocked'), 'failures', shorten(blocker.reason, 160))),
    ...leadingFindings(result).map(({ id, severity, message }) =>
      lead(badge(severity), anchor('finding', id), shorten(message, 160)),
    ),
  ];
  return leads.length > 0 && html`<ul class="list leads" aria-label="Look at first">${leads.slice(0, mostLeads)}</ul>`;
}

function contents({ result, failures, others }: Report): Markup {
  const { scenarios, findings, coverage, notExecuted } = result;
  const passed = scenarios.filter(({ verdict }) => verdict === 'pass').length;
  const proven = coverage.filter(({ status }) => status === 'proven').length;
  const breaks = result.changes.filter(({ breaking }) => breaking).length;
  const open = findings.filter(({ delta }) => delta !== 'RESOLVED').length - breaks;
  const entry = (id: string, figure: string | number, label: string) =>
    html`<a href="#${id}"><b>${figure}</b> <span>${label}</span></a>`;
  return html`<nav aria-label="Contents">
${failures.length > 0 && entry('failures', failures.length, 'failed or blocked')}
${result.compared && entry('differences', breaks, breaks === 1 ? 'break against the base' : 'breaks against the base')}
${entry(pressingFindings(result).length > 0 ? 'changes' : 'findings', open, open === 1 ? 'open finding' : 'open findings')}
${result.suites.length > 0 && entry('suites', testsPassed(result), 'tests passed')}
${!isSuitesAlone(result) && entry(others.length ? 'scenarios' : failures.length ? 'failures' : 'not-executed', `${passed} of ${scenarios.length}`, 'scenarios passed')}
${!isSuitesAlone(result) && entry('coverage', `${proven} of ${coverage.length}`, 'requirements proven')}
${entry('not-executed', notExecuted.length, 'not executed')}
</nav>`;
}
