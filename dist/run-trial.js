import {
  Attempt,
  StepSequence,
  attemptName,
  noEvidence,
  runAttempt,
  unannounced
} from "./runtime-readings.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import {
  AttemptFiles,
  fileName
} from "./evidence-layout.js";
import {
  expanded
} from "./spec-journey.js";
import {
  inTime,
  sleep
} from "./core-system-waiting.js";

// src/run/trial.ts
var restMs = 100;
async function trial(scenario, options) {
  const { build, spec, fresh, evidence, budgets = {}, announced } = options;
  const run = announced ? build.run : unannounced(build.run);
  const main = evidence ? scenario.main : scenario.main.filter((step) => step.instruction?.kind !== "screenshot");
  const job = {
    spec,
    specFolder: evidence?.folder ?? "trial",
    fileName: fileName(scenario.id),
    scenario: { ...scenario, main },
    budgets,
    evidence: evidence ?? noEvidence
  };
  if (fresh) await build.stopShared();
  const environment = await build.shared();
  const name = attemptName(job, 1);
  run.onProgress({ type: "attempt-start", name });
  const record = await runAttempt(run, environment, job, 1);
  run.onProgress({ type: "attempt-end", name, ...judgeSteps(record), durationMs: record.durationMs });
  if (!evidence) run.signal.throwIfAborted();
  return record;
}
var OpenTrial = class _OpenTrial {
  #attempt;
  constructor(attempt) {
    this.#attempt = attempt;
  }
  static async begin(build, spec) {
    const attempt = await Attempt.begin({
      run: unannounced(build.run),
      environment: await build.shared(),
      name: { spec, id: "exploration", title: "", attempt: 1 },
      files: new AttemptFiles("exploration", "steps", 1),
      evidence: noEvidence
    });
    return new _OpenTrial(attempt);
  }
  get environment() {
    return this.#attempt.environment;
  }
  get state() {
    return this.#attempt.state;
  }
  /**
   * Goes on where the last steps left off, until one fails. `later` are the steps that are known to follow. Unless they
   * are all that do, an error status is something to look at, and fails none.
   */
  async run(steps, later = [], areAll = false) {
    const { run, name } = this.#attempt;
    const sequence = new StepSequence(this.#attempt);
    const mayReadAnything = { text: "", file: name.spec, line: 1, column: 1, origin: "model" };
    const records = await sequence.run(steps, "main", [
      ...expanded(later, run.journeys),
      ...areAll ? [] : [mayReadAnything]
    ]);
    run.signal.throwIfAborted();
    return { records, blocked: sequence.blocked };
  }
  /** Gives the page this long to come to rest. */
  async settle(mostMs) {
    const { browser } = this.state.actor;
    const deadline = performance.now() + mostMs;
    const isBusy = async () => browser?.page && !browser.hung && await browser.idleMs(mostMs) < restMs;
    while (performance.now() < deadline && await inTime(isBusy(), mostMs, () => false).catch(() => false))
      await sleep(20);
  }
  async close() {
    await this.state.close();
  }
};

export {
  trial,
  OpenTrial
};
