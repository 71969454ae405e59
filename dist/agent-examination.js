import {
  foundNothing,
  isUnanswerable,
  lastStatus,
  namesSought,
  targetOf,
  unreportedStatus
} from "./judge-symptom.js";
import {
  unrenderable
} from "./render-playwright-steps.js";
import {
  rehearse
} from "./agent-agent-context.js";
import {
  refusalOf
} from "./run-scenario-runner.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import {
  isCurl,
  isNegative,
  lintSteps,
  parseStep,
  phaseOfHeading,
  readListedSteps,
  readSpec,
  setupField,
  stepsOf
} from "./spec-lint.js";
import {
  readOutline,
  sourceOf
} from "./spec-outline.js";
import {
  failedStep
} from "./core-result.js";
import {
  duration,
  formOf,
  isExpectation
} from "./steps-forms.js";
import {
  oneLine,
  printable,
  shorten
} from "./core-wording.js";

// src/steps/print.ts
function printStep(step) {
  const { instruction, within, throughout, proves } = step;
  return [
    instruction.kind === "manual" ? `Manual: ${instruction.check}` : formOf(instruction)?.pattern.print(instruction),
    within !== void 0 && `within ${duration.print(within)}`,
    throughout !== void 0 && `for ${duration.print(throughout)}`,
    proves.length > 0 && `(${proves.join(", ")})`
  ].filter(Boolean).join(" ");
}

// src/spec/reproduction.ts
function stepsInIssue(body, file) {
  const { root, source } = readOutline(unfenced(body));
  const document = { file, source, origin: "issue" };
  const found = { setup: [], main: [], cleanup: [] };
  const walk = ({ title, blocks, sections }) => {
    let phase = phaseNamed(title) ?? "main";
    for (const group of withTheirFences(blocks)) {
      const [first] = group;
      const label = first?.type === "paragraph" && group.length === 1 ? labelIn(sourceOf(first, source)) : void 0;
      const lists = readListedSteps(group, document);
      const isStory = !stepsOf(lists).some(({ instruction }) => instruction) && lists.setup.length === 0;
      if (label !== void 0) phase = phaseNamed(label) ?? "main";
      else if (!isStory || phase === "setup" && first?.type === "list") add(found, lists, phase);
    }
    sections.forEach(walk);
  };
  walk(root);
  return found.main.some(({ instruction }) => instruction) ? found : void 0;
}
var phaseNamed = (title) => phaseOfHeading(title) ?? (setupField.test(title) ? "setup" : void 0);
var labelIn = (paragraph) => /^[*_]*([^*_:\n"`]{1,40}?)(?:[*_]*:[*_]*|[*_]+)$/.exec(paragraph.trim())?.[1];
function add(found, { setup, main, cleanup }, phase) {
  found.setup.push(...setup);
  found[phase].push(...main);
  found.cleanup.push(...cleanup);
}
function withTheirFences(blocks) {
  return blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    if (block.type === "code") return isCurl(block.value) && blocks[index - 1]?.type !== "list" ? [[block]] : [];
    if (block.type !== "list" && block.type !== "paragraph") return [];
    return block.type === "list" && next?.type === "code" && isCurl(next.value) ? [[block, next]] : [[block]];
  });
}
function unfenced(body) {
  return body.replace(/^(`{3,})\w*\n([\s\S]*?)\n\1$/gm, (whole, _, content) => {
    const lines = content.split("\n").map((line) => line.replace(/^\s*(\d+[.)]|[-*])\s+/, "").trim());
    const isStep = (text) => parseStep({ text, file: "", line: 1, column: 1, origin: "issue" }).instruction;
    if (!lines.every((line) => line === "" || isStep(line))) return whole;
    return ["", ...lines.map((line) => line && `- ${line}`), ""].join("\n");
  });
}
function closingExpectations(main) {
  const isCheck = ({ instruction }) => isExpectation(instruction) || instruction?.kind === "wait-email";
  const isLook = (step) => isCheck(step) || step.instruction?.kind === "query";
  return main.slice(main.findLastIndex((step) => !isLook(step)) + 1).filter(isCheck);
}
function asSpec(steps, title, path) {
  const heading = shorten(oneLine(printable(title)), 150).replace(/[\\`*_[\]<>#&~|]/g, "\\$&");
  const labelled = steps.setup.length + steps.cleanup.length > 0;
  const list = (label, items) => items.length ? [...labelled ? [`${label}:`] : [], items.map(listItem).join("\n")] : [];
  const text = `${[
    `# ${heading}`,
    "## Verification Scenarios",
    "### VS-1: The reported bug is gone",
    ...list("Setup", steps.setup),
    ...list("Steps", steps.main),
    ...list("Cleanup", steps.cleanup)
  ].join("\n\n")}
`;
  const [scenario, ...others] = readSpec(text, path, steps.main[0]?.origin).scenarios;
  const meaning = ({ setup, main, cleanup }) => JSON.stringify([setup, main, cleanup].map((items) => items.map((step) => step.instruction && stepLine(step))));
  return scenario && !others.length && meaning(scenario) === meaning(steps) ? { text, scenario } : void 0;
}
function stepLine(step) {
  return step.instruction ? printStep({ ...step, proves: [] }) : step.text;
}
function listItem(step, index) {
  const marker = `${index + 1}. `;
  if (step.block === void 0) return marker + stepLine(step);
  const longest = Math.max(2, ...(step.block.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const lead = isCurl(step.block) ? "Send" : step.text;
  return [marker + lead, fence, ...step.block.split("\n"), fence].join(`
${" ".repeat(marker.length)}`);
}

// src/agent/reproduction-rules.ts
function admit({ run, project }, steps, control, title, path) {
  const all = [...stepsOf(steps), ...control];
  const mistakes = [stepsOf(steps), [...steps.setup, ...control]].flatMap((list) => lintSteps(list, project)).filter(({ severity, message }) => severity === "error" || message.startsWith("This is prose"));
  const last = steps.main.at(-1);
  const problems = [
    ...mistakes.map(({ message }) => message),
    ...all.flatMap((step) => (step.instruction && refusalOf(run.config, step)) ?? []),
    ...all.some(({ text }) => text.includes("[redacted:")) ? ["A redacted value is not the value."] : [],
    ...last && closingExpectations(steps.main).includes(last) ? [] : ["The steps do not end in an expectation."]
  ];
  if (problems.length) return { problems: [...new Set(problems)] };
  const obstacle = unrenderable(stepsOf(steps), run.journeys);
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
  if (attempt.blockedBy) return nothing(`The steps could not be run. ${attempt.blockedBy.reason}`);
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
    const isVague = isNegative(instruction) || this.#readsStatus() && expected === void 0;
    if (isVague && status !== void 0 && [404, 405, 429].includes(status))
      return `the app answered ${status}, so the steps may never have reached what was reported`;
    if (!this.#reproduction.byModel || !foundNothing(instruction, this.#record)) return void 0;
    const names = namesSought(instruction);
    const isQuoted = names?.every((name) => name.test(this.#inquiry.report));
    if (isQuoted && targetOf(instruction)?.by === "text" || await this.#controlFindsIt()) return void 0;
    if (!this.#isNamedInSource()) return "an absence also holds when the name is wrong, and no control run found it";
    return await this.#isThereAsText() ? "that text is on the page, so the target is of the wrong kind" : void 0;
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
    await this.#inquiry.environments.stopShared();
    const main = [...steps, { ...probe, text: printStep(probe) }];
    const record = await rehearse(this.#inquiry, spec.path, { ...scenario, main });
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
  stepsInIssue,
  stepLine,
  admit,
  examine
};
