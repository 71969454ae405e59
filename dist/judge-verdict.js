import {
  mostPressingFirst,
  withDeltas,
  withoutFlukes
} from "./judge-delta.js";
import {
  curlCommand,
  entriesOf,
  judgeChanges,
  pairedRuns,
  scenesOf,
  sightingsOf
} from "./judge-changes-pages.js";
import {
  againstBase,
  baseObjections,
  classify,
  onBase,
  scenarioFindings
} from "./judge-failures.js";
import {
  transcript
} from "./evidence-transcript.js";
import {
  blockerOfSuite,
  isOutOfVerdict,
  judgeQuarantine,
  testsOf
} from "./judge-tests.js";
import {
  held,
  scenariosOf
} from "./judge-run-scenarios.js";
import {
  bounded,
  findingId,
  inReport,
  judgeClaim,
  judgeFindings,
  merged
} from "./runtime-compare.js";
import {
  allSteps,
  isOwnExpectation,
  judgeSteps
} from "./judge-scenario.js";
import {
  formatRange
} from "./core-execution.js";
import {
  findScenario
} from "./core-memory.js";
import {
  failedStep,
  isFailure
} from "./core-result.js";
import {
  leakDefect
} from "./page-sweep-survey.js";
import {
  pathOf
} from "./core-page.js";
import {
  headerValue
} from "./core-observation.js";
import {
  count,
  listOf,
  printable,
  shorten
} from "./core-text-wording.js";

// src/judge/blame.ts
var isScenario = (one) => (other) => one.spec === other.spec && one.id === other.id;
var crashBlocker = (reason, log = []) => ({
  kind: "environment",
  code: "app-crashed",
  reason,
  log
});
function withBlame(record) {
  const { crashes = [] } = record;
  if (crashes.length === 0) return record;
  const attemptsOf = ({ spec, id }) => record.specs.find(({ path }) => path === spec)?.scenarios.find((scenario) => scenario.id === id)?.attempts ?? [];
  const specs = record.specs.map((spec) => ({
    ...spec,
    scenarios: spec.scenarios.map((scenario) => ({
      ...scenario,
      attempts: blamedAttempts({ spec: spec.path, id: scenario.id }, crashes, attemptsOf)
    }))
  }));
  return { ...record, specs };
}
function blamedAttempts(scenario, crashes, attemptsOf) {
  const attempts = attemptsOf(scenario);
  const hadNoAnswer = (key) => !wasAnswered(attemptsOf(key)[key.attempt - 1]);
  return attempts.map((attempt) => {
    const isThis = (key) => key && isScenario(scenario)(key) && key.attempt === attempt.attempt;
    const blockers = crashes.map((crash) => {
      const cameBefore = crash.after !== void 0 && crash.during.every(hadNoAnswer);
      if (cameBefore && isThis(crash.after) && judgeSteps(attempt).verdict !== "fail")
        return crashBlocker(`${crash.how} just after the scenario.`, crash.log);
      if (!crash.during.some(isThis)) return void 0;
      return cameBefore ? crashBlocker("The app had gone before it answered this scenario.") : asBystander(crash);
    });
    const blockedBy = attempt.blockedBy ?? blockers.find(Boolean);
    return blockedBy ? { ...attempt, blockedBy } : attempt;
  });
  function asBystander({ during }) {
    const crashesAlone = (key) => crashes.some((other) => other.during.length === 1 && other.during.some(isScenario(key)));
    const culprit = during.length > 1 ? during.find(crashesAlone) : void 0;
    const [, retry] = attempts;
    return culprit && retry && held(judgeSteps(retry).verdict) ? crashBlocker(`${culprit.id} crashed the app meanwhile.`) : void 0;
  }
}
function wasAnswered(attempt) {
  return allSteps(attempt?.steps ?? []).some(
    ({ type, status }) => status === "passed" && (type === "api" || type === "ui")
  );
}

