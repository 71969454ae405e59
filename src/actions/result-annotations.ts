import type { Cause } from '../core/cause.ts';
import { formatPlace } from '../core/errors.ts';
import { exitCode, exitCodeOf } from '../core/exit-code.ts';
import { failedStep, type Result, type ScenarioResult } from '../core/result.ts';
import type { TestResult } from '../core/suite.ts';
import { shorten } from '../core/text/wording.ts';
import type { Annotation } from '../github/job/annotations.ts';
import { causeGroups } from '../report/causes.ts';
import { failedTests } from '../report/suites.ts';

/** An error on a line says that the app broke it. What could not be checked gets a warning. */
export function resultAnnotations({
  verdict,
  reasons,
  scenarios,
  coverage,
  suites,
  causes,
  untested,
}: Result): Annotation[] {
  const annotations = [
    ...causeGroups(causes).flatMap(culprits),
    ...scenarios.flatMap(failure),
    ...suites.flatMap(failedTests).map(failedTest),
    ...blockers(scenarios),
    ...scenarios.flatMap(unchecked),
    ...coverage
      .filter(({ status, scenarios }) => status === 'not-verified' && !scenarios.length)
      .map(({ spec, line, id, text }) =>
        warning(spec, line, `${id} is not verified`, `No scenario covers it: ${text}`),
      ),
    ...untested.map(({ file, from, to }) => ({
      ...warning(file, from, 'Not executed', 'No scenario, comparison or suite executed these changed lines.'),
      endLine: to,
    })),
  ];
  // A red job always has an error that says why.
  if (exitCodeOf(verdict) === exitCode.ok || annotations.some(({ severity }) => severity === 'error'))
    return annotations;
  return [{ severity: 'error', title: `proofgate: ${verdict}`, message: reasons.join('\n') }, ...annotations];
}

/** GitHub shows ten errors, and the failures themselves need room too. */
const mostCulprits = 4;

function culprits({ subjects, cause }: { subjects: string; cause: Cause }): Annotation[] {
  const commit = cause.commit ? ` The first bad commit is ${cause.commit.slice(0, 7)}.` : '';
  return (cause.status === 'confirmed' ? cause.hunks : []).slice(0, mostCulprits).map(({ file, from, to }) => ({
    severity: 'error',
    file,
    line: from,
    endLine: to,
    title: `The cause of ${subjects}`,
    message: cause.note + commit,
  }));
}

function failedTest({ name, verdict, message, file, line, quarantinedUntil }: TestResult): Annotation {
  const title = `${name} ${verdict === 'flaky' ? 'is flaky' : 'failed'}`;
  return { severity: quarantinedUntil ? 'warning' : 'error', file, line, title, message };
}

function failure(scenario: ScenarioResult): Annotation[] {
  if (scenario.verdict !== 'fail' && scenario.verdict !== 'flaky') return [];
  const steps = [scenario, ...scenario.attempts].find(({ steps }) => failedStep(steps))?.steps ?? [];
  const step = failedStep(steps);
  const details = [
    step?.file ? `${step.text} (${formatPlace(step)})` : step?.text,
    step?.expected && `Expected: ${shorten(step.expected, 1000)}`,
    step?.actual && `Actual: ${shorten(step.actual, 1000)}`,
  ];
  return [
    {
      severity: scenario.quarantinedUntil ? 'warning' : 'error',
      file: scenario.spec,
      line: steps.find(({ status, file }) => status === 'failed' && !file)?.line ?? scenario.line,
      title: `${scenario.id} ${scenario.verdict === 'flaky' ? 'is flaky' : 'failed'}: ${scenario.title}`,
      message: details.filter(Boolean).join('\n') || 'See the report.',
    },
  ];
}

/** An app that does not start blocks every scenario, and is said once. */
function blockers(scenarios: ScenarioResult[]): Annotation[] {
  return [...Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason)].flatMap(([reason, [first, ...others]]) => {
    if (!reason || !first) return [];
    const who = others.length ? `${first.id} and ${others.length} more` : first.id;
    return warning(first.spec, first.line, `${who} could not be checked`, reason);
  });
}

function unchecked({ spec, id, line, verdict, steps }: ScenarioResult): Annotation[] {
  if (verdict !== 'partial' && verdict !== 'not-verified') return [];
  const left = steps.filter(({ status }) => status === 'prose' || status === 'manual');
  if (!left.length) return [warning(spec, line, `${id} is not verified`, 'No expectation ran.')];
  return left.map((step) => warning(step.file ?? spec, step.line, `${id}: not executed (${step.status})`, step.text));
}

function warning(file: string, line: number, title: string, message: string): Annotation {
  return { severity: 'warning', file, line, title, message };
}
