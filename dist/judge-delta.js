import {
  stepKey
} from "./judge-failures.js";
import {
  held,
  specKeysOf
} from "./judge-run-scenarios.js";
import {
  patternFor,
  wasSeen
} from "./judge-findings-routes.js";
import {
  allSteps,
  blockerOf
} from "./judge-scenario.js";
import {
  ageInDays,
  deltas,
  findScenario
} from "./core-memory.js";
import {
  isFailure,
  isMajor,
  severities
} from "./core-result.js";
import {
  attemptAudits,
  defaultAudits,
  isAuditOn,
  pageAudits
} from "./page-sweep-survey.js";
import {
  routeOf
} from "./core-page.js";

// src/judge/findings/recheck.ts
function wasRechecked(known, record, scenarios) {
  const { rule } = known;
  if (isFailure(known) || rule === "skip")
    return known.places.every(
      (place) => scenarioHeld(known, findScenario(scenarios, place), isGone(place, record, scenarios))
    );
  if (!isAuditOn(rule, record.settings.audits)) return false;
  if (rule === "secret" && known.places.length === 0) return record.leaks !== void 0;
  const standing = known.places.filter((place) => !isGone(place, record, scenarios));
  const current = standing.map((place) => findScenario(scenarios, place));
  if (!current.every((scenario) => scenario && completed(scenario).length > 0)) return false;
  const content = attemptAudits.find(({ id }) => id === rule);
  if (content && (rule === "exposure" || rule === "secret" || known.element === "mail"))
    return current.length > 0 && current.every(
      (one, at) => one && one.fingerprint === standing[at]?.fingerprint && completed(one).some(({ inspections = {} }) => content.field in inspections)
    );
  const isSameWalk = current.some((scenario, index) => scenario?.fingerprint === standing[index]?.fingerprint);
  const looked = new Set(scenarios.flatMap(completed).flatMap((attempt) => routesLookedAt(attempt, rule)));
  const general = new Set([...looked].map((route) => patternFor(route, record.routes)));
  const isOnRoutes = known.routes.every((route) => general.has(patternFor(route, record.routes)));
  return isOnRoutes || isSameWalk && standing.length === known.places.length && rule !== "visual" && looked.size > 0;
}
function needsSecondLook({ rule, element, routes }, record, scenarios) {
  if (/^(vitals|console|requests)$/.test(rule)) return true;
  if (!pageAudits.some(({ id }) => id === rule) || /^(html|mail|meta\[.*)$/.test(element)) return false;
  const pages = scenarios.flatMap(completed).flatMap(({ browser }) => browser?.pages ?? []);
  const general = (route) => patternFor(route, record.routes);
  return !pages.some(({ url, seen }) => routes.map(general).includes(general(routeOf(url))) && wasSeen(element, seen));
}
function isGone(place, record, scenarios) {
  const isKnown = record.baseline?.goneSpecs.includes(place.spec) || specKeysOf(record).includes(place.spec);
  return isKnown && !findScenario(scenarios, place);
}
function completed({ record, result }) {
  return (result ? record.attempts : []).filter((attempt) => {
    const { steps, browser } = attempt;
    const isWhole = allSteps(steps).every(({ status }) => status === "passed" || status === "manual");
    return !blockerOf(attempt) && isWhole && (browser?.unaudited.length === 0 || !browser && attempt.inspections !== void 0);
  });
}
function routesLookedAt({ browser }, rule) {
  const measurement = pageAudits.find(({ id }) => id === rule)?.field;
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

// src/judge/findings/second-look.ts
function wasFoundAgain({ secondLooks = [] }, { id, scenarios }) {
  const looks = secondLooks.filter((look) => scenarios.some((one) => one.spec === look.spec && one.id === look.id));
  return looks.length === 0 ? void 0 : looks.some(({ found }) => found.includes(id));
}
var isTiming = ({ rule }) => rule === "vitals";
function withoutFlukes(record, { findings, ignored }) {
  const isKnown = ({ id }) => record.baseline?.findings.some((known) => known.id === id && known.status === "open");
  const isFluke = (finding) => isTiming(finding) && !isKnown(finding) && wasFoundAgain(record, finding) === false;
  return { findings: findings.filter((finding) => !isFluke(finding)), ignored: [...ignored] };
}

// src/judge/delta.ts
var suspicion = "It is a measurement near its limit, measured once. It counts if the next run measures it too.";
function withDeltas(record, baseline, scenarios, met) {
  const now = record.startedAt;
  const known = new Map(baseline.findings.map((finding) => [finding.id, finding]));
  const findings = [];
  const ignored = [...met.ignored];
  const pending = new Set(
    scenarios.filter((scenario) => findScenario(baseline.pending, scenario)?.fingerprint === scenario.fingerprint).map(({ result, id }) => `${result?.spec}#${id}`)
  );
  const renamed = /* @__PURE__ */ new Set();
  let unchecked = 0;
  for (const finding of met.findings) {
    const former = known.has(finding.id) ? [] : formerSelves(finding, baseline, record.routes);
    const before = known.get(finding.id) ?? former.find(isOpen) ?? former[0];
    for (const { id } of former) renamed.add(id);
    const isNewAudit = !isAuditOn(finding.rule, baseline.audits ?? defaultAudits(1)) && !defaultAudits(1).includes(finding.rule);
    const isPending = finding.scenarios.length > 0 && finding.scenarios.every(({ spec, id }) => pending.has(`${spec}#${id}`));
    const isFirstLook = !before && (isNewAudit || isPending);
    const delta = baseline.established && !isFirstLook ? deltaOf(finding, before) : null;
    if (delta && delta !== "STILL_OPEN" && before?.status !== "suspected" && finding.mayBeNoise) {
      ignored.push({ ...finding, reason: suspicion, suspected: true });
      continue;
    }
    const ageDays = before && isOpen(before) ? ageInDays(before.openedAt, now) : 0;
    const keepsFailing = baseline.role === "default-branch" && before?.gating === true && isOpen(before);
    const isWorse = isMajor(finding) && (delta === "NEW" || delta === "REGRESSED");
    const failsRun = isFailure(finding) ? isMajor(finding) : isWorse || keepsFailing;
    findings.push({
      ...finding,
      delta,
      ageDays,
      failsRun,
      ...former.length > 0 && { formerIds: former.map(({ id }) => id) }
    });
  }
  const seen = /* @__PURE__ */ new Set([...renamed, ...[...met.findings, ...met.ignored].map(({ id }) => id)]);
  for (const before of baseline.findings.filter((finding) => isOpen(finding) && !seen.has(finding.id))) {
    const recalled = recall(before, scenarios, now);
    const acceptance = record.settings.ignore.find(({ id }) => id === before.id);
    const concerned = before.places.flatMap(
      (place) => isGone(place, record, scenarios) && !record.settings.partial ? "gone" : findScenario(scenarios, place)?.result ?? []
    );
    const isChecked = wasRechecked(before, record, scenarios);
    const again = isChecked && needsSecondLook(before, record, scenarios) ? wasFoundAgain(record, recalled) : false;
    if (again && !acceptance)
      findings.push({ ...recalled, failsRun: before.gating && baseline.role === "default-branch" });
    else if (isChecked && (again === false || again === void 0 && !record.secondLooks))
      findings.push({ ...recalled, delta: "RESOLVED" });
    else if (acceptance) ignored.push({ ...recalled, checked: false, reason: acceptance.reason });
    else if (concerned.length > 0 && before.gating && baseline.role === "default-branch") {
      const failsRun = concerned.some((result) => result === "gone" || result.verdict !== "blocked");
      findings.push({ ...recalled, checked: false, failsRun });
    } else if (concerned.length > 0 && before.status === "open" && before.check !== "flaky") unchecked++;
  }
  return { findings: findings.sort(mostPressingFirst), ignored, unchecked };
}
var isOpen = ({ status }) => status === "open" || status === "accepted";
function formerSelves(finding, { findings }, routes) {
  return findings.filter(({ rule, check, element, routes: [own = ""] }) => {
    const general = patternFor(own, routes);
    const isAlike = rule === finding.rule && check === finding.check && element.replace(own, () => general) === finding.element;
    return isAlike && general !== own && finding.routes.includes(general);
  });
}
function deltaOf(finding, before) {
  if (!before || !isOpen(before)) return before?.resolvedAt ? "REGRESSED" : "NEW";
  return isMajor(finding) && !isMajor(before) ? "REGRESSED" : "STILL_OPEN";
}
function recall(known, scenarios, now) {
  const { id, rule, check, severity, message, element, routes, places, openedAt } = known;
  const results = places.flatMap((place) => findScenario(scenarios, place)?.result ?? []);
  return {
    id,
    rule,
    check,
    severity,
    message,
    element,
    routes,
    class: known.class,
    group: known.group,
    measured: "",
    required: "",
    outlines: [],
    evidence: [],
    delta: "STILL_OPEN",
    failsRun: false,
    scenarios: results.map((result) => ({ spec: result.spec, id: result.id })),
    ageDays: ageInDays(openedAt, now)
  };
}
function mostPressingFirst(a, b) {
  const rank = ({ delta, severity }) => deltas.indexOf(delta ?? "STILL_OPEN") * 10 + severities.indexOf(severity);
  return rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
}

export {
  needsSecondLook,
  isTiming,
  withoutFlukes,
  withDeltas,
  mostPressingFirst
};
