import type { Result } from '../core/result.ts';
import { causeSection } from './causes.ts';
import { briefChanges } from './changes.ts';
import * as section from './markdown-sections.ts';
import { code, paragraphs, within } from './markdown-text.ts';
import { suiteSection } from './suites.ts';

const maxRows = 30;

/** The pull request's comment. It is mailed to everyone who watches, so it holds no body, row or log line. */
export function renderComment(
  result: Result,
  { maxBytes, ...links }: section.ReportLinks & { maxBytes: number },
): string {
  const failures = result.scenarios.map((scenario) => section.failureNote(scenario, false)).filter(Boolean);
  // With a memory, those that were told last time are not told again.
  const findings = section.knownFindings({ ...result, findings: result.findings.filter(({ delta }) => !delta) });
  const parts = [
    `## proofgate: ${result.verdict}`,
    section.headline(result),
    section.reportLinks(links),
    failures.slice(0, maxRows).join('\n'),
    ...section.blockedSection(result, false).slice(0, 5),
    causeSection(result.causes, '###'),
    suiteSection(result, '###', 10),
    briefChanges(result, 15),
    section.changes(result),
    findings && paragraphs(['### Findings', findings]),
    section.scenarioTable(result, maxRows),
    section.planSection(result, '###', code, 10),
    section.repairSection(result, '###', 5),
    result.notExecuted.length || result.verdict.startsWith('pass')
      ? paragraphs(['### Not executed', section.notExecutedList(result, false, 10)])
      : '',
  ];
  return within(parts, maxBytes, 'Some of this comment was cut. The job summary has more.');
}
