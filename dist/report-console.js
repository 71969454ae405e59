import {
  blockers,
  classOf,
  comparisonLine,
  deltaLine,
  isNews,
  nothingLeftOut,
  quarantineLine,
  statusOf,
  suiteLines,
  tally
} from "./report-markdown-sections.js";
import {
  causeLines
} from "./report-causes.js";
import {
  formatRange
} from "./core-execution.js";
import {
  failedStep
} from "./core-result.js";
import {
  planGroups,
  planSources,
  repairCaveat,
  repairOutcome,
  usageLine
} from "./report-model-work.js";
import {
  inert,
  listOf,
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  formatPlace,
  formatProblem
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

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
  const failures = result.scenarios.flatMap((scenario) => {
    const { spec, id, title, verdict: verdict2, steps } = scenario;
    const step = verdict2 === "fail" || verdict2 === "flaky" ? failedStep(steps) : void 0;
    if (!step) return [];
    const place = formatPlace({ file: step.file ?? spec, line: step.line });
    return [
      `${verdict2} ${id}: ${title}`,
      `  ${place}: ${shorten(step.text, 200)}`,
      ...step.compiled ? [`  from:     ${shorten(oneLine(step.compiled.from), 200)}`] : [],
      `  expected: ${oneLine(step.expected)}`,
      `  actual:   ${oneLine(step.actual)}`,
      `  ${classOf(scenario)}`
    ];
  });
  const blocked = blockers(result).flatMap(({ blocker, ids }) => [
    `blocked ${listOf(ids)}: ${blocker.reason}`,
    ...blocker.log.map((line) => `  | ${shorten(line, 300)}`)
  ]);
  const more = (total) => total > listed ? [`  and ${total - listed} more in the report`] : [];
  const news = result.findings.filter(
    (finding) => isNews(finding) && (finding.rule !== "test" || finding.delta !== null)
  );
  const findings = news.slice(0, listed).map((finding) => {
    const where = finding.routes.length ? ` on ${listOf(finding.routes, 2)}` : "";
    return `${statusOf(finding)} ${finding.severity} finding${where}: ${finding.message}`.trimStart();
  });
  const memory = [...result.quarantine.map(quarantineLine), deltaLine(result)].filter(Boolean);
  const lines = [
    ...failures,
    ...blocked,
    ...suiteLines(result, listed),
    ...findings,
    ...more(news.length),
    ...memory,
    ...[comparisonLine(result)].filter(Boolean),
    ...untestedLines(result),
    ...causeLines(result.causes),
    ...modelLines(result),
    ...result.quick ? ["A quick run: no retry, video, unasked pictures or audits. No memory or contract counts it."] : []
  ];
  const verdict = `${result.verdict.toUpperCase()}: ${tally(result)}, in ${formatDuration(result.durationMs)}`;
  return [...lines, ...lines.length ? [""] : [], verdict, ...result.reasons.map((reason) => `  ${reason}`)].map(
    inert
  );
}
function untestedLines(result) {
  const { untested, notMeasured, notExecuted, verdict, quick } = result;
  const others = notExecuted.slice(untested.length + notMeasured.length).map(({ what }) => shorten(oneLine(what), 80));
  const isSaid = quick || !verdict.startsWith("pass") || others.length === 0 && notExecuted.length > 0;
  return [
    ...isSaid ? [] : [others.length > 0 ? `Not executed: ${listOf(others, 3)}` : nothingLeftOut(result)],
    ...untested.length > 0 ? [`Changed, and not executed: ${listOf(untested.map(formatRange), listed)}`] : [],
    ...notMeasured.length > 0 ? [`Changed, and not measured: ${listOf(notMeasured, listed)}`] : []
  ];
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
  problemLine,
  progressLines,
  closingLines
};
