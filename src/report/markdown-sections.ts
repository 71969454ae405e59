/** The parts that the report, the job summary and the comment share. */

import { formatPlace } from '../core/errors.ts';
import { type Finding, failedStep, type Result, type ScenarioResult } from '../core/result.ts';
import { formatDuration } from '../core/text/duration.ts';
import { listOf, shorten } from '../core/text/wording.ts';
import { classOf, deltaLine, quarantineLine, statusOf } from './delta.ts';
import { knownGroups, mergeAdvice, nothingLeftOut, pressingFindings } from './lead.ts';
import { block, code, paragraphs, table, text } from './markdown-text.ts';
import { planGroups, planSources, repairCaveat, repairOutcome, usageLine } from './model-work.ts';
import { blockers, failuresFirst, tally } from './tally.ts';

/** How a file of the proof is cited: as a link beside the files, and by name elsewhere. */
export type Cite = (path: string) => string;

export interface ReportLinks {
  runUrl?: string;
  /** The proof folder, zipped. */
  artifactUrl?: string;
  /** The HTML report alone, which a browser can open. */
  reportUrl?: string;
}

/** The verdict and why. */
export function headline(result: Result): string {
  const reasons = result.reasons.map((reason) => `- ${text(reason)}`).join('\n');
  const usage = usageLine(result);
  return paragraphs([
    `**${mergeAdvice[result.verdict]}** ${tally(result)}, in ${formatDuration(result.durationMs)}.`,
    reasons,
    usage && `${text(usage)}.`,
  ]);
}

export function reportLinks({ reportUrl, runUrl, artifactUrl }: ReportLinks): string {
  return [
    reportUrl && `[Report](${reportUrl})`,
    runUrl && `[Details](${runUrl})`,
    artifactUrl && `[Evidence](${artifactUrl})`,
  ]
    .filter(Boolean)
    .join(' · ');
}

const mostChanges = 15;

/** What this change brought, and what stops the run without being new. */
export function changes(result: Result): string {
  const changed = pressingFindings(result);
  const items = [
    ...changed.slice(0, mostChanges).map(findingItem),
    ...(changed.length > mostChanges ? [`- ${changed.length - mostChanges} more changed.`] : []),
    ...result.quarantine.slice(0, mostChanges).map((entry) => `- ${text(quarantineLine(entry))}`),
  ];
  return paragraphs([deltaLine(result) && `**${deltaLine(result)}.**`, items.join('\n')]);
}

/** One line for each rule, with its worst finding. */
export function knownFindings(result: Result): string {
  return knownGroups(result)
    .flatMap(([rule, [worst, ...others]]) =>
      worst ? `${findingItem(worst)}${others.length ? `; ${others.length} more of ${code(rule)}` : ''}` : [],
    )
    .join('\n');
}

/** GitHub needs the blank lines to read Markdown inside. */
export function folded(summary: string, content: string): string {
  return content && `<details><summary>${summary}</summary>\n\n${content}\n\n</details>`;
}

/** With none of the app's own text, which a console error is. */
export function findingItem(finding: Finding): string {
  const { severity, rule, message, routes } = finding;
  const lead = [statusOf(finding), severity].filter(Boolean).join(', ');
  return `- ${lead}: ${text(rule === 'console' ? `A console error on ${routes[0]}` : message)}`;
}

function limited(header: string[], rows: string[][], maxRows: number): string {
  const rest = rows.length - maxRows;
  return paragraphs([table(header, rows.slice(0, maxRows)), rest > 0 && `${rest} more are in the full report.`]);
}

const label = ({ specs }: Result, spec: string, id: string) => text(specs.length > 1 ? `${id} (${spec})` : id);

export function scenarioTable(result: Result, maxRows = Infinity): string {
  const rows = failuresFirst(result.scenarios).map(({ spec, id, title, types, verdict }) => [
    label(result, spec, id),
    text(shorten(title, 200)),
    types.join(', '),
    verdict === 'pass' ? verdict : `**${verdict}**`,
  ]);
  return rows.length ? limited(['Scenario', 'Title', 'Type', 'Verdict'], rows, maxRows) : '';
}