// src/judge/changes/outcome.ts
function breakFindings(changes) {
  return changes.filter(({ breaking }) => breaking).map(({ id, kind, check, message, places, scenarios, evidence }) => ({
    id,
    rule: `change/${kind}`,
    check,
    severity: kind === "access" || kind === "exposure" ? "critical" : "major",
    message,
    element: "",
    measured: "",
    required: "as on the base commit",
    routes: [
      ...new Set(places.map((place) => place.replace(/^[A-Z]+ (?=\/)/, "")).filter((place) => place.startsWith("/")))
    ],
    scenarios,
    outlines: [],
    delta: "NEW",
    ageDays: null,
    failsRun: true,
    evidence
  }));
}
function unsettledBreaks(comparison) {
  const { confirmed, suspected } = sightingsOf(comparison);
  const isOpen = (one) => one.breaks && !confirmed.some(({ kind, cause }) => kind === one.kind && cause === one.cause);
  return entriesOf(suspected.filter(isOpen)).flatMap(([first]) => first ? `${first.subject} ${first.says}` : []);
}
function comparisonObjections(comparisons, changes) {
  const breaks = changes.filter(({ breaking }) => breaking);
  const approved = changes.filter(({ meant }) => meant?.startsWith("Approved"));
  const how = comparisons.find(({ approval }) => approval)?.approval?.how ?? "";
  const canBeExpected = breaks.some(({ kind }) => !/access|exposure|speed/.test(kind));
  const remedy = `If that is meant, ${canBeExpected ? "add a scenario that expects it, or have" : "have"} a maintainer approve it. ${how}`;
  const places = listOf([...new Set(breaks.flatMap((one) => one.places))], 3);
  const broken = `The change breaks ${count(breaks.length, "thing")} that its base had, on ${places}. ${remedy}`;
  const risks = comparisons.flatMap(({ leftOut }) => leftOut.filter(({ isRisk }) => isRisk).map(({ why }) => why));
  const objections = (verdict, reasons) => reasons.map((reason) => ({ verdict, reason }));
  return [
    ...objections("fail", breaks.length ? [broken.trim()] : []),
    ...objections("pass-with-risks", [
      ...approved.map(({ message, meant }) => `${message}. ${meant}`),
      ...[...new Set(risks)].map((why) => `Not all was compared with the base. ${why}`)
    ])
  ];
}
function notCompared(comparisons) {
  return comparisons.flatMap((comparison) => {
    const lastRuns = new Map(comparison.rounds.flatMap(pairedRuns).map((runs) => [runs.head.key, runs]));
    const stopped = [...lastRuns.values()].filter(
      ({ base, head }) => head.kind === "scenario" && (base.stoppedAt ?? head.stoppedAt)
    );
    const unsettled = unsettledBreaks(comparison);
    return [
      ...comparison.leftOut.map(({ what, why }) => ({ what: `The comparison of ${what}`, why })),
      ...stopped.map(({ base, head }) => ({
        what: `The comparison of the rest of ${head.title}`,
        why: `On ${base.stoppedAt ? head.stoppedAt ? "both builds" : "the base" : "the change"} it stopped at: ${(base.stoppedAt ?? head.stoppedAt ?? "").replace(/: .*/s, "")}`
      })),
      ...unsettled.length ? [{ what: "A second look at what differed once", why: `It does not count: ${listOf(unsettled)}.` }] : []
    ];
  });
}
function comparedCounts(comparisons) {
  const first = comparisons.flatMap(({ rounds }) => rounds.slice(0, 1));
  if (first.length === 0) return null;
  const scenes = first.flatMap(
    (round) => pairedRuns(round).map((runs) => ({ kind: runs.head.kind, size: scenesOf(round, runs).length }))
  );
  const of = (kind) => scenes.filter((one) => one.kind === kind && one.size > 0);
  const moments = (kind) => of(kind).reduce((sum, { size }) => sum + size, 0);
  return {
    scenarios: of("scenario").length,
    pages: moments("links"),
    impostors: moments("impostors"),
    variations: of("variation").length
  };
}

