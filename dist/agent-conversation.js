import {
  ModelError
} from "./model-failure.js";
import {
  forms,
  subjectForms
} from "./spec-read-step-list.js";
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

export {
  prompt,
  testStandards,
  asData,
  tool,
  converse
};
