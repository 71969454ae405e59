import {
  HybridTree
} from "./git-hybrid-tree.js";
import {
  trial
} from "./run-trial.js";
import {
  held
} from "./judge-run-scenarios.js";
import {
  Build
} from "./app-environment.js";
import {
  unannounced
} from "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import {
  allSteps,
  judgeSteps
} from "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-traffic-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import {
  filled
} from "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./core-text-redaction.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  stepsOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import {
  printTarget
} from "./steps-literals.js";
import "./steps-template.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-json.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/verify/base/earlier-checks.ts
import path from "node:path";

// src/spec/change/renames.ts
function gesturesIn(steps, filled2) {
  return steps.flatMap((step) => {
    const written = step.instruction && targetOf(step.instruction);
    const { gesture, enters } = traitsOf(step.instruction);
    if (!step.instruction || !written || !(gesture || enters)) return [];
    const target = filled2(written);
    return { step, target, name: `${step.instruction.kind} ${printTarget(target)}` };
  });
}
function newTargets(before, after) {
  const [earlier, later] = [gesturesIn(before.steps, before.filled), gesturesIn(after.steps, after.filled)];
  const only = (own, others) => own.filter(({ name }) => !others.some((one) => one.name === name));
  const added = Map.groupBy(only(later, earlier), ({ step }) => step.instruction.kind);
  const targets = /* @__PURE__ */ new Map();
  for (const { step } of only(earlier, later)) {
    const heir = added.get(step.instruction.kind)?.shift();
    if (heir) targets.set(step, heir.target);
  }
  const isAligned = earlier.length === later.length;
  for (const [index, { step, name }] of isAligned ? earlier.entries() : []) {
    const heir = later[index];
    if (heir?.step.instruction.kind === step.instruction.kind && heir.name !== name) targets.set(step, heir.target);
  }
  return targets;
}

