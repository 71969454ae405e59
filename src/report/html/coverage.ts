import { formatPlace } from '../../core/errors.ts';
import type { Coverage, Result } from '../../core/result.ts';
import { nothingLeftOut } from '../lead.ts';
import { badge, fileLinks, links, section, specText, table } from './elements.ts';
import { html, type Markup } from './markup.ts';
import { type Report, scenarioLink } from './report.ts';

export function coverageSection({ result }: Report): Markup {
  const row = ({ spec, id, text, status, scenarios, evidence }: Coverage) => [
    badge(status),
    html`<b>${id}</b> ${specText(text)}`,
    links(scenarios.map((scenario) => scenarioLink({ spec, id: scenario }))) ||
      html`<span class="meta">no scenario</span>`,
    fileLinks(evidence),
  ];
  const tables = [...Map.groupBy(result.coverage, ({ spec }) => spec)].map(
    ([spec, entries]) => html`${result.specs.length > 1 && html`<h3>${spec}</h3>`}
<div class="list coverage">${table(`Coverage of ${spec}`, ['Status', 'Requirement', 'Scenarios', 'Evidence'], entries.map(row))}</div>`,
  );
  return section(
    'coverage',
    'Coverage',
    tables.length ? tables : html`<p class="meta">No spec lists requirements.</p>`,
  );
}

export function notExecutedSection(result: Result): Markup {
  const { notExecuted } = result;
  const entries = notExecuted.map(
    (entry) =>
      html`<li><p>${specText(entry.what)} <span class="meta">${formatPlace(entry)}</span></p><p class="meta">${entry.why}</p></li>`,
  );
  const content = entries.length
    ? html`<ul class="list omissions">${entries}</ul>`
    : html`<p class="meta">${nothingLeftOut(result)}</p>`;
  return section('not-executed', 'Not executed', content);
}
