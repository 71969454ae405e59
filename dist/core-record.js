// src/core/record.ts
function allSteps(steps) {
  return steps.flatMap((step) => [step, ...allSteps(step.steps ?? [])]);
}

export {
  allSteps
};
