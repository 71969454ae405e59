import type { Change, OutlinedPicture } from '../../core/change.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { comparisonLine, diffLines } from '../changes.ts';
import { block, dotted, facts, fileLinks, fold, links, section } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';
import { outlined } from './pages.ts';
import { anchor, type Report, scenarioLink } from './report.ts';

export function differencesSection(report: Report): Content {
  const { compared, changes } = report.result;
  if (!compared) return false;
  const others = changes.filter(({ breaking, meant }) => !breaking && !meant);
  const list = (some: Change[]) =>
    some.length > 0 && html`<div class="list">${some.map((change) => changeEntry(report, change))}</div>`;
  return section('differences', 'What else changed', [
    html`<p class="changes">${comparisonLine(report.result)}.</p>`,
    list(changes.filter((change) => !others.includes(change))),
    others.length > 0 && fold(`${count(others.length, 'difference')} with no bearing on the verdict`, list(others)),
  ]);
}

function changeEntry({ media }: Report, change: Change): Markup {
  const { id, kind, check, breaking, meant, message, places, scenarios, replay, pictures, evidence } = change;
  const side = (caption: string, shown: OutlinedPicture) =>
    html`<figure>${media.picture(shown.picture, `${caption}: ${change.where}`, shown, outlined(shown.boxes, shown))}<figcaption>${caption}, ${pictures?.device}</figcaption></figure>`;
  const lines = diffLines(change).map(
    (line) => html`<span class="${line.startsWith('-') ? 'bad' : 'good'}">${line}</span>`,
  );
  return html`<article class="change" id="${anchor('finding', id)}">
<h3><span class="badge ${breaking ? 'bad' : meant ? 'warn' : 'quiet'}">${breaking ? 'breaks' : meant ? 'meant' : kind}</span> <span>${message}</span></h3>
${pictures && html`<div class="sides ${pictures.device}">${side('Before', pictures.before)}${side('After', pictures.after)}</div>`}
<pre class="diff"><code>${lines}</code></pre>
${facts([
  ['Meant', meant],
  ['Where', places.length > 3 && html`<code>${listOf(places, 20)}</code>`],
  ['Rule', dotted(`change/${kind}/${check}`, html`<code>${id}</code>`)],
  ['Seen in', links(scenarios.map((scenario) => scenarioLink(scenario)))],
  ['Files', fileLinks(evidence)],
])}
${fold('To see it again', block(replay.join('\n')))}
</article>`;
}
