/** The project's own tests, as text. */

import { formatPlace } from '../core/errors.ts';
import type { Result } from '../core/result.ts';
import type { SuiteResult, TestResult } from '../core/suite.ts';
import { figure, shorten } from '../core/text/wording.ts';
import { classOf } from './delta.ts';
import type { Cite } from './markdown-sections.ts';
import { block, code, paragraphs, table, text } from './markdown-text.ts';

export function failedTests({ tests }: SuiteResult): TestResult[] {
  return tests.filter(({ verdict }) => verdict === 'fail' || verdict === 'flaky');
}

export function countsOf({ passed, failed, skipped }: SuiteResult): string {
  return Object.entries({ passed, failed, skipped })
    .filter(([name, amount]) => amount > 0 || name === 'passed')
    .map(([name, amount]) => `${figure(amount)} ${name}`)
    .join(', ');
}

export function suiteLines({ suites }: Result, most: number): string[] {
  return suites.flatMap((suite) => [
    ...failedTests(suite)
      .slice(0, most)
      .flatMap((test) => [
        `${test.verdict} ${shorten(test.name, 300)}`,
        `  ${shorten(test.message.split('\n', 1).join(''), 300)}`,
        `  ${classOf(test)}`,
      ]),
    ...(suite.blockedBy ? [`blocked suite "${suite.name}": ${suite.blockedBy.reason}`] : []),
    ...(suite.blockedBy?.log ?? []).map((line) => `  | ${shorten(line, 300)}`),
  ]);
}

/** Without `cite`, it holds none of what the tests printed. */
export function suiteSection({ suites }: Result, heading: string, most: number, cite?: Cite): string {
  if (suites.length === 0) return '';
  const rows = suites.map((suite) => [
    text(suite.name),
    suite.verdict === 'pass' ? suite.verdict : `**${suite.verdict}**`,
    countsOf(suite),
    ...(cite ? [suite.evidence.map(cite).join(', ')] : []),
  ]);
  const failures = suites.flatMap(failedTests);
  const note = (test: TestResult) => {
    const place = test.file ? ` at ${code(formatPlace(test))}` : '';
    const lead = `**${text(shorten(test.name, 300))}** ${test.verdict === 'flaky' ? 'is flaky' : 'failed'}${place}. ${text(classOf(test))}`;
    return paragraphs([lead, cite && block(test.message)]);
  };
  return paragraphs([
    `${heading} Suites`,
    table(['Suite', 'Verdict', 'Tests', ...(cite ? ['Output'] : [])], rows),
    ...failures.slice(0, most).map(note),
    failures.length > most && `${failures.length - most} more failed.`,
    ...suites.map(({ blockedBy }) =>
      cite && blockedBy && blockedBy.log.length > 0 ? block(blockedBy.log.join('\n')) : '',
    ),
  ]);
}
