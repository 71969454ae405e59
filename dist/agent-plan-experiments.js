import {
  actionsAmong,
  projectBriefing,
  scenarioText,
  scenarioWithIntroduction,
  workedBriefing
} from "./agent-briefing.js";
import {
  isUnanswerable
} from "./judge-reported-symptom.js";
import {
  Explorer,
  describeSteps
} from "./agent-explorer.js";
import {
  exploringTools,
  modelStep
} from "./agent-exploring-tools.js";
import {
  asData,
  converse,
  prompt,
  tool
} from "./agent-conversation.js";
import {
  plannedSteps
} from "./spec-plan-plan-file.js";
import {
  applyPlan,
  denialProblem,
  echoesTarget,
  hiddenValues,
  lineText,
  optionalValues,
  planKey,
  quotableTexts,
  speaksOfRefusal,
  unreadSettings
} from "./spec-plan-plan.js";
import {
  hasWords,
  quotedTexts,
  wordsOf
} from "./spec-plan-grounding.js";
import {
  OpenTrial,
  trial
} from "./run-trial.js";
import {
  allSteps,
  blockerOf,
  isOwnExpectation,
  judgeSteps
} from "./judge-scenario.js";
import {
  ModelError
} from "./model-failure.js";
import {
  originRefusal
} from "./steps-origin.js";
import {
  expanded
} from "./spec-journey.js";
import {
  failedStep
} from "./core-result.js";
import {
  isDeed,
  isExpectation,
  stepsOf,
  subjectOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  textsIn
} from "./steps-template.js";
import {
  isAppCall,
  pathOf
} from "./core-page.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";

// src/agent/plan/binding-audit.ts
import * as z from "./vendor/zod.js";
var answer = z.object({
  steps: z.array(z.object({ number: z.int(), agrees: z.boolean(), why: z.string().default("") }))
});
function doubtedBindings({ model, run }, spec, scenario, steps, asked) {
  const lines = steps.flatMap((step) => {
    if (!asked.includes(step)) return `- ${step.text}`;
    return [
      `- ${step.text}`,
      `  Number ${asked.indexOf(step) + 1}. It checks: ${step.quote}`,
      ...(step.binds ?? []).map(({ words, to }) => `  It takes "${words}" to be "${to}"`),
      ...step.mends ? [`  It replaces a step that failed: ${step.mends}`] : []
    ];
  });
  const judge = tool("judge_bindings", "Gives your answer for each numbered step.", answer, async (given) => {
    const doubts = asked.flatMap((step, index) => {
      const said = given.steps.filter(({ number }) => number === index + 1);
      return said.length > 0 && said.every(({ agrees }) => agrees) ? [] : [[step, said[0]?.why ?? ""]];
    });
    return { value: new Map(doubts) };
  });
  return converse(model, run.redactor, {
    system: [prompt("bindings", run.config)],
    opening: `${scenarioWithIntroduction(spec, scenario)}

The plan:
${asData("app", lines.join("\n"))}`,
    tools: [judge],
    maxTurns: 3
  });
}

