// src/core/result.ts
var severities = ["blocker", "critical", "major", "minor", "trivial"];
function isMajor({ severity }) {
  return severities.indexOf(severity) <= severities.indexOf("major");
}
function failedStep(steps) {
  const step = steps.find(({ status }) => status === "failed");
  return (step?.steps && failedStep(step.steps)) ?? step;
}

export {
  severities,
  isMajor,
  failedStep
};
