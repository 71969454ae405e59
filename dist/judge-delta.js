import {
  judgeScenario
} from "./judge-scenario.js";
import {
  allSteps
} from "./core-record.js";
import {
  parseQuantity
} from "./core-quantity.js";
import {
  ageInDays,
  deltas,
  findScenario
} from "./core-memory.js";
import {
  failedStep,
  isMajor,
  severities
} from "./core-result.js";
import {
  routeOf
} from "./core-page.js";
import {
  shorten
} from "./core-wording.js";

// src/judge/run-scenarios.ts
function scenariosOf({ specs }) {
  return specs.flatMap(
    ({ path, key = path, draft, scenarios }) => scenarios.map((record) => ({
      ...{ spec: key, id: record.id, fingerprint: record.fingerprint ?? "", record },
      title: scenarios.some((other) => other !== record && other.title === record.title) ? `${record.title} (${record.id})` : record.title,
      result: record.selected && !draft ? judgeScenario(path, record) : void 0
    }))
  );
}
function keyOf({ spec, id, title, fingerprint }) {
  return { spec, id, title, fingerprint };
}
function held(verdict) {
  return verdict === "pass" || verdict === "partial";
}

// src/judge/failures.ts
import { hash } from "node:crypto";
function classify({ repairs, citations = [] }, { spec, id, verdict, steps }) {
  if (verdict === "blocked") return { class: "environment" };
  if (verdict === "flaky") return { class: "flaky" };
  if (verdict !== "fail") return {};
  const isThis = (other) => other.spec === spec && other.id === id;
  const cited = citations.find(isThis);
  if (cited?.found) return { class: "stale-expectation", classNote: `${cited.citation}: ${cited.found}` };
  if (/elements where one is needed/.test(failedStep(steps)?.actual ?? ""))
    return { class: "brittle-test", classNote: "Its target matches several elements." };
  if (repairs.some((repair) => isThis(repair) && repair.passes))
    return { class: "brittle-test", classNote: "It passes with another target for one action." };
  const classNote = cited && `It is called stale, but "${cited.citation}" is no commit, changelog line or requirement.`;
  return { class: "real-defect", ...classNote && { classNote } };
}
function stepKey(step, steps) {
  if (step.text.startsWith("Budget:")) return step.text.replace(/\w*\d[\w.]*/g, "#");
  const nth = allSteps(steps).filter(({ text }) => text === step.text).indexOf(step) + 1;
  return nth > 1 ? `${step.text} (${nth})` : step.text;
}
function scenarioFindings(scenarios, withFailures) {
  return scenarios.flatMap(({ spec, id, title, record, result }) => {
    if (!result) return [];
    const finding = (rule, check, element) => {
      const cause = JSON.stringify([spec, title, check, element]);
      return {
        ...{ id: `${rule}-${hash("sha256", cause).slice(0, 8)}`, rule, check, element },
        ...{ routes: [], scenarios: [{ spec: result.spec, id }], outlines: [], delta: null, ageDays: null }
      };
    };
    const name = `${id} (${shorten(title, 100)})`;
    if (record.skippedForGood) {
      const about = { message: `${name} is skipped with no end date`, measured: record.skipped ?? "" };
      return [{ ...finding("skip", "no-expiry", ""), ...about, severity: "minor", required: "a date", evidence: [] }];
    }
    const step = failedStep(result.steps);
    const isFlaky = result.verdict === "flaky";
    if (!withFailures || !step || !(isFlaky || result.verdict === "fail")) return [];
    return [
      {
        ...finding("scenario", isFlaky ? "flaky" : "failed", isFlaky ? "" : stepKey(step, result.steps)),
        severity: result.quarantinedUntil ? "minor" : "major",
        message: `${name} ${isFlaky ? "is flaky" : "fails"} at: ${shorten(step.text, 200)}`,
        ...{ measured: step.actual, required: step.expected, evidence: step.evidence, class: result.class }
      }
    ];
  });
}

// src/judge/recheck.ts
var measurements = {
  "tap-targets": "tapTargets",
  overflow: "width",
  accessibility: "violations",
  images: "images",
  visual: "inspections"
};
function wasRechecked(known, record, scenarios) {
  const { rule } = known;
  if (rule === "scenario" || rule === "skip")
    return known.places.every(
      (place) => scenarioHeld(known, findScenario(scenarios, place), isGone(place, record, scenarios))
    );
  if (rule !== "visual" && !record.settings.audits.includes(rule)) return false;
  const standing = known.places.filter((place) => !isGone(place, record, scenarios));
  const current = standing.map((place) => findScenario(scenarios, place));
  if (!current.every((scenario) => scenario && completed(scenario).length > 0)) return false;
  const isSameWalk = current.some((scenario, index) => scenario?.fingerprint === standing[index]?.fingerprint);
  const looked = new Set(scenarios.flatMap(completed).flatMap((attempt) => routesLookedAt(attempt, rule)));
  const isOnRoutes = known.routes.every((route) => looked.has(route));
  return isOnRoutes || isSameWalk && standing.length === known.places.length && rule !== "visual" && looked.size > 0;
}
function isGone(place, { baseline, specs }, scenarios) {
  const isKnown = baseline?.goneSpecs.includes(place.spec) || specs.some(({ path, key = path }) => key === place.spec);
  return isKnown && !findScenario(scenarios, place);
}
function completed({ record, result }) {
  return (result ? record.attempts : []).filter(({ blockedBy, steps, browser }) => {
    const isWhole = allSteps(steps).every(({ status }) => status === "passed" || status === "manual");
    return !blockedBy && isWhole && browser?.unaudited.length === 0;
  });
}
function routesLookedAt({ browser }, rule) {
  const measurement = measurements[rule];
  const places = measurement ? browser?.pages.filter((page) => page[measurement] !== void 0) : [...browser?.network ?? [], ...browser?.navigations ?? []];
  return (places ?? []).map(({ url }) => routeOf(url));
}
function scenarioHeld({ rule, check, element }, scenario, gone) {
  const { result } = scenario ?? {};
  if (rule === "skip") return gone || result !== void 0;
  if (!result) return false;
  if (check === "flaky") return held(result.verdict) && !result.quarantinedUntil;
  return [result, ...result.attempts].some(({ verdict, steps }) => {
    const all = allSteps(steps);
    const step = all.find((candidate) => stepKey(candidate, steps) === element);
    if (!step) return held(verdict) && all.every(({ status }) => status === "passed" || status === "manual");
    return verdict !== "blocked" && step.status === "passed";
  });
}

