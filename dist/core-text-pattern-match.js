import {
  BlockedError,
  codeOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/core/text/pattern-match.ts
import vm from "node:vm";
var script = new vm.Script("work()");
var context;
function compilePattern(source) {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), /\\[pPu]\{/.test(source) ? `${flags}u` : flags);
}
function inPatternTime(pattern, work, moreMs = 0) {
  context ??= vm.createContext({});
  if (context.work) return work();
  const timeout = 2e3 + Math.floor(moreMs);
  context.work = work;
  try {
    return script.runInContext(context, { timeout });
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const took = `The pattern ${pattern} took over ${formatDuration(timeout)}`;
    throw new BlockedError("limit", `${took}. Rewrite it without nested repetition.`);
  } finally {
    context.work = void 0;
  }
}
function matchPattern(source, text) {
  return inPatternTime(source, () => compilePattern(source).exec(text) ?? void 0);
}
function inClaimTime(claim, judge) {
  if (claim.kind !== "comparison" || claim.operator !== "matches") return judge(claim);
  return inPatternTime(claim.operand?.text ?? "", () => judge(claim), claim.reading.values.length / 10);
}
function fitsWildcards(pattern, text) {
  return new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(text);
}

export {
  compilePattern,
  inPatternTime,
  matchPattern,
  inClaimTime,
  fitsWildcards
};
