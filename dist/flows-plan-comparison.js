import {
  print,
  printJson
} from "./cli-output.js";
import {
  compileScenario
} from "./agent-plan-experiments.js";
import "./agent-briefing.js";
import "./judge-reported-symptom.js";
import "./agent-explorer.js";
import "./agent-exploring-tools.js";
import "./agent-conversation.js";
import {
  Planning
} from "./flows-plan-planning.js";
import "./evidence-plan-store.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan-file.js";
import {
  applyPlan
} from "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import {
  trial
} from "./run-trial.js";
import "./spec-lint-lint.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-traffic-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  isExpectation,
  stepsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./run-cancellation.js";
import "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-json.js";
import {
  inert
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/cli/plan-comparison.ts
import { diffArrays } from "./vendor/diff.js";

// src/flows/plan/comparison.ts
function comparePlans(options) {
  return withRun(options, async (open) => {
    const { run, prepared, model, build, project } = open;
    const planning = new Planning(open, prepared.specs, { committedPlansOnly: true });
    const scenarios = [];
    for (const spec of prepared.specs) {
      const play = async (scenario, by) => {
        const { verdict } = judgeSteps(await trial(scenario, { build, spec: spec.path, fresh: true }));
        return { model: by, verdict, steps: stepsOf(scenario).map(({ text }) => text) };
      };
      for (const written of spec.scenarios.filter((scenario) => prepared.isSelected(spec, scenario))) {
        const { plan, scenario: golden } = await planning.stepsFor(spec, written);
        if (!plan) continue;
        run.onProgress({ type: "stage", text: `Compiling ${written.id} again` });
        const again = await compileScenario(open, spec, written, []);
        const { compiled: fresh } = applyPlan(spec, written, again.plan, project);
        const [committed, compiled] = [await play(golden, plan.model), await play(fresh, model.name)];
        const checks = ({ main }, prose2) => main.filter((step) => step.compiled?.from === prose2 && isExpectation(step.instruction)).length;
        const prose = new Set(golden.main.flatMap((step) => step.compiled?.from ?? []));
        const checkedLess = [...prose].filter((line) => checks(fresh, line) < checks(golden, line));
        const agrees = committed.verdict === compiled.verdict && checkedLess.length === 0;
        scenarios.push({ spec: spec.path, id: written.id, committed, compiled, checkedLess, agrees });
      }
    }
    if (scenarios.length === 0)
      throw InputError.at({}, 'There is no current plan to compare with. Run "proofgate plan" first.');
    return run.redactor.data({ scenarios, usage: model.usage });
  });
}

// src/cli/plan-comparison.ts
async function compareCommand(options, json) {
  const comparison = await comparePlans(options);
  const lines = comparison.scenarios.flatMap(({ id, committed, compiled, checkedLess, agrees }) => [
    `${id} ${agrees ? "agrees" : "differs"}: ${committed.verdict} as committed (${committed.model}), ${compiled.verdict} as compiled now (${compiled.model})`,
    ...checkedLess.map((line) => `  fewer expectations for: ${line}`),
    ...diffArrays(committed.steps, compiled.steps).flatMap(
      ({ added, removed, value }) => added || removed ? value.map((step) => `  ${added ? "+" : "-"} ${step}`) : []
    )
  ]);
  print(json ? process.stderr : process.stdout, lines.map(inert));
  if (json) printJson(comparison);
  if (comparison.scenarios.some(({ committed }) => committed.verdict === "blocked")) return exitCode.blocked;
  return comparison.scenarios.every(({ agrees }) => agrees) ? exitCode.ok : exitCode.fail;
}
export {
  compareCommand
};
