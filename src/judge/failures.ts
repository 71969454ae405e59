/** Scenarios that failed, are flaky or are skipped for good, as findings with a class. */

import { hash } from 'node:crypto';
import type { FailureCode } from '../core/codes.ts';
import type { FailureClass } from '../core/memory.ts';
import { allSteps, type RunRecord } from '../core/record.ts';
import { type Diagnosis, type Finding, failedStep, type ScenarioResult, type StepResult } from '../core/result.ts';
import { isSuiteKey, suiteKey } from '../core/suite.ts';
import { listOf, shorten } from '../core/text/wording.ts';
import { onBase } from './base.ts';
import type { RunScenario } from './run-scenarios.ts';

const likelyMistakes: Partial<Record<FailureCode, string>> = {
  'out-of-order': 'The step needs something that no earlier step left.',
  'variable-unset': 'The step uses a variable that has no value.',
  'no-column': 'The step names a column that its query does not give.',
  'query-rejected': 'The database does not take the query as it is written.',
  'wrong-element': 'The action is not one for that kind of element.',
  'no-such-command': 'The shell does not know the command.',
};

/** A failure is the app's unless code can show otherwise. No class changes a verdict. */
export function classify(
  { repairs, plans, citations = [], base, specs }: RunRecord,
  scenario: ScenarioResult,
): { class?: FailureClass; classNote?: string } {
  const { spec, id, verdict, steps } = scenario;
  if (verdict === 'blocked') return { class: 'environment' };
  if (verdict === 'flaky') return { class: 'flaky' };
  if (verdict !== 'fail') return {};
  const isThis = (other: { spec: string; id: string }) => other.spec === spec && other.id === id;
  const cited = citations.find(isThis);
  if (cited?.found) return { class: 'stale-expectation', classNote: `${cited.citation}: ${cited.found}` };
  const code = failedStep(steps)?.code;
  if (code === 'several-matches') return { class: 'brittle-test', classNote: 'Its target matches several elements.' };
  const mistake = code && likelyMistakes[code];
  // A step that held on the base has no mistake in it.
  if (mistake && !(base && onBase(base, scenario) === 'introduced'))
    return { class: 'brittle-test', classNote: mistake };
  const { attempts = [] } = specs.find(({ path }) => path === spec)?.scenarios.find((one) => one.id === id) ?? {};
  if (attempts.length > 0 && attempts.every(({ busy }) => busy))
    return { class: 'environment', classNote: 'It ran out of time on a machine that was too busy.' };
  if (repairs.some((repair) => isThis(repair) && repair.passes))
    return { class: 'brittle-test', classNote: 'It passes with another target for one action.' };
  const diagnosis = plans.find(isThis)?.diagnosis;
  if (diagnosis && diagnosis.step === failedStep(steps)?.text)
    return { class: 'real-defect', classNote: diagnosisNote(diagnosis) };
  const classNote = cited && `It is called stale, but "${cited.citation}" is no commit, changelog line or requirement.`;
  return { class: 'real-defect', ...(classNote && { classNote }) };
}

function diagnosisNote({ finding, why, lookedAt }: Diagnosis): string {
  return [
    finding === 'not-found' ? 'The feature was not found.' : 'The app does otherwise than the spec says.',
    ...(lookedAt.length > 0 ? [`It was looked for at ${listOf(lookedAt, 8)}.`] : []),
    ...(why ? [`In a model's words: ${why}`] : []),
  ].join(' ');
}

function nameOfTest(key: string, name: string): string {
  return key === suiteKey(name) ? `The suite "${name}"` : `The test "${shorten(name, 300)}"`;
}

/** A step's own words and which of its kind it is, since lines move. A budget's words hold what was measured. */
export function stepKey(step: StepResult, steps: StepResult[]): string {
  if (step.budget) return step.text.replace(/\w*\d[\w.]*/g, '#');
  const nth =
    allSteps(steps)
      .filter(({ text }) => text === step.text)
      .indexOf(step) + 1;
  return nth > 1 ? `${step.text} (${nth})` : step.text;
}

/** With no memory a scenario's failure is told once, as the scenario. */
export function scenarioFindings(scenarios: RunScenario[], withFailures: boolean): Finding[] {
  return scenarios.flatMap(({ spec, id, title, record, result }): Finding[] => {
    if (!result) return [];
    const isTest = isSuiteKey(spec);
    const finding = (rule: 'scenario' | 'test' | 'skip', check: string, element: string) => {
      const cause = JSON.stringify([spec, title, check, element]);
      return {
        id: `${rule}-${hash('sha256', cause).slice(0, 8)}`,
        rule,
        check,
        element,
        routes: [],
        scenarios: [{ spec: result.spec, id }],
        outlines: [],
        delta: null,
        ageDays: null,
      };
    };
    const name = isTest ? nameOfTest(spec, title) : `${id} (${shorten(title, 100)})`;
    if (record.skippedForGood) {
      const about = { message: `${name} is skipped with no end date`, measured: record.skipped ?? '' };
      return [{ ...finding('skip', 'no-expiry', ''), ...about, severity: 'minor', required: 'a date', evidence: [] }];
    }
    const step = failedStep(result.steps);
    const isFlaky = result.verdict === 'flaky';
    if (!(withFailures || isTest) || !step || !(isFlaky || result.verdict === 'fail')) return [];
    return [
      {
        ...finding(
          isTest ? 'test' : 'scenario',
          isFlaky ? 'flaky' : 'failed',
          isFlaky ? '' : stepKey(step, result.steps),
        ),
        severity: result.quarantinedUntil ? 'minor' : 'major',
        message: `${name} ${isFlaky ? 'is flaky' : 'fails'}${isTest ? '' : ` at: ${shorten(step.text, 200)}`}`,
        measured: isTest ? step.actual.split('\n', 1).join('') : step.actual,
        required: step.expected,
        evidence: step.evidence,
        class: result.class,
      },
    ];
  });
}
