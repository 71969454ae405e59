import {
  Explorer
} from "./agent-explorer.js";
import {
  modelStep
} from "./agent-exploring-tools.js";
import {
  asData,
  converse,
  prompt,
  tool
} from "./agent-conversation.js";
import "./evidence-transcript.js";
import {
  trial
} from "./run-trial.js";
import "./spec-lint-lint.js";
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
  stepsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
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
import "./core-text-wording.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/agent/repair.ts
import { isDeepStrictEqual } from "node:util";
import * as z from "./vendor/zod.js";
var withoutTarget = ({ instruction }) => instruction && "target" in instruction && { ...instruction, target: void 0 };
function movedAction(scenario, attempt) {
  const index = attempt?.steps.findIndex(({ status }) => status === "failed") ?? -1;
  const record = attempt?.steps[index];
  const moved = record?.compiled && !record.expectation && (record.code === "no-match" || record.code === "several-matches");
  const step = moved ? stepsOf(scenario)[index] : void 0;
  return step && withoutTarget(step) ? step : void 0;
}
async function proposeRepair(context, spec, scenario, broken) {
  const { run, build, model } = context;
  const explorer = new Explorer(build, spec);
  const steps = stepsOf(scenario);
  let page;
  try {
    await explorer.run(
      steps.slice(0, steps.indexOf(broken)).filter(({ instruction }) => instruction?.kind !== "screenshot")
    );
    page = await explorer.outline();
  } finally {
    await explorer.reset();
  }
  if (page === void 0) return void 0;
  const input = z.object({
    step: z.string().optional().describe("The same action with a new target. Leave it out if the page has nothing that does the job")
  });
  const propose = tool(
    "propose_repair",
    "Gives your answer.",
    input,
    async ({ step }) => {
      if (!step) return { value: void 0 };
      const repaired = modelStep(step, spec, broken.line);
      if (!isDeepStrictEqual(withoutTarget(repaired), withoutTarget(broken)))
        return { error: true, says: "Only the target may change." };
      const swap = (list) => list.map((old) => old === broken ? repaired : old);
      const swapped = { setup: swap(scenario.setup), main: swap(scenario.main), cleanup: swap(scenario.cleanup) };
      const record = await trial({ ...scenario, ...swapped }, { build, spec });
      const tried = record.steps.find(({ text }) => text === repaired.text);
      if (tried?.status !== "passed")
        return { error: true, says: asData("app", `That could not be done: ${tried?.actual}`) };
      return {
        value: {
          spec,
          id: scenario.id,
          line: broken.line,
          from: broken.text,
          to: repaired.text,
          passes: judgeSteps(record).verdict === "pass"
        }
      };
    }
  );
  const opening = `The line of the spec:
${asData("spec", broken.compiled?.from ?? "")}

The action that failed: ${broken.text}

${asData("app", page)}`;
  return converse(model, run.redactor, {
    system: [prompt("repair", run.config)],
    opening,
    tools: [propose],
    maxTurns: 3
  });
}
export {
  movedAction,
  proposeRepair
};
