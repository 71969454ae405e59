import {
  deltas
} from "./core-memory.js";
import {
  isBreakRule
} from "./core-change.js";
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
  block,
  code,
  paragraphs,
  table,
  text
} from "./report-markdown-text.js";
import {
  count,
  figure,
  listOf,
  printable,
  shorten
} from "./core-text-wording.js";
import {
  formatPlace
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/report/delta.ts
var spoken = (delta) => delta.toLowerCase().replace("_", " ");
function deltaLine({ memory, base, findings }) {
  const isByBase = !memory?.compared && base !== null && findings.some(({ delta }) => delta);
  if (!memory && !isByBase) return "";
  if (memory && !memory.compared && !isByBase)
    return memory.role === "default-branch" ? "There is no baseline yet, so this run sets it" : "There is no baseline to compare with";
  const counts = deltas.flatMap((delta) => {
    const amount = findings.filter((finding) => finding.delta === delta).length;
    return amount ? `${amount} ${spoken(delta)}` : [];
  });
  return `Against the ${isByBase ? "base commit" : "baseline"}: ${counts.join(", ") || "nothing has changed"}`;
}
function hasChanged({ delta }) {
  return delta !== null && delta !== "STILL_OPEN";
}
function isNews(finding) {
  return finding.delta !== "STILL_OPEN" || finding.failsRun === true;
}
function statusOf({ delta, ageDays, checked }) {
  if (delta !== "STILL_OPEN") return delta ?? "";
  return `${delta} for ${count(ageDays ?? 0, "day")}${checked === false ? ", not checked in this run" : ""}`;
}
function onBaseNote({ onBase }) {
  return onBase ? { introduced: "Introduced here: the base commit does not have it.", same: "The same on the base commit." }[onBase] : "";
}
function classOf(scenario) {
  const until = scenario.quarantinedUntil && `Quarantined until ${scenario.quarantinedUntil.slice(0, 10)}.`;
  return [
    scenario.class && `Class: ${scenario.class.replace("-", " ")}.`,
    scenario.classNote,
    onBaseNote(scenario),
    until
  ].filter(Boolean).join(" ");
}
function quarantineLine({ id, title, status, until, runs, failures, renewals }) {
  const day = until.slice(0, 10);
  const measured = `it failed ${failures} of ${runs} runs`;
  const what = {
    added: `quarantined until ${day}, since ${measured}`,
    kept: `quarantined until ${day}`,
    renewed: `measured again and quarantined until ${day}, since ${measured}; renewal ${renewals}`,
    released: "out of quarantine, since it passed every run",
    lifted: "out of quarantine, since it now fails or is no longer the same scenario",
    expired: `its quarantine ended on ${day}, and the default branch has yet to measure it again`
  };
  return `${id === title ? id : `${id} (${title})`}: ${what[status]}`;
}

// src/report/tally.ts
var order = ["fail", "flaky", "blocked", "not-verified", "partial", "skipped", "pass"];
function failuresFirst(scenarios) {
  return scenarios.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}
var isSuitesAlone = ({ specs, suites }) => specs.length === 0 && suites.length > 0;
function testsPassed({ suites }) {
  const sum = (key) => suites.reduce((total, suite) => total + suite[key], 0);
  return `${figure(sum("passed"))} of ${figure(sum("passed") + sum("failed") + sum("skipped"))}`;
}
function tally(result) {
  const { scenarios, suites, coverage, findings } = result;
  const passed = scenarios.filter(({ verdict }) => verdict === "pass").length;
  const proven = coverage.filter(({ status }) => status === "proven").length;
  const open = findings.filter(({ delta }) => delta !== "RESOLVED").length;
  return [
    !isSuitesAlone(result) && `${passed} of ${scenarios.length} scenarios passed`,
    suites.length > 0 && `${testsPassed(result)} tests passed`,
    coverage.length > 0 && `${proven} of ${coverage.length} requirements proven`,
    open > 0 && count(open, "finding")
  ].filter(Boolean).join(", ");
}
function blockers({ scenarios }) {
  const groups = Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason);
  const label2 = ({ spec, id }) => scenarios.some((other) => other.id === id && other.spec !== spec) ? `${id} (${spec})` : id;
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first?.blockedBy) return [];
    const reason = `${first.blockedBy.reason} ${onBaseNote(first)}`.trimEnd();
    return [{ blocker: { ...first.blockedBy, reason }, ids: [first, ...others].map(label2) }];
  });
}

