import type { Finding } from '../../core/result.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { statusOf } from '../delta.ts';
import { badge, dotted, facts, fileLinks, fold, links, section } from './elements.ts';
import { html, type Markup } from './markup.ts';
import { outlined } from './pages.ts';
import { anchor, mainOutline, type Report, scenarioLink } from './report.ts';

export function findingsSection(report: Report): Markup {
  const { findings, ignored, scenarios } = report.result;
  const none = scenarios.some(({ browser }) => browser) ? 'None.' : 'None: no scenario opened a page to audit.';
  const list = (entries: Markup[]) => html`<div class="list">${entries}</div>`;
  return section('findings', 'Findings', [
    findings.length
      ? list(findings.map((finding) => findingEntry(report, finding)))
      : html`<p class="meta">${none}</p>`,
    ignored.length > 0 &&
      fold(
        `${count(ignored.length, 'finding')} left out of the verdict`,
        list(ignored.map((finding) => findingEntry(report, finding, finding.reason))),
      ),
  ]);
}

function findingEntry({ media, result, views }: Report, finding: Finding, reason?: string): Markup {
  const { id, rule, check, severity, message, element, measured, required, routes, picture, delta } = finding;
  const isOpen = reason === undefined;
  const scenarios = finding.scenarios.map((scenario) =>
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
</div>
${pictures.length > 0 && html`<div class="pictures">${pictures}</div>`}
</article>`;
}