// src/judge/coverage.ts
var precedence = ["failed", "not-verified", "manual", "proven"];
function judgeCoverage(spec, scenarios) {
  const covering = /* @__PURE__ */ new Map();
  for (const scenario of scenarios) {
    const ids = /* @__PURE__ */ new Set([
      ...scenario.covers,
      ...scenario.steps.flatMap((step) => step.phase === "main" ? step.proves : [])
    ]);
    for (const id of ids) covering.set(id, [...covering.get(id) ?? [], scenario]);
  }
  return spec.requirements.map(({ id, text, line }) => {
    const named2 = covering.get(id) ?? [];
    const shown = named2.filter(({ verdict }) => verdict !== "skipped").map((scenario) => shownBy(scenario, id));
    const status = precedence.find((candidate) => shown.some((entry) => entry.status === candidate)) ?? "not-verified";
    const evidence = shown.filter((entry) => status !== "failed" || entry.status === status).flatMap((entry) => entry.steps);
    return {
      spec: spec.path,
      id,
      text,
      line,
      status,
      scenarios: named2.map((scenario) => scenario.id),
      evidence: [...new Set(evidence.flatMap((step) => step.evidence))]
    };
  });
}
function shownBy(scenario, id) {
  const speaksFor = (step) => (step.proves.length ? step.proves : scenario.covers).includes(id);
  const checks = scenario.steps.filter((step) => isOwnExpectation(step) && speaksFor(step));
  const held2 = checks.filter(({ status }) => status === "passed");
  const allHeld = checks.length > 0 && held2.length === checks.length;
  if (scenario.verdict === "blocked") return { status: "not-verified", steps: [] };
  const failure = scenario.steps.find(({ status }) => status === "failed");
  const named2 = checks.filter(({ proves }) => proves.length > 0);
  const isPast = named2.length > 0 && named2.every(({ status }) => status === "passed");
  if (failure && (failure.expectation ? speaksFor(failure) : !isPast)) return { status: "failed", steps: [failure] };
  const steps = allSteps(scenario.steps);
  if (steps.some(({ status }) => status === "prose")) return { status: "not-verified", steps: [] };
  const manual = steps.some((step) => step.status === "manual" && speaksFor(step));
  if (manual && held2.length === checks.length) return { status: "manual", steps: held2 };
  return allHeld ? { status: "proven", steps: held2 } : { status: "not-verified", steps: [] };
}

// src/judge/not-executed.ts
function listNotExecuted(record, scenarios, coverage) {
  const entries = [];
  const leftOut = record.shardsMissing ? "No shard ran it." : `Left out by ${record.shard ? "--shard" : "--only"}.`;
  if (record.settings.quick)
    entries.push({
      what: "Retries, audits, video and unasked pictures",
      why: "This was a quick run, which is not recorded and counts for no contract."
    });
  if (record.specs.length === 0 && !record.suites?.length) {
    const why = record.shardsMissing ? leftOut : 'None was named or found. Set "specs" in the config.';
    entries.push({ what: "Any spec", why });
  }
  for (const { path: file, draft, scenarios: written } of record.specs) {
    if (draft) entries.push({ what: file, why: "The spec is a draft.", file });
    else if (written.length === 0) entries.push({ what: file, why: "The spec has no scenarios.", file });
    for (const { id, title, line, selected, skipped } of draft ? [] : written) {
      const why = selected ? skipped && `Skipped: ${skipped}` : leftOut;
      if (why) entries.push({ what: `${id}: ${title}`, why, file, line });
    }
  }
  for (const file of record.passedOver ?? [])
    entries.push({
      what: file,
      why: "It does not read as a spec, so it was passed over. Name it to have it read.",
      file
    });
  entries.push(
    ...leftOutLines(record),
    ...scenarios.flatMap(leftIn),
    ...caveats(record),
    ...unauditedPages(record),
    ...unreviewed(record)
  );
  for (const { spec: file, id, text, line, status, scenarios: named2 } of coverage) {
    if (status !== "not-verified") continue;
    const uncovered = `No scenario ${record.settings.partial ? "of this run " : ""}covers it.`;
    entries.push({
      what: `${id}: ${text}`,
      why: named2.length ? `${named2.join(", ")} did not prove it.` : uncovered,
      file,
      line
    });
  }
  return entries;
}
function leftOutLines({ specs }) {
  return specs.flatMap(
    ({ path: file, draft, leftOut = [] }) => draft ? [] : leftOut.map(({ line, text, why }) => ({ what: text, why, file, line }))
  );
}
function unauditedPages({ specs }) {
  return specs.flatMap(
    ({ path: file, scenarios }) => scenarios.flatMap(
      ({ id, line, attempts }) => (attempts[0]?.browser?.unaudited ?? []).map(({ url, why }) => ({
        what: `${id}: the audits of ${pathOf(url)}`,
        why,
        file,
        line
      }))
    )
  );
}
function caveats({ specs }) {
  return specs.flatMap(
    ({ path, scenarios }) => scenarios.flatMap(
      ({ id, line: start, attempts }) => (attempts[0]?.caveats ?? []).map(({ what, why, file = path, line = start }) => ({
        what: `${id}: ${what}`,
        why,
        file,
        line
      }))
    )
  );
}
function unreviewed({ specs }) {
  const causes = specs.flatMap(
    ({ scenarios }) => scenarios.flatMap(({ attempts }) => attempts.flatMap(({ browser }) => browser?.unreviewed ?? []))
  );
  return [...new Set(causes)].map((why) => ({ what: "The visual review", why }));
}
function leftIn({ spec, id, title, line, verdict, blockedBy, steps }) {
  if (verdict === "skipped") return [];
  const whole = { what: `${id}: ${title}`, file: spec, line };
  const lines = allSteps(steps).flatMap((step) => {
    const setAside = step.status === "skipped" && step.actual !== "" && verdict !== "blocked";
    if (step.steps || !(step.status === "prose" || step.status === "manual" || setAside)) return [];
    return [{ what: `${id}: ${step.text}`, why: step.actual, file: step.file ?? spec, line: step.line }];
  });
  if (blockedBy) return [{ ...whole, why: blockedBy.reason }, ...lines];
  const unverified = steps.some(({ ofStub }) => ofStub) ? "It checks only a stub's own answer. Expect what the app makes of it." : "No expectation ran.";
  if (verdict === "not-verified") return [{ ...whole, why: unverified }, ...lines];
  const unreached = allSteps(steps).filter(({ status, actual }) => status === "skipped" && actual === "");
  if (unreached.length === 0) return lines;
  const why = verdict === "partial" ? "They rest on a line that was not executed." : "An earlier step failed.";
  return [
    ...lines,
    {
      what: `${id}: ${count(unreached.length, "later step")}`,
      why,
      file: unreached[0]?.file ?? spec,
      line: unreached[0]?.line
    }
  ];
}