export function blockedSection(result: Result, withLog: boolean): string[] {
  return blockers(result).map(({ blocker: { kind, reason, log }, ids }) =>
    paragraphs([
      `**Blocked (${kind})**: ${text(listOf(ids))}. ${text(reason)}`,
      withLog && log.length > 0 && block(log.map((line) => shorten(line, 500)).join('\n')),
    ]),
  );
}

export function failureNote(scenario: ScenarioResult, withValues: boolean): string {
  const { spec, id, title, verdict, steps } = scenario;
  const step = failedStep(steps);
  if (!step || (verdict !== 'fail' && verdict !== 'flaky')) return '';
  const place = code(formatPlace({ file: step.file ?? spec, line: step.line }));
  const what = verdict === 'flaky' ? 'failed, then passed when run again,' : 'failed';
  const source = step.compiled ? `\n  - Compiled from: ${text(shorten(step.compiled.from, 300))}` : '';
  const values = `\n  - Expected: ${code(step.expected)}\n  - Actual: ${code(step.actual)}`;
  return `- **${text(id)}: ${text(shorten(title, 200))}** ${what} at ${place}: ${code(shorten(step.text, 200))}${source}${withValues ? values : ''}\n  - ${text(classOf(scenario))}`;
}

export function findingTable({ findings, memory }: Result, cite: Cite, maxRows = Infinity): string {
  const rows = findings.map((finding) => [
    ...(memory?.compared ? [statusOf(finding)] : []),
    finding.failsRun ? `${finding.severity}, **fails the run**` : finding.severity,
    text(finding.message),
    code(listOf(finding.routes, 3)),
    code(finding.id),
    finding.evidence.slice(0, 1).map(cite).join(''),
  ]);
  const header = [...(memory?.compared ? ['Status'] : []), 'Severity', 'Finding', 'Where', 'Id', 'Evidence'];
  return rows.length ? limited(header, rows, maxRows) : '';
}

export function coverageTable(result: Result, cite: Cite, maxRows = Infinity): string {
  const rows = result.coverage.map(({ spec, id, text: wording, status, scenarios, evidence }) => [
    label(result, spec, id),
    text(shorten(wording, 300)),
    status === 'proven' ? status : `**${status}**`,
    text(scenarios.join(', ')),
    evidence.slice(0, 6).map(cite).join(', '),
  ]);
  return rows.length
    ? limited(['Requirement', 'Text', 'Status', 'Scenarios', 'Evidence'], rows, maxRows)
    : 'The specs list no requirements.';
}

/** Nothing when no scenario ran from a plan. */
export function planSection(result: Result, heading: string, cite: Cite, maxRows = Infinity): string {
  const rows = planGroups(result).map(({ spec, ids, source, model, file }) => [
    label(result, spec, listOf(ids, maxRows)),
    source === 'pull-request' ? `**${planSources[source]}**` : planSources[source],
    text(shorten(model, 100)),
    cite(file),
  ]);
  return rows.length
    ? paragraphs([`${heading} Plans`, limited(['Scenarios', 'Source', 'Model', 'File'], rows, maxRows)])
    : '';
}

export function repairSection(result: Result, heading: string, maxRows = Infinity): string {
  const rows = result.repairs.map((repair) => [
    label(result, repair.spec, repair.id),
    code(shorten(repair.from, 300)),
    code(shorten(repair.to, 300)),
    repairOutcome(repair),
  ]);
  const proposals = limited(['Scenario', 'From', 'To', 'With it'], rows, maxRows);
  return rows.length ? paragraphs([`${heading} Proposed repairs`, repairCaveat, proposals]) : '';
}

export function notExecutedList(result: Result, withReasons: boolean, maxRows = Infinity): string {
  const { notExecuted } = result;
  const lines = notExecuted.slice(0, maxRows).map(({ what, why, file, line }) => {
    return `- ${code(shorten(what, 300))}${file ? ` (${text(formatPlace({ file, line }))})` : ''}${withReasons ? `: ${text(why)}` : ''}`;
  });
  const rest = notExecuted.length - lines.length;
  return [...lines, ...(rest ? [`- ${rest} more are in the full report.`] : [])].join('\n') || nothingLeftOut(result);
}
