import {
  projectBriefing,
  scenarioBriefing
} from "./agent-briefing.js";
import {
  isUnanswerable
} from "./judge-reported-symptom.js";
import {
  Explorer
} from "./agent-explorer.js";
import {
  rehearse
} from "./agent-agent-context.js";
import {
  asData,
  converse,
  exploringTools,
  prompt,
  tool
} from "./agent-exploring-tools.js";
import {
  applyPlan,
  lineText,
  planKey
} from "./spec-plan.js";
import {
  expanded
} from "./run-step-sequence.js";
import {
  isOwnExpectation,
  judgeSteps
} from "./judge-scenario.js";
import {
  allSteps
} from "./core-record.js";
import {
  stepsOf
} from "./spec-links.js";
import {
  formOf,
  isExpectation
} from "./steps-forms.js";
import {
  failedStep
} from "./core-result.js";

// src/agent/planner.ts
import * as z from "./vendor/zod.js";
var submission = z.object({
  setup: z.array(z.string()).default([]).describe("Steps that prepare what the scenario takes for granted. They prove nothing"),
  lines: z.array(
    z.object({
      line: z.int().describe("The number of a prose line"),
      steps: z.array(
        z.object({
          step: z.string(),
          quote: z.string().optional().describe("For an Expect step: the spec's exact words that it checks")
        })
      ).default([]),
      not_executed: z.string().optional().describe("In place of steps: why the line cannot be checked from outside the app")
    })
  )
});
async function compileScenario(context, spec, specText, scenario) {
  const { run, environments, model, project } = context;
  model.checkUsable();
  await environments.shared();
  const explorer = new Explorer(run, environments, spec.path);
  const trial = new Trial(context, spec, scenario, explorer);
  const submit = tool(
    "submit_plan",
    "Submits the steps for every prose line. Code checks them, and runs them on a fresh start of the app.",
    submission,
    ({ setup, lines }) => {
      const written = stepsOf(scenario);
      return trial.judge({
        setup: setup.map((text) => ({ text: text.trim() })),
        lines: lines.toSorted((a, b) => a.line - b.line).map(({ line, steps, not_executed: reason }) => ({
          number: line,
          prose: written[line - 1] ? lineText(written[line - 1]) : "",
          steps: steps.map(({ step, quote }) => ({ text: step.trim(), quote: quote?.trim() || void 0 })),
          notExecuted: reason?.trim() || void 0
        }))
      });
    }
  );
  try {
    const { draft, compiled } = await converse(model, run.redactor, {
      system: [prompt("plan", run.config), projectBriefing(context, specText)],
      opening: scenarioBriefing(spec, scenario),
      tools: [...exploringTools(explorer, spec.path, project), submit]
    });
    return {
      id: scenario.id,
      title: scenario.title,
      key: planKey(spec, scenario, compiled, run.journeys),
      model: model.name,
      ...draft
    };
  } finally {
    await explorer.reset();
  }
}
function isAction({ instruction }) {
  if (!instruction) return false;
  if (instruction.kind === "send") return instruction.method !== "GET" && instruction.method !== "HEAD";
  const looks = ["open", "reload", "screenshot", "download-path", "accept-dialog"].includes(instruction.kind);
  return !looks && ["Browser", "Command"].includes(formOf(instruction)?.group ?? "");
}
var Trial = class {
  #context;
  #spec;
  #scenario;
  #explorer;
  /** Plans that were sent back because an action failed. The same again says that the app is at fault. */
  #sentBack = /* @__PURE__ */ new Set();
  constructor(context, spec, scenario, explorer) {
    this.#context = context;
    this.#spec = spec;
    this.#scenario = scenario;
    this.#explorer = explorer;
  }
  async judge(draft) {
    const { environments, project, run } = this.#context;
    const { compiled, problems } = applyPlan(this.#spec, this.#scenario, draft, project);
    const refuse = (says) => ({ error: true, says });
    const all = JSON.stringify(draft);
    if (all.includes("[redacted:"))
      problems.push("A redacted value is not the value. Save it from where the app gives it, or use a variable.");
    if (problems.length)
      return refuse(
        `The plan was not run. Mend these and submit it again:
${problems.map((problem) => `- ${problem}`).join("\n")}`
      );
    const accept = { value: { draft, compiled } };
    if (this.#sentBack.has(all) || !stepsOf(compiled).some((step) => step.compiled)) return accept;
    await this.#explorer.reset();
    await environments.stopShared();
    if (await this.#holdsWithoutActions(compiled, expanded(compiled.main, run.journeys))) {
      return refuse(
        "Every expectation also holds when the actions are left out, so the plan does not check what they do. Add an expectation that only the actions can make true."
      );
    }
    const record = await rehearse(this.#context, this.#spec.path, compiled);
    const stopped = failedStep(record.steps) ?? allSteps(record.steps).find(({ status, actual }) => status === "skipped" && actual !== "");
    if (!stopped || isOwnExpectation(stopped) && !isUnanswerable(stopped) && record.blockedBy === null) return accept;
    this.#sentBack.add(all);
    const steps = asData("app", this.#explorer.describe([stopped]));
    return refuse(
      `The plan could not be carried out on a fresh start of the app.
${steps}
If the step is wrong, mend it and submit again. If it is what the spec asks for and the app is at fault, submit the same plan again, unchanged.`
    );
  }
  async #holdsWithoutActions(compiled, main) {
    if (!main.some(isAction)) return false;
    const kept = main.filter((step) => step.instruction && !isAction(step)).filter((step) => compiled.main.includes(step) || !isExpectation(step.instruction)).map(
      (step) => /^(expect|state|wait-email|save)$/.test(step.instruction?.kind ?? "") ? { ...step, within: 1e3 } : step
    );
    return judgeSteps(await rehearse(this.#context, this.#spec.path, { ...compiled, main: kept })).verdict === "pass";
  }
};

export {
  compileScenario
};
