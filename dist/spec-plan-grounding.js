import {
  compilePattern
} from "./core-text-pattern-match.js";
import {
  require_http
} from "./node-http.js";
import {
  subjectForm,
  traitsOf
} from "./spec-read-step-list.js";
import {
  fillPattern,
  templateParts
} from "./steps-template.js";
import {
  plainNumber
} from "./core-text-quantity.js";
import {
  trimEnd
} from "./core-text-wording.js";
import {
  __toESM
} from "./bundler-helpers.js";

// src/spec/plan/grounding.ts
var import_node_http = __toESM(require_http(), 1);
var numberWords = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
var unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
function wordsOf(text) {
  return text.normalize("NFKC").toLowerCase().replace(unspaced, " $& ").replace(/(?<=\d),(?=\d{3}\b)/g, "").match(/\d+(?:\.\d+)*|[\p{L}\p{M}]+/gu) ?? [];
}
function hasWords(source, part) {
  return ` ${wordsOf(source).join(" ")} `.includes(` ${wordsOf(part).join(" ")} `);
}
var quotedTexts = (prose) => [...prose.matchAll(/["“]([^"“”]+)["”]/g)].map(([, text = ""]) => text);
var usualLimits = {
  CLS: ["0.1"],
  LCP: ["2.5s", "2500ms"],
  FCP: ["1.8s", "1800ms"],
  INP: ["200ms"],
  TTFB: ["800ms"]
};
var literalsOf = (text) => templateParts(text?.template ?? "").filter((part) => typeof part === "string");
var isBlank = (text) => text !== void 0 && text.template.trim() === "";
function cannotFail(instruction) {
  if (instruction.kind === "either") return instruction.alternatives.map(cannotFail).find(Boolean);
  if (instruction.kind === "tap-targets" && instruction.pixels < 2) return "every target is that large";
  if (instruction.kind === "state") {
    const { target, state } = instruction;
    const isAnyPage = target.by === "css" ? /^(html|body|:root|\*|div)$/.test(target.value.template.trim()) : target.by === "role" && /^(document|generic)$/.test(target.role);
    return state === "visible" && isAnyPage && !target.containing ? "every page has that element" : void 0;
  }
  if (instruction.kind !== "expect") return void 0;
  const {
    subject,
    comparison: { operator, value }
  } = instruction;
  const { type, mayBeMissing } = subjectForm(subject);
  const bound = Number.parseFloat(value?.template ?? "");
  if (subject.kind === "totp") return "it does not read the app";
  if (operator === "exists")
    return mayBeMissing && !("path" in subject && subject.path.template === "$") ? void 0 : "that subject always exists";
  if (operator === "contains" && (isBlank(value) || type === "url" && /^(\/|http|\$\{url\}\/?)$/.test(value?.template ?? "")))
    return "everything contains that";
  if (operator === "matches" && ["", "x", "0"].filter((sample) => matches(value, sample)).length > 1)
    return "that pattern matches anything";
  const floor = subject.kind === "status" ? 200 : 0;
  const isNumeric = type !== "json" && type !== "sql" && type !== "text" && type !== "decimal";
  if (isNumeric && (operator === "is at least" && bound <= floor || operator === "is over" && bound < floor))
    return "every value is that large";
  return subject.kind === "status" && /under|most/.test(operator) && bound >= 599 ? "every status is that small" : void 0;
}
function matches(pattern, sample) {
  try {
    return compilePattern(fillPattern(pattern?.template ?? "", () => ({ json: "value", typed: false }))).test(sample);
  } catch {
    return false;
  }
}
function isBesideThePoint(instruction, prose) {
  return /\b(the|is|are|and|shall|must|should)\b/i.test(prose) && traitsOf(instruction).topic?.test(prose) === false;
}
function isUncalledFor(instruction, specText) {
  const speaksOfIt = /\b(stub|mock|fail|error|down\b|unavailable|unreachable|offline|slow|time[sd]? ?out|loading|empty|5\d\d\b|declin|reject)/i;
  return traitsOf(instruction).pretends && !("service" in instruction) && !speaksOfIt.test(specText);
}
function claimedBy({ by, value, containing }) {
  const textInSelector = by === "css" ? [...value?.template.matchAll(/:(?:has-)?text[\w-]*\(([^)]{0,1000})\)/g) ?? []].map(([, text = ""]) => text) : [];
  return [...by === "css" || by === "testid" ? [] : literalsOf(value), ...literalsOf(containing), ...textInSelector];
}
function isConvention(subject, { operator, value }, quote) {
  const written = value?.template ?? "";
  const number = plainNumber(written);
  if (numberWords[number ?? -1] !== void 0 && hasWords(quote, numberWords[number ?? -1] ?? "")) return true;
  if (usualLimits[subject.kind]?.includes(written)) return /under|most/.test(operator) && !/\d/.test(quote);
  if (subject.kind === "status") {
    if (/\b[1-5]\d\d\b/.test(quote)) return false;
    const isClass = operator === "is at least" && [300, 400].includes(number ?? 0) || operator === "is under" && [300, 400, 500].includes(number ?? 0);
    return isClass || operator === "is" && (number === 200 || hasWords(quote, import_node_http.STATUS_CODES[written] ?? "?none"));
  }
  const { type } = subjectForm(subject);
  const countsOrFlags = type === "count" || type === "sql" || type === "json" || type === "share" || subject.kind === "exit-code";
  return countsOrFlags && /^(0%?|1|true|false|null)$/.test(written);
}
function expectedValues(instruction, quote) {
  if (instruction.kind === "either") return instruction.alternatives.flatMap((side) => expectedValues(side, quote));
  if (instruction.kind === "never") return claimedBy(instruction.target);
  if (instruction.kind === "position") return [instruction.target, instruction.other].flatMap(claimedBy);
  if (instruction.kind === "state")
    return /visible|hidden/.test(instruction.state) ? claimedBy(instruction.target) : [];
  if (instruction.kind === "tap-targets") return instruction.pixels === 44 ? [] : [String(instruction.pixels)];
  if (instruction.kind !== "expect") return [];
  const { subject, comparison } = instruction;
  const counted = "target" in subject && (subject.kind === "count" || comparison.value === void 0) ? claimedBy(subject.target) : [];
  if (isConvention(subject, comparison, quote)) return counted;
  const literals = literalsOf(comparison.value);
  if (comparison.operator === "matches") {
    const withoutSyntax = literals.join(" ").replace(/\\[a-zA-Z](\{[^}]{0,100}\})?|\[[^\]]{0,1000}\]|\{[\d,]*\}|\(\?[a-z:=!<]*/g, " ");
    return [...counted, ...wordsOf(withoutSyntax).filter((word) => !/^https?$/.test(word))];
  }
  const isMeasure = ["ms", "px", "share", "number"].includes(subjectForm(subject).type);
  return [...counted, ...literals.map((literal) => isMeasure ? trimEnd(literal, /[a-z%/]/i) : literal)];
}
function ungroundedValue(instruction, quote, inputs) {
  const isStatus = instruction.kind === "expect" && instruction.subject.kind === "status";
  const sources = isStatus ? [quote] : [quote, ...inputs];
  return expectedValues(instruction, quote).find(
    (value) => wordsOf(value).length > 0 && !sources.some((source) => hasWords(source, value))
  );
}
function droppedValue(prose, steps, whole) {
  const used = new Set(wordsOf(steps));
  const isUsed = (value) => whole ? hasWords(steps, value) : wordsOf(value).some((word) => used.has(word));
  const numbers = prose.replace(/^\s*\d+[.)]/, "").match(/(?<![\w.#/:-]|step |AC |WCAG )\d+(?:,\d{3})*(?:\.\d+)?(?=(?:ms|px|s)?(?![\w/:-]|\.\d))/gi) ?? [];
  return [...quotedTexts(prose), ...numbers].find((value) => wordsOf(value).length > 0 && !isUsed(value));
}

export {
  numberWords,
  wordsOf,
  hasWords,
  quotedTexts,
  cannotFail,
  isBesideThePoint,
  isUncalledFor,
  expectedValues,
  ungroundedValue,
  droppedValue
};
