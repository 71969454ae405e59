import type { Change } from '../core/change.ts';
import { formatPlace } from '../core/errors.ts';
import { failedStep, type Result, type ScenarioResult } from '../core/result.ts';
import type { SuiteResult } from '../core/suite.ts';
import { printable } from '../core/text/wording.ts';
import { diffLines } from './changes.ts';
import { classOf } from './delta.ts';
import { countsOf, failedTests } from './suites.ts';

interface Case {
  name: string;
  seconds: number;
  line?: number;
  problem?: { tag: 'failure' | 'error' | 'skipped'; type: string; message: string; detail?: string };
}

const entities: Record<string, string> = {
  '<': '&lt;',
  '>': '&gt;',
  '&': '&amp;',
  '"': '&quot;',
  '\n': '&#10;',
  '\t': '&#9;',
};
const xml = (text: string) => printable(text).replace(/[<>&"\n\t]/g, (char) => entities[char] ?? char);

/** What could not be checked is an error and not a skip, because tools that read JUnit count a skip as green. */
function scenarioCase(scenario: ScenarioResult, { notExecuted }: Result): Case {
  const { spec, id, title, line, verdict, blockedBy, steps, durationMs } = scenario;
  const shared = { name: `${id}: ${title}`, line, seconds: durationMs / 1000 };
  const step = failedStep(steps);
  if (blockedBy)
    return {
      ...shared,
      problem: { tag: 'error', type: verdict, message: blockedBy.reason, detail: blockedBy.log.join('\n') },
    };
  if (step && verdict === 'flaky' && scenario.quarantinedUntil)
    return { ...shared, problem: { tag: 'skipped', type: 'quarantined', message: classOf(scenario) } };
  if (step) {
    const detail = `${formatPlace({ file: step.file ?? spec, line: step.line })}\nexpected: ${step.expected}\nactual: ${step.actual}`;
    return { ...shared, problem: { tag: 'failure', type: verdict, message: step.text, detail } };
  }
  if (verdict === 'pass') return shared;
  const left = notExecuted.filter(({ what }) => what.startsWith(`${id}: `)).filter(({ file }) => file === spec);
  const setAside =
    verdict === 'skipped' ||
    (verdict === 'partial' && steps.every(({ status }) => status === 'passed' || status === 'manual'));
  const detail = left.map(({ what, why }) => `${what}: ${why}`).join('\n');
  return {
    ...shared,
    problem: { tag: setAside ? 'skipped' : 'error', type: verdict, message: left[0]?.why ?? verdict, detail },
  };
}

/** As one case, since its own report has each test. */
function suiteCase(suite: SuiteResult): Case {
  const { name, verdict, blockedBy, durationMs } = suite;
  const shared = { name, seconds: durationMs / 1000 };
  if (blockedBy) return { ...shared, problem: { tag: 'error', type: verdict, message: blockedBy.reason } };
  const detail = failedTests(suite)
    .map((test) => test.name)
    .join('\n');
  return verdict === 'pass'
    ? shared
    : { ...shared, problem: { tag: 'failure', type: verdict, message: countsOf(suite), detail } };
}

function breakCase(change: Change): Case {
  const { kind, message, where } = change;
  const detail = diffLines(change).join('\n');
  return {
    name: `${kind}: ${where}`,
    seconds: 0,
    problem: { tag: 'failure', type: `change/${kind}`, message, detail },
  };
}

function totals(cases: Case[]): string {
  const having = (tag: string) => cases.filter(({ problem }) => problem?.tag === tag).length;
  const seconds = cases.reduce((total, entry) => total + entry.seconds, 0);
  return `tests="${cases.length}" failures="${having('failure')}" errors="${having('error')}" skipped="${having('skipped')}" time="${seconds.toFixed(3)}"`;
}

function caseXml(suite: string, { name, seconds, line, problem }: Case): string {
  const open = `    <testcase name="${xml(name)}" classname="${xml(suite)}"${line ? ` file="${xml(suite)}" line="${line}"` : ''} time="${seconds.toFixed(3)}"`;
  if (!problem) return `${open}/>`;
  const { tag, type, message, detail = '' } = problem;
  return `${open}>\n      <${tag} type="${type}" message="${xml(message)}">${xml(detail).replaceAll('&#10;', '\n')}</${tag}>\n    </testcase>`;
}

export function renderJunit(result: Result): string {
  const suites = [...Map.groupBy(result.scenarios, ({ spec }) => spec)].map(([name, scenarios]) => ({
    name,
    cases: scenarios.map((scenario) => scenarioCase(scenario, result)),
  }));
  suites.push(...result.suites.map((suite) => ({ name: suite.name, cases: [suiteCase(suite)] })));
  const breaks = result.changes.filter(({ breaking }) => breaking);
  if (breaks.length > 0) suites.push({ name: 'What else changed', cases: breaks.map(breakCase) });
  // A run can also stop for a reason that is no scenario's, such as a requirement that nothing covers.
  const showsTrouble = suites.some(({ cases }) => cases.some(({ problem }) => problem && problem.tag !== 'skipped'));
  if (!showsTrouble && (result.verdict === 'fail' || result.verdict === 'blocked')) {
    const problem = {
      tag: result.verdict === 'fail' ? 'failure' : 'error',
      type: result.verdict,
      message: result.reasons.join(' '),
    } as const;
    suites.push({ name: 'proofgate', cases: [{ name: 'The run', seconds: 0, problem }] });
  }
  const lines = suites.flatMap(({ name, cases }) => [
    `  <testsuite name="${xml(name)}" ${totals(cases)} timestamp="${result.startedAt}">`,
    ...cases.map((entry) => caseXml(name, entry)),
    '  </testsuite>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="proofgate" ${totals(suites.flatMap(({ cases }) => cases))}>`,
    ...lines,
    '</testsuites>',
    '',
  ].join('\n');
}
