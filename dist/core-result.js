// src/core/result.ts
function failedStep(steps) {
  const step = steps.find(({ status }) => status === "failed");
  return (step?.steps && failedStep(step.steps)) ?? step;
}

export {
  failedStep
};
