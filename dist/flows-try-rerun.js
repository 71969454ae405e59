import {
  skipReason
} from "./flows-shared-skip.js";
import {
  Planning
} from "./flows-plan-planning.js";
import {
  learnWrittenCredentials,
  preflight
} from "./flows-shared-preflight.js";
import {
  trial
} from "./run-trial.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import {
  expanded
} from "./spec-journey.js";
import {
  failedStep
} from "./core-result.js";
import {
  stepsOf
} from "./spec-read-step-list.js";

// src/flows/try/rerun.ts
async function currentScenarios(open, selection) {
  const { run } = open;
  const prepared = preflight({ ...selection, config: run.config });
  open.project = prepared.project;
  run.journeys = prepared.project.journeys;
  learnWrittenCredentials(run.redactor, prepared);
  const planning = new Planning(open, prepared.specs, { committedPlansOnly: true });
  const found = [];
  for (const spec of prepared.specs) {
    const isDue = (one) => prepared.isSelected(spec, one) && !prepared.added.has(one) && !skipReason(one, /* @__PURE__ */ new Date());
    for (const written of spec.scenarios.filter(isDue)) {
      const { scenario } = await planning.stepsFor(spec, written);
      const budgets = { ...run.config.budgets, ...spec.budgets };
      const lines = expanded(stepsOf(scenario), run.journeys).map(({ text, block }) => [text, block]);
      found.push({
        spec: spec.path,
        scenario,
        budgets,
        fingerprint: JSON.stringify([spec.path, lines, stepsOf(scenario).map(({ text }) => text), budgets])
      });
    }
  }
  return found;
}
async function rerun({ build, run }, { spec, scenario, budgets }, fresh) {
  const record = await trial(scenario, { build, spec, budgets, fresh, announced: true });
  const { verdict, blockedBy } = judgeSteps(record);
  if (record.steps.some(({ type }) => type === "ui")) run.drivers.browser.expectSessions(1);
  const unexecuted = record.steps.find(({ status }) => status === "prose");
  return run.redactor.data({
    spec,
    id: scenario.id,
    verdict,
    reason: blockedBy?.reason ?? failedStep(record.steps)?.actual ?? unexecuted?.actual,
    steps: record.steps.map(({ text, line, status, expected, actual }) => ({ text, line, status, expected, actual }))
  });
}

export {
  currentScenarios,
  rerun
};
