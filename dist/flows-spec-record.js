import {
  digest,
  parseState,
  printState,
  withRun
} from "./memory-state.js";
import {
  blockedSection,
  coverageTable,
  failureNote,
  findingTable,
  headline,
  notExecutedList,
  planSection,
  repairSection,
  scenarioTable,
  writeProof
} from "./flows-proof.js";
import {
  isOutOfVerdict,
  needsAnotherRun
} from "./judge-verdict.js";
import {
  keyOf,
  scenariosOf
} from "./judge-delta.js";
import {
  skipReason
} from "./flows-skip.js";
import {
  Planning
} from "./flows-planning.js";
import {
  withRun as withRun2
} from "./flows-open-run.js";
import {
  configuredSpecNames
} from "./spec-journey.js";
import {
  planFileOf,
  printPlans
} from "./spec-plan-file.js";
import {
  checkDestination
} from "./run-environments.js";
import {
  attemptName,
  blockerFrom,
  runAttempt,
  unrunAttempt
} from "./run-scenario-runner.js";
import {
  expanded
} from "./run-step-sequence.js";
import {
  typeOf
} from "./run-step-runner.js";
import {
  Names,
  fileName,
  proofFiles,
  specFolders
} from "./evidence-layout.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import {
  allSteps
} from "./core-record.js";
import {
  describeExit
} from "./steps-sql.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  stepsOf
} from "./steps-variables.js";
import {
  references
} from "./core-pattern-match.js";
import {
  git,
  topOf,
  watchTrackedFiles
} from "./probes-git.js";
import {
  findScenario
} from "./core-memory.js";
import {
  severities
} from "./core-result.js";
import {
  code,
  paragraphs,
  within
} from "./report-markdown-text.js";
import {
  cancellation
} from "./run-cancellation.js";
import {
  hasVpn
} from "./config-regions.js";
import {
  displayPath,
  isInside
} from "./core-text-file.js";
import {
  subjectForm
} from "./steps-forms.js";
import {
  count,
  listOf,
  oneLine,
  shorten
} from "./core-wording.js";
import {
  BlockedError
} from "./core-errors.js";

// src/flows/verify.ts
import fs3 from "node:fs";
import path4 from "node:path";

