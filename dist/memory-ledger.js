import {
  digest,
  parseState,
  printState,
  withRun
} from "./memory-state.js";
import {
  configuredSpecNames
} from "./flows-shared-spec-files.js";
import {
  isOutOfVerdict,
  testsOf
} from "./judge-tests.js";
import {
  keyOf,
  scenariosOf,
  specKeysOf
} from "./judge-run-scenarios.js";
import {
  unmerged
} from "./runtime-compare.js";
import {
  allSteps
} from "./judge-scenario.js";
import {
  suiteKey
} from "./core-suite.js";
import {
  blockedSection,
  changes,
  coverageTable,
  failureNote,
  findingTable,
  folded,
  fullChanges,
  headline,
  knownFindings,
  notExecutedList,
  planSection,
  repairSection,
  reportLinks,
  scenarioTable,
  suiteSection
} from "./report-markdown-sections.js";
import {
  causeSection
} from "./report-causes.js";
import {
  findScenario
} from "./core-memory.js";
import {
  isFailure,
  severities
} from "./core-result.js";
import {
  code,
  paragraphs,
  within
} from "./report-markdown-text.js";
import {
  count
} from "./core-text-wording.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";

// src/core/shard.ts
var maxShards = 256;
function parseShard(text) {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total && total <= maxShards) return { index, total };
  throw InputError.at({}, `The shard "${text}" is not one of 1/n to n/n, with n at most ${maxShards}. Write 2/4.`);
}
var shardName = ({ index, total }) => `${index}/${total}`;
var scenarioName = (spec, id) => `${spec}#${id}`;

// src/flows/verify/memory.ts
import fs from "node:fs";
import path from "node:path";

