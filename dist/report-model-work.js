import {
  count,
  figure
} from "./core-text-wording.js";

// src/report/model-work.ts
var planSources = {
  "pull-request": "edited by this pull request, so it is the implementer's word",
  compiled: "compiled in this run",
  kept: "kept from an earlier run",
  committed: "committed beside the spec"
};
function bindingsOf({ compiled }) {
  return (compiled?.binds ?? []).map(({ words, to }) => `\u201C${words}\u201D is taken to be \u201C${to}\u201D.`).join(" ");
}
var repairCaveat = "A repair is a proposal, and changes no verdict.";
function repairOutcome({ passes }) {
  return passes ? "the scenario then passed" : "the scenario still did not pass";
}
function planGroups({ plans }) {
  const order = Object.keys(planSources);
  const sorted = plans.toSorted((a, b) => order.indexOf(a.source) - order.indexOf(b.source));
  const groups = Map.groupBy(sorted, ({ spec, source, model, file }) => JSON.stringify([spec, source, model, file]));
  return [...groups.values()].flatMap((group) => group[0] ? { ...group[0], ids: group.map(({ id }) => id) } : []);
}
function planOf({ plans }, scenario) {
  return plans.find(({ spec, id }) => spec === scenario.spec && id === scenario.id);
}
function usageLine({ usage }) {
  const { modelCalls, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, estimatedCostUsd: cost } = usage;
  if (modelCalls === 0) return "";
  const cached = cacheReadTokens > 0 ? ` (${figure(cacheReadTokens)} from the cache)` : "";
  const tokens = `${count(inputTokens + cacheReadTokens + cacheWriteTokens, "token")} in${cached} and ${figure(outputTokens)} out`;
  const price = cost === null ? "cost not known" : `${cost < 0.01 ? "under $0.01" : `about $${cost.toFixed(2)}`} at list prices`;
  return `${count(modelCalls, "model call")}, ${tokens}, ${price}`;
}
function runsOf(steps) {
  const runs = [];
  for (const step of steps) {
    const [last, prose] = [runs.at(-1), step.compiled?.from];
    if (last && last.prose === prose && (prose === void 0 || last.steps[0]?.line === step.line))
      last.steps.push(step);
    else runs.push({ prose, steps: [step] });
  }
  return runs;
}

export {
  planSources,
  bindingsOf,
  repairCaveat,
  repairOutcome,
  planGroups,
  planOf,
  usageLine,
  runsOf
};