// src/judge/delta.ts
var noiseFactor = 2;
var suspicion = "It is a measurement near its limit, measured once. It counts if the next run measures it too.";
function withDeltas(record, baseline, scenarios, met) {
  const now = record.startedAt;
  const known = new Map(baseline.findings.map((finding) => [finding.id, finding]));
  const findings = [];
  const ignored = [...met.ignored];
  const pending = new Set(
    scenarios.filter((scenario) => findScenario(baseline.pending, scenario)?.fingerprint === scenario.fingerprint).map(({ result, id }) => `${result?.spec}#${id}`)
  );
  let unchecked = 0;
  for (const finding of met.findings) {
    const before = known.get(finding.id);
    const isFirstLook = !before && finding.scenarios.every(({ spec, id }) => pending.has(`${spec}#${id}`));
    const delta = baseline.established && !isFirstLook ? deltaOf(finding, before) : null;
    if (delta && delta !== "STILL_OPEN" && before?.status !== "suspected" && mayBeNoise(finding)) {
      ignored.push({ ...finding, reason: suspicion, suspected: true });
      continue;
    }
    const ageDays = before && isOpen(before) ? ageInDays(before.openedAt, now) : 0;
    const keepsFailing = baseline.role === "default-branch" && before?.gating === true && isOpen(before);
    const isWorse = isMajor(finding) && (delta === "NEW" || delta === "REGRESSED");
    const failsRun = finding.rule === "scenario" ? isMajor(finding) : isWorse || keepsFailing;
    findings.push({ ...finding, delta, ageDays, failsRun });
  }
  const seen = new Set([...met.findings, ...met.ignored].map(({ id }) => id));
  for (const before of baseline.findings.filter((finding) => isOpen(finding) && !seen.has(finding.id))) {
    const recalled = recall(before, scenarios, now);
    const acceptance = record.settings.ignore.find(({ id }) => id === before.id);
    const concerned = before.places.flatMap(
      (place) => isGone(place, record, scenarios) && !record.settings.partial ? "gone" : findScenario(scenarios, place)?.result ?? []
    );
    if (wasRechecked(before, record, scenarios)) findings.push({ ...recalled, delta: "RESOLVED" });
    else if (acceptance) ignored.push({ ...recalled, checked: false, reason: acceptance.reason });
    else if (concerned.length > 0 && before.gating && baseline.role === "default-branch") {
      const failsRun = concerned.some((result) => result === "gone" || result.verdict !== "blocked");
      findings.push({ ...recalled, checked: false, failsRun });
    } else if (concerned.length > 0 && before.status === "open" && before.check !== "flaky") unchecked++;
  }
  return { findings: findings.sort(mostPressingFirst), ignored, unchecked };
}
var isOpen = ({ status }) => status === "open" || status === "accepted";
function deltaOf(finding, before) {
  if (!before || !isOpen(before)) return before?.resolvedAt ? "REGRESSED" : "NEW";
  return isMajor(finding) && !isMajor(before) ? "REGRESSED" : "STILL_OPEN";
}
function mayBeNoise({ rule, measured, required }) {
  if (rule !== "vitals") return false;
  const [value = 0, limit = 0] = [measured, required].map((text) => parseQuantity(text.replace("at most ", ""), "ms"));
  return value < limit * noiseFactor;
}
function recall(known, scenarios, now) {
  const { id, rule, check, severity, message, element, routes, places, openedAt } = known;
  const results = places.flatMap((place) => findScenario(scenarios, place)?.result ?? []);
  return {
    ...{ id, rule, check, severity, message, element, routes, class: known.class },
    ...{ measured: "", required: "", outlines: [], evidence: [], delta: "STILL_OPEN", failsRun: false },
    scenarios: results.map((result) => ({ spec: result.spec, id: result.id })),
    ageDays: ageInDays(openedAt, now)
  };
}
function mostPressingFirst(a, b) {
  const rank = ({ delta, severity }) => deltas.indexOf(delta ?? "STILL_OPEN") * 10 + severities.indexOf(severity);
  return rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
}

export {
  scenariosOf,
  keyOf,
  held,
  classify,
  scenarioFindings,
  withDeltas,
  mostPressingFirst
};
