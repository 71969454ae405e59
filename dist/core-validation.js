// src/core/validation.ts
var outcomes = [
  "bug-confirmed",
  "cannot-reproduce",
  "needs-manual-test",
  "environment-problem",
  "awaiting-approval"
];
var testRuns = 3;

export {
  outcomes,
  testRuns
};
