import {
  allSteps
} from "./judge-scenario.js";
import {
  failedStep
} from "./core-result.js";
import {
  shorten
} from "./core-text-wording.js";

// src/judge/red.ts
function commandsOf({ steps }) {
  return allSteps(steps).filter(({ phase }) => phase === "main").flatMap(({ exhibits }) => exhibits.filter((exhibit) => exhibit.kind === "command"));
}
function whyNotRed(attempt) {
  const { verdict, blockedBy, steps, crash } = attempt;
  const step = failedStep(steps);
  if (verdict === "pass") return "it is already green";
  if (verdict === "flaky") return "it fails only sometimes";
  if (verdict === "skipped") return "it is skipped";
  if (blockedBy) return `it could not be checked. ${blockedBy.reason.replace(/\.$/, "")}`;
  if (!step) return "it has prose, a manual step or no expectation, so nothing in it could fail";
  if (crash) return "the app crashed";
  if (step.code === "several-matches" || step.code === "command-timeout") return shorten(step.actual, 200);
  const { exitCode = 0, loadFailure, tests } = commandsOf(attempt).at(-1) ?? {};
  if (exitCode === 0) return void 0;
  if (loadFailure) return `its command did not get as far as a test: ${shorten(loadFailure, 200)}`;
  if (exitCode === null || exitCode >= 126) return "its command could not be run, or was killed";
  return tests && tests.failed === 0 ? `its command failed, but ${tests.runner} reports no failed test` : void 0;
}

export {
  commandsOf,
  whyNotRed
};
