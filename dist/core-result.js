// src/core/result.ts
function blockerFrom({ code, message, log }) {
  return { kind: code === "external" ? "external" : "environment", code, reason: message, log };
}
var severities = ["blocker", "critical", "major", "minor", "trivial"];
function isMajor({ severity }) {
  return severities.indexOf(severity) <= severities.indexOf("major");
}
function isFailure({ rule }) {
  return rule === "scenario" || rule === "test";
}
function failedStep(steps) {
  const step = steps.find(({ status }) => status === "failed");
  return (step?.steps && failedStep(step.steps)) ?? step;
}

export {
  blockerFrom,
  severities,
  isMajor,
  isFailure,
  failedStep
};
