import { pageAudits } from '../audits/audits.ts';
import { pageErrors } from '../audits/console.ts';
import { type BrowserRecord, type PageRecord, pathOf, vitalNames } from '../core/page.ts';
import type { SpecRecord } from '../core/record.ts';
import { formatQuantity } from '../core/text/quantity.ts';
import { count } from '../core/text/wording.ts';
import { code, link, paragraphs, table, text } from './markdown-text.ts';

/** ui/observations.md: measurements, and no opinion of them. Undefined for a spec that used no browser. */
export function renderMeasurements({ path, scenarios }: SpecRecord): string | undefined {
  const sections = scenarios.flatMap(({ id, title, attempts }) =>
    attempts.flatMap(({ attempt, browser }) =>
      browser
        ? [`## ${text(id)}: ${text(title)}${attempt > 1 ? ` (attempt ${attempt})` : ''}`, browserSection(browser)]
        : [],
    ),
  );
  return sections.length ? `${paragraphs([`# Measurements for ${code(path)}`, ...sections])}\n` : undefined;
}

function browserSection({ navigations, pages, console }: BrowserRecord): string {
  const rows = navigations.map(({ url, vitals, slowNetwork }) => [
    code(pathOf(url)) + (slowNetwork ? ' (throttled)' : ''),
    ...vitalNames.map((name) =>
      vitals[name] === undefined ? 'not measured' : formatQuantity(vitals[name], name === 'CLS' ? 'number' : 'ms'),
    ),
  ]);
  return paragraphs([
    rows.length > 0 && table(['Navigation', ...vitalNames], rows),
    `Console errors: ${pageErrors(console).length}.`,
    ...pages.map(pageSection),
  ]);
}

function pageSection(page: PageRecord): string {
  const { url, copy, sameAs, views } = page;
  const described = pageAudits.flatMap(({ field, describe }) =>
    page[field] === undefined ? [] : describe(page[field], page),
  );
  const beside = (file: string) => file.split('/').slice(2).join('/');
  const facts = [
    ...views.map(
      (view) =>
        `${link(beside(view.picture), view.device)}: ${Math.round(view.width)} x ${Math.round(view.height)} px, ${count(view.slices.length, 'slice')}`,
    ),
    ...described.flatMap((audit) => audit.facts.map(text)),
    copy && 'Measured on a copy of the DOM, with scripts off',
    sameAs && `Measured once in this run: ${text(sameAs)} reached an identical page`,
  ];
  const tables = described.flatMap((audit) => (audit.table?.rows.length ? audit.table : []));
  return paragraphs([
    `### ${code(pathOf(url))}`,
    facts
      .filter(Boolean)
      .map((fact) => `- ${fact}`)
      .join('\n'),
    ...tables.map(({ head, rows }) =>
      table(
        head,
        rows.map((row) => row.map(text)),
      ),
    ),
  ]);
}