// src/judge/suites.ts
var isFailing = ({ verdict, quarantinedUntil }) => verdict === "fail" || verdict === "flaky" && !quarantinedUntil;
function judgeSuites({ suites = [] }, all) {
  return suites.filter(({ selected }) => selected).map((suite) => {
    const blockedBy = blockerOfSuite(suite);
    const tests = all.filter((one) => one.suite === suite && !blockedBy).flatMap(resultOf);
    const having = (holds) => suite.tests.filter(({ states }) => holds(states)).length;
    const [failed, skipped] = [
      having((own) => own.includes("failed")),
      having((own) => own.every((state) => state === "skipped"))
    ];
    return {
      name: suite.name,
      command: suite.command,
      verdict: blockedBy ? "blocked" : tests.some(isFailing) ? "fail" : "pass",
      blockedBy,
      passed: suite.tests.length - failed - skipped,
      failed,
      skipped,
      durationMs: suite.runs.reduce((sum, run) => sum + run.durationMs, 0),
      tests,
      evidence: suite.runs.map(({ evidence }) => evidence)
    };
  });
}
function resultOf({ id: name, test, record, result }) {
  if (!result || result.verdict === "pass" && !result.quarantinedUntil) return [];
  const { verdict, quarantinedUntil } = result;
  const message = record.skipped ?? failedStep(result.steps)?.actual ?? "";
  return [
    {
      name,
      file: test?.file,
      line: test?.line,
      verdict,
      message,
      class: result.class,
      onBase: test?.onBase,
      quarantinedUntil
    }
  ];
}
function suiteObjections(suites, all) {
  const tests = suites.flatMap((suite) => suite.tests.filter(({ name }) => name !== suite.name));
  const say = (verdict, some, one, many = one) => {
    const names = listOf(
      some.map(({ name }) => shorten(name, 120)),
      3
    );
    return some.length ? [{ verdict, reason: `${count(some.length, "test")} ${some.length === 1 ? one : many}: ${names}.` }] : [];
  };
  const setAside = all.flatMap(
    ({ test, record }) => test && record.skipped !== void 0 && !record.skippedForGood ? test : []
  );
  return [
    ...suites.flatMap(({ name, blockedBy, tests: own }) => {
      const failure = own.find((test) => test.name === name && isFailing(test));
      if (blockedBy) return [{ verdict: "blocked", reason: `The suite "${name}" was blocked. ${blockedBy.reason}` }];
      return failure ? [{ verdict: "fail", reason: `The suite "${name}" failed. ${failure.message}` }] : [];
    }),
    ...say(
      "fail",
      tests.filter(({ verdict }) => verdict === "fail"),
      "failed"
    ),
    ...say(
      "fail",
      tests.filter((test) => test.verdict === "flaky" && isFailing(test)),
      "is flaky",
      "are flaky"
    ),
    ...say(
      "pass-with-risks",
      suites.flatMap((suite) => suite.tests).filter((test) => test.quarantinedUntil),
      "is quarantined",
      "are quarantined"
    ),
    ...say("pass-with-risks", setAside, "is skipped", "are skipped")
  ];
}
function testsNotExecuted({ suites = [], shard, shardsMissing }) {
  return suites.flatMap((suite) => {
    const what = `The suite "${suite.name}"`;
    if (!suite.selected)
      return [{ what, why: shardsMissing ? "No shard ran it." : `Left out by ${shard ? "--shard" : "--only"}.` }];
    const blocker = blockerOfSuite(suite);
    if (blocker) return [{ what, why: blocker.reason }];
    return suite.tests.flatMap(({ name, file, line, states, message, provesNothing }) => {
      const isSkipped = states.every((state) => state === "skipped");
      const why = isSkipped ? `Skipped${message ? `: ${message}` : "."}` : provesNothing && "This new test also passes without the change's product code, so it proves nothing about the change.";
      return why ? [{ what: isSkipped ? name : `${name} proves nothing`, why, file, line }] : [];
    });
  });
}

