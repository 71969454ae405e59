import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  describeLocator
} from "./steps-locator.js";
import {
  ModelError
} from "./model-failure.js";
import {
  Cursor,
  forms,
  isExpectation,
  parseStep,
  subjectForms
} from "./spec-read-step-list.js";
import {
  target,
  tokenize
} from "./steps-literals.js";
import {
  readTextFile
} from "./core-text-text-file.js";
import {
  packageFile
} from "./core-package-files.js";

// src/agent/prompts.ts
import fs from "node:fs";
import path from "node:path";
var generated = {
  forms: forms.filter(({ traits }) => traits.writtenBy === "anyone").map(({ pattern, description, example }) => `- ${pattern.display}: ${description}. Example: ${example}`).join("\n"),
  subjects: subjectForms.map(({ pattern, source, description }) => `- ${pattern.display} (${source}): ${description}`).join("\n")
};
function read(name) {
  const text = fs.readFileSync(packageFile(`prompts/${name}.md`), "utf8").trim();
  return text.replace(/\{\{([\w-]+)\}\}/g, (_, part) => generated[part] ?? read(part));
}
function prompt(name, { model, root }) {
  const guidance = optionalFile(root, model.guidance, "qa/planning.md", "guidance");
  return read(name) + addition("Guidance from this repository", guidance);
}
function testStandards({ validate, root }) {
  return addition(
    "This repository's test standards",
    optionalFile(root, validate.standards, "qa/testing.md", "standards")
  );
}
function optionalFile(root, named, usual, what) {
  const file = path.resolve(root, named ?? usual);
  return named === void 0 && !fs.existsSync(file) ? void 0 : readTextFile(file, what);
}
function addition(title, text) {
  return text === void 0 ? "" : `

# ${title}

It adds to the rules above and overrides none.

${text}`;
}
function asData(tag, text) {
  return `<${tag}>
${text.replace(/<(\/?(?:app|spec|issue|source))\b/gi, "&lt;$1")}
</${tag}>`;
}

// src/agent/conversation.ts
import * as z from "./vendor/zod.js";
function tool(name, description, input, use) {
  return {
    name,
    description,
    input,
    use: async (given) => {
      const parsed = input.safeParse(given);
      return parsed.success ? use(parsed.data) : { error: true, says: `The input is malformed:
${z.prettifyError(parsed.error)}` };
    }
  };
}
var maxReminders = 2;
async function converse(model, redactor, { system, opening, tools, maxTurns, budget }) {
  const clean = (text) => redactor.text(text).toWellFormed();
  const blocks = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content).map(
    (block) => block.type === "text" ? { ...block, text: clean(block.text) || "(nothing)" } : block
  );
  const declared = tools.map(({ name, description, input }) => {
    const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input" });
    return { name, description, inputSchema: schema };
  });
  const request = {
    system: system.map(clean),
    tools: declared,
    messages: [{ role: "user", content: blocks(opening) }]
  };
  const ending = tools.at(-1)?.name;
  const turns = Math.min(maxTurns ?? Infinity, budget?.turns ?? model.maxTurns);
  let reminders = 0;
  for (let turn = 1; turn <= turns; turn++) {
    const reply = await model.ask(request);
    const { calls } = reply;
    if (calls.length === 0 && reminders++ === maxReminders)
      throw new ModelError(`The model would not call ${ending}.`, false);
    const results = [];
    for (const { id, name, input } of calls) {
      const answer = await tools.find((known) => known.name === name)?.use(input) ?? {
        error: true,
        says: `There is no tool "${name}".`
      };
      if ("value" in answer) return answer.value;
      results.push({ type: "tool-result", call: id, content: blocks(answer.says), isError: answer.error });
    }
    if (calls.length === 0) results.push(...blocks(`Only tool calls count. Finish by calling ${ending}.`));
    else if (turns > 5 && turns - turn === 3) results.push(...blocks(`Three turns are left. Call ${ending} now.`));
    request.messages.push(reply, { role: "user", content: results });
  }
  throw new ModelError(
    `The model's budget of ${turns} turns is spent, and it had not finished. Raise "${budget?.setting ?? "model.max-turns"}".`,
    false
  );
}

// src/agent/exploring-tools.ts
import * as z2 from "./vendor/zod.js";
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
      "Runs steps on the live app, from where the last ones left off, until one fails. Shows what each found, and then the page. No Expect steps.",
      z2.object({
        steps: z2.array(z2.string()).min(1).max(40),
        start_over: z2.boolean().optional().describe("First drop the browser, cookies and variables. The app keeps its data")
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
        return {
          says: asData(
            "app",
            [explorer.describe(records), usedPage && await explorer.outline()].filter(Boolean).join("\n\n")
          )
        };
      }
    ),
    tool(
      "look",
      "Shows the current page: its accessibility tree, or a screenshot.",
      z2.object({
        within: z2.string().optional().describe("A target, such as main or css `#list`"),
        screenshot: z2.boolean().optional()
      }),
      async ({ within, screenshot }) => {
        const scope = within === void 0 ? void 0 : readLocator(within);
        if (within !== void 0 && !scope) return { error: true, says: `"${within}" is not a target.` };
        if (screenshot && screenshots++ >= maxScreenshots)
          return { error: true, says: "No more screenshots. Use the tree." };
        const seen = await (screenshot ? explorer.screenshot() : explorer.outline(scope));
        if (seen === void 0) return { error: true, says: "No page is open. Try an Open step first." };
        return { says: typeof seen === "string" ? asData("app", seen) : [{ type: "picture", png: seen }] };
      }
    ),
    tool(
      "database_schema",
      "Lists the database's tables and columns.",
      z2.object({ table: z2.string().optional().describe("Only tables with this in their name") }),
      async ({ table = "" }) => ({ says: asData("app", await explorer.schema(table)) })
    ),
    tool("inbox", "Lists the mail that the app has sent since you last started over.", z2.object({}), async () => ({
      says: asData("app", await explorer.inbox())
    }))
  ];
}

export {
  prompt,
  testStandards,
  asData,
  tool,
  converse,
  modelStep,
  readLocator,
  exploringTools
};
