import {
  lineOf,
  plainText,
  readOutline
} from "./spec-read-markdown-blocks.js";
import "./core-text-wording.js";
import "./core-errors.js";
import "./bundler-helpers.js";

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
export {
  rulesIn
};