// src/judge/untested.ts
function judgeUntested({ executions = [] }) {
  const byFile = Map.groupBy(
    executions.flatMap(({ files }) => files),
    ({ file }) => file
  );
  const result = { untested: [], notMeasured: [] };
  for (const [file, all] of byFile) {
    const measured = all.filter(({ state }) => state === "measured");
    if (measured.length === 0 && all.some(({ state }) => state === "not-measured")) result.notMeasured.push(file);
    else result.untested.push(...rangesOf(file, measured.length > 0 ? measured : all));
  }
  return result;
}
function rangesOf(file, parts) {
  const executed = new Set(parts.flatMap((part) => part.executed));
  const missed = new Set(parts.flatMap((part) => part.missed));
  const ranges = [];
  for (const [from, to] of parts[0]?.changed ?? []) {
    let open;
    for (let line = from; line <= to; line++) {
      if (executed.has(line)) open = void 0;
      else if (missed.has(line) && open) open.to = line;
      else if (missed.has(line)) {
        open = { file, from: line, to: line };
        ranges.push(open);
      }
    }
  }
  return ranges;
}
function untestedEntries({ executions = [] }, { untested, notMeasured }) {
  const problems = [...new Set(executions.flatMap((execution) => execution.problems))];
  const advice = problems.join(" ") || 'A bundle needs source maps, and another runtime than Node needs "coverage.reports".';
  return [
    ...untested.map(({ file, from, to }) => ({
      what: to > from ? `Changed lines ${from} to ${to}` : `Changed line ${from}`,
      why: "No scenario, comparison or suite executed this code.",
      file,
      line: from
    })),
    ...notMeasured.map((file) => ({
      what: "Changed code, not measured",
      why: `Its runtime told nothing of it. ${advice}`,
      file
    }))
  ];
}
function untestedObjections({ executions = [], settings }, { untested, notMeasured }) {
  if (settings.partial || !executions.some(({ required }) => required)) return [];
  const objections = [];
  if (untested.length > 0) {
    const reason = `"coverage.required" is set, and nothing executed ${listOf(untested.map(formatRange))}.`;
    objections.push({ verdict: "fail", reason });
  }
  if (notMeasured.length > 0) {
    const reason = `"coverage.required" is set, and these were not measured: ${listOf(notMeasured)}.`;
    objections.push({ verdict: "blocked", reason });
  }
  return objections;
}

