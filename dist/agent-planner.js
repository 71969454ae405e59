import {
  isUnanswerable
} from "./judge-reported-symptom.js";
import {
  projectBriefing,
  scenarioBriefing
} from "./agent-briefing.js";
import {
  Explorer
} from "./agent-explorer.js";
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
} from "./spec-plan-plan.js";
import {
  trial
} from "./run-trial.js";
import {
  allSteps,
  blockerOf,
  isOwnExpectation,
  judgeSteps
} from "./judge-scenario.js";
import {
  failedStep
} from "./core-result.js";
import {
  expanded
} from "./spec-journey.js";
import {
  isExpectation,
  stepsOf,
  traitsOf
} from "./spec-read-step-list.js";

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
  const { run, build, model, project } = context;
  model.checkUsable();
  await build.shared();
  const explorer = new Explorer(build, spec.path);
  const review = new PlanReview(context, spec, scenario, explorer);
  const submit = tool(
    "submit_plan",
    "Submits the steps for every prose line. Code checks them, and runs them on a fresh start of the app.",
    submission,
    ({ setup, lines }) => {
      const written = stepsOf(scenario);
      return review.judge({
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
var isAction = ({ instruction }) => traitsOf(instruction).changesApp;
var PlanReview = class {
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
    const { build, project, run } = this.#context;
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
    await build.stopShared();
    if (await this.#holdsWithoutActions(compiled, expanded(compiled.main, run.journeys))) {
      return refuse(
        "Every expectation also holds when the actions are left out, so the plan does not check what they do. Add an expectation that only the actions can make true."
      );
    }
    const record = await trial(compiled, { build, spec: this.#spec.path });
    const stopped = failedStep(record.steps) ?? allSteps(record.steps).find(({ status, actual }) => status === "skipped" && actual !== "");
    if (!stopped || isOwnExpectation(stopped) && !isUnanswerable(stopped) && blockerOf(record) === null)
      return accept;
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
    const kept = main.filter((step) => step.instruction && !isAction(step)).filter((step) => compiled.main.includes(step) || !isExpectation(step.instruction)).map((step) => traitsOf(step.instruction).waits ? { ...step, within: 1e3 } : step);
    const control = await trial({ ...compiled, main: kept }, { build: this.#context.build, spec: this.#spec.path });
    return judgeSteps(control).verdict === "pass";
  }
};

export {
  compileScenario
};