// src/report/lead.ts
var mergeAdvice = {
  pass: "You can merge: all that was checked held.",
  "pass-with-risks": "You can merge once you have weighed the risks.",
  fail: "Do not merge: a check failed.",
  blocked: "Do not merge yet: something could not be checked."
};
function nothingLeftOut({ base, suites, specs }) {
  const checks = [specs.length > 0 && "every line of the specs", suites.length > 0 && "every test"].filter(Boolean);
  const code2 = base ? "" : " There was no base to compare with, so it is not known which changed code was executed.";
  return `Nothing was left out: ${checks.join(" and ")} ran.${code2}`;
}
function failedScenarios({ scenarios }) {
  return failuresFirst(scenarios).filter(
    ({ verdict, steps }) => (verdict === "fail" || verdict === "flaky") && failedStep(steps)
  );
}
function isPressing(finding) {
  return hasChanged(finding) || finding.failsRun === true || finding.severity === "blocker";
}
function pressingFindings({ findings }) {
  return findings.filter((finding) => isPressing(finding) && !isBreakRule(finding.rule));
}
function leadingFindings({ findings }) {
  const open = findings.filter(
    ({ delta, rule, checked }) => delta !== "RESOLVED" && (rule !== "scenario" || checked === false)
  );
  return [...open.filter(isPressing), ...open.filter((finding) => finding.delta === null && !isPressing(finding))];
}
function knownGroups({ findings }) {
  return [
    ...Map.groupBy(
      findings.filter((finding) => !isPressing(finding)),
      ({ rule }) => rule
    )
  ];
}

