import {
  withoutComments
} from "./github-body-text.js";
import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/triage/rules.ts
import fs from "node:fs";
import path from "node:path";
var maxLength = 3e4;
async function loadRules({ root, triage }) {
  const file = path.resolve(root, triage.rules ?? "qa/triage.md");
  if (triage.rules === void 0 && !fs.existsSync(file)) return void 0;
  const markdown = withoutComments(readTextFile(file, "rules"));
  if (markdown.length > maxLength)
    throw InputError.at({ file: displayPath(file) }, "The rules are over 30,000 characters. Shorten them.");
  const { rulesIn } = await import("./spec-triage-rules.js");
  return { markdown, citable: rulesIn(markdown, path.relative(root, file).replaceAll(path.sep, "/")) };
}

export {
  loadRules
};
