import { formatPlace } from '../../core/errors.ts';
import type { PlanUse, Repair, Result } from '../../core/result.ts';
import { planGroups, planSources, repairCaveat, repairOutcome } from '../model-work.ts';
import { dotted, facts, fileLink, links, section, specText } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';
import { scenarioLink } from './report.ts';

export function plansSection(result: Result): Content {
  const entries = planGroups(result).map(
    (plan) => html`<li><p>${dotted(html`<b>${plan.spec}</b>`, planSource(plan))}</p>
${links([...plan.ids.map((id) => scenarioLink({ spec: plan.spec, id })), fileLink(plan.file)])}</li>`,
  );
  return entries.length > 0 && section('plans', 'Plans', html`<ul class="list omissions">${entries}</ul>`);
}

export function planSource({ source, model }: Pick<PlanUse, 'source' | 'model'>): Markup {
  return dotted(source === 'pull-request' ? html`<b>${planSources[source]}</b>` : planSources[source], model);
}

export function repairsSection({ repairs }: Result): Content {
  if (repairs.length === 0) return false;
  return section('repairs', 'Proposed repairs', html`<ul class="list omissions">${repairs.map(repairEntry)}</ul>`);
}

function repairEntry(repair: Repair): Markup {
  const { spec, id, line, from, to } = repair;
  return html`<li>${links([scenarioLink(repair, `${id} at ${formatPlace({ file: spec, line })}`)])}
${facts([
  ['From', specText(from)],
  ['To', specText(to)],
])}
<p class="meta">With it, ${repairOutcome(repair)}. ${repairCaveat}</p></li>`;
}
