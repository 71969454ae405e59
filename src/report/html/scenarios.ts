import { formatPlace } from '../../core/errors.ts';
import { allSteps } from '../../core/record.ts';
import { type AttemptResult, failedStep, type ScenarioResult } from '../../core/result.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { classOf } from '../delta.ts';
import { planOf } from '../model-work.ts';
import { badge, block, dotted, facts, fileLinks, fold, section, specText } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';
import { pictured } from './pages.ts';
import { planSource } from './plans.ts';
import { anchor, type Report } from './report.ts';
import { timeline } from './timeline.ts';
import { vitalsTable } from './vitals.ts';

/** An app that does not boot blocks every scenario, and hundreds of open ones would bury the rest of the page. */
const mostOpen = 20;
const fewestToFilter = 15;

export function failuresSection(report: Report): Content {
  const { failures } = report;
  if (failures.length === 0) return false;
  return section('failures', 'Failures', [
    failures.length > mostOpen && html`<p class="meta">The first ${mostOpen} of ${failures.length} are open.</p>`,
    scenarioList(report, failures, mostOpen),
  ]);
}

export function scenariosSection(report: Report): Content {
  const { failures, others } = report;
  if (others.length === 0) return false;
  return section('scenarios', failures.length ? 'Other scenarios' : 'Scenarios', scenarioList(report, others, 0));
}

function scenarioList(report: Report, scenarios: ScenarioResult[], opened: number): Markup {
  const filter = html`<div class="filter"><label>Filter <input type="search" placeholder="id, title, verdict or type"></label><output></output></div>`;
  return html`${scenarios.length >= fewestToFilter && filter}
<div class="list">${scenarios.map((scenario, index) => scenarioEntry(report, scenario, index < opened))}</div>`;
}

function scenarioEntry(report: Report, scenario: ScenarioResult, open: boolean): Markup {
  const { spec, id, title, line, covers, types, verdict, durationMs, replay, attempts } = scenario;
  const plan = planOf(report.result, scenario);
  const about = dotted(
    report.result.specs.length > 1 && spec,
    types.join(', '),
    plan && (plan.source === 'pull-request' ? "the implementer's plan" : 'from a plan'),
    durationMs > 0 && formatDuration(durationMs),
  );
  const shown = attempts.length > 0 && `attempt ${scenario.attempt} of ${attempts.length + 1}`;
  return html`<details class="scenario" id="${anchor('scenario', spec, id)}"${open && html` open`}>
<summary>${badge(verdict)} <span class="title"><b>${id}</b> ${specText(title)}</span> <span class="meta">${about}</span></summary>
<div class="body">
${cause(scenario, spec)}
${facts([
  ['Spec', dotted(formatPlace({ file: spec, line }), covers.length > 0 && `covers ${covers.join(', ')}`, shown)],
  ['Standing', classOf(scenario)],
  ['Plan', plan && [planSource(plan), fileLinks([plan.file])]],
  ['Replay', html`<code class="command">${replay}</code>`],
])}
${evidenceOf(report, scenario, scenario)}
${attempts.map((attempt) =>
  fold(html`Attempt ${attempt.attempt} ${badge(attempt.verdict)}`, [
    cause(attempt, spec),
    evidenceOf(report, scenario, attempt),
  ]),
)}
</div>
</details>`;
}

/** What ended the attempt. */
function cause({ blockedBy, steps }: AttemptResult, spec: string): Markup {
  const step = failedStep(steps);
  const blocker =
    blockedBy &&
    html`<div class="cause warn">
<p><b>Blocked by ${blockedBy.kind === 'external' ? 'an external service' : 'the environment'}.</b> ${blockedBy.reason}</p>
${block(blockedBy.log.filter((line) => line !== step?.actual).join('\n'))}</div>`;
  const failure =
    step &&
    html`<div class="cause bad">
<p><b>${specText(step.text)}</b> <span class="meta">${formatPlace({ file: step.file ?? spec, line: step.line })}</span></p>
${facts([
  ['From', step.compiled && specText(step.compiled.from)],
  ['Expected', block(step.expected)],
  ['Actual', block(step.actual)],
])}</div>`;
  return html`${blocker}${failure}`;
}

function evidenceOf(report: Report, scenario: ScenarioResult, attempt: AttemptResult): Markup {
  const { browser, cuts } = attempt;
  const budgets = report.result.specs.find(({ path }) => path === scenario.spec)?.budgets ?? {};
  const part = (title: string, content: Content) => content && html`<h3>${title}</h3>${content}`;
  // A failure opens only its last page, so that the next failure is not far away.
  const firstOpen = report.failures.includes(scenario) ? (browser?.pages.length ?? 0) - 1 : 0;
  const files = allSteps(attempt.steps).flatMap(({ evidence }) => evidence);
  return html`${timeline(report.media, attempt, `Video of ${scenario.id}, attempt ${attempt.attempt}`)}
${part('Cut from the evidence', cuts.length > 0 && html`<ul class="cuts">${cuts.map((cut) => html`<li>${cut}</li>`)}</ul>`)}
${
  browser && [
    part('Errors in the browser', block(browser.errors.join('\n'))),
    part(
      'Pages',
      browser.pages.length > 0 && browser.pages.map((page, index) => pictured(report, page, index >= firstOpen)),
    ),
    part('Vitals', vitalsTable(browser.navigations, budgets)),
  ]
}
${part('Files', fileLinks([...files, ...Object.values(browser?.files ?? {})]))}`;
}
