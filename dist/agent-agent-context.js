import {
  runAttempt
} from "./run-browser-evidence.js";
import {
  noEvidence
} from "./run-step-runner.js";

// src/agent/agent-context.ts
async function rehearse({ run, environments }, spec, scenario) {
  const isPicture = ({ instruction }) => instruction?.kind === "screenshot";
  const quiet = { ...scenario, main: scenario.main.filter((step) => !isPicture(step)) };
  const job = { spec, specFolder: "rehearsal", fileName: "steps", scenario: quiet, budgets: {}, gathering: noEvidence };
  const record = await runAttempt({ ...run, onProgress: () => {
  } }, await environments.shared(), job, 1);
  run.signal.throwIfAborted();
  return record;
}

export {
  rehearse
};