// src/judge/verdict.ts
function judgeRun(facts) {
  const record = withBlame(facts);
  const { baseline, startedAt } = record;
  const [written, tests] = [scenariosOf(record), testsOf(record)];
  const all = [...written, ...tests];
  const quarantine = baseline ? judgeQuarantine(baseline, startedAt, all) : [];
  annotate(record, all, quarantine);
  const scenarios = written.flatMap(({ result }) => result ?? []);
  const suites = judgeSuites(record, tests);
  const untested = judgeUntested(record);
  const coverage = record.specs.filter(({ draft }) => !draft).flatMap((spec) => judgeCoverage(spec, scenarios.filter((scenario) => scenario.spec === spec.path).map(atItsBest)));
  const { unchecked, ...places } = findingsOf(record, all);
  const [findings, ignored] = record.rules ? [merged(places.findings), merged(places.ignored)] : [places.findings, places.ignored];
  const { comparisons = [] } = record;
  const changes = judgeChanges(comparisons, record.settings.ignore);
  const objections = [
    ...record.objections ?? [],
    ...comparisonObjections(comparisons, changes),
    ...suiteObjections(suites, tests),
    ...untestedObjections(record, untested)
  ];
  const causes = causesOf({ ...record, objections }, scenarios, coverage, { findings, unchecked });
  const verdict = ["fail", "blocked", "pass-with-risks"].find((one) => causes[one].length > 0) ?? "pass";
  const open = findings.filter(({ delta }) => delta !== "RESOLVED").length + unchecked;
  return {
    format: 1,
    verdict,
    reasons: Object.values(causes).flat(),
    startedAt,
    durationMs: record.durationMs,
    specs: record.specs.map(({ path, title, draft, budgets }) => ({ path, title, draft, budgets })),
    scenarios,
    suites,
    coverage,
    findings: [...breakFindings(changes), ...findings],
    ignored,
    quarantine,
    ...record.settings.quick && { quick: true },
    base: record.base?.commit ?? null,
    changes,
    compared: comparedCounts(comparisons),
    memory: baseline && {
      role: baseline.role,
      compared: baseline.established,
      unchecked,
      trend: [...baseline.trend, { run: (baseline.trend.at(-1)?.run ?? 0) + 1, at: startedAt, verdict, open }]
    },
    ...untested,
    causes: record.causes ?? [],
    notExecuted: [
      ...untestedEntries(record, untested),
      ...listNotExecuted(record, scenarios, coverage),
      ...testsNotExecuted(record),
      ...notCompared(comparisons)
    ],
    plans: record.plans,
    repairs: record.repairs,
    usage: record.usage
  };
}
function annotate(record, all, quarantine) {
  for (const { result } of all)
    if (result) Object.assign(result, classify(record, result), record.base && { onBase: onBase(record.base, result) });
  for (const entry of quarantine.filter((candidate) => candidate.ran && isOutOfVerdict(candidate))) {
    const { result } = findScenario(all, entry) ?? {};
    if (result) result.quarantinedUntil = entry.until;
  }
}
function atItsBest(scenario) {
  const passing = scenario.quarantinedUntil ? scenario.attempts.find(({ verdict }) => held(verdict)) : void 0;
  return scenario.verdict === "flaky" ? { ...scenario, ...passing } : scenario;
}
function excusedAttempts({ record: { attempts }, result }) {
  const excuses = result?.quarantinedUntil ? ["blocked", "fail"] : ["blocked"];
  return attempts.filter((attempt) => excuses.includes(judgeSteps(attempt).verdict));
}
function findingsOf(record, all) {
  const { baseline, base, settings } = record;
  const audited = judgeFindings(record, new Set(all.flatMap(excusedAttempts)));
  const met = withoutFlukes(record, audited);
  for (const finding of scenarioFindings(all, baseline !== null)) {
    const rule = settings.ignore.find(
      ({ id, rule: rule2 }) => finding.rule === "skip" && (id ? id === finding.id : rule2 === "skip")
    );
    if (rule) met.ignored.push({ ...finding, reason: rule.reason });
    else met.findings.push(finding);
  }
  const compared = baseline ? withDeltas(record, baseline, all, met) : { ...met, unchecked: 0 };
  const brought = new Set(record.leaks?.filter(({ isNew }) => isNew).map((leak) => findingId(leakDefect(leak))));
  if (!base || !(base.findings || brought.size > 0)) return compared;
  const findings = compared.findings.map(
    (finding) => brought.has(finding.id) ? { ...finding, delta: "NEW", failsRun: true } : againstBase(base, finding)
  );
  return { ...compared, findings: findings.sort(mostPressingFirst) };
}
function causesOf(record, scenarios, coverage, { findings, unchecked }) {
  const { partial } = record.settings;
  const say = (items, noun, one, many = one) => {
    const repeats = (id) => items.filter((item) => item.id === id).length > 1;
    const ids = listOf(items.map(({ id, spec }) => spec && repeats(id) ? `${id} (${spec})` : id));
    return items.length ? [`${count(items.length, noun)} ${items.length === 1 ? one : many}: ${ids}.`] : [];
  };
  const having = (...verdicts) => scenarios.filter(({ verdict }) => verdicts.includes(verdict));
  const withStep = (status) => having("partial").filter(({ steps }) => allSteps(steps).some((step) => step.status === status));
  const unfinished = having("partial").filter(
    ({ steps }) => allSteps(steps).some(({ status }) => status === "prose" || status === "skipped")
  );
  const unproven = coverage.filter(
    ({ status, scenarios: named2 }) => status === "not-verified" && (!partial || named2.length > 0)
  );
  const empty = record.specs.filter((spec) => !partial && !spec.draft && spec.scenarios.length === 0);
  const open = findings.filter(({ delta }) => delta !== "RESOLVED");
  const stopping = open.filter(
    ({ severity, failsRun, rule, checked }) => severity === "blocker" || failsRun && (!isFailure({ rule }) || checked === false)
  );
  const isSuitesAlone = record.suites?.some(({ selected }) => selected) && (partial || record.specs.length === 0);
  const quarantined = scenarios.filter(({ quarantinedUntil }) => quarantinedUntil);
  const objections = (verdict) => [
    ...record.objections ?? [],
    ...record.base ? baseObjections(record.base, scenarios, record.shard !== void 0) : []
  ].filter((objection) => objection.verdict === verdict).map(({ reason }) => reason);
  const causes = {
    fail: [
      ...objections("fail"),
      ...say(having("fail"), "scenario", "failed"),
      ...say(
        having("flaky").filter((flake) => !quarantined.includes(flake)),
        "scenario",
        "is flaky",
        "are flaky"
      ),
      ...say(stopping, "finding", "stops the run", "stop the run"),
      ...stopping.some(({ checked }) => checked === false) ? [
        'A finding that failed an earlier run was not checked in this one. If its check is gone for good, accept its id under "ignore".'
      ] : []
    ],
    blocked: [
      ...objections("blocked"),
      ...having("skipped").length === scenarios.length && !isSuitesAlone ? ["No scenario ran."] : [],
      ...say(
        empty.map(({ path }) => ({ id: path })),
        "spec",
        "has no scenarios",
        "have no scenarios"
      ),
      ...say(having("blocked"), "scenario", "was blocked", "were blocked"),
      ...say(having("not-verified"), "scenario", "ran no expectation"),
      ...say(unfinished, "scenario", "has lines that were not executed", "have lines that were not executed"),
      ...say(
        (partial ? [] : leftOutLines(record)).map(({ file, line }) => ({ id: `${file}:${line}` })),
        "line",
        "belongs to no scenario",
        "belong to no scenario"
      ),
      ...unreviewed(record).length ? ["The visual review could not be done."] : [],
      ...say(unproven, "requirement", "has no evidence", "have no evidence")
    ],
    "pass-with-risks": [
      ...objections("pass-with-risks"),
      ...say(quarantined, "scenario", "is quarantined", "are quarantined"),
      ...unchecked ? [`${count(unchecked, "open finding")} could not be checked again.`] : [],
      ...say(having("skipped"), "scenario", "is skipped", "are skipped"),
      ...say(
        record.plans.filter(({ source }) => source === "pull-request"),
        "scenario",
        "ran a plan that this pull request edits, which is the implementer's word"
      ),
      ...say(withStep("manual"), "scenario", "needs a manual check", "need a manual check"),
      ...unauditedPages(record).length ? ["Some pages could not be audited."] : [],
      ...open.length ? [`${count(open.length, "finding")} ${open.length === 1 ? "is" : "are"} open.`] : []
    ]
  };
  return causes;
}

