import { devices } from '../../core/device.ts';
import { type Box, type PageView, pathOf } from '../../core/page.ts';
import type { AttemptResult } from '../../core/result.ts';
import { count, shorten } from '../../core/wording.ts';
import { badge, dotted, fileLink, fold, links } from './elements.ts';
import { html, type Markup } from './markup.ts';
import { anchor, type Report } from './report.ts';

type Page = NonNullable<AttemptResult['browser']>['pages'][number];

/** A page at each of its widths, with the elements of open findings outlined. */
export function pictured(report: Report, { url, title, copy, views }: Page): Markup {
  const path = shorten(pathOf(url), 200);
  const findings = new Set(
    views.flatMap(({ picture }) => report.outlines.get(picture) ?? []).map(({ finding }) => finding),
  );
  const slices = views.flatMap((view) =>
    view.slices.map((slice, index) => fileLink(slice, `${view.device} ${index + 1}`)),
  );
  const legend = [...findings].map(
    ({ id, severity, message }) =>
      html`<a class="legend" href="#${anchor('finding', id)}">${badge(severity)} <span>${message}</span></a>`,
  );
  return html`<div class="page">
<p><code>${path}</code> <span class="meta">${dotted(title, copy && 'measured on a copy of its DOM, with scripts off')}</span></p>
${links(legend)}
${views.length > 0 && html`<div class="views">${views.map((view) => viewFigure(report, view, path))}</div>`}
${slices.length > 0 && fold(count(slices.length, 'slice'), links(slices))}
</div>`;
}

function viewFigure({ media, outlines }: Report, view: PageView, path: string): Markup {
  const { device, picture, width, height } = view;
  const found = (outlines.get(picture) ?? []).flatMap(({ boxes }) => boxes);
  const boxes = found.filter((box) => box.y < height && box.x < width);
  const overlay =
    boxes.length > 0 && html`<svg class="outlines" aria-hidden="true">${boxes.map((box) => outline(box, view))}</svg>`;
  const caption = dotted(
    `${device}, ${devices[device].width} px`,
    width > devices[device].width + 1 && `laid out at ${Math.round(width)} px`,
    boxes.length > 0 && `${boxes.length} outlined`,
    found.length > boxes.length && `${found.length - boxes.length} beyond the picture`,
  );
  return html`<figure class="${device}"${found.length > 0 && html` id="${anchor('view', picture)}"`}>
${media.picture(picture, `${path} at ${device} width`, view, overlay)}<figcaption>${caption}</figcaption></figure>`;
}

function outline({ x, y, width, height }: Box, view: PageView): Markup {
  const share = (length: number, whole: number) => `${((length / whole) * 100).toFixed(3)}%`;
  return html`<rect x="${share(x, view.width)}" y="${share(y, view.height)}" width="${share(width, view.width)}" height="${share(height, view.height)}"/>`;
}
