import { devices } from '../../core/device.ts';
import { type Box, type PageView, pathOf } from '../../core/page.ts';
import type { AttemptResult, Finding } from '../../core/result.ts';
import { count, shorten } from '../../core/text/wording.ts';
import { badge, dotted, fileLink, fold, links } from './elements.ts';
import { html, type Markup } from './markup.ts';
import { anchor, type Report } from './report.ts';

type Page = NonNullable<AttemptResult['browser']>['pages'][number];

/** A page at each of its widths, with the elements of open findings outlined. */
export function pictured(report: Report, { url, title, copy, views, sameAs }: Page, open: boolean): Markup {
  const path = shorten(pathOf(url), 200);
  const findings = new Set(
    views.flatMap(({ picture }) => report.outlines.get(picture) ?? []).map(({ finding }) => finding),
  );
  const slices = views.flatMap((view) =>
    view.slices.map((slice, index) => fileLink(slice, `${view.device} ${index + 1}`)),
  );
  const about = dotted(title, findings.size > 0 && count(findings.size, 'finding'));
  return html`<details class="page"${open && html` open`}>
<summary><span><code>${path}</code> <span class="meta">${about}</span></span></summary>
${links([...findings].map(legend))}
${views.length > 0 && html`<div class="views">${views.map((view) => viewFigure(report, view, path))}</div>`}
${copy && html`<p class="meta">Measured on a copy of the page's DOM, with scripts off.</p>`}
${sameAs && html`<p class="meta">Pictured and measured once in this run: ${sameAs} reached an identical page.</p>`}
${slices.length > 0 && fold(count(slices.length, 'slice'), links(slices))}
</details>`;
}

function legend({ id, severity, message, rule, check, routes }: Finding): Markup {
  // The message counts and quotes what is on the worst of its routes, which may not be this one.
  const text = routes.length > 1 ? `${rule}/${check}, here and on ${count(routes.length - 1, 'other route')}` : message;
  return html`<a class="legend" href="#${anchor('finding', id)}">${badge(severity)} <span>${text}</span></a>`;
}

function viewFigure({ media, outlines }: Report, view: PageView, path: string): Markup {
  const { device, picture, width, height } = view;
  const found = (outlines.get(picture) ?? []).flatMap(({ boxes }) => boxes);
  const boxes = found.filter((box) => box.y < height && box.x < width);
  const caption = dotted(
    `${device}, ${devices[device].width} px`,
    width > devices[device].width + 1 && `laid out at ${Math.round(width)} px`,
    boxes.length > 0 && `${boxes.length} outlined`,
    found.length > boxes.length && `${found.length - boxes.length} beyond the picture`,
  );
  return html`<figure class="${device}"${found.length > 0 && html` id="${anchor('view', picture)}"`}>
${media.picture(picture, `${path} at ${device} width`, view, outlined(boxes, view))}<figcaption>${caption}</figcaption></figure>`;
}

/** To lay over the view's picture, at whatever size that is shown. */
export function outlined(boxes: Box[], view: Pick<PageView, 'width' | 'height'>): Markup | false {
  const share = (length: number, whole: number) => `${((length / whole) * 100).toFixed(3)}%`;
  const rect = ({ x, y, width, height }: Box) =>
    html`<rect x="${share(x, view.width)}" y="${share(y, view.height)}" width="${share(width, view.width)}" height="${share(height, view.height)}"/>`;
  return boxes.length > 0 && html`<svg class="outlines" aria-hidden="true">${boxes.map(rect)}</svg>`;
}
