import {
  breaksRules,
  marks
} from "./spec-variations.js";
import {
  projectBriefing
} from "./agent-briefing.js";
import {
  modelStep
} from "./agent-exploring-tools.js";
import {
  asData,
  converse,
  prompt,
  tool
} from "./agent-conversation.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./core-text-pattern-match.js";
import "./node-http.js";
import "./steps-locator.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import {
  originRefusal
} from "./steps-origin.js";
import "./steps-variables.js";
import {
  formOf,
  isExpectation,
  traitsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./core-text-quantity.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-json.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/agent/variation-proposer.ts
import * as z from "./vendor/zod.js";
var maxTurns = 3;
function proposeVariations(context, journey, steps, tried, pages) {
  const { run, model, project } = context;
  const most = run.config.discovery["model-variations"];
  const refusal = (step) => {
    const { instruction, text } = step;
    if (!instruction) return `"${text}" is not a step.`;
    const { timed, writtenBy } = traitsOf(instruction);
    const isOfTester = timed || writtenBy !== "anyone" || formOf(instruction)?.group === "Command";
    if (isExpectation(instruction) || instruction.kind === "manual" || isOfTester)
      return `"${text}" is no action of a user.`;
    if (/[\w}]@(?![\w.-]*\.test\b)[\w-]+\./.test(text))
      return `"${text}" has an address outside the test inbox. Use \${email}.`;
    const isTheJourneys = steps.some((own) => own.text === text);
    return breaksRules(step, journey.rules) && !isTheJourneys ? `"${text}" breaks the journey's rules.` : originRefusal(step, run.config.vars)?.concat(".");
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
    system: [prompt("vary", run.config), projectBriefing(context)],
    opening: opening.join("\n\n"),
    tools: [submit],
    maxTurns
  });
}
export {
  proposeVariations
};
