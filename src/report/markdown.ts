import { formatPlace } from '../core/errors.ts';
import type { Observation } from '../core/observation.ts';
import { pathOf } from '../core/page.ts';
import type { AttemptResult, Finding, PlanUse, Result, ScenarioResult, StepResult } from '../core/result.ts';
import { formatDuration } from '../core/text/duration.ts';
import { count, listOf } from '../core/text/wording.ts';
import { observationLines } from '../evidence/transcript.ts';
import { causeSection } from './causes.ts';
import { fullChanges } from './changes.ts';
import * as section from './markdown-sections.ts';
import { block, code, link, paragraphs, table, text } from './markdown-text.ts';
import { bindingsOf, planOf, planSources, runsOf } from './model-work.ts';
import { suiteSection } from './suites.ts';
import { failuresFirst } from './tally.ts';

const cite = (path: string) => link(path);

const partItem = ({ id, message, routes }: Finding) =>
  `- ${text(message)}, on ${code(listOf(routes, 3))} (${code(id)})`;

/** proof-report.md. */
export function renderMarkdown(result: Result): string {
  const ignored = result.ignored
    .map(({ message, reason }) => `- Ignored: ${text(message)}. Reason: ${text(reason)}`)
    .join('\n');
  const report = paragraphs([
    `# Proof report: ${result.verdict}`,
    section.headline(result),
    `Run at ${result.startedAt} on ${result.specs.map(({ path }) => code(path)).join(', ') || 'no spec'}. The app's output is in ${link('app.log')}.`,
    '## Summary',
    result.scenarios
      .map((scenario) => section.failureNote(scenario, true))
      .filter(Boolean)
      .join('\n'),
    ...section.blockedSection(result, true),
    section.changes(result),
    section.scenarioTable(result),
    causeSection(result.causes, '##'),
    suiteSection(result, '##', Infinity, cite),
    fullChanges(result, '##', cite),
    (result.findings.length > 0 || ignored) && '## Findings',
    section.findingTable(result, cite),
    ...result.findings.map(({ id, parts }) => parts && paragraphs([`In ${code(id)}:`, parts.map(partItem).join('\n')])),
    ignored,
    section.planSection(result, '##', cite),
    section.repairSection(result, '##'),
    '## Coverage',
    section.coverageTable(result, cite),
    '## Not executed',
    section.notExecutedList(result, true),
    '## Evidence',
    'A curl command reads each redacted value from the variable that it names. Its port is that of this run.',
    ...failuresFirst(result.scenarios).map((scenario) => scenarioSection(scenario, planOf(result, scenario))),
  ]);
  return `${report}\n`;
}

function scenarioSection(scenario: ScenarioResult, plan?: PlanUse): string {
  const { spec, id, title, line, verdict, covers, replay, attempts } = scenario;
  const pictured = new Set<string>();
  return paragraphs([
    `### ${text(id)}: ${text(title)} (${verdict})`,
    `${code(formatPlace({ file: spec, line }))}${covers.length ? `, covers ${text(covers.join(', '))}` : ''}. Replay: ${code(replay)}`,
    plan && `Its prose ran from ${cite(plan.file)}, ${planSources[plan.source]}.`,
    attemptSection(scenario, pictured),
    ...attempts.map((attempt) =>
      paragraphs([
        `#### Attempt ${attempt.attempt}: ${attempt.verdict}`,
        attempt.blockedBy ? text(attempt.blockedBy.reason) : attemptSection(attempt, pictured),
      ]),
    ),
  ]);
}

function attemptSection({ steps, browser, cuts }: AttemptResult, pictured: Set<string>): string {
  const pages = browser?.pages.filter(({ views }) => views.length > 0) ?? [];
  const rows = pages.map(({ url, views }) => [
    code(pathOf(url)),
    views.map(({ device, picture }) => link(picture, device)).join(', '),
  ]);
  return paragraphs([
    stepList(steps, pictured),
    rows.length > 0 && table(['Page', 'Pictures'], rows),
    browser &&
      `Also: ${Object.values(browser.files)
        .map((path) => link(path, path.split('/').at(-1)))
        .join(', ')}.`,
    cuts.length > 0 && `Limits of this evidence:\n\n${cuts.map((cut) => `- ${text(cut)}`).join('\n')}`,
  ]);
}

const indented = (lines: string) => lines.replace(/(?<![^\n])(?=[^\n])/g, '  ');

function stepList(steps: StepResult[], pictured: Set<string>): string {
  const runs = runsOf(steps).map(({ prose, steps }) => {
    const items = steps.map((step) => stepItem(step, pictured)).join('\n');
    return prose === undefined ? items : `- Compiled from: ${text(prose)}\n${indented(items)}`;
  });
  return runs.join('\n');
}

function stepItem(step: StepResult, pictured: Set<string>): string {
  const { status, phase, expectation, expected, actual, evidence, exhibits, steps } = step;
  const isClaim = expected !== '' && (expectation || status === 'failed' || step.budget);
  const details = isClaim
    ? [`- Expected: ${code(expected)}`, `- Actual: ${code(actual)}`, `- Evidence: ${evidence.map(cite).join(', ')}`]
    : actual
      ? [`- ${code(actual)}`]
      : [];
  const inner = steps && status !== 'passed' ? steps.map((child) => stepItem(child, pictured)) : [];
  const shown = exhibits
    .map((exhibit) => exhibitBlock(exhibit, pictured))
    .filter(Boolean)
    .map((part) => `\n${part}\n`);
  const quote = step.compiled?.quote
    ? [`- The spec says: “${text(step.compiled.quote)}” ${text(bindingsOf(step))}`.trimEnd()]
    : [];
  const body = indented([...quote, ...details, ...inner, ...shown].join('\n'));
  const head = `- ${status === 'passed' ? status : `**${status}**`}${phase === 'main' ? '' : ` (${phase})`}: ${code(step.text)}`;
  return body ? `${head}\n${body}` : head;
}

function exhibitBlock(exhibit: Observation, pictured: Set<string>): string {
  switch (exhibit.kind) {
    case 'picture':
      return pictured.has(exhibit.path) || !pictured.add(exhibit.path) ? '' : `!${link(exhibit.path, exhibit.caption)}`;
    case 'http': {
      const { curl = '', response } = exhibit;
      const body = response?.binary ? `[binary body, ${count(response.bytes, 'byte')}]` : response?.body;
      return paragraphs([
        block(curl, 'sh'),
        block(response ? `HTTP ${response.status} in ${formatDuration(response.timeMs)}\n\n${body}` : 'No answer'),
      ]);
    }
    case 'mail':
      return block(
        `From: ${exhibit.from}\nTo: ${exhibit.to.join(', ')}\nSubject: ${exhibit.subject}\n\n${exhibit.text}`,
      );
    default:
      return block(observationLines(exhibit).join('\n'));
  }
}
