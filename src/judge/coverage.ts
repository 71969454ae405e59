import { allSteps, type SpecRecord } from '../core/record.ts';
import type { Coverage, ScenarioResult, StepResult } from '../core/result.ts';
import { isOwnExpectation } from './scenario.ts';

type Status = Coverage['status'];

/** Where scenarios disagree, the first of these stands: one good scenario does not excuse another. */
const precedence: Status[] = ['failed', 'not-verified', 'manual', 'proven'];

export function judgeCoverage(spec: SpecRecord, scenarios: ScenarioResult[]): Coverage[] {
  const covering = new Map<string, ScenarioResult[]>();
  for (const scenario of scenarios) {
    const ids = new Set([
      ...scenario.covers,
      ...scenario.steps.flatMap((step) => (step.phase === 'main' ? step.proves : [])),
    ]);
    for (const id of ids) covering.set(id, [...(covering.get(id) ?? []), scenario]);
  }
  return spec.requirements.map(({ id, text, line }) => {
    const named = covering.get(id) ?? [];
    const shown = named.filter(({ verdict }) => verdict !== 'skipped').map((scenario) => shownBy(scenario, id));
    const status = precedence.find((candidate) => shown.some((entry) => entry.status === candidate)) ?? 'not-verified';
    const evidence = shown
      .filter((entry) => status !== 'failed' || entry.status === status)
      .flatMap((entry) => entry.steps);
    return {
      spec: spec.path,
      id,
      text,
      line,
      status,
      scenarios: named.map((scenario) => scenario.id),
      evidence: [...new Set(evidence.flatMap((step) => step.evidence))],
    };
  });
}

/** A step with ids in brackets speaks for those alone; any other speaks for all that the scenario covers. */
function shownBy(scenario: ScenarioResult, id: string): { status: Status; steps: StepResult[] } {
  const speaksFor = (step: StepResult) => (step.proves.length ? step.proves : scenario.covers).includes(id);
  const checks = scenario.steps.filter((step) => isOwnExpectation(step) && speaksFor(step));
  const held = checks.filter(({ status }) => status === 'passed');
  const allHeld = checks.length > 0 && held.length === checks.length;
  if (scenario.verdict === 'blocked') return { status: 'not-verified', steps: [] };

  const failure = scenario.steps.find(({ status }) => status === 'failed');
  const named = checks.filter(({ proves }) => proves.length > 0);
  // An action that fails after the expectations that name a requirement has nothing to do with it.
  const isPast = named.length > 0 && named.every(({ status }) => status === 'passed');
  if (failure && (failure.expectation ? speaksFor(failure) : !isPast)) return { status: 'failed', steps: [failure] };

  const steps = allSteps(scenario.steps);
  if (steps.some(({ status }) => status === 'prose')) return { status: 'not-verified', steps: [] };
  const manual = steps.some((step) => step.status === 'manual' && speaksFor(step));
  if (manual && held.length === checks.length) return { status: 'manual', steps: held };
  return allHeld ? { status: 'proven', steps: held } : { status: 'not-verified', steps: [] };
}
