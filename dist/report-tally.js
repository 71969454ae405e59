import {
  deltas
} from "./core-memory.js";
import {
  count
} from "./core-wording.js";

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
  return `${id} (${title}): ${what[status]}`;
}

// src/report/tally.ts
var order = ["fail", "flaky", "blocked", "not-verified", "partial", "skipped", "pass"];
function failuresFirst(scenarios) {
  return scenarios.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}
function tally({ scenarios, coverage, findings }) {
  const passed = scenarios.filter(({ verdict }) => verdict === "pass").length;
  const proven = coverage.filter(({ status }) => status === "proven").length;
  const open = findings.filter(({ delta }) => delta !== "RESOLVED").length;
  return [
    `${passed} of ${scenarios.length} scenarios passed`,
    coverage.length > 0 && `${proven} of ${coverage.length} requirements proven`,
    open > 0 && count(open, "finding")
  ].filter(Boolean).join(", ");
}
function blockers({ scenarios }) {
  const groups = Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason);
  const label = ({ spec, id }) => scenarios.some((other) => other.id === id && other.spec !== spec) ? `${id} (${spec})` : id;
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first?.blockedBy) return [];
    const reason = `${first.blockedBy.reason} ${onBaseNote(first)}`.trimEnd();
    return [{ blocker: { ...first.blockedBy, reason }, ids: [first, ...others].map(label) }];
  });
}

export {
  deltaLine,
  hasChanged,
  isNews,
  statusOf,
  classOf,
  quarantineLine,
  failuresFirst,
  tally,
  blockers
};