// src/memory/ledger.ts
var most = { places: 20, routes: 20 };
function remember(earlier, finished, key) {
  const { record, result, project, commit, url, manifest, report, profile } = finished;
  const before = earlier?.ledger;
  const tests = testsOf(record);
  const scenarios = [...scenariosOf(record), ...tests.filter(({ id, suite }) => id === suite.name)];
  const run = (earlier?.history.length ?? 0) + 1;
  const specs = specKeysOf(record);
  const ledger = {
    project,
    established: before?.established || scenarios.some((one) => wasChecked(one.result)),
    findings: foldFindings(before?.findings ?? [], result, [...scenarios, ...tests]),
    audits: [.../* @__PURE__ */ new Set([...before?.audits ?? [], ...record.settings.audits])],
    quarantine: foldQuarantine(before?.quarantine ?? [], result),
    scenarios: [
      ...(before?.scenarios ?? []).filter(
        ({ spec }) => !specs.includes(spec) && !record.baseline?.goneSpecs.includes(spec)
      ),
      ...scenarios.map((scenario) => knownScenario(before, scenario, result.startedAt, commit))
    ],
    tests: foldTests(before?.tests, record, result),
    unproven: [
      ...(before?.unproven ?? []).filter(({ spec }) => record.settings.partial || !specs.includes(spec)),
      ...result.coverage.filter(
        ({ status, scenarios: named }) => !record.settings.partial && status === "not-verified" && named.length === 0
      ).map(({ spec, id }) => ({ spec: record.specs.find(({ path: path2 }) => path2 === spec)?.key ?? spec, id }))
    ],
    latest: {
      run,
      specs: [.../* @__PURE__ */ new Set([...specs, ...finished.configured ?? []])],
      reasons: result.reasons,
      notExecuted: result.notExecuted.length,
      report,
      profile
    }
  };
  const changed = result.findings.filter(({ delta }) => delta && delta !== "STILL_OPEN");
  const changes2 = [...Map.groupBy(changed, ({ delta }) => delta)].map(([delta, all]) => [
    delta,
    all.map(({ id }) => id)
  ]);
  const entry = {
    run,
    at: result.startedAt,
    commit,
    url,
    verdict: result.verdict,
    partial: record.settings.partial,
    durationMs: result.durationMs,
    scenarios: result.scenarios.length,
    passed: result.scenarios.filter(({ verdict }) => verdict === "pass").length,
    open: new Set(ledger.findings.filter(({ status }) => status === "open").map(({ id, group }) => group ?? id)).size,
    changes: Object.fromEntries(changes2),
    findings: digest(result.findings),
    manifest
  };
  return withRun(earlier, ledger, entry, key);
}
var wasChecked = (result) => /^(pass|partial|fail|flaky)$/.test(result?.verdict ?? "");
function knownScenario(before, scenario, at, commit) {
  const { result } = scenario;
  const old = findScenario(before?.scenarios ?? [], scenario);
  const isPending = !wasChecked(result) && (!before?.established || old?.pending);
  const hasProse = allSteps(result?.steps ?? []).some(({ status }) => status === "prose");
  const unchecked = result?.verdict !== "skipped" && (!wasChecked(result) || hasProse);
  const last = result && { verdict: result.verdict, unchecked, at, commit, durationMs: Math.round(result.durationMs) };
  const took = Math.max(1, last?.durationMs ?? 0);
  const isSimilar = old?.weightMs !== void 0 && Math.abs(took - old.weightMs) < Math.max(250, old.weightMs / 2);
  const weightMs = wasChecked(result) && !isSimilar ? took : old?.weightMs;
  return { ...keyOf(scenario), last: last ?? old?.last, weightMs, ...isPending && { pending: true } };
}
function foldTests(before, { suites, baseline }, result) {
  if (!before && !suites) return void 0;
  const ran = result.suites.filter(({ blockedBy }) => !blockedBy);
  const isKept = ({ suite }) => !ran.some(({ name }) => name === suite) && !baseline?.goneSpecs.includes(suiteKey(suite));
  const fresh = ran.flatMap(({ name: suite, tests }) => {
    const verdicts = new Map(tests.map(({ name, verdict }) => [name, verdict]));
    const all = suites?.find(({ name }) => name === suite)?.tests ?? [];
    return all.map(({ name }) => ({ suite, name, verdict: verdicts.get(name) ?? "pass" }));
  });
  return [...(before ?? []).filter(isKept), ...fresh];
}
function foldFindings(before, result, scenarios) {
  const now = result.startedAt;
  const known = new Map(before.map((finding) => [finding.id, finding]));
  const byName = new Map(scenarios.map((scenario) => [`${scenario.result?.spec}#${scenario.id}`, scenario]));
  const met = (finding, status, reason) => {
    const { id, rule, check, message, element, delta } = finding;
    const { formerIds = [] } = finding;
    const former = formerIds.flatMap((formerId) => known.get(formerId) ?? []);
    const old = known.get(id) ?? former.find(({ status: was }) => was === "open") ?? former[0];
    for (const formerId of formerIds) known.delete(formerId);
    const open2 = old?.status === "open" || old?.status === "accepted" ? old : void 0;
    const places = finding.scenarios.flatMap((name) => byName.get(`${name.spec}#${name.id}`) ?? []).map(keyOf);
    const elsewhere = open2?.places.filter((place) => !findScenario(places, place)) ?? [];
    const worst = severities.find((one) => one === finding.severity || one === open2?.severity && !isFailure(finding));
    known.set(id, {
      id,
      rule,
      check,
      severity: worst ?? finding.severity,
      message,
      element,
      delta,
      status,
      reason,
      class: finding.class,
      group: finding.group,
      routes: [.../* @__PURE__ */ new Set([...finding.routes, ...open2?.routes ?? []])].slice(0, most.routes),
      gating: finding.failsRun === true || open2?.gating === true && !isFailure(finding),
      openedAt: open2?.openedAt ?? now,
      lastSeenAt: now,
      resolvedAt: old?.resolvedAt,
      places: [...places, ...elsewhere].slice(0, most.places)
    });
  };
  for (const old of before.filter(({ status, lastSeenAt }) => status === "suspected" && lastSeenAt < now)) {
    if (old.resolvedAt) known.set(old.id, { ...old, status: "resolved", delta: "RESOLVED" });
    else known.delete(old.id);
  }
  for (const finding of unmerged(result.ignored)) {
    const old = known.get(finding.id);
    if (finding.checked !== false) met(finding, finding.suspected ? "suspected" : "accepted", finding.reason);
    else if (old) known.set(old.id, { ...old, status: "accepted", reason: finding.reason });
  }
  for (const finding of unmerged(result.findings)) {
    const old = known.get(finding.id);
    if (finding.delta !== "RESOLVED" && finding.checked !== false) met(finding, "open");
    else if (old && finding.checked === false)
      known.set(old.id, { ...old, status: "open", delta: "STILL_OPEN", reason: void 0 });
    else if (old && old.lastSeenAt <= now)
      known.set(old.id, {
        ...old,
        status: "resolved",
        delta: "RESOLVED",
        gating: false,
        resolvedAt: now,
        reason: void 0
      });
  }
  return [...known.values()];
}
function foldQuarantine(before, { quarantine }) {
  const decided = quarantine.filter(({ ran, status }) => ran || status === "lifted");
  const standing = decided.filter((entry) => isOutOfVerdict(entry) || entry.status === "expired");
  return [
    ...before.filter((entry) => !findScenario(decided, entry)),
    ...standing.map(({ status: _status, ran: _ran, ...entry }) => entry)
  ];
}