// src/evidence/browser-logs.ts
function consoleLog(entries) {
  if (entries.length === 0) return "The pages logged nothing.\n";
  return entries.map(({ level, text, page, resource }) => `[${level}] ${text}${resource ? ` ${resource}` : ""} (on ${page})
`).join("");
}
var named = (headers) => headers.map(([name, value]) => ({ name, value }));
function har(network) {
  const entries = network.map(
    ({ method, url, requestHeaders, requestBody, responseHeaders, status, timeMs, waitMs, ...entry }) => {
      const common = { httpVersion: "HTTP/1.1", cookies: [], headersSize: -1, bodySize: -1 };
      const wait = Math.min(waitMs ?? timeMs, timeMs);
      return {
        startedDateTime: entry.startedAt,
        time: timeMs,
        request: {
          method,
          url,
          ...common,
          headers: named(requestHeaders),
          queryString: named([...URL.parse(url)?.searchParams ?? []]),
          postData: requestBody === void 0 ? void 0 : { mimeType: headerValue(requestHeaders, "content-type") ?? "", text: requestBody }
        },
        response: {
          status: status ?? 0,
          statusText: "",
          ...common,
          headers: named(responseHeaders),
          content: {
            size: Number(headerValue(responseHeaders, "content-length")) || 0,
            mimeType: headerValue(responseHeaders, "content-type") ?? ""
          },
          redirectURL: headerValue(responseHeaders, "location") ?? "",
          _error: entry.failure
        },
        cache: {},
        timings: { send: 0, wait, receive: timeMs - wait },
        comment: entry.open ? "Still open when the scenario ended" : void 0,
        _resourceType: entry.type
      };
    }
  );
  return `${JSON.stringify({ log: { version: "1.2", creator: { name: "proofgate", version: "1" }, entries } }, null, 1)}
`;
}

