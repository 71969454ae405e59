import type { Result } from '../core/result.ts';
import { count } from '../core/text/wording.ts';
import { causeSection } from './causes.ts';
import { fullChanges } from './changes.ts';
import * as section from './markdown-sections.ts';
import { code, paragraphs, within } from './markdown-text.ts';
import { suiteSection } from './suites.ts';

const maxRows = 200;

/** The job summary. It is text alone, since GitHub strips embedded pictures. */
export function renderSummary(
  result: Result,
  { maxBytes, ...links }: section.ReportLinks & { maxBytes: number },
): string {
  const findings = section.findingTable(result, code, maxRows);
  const parts = [
    `## proofgate: ${result.verdict}`,
    section.headline(result),
    section.reportLinks(links),
    ...result.scenarios.map((scenario) => section.failureNote(scenario, true)),
    ...section.blockedSection(result, true),
    causeSection(result.causes, '###'),
    suiteSection(result, '###', 30, code),
    fullChanges(result, '###', code, 30),
    section.changes(result),
    findings &&
      paragraphs([
        '### Findings',
        section.knownFindings(result),
        section.folded(`All ${count(result.findings.length, 'finding')}`, findings),
      ]),
    section.scenarioTable(result, maxRows),
    section.planSection(result, '###', code, maxRows),
    section.repairSection(result, '###', maxRows),
    paragraphs(['### Coverage', section.coverageTable(result, code, maxRows)]),
    paragraphs(['### Not executed', section.notExecutedList(result, true, maxRows)]),
  ];
  return within(parts, maxBytes, 'Some of this summary was cut. The evidence has the full report.');
}
