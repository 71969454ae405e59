import {
  print,
  printJson
} from "./cli-output.js";
import {
  compileScenario
} from "./agent-planner.js";
import "./agent-briefing.js";
import "./judge-reported-symptom.js";
import "./agent-explorer.js";
import {
  rehearse
} from "./agent-agent-context.js";
import "./agent-exploring-tools.js";
import {
  Planning
} from "./flows-planning.js";
import {
  withRun
} from "./flows-open-run.js";
import "./evidence-plan-store.js";
import "./flows-lint.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import "./spec-journey.js";
import "./core-cache-folder.js";
import {
  applyPlan
} from "./spec-plan.js";
import "./run-browser-evidence.js";
import "./run-mishaps.js";
import "./spec-lint.js";
import "./spec-plan-file.js";
import "./run-step-sequence.js";
import "./run-step-runner.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import "./evidence-transcript.js";
import "./judge-audits-vitals.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import {
  stepsOf
} from "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./probes-http.js";
import "./app-ports.js";
import "./probes-proxy-tunnel.js";
import "./node-http.js";
import "./probes-cookies.js";
import "./steps-on-device.js";
import "./core-loopback.js";
import "./probes-body.js";
import {
  isExpectation
} from "./steps-forms.js";
import "./model-model.js";
import "./model-failure.js";
import "./core-environment-variables.js";
import "./core-result.js";
import "./app-machine-fault.js";
import "./config-services.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  inert
} from "./core-wording.js";
import "./core-device.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  InputError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/plan-comparison.ts
import { diffArrays } from "./vendor/diff.js";

// src/flows/plan-comparison.ts
function comparePlans(options) {
  return withRun(options, async (open) => {
    const { run, prepared, model, environments, project } = open;
    const planning = new Planning(open, prepared.specs, { committedPlansOnly: true });
    const scenarios = [];
    for (const spec of prepared.specs) {
      const play = async (scenario, by) => {
        await environments.stopShared();
        const { verdict } = judgeSteps(await rehearse(open, spec.path, scenario));
        return { model: by, verdict, steps: stepsOf(scenario).map(({ text }) => text) };
      };
      for (const written of spec.scenarios.filter((scenario) => prepared.isSelected(spec, scenario))) {
        const { plan, scenario: golden } = await planning.stepsFor(spec, written);
        if (!plan) continue;
        run.onProgress({ type: "stage", text: `Compiling ${written.id} again` });
        const { compiled: fresh } = applyPlan(
          spec,
          written,
          await compileScenario(open, spec, spec.text, written),
          project
        );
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
