/** The one way in which a flow runs steps: replays, plans, reproductions and the base commit. */

import type { Environment } from '../app/environment.ts';
import type { Budgets } from '../core/budgets.ts';
import type { BlockedError } from '../core/errors.ts';
import type { AttemptRecord, StepRecord } from '../core/record.ts';
import { inTime, sleep } from '../core/system/waiting.ts';
import { AttemptFiles, fileName } from '../evidence/layout.ts';
import { judgeSteps } from '../judge/scenario.ts';
import type { ScenarioState } from '../runtime/scenario-state.ts';
import { expanded } from '../spec/journey.ts';
import type { Scenario } from '../spec/scenarios.ts';
import type { Step } from '../steps/step.ts';
import { Attempt } from './attempt.ts';
import type { Build } from './build.ts';
import type { EvidenceSettings } from './evidence/settings.ts';
import { noEvidence } from './evidence/settings.ts';
import { unannounced } from './run-context.ts';
import type { Job } from './scenario-runner.ts';
import { attemptName, runAttempt } from './scenario-runner.ts';
import { StepSequence } from './step/step-sequence.ts';

/** A page that has not changed for this long is at rest. */
const restMs = 100;

export interface TrialOptions {
  build: Build;
  /** The file that the steps are from. */
  spec: string;
  /** On a start of the app that nothing has used. */
  fresh?: boolean;
  /** What to keep, and in which folder of the proof. Without it, nothing is. */
  evidence?: EvidenceSettings & { folder: string };
  budgets?: Budgets;
  /** Whether the user is shown its steps as they run. */
  announced?: boolean;
}

/** Runs a whole scenario once, to learn how it goes. */
export async function trial(scenario: Scenario, options: TrialOptions): Promise<AttemptRecord> {
  const { build, spec, fresh, evidence, budgets = {}, announced } = options;
  const run = announced ? build.run : unannounced(build.run);
  const main = evidence ? scenario.main : scenario.main.filter((step) => step.instruction?.kind !== 'screenshot');
  const job: Job = {
    spec,
    specFolder: evidence?.folder ?? 'trial',
    fileName: fileName(scenario.id),
    scenario: { ...scenario, main },
    budgets,
    evidence: evidence ?? noEvidence,
  };
  if (fresh) await build.stopShared();
  const environment = await build.shared();
  const name = attemptName(job, 1);
  run.onProgress({ type: 'attempt-start', name });
  const record = await runAttempt(run, environment, job, 1);
  run.onProgress({ type: 'attempt-end', name, ...judgeSteps(record), durationMs: record.durationMs });
  // With evidence, the caller still has what there is of it to write.
  if (!evidence) run.signal.throwIfAborted();
  return record;
}

/** A trial whose steps are chosen as it goes. Nothing that it sees is evidence. */
export class OpenTrial {
  readonly #attempt: Attempt;

  private constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  static async begin(build: Build, spec: string): Promise<OpenTrial> {
    const attempt = await Attempt.begin({
      run: unannounced(build.run),
      environment: await build.shared(),
      name: { spec, id: 'exploration', title: '', attempt: 1 },
      files: new AttemptFiles('exploration', 'steps', 1),
      evidence: noEvidence,
    });
    return new OpenTrial(attempt);
  }

  get environment(): Environment {
    return this.#attempt.environment;
  }

  get state(): ScenarioState {
    return this.#attempt.state;
  }

  /**
   * Goes on where the last steps left off, until one fails. `later` are the steps that are known to follow. Unless they
   * are all that do, an error status is something to look at, and fails none.
   */
  async run(
    steps: Step[],
    later: Step[] = [],
    areAll = false,
  ): Promise<{ records: StepRecord[]; blocked?: BlockedError }> {
    const { run, name } = this.#attempt;
    const sequence = new StepSequence(this.#attempt);
    const mayReadAnything: Step = { text: '', file: name.spec, line: 1, column: 1, origin: 'model' };
    const records = await sequence.run(steps, 'main', [
      ...expanded(later, run.journeys),
      ...(areAll ? [] : [mayReadAnything]),
    ]);
    run.signal.throwIfAborted();
    return { records, blocked: sequence.blocked };
  }

  /** Gives the page this long to come to rest. */
  async settle(mostMs: number): Promise<void> {
    const { browser } = this.state.actor;
    const deadline = performance.now() + mostMs;
    const isBusy = async () => browser?.page && !browser.hung && (await browser.idleMs(mostMs)) < restMs;
    while (performance.now() < deadline && (await inTime(isBusy(), mostMs, () => false).catch(() => false)))
      await sleep(20);
  }

  async close(): Promise<void> {
    await this.state.close();
  }
}
