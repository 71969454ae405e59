import {
  PlanStore,
  planStoreFolder
} from "./evidence-plan-store.js";
import {
  planFileOf,
  readPlans
} from "./spec-plan-plan-file.js";
import {
  applyPlan,
  hasProse,
  planKey
} from "./spec-plan-plan.js";
import {
  ModelError
} from "./model-failure.js";
import {
  blockerFrom
} from "./core-result.js";
import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
import {
  BlockedError,
  cancellation,
  messageOf
} from "./core-errors.js";

// src/flows/plan/planning.ts
import fs from "node:fs";
import path from "node:path";
function committedPlans({ file }) {
  const planFile = file && planFileOf(file);
  return planFile && fs.existsSync(planFile) ? readPlans(readTextFile(planFile, "plan"), displayPath(planFile)) : [];
}
var Planning = class {
  #context;
  #options;
  #store;
  #committed;
  /** What was compiled in this run, and could be carried out. */
  #worked = [];
  #restored;
  /** Reads the plan files at once, so that a malformed one is an error before the app boots. */
  constructor(context, specs, options) {
    this.#context = context;
    this.#options = options;
    this.#store = new PlanStore(options.planStore?.folder ?? planStoreFolder(context.run.config.root));
    this.#committed = new Map(specs.map((spec) => [spec, spec.draft ? [] : committedPlans(spec)]));
  }
  async stepsFor(spec, scenario, afresh = false) {
    if (!hasProse(scenario)) return { scenario };
    const { model } = this.#context;
    const { editedPlans } = this.#options;
    const edited = editedPlans === "all" || spec.file !== void 0 && editedPlans?.includes(planFileOf(spec.file)) === true;
    const written = afresh ? void 0 : this.#committed.get(spec)?.find(({ id }) => id === scenario.id);
    const committed = written && this.#load(spec, scenario, written);
    if (committed?.plan && !(edited && model.hasKey))
      return { ...committed, source: edited ? "pull-request" : "committed" };
    if (this.#options.committedPlansOnly)
      return { scenario: marked(scenario, () => committed?.why ?? "This is prose, and no plan has steps for it.") };
    this.#restored ??= this.#options.planStore?.restore();
    await this.#restored;
    const kept = (afresh ? [] : this.#store.plansFor(this.#nameOf(spec), scenario.id)).map((plan) => this.#load(spec, scenario, plan)).find(({ plan }) => plan);
    if (kept) return { ...kept, source: "kept" };
    if (model.hasKey) return this.#compile(spec, scenario);
    const why = committed?.why ?? "This is prose, and no plan has steps for it.";
    return {
      scenario: marked(
        scenario,
        (step) => `${why} There is no model key to compile it. ${step.hint?.message ?? 'Write it as steps, or commit the result of "proofgate plan".'}`
      )
    };
  }
  /** Every plan is checked against the spec as it now is, wherever the plan came from. */
  #load(spec, scenario, plan) {
    const { project, run } = this.#context;
    const { compiled, problems } = applyPlan(spec, scenario, plan, project);
    if (plan.key !== planKey(spec, scenario, compiled, run.journeys)) {
      return { scenario, why: "Its plan is stale: the scenario, a requirement or a journey has changed." };
    }
    return problems.length ? { scenario, why: `Its plan was refused: ${problems[0]}` } : { scenario: compiled, plan };
  }
  async #compile(spec, scenario) {
    const { run } = this.#context;
    try {
      run.signal.throwIfAborted();
      run.onProgress({ type: "stage", text: `Compiling ${scenario.id}: ${scenario.title}` });
      const { compileScenario } = await import("./agent-plan-planner.lazy.js");
      const { plan, diagnosis, worked } = await compileScenario(this.#context, spec, scenario, this.#worked);
      if (worked) this.#worked.push(worked);
      this.#keep(spec, plan);
      return { ...this.#load(spec, scenario, plan), source: "compiled", diagnosis };
    } catch (error) {
      const cause = cancellation(run.signal) ?? error;
      if (!(cause instanceof BlockedError)) throw cause;
      const blocker = {
        ...blockerFrom(cause),
        kind: cause instanceof ModelError ? "external" : "environment"
      };
      return {
        scenario: marked(scenario, () => `This is prose, and it could not be compiled. ${cause.message}`),
        blocker
      };
    }
  }
  #keep(spec, plan) {
    try {
      this.#store.keep(this.#nameOf(spec), plan);
    } catch (error) {
      const message = `The plan for ${plan.id} could not be kept for the next run: ${messageOf(error)}`;
      this.#context.run.onProgress({ type: "problem", problem: { severity: "warning", message } });
    }
  }
  /** The same from any working directory. */
  #nameOf({ file, path: name }) {
    return file ? path.relative(this.#context.run.config.root, file) : name;
  }
};
function marked(scenario, why) {
  const mark = (steps) => steps.map((step) => step.instruction ? step : { ...step, unplanned: why(step) });
  return { ...scenario, setup: mark(scenario.setup), main: mark(scenario.main), cleanup: mark(scenario.cleanup) };
}

export {
  committedPlans,
  Planning
};
