import {
  failedStep
} from "./core-result.js";
import {
  pageErrors
} from "./audits-console.js";

// src/core/record.ts
var judgingRules = 2;
function allSteps(steps) {
  return steps.flatMap((step) => [step, ...allSteps(step.steps ?? [])]);
}

// src/judge/timeouts.ts
var unanswered = ["no-answer", "page-hung", "command-timeout"];
var unseen = ["no-match", "no-mail"];
function timeoutIn(steps) {
  const { code, claim } = allSteps(steps).find((step) => step.status === "failed" && !step.steps) ?? {};
  if (unanswered.includes(code) || claim?.kind === "comparison" && claim.reading.type === "ms") return "late";
  return unseen.includes(code) ? "unseen" : void 0;
}

// src/judge/scenario.ts
function isOwnExpectation(step) {
  return step.expectation && step.phase === "main" && !step.ofStub;
}
function blockerOf({ blockedBy, crash, busy, steps }) {
  if (!blockedBy && !crash && busy && timeoutIn(steps) === "late") {
    const reason = 'A step ran out of time on a machine that was too busy. Run fewer things at once, or raise "step-timeout".';
    return { kind: "environment", code: "runner-busy", reason, log: [] };
  }
  const hasFailed = failedStep(steps.filter(({ phase }) => phase !== "cleanup")) !== void 0;
  if (blockedBy || !crash || hasFailed) return blockedBy;
  return { kind: "environment", code: "app-crashed", reason: `${crash.how} during the scenario.`, log: crash.log };
}
function judgeSteps(attempt) {
  const blockedBy = blockerOf(attempt);
  if (blockedBy) return { verdict: "blocked", blockedBy };
  const { steps } = attempt;
  const setup = failedStep(steps.filter(({ phase }) => phase === "setup"));
  if (setup) {
    const reason = `Its set-up failed at line ${setup.line}${setup.file ? ` of ${setup.file}` : ""}: ${setup.text}`;
    return {
      verdict: "blocked",
      blockedBy: { kind: "environment", code: "setup-failed", reason, log: [setup.actual] }
    };
  }
  const held = steps.some((step) => isOwnExpectation(step) && step.status === "passed");
  const whole = allSteps(steps).every(({ status }) => status === "passed");
  const failed = allSteps(steps).some(({ status }) => status === "failed");
  return { verdict: failed ? "fail" : !held ? "not-verified" : whole ? "pass" : "partial", blockedBy: null };
}
function stepResult({ type: _type, claim, claimWithheld: _withheld, steps, ...step }) {
  if (steps) return { ...step, steps: steps.map(stepResult) };
  const isBudget = !step.expectation && claim?.kind === "comparison" && claim.operator === "is at most";
  return isBudget ? { ...step, budget: true } : step;
}
function judgeAttempt(record) {
  const { attempt, crash, durationMs, cuts, browser } = record;
  const stubbed = [...new Set(record.caveats?.flatMap(({ stub }) => stub ?? []))];
  const result = {
    attempt,
    ...judgeSteps(record),
    ...crash && { crash: crash.how },
    ...stubbed.length > 0 && { stubbed },
    steps: record.steps.map(stepResult),
    durationMs,
    cuts
  };
  if (!browser) return result;
  const pages = browser.pages.map(({ url, title, copy, views, sameAs }) => ({
    url,
    title,
    copy,
    views,
    ...sameAs && { sameAs }
  }));
  const errors = [...new Set(pageErrors(browser.console).map(({ text }) => text))].slice(0, 20);
  return { ...result, browser: { pages, navigations: browser.navigations, errors, files: browser.files } };
}
function judgeScenario(spec, scenario) {
  const { id, title, line, covers, replay } = scenario;
  const attempts = scenario.attempts.map(judgeAttempt);
  const failure = attempts.find(({ verdict }) => verdict === "fail");
  const unstarted = {
    attempt: 1,
    verdict: "not-verified",
    blockedBy: null,
    steps: [],
    durationMs: 0,
    cuts: []
  };
  const shown = failure ?? attempts.at(-1) ?? unstarted;
  const recovered = failure && attempts.some(({ verdict }) => verdict === "pass" || verdict === "partial");
  const used = scenario.attempts.flatMap(({ steps }) => allSteps(steps)).flatMap(({ type }) => type ?? []);
  return {
    spec,
    id,
    title,
    line,
    covers,
    replay,
    types: ["api", "db", "mail", "ui", "static"].filter((type) => used.includes(type)),
    ...shown,
    verdict: scenario.skipped !== void 0 ? "skipped" : recovered ? "flaky" : shown.verdict,
    attempts: attempts.filter((attempt) => attempt !== shown)
  };
}

export {
  judgingRules,
  allSteps,
  timeoutIn,
  isOwnExpectation,
  blockerOf,
  judgeSteps,
  judgeScenario
};
