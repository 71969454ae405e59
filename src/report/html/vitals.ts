import type { Budgets } from '../../core/budgets.ts';
import { type Navigation, pathOf, type Vital, vitalNames } from '../../core/page.ts';
import { formatQuantity } from '../../core/text/quantity.ts';
import { shorten } from '../../core/text/wording.ts';
import { table } from './elements.ts';
import { type Content, html } from './markup.ts';

export function vitalsTable(navigations: Navigation[], budgets: Budgets): Content {
  if (navigations.length === 0) return false;
  const head = vitalNames.map((vital) => {
    const limit = budgets[vital];
    return html`${vital}${limit !== undefined && html` <span class="meta">budget ${format(vital, limit)}</span>`}`;
  });
  const rows = navigations.map((navigation) => [
    html`<code>${shorten(pathOf(navigation.url), 80)}</code>${navigation.slowNetwork && html` <span class="meta">slow network</span>`}`,
    // A phone has no room for the columns, so there each cell carries its own heading.
    ...vitalNames.map(
      (vital, index) => html`<span class="label">${head[index]}</span>${reading(navigation, vital, budgets[vital])}`,
    ),
  ]);
  const unbudgeted = vitalNames.every((vital) => budgets[vital] === undefined);
  return html`<div class="vitals">${table('Vitals', ['Page', ...head], rows)}${unbudgeted && html`<p class="meta">No budget is set for these.</p>`}</div>`;
}

function reading({ vitals, ageMs }: Navigation, vital: Vital, limit: number | undefined): Content {
  const measured = vitals[vital];
  // A load that never finished took at least as long as the document lived, and the judge counts it so.
  const value = measured ?? (vital === 'load time' ? ageMs : undefined);
  if (value === undefined) return html`<span class="meta" role="img" aria-label="not measured">–</span>`;
  const text = measured === undefined ? `unfinished at ${format(vital, value)}` : format(vital, value);
  if (limit !== undefined && value > limit) return html`<b class="over">${text}, over</b>`;
  return limit === undefined || measured === undefined ? text : html`<span class="within">${text}</span>`;
}

const format = (vital: Vital, value: number) => formatQuantity(value, vital === 'CLS' ? 'number' : 'ms');
