import type { Result } from '../../core/result.ts';
import { causeGroups, placesOf } from '../causes.ts';
import { facts, section } from './elements.ts';
import { type Content, html } from './markup.ts';

export function causesSection({ causes }: Result): Content {
  const entries = causeGroups(causes).map(
    ({ subjects, cause }) => html`<article class="change">
<h3><span>${subjects}</span></h3>
${facts([
  ['Lines', cause.hunks.length > 0 && html`<code>${placesOf(cause)}</code>`],
  ['Since', cause.commit && html`<code>${cause.commit.slice(0, 7)}</code>`],
])}
<p class="meta">${cause.note}</p>
</article>`,
  );
  return entries.length > 0 && section('causes', 'Why it failed', html`<div class="list">${entries}</div>`);
}
