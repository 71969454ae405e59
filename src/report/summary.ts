import type { Result } from '../core/result.ts';
import * as section from './markdown-sections.ts';
import { code, paragraphs, within } from './markdown-text.ts';

const maxRows = 200;

/** The job summary. It is text alone, since GitHub strips embedded pictures. */
export function renderSummary(
  result: Result,
  { artifactUrl, maxBytes }: { artifactUrl?: string; maxBytes: number },
): string {
  const findings = section.findingTable(result, code, maxRows);
  const parts = [
    `## proofgate: ${result.verdict}`,
    section.headline(result),
    artifactUrl ? `[Download the evidence](${artifactUrl}) and open \`proof-report.html\`.` : '',
    ...result.scenarios.map((scenario) => section.failureNote(scenario, true)),
    ...section.blockedSection(result, true),
    section.scenarioTable(result, maxRows),
    section.planSection(result, '###', code, maxRows),
    section.repairSection(result, '###', maxRows),
    findings && paragraphs(['### Findings', findings]),
    paragraphs(['### Coverage', section.coverageTable(result, code, maxRows)]),
    paragraphs(['### Not executed', section.notExecutedList(result, true, maxRows)]),
  ];
  return within(parts, maxBytes, 'Some of this summary was cut. The evidence has the full report.');
}
