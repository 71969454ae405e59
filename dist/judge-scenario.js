import {
  allSteps
} from "./core-record.js";
import {
  pageErrors
} from "./judge-audits-console.js";
import {
  failedStep
} from "./core-result.js";

// src/judge/scenario.ts
function isOwnExpectation(step) {
  return step.expectation && step.phase === "main";
}
function judgeSteps(attempt) {
  if (attempt.blockedBy) return { verdict: "blocked", blockedBy: attempt.blockedBy };
  const { steps } = attempt;
  const setup = failedStep(steps.filter(({ phase }) => phase === "setup"));
  if (setup) {
    const reason = `Its set-up failed at line ${setup.line}${setup.file ? ` of ${setup.file}` : ""}: ${setup.text}`;
    return { verdict: "blocked", blockedBy: { kind: "environment", reason, log: [setup.actual] } };
  }
  const held = steps.some((step) => isOwnExpectation(step) && step.status === "passed");
  const whole = allSteps(steps).every(({ status }) => status === "passed");
  const failed = allSteps(steps).some(({ status }) => status === "failed");
  return { verdict: failed ? "fail" : !held ? "not-verified" : whole ? "pass" : "partial", blockedBy: null };
}
function stepResult({ type: _type, claim: _claim, claimWithheld: _withheld, steps, ...step }) {
  return steps ? { ...step, steps: steps.map(stepResult) } : step;
}
function judgeAttempt(record) {
  const { attempt, durationMs, cuts, browser } = record;
  const result = { attempt, ...judgeSteps(record), steps: record.steps.map(stepResult), durationMs, cuts };
  if (!browser) return result;
  const pages = browser.pages.map(({ url, title, copy, views, sameAs }) => ({
    ...{ url, title, copy, views },
    ...sameAs && { sameAs }
  }));
  const errors = [...new Set(pageErrors(browser.console).map(({ text }) => text))].slice(0, 20);
  return { ...result, browser: { pages, navigations: browser.navigations, errors, files: browser.files } };
}
function judgeScenario(spec, scenario) {
  const { id, title, line, covers, replay } = scenario;
  const attempts = scenario.attempts.map(judgeAttempt);
  const failure = attempts.find(({ verdict }) => verdict === "fail");
  const unrun = {
    attempt: 1,
    verdict: "not-verified",
    blockedBy: null,
    steps: [],
    durationMs: 0,
    cuts: []
  };
  const shown = failure ?? attempts.at(-1) ?? unrun;
  const recovered = failure && attempts.some(({ verdict }) => verdict === "pass" || verdict === "partial");
  const used = scenario.attempts.flatMap(({ steps }) => allSteps(steps)).flatMap(({ type }) => type ?? []);
  return {
    ...{ spec, id, title, line, covers, replay },
    types: ["api", "db", "mail", "ui", "static"].filter((type) => used.includes(type)),
    ...shown,
    verdict: scenario.skipped !== void 0 ? "skipped" : recovered ? "flaky" : shown.verdict,
    attempts: attempts.filter((attempt) => attempt !== shown)
  };
}

export {
  isOwnExpectation,
  judgeSteps,
  judgeScenario
};
