import type { Finding } from '../../core/result.ts';
import { isSuiteKey } from '../../core/suite.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { statusOf } from '../delta.ts';
import { knownGroups } from '../lead.ts';
import { badge, dotted, facts, fileLinks, fold, links, section } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';
import { outlined } from './pages.ts';
import { anchor, mainOutline, type Report, scenarioLink } from './report.ts';

/** So few are quicker read than unfolded. */
const mostUnfolded = 3;

export function findingsSection(report: Report): Markup {
  const { findings, ignored, scenarios, memory } = report.result;
  const groups = knownGroups(report.result);
  const none = scenarios.some(({ browser }) => browser) ? 'None.' : 'None: no scenario opened a page to audit.';
  const entries = groups.map(
    ([rule, [worst, ...others]]) =>
      worst &&
      html`<details class="group"${findings.length <= mostUnfolded && html` open`}>
<summary>${badge(worst.severity)} <span class="title"><b>${rule}</b> ${count(others.length + 1, 'finding')}</span></summary>
${[worst, ...others].map((finding) => findingEntry(report, finding))}</details>`,
  );
  return section('findings', memory?.compared ? 'Known findings' : 'Findings', [
    groups.length
      ? html`<div class="list">${entries}</div>`
      : html`<p class="meta">${findings.length ? 'None but those above.' : none}</p>`,
    ignored.length > 0 &&
      fold(`${count(ignored.length, 'finding')} left out of the verdict`, findingList(report, ignored)),
  ]);
}

export function findingList(report: Report, findings: (Finding & { reason?: string })[]): Markup {
  return html`<div class="list">${findings.map((finding) => findingEntry(report, finding, finding.reason))}</div>`;
}

function partsOf({ media }: Report, { parts }: Finding): Content {
  const items = parts?.map(
    ({ id, message, routes, element, picture }) => html`<li><p>${message}</p>
<p class="meta">${dotted(listOf(routes, 3), element && html`<code>${element}</code>`, html`<code>${id}</code>`)}</p>
${picture && media.picture(picture, `Close-up of ${element}`)}</li>`,
  );
  return items && fold(`The ${items.length} places`, html`<ul class="parts">${items}</ul>`);
}

function findingEntry(report: Report, finding: Finding, reason?: string): Markup {
  const { media, result, views } = report;
  const { id, rule, check, severity, message, element, measured, required, routes, picture, delta } = finding;
  const isOpen = reason === undefined;
  const scenarios = finding.scenarios
    .filter(({ spec }) => !isSuiteKey(spec))
    .map((scenario) =>
      scenarioLink(scenario, result.specs.length > 1 ? `${scenario.spec} ${scenario.id}` : scenario.id),
    );
  const place = isOpen ? mainOutline(finding) : undefined;
  const view = place && views.get(place.picture);
  const allWidths = view ? [html`<a href="#${anchor('view', view.picture)}">The page at each width</a>`] : [];
  const pictures = [
    view &&
      html`<figure class="${view.device}">${media.picture(view.picture, `${element}, outlined on its page`, view, outlined(place.boxes, view))}<figcaption>Outlined, ${view.device}</figcaption></figure>`,
    picture &&
      html`<figure>${media.picture(picture, `Close-up of ${element}`)}<figcaption>Close-up</figcaption></figure>`,
  ].filter(Boolean);
  // One cause can be open on one route and ignored on another, under the same id.
  return html`<article class="finding"${isOpen && html` id="${anchor('finding', id)}"`}>
<div>
<h3>${delta && [badge(delta), ' ']}${badge(severity)} <span>${message}</span></h3>
${facts([
  ['Ignored', reason],
  ['Status', delta === 'STILL_OPEN' && statusOf(finding)],
  ['Element', element && html`<code>${element}</code>`],
  ['Measured', measured],
  ['Required', required],
  [routes.length === 1 ? 'Route' : 'Routes', routes.length > 0 && html`<code>${listOf(routes, 12)}</code>`],
  ['Rule', dotted(`${rule}/${check}`, html`<code>${id}</code>`)],
  ['Seen in', links([...scenarios, ...allWidths])],
  ['Files', fileLinks(finding.evidence)],
])}
${partsOf(report, finding)}
</div>
${pictures.length > 0 && html`<div class="pictures">${pictures}</div>`}
</article>`;
}
