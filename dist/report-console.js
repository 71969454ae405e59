import {
  failedStep
} from "./core-result.js";
import {
  count,
  inert,
  listOf,
  oneLine,
  shorten
} from "./core-wording.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  formatPlace,
  formatProblem
} from "./core-errors.js";

// src/report/model-work.ts
var planSources = {
  "pull-request": "edited by this pull request, so it is the implementer's word",
  compiled: "compiled in this run",
  kept: "kept from an earlier run",
  committed: "committed beside the spec"
};
var repairCaveat = "A repair is a proposal, and changes no verdict.";
function repairOutcome({ passes }) {
  return passes ? "the scenario then passed" : "the scenario still did not pass";
}
function planGroups({ plans }) {
  const order2 = Object.keys(planSources);
  const sorted = plans.toSorted((a, b) => order2.indexOf(a.source) - order2.indexOf(b.source));
  const groups = Map.groupBy(sorted, ({ spec, source, model, file }) => JSON.stringify([spec, source, model, file]));
  return [...groups.values()].flatMap((group) => group[0] ? { ...group[0], ids: group.map(({ id }) => id) } : []);
}
function planOf({ plans }, scenario) {
  return plans.find(({ spec, id }) => spec === scenario.spec && id === scenario.id);
}
function usageLine({ usage }) {
  const { modelCalls, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, estimatedCostUsd: cost } = usage;
  if (modelCalls === 0) return "";
  const figure = (amount) => amount.toLocaleString("en-US");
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

// src/report/tally.ts
var order = ["fail", "flaky", "blocked", "not-verified", "partial", "skipped", "pass"];
function failuresFirst(scenarios) {
  return scenarios.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}
function tally({ scenarios, coverage, findings }) {
  const passed = scenarios.filter(({ verdict }) => verdict === "pass").length;
  const proven = coverage.filter(({ status }) => status === "proven").length;
  return [
    `${passed} of ${scenarios.length} scenarios passed`,
    coverage.length > 0 && `${proven} of ${coverage.length} requirements proven`,
    findings.length > 0 && count(findings.length, "finding")
  ].filter(Boolean).join(", ");
}
function blockers({ scenarios }) {
  const groups = Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason);
  const label = ({ spec, id }) => scenarios.some((other) => other.id === id && other.spec !== spec) ? `${id} (${spec})` : id;
  return [...groups.values()].flatMap(
    (group) => group[0]?.blockedBy ? [{ blocker: group[0].blockedBy, ids: group.map(label) }] : []
  );
}

// src/report/console.ts
var marks = { passed: "\u2713", failed: "\u2717", skipped: "-", prose: "?", manual: "\u25CB" };
var listed = 10;
function problemLine(problem) {
  return inert(formatProblem({ ...problem, message: `${problem.severity}: ${problem.message}` }));
}
function progressLines(event) {
  switch (event.type) {
    case "stage":
      return [inert(event.text)];
    case "problem":
      return [problemLine(event.problem)];
    case "attempt-start":
      return [
        inert(
          `${event.name.id}: ${event.name.title}${event.name.attempt > 1 ? ` (attempt ${event.name.attempt})` : ""}`
        )
      ];
    case "step-start":
      return [];
    case "step-end": {
      const values = event.status === "failed" ? [`      expected: ${oneLine(event.expected)}`, `      actual:   ${oneLine(event.actual)}`] : [];
      return [`  ${marks[event.status]} ${shorten(event.text, 200)}`, ...values].map(inert);
    }
    case "attempt-end":
      return [inert(`  ${event.name.id} ${event.verdict} in ${formatDuration(event.durationMs)}`)];
  }
}
function closingLines(result) {
  const failures = result.scenarios.flatMap(({ spec, id, title, verdict: verdict2, steps }) => {
    const step = verdict2 === "fail" || verdict2 === "flaky" ? failedStep(steps) : void 0;
    if (!step) return [];
    const place = formatPlace({ file: step.file ?? spec, line: step.line });
    return [
      `${verdict2} ${id}: ${title}`,
      `  ${place}: ${shorten(step.text, 200)}`,
      ...step.compiled ? [`  from:     ${shorten(oneLine(step.compiled.from), 200)}`] : [],
      `  expected: ${oneLine(step.expected)}`,
      `  actual:   ${oneLine(step.actual)}`
    ];
  });
  const blocked = blockers(result).flatMap(({ blocker, ids }) => [
    `blocked ${listOf(ids)}: ${blocker.reason}`,
    ...blocker.log.map((line) => `  | ${shorten(line, 300)}`)
  ]);
  const more = (total) => total > listed ? [`  and ${total - listed} more in the report`] : [];
  const findings = result.findings.slice(0, listed).map(({ severity, message, routes }) => `${severity} finding on ${listOf(routes, 2)}: ${message}`);
  const lines = [...failures, ...blocked, ...findings, ...more(result.findings.length), ...modelLines(result)];
  const verdict = `${result.verdict.toUpperCase()}: ${tally(result)}, in ${formatDuration(result.durationMs)}`;
  return [...lines, ...lines.length ? [""] : [], verdict, ...result.reasons.map((reason) => `  ${reason}`)].map(
    inert
  );
}
function modelLines(result) {
  const plans = planGroups(result).map(
    ({ spec, ids, source }) => `plan for ${listOf(ids)} of ${spec}: ${planSources[source]}`
  );
  const repairs = result.repairs.flatMap((repair) => [
    `repair for ${repair.id} at ${formatPlace({ file: repair.spec, line: repair.line })}: ${repairOutcome(repair)}. ${repairCaveat}`,
    `  from: ${shorten(oneLine(repair.from), 200)}`,
    `  to:   ${shorten(oneLine(repair.to), 200)}`
  ]);
  return [...plans, ...repairs, usageLine(result)].filter(Boolean);
}

export {
  planSources,
  repairCaveat,
  repairOutcome,
  planGroups,
  planOf,
  usageLine,
  runsOf,
  failuresFirst,
  tally,
  blockers,
  problemLine,
  progressLines,
  closingLines
};
