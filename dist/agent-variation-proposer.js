import {
  breaksRules,
  marks
} from "./spec-variations.js";
import {
  projectBriefing
} from "./agent-briefing.js";
import {
  asData,
  converse,
  modelStep,
  prompt,
  tool
} from "./agent-exploring-tools.js";
import "./steps-print.js";
import "./spec-plan.js";
import {
  lintSteps
} from "./spec-lint.js";
import "./spec-plan-file.js";
import {
  refusalOf
} from "./run-step-runner.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./probes-http.js";
import "./probes-proxy-tunnel.js";
import "./node-http.js";
import "./probes-cookies.js";
import "./steps-on-device.js";
import "./core-loopback.js";
import "./probes-body.js";
import {
  isExpectation
} from "./steps-forms.js";
import "./model-failure.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  oneLine,
  shorten
} from "./core-wording.js";
import "./core-device.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/agent/variation-proposer.ts
import * as z from "./vendor/zod.js";
var maxTurns = 3;
function proposeVariations(context, journey, steps, tried, pages) {
  const { run, model, project } = context;
  const most = run.config.discovery["model-variations"];
  const refusal = (step) => {
    const { instruction, text } = step;
    if (!instruction) return `"${text}" is not a step.`;
    if (isExpectation(instruction) || /^(manual|load|run|use-region)$/.test(instruction.kind))
      return `"${text}" is no action of a user.`;
    if (/[\w}]@(?![\w.-]*\.test\b)[\w-]+\./.test(text))
      return `"${text}" has an address outside the test inbox. Use \${email}.`;
    const isTheJourneys = steps.some((own) => own.text === text);
    return breaksRules(step, journey.rules) && !isTheJourneys ? `"${text}" breaks the journey's rules.` : refusalOf(run.config, step);
  };
  const submit = tool(
    "submit_variations",
    "Submits the variations. Code runs each from the start, and decides whether anything is wrong.",
    z.object({
      variations: z.array(z.object({ name: z.string(), steps: z.array(z.string()).min(1).max(40) })).max(most)
    }),
    async ({ variations }) => {
      const value = variations.map(({ name, steps: lines }) => {
        const own = lines.map((line) => modelStep(line, journey.file));
        return { name: shorten(oneLine(name), 80), family: "model", isValid: false, steps: own };
      });
      const problems = value.flatMap(({ steps: own }) => [
        ...own.flatMap((step) => refusal(step) ?? []),
        ...lintSteps(own, project).flatMap(({ severity, message }) => severity === "error" ? message : [])
      ]);
      return problems.length ? { error: true, says: `Mend these and submit again:
- ${problems.join("\n- ")}` } : { value };
    }
  );
  const told = [
    `${journey.name}: ${journey.description}`,
    ...steps.map(({ text }, index) => `${index + 1}. ${text}`),
    `Rules: ${journey.rules || "none"}`
  ];
  const opening = [
    asData("spec", told.join("\n")),
    `The pages on its way:
${asData("app", pages.join("\n\n"))}`,
    `Code already tries:
${tried.map(({ name }) => `- ${name}`).join("\n")}`,
    `To have code follow a value, put it between "${marks.start}" and "${marks.end}". Submit at most ${most} variations.`
  ];
  return converse(model, run.redactor, {
    ...{ system: [prompt("vary", run.config), projectBriefing(context)], opening: opening.join("\n\n") },
    ...{ tools: [submit], maxTurns }
  });
}
export {
  proposeVariations
};