// src/report/markdown-sections.ts
function headline(result) {
  const reasons = result.reasons.map((reason) => `- ${text(reason)}`).join("\n");
  const usage = usageLine(result);
  return paragraphs([
    `**${mergeAdvice[result.verdict]}** ${tally(result)}, in ${formatDuration(result.durationMs)}.`,
    reasons,
    usage && `${text(usage)}.`
  ]);
}
function reportLinks({ reportUrl, runUrl, artifactUrl }) {
  return [
    reportUrl && `[Report](${reportUrl})`,
    runUrl && `[Details](${runUrl})`,
    artifactUrl && `[Evidence](${artifactUrl})`
  ].filter(Boolean).join(" \xB7 ");
}
var mostChanges = 15;
function changes(result) {
  const changed = pressingFindings(result);
  const items = [
    ...changed.slice(0, mostChanges).map(findingItem),
    ...changed.length > mostChanges ? [`- ${changed.length - mostChanges} more changed.`] : [],
    ...result.quarantine.slice(0, mostChanges).map((entry) => `- ${text(quarantineLine(entry))}`)
  ];
  return paragraphs([deltaLine(result) && `**${deltaLine(result)}.**`, items.join("\n")]);
}
function knownFindings(result) {
  return knownGroups(result).flatMap(
    ([rule, [worst, ...others]]) => worst ? `${findingItem(worst)}${others.length ? `; ${others.length} more of ${code(rule)}` : ""}` : []
  ).join("\n");
}
function folded(summary, content) {
  return content && `<details><summary>${summary}</summary>

${content}

</details>`;
}
function findingItem(finding) {
  const { severity, rule, message, routes } = finding;
  const lead = [statusOf(finding), severity].filter(Boolean).join(", ");
  return `- ${lead}: ${text(rule === "console" ? `A console error on ${routes[0]}` : message)}`;
}
function limited(header, rows, maxRows) {
  const rest = rows.length - maxRows;
  return paragraphs([table(header, rows.slice(0, maxRows)), rest > 0 && `${rest} more are in the full report.`]);
}
var label = ({ specs }, spec, id) => text(specs.length > 1 ? `${id} (${spec})` : id);
function scenarioTable(result, maxRows = Infinity) {
  const rows = failuresFirst(result.scenarios).map(({ spec, id, title, types, verdict }) => [
    label(result, spec, id),
    text(shorten(title, 200)),
    types.join(", "),
    verdict === "pass" ? verdict : `**${verdict}**`
  ]);
  return rows.length ? limited(["Scenario", "Title", "Type", "Verdict"], rows, maxRows) : "";
}
function blockedSection(result, withLog) {
  return blockers(result).map(
    ({ blocker: { kind, reason, log }, ids }) => paragraphs([
      `**Blocked (${kind})**: ${text(listOf(ids))}. ${text(reason)}`,
      withLog && log.length > 0 && block(log.map((line) => shorten(line, 500)).join("\n"))
    ])
  );
}
function failureNote(scenario, withValues) {
  const { spec, id, title, verdict, steps } = scenario;
  const step = failedStep(steps);
  if (!step || verdict !== "fail" && verdict !== "flaky") return "";
  const place = code(formatPlace({ file: step.file ?? spec, line: step.line }));
  const what = verdict === "flaky" ? "failed, then passed when run again," : "failed";
  const source = step.compiled ? `
  - Compiled from: ${text(shorten(step.compiled.from, 300))}` : "";
  const values = `
  - Expected: ${code(step.expected)}
  - Actual: ${code(step.actual)}`;
  return `- **${text(id)}: ${text(shorten(title, 200))}** ${what} at ${place}: ${code(shorten(step.text, 200))}${source}${withValues ? values : ""}
  - ${text(classOf(scenario))}`;
}
function findingTable({ findings, memory }, cite, maxRows = Infinity) {
  const rows = findings.map((finding) => [
    ...memory?.compared ? [statusOf(finding)] : [],
    finding.failsRun ? `${finding.severity}, **fails the run**` : finding.severity,
    text(finding.message),
    code(listOf(finding.routes, 3)),
    code(finding.id),
    finding.evidence.slice(0, 1).map(cite).join("")
  ]);
  const header = [...memory?.compared ? ["Status"] : [], "Severity", "Finding", "Where", "Id", "Evidence"];
  return rows.length ? limited(header, rows, maxRows) : "";
}
function coverageTable(result, cite, maxRows = Infinity) {
  const rows = result.coverage.map(({ spec, id, text: wording, status, scenarios, evidence }) => [
    label(result, spec, id),
    text(shorten(wording, 300)),
    status === "proven" ? status : `**${status}**`,
    text(scenarios.join(", ")),
    evidence.slice(0, 6).map(cite).join(", ")
  ]);
  return rows.length ? limited(["Requirement", "Text", "Status", "Scenarios", "Evidence"], rows, maxRows) : "The specs list no requirements.";
}
function planSection(result, heading, cite, maxRows = Infinity) {
  const rows = planGroups(result).map(({ spec, ids, source, model, file }) => [
    label(result, spec, listOf(ids, maxRows)),
    source === "pull-request" ? `**${planSources[source]}**` : planSources[source],
    text(shorten(model, 100)),
    cite(file)
  ]);
  return rows.length ? paragraphs([`${heading} Plans`, limited(["Scenarios", "Source", "Model", "File"], rows, maxRows)]) : "";
}
function repairSection(result, heading, maxRows = Infinity) {
  const rows = result.repairs.map((repair) => [
    label(result, repair.spec, repair.id),
    code(shorten(repair.from, 300)),
    code(shorten(repair.to, 300)),
    repairOutcome(repair)
  ]);
  const proposals = limited(["Scenario", "From", "To", "With it"], rows, maxRows);
  return rows.length ? paragraphs([`${heading} Proposed repairs`, repairCaveat, proposals]) : "";
}
function notExecutedList(result, withReasons, maxRows = Infinity) {
  const { notExecuted } = result;
  const lines = notExecuted.slice(0, maxRows).map(({ what, why, file, line }) => {
    return `- ${code(shorten(what, 300))}${file ? ` (${text(formatPlace({ file, line }))})` : ""}${withReasons ? `: ${text(why)}` : ""}`;
  });
  const rest = notExecuted.length - lines.length;
  return [...lines, ...rest ? [`- ${rest} more are in the full report.`] : []].join("\n") || nothingLeftOut(result);
}

