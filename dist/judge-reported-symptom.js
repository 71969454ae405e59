import {
  allSteps
} from "./judge-scenario.js";
import {
  require_http
} from "./node-http.js";
import {
  subjectOf,
  targetOf
} from "./spec-read-step-list.js";
import {
  templateParts
} from "./steps-template.js";
import {
  __toESM
} from "./bundler-helpers.js";

// src/judge/reported-symptom.ts
var import_node_http = __toESM(require_http(), 1);
function isUnanswerable({ code, claim }) {
  return claim === void 0 || code === "several-matches" || code === "no-column";
}
function foundNothing(instruction, { claim, code }) {
  if (!claim) return instruction.kind === "wait-email" && code === "no-match";
  if (claim.kind === "either") return code === "no-match";
  if (claim.kind === "state") return claim.elements.length === 0;
  if (claim.kind === "offences") return claim.foundNothing === true;
  const subject = subjectOf(instruction);
  const isCountOfNamed = claim.reading.type === "count" && subject?.kind !== "row-count";
  return isCountOfNamed ? claim.reading.values[0] === 0 : claim.reading.code === "no-match";
}
function namesSought(instruction) {
  const target = targetOf(instruction);
  if (target) return namesOfTarget(target);
  if (instruction.kind === "wait-email") return instruction.subject && phrases(instruction.subject);
  if (instruction.kind !== "expect") return void 0;
  const { subject } = instruction;
  if ("name" in subject) return phrases(subject.name);
  if (!("path" in subject)) return void 0;
  const keys = literalsOf(subject.path).flatMap((part) => part.match(/(?<=\.|\[['"])[\p{L}_][\p{L}\p{N}_-]*/gu) ?? []);
  return keys.map((key) => phrasePattern(key, ""));
}
function namesOfTarget(target) {
  const parts = [
    ownNames(target),
    target.containing ? phrases(target.containing) : [],
    target.inside ? namesOfTarget(target.inside) : [],
    target.near ? namesOfTarget(target.near) : []
  ];
  return parts.includes(void 0) ? void 0 : parts.flatMap((names) => names ?? []);
}
function ownNames(target) {
  if (target.by === "role" && !target.value) {
    const role = RegExp.escape(target.role);
    return [new RegExp(`role\\W{1,3}${role}\\b|<${role}\\b`, "i")];
  }
  if (target.by !== "css") return target.value && phrases(target.value);
  const names = literalsOf(target.value).flatMap((part) => part.match(/(?<=[.#[="'])[\p{L}_][\p{L}\p{N}_-]*/gu) ?? []);
  return names.length ? names.map((name) => phrasePattern(name, "")) : void 0;
}
var literalsOf = ({ template }) => templateParts(template).filter((part) => typeof part === "string");
function phrases(text) {
  const worded = literalsOf(text).filter((part) => new RegExp("\\p{L}", "u").test(part));
  return worded.length ? worded.map((part) => phrasePattern(part)) : void 0;
}
function phrasePattern(phrase, flags = "i") {
  const spelled = phrase.trim().split(/(\s+|['‘’"“”&<>])/).map((part, index) => {
    if (index % 2 === 0) return RegExp.escape(part);
    return /\s/.test(part) ? "\\s+" : `(?:&#?\\w+;|\\\\?['\u2018\u2019"\u201C\u201D&<>])`;
  });
  return new RegExp(`(?<![A-Za-z0-9])${spelled.join("")}(?![A-Za-z0-9])`, flags);
}
function lastStatus({ steps, browser }) {
  const ran = allSteps(steps).filter(({ phase, status }) => phase !== "cleanup" && status !== "skipped");
  const last = ran.findLast(({ steps: inner }) => !inner);
  if (last?.claim?.kind === "comparison" && last.claim.subject === "status")
    return Number(last.claim.reading.values[0]);
  if (last?.type === "ui") return browser?.network.findLast(({ topLevel }) => topLevel)?.status;
  if (last?.type !== "api") return void 0;
  return ran.flatMap(({ exhibits }) => exhibits).findLast((exhibit) => exhibit.kind === "http")?.response?.status;
}
var wentAstray = [401, 403, 404, 405, 407, 429, 502, 503, 504];
function unreportedStatus(status, report, expected) {
  if (status === void 0) return void 0;
  const named = [...report.matchAll(/(?<![\w.#/:-])[45]\d\d(?![\w/%-]|\.\d| ?(?:ms|px)\b)/g)].map(([code]) => code);
  if (named.includes(String(status)) || phrasePattern(import_node_http.STATUS_CODES[status] ?? "\0").test(report)) return void 0;
  const other = named.find((code) => code !== expected && (status >= 400 || expected !== void 0 && code >= "500"));
  if (other) return `the app answered ${status}, and the issue reports ${other}`;
  return wentAstray.includes(status) ? `the app answered ${status}, which the issue does not report` : void 0;
}

export {
  isUnanswerable,
  foundNothing,
  namesSought,
  phrasePattern,
  lastStatus,
  unreportedStatus
};
