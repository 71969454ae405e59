import {
  UnsetVariable,
  blankRecord,
  checkOrigin,
  runStep
} from "./run-step-runner.js";
import {
  isRead
} from "./steps-unread.js";
import {
  fillValue
} from "./core-pattern-match.js";
import {
  failedStep
} from "./core-result.js";
import {
  BlockedError,
  InputError,
  formatPlace
} from "./core-errors.js";

// src/run/step-sequence.ts
function journeySteps(step, journeys) {
  const journey = step.instruction?.kind === "follow" ? journeys.get(step.instruction.journey.template) : void 0;
  return journey instanceof InputError ? void 0 : journey?.steps;
}
function expanded(steps, journeys) {
  return steps.flatMap((step) => {
    const inner = journeySteps(step, journeys);
    return inner ? expanded(inner, journeys) : [step];
  });
}
var unread = (file) => ({ text: "", file, line: 1, column: 1, origin: "model" });
var StepSequence = class {
  /** Set when the attempt could not be checked. */
  blocked;
  #attempt;
  #stopped = false;
  /** The first line of prose that was passed over. */
  #prose;
  constructor(attempt) {
    this.#attempt = attempt;
  }
  get stopped() {
    return this.#stopped;
  }
  /** `later` is what runs after this list. A clean-up runs whatever came before, and goes on after its own failures. */
  async run(steps, phase, later = [], inJourney = false) {
    const { run, name } = this.#attempt;
    const records = [];
    for (const [index, step] of steps.entries()) {
      if (phase === "cleanup" && !inJourney) this.#stopped = run.signal.aborted;
      const rest = () => [...expanded(steps.slice(index + 1), run.journeys), ...later];
      let record = blankRecord(step, phase, name.spec);
      if (!step.instruction) this.#prose ??= step;
      else if (!this.#stopped && step.instruction.kind === "follow")
        record = await this.#follow(step, step.instruction, record, rest());
      else if (!this.#stopped && step.instruction.kind !== "manual") record = await this.#single(step, phase, rest);
      records.push(record);
      const { text, status, expected, actual } = record;
      if (!inJourney && (status !== "skipped" || actual))
        run.onProgress({ type: "step-end", name, text, status, expected, actual });
    }
    return records;
  }
  async #single(step, phase, rest) {
    const { record, error, unread: unread2, setAside } = await runStep(this.#attempt, step, phase);
    if (setAside) {
      this.#stopped = setAside.stops;
      return record;
    }
    const unexplained = !error && unread2 && !isRead(unread2, rest());
    return this.#settle(unexplained ? { ...record, status: "failed", actual: unread2.problem } : record, error);
  }
  #settle(record, error) {
    if (record.status === "passed") return record;
    this.#stopped = true;
    if (error instanceof BlockedError) {
      if (record.phase !== "cleanup" || !this.#failed) this.blocked ??= error;
      return record;
    }
    if (error instanceof UnsetVariable && record.phase === "cleanup") return { ...record, status: "skipped" };
    if (this.#prose)
      return {
        ...record,
        status: "skipped",
        actual: `It did not hold, but ${formatPlace({ ...this.#prose, column: void 0 })} before it is prose. Found: ${record.actual}`
      };
    this.#failed = true;
    return record;
  }
  #failed = false;
  async #follow(step, follow, blank, later) {
    const attempt = this.#attempt;
    const startMs = attempt.elapsedMs;
    let parameters;
    try {
      checkOrigin(attempt, step);
      parameters = (follow.parameters ?? []).map(({ name, value }) => [
        name,
        fillValue(value.template, attempt.variables.lookup)
      ]);
    } catch (error) {
      if (!(error instanceof BlockedError || error instanceof UnsetVariable)) throw error;
      return this.#settle(
        { ...blank, status: error instanceof BlockedError ? "skipped" : "failed", actual: error.message },
        error
      );
    }
    const inner = journeySteps(step, attempt.run.journeys) ?? [];
    const steps = await attempt.variables.with(parameters, () => this.run(inner, blank.phase, later, true));
    const record = { ...blank, steps, startMs, durationMs: attempt.elapsedMs - startMs };
    const decisive = failedStep(steps) ?? steps.find(({ status: status2 }) => status2 === "skipped" || status2 === "prose");
    if (!decisive)
      return { ...record, status: "passed", evidence: [...new Set(steps.flatMap(({ evidence: evidence2 }) => evidence2))] };
    const { status, expected, actual, evidence, file, line, text } = decisive;
    return { ...record, status, expected, evidence, actual: `${actual} (at ${formatPlace({ file, line })}: ${text})` };
  }
};

export {
  expanded,
  unread,
  StepSequence
};
