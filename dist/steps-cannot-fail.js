import {
  matchPattern
} from "./core-text-pattern-match.js";
import {
  isExpectation,
  subjectForm,
  targetOf
} from "./spec-read-step-list.js";
import {
  fillPattern,
  fillText,
  noVariables,
  references
} from "./steps-template.js";
import {
  parseQuantity,
  plainNumber
} from "./core-text-quantity.js";
import {
  asRead
} from "./core-text-wording.js";

// src/steps/cannot-fail.ts
function whyItCannotFail(instruction, lookup) {
  const fill = (text, filler = fillText) => text && (lookup || references(text.template).length === 0) ? filler(text.template, lookup ?? noVariables) : void 0;
  const isBlank = (text) => asRead(fill(text) ?? "unknown") === "";
  const isLostVariable = (text) => text && references(text.template).length > 0 && isBlank(text);
  if (instruction.kind === "wait-email" || instruction.kind === "no-email") {
    const address = fill(instruction.address);
    if (address !== void 0 && !/^[^\s@<>,;:*]+@[^\s@<>,;*]+$/.test(bareAddress(address)))
      return `No mail can go to "${address}". Write one whole address, such as "\${email}"`;
    if ("subject" in instruction && isLostVariable(instruction.subject))
      return `${instruction.subject?.template} is empty, and so fits any subject`;
  }
  const target = isExpectation(instruction) ? targetOf(instruction) : void 0;
  const lost = namesIn(target).find(isLostVariable);
  if (lost) return `${lost.template} is empty, so there is nothing to look for`;
  if (instruction.kind !== "expect") return void 0;
  const { subject, comparison } = instruction;
  const operand = fill(comparison.value, comparison.operator === "matches" ? fillPattern : fillText);
  return operand === void 0 ? void 0 : idleComparison(subject, comparison, operand);
}
function bareAddress(address) {
  return (/^[^<>]*<([^<>]+)>\s*$/.exec(address)?.[1] ?? address).trim();
}
function namesIn(target) {
  return target ? [target.value, target.containing, ...namesIn(target.inside)] : [];
}
function idleComparison(subject, { operator, value }, operand) {
  const { type, pattern } = subjectForm(subject);
  const isEmpty = (type === "wrapped-text" ? asRead(operand) : operand) === "";
  if (operator.includes("contain") && isEmpty)
    return `${value?.template ? `${value.template} is empty, and every` : "Every"} text contains the empty text`;
  if (operator === "matches")
    return fitsAnyText(operand) ? `Every text matches \`${operand}\`. Write a pattern that a wrong value would not` : void 0;
  if (type === "url" && /^is( not)?$/.test(operator) && !/^(\/|[a-z][a-z\d+.-]*:(?!\d))/i.test(operand))
    return `No address is "${operand}". Start it with / or http, or use "contains"`;
  if (type === "share" && (plainNumber(operand) ?? 0) >= 1 && /under|most/.test(operator))
    return `A share with no unit is a part of 1, so ${operand} allows every request to fail. Write ${operand}%`;
  const bound = type === "number" ? void 0 : parseQuantity(operand, type);
  if (bound === void 0) return void 0;
  const isBelowAll = operator === "is at least" && bound <= 0 || operator === "is over" && bound < 0;
  const isAboveAll = type === "share" && (operator === "is at most" && bound >= 1 || operator === "is under" && bound > 1);
  return isBelowAll || isAboveAll ? `Every "${pattern.display}" ${operator} ${operand}. Ask for what a broken app would not give` : void 0;
}
function fitsAnyText(pattern) {
  const isTied = pattern.includes("^") && pattern.includes("$") || /\(\?<?[=!]|\\B/.test(pattern);
  return !isTied && matchPattern(pattern, "") !== void 0;
}

export {
  whyItCannotFail,
  bareAddress
};
