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

// src/report/tally.ts
var order = ["fail", "flaky", "blocked", "not-verified", "partial", "skipped", "pass"];
function failuresFirst(scenarios) {
  return scenarios.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}
function tally({ scenarios, coverage, findings }) {
  const passed = scenarios.filter(({ verdict }) => verdict === "pass").length;
  const proven = coverage.filter(({ status }) => status === "proven").length;
  return [
    `${passed} of ${count(scenarios.length, "scenario")} passed`,
    coverage.length > 0 && `${proven} of ${count(coverage.length, "requirement")} proven`,
    findings.length > 0 && count(findings.length, "finding")
  ].filter(Boolean).join(", ");
}
function blockers({ scenarios }) {
  const groups = Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason);
  return [...groups.values()].flatMap(
    (group) => group[0]?.blockedBy ? [{ blocker: group[0].blockedBy, ids: group.map(({ id }) => id) }] : []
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
  const lines = [...failures, ...blocked, ...findings, ...more(result.findings.length)];
  const verdict = `${result.verdict.toUpperCase()}: ${tally(result)}, in ${formatDuration(result.durationMs)}`;
  return [...lines, ...lines.length ? [""] : [], verdict, ...result.reasons.map((reason) => `  ${reason}`)].map(
    inert
  );
}

export {
  failuresFirst,
  tally,
  blockers,
  problemLine,
  progressLines,
  closingLines
};
