import {
  held,
  keyOf
} from "./judge-run-scenarios.js";
import {
  judgeScenario,
  judgeSteps
} from "./judge-scenario.js";
import {
  standsForOthers,
  suiteKey
} from "./core-suite.js";
import {
  dayMs,
  findScenario
} from "./core-memory.js";

// src/judge/quarantine.ts
var passesOfAFlake = 2;
var tallied = (verdicts) => ({
  passes: verdicts.filter(held).length,
  failures: verdicts.filter((verdict) => verdict === "fail").length
});
function entryFor({ quarantine }, scenario) {
  return findScenario(
    quarantine.filter(({ fingerprint }) => fingerprint === scenario.fingerprint),
    scenario
  );
}
function needsAnotherRun(baseline, now, scenario, verdicts) {
  const { passes, failures } = tallied(verdicts);
  const last = verdicts.at(-1);
  if (passes + failures >= baseline.flakes.runs || !(held(last) || last === "fail")) return false;
  const entry = entryFor(baseline, scenario);
  if (entry && entry.until > now) return passes === 0;
  return baseline.role === "default-branch" && (entry !== void 0 || passes > 0 && failures > 0);
}
function isOutOfVerdict({ status }) {
  return status === "added" || status === "kept" || status === "renewed";
}
function judgeQuarantine(baseline, now, scenarios) {
  const { role, flakes } = baseline;
  const matched = /* @__PURE__ */ new Set();
  const ofThisRun = scenarios.flatMap((scenario) => {
    const { result } = scenario;
    if (!result) return [];
    const entry = entryFor(baseline, scenario);
    const { passes, failures } = tallied(scenario.record.attempts.map((attempt) => judgeSteps(attempt).verdict));
    const isMeasured = role === "default-branch" && passes + failures >= flakes.runs;
    const isFlake = isMeasured && failures > 0 && passes >= passesOfAFlake;
    const until = new Date(Date.parse(now) + flakes.days * dayMs).toISOString();
    const measured = { ...keyOf(scenario), until, runs: passes + failures, failures, ran: true };
    if (!entry) return isFlake ? [{ ...measured, since: now, renewals: 0, status: "added" }] : [];
    matched.add(entry);
    const as = (status) => [{ ...entry, ...keyOf(scenario), status, ran: true }];
    if (entry.until > now) return as(failures > 0 && passes === 0 ? "lifted" : "kept");
    if (isFlake) return [{ ...measured, since: entry.since, renewals: entry.renewals + 1, status: "renewed" }];
    return as(isMeasured ? failures === 0 ? "released" : "lifted" : "expired");
  });
  const others = baseline.quarantine.filter((entry) => !matched.has(entry)).map((entry) => {
    const current = findScenario(scenarios, entry);
    const specRan = scenarios.some(({ spec }) => spec === entry.spec);
    const isGone = baseline.goneSpecs.includes(entry.spec) || specRan && (!current || current.result !== void 0);
    return { ...entry, ran: false, status: isGone ? "lifted" : entry.until > now ? "kept" : "expired" };
  });
  return [...others, ...ofThisRun];
}

// src/judge/tests.ts
var testKey = (suite, name) => ({
  spec: suiteKey(suite),
  id: name,
  title: name,
  fingerprint: name
});
function blockerOfSuite({ blockedBy, tests, runs }) {
  const hasRun = tests.some(({ states }) => states.some((state) => state !== "skipped"));
  if (blockedBy || hasRun || runs.some(({ unexplained }) => unexplained)) return blockedBy;
  const reason = tests.length > 0 ? "It skipped every test." : 'It ran no test. Check the paths and filters in its "run".';
  return { kind: "environment", code: "no-test-ran", reason, log: [] };
}
function testsOf({
  suites = [],
  baseline,
  startedAt
}) {
  return suites.flatMap((suite) => {
    const known = rememberedNames(baseline, suiteKey(suite.name));
    const blockedBy = blockerOfSuite(suite);
    const entry = (name, own2, test) => {
      const record = {
        id: name,
        title: name,
        line: 0,
        covers: [],
        replay: suite.command,
        selected: suite.selected,
        attempts: [],
        ...own2
      };
      const key = testKey(suite.name, name);
      return { ...key, suite, test, record, result: suite.selected ? judgeScenario(key.spec, record) : void 0 };
    };
    if (blockedBy || !suite.selected) {
      const attempts = [{ attempt: 1, blockedBy, steps: [], durationMs: 0, cuts: [] }];
      return [.../* @__PURE__ */ new Set([suite.name, ...known])].map((name) => entry(name, { attempts }));
    }
    const own = suite.runs.map(({ unexplained, durationMs, evidence }, index) => ({
      ...attemptOf(
        index,
        unexplained && `Its command ${unexplained}, and its report has no test that failed.`,
        evidence
      ),
      durationMs
    }));
    const notable = suite.tests.filter(
      ({ name, states }) => known.has(name) || states.some((state) => state !== "passed")
    );
    const present = /* @__PURE__ */ new Set([suite.name, ...notable.map(({ name }) => name)]);
    const mended = [...known.difference(present)].filter((name) => standsForOthers(name, suite.tests));
    return [
      entry(suite.name, { attempts: own }),
      ...mended.map(
        (name) => entry(name, { attempts: suite.runs.map((_, index) => attemptOf(index, void 0, void 0)) })
      ),
      ...notable.map((test) => entry(test.name, recordOf(test, suite, startedAt), test))
    ];
  });
}
function rememberedNames(baseline, key) {
  const open = baseline?.findings.filter(({ status }) => status !== "resolved") ?? [];
  const places = [...open.flatMap((finding) => finding.places), ...baseline?.quarantine ?? []];
  return new Set(places.filter(({ spec }) => spec === key).map(({ id }) => id));
}
function recordOf({ name, states, message = "" }, { runs }, now) {
  const attempts = states.flatMap(
    (state, index) => state === "skipped" ? [] : attemptOf(index, state === "failed" ? message || "It failed." : void 0, runs[index]?.evidence)
  );
  if (attempts.length > 0) return { attempts };
  const until = /\buntil:? (\d{4}-\d\d-\d\d)\b/i.exec(`${message} ${name}`)?.[1];
  return { skipped: message, ...(!until || until < now.slice(0, 10)) && { skippedForGood: true } };
}
function attemptOf(index, failure, log) {
  const step = {
    text: "",
    line: 0,
    phase: "main",
    expectation: true,
    proves: [],
    status: failure ? "failed" : "passed",
    expected: "it passes",
    actual: failure ?? "",
    evidence: log ? [log] : [],
    exhibits: [],
    startMs: 0,
    durationMs: 0
  };
  return { attempt: index + 1, blockedBy: null, steps: [step], durationMs: 0, cuts: [] };
}

export {
  needsAnotherRun,
  isOutOfVerdict,
  judgeQuarantine,
  testKey,
  blockerOfSuite,
  testsOf
};