// src/report/summary.ts
var maxRows = 200;
function renderSummary(result, { maxBytes, ...links }) {
  const findings = findingTable(result, code, maxRows);
  const parts = [
    `## proofgate: ${result.verdict}`,
    headline(result),
    reportLinks(links),
    ...result.scenarios.map((scenario) => failureNote(scenario, true)),
    ...blockedSection(result, true),
    causeSection(result.causes, "###"),
    suiteSection(result, "###", 30, code),
    fullChanges(result, "###", code, 30),
    changes(result),
    findings && paragraphs([
      "### Findings",
      knownFindings(result),
      folded(`All ${count(result.findings.length, "finding")}`, findings)
    ]),
    scenarioTable(result, maxRows),
    planSection(result, "###", code, maxRows),
    repairSection(result, "###", maxRows),
    paragraphs(["### Coverage", coverageTable(result, code, maxRows)]),
    paragraphs(["### Not executed", notExecutedList(result, true, maxRows)])
  ];
  return within(parts, maxBytes, "Some of this summary was cut. The evidence has the full report.");
}

// src/flows/verify/memory.ts
var trendRuns = 30;
var maxReportBytes = 1e5;
var suiteKeysOf = ({ suites }) => suites.map(({ name }) => suiteKey(name));
function open({ store, key, role }, config, text) {
  const state = text === void 0 ? void 0 : parseState(text, store.name, { key, adopt: config.state.adopt });
  if (state?.signature && !key && role === "default-branch")
    throw new BlockedError(
      "state",
      `The state in ${store.name} is signed, and this run has no key. Set PROOFGATE_STATE_KEY.`
    );
  return state;
}
async function readMemory(memory, config) {
  const state = open(memory, config, await memory.store.read());
  const { established = false, findings = [], quarantine = [], scenarios = [] } = state?.ledger ?? {};
  const specs = new Set(
    [...findings.flatMap(({ places }) => places), ...quarantine, ...scenarios].map(({ spec }) => spec)
  );
  const suites = suiteKeysOf(config);
  const baseline = {
    role: memory.role,
    established,
    findings,
    audits: state?.ledger.audits,
    quarantine,
    flakes: config.quarantine,
    pending: scenarios.filter(({ pending }) => pending).map(keyOf),
    goneSpecs: [...specs].filter((spec) => !suites.includes(spec) && !fs.existsSync(path.resolve(config.root, spec))),
    trend: (state?.history ?? []).slice(1 - trendRuns).map(({ run, at, verdict, open: open2 }) => ({ run, at, verdict, open: open2 }))
  };
  return { baseline, scenarios };
}
async function recordRun(memory, config, proof) {
  const { store, project, commit, url, key, follows } = memory;
  const { audits, budgets, ignore, evidence, isolation, quarantine, precondition } = config;
  const profile = { audits, budgets, ignore, evidence, isolation, quarantine, precondition };
  const report = renderSummary(proof.result, { maxBytes: maxReportBytes });
  const configured = [...configuredSpecNames(config), ...suiteKeysOf(config)];
  let skipped;
  const change = async (text) => {
    const earlier = open(memory, config, text);
    if (earlier?.history.some(({ manifest }) => manifest === proof.manifest)) return void 0;
    if (follows && !await follows(earlier?.history.at(-1)?.commit ?? null)) {
      skipped = { severity: "warning", message: "The state has a run of a later commit, so this one is not recorded." };
      return void 0;
    }
    return printState(remember(earlier, { ...proof, configured, project, commit, url, report, profile }, key));
  };
  try {
    await store.update(change);
    return skipped;
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    return { severity: "error", message: `This run was not recorded. ${error.message}` };
  }
}

export {
  parseShard,
  shardName,
  scenarioName,
  renderSummary,
  readMemory,
  recordRun
};