// src/evidence/seal.ts
var judgedHeaders = /^(content-type|content-security-policy|x-content-type-options|x-frame-options|strict-transport-security)$/i;
function seal(raw, redactor, proof) {
  const record = redactor.data(raw);
  for (const spec of record.specs) {
    for (const { id, title, attempts } of spec.scenarios) {
      for (const attempt of attempts)
        sealAttempt(attempt, `${id}: ${title} (attempt ${attempt.attempt})`, spec.path, proof);
    }
  }
  return record;
}
function sealAttempt({ steps, browser }, heading, spec, proof) {
  const written = allSteps(steps).filter((step) => !step.steps);
  for (const step of written) step.exhibits = step.exhibits.map(withCurl);
  for (const [file, group] of Map.groupBy(written, ({ evidence }) => evidence[0])) {
    if (file) proof.write(file, printable(transcript(heading, spec, group)));
  }
  for (const step of written) shrink(step);
  if (!browser) return;
  proof.write(browser.files.console, printable(consoleLog(browser.console)));
  proof.write(browser.files.network, har(browser.network));
  browser.console = browser.console.filter(({ level }) => /error|exception|assert/.test(level));
  browser.network = browser.network.filter(({ topLevel, failure, status = 400 }) => topLevel || failure || status >= 400).map(forJudge);
}
function withCurl(observation) {
  return observation.kind === "http" ? { ...observation, curl: curlCommand(observation.request) } : observation;
}
function shrink(step) {
  step.exhibits = step.exhibits.map((exhibit) => bounded(exhibit, inReport).kept);
  if (step.claim && !claimAgrees(step)) step.claimWithheld = true;
}
function claimAgrees({ claim, status }) {
  try {
    const outcome = claim && judgeClaim(claim).outcome;
    return status === "passed" ? outcome === "held" : status === "failed" ? outcome === "failed" : outcome !== "held";
  } catch {
    return false;
  }
}
function forJudge({ requestBody: _, ...entry }) {
  return {
    ...entry,
    requestHeaders: [],
    responseHeaders: entry.responseHeaders.filter(([name]) => judgedHeaders.test(name))
  };
}

export {
  blamedAttempts,
  judgeRun,
  seal,
  claimAgrees
};
