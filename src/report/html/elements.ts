import type { Delta } from '../../core/memory.ts';
import type { Coverage, RunVerdict, ScenarioVerdict, Severity } from '../../core/result.ts';
import { excerpt } from '../../core/text/wording.ts';
import { type Content, html, joined, type Markup } from './markup.ts';

type Standing = RunVerdict | ScenarioVerdict | Severity | Coverage['status'] | Delta;

export const tones: Record<Standing, 'good' | 'bad' | 'warn' | 'quiet'> = {
  pass: 'good',
  proven: 'good',
  fail: 'bad',
  failed: 'bad',
  flaky: 'bad',
  blocker: 'bad',
  critical: 'bad',
  major: 'bad',
  'pass-with-risks': 'warn',
  blocked: 'warn',
  partial: 'warn',
  'not-verified': 'warn',
  manual: 'warn',
  minor: 'warn',
  trivial: 'quiet',
  skipped: 'quiet',
  REGRESSED: 'bad',
  NEW: 'bad',
  STILL_OPEN: 'quiet',
  RESOLVED: 'good',
};

export function badge(standing: Standing): Markup {
  return html`<span class="badge ${tones[standing]}">${standing.replace(/[-_]/g, ' ').toLowerCase()}</span>`;
}

export function section(id: string, title: string, content: Content): Markup {
  return html`<section id="${id}"><h2>${title}</h2>${content}</section>`;
}

export function fold(summary: Content, content: Content): Markup {
  return html`<details class="fold"><summary>${summary}</summary>${content}</details>`;
}

export function dotted(...items: Content[]): Markup {
  return joined(items, ' · ');
}

/** Names and values. A pair with no value is left out. */
export function facts(pairs: [name: string, value: Content][]): Markup {
  const given = pairs.filter(([, value]) => value || value === 0);
  return html`${given.length > 0 && html`<dl>${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`}`;
}

const longestBlock = 20_000;

/** Text as it was written. */
export function block(text: string): Markup | false {
  if (text.trim() === '') return false;
  // Only a long one scrolls, and what scrolls must be within reach of the keyboard.
  const isLong = text.length > 600 || text.split('\n').length > 14;
  return html`<pre${isLong && html` class="long" tabindex="0"`}><code>${excerpt(text.trimEnd(), longestBlock)}</code></pre>`;
}

/** One that is too wide scrolls by itself, and not the page. */
export function table(label: string, head: Content[], rows: Content[][]): Markup {
  return html`<div class="table" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;
}

const mostLinks = 8;

export function links(items: Markup[]): Markup | false {
  if (items.length === 0) return false;
  const row = (some: Markup[]) => html`<ul class="links">${some.map((item) => html`<li>${item}</li>`)}</ul>`;
  if (items.length <= mostLinks + 1) return row(items);
  return html`${row(items.slice(0, mostLinks))}${fold(`${items.length - mostLinks} more`, row(items.slice(mostLinks)))}`;
}

/** Each part is encoded, so that no name can make it a scheme, a host or a query. */
export function fileLink(path: string, label = path.split('/').slice(-2).join('/')): Markup {
  const address = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
  return html`<a class="file" href="./${address}" title="${path}">${label}</a>`;
}

export function fileLinks(paths: (string | undefined)[]): Markup | false {
  return links([...new Set(paths)].flatMap((path) => (path ? fileLink(path) : [])));
}

/** A line of a spec, with what it has between backticks set as code. */
export function specText(text: string): Markup {
  return html`${text.split(/(?<!`)`([^`]+)`(?!`)/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Number((bytes / 1e3).toFixed(1))} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
