import type { Result } from '../core/result.ts';
import { hasChanged, isNews } from './delta.ts';
import * as section from './markdown-sections.ts';
import { code, paragraphs, within } from './markdown-text.ts';

const maxRows = 30;

export interface CommentOptions {
  runUrl?: string;
  artifactUrl?: string;
  maxBytes: number;
}

/** The pull request's comment. It is mailed to everyone who watches, so it holds no body, row or log line. */
export function renderComment(result: Result, { runUrl, artifactUrl, maxBytes }: CommentOptions): string {
  const links = [runUrl && `[Details](${runUrl})`, artifactUrl && `[Evidence](${artifactUrl})`]
    .filter(Boolean)
    .join(' · ');
  const failures = result.scenarios.map((scenario) => section.failureNote(scenario, false)).filter(Boolean);
  // The headline has those that changed.
  const findings = result.findings
    .filter((finding) => isNews(finding) && !hasChanged(finding) && finding.rule !== 'scenario')
    .slice(0, 10)
    .map(section.findingItem);
  const parts = [
    `## proofgate: ${result.verdict}`,
    section.headline(result),
    links,
    failures.slice(0, maxRows).join('\n'),
    ...section.blockedSection(result, false).slice(0, 5),
    section.scenarioTable(result, maxRows),
    section.planSection(result, '###', code, 10),
    section.repairSection(result, '###', 5),
    findings.length ? paragraphs(['### Findings', findings.join('\n')]) : '',
    result.notExecuted.length ? paragraphs(['### Not executed', section.notExecutedList(result, false, 10)]) : '',
  ];
  return within(parts, maxBytes, 'Some of this comment was cut. The job summary has more.');
}
