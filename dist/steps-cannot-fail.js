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
  if (instruction.kind === "either") return idleEither(instruction.alternatives, lookup);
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
  if ("containing" in instruction && isBlank(instruction.containing))
    return `${instruction.containing?.template || "The text"} is empty, and so is in every message`;
  const target = isExpectation(instruction) ? targetOf(instruction) : void 0;
  const lost = namesIn(target).find(isLostVariable);
  if (lost) return `${lost.template} is empty, so there is nothing to look for`;
  if (instruction.kind !== "expect") return void 0;
  const { subject, comparison } = instruction;
  const operand = fill(comparison.value, comparison.operator === "matches" ? fillPattern : fillText);
  return operand === void 0 ? void 0 : idleComparison(subject, comparison, operand);
}
var opposites = [
  ["is", "is not"],
  ["contains", "does not contain"],
  ["exists", "does not exist"],
  ["is at least", "is under"],
  ["is at least", "is at most"],
  ["is at most", "is over"],
  ["visible", "hidden"]
];
function idleEither(sides, lookup) {
  const claims = sides.flatMap((side) => {
    if (side.kind === "state") return { about: JSON.stringify(side.target), says: side.state };
    if (side.kind !== "expect") return [];
    return { about: JSON.stringify([side.subject, side.comparison.value?.template]), says: side.comparison.operator };
  });
  const coversAll = [...Map.groupBy(claims, ({ about }) => about).values()].some(
    (same) => opposites.some((pair) => pair.every((word) => same.some(({ says }) => says === word)))
  );
  if (coversAll) return "One of these holds of any app. Leave out the side that a wrong app would give";
  return sides.map((side) => whyItCannotFail(side, lookup)).find(Boolean);
}
function bareAddress(address) {
  return (/^[^<>]*<([^<>]+)>\s*$/.exec(address)?.[1] ?? address).trim();
}
function namesIn(target) {
  return target ? [target.value, target.containing, ...namesIn(target.inside), ...namesIn(target.near)] : [];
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
  const bound = type === "number" || type === "decimal" ? void 0 : parseQuantity(operand, type);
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
