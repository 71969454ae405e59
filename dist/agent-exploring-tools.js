import {
  asData,
  tool
} from "./agent-conversation.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  describeLocator
} from "./steps-locator.js";
import {
  Cursor,
  isExpectation,
  parseStep
} from "./spec-read-step-list.js";
import {
  target,
  tokenize
} from "./steps-literals.js";

// src/agent/exploring-tools.ts
import * as z from "./vendor/zod.js";
var maxScreenshots = 8;
function modelStep(text, file, line = 1) {
  return parseStep({ text: text.replace(/\s*[\r\n]\s*/g, " "), file, line, column: 1, origin: "model" });
}
function readLocator(text) {
  const tokenized = tokenize(text);
  const cursor = new Cursor("tokens" in tokenized ? tokenized.tokens : []);
  const target2 = target.read(cursor);
  return target2 && !cursor.next ? describeLocator(target2, "see", () => ({ json: "", typed: false })) : void 0;
}
function refusal(step, project) {
  const { instruction, text } = step;
  if (!instruction) return `"${text}" is not a step. ${step.hint?.message ?? "Use one of the forms."}`;
  if (isExpectation(instruction)) return `"${text}": expectations are not tried. To test a target or a path, Save it.`;
  if (instruction.kind === "screenshot" || instruction.kind === "manual") return `"${text}" is of no use here.`;
  const unknown = lintSteps([step], project).find(({ code }) => code === "unknown-name" || code === "bad-value");
  return unknown?.message;
}
function exploringTools(explorer, spec, project) {
  let screenshots = 0;
  return [
    tool(
      "try_steps",
      "Runs steps on the live app, from where the last ones left off, until one fails. Shows what each found, and then the page, or what has changed on it. No Expect steps.",
      z.object({
        steps: z.array(z.string()).min(1).max(40),
        start_over: z.boolean().optional().describe("First drop the browser, cookies and variables. The app keeps what its server stores")
      }),
      async ({ steps: lines, start_over: startOver }) => {
        const steps = lines.map((line) => modelStep(line, spec));
        const refusals = steps.flatMap((step) => refusal(step, project) ?? []);
        if (refusals.length) return { error: true, says: `Nothing was run.
${refusals.join("\n")}` };
        if (startOver) await explorer.reset();
        const records = await explorer.run(steps);
        const usedPage = records.some(
          ({ type, steps: inner }) => type === "ui" || inner?.some((step) => step.type === "ui")
        );
        const page = usedPage && await explorer.outline({ changesOnly: true });
        const seen = [explorer.describe(records), ...explorer.newErrors(), page];
        return { says: asData("app", seen.filter(Boolean).join("\n\n")) };
      }
    ),
    tool(
      "look",
      "Shows the current page: its accessibility tree, or a screenshot.",
      z.object({
        within: z.string().optional().describe("A target, such as main or css `#list`"),
        screenshot: z.boolean().optional()
      }),
      async ({ within, screenshot }) => {
        const scope = within === void 0 ? void 0 : readLocator(within);
        if (within !== void 0 && !scope) return { error: true, says: `"${within}" is not a target.` };
        if (screenshot && screenshots++ >= maxScreenshots)
          return { error: true, says: "No more screenshots. Use the tree." };
        const seen = await (screenshot ? explorer.screenshot() : explorer.outline({ scope }));
        if (seen === void 0) return { error: true, says: "No page is open. Try an Open step first." };
        return { says: typeof seen === "string" ? asData("app", seen) : [{ type: "picture", png: seen }] };
      }
    ),
    tool(
      "database_schema",
      "Lists the database's tables and columns.",
      z.object({ table: z.string().optional().describe("Only tables with this in their name") }),
      async ({ table = "" }) => ({ says: asData("app", await explorer.schema(table)) })
    ),
    tool("inbox", "Lists the mail that the app has sent since you last started over.", z.object({}), async () => ({
      says: asData("app", await explorer.inbox())
    }))
  ];
}

export {
  modelStep,
  readLocator,
  exploringTools
};