// src/run/schedule.ts
function isTimed(instruction) {
  if (instruction.kind !== "expect" && instruction.kind !== "save") return instruction.kind === "load";
  return instruction.subject.kind === "lighthouse" || subjectForm(instruction.subject).type === "ms";
}
function mayUseVpn(instruction, { regions }) {
  if (instruction.kind !== "use-region") return false;
  const { template } = instruction.value;
  const mayBe = (name) => name === template || references(template).length > 0;
  return Object.entries(regions).some(([name, region]) => hasVpn(region) && mayBe(name));
}
async function runJobs(run, environments, jobs, workers, needsMeasuring = () => false) {
  const { config } = run;
  const instructions = (job) => expanded(stepsOf(job.scenario), run.journeys).flatMap(({ instruction }) => instruction ?? []);
  const attempts = new Map(jobs.map((job) => [job, []]));
  const canRestart = run.url === void 0 && config.app.start !== void 0;
  const isolated = canRestart && config.isolation === "scenario";
  const hasFixedPort = config.app.url?.includes("${port}") === false || config.inbox.startsWith("builtin:");
  const atOnce = isolated && hasFixedPort ? 1 : workers;
  const interrupted = /* @__PURE__ */ new Set();
  let previous;
  const suspectPrevious = () => {
    const exit = previous?.environment.app.exit;
    if (!previous || !exit || judgeSteps(previous.record).verdict === "fail" || interrupted.has(previous.record))
      return false;
    previous.record.blockedBy = {
      kind: "environment",
      reason: `The app ${describeExit(exit)} just after the scenario.`,
      log: previous.environment.log.lines(0).slice(-10)
    };
    interrupted.add(previous.record);
    return true;
  };
  const attempt = async (job, fresh) => {
    const made = attempts.get(job) ?? [];
    const name = attemptName(job, made.length + 1);
    let environment;
    let record;
    try {
      run.signal.throwIfAborted();
      suspectPrevious();
      previous = previous?.environment.app.exit ? void 0 : previous;
      environment = await (fresh ? environments.fresh() : environments.shared());
      run.onProgress({ type: "attempt-start", name });
      record = await runAttempt(run, environment, job, name.attempt);
      const neverReached = allSteps(record.steps).every(
        ({ type, status }) => status !== "passed" || type !== "api" && type !== "ui"
      );
      if (neverReached && suspectPrevious())
        record.blockedBy ??= {
          kind: "environment",
          reason: "The app had gone before it answered this scenario.",
          log: []
        };
      previous = fresh || atOnce > 1 ? void 0 : { environment, record };
      if (job.uncompiled && judgeSteps(record).verdict !== "fail") record.blockedBy ??= job.uncompiled;
      if (environment.app.exit || record.blockedBy?.reason.startsWith("The browser")) interrupted.add(record);
    } catch (error) {
      const cause = cancellation(run.signal) ?? error;
      if (!(cause instanceof BlockedError)) throw cause;
      record = unrunAttempt(job, name.attempt, blockerFrom(cause));
    } finally {
      if (fresh) await environments.stop(environment);
    }
    made.push(record);
    if (environment)
      run.onProgress({ type: "attempt-end", name, ...judgeSteps(record), durationMs: record.durationMs });
  };
  const deservesRetry = (job) => {
    const [first] = attempts.get(job) ?? [];
    if (!first || run.signal.aborted) return false;
    const doubtful = first.blockedBy?.kind === "external" && atOnce > 1 && !isolated;
    return judgeSteps(first).verdict === "fail" || doubtful || first.blockedBy !== null && interrupted.has(first) && canRestart;
  };
  if (jobs.some((job) => instructions(job).some((instruction) => typeOf(instruction) === "ui")))
    run.drivers.browser().catch(() => {
    });
  const runsAlone = (job) => Object.keys(job.budgets).length > 0 || instructions(job).some((one) => isTimed(one) || mayUseVpn(one, config));
  const alone = atOnce > 1 ? jobs.filter(runsAlone) : [];
  const queue = jobs.filter((job) => !alone.includes(job)).values();
  const worker = async () => {
    for (const job of queue) await attempt(job, isolated);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  for (const job of alone) await attempt(job, isolated);
  suspectPrevious();
  previous = void 0;
  const retries = jobs.filter(deservesRetry);
  if (retries.length > 0 && canRestart) await environments.stopShared();
  for (const job of retries) if (!run.signal.aborted) await attempt(job, canRestart);
  for (const [job, made] of attempts) {
    while (!run.signal.aborted && needsMeasuring(job, made)) {
      if (canRestart) await environments.stopShared();
      await attempt(job, canRestart);
    }
  }
  return attempts;
}

// src/flows/citations.ts
import fs from "node:fs";
import path from "node:path";
function resolveCitations(config, specs) {
  return config.stale.flatMap(({ scenario, citation }) => {
    const [id = "", file] = scenario.split("#").reverse();
    const found = inCommit(config, citation) ?? inChangelog(config, citation) ?? inRequirements(specs, citation);
    return specs.filter((spec) => file === void 0 || path.resolve(spec.path) === path.resolve(config.root, file)).map((spec) => ({ spec: spec.path, id, citation, found: found && shorten(oneLine(found), 200) }));
  });
}
function inCommit({ root }, citation) {
  const [, sha] = /^(?:commit )?([0-9a-f]{7,64})$/i.exec(citation) ?? [];
  if (!sha || git(root, "merge-base", "--is-ancestor", sha, "HEAD") === void 0) return void 0;
  return git(root, "log", "-1", "--format=%s", sha);
}
function inChangelog({ root }, citation) {
  const [, name, line] = /^(.*(?:change|history|news|release).*)(?::|#L)(\d+)$/i.exec(citation) ?? [];
  const file = path.resolve(root, name ?? "");
  const top = topOf(root) ?? fs.realpathSync(root);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile() || !isInside(top, fs.realpathSync(file)))
    return void 0;
  return fs.readFileSync(file, "utf8").split("\n")[Number(line) - 1]?.trim() || void 0;
}
function inRequirements(specs, citation) {
  return specs.flatMap(({ requirements }) => requirements).find(({ id }) => id === citation)?.text;
}

// src/flows/memory.ts
import fs2 from "node:fs";
import path2 from "node:path";

// src/memory/ledger.ts
var most = { places: 20, routes: 20 };
function remember(earlier, finished, key) {
  const { record, result, project, commit, url, manifest, report, profile } = finished;
  const before = earlier?.ledger;
  const scenarios = scenariosOf(record);
  const run = (earlier?.history.length ?? 0) + 1;
  const specs = record.specs.map(({ path: path5, key: name = path5 }) => name);
  const ledger = {
    project,
    established: before?.established || result.scenarios.some(wasChecked),
    findings: foldFindings(before?.findings ?? [], result, scenarios),
    quarantine: foldQuarantine(before?.quarantine ?? [], result),
    scenarios: [
      ...(before?.scenarios ?? []).filter(
        ({ spec }) => !specs.includes(spec) && !record.baseline?.goneSpecs.includes(spec)
      ),
      ...scenarios.map((scenario) => knownScenario(before, scenario, result.startedAt, commit))
    ],
    unproven: [
      ...(before?.unproven ?? []).filter(({ spec }) => record.settings.partial || !specs.includes(spec)),
      ...result.coverage.filter(
        ({ status, scenarios: named }) => !record.settings.partial && status === "not-verified" && named.length === 0
      ).map(({ spec, id }) => ({ spec: record.specs.find(({ path: path5 }) => path5 === spec)?.key ?? spec, id }))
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
  const changes = [...Map.groupBy(changed, ({ delta }) => delta)].map(([delta, all]) => [
    delta,
    all.map(({ id }) => id)
  ]);
  const entry = {
    ...{ run, at: result.startedAt, commit, url, verdict: result.verdict, partial: record.settings.partial },
    ...{ durationMs: result.durationMs, scenarios: result.scenarios.length },
    passed: result.scenarios.filter(({ verdict }) => verdict === "pass").length,
    open: ledger.findings.filter(({ status }) => status === "open").length,
    ...{ changes: Object.fromEntries(changes), findings: digest(result.findings), manifest }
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
  return { ...keyOf(scenario), last: last ?? old?.last, ...isPending && { pending: true } };
}
function foldFindings(before, result, scenarios) {
  const now = result.startedAt;
  const known = new Map(before.map((finding) => [finding.id, finding]));
  const byName = new Map(scenarios.map((scenario) => [`${scenario.result?.spec}#${scenario.id}`, scenario]));
  const met = (finding, status, reason) => {
    const { id, rule, check, message, element, delta } = finding;
    const old = known.get(id);
    const open2 = old?.status === "open" || old?.status === "accepted" ? old : void 0;
    const places = finding.scenarios.flatMap((name) => byName.get(`${name.spec}#${name.id}`) ?? []).map(keyOf);
    const elsewhere = open2?.places.filter((place) => !findScenario(places, place)) ?? [];
    const worst = severities.find((one) => one === finding.severity || one === open2?.severity && rule !== "scenario");
    known.set(id, {
      ...{ id, rule, check, severity: worst ?? finding.severity, message, element, delta, status, reason },
      class: finding.class,
      routes: [.../* @__PURE__ */ new Set([...finding.routes, ...open2?.routes ?? []])].slice(0, most.routes),
      gating: finding.failsRun === true || open2?.gating === true && rule !== "scenario",
      ...{ openedAt: open2?.openedAt ?? now, lastSeenAt: now, resolvedAt: old?.resolvedAt },
      places: [...places, ...elsewhere].slice(0, most.places)
    });
  };
  for (const old of before.filter(({ status, lastSeenAt }) => status === "suspected" && lastSeenAt < now)) {
    if (old.resolvedAt) known.set(old.id, { ...old, status: "resolved", delta: "RESOLVED" });
    else known.delete(old.id);
  }
  for (const finding of result.ignored) {
    const old = known.get(finding.id);
    if (finding.checked !== false) met(finding, finding.suspected ? "suspected" : "accepted", finding.reason);
    else if (old) known.set(old.id, { ...old, status: "accepted", reason: finding.reason });
  }
  for (const finding of result.findings) {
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
function renderSummary(result, { artifactUrl, maxBytes }) {
  const findings = findingTable(result, code, maxRows);
  const parts = [
    `## proofgate: ${result.verdict}`,
    headline(result),
    artifactUrl ? `[Download the evidence](${artifactUrl}) and open \`proof-report.html\`.` : "",
    ...result.scenarios.map((scenario) => failureNote(scenario, true)),
    ...blockedSection(result, true),
    scenarioTable(result, maxRows),
    planSection(result, "###", code, maxRows),
    repairSection(result, "###", maxRows),
    findings && paragraphs(["### Findings", findings]),
    paragraphs(["### Coverage", coverageTable(result, code, maxRows)]),
    paragraphs(["### Not executed", notExecutedList(result, true, maxRows)])
  ];
  return within(parts, maxBytes, "Some of this summary was cut. The evidence has the full report.");
}

// src/flows/memory.ts
var trendRuns = 30;
var maxReportBytes = 1e5;
function open({ store, key, role }, config, text) {
  const state = text === void 0 ? void 0 : parseState(text, store.name, { key, adopt: config.state.adopt });
  if (state?.signature && !key && role === "default-branch")
    throw new BlockedError(`The state in ${store.name} is signed, and this run has no key. Set PROOFGATE_STATE_KEY.`);
  return state;
}
async function readBaseline(memory, config) {
  const state = open(memory, config, await memory.store.read());
  const { established = false, findings = [], quarantine = [], scenarios = [] } = state?.ledger ?? {};
  const specs = new Set(
    [...findings.flatMap(({ places }) => places), ...quarantine, ...scenarios].map(({ spec }) => spec)
  );
  return {
    ...{ role: memory.role, established, findings, quarantine, flakes: config.quarantine },
    pending: scenarios.filter(({ pending }) => pending).map(keyOf),
    goneSpecs: [...specs].filter((spec) => !fs2.existsSync(path2.resolve(config.root, spec))),
    trend: (state?.history ?? []).slice(1 - trendRuns).map(({ run, at, verdict, open: open2 }) => ({ run, at, verdict, open: open2 }))
  };
}
async function recordRun(memory, config, proof) {
  const { store, project, commit, url, key, follows } = memory;
  const { audits, budgets, ignore, evidence, isolation, quarantine, precondition } = config;
  const profile = { audits, budgets, ignore, evidence, isolation, quarantine, precondition };
  const report = renderSummary(proof.result, { maxBytes: maxReportBytes });
  const configured = configuredSpecNames(config);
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

// src/flows/spec-record.ts
import { hash } from "node:crypto";
import path3 from "node:path";
function writeSources({ run: { proof, redactor } }, { spec, folder, entries }) {
  const name = fileName(path3.basename(spec.path));
  if (!spec.file) proof.write(`${folder}/${name}`, redactor.text(spec.text));
  const plans = entries.flatMap(({ plan }) => plan ?? []);
  const file = `${folder}/${planFileOf(name)}`;
  if (plans.length > 0) proof.write(file, redactor.text(printPlans(name, plans)));
  return entries.flatMap(
    ({ plan, source }) => plan && source ? [{ spec: spec.path, id: plan.id, source, model: plan.model, file }] : []
  );
}
function specRecord({ spec, folder, entries }, attempts, options) {
  const { config, url, vars = {} } = options;
  const flags = [
    ...config.exists && config.file !== "proofgate.yml" ? ["--config", config.file] : [],
    ...url === void 0 ? [] : ["--url", url],
    ...Object.entries(vars).flatMap(([name, value]) => ["--var", `${name}=${value}`])
  ];
  const replay = ({ id }) => spec.file ? ["proofgate", "verify", spec.path, "--only", id, ...flags].map(shellQuote).join(" ") : "# This spec is not a file. Run the job again.";
  return {
    ...{
      path: spec.path,
      key: specKey(config, spec.path),
      title: spec.title,
      draft: spec.draft,
      folder,
      budgets: { ...config.budgets, ...spec.budgets }
    },
    requirements: spec.requirements.map(({ id, text, line }) => ({ id, text, line })),
    scenarios: entries.map(({ scenario, job, skipped }) => ({
      ...{ id: scenario.id, title: scenario.title, line: scenario.line, replay: replay(scenario), skipped },
      covers: [...new Set(scenario.covers.map(({ id }) => id))],
      selected: job !== void 0,
      fingerprint: fingerprint(scenario),
      ...skipped !== void 0 && scenario.skip?.until === void 0 && { skippedForGood: true },
      attempts: job ? attempts.get(job) ?? [unrunAttempt(job, 1, null)] : []
    }))
  };
}
function scenarioKey(config, { spec, scenario }) {
  return { spec: specKey(config, spec), id: scenario.id, title: scenario.title, fingerprint: fingerprint(scenario) };
}
function specKey({ root }, spec) {
  return path3.relative(root, path3.resolve(spec)).replaceAll(path3.sep, "/");
}
function fingerprint(scenario) {
  return hash("sha256", JSON.stringify(stepsOf(scenario).map(({ text, block }) => [text, block]))).slice(0, 16);
}

// src/flows/verify.ts
var defaultOut = ".proofgate/verification";
function verify(options) {
  const startedAt = /* @__PURE__ */ new Date();
  const out = path4.resolve(options.out ?? defaultOut);
  return withRun2(options, async (open2) => {
    const { run, environments, prepared, model } = open2;
    const { config, proof, signal } = run;
    checkDestination(out);
    const objections = [...options.objections ?? []];
    const { memory } = options;
    const baseline = memory ? await readBaseline(memory, config).catch(objectTo(objections)) : null;
    const changedFiles = watchTrackedFiles(config.root);
    const planning = new Planning(open2, prepared.specs, options);
    for (const problem of prepared.warnings) run.onProgress({ type: "problem", problem });
    const specs = await planSpecs(open2, planning, options, startedAt);
    if (model.usage.modelCalls > 0) await environments.stopShared();
    const due = specs.flatMap(({ entries }) => entries).flatMap(({ job, skipped }) => job && !skipped ? [job] : []);
    const attempts = await runJobs(run, environments, due, options.workers ?? config.workers, (job, made) => {
      const verdicts = made.map((attempt) => judgeSteps(attempt).verdict);
      return baseline !== null && needsAnotherRun(baseline, startedAt.toISOString(), scenarioKey(config, job), verdicts);
    });
    if (options.regression) {
      const { checkRegressionTest } = await import("./flows-regression-check.js");
      objections.push(...await checkRegressionTest(open2, options.regression, attempts));
    }
    const repairs = model.hasKey && !options.committedPlansOnly ? await proposeRepairs(open2, attempts) : [];
    await environments.close();
    objections.push(...editsDuringRun(changedFiles()));
    const record = {
      ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
      settings: { audits: config.audits, ignore: config.ignore, partial: (options.only ?? []).length > 0 },
      ...{
        baseline,
        objections,
        citations: resolveCitations(config, prepared.specs),
        plans: specs.flatMap((entries) => writeSources(open2, entries)),
        repairs,
        usage: model.usage
      },
      specs: specs.map((entries) => specRecord(entries, attempts, options)),
      hashes: {}
    };
    if (options.base) {
      const { askBase } = await import("./flows-base-run.js");
      record.base = await askBase(open2, options.base, record, attempts, options.requireRed === true);
      record.durationMs = Date.now() - startedAt.getTime();
    }
    await open2.stop();
    const sealed = writeProof(record, run);
    const { result } = sealed;
    const files = proof.finish();
    if (signal.aborted && fs3.existsSync(path4.join(out, proofFiles.manifest)))
      return { result, folder: proof.staging, files };
    proof.publish(out);
    const verified = { result, folder: out, files };
    if (!memory || baseline?.role !== "default-branch" || signal.aborted) return verified;
    const manifest = proof.hashes[proofFiles.manifest] ?? "";
    return { ...verified, unrecorded: await recordRun(memory, config, { ...sealed, manifest }) };
  });
}
var objectTo = (objections) => (error) => {
  if (!(error instanceof BlockedError)) throw error;
  objections.push({ verdict: "blocked", reason: error.message });
  return null;
};
function editsDuringRun(files) {
  const names = listOf(files.map(displayPath));
  const reason = `${count(files.length, "tracked file")} changed during the run, so what was judged is not what is there: ${names}.`;
  return files.length ? [{ verdict: "pass-with-risks", reason }] : [];
}
async function planSpecs(open2, planning, options, today) {
  const { specs, isSelected, added } = open2.prepared;
  const { evidence, audits, budgets, model } = open2.run.config;
  const review = options.review || model.review ? (await import("./agent-reviewer.js")).visualReviewer(open2) : void 0;
  const gathering = { evidence, audits, stepPictures: evidence.viewports.length > 0, review };
  const folders = specFolders(specs.map((spec) => spec.path));
  const planned = [];
  for (const [index, spec] of specs.entries()) {
    const folder = folders[index] ?? "";
    const names = new Names(["observations.md"]);
    const entries = [];
    for (const scenario of spec.scenarios) {
      const skipped = skipReason(scenario, today);
      const selected = isSelected(spec, scenario);
      const found = selected && !skipped ? await planning.stepsFor(spec, scenario) : { scenario };
      if (added.has(scenario) && !found.plan && !found.blocker) continue;
      const place = { spec: spec.path, specFolder: folder, fileName: names.take(fileName(scenario.id)) };
      const job = {
        ...place,
        scenario: found.scenario,
        uncompiled: found.blocker,
        budgets: { ...budgets, ...spec.budgets },
        gathering
      };
      entries.push({ ...found, skipped, job: selected ? job : void 0 });
    }
    planned.push({ spec, folder, entries });
  }
  return planned;
}
async function proposeRepairs(open2, attempts) {
  const repairs = [];
  for (const [{ spec, scenario }, made] of attempts) {
    if (!made.every((attempt) => judgeSteps(attempt).verdict === "fail")) continue;
    const { movedAction, proposeRepair } = await import("./agent-repair.js");
    const broken = movedAction(scenario, made[0]);
    try {
      const repair = broken && await proposeRepair(open2, spec, scenario, broken);
      if (repair) repairs.push(repair);
    } catch (error) {
      if (!(error instanceof BlockedError) && !open2.run.signal.aborted) throw error;
      const message = `No repair was proposed for ${scenario.id}. ${error instanceof BlockedError ? error.message : ""}`;
      open2.run.onProgress({ type: "problem", problem: { severity: "warning", message } });
    }
  }
  return repairs;
}

export {
  renderSummary,
  verify
};
