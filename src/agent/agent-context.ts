import type { AttemptRecord } from '../core/record.ts';
import type { Model } from '../model/model.ts';
import { noEvidence } from '../run/attempt.ts';
import type { Environments } from '../run/environments.ts';
import type { RunContext } from '../run/run-context.ts';
import { runAttempt } from '../run/scenario-runner.ts';
import type { Project } from '../spec/lint.ts';
import type { Scenario } from '../spec/scenarios.ts';

export interface AgentContext {
  run: RunContext;
  environments: Environments;
  model: Model;
  project: Project;
}

/** Runs a whole scenario to learn how it goes. It leaves nothing in the proof. */
export async function rehearse(
  { run, environments }: AgentContext,
  spec: string,
  scenario: Scenario,
): Promise<AttemptRecord> {
  const isPicture = ({ instruction }: Scenario['main'][number]) => instruction?.kind === 'screenshot';
  const quiet = { ...scenario, main: scenario.main.filter((step) => !isPicture(step)) };
  const job = { spec, specFolder: 'rehearsal', fileName: 'steps', scenario: quiet, budgets: {}, gathering: noEvidence };
  const record = await runAttempt({ ...run, onProgress: () => {} }, await environments.shared(), job, 1);
  run.signal.throwIfAborted();
  return record;
}