// src/flows/verify/base/earlier-checks.ts
async function runEarlierChecks({ run, build }, base, checks, attempts) {
  const found = { failures: [], doubts: [] };
  const jobs = [...attempts.keys()];
  for (const check of checks) {
    const { side, scenario } = check.heir;
    const job = jobs.find((one) => one.spec === side.spec.path && one.scenario.id === scenario.id);
    if (!job || run.signal.aborted || !attempts.get(job)?.some((attempt) => held(judgeSteps(attempt).verdict)))
      continue;
    const name = `${check.before.spec.path}: ${check.old.id} (${shorten(check.old.title, 80)})`;
    run.onProgress({ type: "stage", text: `Running ${check.old.id} as the base has it` });
    await build.stopShared();
    const predecessors = jobs.slice(0, jobs.indexOf(job)).filter(({ spec }) => spec === job.spec);
    try {
      const failed = await failureOf(run, base, check, job, predecessors);
      const support = check.editedFiles.length > 0 ? `, with its ${check.editedFiles.slice(0, 5).join(", ")},` : "";
      if (failed)
        found.failures.push(
          `${name} passes only as edited. As the base has it${support} it fails at "${shorten(oneLine(failed.text), 150)}": ${shorten(oneLine(failed.actual), 200)}`
        );
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
      if (!(error instanceof BlockedError)) throw error;
      found.doubts.push(`${name} was edited, and could not be run as the base has it. ${error.message}`);
    }
  }
  return found;
}
var failedLeaf = ({ steps }) => allSteps(steps).find((step) => step.status === "failed" && !step.steps);
async function failureOf(run, base, check, job, predecessors) {
  const tree = check.editedFiles.length > 0 ? new HybridTree(base.tree, base.commit, check.editedFiles) : void 0;
  const root = tree?.root ?? run.config.root;
  const config = { ...run.config, root, app: { ...run.config.app, setup: void 0 } };
  const runOnce = async (scenario, given, journeys, first) => {
    const build = new Build({ ...unannounced(run), config: given, journeys });
    try {
      for (const earlier2 of first) await trial(earlier2.scenario, { build, spec: earlier2.spec });
      return await trial(scenario, { build, spec: job.spec });
    } finally {
      await build.close();
    }
  };
  const earlier = new EarlierScenario(base, run, check, root);
  const { vars = {}, commands = {} } = base.config ?? {};
  const asItWas = { ...config, vars: { ...config.vars, ...vars }, commands: { ...config.commands, ...commands } };
  const tryEarlier = async (first) => {
    for (; ; ) {
      const attempt = await runOnce(earlier.scenario, asItWas, earlier.journeys, first);
      const [failed, { blockedBy }] = [failedLeaf(attempt), judgeSteps(attempt)];
      if (blockedBy && blockedBy.code !== "setup-failed") throw new BlockedError("undecided", blockedBy.reason);
      if (!failed || !earlier.takeRename(failed)) return failed;
    }
  };
  try {
    if (!await tryEarlier([])) return void 0;
    const failed = await tryEarlier(run.config.isolation === "scenario" ? [] : predecessors);
    if (!failed) return void 0;
    tree?.catchUp();
    const control = await runOnce(
      job.scenario,
      config,
      run.journeys,
      run.config.isolation === "scenario" ? [] : predecessors
    );
    if (held(judgeSteps(control).verdict)) return failed;
    throw new BlockedError("undecided", "Run again by itself, the edited scenario does not pass either.");
  } finally {
    tree?.remove();
  }
}
var EarlierScenario = class {
  #base;
  #run;
  #check;
  #root;
  #offered;
  #renamed = /* @__PURE__ */ new Set();
  constructor(base, run, check, root) {
    this.#base = base;
    this.#run = run;
    this.#check = check;
    this.#root = root;
    const withVariables = (vars) => (target) => filled(target, (name) => ({ json: vars[name] ?? `\${${name}}`, typed: false }));
    const { before, old, heir } = check;
    this.#offered = newTargets(
      { steps: before.expand(stepsOf(old)), filled: withVariables(base.config?.vars ?? {}) },
      { steps: heir.side.expand(stepsOf(heir.scenario)), filled: withVariables(run.config.vars) }
    );
  }
  get scenario() {
    const { old } = this.#check;
    return { ...old, setup: this.#steps(old.setup), main: this.#steps(old.main), cleanup: this.#steps(old.cleanup) };
  }
  /** The change's own stay too, for the precondition and for earlier scenarios. */
  get journeys() {
    const ofBase = [...this.#base.journeys].map(([name, journey]) => [
      earlierName(name),
      journey instanceof InputError ? journey : { ...journey, steps: this.#steps(journey.steps) }
    ]);
    return new Map([...this.#run.journeys, ...ofBase]);
  }
  /** Says whether the step failed for want of a control that the change calls something else. */
  takeRename({ code, line, text }) {
    const isNotFound = code === "no-match" || code === "several-matches";
    const step = [...this.#offered.keys()].find(
      (one) => one.line === line && one.text === text && !this.#renamed.has(one)
    );
    if (isNotFound && step) this.#renamed.add(step);
    return isNotFound && step !== void 0;
  }
  #steps(steps) {
    return steps.map((step) => {
      const { instruction } = step;
      const owner = path.resolve(step.file).startsWith(this.#base.root) ? this.#base.root : this.#run.config.root;
      const moved = { ...step, file: path.join(this.#root, path.relative(owner, path.resolve(step.file))) };
      if (instruction?.kind === "follow") {
        const journey = { ...instruction.journey, template: earlierName(instruction.journey.template) };
        return { ...moved, instruction: { ...instruction, journey } };
      }
      const target = this.#renamed.has(step) && this.#offered.get(step);
      return target ? { ...moved, instruction: { ...instruction, target } } : moved;
    });
  }
};
var earlierName = (journey) => `${journey} (base)`;
export {
  runEarlierChecks
};
