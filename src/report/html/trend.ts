import type { Result } from '../../core/result.ts';
import { count } from '../../core/text/wording.ts';
import { deltaLine, quarantineLine } from '../delta.ts';
import { pressingFindings } from '../lead.ts';
import { section, tones } from './elements.ts';
import { findingList } from './findings.ts';
import { type Content, html } from './markup.ts';
import type { Report } from './report.ts';

const [step, tallest, foot] = [20, 60, 8];

export function changesSection(report: Report): Content {
  const { memory, quarantine } = report.result;
  const pressing = pressingFindings(report.result);
  const against = deltaLine(report.result);
  if (!against && pressing.length === 0) return false;
  return section('changes', against ? 'What changed' : 'What stops the run', [
    against && html`<p class="changes">${against}.</p>`,
    pressing.length > 0 && findingList(report, pressing),
    quarantine.length > 0 &&
      html`<ul class="changes">${quarantine.map((entry) => html`<li>${quarantineLine(entry)}</li>`)}</ul>`,
    memory && memory.trend.length > 1 && plot(memory.trend),
  ]);
}

/** A bar for each run's open findings, over a mark in the colour of its verdict. */
function plot(trend: NonNullable<Result['memory']>['trend']): Content {
  const most = Math.max(1, ...trend.map(({ open }) => open));
  const [width, height] = [trend.length * step, tallest + foot + 4];
  const bars = trend.map(({ run, at, verdict, open }, index) => {
    const [x, size] = [index * step + 2, Math.ceil((open / most) * tallest)];
    return html`<g class="${tones[verdict]}"><title>Run ${run}, ${at.slice(0, 10)}: ${verdict}, ${count(open, 'open finding')}</title>
<rect class="open" x="${x}" y="${tallest - size}" width="${step - 4}" height="${size}"/><rect x="${x}" y="${tallest + 3}" width="${step - 4}" height="${foot}"/></g>`;
  });
  const failed = trend.filter(({ verdict }) => verdict === 'fail').length;
  const caption = `Open findings over the last ${trend.length} runs, from ${trend[0]?.open} to ${trend.at(-1)?.open}, above each run's verdict. ${failed} failed.`;
  return html`<figure class="trend"><svg viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" aria-label="${caption}">${bars}</svg><figcaption>${caption}</figcaption></figure>`;
}