// src/agent/plan/discrimination.ts
function needsShowing({ instruction }) {
  if (!instruction || traitsOf(instruction).timed || subjectOf(instruction)?.kind === "status") return false;
  return textsIn(instruction).length > 0 || targetOf(instruction) !== void 0;
}
function describe(contrary) {
  return [...contrary].map(([from, to]) => to ? `with ${to.text}` : `without ${from.text}`).join(", ");
}
var keyOf = (contrary) => JSON.stringify([...contrary].map(([from, to]) => [from.text, to?.text]));
async function discriminate(experiments, candidates, hasHeld) {
  const { looks, falseBefore, writes } = await experiments.beforehand(candidates.map(({ step }) => step));
  const { falseWhen, problems } = { falseWhen: /* @__PURE__ */ new Map(), problems: /* @__PURE__ */ new Map() };
  const refuse = (step, why) => problems.set(step, `${step.text}: ${why}`);
  const held = candidates.filter(({ step }) => looks.get(step)?.outcome === "true");
  for (const { step } of candidates.filter((one) => !held.includes(one) && hasHeld(one.step)))
    refuse(step, "it held in one run and not in the next. Make it depend on nothing that comes and goes.");
  const afterWrite = held.map(({ step }) => step).filter((step) => writes && experiments.actionsBefore(step).includes(writes.action));
  const withheld = writes && afterWrite.length > 0 ? await experiments.withheld(writes, afterWrite) : /* @__PURE__ */ new Map();
  const shownWithoutContrary = ({ step, followsChange }) => {
    const { absence, needs } = traitsOf(step.instruction);
    if (withheld.get(step)?.outcome === "false") return `when ${writes?.requests.join(" and ")} is withheld`;
    if (falseBefore.has(step)) return `before ${falseBefore.get(step)?.text}`;
    const isOfAction = needs !== null && needs !== "page" && experiments.actionsBefore(step).some((one) => traitsOf(one.instruction).gives.includes(needs));
    return !absence && (needs === "response" || isOfAction || !followsChange) ? "of an empty answer or page" : void 0;
  };
  const unshown = [];
  for (const candidate of held) {
    const { step, needsContrary } = candidate;
    const unwritten = withheld.get(step);
    const denial = unwritten?.outcome === "true" && denialProblem(step, unwritten.found);
    const shown = !needsContrary && shownWithoutContrary(candidate);
    if (denial) problems.set(step, denial);
    else if (shown) falseWhen.set(step, shown);
    else unshown.push(candidate);
  }
  for (const group of Map.groupBy(unshown, ({ contrary }) => contrary && keyOf(contrary)).values()) {
    const contrary = group[0]?.contrary;
    const name = contrary && describe(contrary);
    const under = contrary && await experiments.under(
      contrary,
      group.map(({ step }) => step)
    );
    for (const candidate of group) {
      const outcome = under?.get(candidate.step)?.outcome;
      if (name && outcome === "false") falseWhen.set(candidate.step, name);
      else refuse(candidate.step, advice(candidate, name, outcome === "true"));
    }
  }
  return { falseWhen, problems };
}
function advice({ step, needsContrary, isBound }, contrary, alsoHolds) {
  if (contrary && alsoHolds)
    return `it holds ${contrary} as well, so it does not tell the two apart. If the app treats them alike and should not, expect what must differ.`;
  if (contrary) return `${contrary}, the steps did not get as far as it. Give a "contrary" that can be carried out.`;
  if (needsContrary)
    return `it takes the app's wording for a refusal or a response, so it needs a "contrary" under which it is false.`;
  const mayStand = traitsOf(step.instruction).absence && !isBound;
  return `it already holds before the actions. Give a "contrary" under which it is false, expect what the action changes, or leave it out.${mayStand ? " If no input could make it false on a sound app, submit it again as it is." : ""}`;
}

