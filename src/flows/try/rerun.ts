/** Runs scenarios as their files are now, on an app that is already up. */

import type { Budgets } from '../../core/budgets.ts';
import { failedStep, type ScenarioVerdict } from '../../core/result.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { trial } from '../../run/trial.ts';
import { expanded } from '../../spec/journey.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { stepsOf } from '../../spec/spec.ts';
import { Planning } from '../plan/planning.ts';
import type { OpenRun } from '../shared/open-run.ts';
import { learnWrittenCredentials, preflight, type Selection } from '../shared/preflight.ts';
import { skipReason } from '../shared/skip.ts';

export interface CurrentScenario {
  spec: string;
  scenario: Scenario;
  budgets: Budgets;
  /** Changes with what it does, and not with the lines that it stands on. */
  fingerprint: string;
}

export interface Rerun {
  spec: string;
  id: string;
  verdict: ScenarioVerdict;
  /** Why it did not pass. */
  reason?: string;
  steps: { text: string; line: number; status: string; expected: string; actual: string }[];
}

/** Reads the specs, journeys and committed plans again. No model is asked. */
export async function currentScenarios(
  open: OpenRun,
  selection: Omit<Selection, 'config'>,
): Promise<CurrentScenario[]> {
  const { run } = open;
  const prepared = preflight({ ...selection, config: run.config });
  open.project = prepared.project;
  run.journeys = prepared.project.journeys;
  learnWrittenCredentials(run.redactor, prepared);
  const planning = new Planning(open, prepared.specs, { committedPlansOnly: true });
  const found: CurrentScenario[] = [];
  for (const spec of prepared.specs) {
    const isDue = (one: Scenario) =>
      prepared.isSelected(spec, one) && !prepared.added.has(one) && !skipReason(one, new Date());
    for (const written of spec.scenarios.filter(isDue)) {
      const { scenario } = await planning.stepsFor(spec, written);
      const budgets = { ...run.config.budgets, ...spec.budgets };
      const lines = expanded(stepsOf(scenario), run.journeys).map(({ text, block }) => [text, block]);
      found.push({
        spec: spec.path,
        scenario,
        budgets,
        fingerprint: JSON.stringify([spec.path, lines, stepsOf(scenario).map(({ text }) => text), budgets]),
      });
    }
  }
  return found;
}

export async function rerun(
  { build, run }: OpenRun,
  { spec, scenario, budgets }: CurrentScenario,
  fresh: boolean,
): Promise<Rerun> {
  const record = await trial(scenario, { build, spec, budgets, fresh, announced: true });
  const { verdict, blockedBy } = judgeSteps(record);
  // For the next, so that it need not wait for a browser.
  if (record.steps.some(({ type }) => type === 'ui')) run.drivers.browser.expectSessions(1);
  const unexecuted = record.steps.find(({ status }) => status === 'prose');
  return run.redactor.data({
    spec,
    id: scenario.id,
    verdict,
    reason: blockedBy?.reason ?? failedStep(record.steps)?.actual ?? unexecuted?.actual,
    steps: record.steps.map(({ text, line, status, expected, actual }) => ({ text, line, status, expected, actual })),
  });
}
