import {
  Explorer
} from "./agent-explorer.js";
import {
  rehearse
} from "./agent-agent-context.js";
import {
  asData,
  converse,
  modelStep,
  prompt,
  tool
} from "./agent-exploring-tools.js";
import "./run-browser-evidence.js";
import "./run-mishaps.js";
import "./spec-lint.js";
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
import "./steps-forms.js";
import "./model-failure.js";
import "./core-result.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/agent/repair.ts
import { isDeepStrictEqual } from "node:util";
import * as z from "./vendor/zod.js";
var withoutTarget = ({ instruction }) => instruction && "target" in instruction && { ...instruction, target: void 0 };
function movedAction(scenario, attempt) {
  const index = attempt?.steps.findIndex(({ status }) => status === "failed") ?? -1;
  const record = attempt?.steps[index];
  const moved = record?.compiled && !record.expectation && /^Nothing visible matches|elements where one is needed/.test(record.actual);
  const step = moved ? stepsOf(scenario)[index] : void 0;
  return step && withoutTarget(step) ? step : void 0;
}
async function proposeRepair(context, spec, scenario, broken) {
  const { run, environments, model } = context;
  const explorer = new Explorer(run, environments, spec);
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
      const record = await rehearse(context, spec, {
        ...scenario,
        setup: swap(scenario.setup),
        main: swap(scenario.main),
        cleanup: swap(scenario.cleanup)
      });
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