// src/report/changes.ts
var replayAdvice = "To see it again, start the change and take these steps. A curl command needs the port of that start:";
function diffLines({ before, after }) {
  const marked = (mark, lines) => lines ? lines.split("\n").map((line) => `${mark} ${line}`) : [];
  return [...marked("-", before), ...marked("+", after)];
}
function renderDiffFile(change) {
  const lines = [
    change.message,
    "",
    "--- base",
    "+++ change",
    ...diffLines(change),
    "",
    replayAdvice,
    ...change.replay
  ];
  return printable(`${lines.join("\n")}
`);
}
function comparisonLine({ compared, changes: changes2, base }) {
  if (!compared) return "";
  const inputs = [
    count(compared.scenarios, "scenario or journey", "scenarios and journeys"),
    count(compared.pages, "linked page"),
    `${count(compared.impostors, "request")} as someone else`,
    count(compared.variations, "unusual input")
  ];
  const breaks = changes2.filter(({ breaking }) => breaking).length;
  const accepted = changes2.filter(({ meant }) => meant !== void 0).length;
  const ofBreaks = [breaks && count(breaks, "break"), accepted && count(accepted, "accepted break")].filter(Boolean);
  const found = `${ofBreaks.join(", ") || "No break"} and ${count(changes2.length - breaks - accepted, "other difference")}`;
  return `${found} against ${base?.slice(0, 7)}, over ${inputs.join(", ")}`;
}
var standingOf = ({ breaking, meant, kind }) => breaking ? `**Breaks** (${kind})` : meant ? `Meant (${kind})` : kind;
var itemOf = (change) => `- ${standingOf(change)}: ${text(`${change.message}.${change.meant ? ` ${change.meant}` : ""}`)}`;
function briefChanges(result, most) {
  if (!result.compared) return "";
  const list = (changes2) => [
    ...changes2.slice(0, most).map(itemOf),
    ...changes2.length > most ? [`- ${changes2.length - most} more.`] : []
  ].join("\n");
  const [told, others] = [true, false].map(
    (isTold) => result.changes.filter(({ breaking, meant }) => (breaking || meant !== void 0) === isTold)
  );
  return paragraphs([
    "### What else changed",
    `${comparisonLine(result)}.`,
    list(told),
    folded(count(others.length, "other difference"), list(others))
  ]);
}
function fullChanges(result, heading, cite, most = Infinity) {
  if (!result.compared) return "";
  const entries = result.changes.slice(0, most).map(
    (change) => paragraphs([
      `${itemOf(change).slice(2)} ${code(change.id)}`,
      block(diffLines(change).join("\n"), "diff"),
      change.breaking && paragraphs([replayAdvice, block(change.replay.join("\n"))]),
      `Evidence: ${change.evidence.map(cite).join(", ")}`
    ])
  );
  return paragraphs([`${heading} What else changed`, `${comparisonLine(result)}.`, ...entries]);
}

// src/report/suites.ts
function failedTests({ tests }) {
  return tests.filter(({ verdict }) => verdict === "fail" || verdict === "flaky");
}
function countsOf({ passed, failed, skipped }) {
  return Object.entries({ passed, failed, skipped }).filter(([name, amount]) => amount > 0 || name === "passed").map(([name, amount]) => `${figure(amount)} ${name}`).join(", ");
}
function suiteLines({ suites }, most) {
  return suites.flatMap((suite) => [
    ...failedTests(suite).slice(0, most).flatMap((test) => [
      `${test.verdict} ${shorten(test.name, 300)}`,
      `  ${shorten(test.message.split("\n", 1).join(""), 300)}`,
      `  ${classOf(test)}`
    ]),
    ...suite.blockedBy ? [`blocked suite "${suite.name}": ${suite.blockedBy.reason}`] : [],
    ...(suite.blockedBy?.log ?? []).map((line) => `  | ${shorten(line, 300)}`)
  ]);
}
function suiteSection({ suites }, heading, most, cite) {
  if (suites.length === 0) return "";
  const rows = suites.map((suite) => [
    text(suite.name),
    suite.verdict === "pass" ? suite.verdict : `**${suite.verdict}**`,
    countsOf(suite),
    ...cite ? [suite.evidence.map(cite).join(", ")] : []
  ]);
  const failures = suites.flatMap(failedTests);
  const note = (test) => {
    const place = test.file ? ` at ${code(formatPlace(test))}` : "";
    const lead = `**${text(shorten(test.name, 300))}** ${test.verdict === "flaky" ? "is flaky" : "failed"}${place}. ${text(classOf(test))}`;
    return paragraphs([lead, cite && block(test.message)]);
  };
  return paragraphs([
    `${heading} Suites`,
    table(["Suite", "Verdict", "Tests", ...cite ? ["Output"] : []], rows),
    ...failures.slice(0, most).map(note),
    failures.length > most && `${failures.length - most} more failed.`,
    ...suites.map(
      ({ blockedBy }) => cite && blockedBy && blockedBy.log.length > 0 ? block(blockedBy.log.join("\n")) : ""
    )
  ]);
}

export {
  deltaLine,
  isNews,
  statusOf,
  classOf,
  quarantineLine,
  failuresFirst,
  isSuitesAlone,
  testsPassed,
  tally,
  blockers,
  mergeAdvice,
  nothingLeftOut,
  failedScenarios,
  pressingFindings,
  leadingFindings,
  knownGroups,
  headline,
  reportLinks,
  changes,
  knownFindings,
  folded,
  scenarioTable,
  blockedSection,
  failureNote,
  findingTable,
  coverageTable,
  planSection,
  repairSection,
  notExecutedList,
  diffLines,
  renderDiffFile,
  comparisonLine,
  briefChanges,
  fullChanges,
  failedTests,
  countsOf,
  suiteLines,
  suiteSection
};
