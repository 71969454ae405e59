/** What every report starts with: whether to merge, and if not, what to look at. */

import { isBreakRule } from '../core/change.ts';
import { type Finding, failedStep, type Result, type RunVerdict, type ScenarioResult } from '../core/result.ts';
import { hasChanged } from './delta.ts';
import { failuresFirst } from './tally.ts';

export const mergeAdvice: Record<RunVerdict, string> = {
  pass: 'You can merge: all that was checked held.',
  'pass-with-risks': 'You can merge once you have weighed the risks.',
  fail: 'Do not merge: a check failed.',
  blocked: 'Do not merge yet: something could not be checked.',
};

/** For a run with nothing listed as not executed. It must not read as if all the code had been. */
export function nothingLeftOut({ base, suites, specs }: Result): string {
  const checks = [specs.length > 0 && 'every line of the specs', suites.length > 0 && 'every test'].filter(Boolean);
  const code = base ? '' : ' There was no base to compare with, so it is not known which changed code was executed.';
  return `Nothing was left out: ${checks.join(' and ')} ran.${code}`;
}

export function failedScenarios({ scenarios }: Result): ScenarioResult[] {
  return failuresFirst(scenarios).filter(
    ({ verdict, steps }) => (verdict === 'fail' || verdict === 'flaky') && failedStep(steps),
  );
}

/** A finding that a reader has not been told of, or that stands in the way. */
export function isPressing(finding: Finding): boolean {
  return hasChanged(finding) || finding.failsRun === true || finding.severity === 'blocker';
}

/** But for the breaks, which have a section of their own. */
export function pressingFindings({ findings }: Result): Finding[] {
  return findings.filter((finding) => isPressing(finding) && !isBreakRule(finding.rule));
}

/** The findings to look at first. A failed scenario is shown as itself, and with no memory the worst come first. */
export function leadingFindings({ findings }: Result): Finding[] {
  const open = findings.filter(
    ({ delta, rule, checked }) => delta !== 'RESOLVED' && (rule !== 'scenario' || checked === false),
  );
  return [...open.filter(isPressing), ...open.filter((finding) => finding.delta === null && !isPressing(finding))];
}

/** The rest, by rule. Findings are in order of severity, so the worst rule comes first. */
export function knownGroups({ findings }: Result): [rule: string, findings: Finding[]][] {
  return [
    ...Map.groupBy(
      findings.filter((finding) => !isPressing(finding)),
      ({ rule }) => rule,
    ),
  ];
}