// src/agent/plan/candidates.ts
function candidatesIn(compiled, plannedAs, { journeys, version }) {
  const problems = [];
  const changes = (steps) => expanded(steps, journeys).some(({ instruction }) => traitsOf(instruction).changesApp);
  const candidates = compiled.main.flatMap((step, index) => {
    const planned = plannedAs.get(step);
    const isBound = Boolean(planned?.binds || planned?.mends);
    if (!planned || !isExpectation(step.instruction) || !(isBound || version >= 2 && needsShowing(step))) return [];
    const earlier = compiled.main.slice(0, index);
    const isAboutInput = traitsOf(step.instruction).needs === "response" || speaksOfRefusal(`${step.compiled?.from} ${planned.quote}`);
    const needsContrary = isBound && isAboutInput && changes([...compiled.setup, ...earlier]);
    const contrary = planned.contrary && readContrary(planned.contrary, earlier, needsContrary);
    if (typeof contrary !== "string")
      return [{ step, isBound, followsChange: changes(earlier), needsContrary, contrary }];
    problems.push(`${step.text}: in its contrary, ${contrary}.`);
    return [];
  });
  return { candidates, problems };
}
function aimOf(instruction) {
  if (!instruction) return "";
  const request = "method" in instruction && "path" in instruction ? `${instruction.method} ${instruction.path.template.split("?")[0]}` : "";
  const journey = "journey" in instruction ? instruction.journey.template : "";
  return `${targetOf(instruction)?.value?.template} ${request} ${journey}`;
}
function readContrary(changes, earlier, isRequired) {
  const contrary = /* @__PURE__ */ new Map();
  const last = earlier.findLast(
    ({ instruction }) => instruction && (instruction.kind === "follow" || isDeed(instruction))
  );
  for (const { replace, with: other } of changes) {
    const from = earlier.findLast((step) => step.text === replace.trim() && !contrary.has(step));
    if (!from || isExpectation(from.instruction)) return `"${replace}" is no earlier action outside the set-up`;
    const to = other.trim() === "" ? void 0 : modelStep(other.trim(), from.file);
    const { navigates, enters } = traitsOf(from.instruction);
    const isAlike = to?.instruction?.kind === from.instruction?.kind || enters && traitsOf(to?.instruction).enters;
    if (to && (!to.instruction || !isAlike || originRefusal(to)))
      return `"${other}" must be a step of the same form as the one that it replaces`;
    if (from !== last && navigates === "always")
      return `"${replace}" must stay, since it opens a page. Change a value that is entered or sent, or leave out a click`;
    if (from === last && isRequired && (to ? aimOf(to.instruction) !== aimOf(from.instruction) : !enters))
      return `"${replace}" must still be done. Change the input before it, to one that the app should take`;
    contrary.set(from, to);
  }
  return contrary;
}

