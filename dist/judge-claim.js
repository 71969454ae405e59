import {
  matchPattern
} from "./core-pattern-match.js";
import {
  formatQuantity,
  parseQuantity,
  plainNumber,
  quantityExample
} from "./core-quantity.js";
import {
  pathOf
} from "./core-page.js";
import {
  count,
  listOf,
  oneLine,
  severalMatches
} from "./core-wording.js";

// src/judge/comparison.ts
import { isDeepStrictEqual } from "node:util";
var textOf = (value) => typeof value === "string" ? value : JSON.stringify(value);
var isNumeric = (type) => quantityExample(type) !== void 0;
var folded = (text) => oneLine(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
function decoded(url) {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
function comparable(value, { text }, type) {
  const actual = textOf(value);
  if (type === "wrapped-text") return [folded(actual), folded(text)];
  if (type !== "url") return [actual, text];
  return [decoded(text.startsWith("/") ? pathOf(actual) : actual), decoded(text)];
}
var equals = (value, operand, type) => {
  if (type === "json") return operand.json.some((json) => isDeepStrictEqual(json, value));
  if (type === "sql") return equalsColumn(value, operand);
  if (isNumeric(type)) {
    const expected2 = parseQuantity(operand.text, type);
    return expected2 === void 0 ? void 0 : formatQuantity(Number(value), type) === formatQuantity(expected2, type);
  }
  const [actual, expected] = comparable(value, operand, type);
  if (type === "url")
    return actual === expected || actual === `${expected}/` && URL.parse(expected)?.pathname === "/";
  return actual === expected || actual.replace(/\r?\n$/, "") === expected;
};
function equalsColumn(value, { text, json }) {
  if (value === null) return json.includes(null);
  if (typeof value === "object") return json.some((candidate) => isDeepStrictEqual(candidate, value));
  if (typeof value === "boolean") return [String(value), value ? "1" : "0"].includes(text);
  if (json.some((candidate) => typeof candidate === "boolean" && Number(candidate) === value)) return true;
  const asNumbers = typeof value === "number" || json.some((candidate) => typeof candidate === "number");
  const number = plainNumber(String(value));
  const exact = number !== void 0 && Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  return String(value) === text || asNumbers && exact && number === plainNumber(text);
}
var contains = (value, operand, type) => {
  const isListOfScalars = Array.isArray(value) && value.every((item) => typeof item !== "object" || item === null);
  if (Array.isArray(value) && value.some((item) => equals(item, operand, "json"))) return true;
  if (isListOfScalars || value === null) return false;
  const [actual, expected] = comparable(value, operand, type);
  return actual.includes(expected) || typeof value === "object" && actual.includes(JSON.stringify(expected).slice(1, -1));
};
var matches = (value, { text }, type) => {
  if (value === null) return false;
  const actual = textOf(value);
  const spellings = type === "url" ? [actual, pathOf(actual)] : [actual, actual.replace(/\r?\n$/, "")];
  return [...new Set(spellings)].some((spelling) => matchPattern(text, spelling) !== void 0);
};
function instant(text) {
  const [, day, time = "00:00", zone = "Z"] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const ms = Date.parse(`${day}T${time}${/^[+-]\d\d$/.test(zone) ? `${zone}:00` : zone}`);
  return day === void 0 || Number.isNaN(ms) ? void 0 : ms;
}
function ordered(holds) {
  return (value, { text }, type) => {
    const actual = textOf(value).trim();
    const [actualTime, expectedTime] = [instant(actual), instant(text)];
    if (actualTime !== void 0 && expectedTime !== void 0) return holds(actualTime, expectedTime);
    if (type === "json" && typeof value !== "number") return void 0;
    const unit = isNumeric(type) ? type : "px";
    const [amount, bound] = [parseQuantity(actual, unit), parseQuantity(text, unit)];
    return amount === void 0 || bound === void 0 ? void 0 : holds(amount, bound);
  };
}
var not = (test) => (...args) => {
  const result = test(...args);
  return result === void 0 ? void 0 : !result;
};
var tests = {
  is: equals,
  "is not": not(equals),
  contains,
  "does not contain": not(contains),
  matches,
  "is at least": ordered((actual, bound) => actual >= bound),
  "is at most": ordered((actual, bound) => actual <= bound),
  "is over": ordered((actual, bound) => actual > bound),
  "is under": ordered((actual, bound) => actual < bound)
};
function show(value, type) {
  if (typeof value === "number" && isNumeric(type)) return formatQuantity(value, type);
  if (value === null && type === "sql") return "NULL";
  return typeof value === "string" ? `"${value}"` : JSON.stringify(value);
}
function showOperand({ text, json }, type) {
  if (isNumeric(type)) return text;
  return typeof json[0] === "string" && json.length === 1 ? `"${text}"` : text;
}
function judgeComparison({ subject, operator, operand, reading }) {
  const { type, values, note, unreadable, incomplete } = reading;
  const expected = [subject, operator, operand && showOperand(operand, type)].filter(Boolean).join(" ");
  const verdict = (held2, actual2) => ({
    outcome: held2 ? "held" : "failed",
    expected,
    actual: actual2
  });
  if (unreadable)
    return incomplete ? { outcome: "undecided", expected, actual: incomplete } : verdict(false, unreadable);
  if (values.length === 0) return verdict(operator === "does not exist", note ?? "it does not exist");
  const actual = values.map((value) => show(value, type)).join(", ") + (note ? ` (${note})` : "");
  if (operator === "exists" || operator === "does not exist") {
    const exists = type !== "sql" || values[0] !== null;
    return verdict(exists === (operator === "exists"), actual);
  }
  if (!operand) return verdict(false, actual);
  const test = (value) => tests[operator](value, operand, type);
  const eitherSpelling = (result) => {
    if (reading.displayed === void 0) return result;
    return operator.includes("not") ? result && test(reading.displayed) : result || test(reading.displayed);
  };
  const results = values.map(test).map(eitherSpelling);
  const wholeList = values.length > 1 && operator === "is" && equals(values, operand, type) === true;
  const held = wholeList || (operator === "contains" ? results.includes(true) : results.every((result) => result === true));
  const decisive = operator === "contains" ? held : operator === "does not contain" && !held;
  if (incomplete && !decisive) return { outcome: "undecided", expected, actual: incomplete };
  return verdict(held, results.includes(void 0) ? `${actual}, which cannot be compared with that` : actual);
}

// src/judge/claim.ts
function judgeClaim(claim) {
  if (claim.kind === "comparison") return judgeComparison(claim);
  return claim.kind === "state" ? judgeState(claim) : judgeOffences(claim);
}
function isAbsence(claim) {
  if (claim.kind === "offences") return true;
  if (claim.kind === "state") return claim.state === "hidden" || claim.state === "unchecked";
  const { operator, operand } = claim;
  if (operator === "is") return operand !== void 0 && /^(0|null|)$/.test(operand.text);
  return ["is not", "does not contain", "does not exist", "is at most", "is under"].includes(operator);
}
function canHoldTooEarly(claim) {
  if (claim.kind !== "comparison" || claim.operator !== "is") return isAbsence(claim);
  const { reading, operand } = claim;
  return isAbsence(claim) || reading.type === "count" || reading.type === "sql" && /^\d+$/.test(operand?.text ?? "");
}
function judgeState({ subject, state, elements }) {
  const expected = `${subject} is ${state}`;
  const verdict = (held, actual) => ({
    outcome: held ? "held" : "failed",
    expected,
    actual
  });
  const [element] = elements;
  const names = elements.map(({ description }) => description);
  if (!element) return verdict(state === "hidden", "nothing visible matches");
  if (state === "visible" && elements.every(({ coveredBy }) => coveredBy))
    return verdict(false, `${element.description} is covered by ${element.coveredBy}`);
  if (state === "visible" || state === "hidden") return verdict(state === "visible", `visible: ${listOf(names, 3)}`);
  if (elements.length > 1) return verdict(false, severalMatches(subject, names));
  return verdict(element.states.includes(state), `${element.description} is ${element.states.join(", ")}`);
}
function judgeOffences({ expected, offences, examined }) {
  if (offences.length === 0) return { outcome: "held", expected, actual: examined };
  const more = offences.length > 5 ? `; and ${count(offences.length - 5, "other")}` : "";
  return { outcome: "failed", expected, actual: offences.slice(0, 5).join(". ") + more };
}

export {
  judgeClaim,
  isAbsence,
  canHoldTooEarly
};
