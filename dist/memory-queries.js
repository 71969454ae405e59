import {
  mostPressingFirst
} from "./judge-delta.js";
import {
  ageInDays
} from "./core-memory.js";
import {
  severities
} from "./core-result.js";

// src/memory/queries.ts
var statuses = ["open", "resolved", "accepted", "all"];
function listFindings({ ledger }, filter, now) {
  const { severity = "trivial", delta, rule, spec, status = delta === "RESOLVED" ? "resolved" : "open" } = filter;
  return ledger.findings.filter((finding) => status === "all" ? finding.status !== "suspected" : finding.status === status).filter((finding) => severities.indexOf(finding.severity) <= severities.indexOf(severity)).filter((finding) => delta === void 0 || finding.delta === delta).filter(
    (finding) => rule === void 0 || [finding.rule, finding.check, `${finding.rule}/${finding.check}`].includes(rule)
  ).filter(({ places }) => spec === void 0 || places.some((place) => place.spec.includes(spec))).map((finding) => {
    const end = finding.status === "resolved" ? finding.resolvedAt : void 0;
    return { ...finding, ageDays: ageInDays(finding.openedAt, end ?? now) };
  }).sort(mostPressingFirst);
}
function trendsOf({ history }, runs) {
  const recent = history.slice(-runs);
  const total = (delta) => recent.reduce((sum, { changes }) => sum + (changes[delta]?.length ?? 0), 0);
  const byVerdict = [...Map.groupBy(recent, ({ verdict }) => verdict)].map(([verdict, all]) => [verdict, all.length]);
  return {
    runs: recent.length,
    verdicts: Object.fromEntries(byVerdict),
    findings: { NEW: total("NEW"), REGRESSED: total("REGRESSED"), RESOLVED: total("RESOLVED") },
    points: recent.map(({ run, at, verdict, open, passed, scenarios, durationMs }) => ({
      run,
      at,
      verdict,
      open,
      passed,
      scenarios,
      durationMs
    }))
  };
}

export {
  statuses,
  listFindings,
  trendsOf
};
