import {
  foundNothing,
  isUnanswerable,
  lastStatus,
  namesSought,
  phrasePattern,
  unreportedStatus
} from "./judge-reported-symptom.js";
import {
  asSpec,
  closingExpectations
} from "./spec-reproduction.js";
import {
  trial
} from "./run-trial.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  blockerOf,
  judgeSteps
} from "./judge-scenario.js";
import {
  frameworkFor,
  whyUnrenderable
} from "./steps-arguments.js";
import {
  originRefusal
} from "./steps-origin.js";
import {
  failedStep
} from "./core-result.js";
import {
  printStep,
  stepsOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";

// src/agent/reproduction-rules.ts
function admit({ run, project }, steps, control, title, path) {
  const all = [...stepsOf(steps), ...control];
  const mistakes = [stepsOf(steps), [...steps.setup, ...control]].flatMap((list) => lintSteps(list, project)).filter(
    ({ severity, code }) => severity === "error" || code === "prose" || code === "step-like" || code === "near-miss"
  );
  const last = steps.main.at(-1);
  const problems = [
    ...mistakes.map(({ message }) => message),
    ...all.flatMap((step) => (step.instruction && originRefusal(step, run.config.vars)?.concat(".")) ?? []),
    ...all.some(({ text }) => text.includes("[redacted:")) ? ["A redacted value is not the value."] : [],
    ...last && closingExpectations(steps.main).includes(last) ? [] : ["The steps do not end in an expectation."]
  ];
  if (problems.length) return { problems: [...new Set(problems)] };
  const obstacle = whyUnrenderable(
    stepsOf(steps),
    run.journeys,
    run.config,
    frameworkFor(run.config, stepsOf(steps), run.journeys)
  );
  if (obstacle) return { problems: [obstacle] };
  const spec = asSpec(steps, title, path);
  if (!spec) return { problems: ["The steps do not read back the same from a spec file."] };
  return { scenario: spec.scenario, spec: { path, text: spec.text }, byModel: last?.origin === "model", control };
}

// src/agent/examination.ts
import { isDeepStrictEqual } from "node:util";
async function examine(inquiry, reproduction, attempt) {
  const { scenario, byModel } = reproduction;
  const nothing = (reason) => ({ shows: "nothing", reason });
  const blocker = blockerOf(attempt);
  if (blocker) return nothing(`The steps could not be run. ${blocker.reason}`);
  const steps = [...scenario.setup, ...scenario.main];
  const stoppedAt = attempt.steps.slice(0, steps.length).findIndex(({ status }) => status !== "passed");
  const index = stoppedAt < 0 ? steps.length - 1 : stoppedAt;
  const [step, record] = [steps[index], attempt.steps[index]];
  if (!step?.instruction || !record) return nothing("There is no step to run.");
  const tidying = failedStep(attempt.steps.slice(steps.length));
  if (tidying) return nothing(`The clean-up failed: ${tidying.text}. Found: ${tidying.actual}`);
  const doubts = new Doubts(inquiry, reproduction, attempt, step, record);
  if (stoppedAt < 0) {
    const doubt2 = await doubts.aboutHolding();
    return doubt2 ? nothing(`"${record.text}" held, but ${doubt2}.`) : { shows: "no-symptom" };
  }
  const isTheBugs = (byModel ? scenario.main.slice(-1) : closingExpectations(scenario.main)).includes(step);
  if (!isTheBugs || record.status !== "failed")
    return nothing(`The steps did not get as far as the bug. They stopped at: ${record.text}. Found: ${record.actual}`);
  const doubt = await doubts.aboutFailing();
  return doubt ? nothing(`"${record.text}" failed, but ${doubt}.`) : { shows: "symptom", step, record };
}
var Doubts = class {
  #inquiry;
  #reproduction;
  #attempt;
  #step;
  #record;
  constructor(inquiry, reproduction, attempt, step, record) {
    this.#inquiry = inquiry;
    this.#reproduction = reproduction;
    this.#attempt = attempt;
    this.#step = step;
    this.#record = record;
  }
  async aboutFailing() {
    const { instruction } = this.#step;
    const { claim, actual } = this.#record;
    const unreadable = claim?.kind === "comparison" && claim.reading.unreadable;
    if (instruction.kind !== "wait-email" && (isUnanswerable(this.#record) || unreadable))
      return `it could not be answered: ${actual}`;
    const astray = unreportedStatus(lastStatus(this.#attempt), this.#inquiry.report, this.#expectedStatus());
    if (astray) return astray;
    if (this.#step !== this.#reproduction.scenario.main.at(-1) && !this.#isReported())
      return `it is not the last expectation, and the issue does not report it. Found: ${actual}`;
    if (!foundNothing(instruction, this.#record) || await this.#controlFindsIt()) return void 0;
    if (!this.#isNamedInSource())
      return "what it looks for is not in the source, and no control run found it, so the name may be wrong";
    return await this.#isThereAsText() ? "that text is on the page, so the target is of the wrong kind" : void 0;
  }
  async aboutHolding() {
    const { instruction } = this.#step;
    const status = lastStatus(this.#attempt);
    const expected = this.#expectedStatus();
    if (status !== void 0 && status >= 500) return `the app answered ${status}, which is no correct behaviour`;
    const isVague = traitsOf(instruction).absence || this.#readsStatus() && expected === void 0;
    if (isVague && status !== void 0 && [404, 405, 429].includes(status))
      return `the app answered ${status}, so the steps may never have reached what was reported`;
    const [unchecked] = this.#reproduction.unchecked ?? [];
    if (unchecked) return `the issue also expects "${unchecked}", which no step is known to check`;
    if (!foundNothing(instruction, this.#record)) return void 0;
    const names = namesSought(instruction);
    const isQuoted = names?.every((name) => name.test(this.#inquiry.report));
    if (isQuoted && targetOf(instruction)?.by === "text" || await this.#controlFindsIt()) return void 0;
    if (!this.#isNamedInSource()) return "an absence also holds when the name is wrong, and no control run found it";
    return await this.#isThereAsText() ? "that text is on the page, so the target is of the wrong kind" : void 0;
  }
  /** A server error, or a failure whose values the report itself names. */
  #isReported() {
    const { claim } = this.#record;
    const { report } = this.#inquiry;
    if ((lastStatus(this.#attempt) ?? 0) >= 500) return true;
    if (this.#step.instruction.kind === "wait-email") return /mail/i.test(report);
    const found = claim?.kind === "comparison" ? claim.reading.values.map((value) => phrasePattern(String(value))) : [];
    return [...found, ...namesSought(this.#step.instruction) ?? []].some((pattern) => pattern.test(report));
  }
  #readsStatus() {
    const { instruction } = this.#step;
    return instruction.kind === "expect" && instruction.subject.kind === "status";
  }
  #expectedStatus() {
    const { instruction } = this.#step;
    if (instruction.kind !== "expect" || !this.#readsStatus() || instruction.comparison.operator !== "is")
      return void 0;
    return instruction.comparison.value?.template;
  }
  #isNamedInSource() {
    const { instruction } = this.#step;
    const names = namesSought(instruction);
    const isHeader = instruction.kind === "expect" && instruction.subject.kind === "header";
    if (isHeader && names?.every((name) => name.test(this.#inquiry.report))) return true;
    return names !== void 0 && this.#inquiry.source.holds(names);
  }
  /** An earlier step that found the same target is a control too. */
  async #controlFindsIt() {
    const { scenario, control } = this.#reproduction;
    const { instruction } = this.#step;
    const target = targetOf(instruction);
    const foundEarlier = stepsOf(scenario).some(({ instruction: earlier }, index) => {
      const record = this.#attempt.steps[index];
      const isSame = earlier && target && isDeepStrictEqual(targetOf(earlier), target);
      return isSame && record?.status === "passed" && !foundNothing(earlier, record);
    });
    if (foundEarlier) return true;
    const presence = presenceOf(instruction);
    return presence !== void 0 && control.length > 0 && await this.#holdsAfter(control, presence);
  }
  async #isThereAsText() {
    const target = targetOf(this.#step.instruction);
    if (!target?.value || target.by !== "role" && target.by !== "field") return false;
    const { main } = this.#reproduction.scenario;
    const { value, inside, frame } = target;
    const asText = { kind: "state", state: "visible", target: { by: "text", value, inside, frame } };
    return this.#holdsAfter(main.slice(0, main.indexOf(this.#step)), asText, 1e3);
  }
  async #holdsAfter(steps, instruction, within) {
    const { scenario, spec } = this.#reproduction;
    const probe = { ...this.#step, instruction, within, throughout: void 0, block: void 0 };
    const main = [...steps, { ...probe, text: printStep(probe) }];
    const record = await trial({ ...scenario, main }, { build: this.#inquiry.build, spec: spec.path, fresh: true });
    return judgeSteps(record).verdict === "pass";
  }
};
function presenceOf(instruction) {
  if (instruction.kind === "wait-email") return instruction;
  const some = { operator: "is at least", value: { template: "1", style: "bare" } };
  const target = targetOf(instruction);
  if (target && instruction.kind !== "expect") return { kind: "state", state: "visible", target };
  if (target) return { kind: "expect", subject: { kind: "count", target }, comparison: some };
  if (instruction.kind !== "expect") return void 0;
  return { ...instruction, comparison: instruction.subject.kind === "json-count" ? some : { operator: "exists" } };
}

export {
  admit,
  examine
};