// src/agent/plan/experiments.ts
var patienceMs = { beforehand: 100, afterAction: 2e3, settling: 3e3 };
var mostCheckpoints = 8;
var unread = [
  "out-of-order",
  "variable-unset",
  "no-column",
  "query-rejected",
  "several-matches"
];
var isAct = ({ instruction }) => instruction !== void 0 && (instruction.kind === "follow" || isDeed(instruction));
var setsVariable = ({ instruction }) => instruction !== void 0 && "variable" in instruction;
var hurried = (step, within) => within && step.instruction && traitsOf(step.instruction).waits ? { ...step, within, throughout: void 0 } : step;
var Experiments = class {
  #build;
  #spec;
  #setup;
  #main;
  constructor(build, spec, { setup, main }) {
    this.#build = build;
    this.#spec = spec;
    const runs = ({ instruction }) => instruction !== void 0 && instruction.kind !== "screenshot";
    this.#setup = setup.filter(runs);
    this.#main = main.filter(runs);
  }
  /** The actions that come before a step. */
  actionsBefore(step) {
    return this.#main.slice(0, this.#main.indexOf(step)).filter(isAct);
  }
  /** Runs the plan, and looks at each of these expectations before the actions that lead to it. */
  async beforehand(expectations) {
    const early = [];
    const walk = await this.#walk(expectations, {
      beforeAction: async (trial2, action) => {
        const due = expectations.filter((one) => this.#checkpointsOf(one).includes(action));
        if (due.length > 0) await trial2.settle(patienceMs.settling);
        for (const expectation of due)
          early.push({
            expectation,
            action,
            look: await lookAt(trial2, this.#withReaders(expectation), patienceMs.beforehand)
          });
      }
    });
    for (const { expectation, action, look } of early) {
      const isTelling = traitsOf(expectation.instruction).needs !== "page" || look.page === walk.looks.get(expectation)?.page || action === this.actionsBefore(expectation).at(-1);
      const { needs, absence } = traitsOf(expectation.instruction);
      const hasNoPageYet = needs === "page" && !absence && look.page === void 0;
      if ((look.outcome === "false" || hasNoPageYet) && isTelling) walk.falseBefore.set(expectation, action);
    }
    return walk;
  }
  async under(contrary, expectations) {
    return (await this.#walk(expectations, { contrary, withinMs: patienceMs.afterAction })).looks;
  }
  /** The requests that the action made are answered with an error, and never reach the app. */
  async withheld({ action, requests }, expectations) {
    const stubs = requests.map((request) => modelStep(`Stub ${request} with status 500`, this.#spec));
    const beforeAction = async (trial2, next) => {
      if (next === action) await trial2.run(stubs);
    };
    return (await this.#walk(expectations, { beforeAction, withinMs: patienceMs.afterAction })).looks;
  }
  /** Not between the fields of one form, and not for a response, which only its own request has. */
  #checkpointsOf(expectation) {
    if (traitsOf(expectation.instruction).needs === "response" || expectation.instruction?.kind === "no-email")
      return [];
    const isSetting = (step) => !setsVariable(step) && !traitsOf(step.instruction).waits && traitsOf(step.instruction).exercises === null;
    if (this.#sinceLastAction(expectation).some(isSetting)) return [];
    const enters = (step) => traitsOf(step?.instruction).enters;
    return this.actionsBefore(expectation).filter((action, at, all) => at === all.length - 1 || !(enters(action) && enters(all[at - 1]))).slice(-mostCheckpoints);
  }
  #sinceLastAction(expectation) {
    const before = this.#main.slice(0, this.#main.indexOf(expectation));
    return before.slice(before.findLastIndex(isAct) + 1).filter(({ instruction }) => !isExpectation(instruction));
  }
  /** With the steps since the last action that fetch what it reads. */
  #withReaders(expectation) {
    const { needs } = traitsOf(expectation.instruction);
    const isNeeded = (step) => setsVariable(step) ? expectation.text.includes("${") : needs !== null && traitsOf(step.instruction).gives.includes(needs);
    return [...this.#sinceLastAction(expectation).filter(isNeeded), expectation];
  }
  async #walk(expectations, { contrary = /* @__PURE__ */ new Map(), withinMs, beforeAction }) {
    const walk = { looks: /* @__PURE__ */ new Map(), falseBefore: /* @__PURE__ */ new Map() };
    await this.#build.stopShared();
    const trial2 = await OpenTrial.begin(this.#build, this.#spec);
    try {
      if (!allPassed((await trial2.run(this.#setup, this.#main)).records)) return walk;
      for (const [index, planned] of this.#main.entries()) {
        if (walk.looks.size === expectations.length) break;
        const step = contrary.has(planned) ? contrary.get(planned) : planned;
        if (!step) continue;
        if (expectations.includes(step)) walk.looks.set(step, await lookAt(trial2, [step], withinMs));
        else if (isExpectation(step.instruction)) await trial2.run([hurried(step, patienceMs.afterAction)]);
        if (isExpectation(step.instruction)) continue;
        if (isAct(step)) await beforeAction?.(trial2, step);
        const sent = trial2.state.network.length;
        const { records } = await trial2.run([step], this.#main.slice(index + 1));
        const requests = writesIn(trial2, sent);
        if (requests.length > 0 && isAct(step)) walk.writes = { action: step, requests };
        if (allPassed(records)) continue;
        for (const starved of expectations.filter((one) => hasNotCome(step) && this.#withReaders(one).includes(step)))
          walk.looks.set(starved, { outcome: "false", found: records[0]?.actual ?? "", page: void 0 });
        if (isAct(step)) break;
      }
      return walk;
    } finally {
      await trial2.close();
    }
  }
};
var allPassed = (records) => records.every(({ status }) => status === "passed");
var hasNotCome = ({ instruction }) => traitsOf(instruction).waits && traitsOf(instruction).gives.length > 0;
async function lookAt(trial2, steps, within) {
  const { records, blocked } = await trial2.run(steps.map((step2) => hurried(step2, within)));
  const at = records.findIndex(({ status }) => status !== "passed");
  const [record, step] = [records.at(at), steps.at(at)];
  const url = trial2.state.openScreen?.url;
  const look = { found: record?.actual ?? "", page: url?.startsWith("http") ? pathOf(url).split("?")[0] : void 0 };
  if (at < 0) return { ...look, outcome: "true" };
  const isFalse = !blocked && record?.status === "failed" && !unread.includes(record.code) && step && (step === steps.at(-1) || hasNotCome(step));
  return { ...look, outcome: isFalse ? "false" : "unread" };
}
function writesIn({ state }, from) {
  const writes = state.network.slice(from).filter((entry) => isAppCall(entry) && !/^(GET|HEAD|OPTIONS)$/.test(entry.method));
  return [
    ...new Set(
      writes.map(
        ({ method, url }) => `${method} ${pathOf(url).replace(/\?.*/, "").replace(/[^/]*\d[^/]*/g, "*")}`
      )
    )
  ];
}

// src/agent/plan/submission.ts
import * as z2 from "./vendor/zod.js";
var submittedStep = z2.object({
  step: z2.string(),
  quote: z2.string().optional().describe("For an Expect step: the spec's exact words that it checks"),
  binds: z2.array(z2.object({ words: z2.string(), to: z2.string() })).optional().describe(
    "For an Expect step: describing words of its quote, and the app's wording or data that the step uses for them"
  ),
  contrary: z2.array(z2.object({ replace: z2.string(), with: z2.string() })).max(4).optional().describe(
    'For an Expect step: earlier actions, word for word, and what to do in their place ("" for nothing) so that it is false'
  )
});
var submission = z2.object({
  setup: z2.array(z2.string()).default([]).describe("Steps that prepare what the scenario takes for granted. They prove nothing"),
  lines: z2.array(
    z2.object({
      line: z2.int().describe("The number of a prose line"),
      steps: z2.array(submittedStep).default([]),
      not_executed: z2.string().optional().describe("What of the line cannot be checked from outside the app, and why. With steps, they check the rest")
    })
  )
});
function readStep({ step, quote, binds, contrary }) {
  return {
    text: step.trim(),
    quote: quote?.trim() || void 0,
    ...binds?.length && { binds },
    ...contrary?.length && { contrary }
  };
}
function readSubmission({ setup, lines }, scenario) {
  const written = stepsOf(scenario).map(lineText);
  return {
    setup: setup.map((text) => ({ text: text.trim() })),
    lines: lines.toSorted((a, b) => a.line - b.line).map(({ line, steps, not_executed: reason }) => ({
      number: line,
      prose: written[line - 1] ?? "",
      steps: steps.map(readStep),
      notExecuted: reason?.trim() || void 0
    }))
  };
}
function withSteps(draft, change) {
  return { setup: draft.setup, lines: draft.lines.map((line) => ({ ...line, steps: line.steps.map(change) })) };
}

// src/agent/plan/plan-review.ts
var isAction = ({ instruction }) => traitsOf(instruction).changesApp;
var listed = (problems) => problems.map((problem) => `- ${problem}`).join("\n");
var PlanReview = class {
  #context;
  #spec;
  #scenario;
  /** Plans that were sent back because an action failed. The same again says that the app is at fault. */
  #sentBack = /* @__PURE__ */ new Set();
  /** What a second reader doubted of each step that it saw. It is asked once, since it might agree in the end by chance. */
  #doubted = /* @__PURE__ */ new Map();
  /** Absences that were sent back for want of a contrary. The same again says that a sound app has none. */
  #unshown = /* @__PURE__ */ new Set();
  constructor(context, spec, scenario) {
    this.#context = context;
    this.#spec = spec;
    this.#scenario = scenario;
  }
  async judge(draft) {
    const { build, project, run } = this.#context;
    const { compiled, problems } = applyPlan(this.#spec, this.#scenario, draft, project);
    const all = JSON.stringify(draft);
    if (all.includes("[redacted:"))
      problems.push("A redacted value is not the value. Save it from where the app gives it, or use a variable.");
    const specTexts = [...quotableTexts(this.#spec, this.#scenario), this.#spec.introduction];
    if (problems.length === 0)
      problems.push(
        ...hiddenValues(stepsOf(compiled), compiled.main, specTexts),
        ...unreadSettings(stepsOf(compiled)),
        ...optionalValues(compiled.main)
      );
    const plannedAs = pairs(compiled, draft);
    const { candidates, problems: ofContraries } = candidatesIn(compiled, plannedAs, {
      journeys: run.journeys,
      version: run.config.version
    });
    problems.push(...ofContraries);
    if (problems.length)
      return { refusal: `The plan was not run. Mend these and submit it again:
${listed(problems)}` };
    if (plannedAs.size === 0) return { draft, compiled };
    await build.stopShared();
    if (!this.#sentBack.has(all) && await this.#holdsWithoutActions(compiled, expanded(compiled.main, run.journeys)))
      return {
        refusal: "Every expectation also holds when the actions are left out, so the plan does not check what they do. Add an expectation that only the actions can make true."
      };
    const record = await trial(compiled, { build, spec: this.#spec.path });
    const stopped = failedStep(record.steps) ?? allSteps(record.steps).find(({ status, actual }) => status === "skipped" && actual !== "");
    const isVerdict = !stopped || isOwnExpectation(stopped) && !isUnanswerable(stopped) && blockerOf(record) === null;
    if (stopped && !isVerdict && !this.#sentBack.has(all)) {
      this.#sentBack.add(all);
      return {
        refusal: `The plan could not be carried out on a fresh start of the app.
${asData("app", describeSteps([stopped], run.redactor))}
If the step is wrong, mend it and submit again. If it is what the spec asks for and the app is at fault, submit the same plan again, unchanged.`
      };
    }
    const recordOf = recordsByStep(compiled, record.steps);
    const step = [...recordOf].find(([, one]) => one === stopped)?.[0];
    const shown = await this.#experiment(
      compiled,
      candidates.filter((one) => one.step !== step),
      recordOf
    );
    const denials = [...recordOf].flatMap(
      ([one, made]) => made.status === "passed" && isOwnExpectation(made) && denialProblem(one, made.actual) || []
    );
    const weak = [.../* @__PURE__ */ new Set([...denials, ...shown.problems.values()])];
    if (weak.length === 0) weak.push(...await this.#doubts(compiled, plannedAs));
    if (weak.length > 0)
      return { refusal: `These cannot be trusted as they are. Mend them and submit again:
${listed(weak)}` };
    const falseWhen = new Map([...plannedAs].map(([one, planned]) => [planned, shown.falseWhen.get(one)]));
    const tested = withSteps(draft, (planned) => ({ ...planned, falseWhen: falseWhen.get(planned) }));
    return {
      draft: tested,
      compiled,
      failure: step && stopped && { step, planned: pairs(compiled, tested).get(step), record: stopped }
    };
  }
  async #experiment(compiled, candidates, recordOf) {
    if (candidates.length === 0) return { falseWhen: /* @__PURE__ */ new Map(), problems: /* @__PURE__ */ new Map() };
    const experiments = new Experiments(this.#context.build, this.#spec.path, compiled);
    const shown = await discriminate(experiments, candidates, (step) => recordOf.get(step)?.status === "passed");
    const isPresence = ({ instruction }) => isExpectation(instruction) && !traitsOf(instruction).absence;
    for (const { step, isBound, contrary } of candidates.filter((one) => shown.problems.has(one.step))) {
      const mayStand = !isBound && !contrary && traitsOf(step.instruction).absence && compiled.main.some(isPresence);
      if (mayStand && this.#unshown.has(step.text)) shown.problems.delete(step);
      else if (mayStand) this.#unshown.add(step.text);
    }
    return shown;
  }
  async #doubts(compiled, plannedAs) {
    const keyOf2 = ({ text, binds }) => JSON.stringify([text, binds?.map(({ to }) => to)]);
    const isEcho = (step) => this.#context.run.config.version >= 2 && echoesTarget(step, compiled);
    const fromApp = [...plannedAs].flatMap(
      ([step, planned]) => planned.binds || planned.mends || isEcho(step) ? planned : []
    );
    const unread2 = fromApp.filter((step) => !this.#doubted.has(keyOf2(step)));
    if (unread2.length > 0) {
      const doubts = await doubtedBindings(this.#context, this.#spec, this.#scenario, [...plannedAs.values()], unread2);
      for (const step of unread2) this.#doubted.set(keyOf2(step), doubts.get(step));
    }
    return fromApp.flatMap((step) => {
      const why = this.#doubted.get(keyOf2(step));
      return why === void 0 ? [] : `${step.text}: a second reader does not take this for what the spec asks. ${why}`;
    });
  }
  async #holdsWithoutActions(compiled, main) {
    if (!main.some(isAction)) return false;
    const kept = main.filter((step) => step.instruction && !isAction(step)).filter((step) => compiled.main.includes(step) || !isExpectation(step.instruction)).map((step) => traitsOf(step.instruction).waits ? { ...step, within: 1e3 } : step);
    const control = await trial({ ...compiled, main: kept }, { build: this.#context.build, spec: this.#spec.path });
    return judgeSteps(control).verdict === "pass";
  }
};
function pairs(compiled, draft) {
  const planned = plannedSteps(draft);
  const steps = stepsOf(compiled).filter((step) => step.compiled);
  return new Map(steps.flatMap((step, index) => planned[index] ? [[step, planned[index]]] : []));
}
function recordsByStep(compiled, records) {
  const steps = stepsOf({
    ...compiled,
    main: compiled.main.filter(({ instruction }) => instruction?.kind !== "screenshot")
  });
  return new Map(steps.flatMap((step, index) => records[index] ? [[step, records[index]]] : []));
}

// src/agent/plan/second-look.ts
import { isDeepStrictEqual } from "node:util";
import * as z3 from "./vendor/zod.js";
var mostMends = 2;
var mostTurns = 10;
function fixedPart(step) {
  const kept = JSON.stringify([step.instruction, step.instruction && step.throughout], (key, part) => {
    if (key === "target" || key === "other") return void 0;
    return typeof part?.template === "string" ? part.template.match(/\$\{[^{}]*\}|\d+|^(true|false|null)$/g) : part;
  });
  return JSON.parse(kept);
}
async function takeSecondLook(context, { spec, scenario, review }, { draft, compiled, failure }) {
  const { run, build, model, project } = context;
  const { step, planned, record } = failure;
  const steps = stepsOf(compiled);
  const earlier = steps.slice(0, steps.indexOf(step));
  const explorer = new Explorer(build, spec.path);
  let mends = 0;
  const mend = async (given) => {
    const refuse = (says) => ({ error: true, says });
    const replacement = { ...readStep({ ...given, quote: planned?.quote }), mends: step.text };
    if (!isDeepStrictEqual(fixedPart(modelStep(replacement.text, spec.path)), fixedPart(step)))
      return refuse("Only a target or a binding may change. Keep the form, the comparison and the values of the step.");
    const prose = step.compiled?.from ?? "";
    const values = [...quotedTexts(prose), ...wordsOf(prose).filter((word) => /^\d/.test(word))];
    const lost = values.find((value) => hasWords(step.text, value) && !hasWords(replacement.text, value));
    if (lost !== void 0) return refuse(`"${lost}" is a value of the spec, and must stay in the step.`);
    if (mends++ >= mostMends) return refuse("No more mends are tried. Call conclude.");
    await explorer.reset();
    const mended = await review.judge(withSteps(draft, (one) => one === planned ? replacement : one));
    if ("refusal" in mended) return refuse(mended.refusal);
    const at = planned && plannedSteps(draft).indexOf(planned);
    if (mended.failure && mended.failure.planned === plannedSteps(mended.draft)[at ?? -1])
      return refuse(`That fails too.
${asData("app", mended.failure.record.actual)}`);
    return { value: { mended } };
  };
  try {
    await build.stopShared();
    const replayed = await explorer.run(
      earlier.filter(({ instruction }) => instruction && instruction.kind !== "screenshot")
    );
    const evidence = [
      explorer.describe([...replayed.filter(({ expectation }) => !expectation).slice(-1), record]),
      await explorer.outline()
    ].filter(Boolean).join("\n\n");
    return await converse(model, run.redactor, {
      system: [prompt("second-look", run.config)],
      opening: [
        scenarioWithIntroduction(spec, scenario),
        `The steps that held:
${asData("app", earlier.map(({ text }) => text).join("\n"))}`,
        `The step that failed checks "${planned?.quote}".
${asData("app", evidence)}`
      ].join("\n\n"),
      maxTurns: mostTurns,
      tools: [
        ...exploringTools(explorer, spec.path, project),
        tool("mend_step", "Replaces the step that failed. Code tests it as it tested the plan.", submittedStep, mend),
        tool(
          "conclude",
          "Leaves the failure standing.",
          z3.object({ finding: z3.enum(["app-is-wrong", "not-found"]), why: z3.string().describe("One sentence") }),
          async ({ finding, why }) => ({
            value: {
              diagnosis: {
                step: step.text,
                finding,
                why: shorten(oneLine(why), 300),
                lookedAt: finding === "not-found" ? [...explorer.pagesSeen] : []
              }
            }
          })
        )
      ]
    });
  } finally {
    await explorer.reset();
  }
}

// src/agent/plan/planner.ts
var mostSecondLooks = 3;
async function compileScenario(context, spec, scenario, earlier) {
  const { run, build, model, project } = context;
  model.checkUsable();
  await build.shared();
  const explorer = new Explorer(build, spec.path);
  const review = new PlanReview(context, spec, scenario);
  const submit = tool(
    "submit_plan",
    "Submits the steps for every prose line. Code checks them, and runs them on a fresh start of the app.",
    submission,
    async (given) => {
      await explorer.reset();
      const reviewed = await review.judge(readSubmission(given, scenario));
      return "refusal" in reviewed ? { error: true, says: reviewed.refusal } : { value: reviewed };
    }
  );
  let accepted = await converse(model, run.redactor, {
    system: [prompt("plan", run.config), projectBriefing(context, spec.text)],
    opening: [...workedBriefing(earlier), "Compile this scenario.", scenarioText(spec, scenario)].join("\n\n"),
    tools: [...exploringTools(explorer, spec.path, project), submit]
  }).finally(() => explorer.reset());
  let diagnosis;
  for (let looks = 0; looks < mostSecondLooks && !diagnosis; looks++) {
    const { failure: failure2 } = accepted;
    if (!failure2?.planned || !isOwnExpectation(failure2.record)) break;
    const outcome = await takeSecondLook(context, { spec, scenario, review }, { ...accepted, failure: failure2 }).catch(
      leaveStanding(context, scenario)
    );
    if (!outcome) break;
    if ("mended" in outcome) accepted = outcome.mended;
    else diagnosis = outcome.diagnosis;
  }
  const { draft, compiled, failure } = accepted;
  const couldNotAct = failure !== void 0 && !failure.record.expectation;
  if (couldNotAct && failure.record.code === "no-match")
    diagnosis = { step: failure.step.text, finding: "not-found", lookedAt: [...explorer.pagesSeen] };
  const plan = {
    id: scenario.id,
    title: scenario.title,
    key: planKey(spec, scenario, compiled, run.journeys),
    model: model.name,
    ...withSteps(draft, ({ contrary: _contrary, mends: _mends, ...step }) => step)
  };
  const steps = plannedSteps(draft);
  const stoppedAt = steps.findIndex(({ text }) => text === failure?.step.text);
  const ran = stoppedAt < 0 ? steps : steps.slice(0, stoppedAt);
  return { plan, diagnosis, worked: couldNotAct ? void 0 : { title: plan.title, actions: actionsAmong(ran) } };
}
var leaveStanding = ({ run }, { id }) => (error) => {
  if (!(error instanceof ModelError)) throw error;
  const message = `The failure of ${id} got no second look. ${error.message}`;
  run.onProgress({ type: "problem", problem: { severity: "warning", message } });
};

export {
  compileScenario
};
