import {
  withoutComments
} from "./github-body-text.js";
import {
  lineOf,
  plainText,
  readOutline
} from "./spec-read-markdown-blocks.js";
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

// src/spec/triage-rules.ts
var outOfScope = /\b(out[ -]of[ -]scope|not in scope|non-goals)\b/i;
function rulesIn(markdown, file) {
  const { root } = readOutline(markdown, file);
  const named = sectionsNamed(root);
  return (named.length ? named : [root]).flatMap(blocksOf).flatMap(passagesOf).map((node) => ({ text: plainText(node), file, line: lineOf(node) })).filter(({ text }) => text && !text.endsWith(":"));
}
function sectionsNamed(section) {
  const below = section.sections.flatMap(sectionsNamed);
  return below.length || !outOfScope.test(section.title) ? below : [section];
}
function blocksOf({ blocks, sections }) {
  return [...blocks, ...sections.flatMap(blocksOf)];
}
function passagesOf(block) {
  if (block.type === "list") return block.children;
  if (block.type === "table") return block.children.slice(1);
  return block.type === "paragraph" || block.type === "blockquote" ? [block] : [];
}

// src/flows/triage/rules.ts
var maxLength = 3e4;
function loadRules({ root, triage }) {
  const file = path.resolve(root, triage.rules ?? "qa/triage.md");
  if (triage.rules === void 0 && !fs.existsSync(file)) return void 0;
  const markdown = withoutComments(readTextFile(file, "rules"));
  if (markdown.length > maxLength)
    throw InputError.at({ file: displayPath(file) }, "The rules are over 30,000 characters. Shorten them.");
  return { markdown, citable: rulesIn(markdown, path.relative(root, file).replaceAll(path.sep, "/")) };
}

export {
  loadRules
};
