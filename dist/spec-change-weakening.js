import {
  stepLine
} from "./spec-reproduction.js";
import {
  isExpectation,
  subjectForm,
  traitsOf
} from "./spec-read-step-list.js";
import {
  parseQuantity,
  quantityExample
} from "./core-text-quantity.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";

// src/spec/change/weakening.ts
import { isDeepStrictEqual } from "node:util";
function loosenedBudgets(before, after) {
  return Object.entries(before).flatMap(
    ([name, limit = Infinity]) => (after[name] ?? Infinity) > limit ? [name] : []
  );
}
function candidatesIn(now, others) {
  const sides = [...now ? [now] : [], ...others].filter(({ spec }) => !spec.draft);
  return sides.flatMap((side) => side.spec.scenarios.map((scenario) => ({ side, scenario })));
}
function heirsOf(before, old, now, others) {
  const isNamesake = ({ scenario }) => Number(scenario.title === old.title);
  return candidatesIn(now, others).filter(({ side, scenario }) => lossIn(before, old, side, scenario) === void 0).sort((a, b) => isNamesake(b) - isNamesake(a));
}
function weakenings(before, now, others) {
  const { path, draft, scenarios, budgets, requirements } = before.spec;
  if (draft) return [];
  if (now?.spec.draft) return [`${path} is now a draft.`];
  const sides = [...now ? [now] : [], ...others].filter(({ spec }) => !spec.draft);
  const candidates = candidatesIn(now, others);
  const found = scenarios.map((old) => {
    const loss = ({ side, scenario }) => lossIn(before, old, side, scenario) ?? loosenedBudgets(budgets, side.spec.budgets).map((name) => `lost its budget for ${name}`)[0];
    if (candidates.some((candidate) => loss(candidate) === void 0)) return void 0;
    const own = candidates.filter(({ side }) => side === now);
    const isRenumbered = (title) => scenarios.some((other) => other.title === title);
    const same = own.find(({ scenario }) => scenario.title === old.title) ?? own.find(({ scenario }) => scenario.id === old.id && !isRenumbered(scenario.title));
    return `${path}: ${old.id} (${shorten(old.title, 80)}) ${same ? loss(same) : "was removed"}.`;
  });
  if (!now && found.every(Boolean)) return [`${path} was deleted.`];
  const kept = sides.flatMap(({ spec }) => spec.requirements);
  const dropped = requirements.filter(({ id, text }) => !kept.some((other) => other.id === id || other.text === text));
  const lost = found.filter((line) => line !== void 0);
  return lost.length ? lost : dropped.map(({ id }) => `${path}: the requirement ${id} was removed.`);
}
var isGesture = ({ instruction }) => traitsOf(instruction).gesture;
function lossIn(before, old, side, scenario) {
  const [was, is] = [old.skip, scenario.skip];
  if (is && (!was || (is.until ?? "9999") > (was.until ?? "9999"))) return "is now skipped";
  const manual = ({ main }) => main.filter(({ instruction }) => instruction?.kind === "manual").length;
  if (manual(scenario) > manual(old)) return "was made manual";
  const quoted = (step) => `"${shorten(oneLine(stepLine(step)), 150)}"`;
  const deeds = (own, { setup, main }) => [
    ...own.expand(setup).filter(({ instruction }) => !isExpectation(instruction)),
    ...own.expand(main)
  ];
  const [earlier, later] = [deeds(before, old), deeds(side, scenario)];
  let at = 0;
  let added;
  for (const [index, step] of earlier.entries()) {
    if (isGesture(step)) continue;
    const match = later.findIndex((other, place) => place >= at && isAsStrict(other, step));
    const isDemoted = isExpectation(step.instruction) && old.main.includes(step) && !scenario.main.includes(later[match]);
    if (match < 0 || isDemoted) return `was weakened: it no longer has ${quoted(step)}`;
    const between = later.slice(at, match);
    added ??= between.find((other) => !isGesture(other) && !isExpectation(other.instruction));
    const hadGesture = index > 0 && isGesture(earlier[index - 1]);
    if (hadGesture && !between.some(isGesture))
      return `was weakened: it no longer has ${quoted(earlier[index - 1])}`;
    at = match + 1;
  }
  return added && `may be weakened: ${quoted(added)} now comes before its checks`;
}
function isAsStrict(step, old) {
  if (oneLine(stepLine(step)) === oneLine(stepLine(old)) && step.block === old.block) return true;
  if (!step.instruction || !old.instruction) return false;
  if (step.instruction.kind !== "expect" || old.instruction.kind !== "expect") return false;
  const [is, was] = [step.instruction, old.instruction];
  const isAsPrompt = step.within === old.within || (step.within ?? Infinity) < (old.within ?? 0);
  const isAsLasting = (step.throughout ?? 0) >= (old.throughout ?? 0);
  if (!isDeepStrictEqual(is.subject, was.subject) || !isAsPrompt || !isAsLasting) return false;
  if (isDeepStrictEqual(is.comparison, was.comparison)) return true;
  const [value = "", oldValue = ""] = [is, was].map(({ comparison }) => comparison.value?.template);
  const [operator, oldOperator] = [is.comparison.operator, was.comparison.operator];
  const { type } = subjectForm(is.subject);
  if (oldOperator === "exists")
    return /^(is|contains|matches|is (at|over|under).*)$/.test(operator) && !(type === "sql" && /^null$|^\$\{/.test(value));
  if (oldOperator === "contains" && type === "json") return operator === "is" && value === oldValue;
  if (oldOperator === "contains") return (operator === "is" || operator === "contains") && value.includes(oldValue);
  const [amount = NaN, bound = NaN] = [value, oldValue].map(
    (text) => parseQuantity(text, quantityExample(type) ? type : "px")
  );
  const isUpper = /under|most/.test(oldOperator);
  if (!isUpper && !/over|least/.test(oldOperator)) return false;
  if (operator !== "is" && !(isUpper ? /under|most/ : /over|least/).test(operator)) return false;
  const admitsBound = /least|most/.test(oldOperator) || /under|over/.test(operator);
  return amount === bound ? admitsBound : isUpper ? amount < bound : amount > bound;
}

export {
  loosenedBudgets,
  heirsOf,
  weakenings
};
