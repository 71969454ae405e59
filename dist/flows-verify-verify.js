import {
  readMemory,
  recordRun,
  scenarioName
} from "./memory-ledger.js";
import {
  writeProof
} from "./report-html-stylesheet.js";
import {
  blamedAttempts,
  judgeRun
} from "./judge-verdict.js";
import {
  isTiming,
  needsSecondLook
} from "./judge-delta.js";
import {
  mayStoreInFolder,
  runsBesideAnother
} from "./app-own-data.js";
import {
  skipReason
} from "./flows-shared-skip.js";
import {
  Planning
} from "./flows-plan-planning.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import {
  ProofFolder,
  checkDestination
} from "./evidence-proof-folder.js";
import {
  sha256
} from "./evidence-manifest.js";
import {
  planFileOf,
  printPlans
} from "./spec-plan-plan-file.js";
import {
  trial
} from "./run-trial.js";
import {
  needsAnotherRun,
  testKey
} from "./judge-tests.js";
import {
  held,
  scenariosOf
} from "./judge-run-scenarios.js";
import {
  Build,
  startsAfresh,
  startsApp
} from "./app-environment.js";
import {
  attemptName,
  justAfterMs,
  noEvidence,
  picturesOf,
  runAttempt,
  unannounced,
  unstartedAttempt
} from "./runtime-readings.js";
import {
  judgeFindings,
  unmerged
} from "./runtime-compare.js";
import {
  knownRoutes,
  looksGenerated,
  routesThatDiffer
} from "./judge-findings-routes.js";
import {
  allSteps,
  judgeSteps,
  judgingRules
} from "./judge-scenario.js";
import {
  Names,
  defaultOut,
  fileName,
  proofFiles,
  specFolders
} from "./evidence-layout.js";
import {
  suiteKey
} from "./core-suite.js";
import {
  git,
  revisionOf,
  topOf,
  watchTrackedFiles
} from "./git-git.js";
import {
  findScenario
} from "./core-memory.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  expanded
} from "./spec-journey.js";
import {
  blockerFrom,
  isMajor
} from "./core-result.js";
import {
  stepsOf,
  traitsOf,
  whyLeftOut
} from "./spec-read-step-list.js";
import {
  references
} from "./steps-template.js";
import {
  unlessBlocked,
  unlessMachineFault
} from "./app-machine-fault.js";
import {
  hasVpn
} from "./config-app-config.js";
import {
  displayPath,
  isInside
} from "./core-text-text-file.js";
import {
  count,
  listOf,
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  BlockedError,
  cancellation
} from "./core-errors.js";
import {
  __callDispose,
  __using
} from "./bundler-helpers.js";

// src/flows/verify/verify.ts
import path4 from "node:path";

// src/run/schedule/backlog.ts
var Backlog = class {
  #pending = /* @__PURE__ */ new Set();
  get size() {
    return this.#pending.size;
  }
  add(work) {
    this.#pending.add(work);
    work.then(
      () => this.#pending.delete(work),
      () => {
      }
    );
  }
  /** Waits until at most this much is left. */
  async shrinkTo(size) {
    while (this.#pending.size > size) await Promise.race(this.#pending);
  }
};

// src/run/schedule/crash-log.ts
var CrashLog = class {
  crashes = [];
  #starts = /* @__PURE__ */ new Map();
  /** `hadItAlone` says that nothing else was using this start, and that it goes on running. */
  note(environment, key, { crash }, hadItAlone) {
    const start = this.#starts.get(environment) ?? { during: [] };
    this.#starts.set(environment, start);
    if (crash) start.during.push(key);
    else if (!environment.ending) start.after = hadItAlone ? key : void 0;
    else if (start.during.length === 0) start.after = void 0;
    this.look();
  }
  /** Call it before a start is stopped, since one that we end has an ending too. */
  look() {
    for (const [{ ending, log }, start] of this.#starts) {
      if (ending && !start.how) this.crashes.push(Object.assign(start, { how: ending, log: log.lines(0).slice(-10) }));
    }
  }
  /** Gives each start a moment to go down from the last thing that it was asked. */
  async settle() {
    await Promise.all([...this.#starts.keys()].map(({ app }) => app.awaitEnding(justAfterMs)));
  }
  /** Takes a last look at the starts so far, which are about to be stopped. */
  forget(only) {
    this.look();
    if (only) this.#starts.delete(only);
    else this.#starts.clear();
  }
};

// src/run/schedule/long-run.ts
import v8 from "node:v8";
var manyScenarios = 100;
function spareMemoryFor(scenarios) {
  if (scenarios >= manyScenarios) v8.setFlagsFromString("--heap-growing-percent=30");
}

// src/run/schedule/workers.ts
import os from "node:os";
var mostAutomatic = 8;
function workersFor(run, wanted) {
  const { config } = run;
  if (wanted === "auto") {
    const haveOwnApps = startsApp(run) && !config.mobile && runsBesideAnother(config) && !mayStoreInFolder(config);
    const text = "Running one scenario at a time, since two starts of the app would share a port, an inbox or their data";
    if (!haveOwnApps) run.onProgress({ type: "stage", text });
    return { atOnce: haveOwnApps ? Math.min(os.availableParallelism(), mostAutomatic) : 1, haveOwnApps };
  }
  const hasFixedPort = config.app.url?.includes("${port}") === false || config.inbox.startsWith("builtin:");
  const isSingle = hasFixedPort || !startsApp(run) && config.app.reset !== void 0;
  const isIsolated = startsAfresh(run) && config.isolation === "scenario";
  return { atOnce: isIsolated && isSingle ? 1 : wanted, haveOwnApps: false };
}

// src/run/schedule/schedule.ts
function mayUseVpn(instruction, { regions }) {
  if (instruction.kind !== "use-region") return false;
  const { template } = instruction.value;
  const mayBe = (name) => name === template || references(template).length > 0;
  return Object.entries(regions).some(([name, region]) => hasVpn(region) && mayBe(name));
}
var instructionsOf = (job, journeys) => expanded(stepsOf(job.scenario), journeys).flatMap(({ instruction }) => instruction ?? []);
function isTimed(job, journeys) {
  return Object.keys(job.budgets).length > 0 || instructionsOf(job, journeys).some((one) => traitsOf(one).timed);
}
var curable = [
  "app-crashed",
  "app-killed",
  "service-lost",
  "database-lost",
  "browser",
  "browser-lost"
];
async function runJobs(build, jobs, workers, needsMeasuring = () => false) {
  const { run } = build;
  const { config } = run;
  const instructions = (job) => instructionsOf(job, run.journeys);
  spareMemoryFor(jobs.length);
  const attempts = new Map(jobs.map((job) => [job, []]));
  const canRestart = startsAfresh(run);
  const isolated = canRestart && config.isolation === "scenario";
  const { atOnce, haveOwnApps } = workersFor(run, workers);
  const sharesApp = atOnce > 1 && !haveOwnApps;
  const crashLog = new CrashLog();
  const jobsByName = new Map(jobs.map((job) => [scenarioName(job.spec, job.scenario.id), job]));
  const attemptsOf = ({ spec, id }) => attempts.get(jobsByName.get(scenarioName(spec, id))) ?? [];
  const blamed = ({ spec, scenario: { id } }) => blamedAttempts({ spec, id }, crashLog.crashes, attemptsOf);
  const [lingering, encoding] = [new Backlog(), new Backlog()];
  const begun = [];
  const attempt = async (job, fresh, overlap, lane = 0) => {
    const turn = (begun[lane] ?? 0) + 1;
    begun[lane] = turn;
    const made = attempts.get(job) ?? [];
    const name = attemptName(job, made.length + 1);
    let environment;
    let record;
    try {
      run.signal.throwIfAborted();
      crashLog.look();
      environment = await (fresh ? build.fresh() : build.shared(lane));
      run.onProgress({ type: "attempt-start", name });
      record = await runAttempt(run, environment, job, name.attempt, overlap);
      const key = { spec: name.spec, id: name.id, attempt: name.attempt };
      crashLog.note(environment, key, record, turn === begun[lane] && !fresh && !sharesApp);
    } catch (error) {
      const cause = cancellation(run.signal) ?? error;
      if (!(cause instanceof BlockedError)) throw cause;
      record = unstartedAttempt(job, name.attempt, blockerFrom(cause));
    } finally {
      if (fresh && environment) crashLog.forget(environment);
      if (fresh) await build.stop(environment);
    }
    made.push(record);
    if (environment)
      run.onProgress({
        type: "attempt-end",
        name,
        ...judgeSteps(blamed(job).at(-1) ?? record),
        durationMs: record.durationMs
      });
  };
  const deservesRetry = (job) => {
    const [first] = blamed(job);
    if (!first || run.signal.aborted || run.isQuick) return false;
    const { verdict, blockedBy } = judgeSteps(first);
    const doubtful = blockedBy?.code === "external" && sharesApp && !isolated;
    const mayPass = blockedBy?.code === "mail-refused" || blockedBy?.code === "runner-busy";
    return verdict === "fail" || doubtful || mayPass || canRestart && curable.some((code) => code === blockedBy?.code);
  };
  const runsAlone = (job) => isTimed(job, run.journeys) || instructions(job).some((one) => traitsOf(one).alone || mayUseVpn(one, config));
  const finishBacklog = () => lingering.shrinkTo(0).then(() => encoding.shrinkTo(0));
  const browsing = new Set(jobs.filter((job) => instructions(job).some((one) => traitsOf(one).exercises === "ui")));
  const prepareSessions = (most) => run.drivers.browser.expectSessions(config.mobile ? 0 : Math.min(most, browsing.size));
  const defer = (work) => encoding.add(work);
  const firstAttempt = async (job, lane = 0) => {
    if (browsing.has(job) && !runsAlone(job)) prepareSessions(2);
    browsing.delete(job);
    if (runsAlone(job)) {
      await finishBacklog();
      if (begun.length > 0 && !isolated && instructions(job).some((one) => traitsOf(one).gives.includes("request"))) {
        await crashLog.settle();
        crashLog.forget();
        await build.stopShared();
      }
      return attempt(job, isolated, { defer });
    }
    const released = Promise.withResolvers();
    const release = () => released.resolve(true);
    const work = attempt(job, isolated, { defer, release: isolated ? void 0 : release }, lane);
    if (await Promise.race([work, released.promise])) lingering.add(work);
    await Promise.all([lingering.shrinkTo(atOnce + 1), encoding.shrinkTo(atOnce + 1)]);
  };
  prepareSessions(Math.min(atOnce, 2));
  const alone = new Set(atOnce > 1 ? jobs.filter(runsAlone) : []);
  const queue = jobs.filter((job) => !alone.has(job)).values();
  const worker = async (_, index) => {
    for (const job of queue) await firstAttempt(job, haveOwnApps ? index : 0);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  for (const job of alone) await firstAttempt(job);
  await finishBacklog();
  await crashLog.settle();
  crashLog.forget();
  const retries = jobs.filter(deservesRetry);
  if (retries.length > 0 && canRestart) await build.stopShared();
  for (const job of retries) if (!run.signal.aborted) await attempt(job, canRestart);
  for (const job of jobs) {
    while (!run.signal.aborted && needsMeasuring(job, blamed(job))) {
      if (canRestart) await build.stopShared();
      await attempt(job, canRestart);
    }
  }
  return { attempts, crashes: crashLog.crashes };
}

// src/flows/verify/citations.ts
import fs from "node:fs";
import path from "node:path";
function resolveCitations(config, specs) {
  return config.stale.flatMap(({ scenario, citation }) => {
    const [id = "", file] = scenario.split("#").reverse();
    const found = inCommit(config, citation) ?? inChangelog(config, citation) ?? inRequirements(specs, citation);
    const cited = { citation, found: found && shorten(oneLine(found), 200) };
    return [
      ...specs.filter((spec) => file === void 0 || path.resolve(spec.path) === path.resolve(config.root, file)).map((spec) => ({ spec: spec.path, id, ...cited })),
      ...config.suites.map(({ name }) => ({ spec: suiteKey(name), id: scenario, ...cited }))
    ];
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

// src/flows/verify/measured-run.ts
var mostDoubted = 3;
async function runMeasured(build, jobs, meter, runAll) {
  const { config, journeys, signal, onProgress } = build.run;
  const walk = ({ scenario, spec }, fresh) => trial(scenario, { build, spec, fresh }).catch(unlessBlocked);
  if (jobs.some((job) => isTimed(job, journeys))) {
    const results2 = await runAll();
    if (config.compare || !startsApp(build.run)) return results2;
    onProgress({ type: "stage", text: "Running the scenarios again, to measure which lines they execute" });
    await build.stopShared();
    build.measureWith(meter);
    for (const job of jobs) if (!signal.aborted) await walk(job, config.isolation === "scenario");
    build.measureWith(void 0);
    return results2;
  }
  build.measureWith(meter);
  const results = await runAll();
  build.measureWith(void 0);
  const doubted = jobs.filter((job) => {
    const verdicts = (results.attempts.get(job) ?? []).map(judgeSteps);
    return verdicts.every(
      ({ verdict, blockedBy }) => verdict === "fail" || /^(app-|precondition|setup-)/.test(blockedBy?.code ?? "")
    );
  });
  for (const job of signal.aborted ? [] : doubted.slice(0, mostDoubted)) {
    const attempt = await walk(job, true);
    if (!attempt || !held(judgeSteps(attempt).verdict)) continue;
    onProgress({
      type: "stage",
      text: `${job.scenario.id} holds only when it is not measured, so the scenarios run again without that`
    });
    meter.giveUp();
    await build.stopShared();
    return runAll();
  }
  return results;
}

// src/flows/verify/repairs.ts
async function proposeRepairs(open, entries, attempts) {
  const repairs = [];
  for (const { job, source } of entries) {
    const made = job && attempts.get(job);
    if (!made || source === "compiled") continue;
    const { spec, scenario } = job;
    if (!made.every((attempt) => judgeSteps(attempt).verdict === "fail")) continue;
    const { movedAction, proposeRepair } = await import("./agent-repair.js");
    const broken = movedAction(scenario, made[0]);
    try {
      const repair = broken && await proposeRepair(open, spec, scenario, broken);
      if (repair) repairs.push(repair);
    } catch (error) {
      if (!(error instanceof BlockedError) && !open.run.signal.aborted) throw error;
      const message = `No repair was proposed for ${scenario.id}. ${error instanceof BlockedError ? error.message : ""}`;
      open.run.onProgress({ type: "problem", problem: { severity: "warning", message } });
    }
  }
  return repairs;
}

// src/flows/verify/second-looks.ts
var mostScenarios = 10;
async function takeSecondLooks(run, record, attempts) {
  const doubted = record.settings.audits.length > 0 && !run.signal.aborted ? walksInDoubt(run, record, attempts) : [];
  if (doubted.length === 0) return { routes: record.routes, secondLooks: [] };
  run.onProgress({
    type: "stage",
    text: `Looking again at the findings of ${doubted.map(({ job }) => job.scenario.id).join(", ")}`
  });
  const again = /* @__PURE__ */ new Map();
  const proof = new ProofFolder();
  const build = new Build({ ...unannounced(run), proof });
  try {
    for (const walk of doubted) {
      const {
        scenario,
        spec,
        specFolder: folder,
        evidence: { audits }
      } = walk.job;
      const fresh = run.config.isolation === "scenario";
      const attempt = await trial(scenario, { build, spec, fresh, evidence: { ...noEvidence, audits, folder } });
      if (held(judgeSteps(attempt).verdict)) again.set(walk, run.redactor.data(attempt));
    }
  } catch (thrown) {
    if (!(unlessMachineFault(thrown) instanceof BlockedError)) throw thrown;
  } finally {
    await build.close();
    proof.discardUnfinished();
  }
  const learned = [...again].flatMap(
    ([{ attempt }, second]) => attempt.browser && second.browser ? routesThatDiffer(run.redactor.data(attempt.browser), second.browser) : []
  );
  const routes = [.../* @__PURE__ */ new Set([...record.routes ?? [], ...learned])];
  const secondLooks = [...again].map(([{ job }, attempt]) => {
    const specs = record.specs.filter(({ path: path5 }) => path5 === job.spec).map((spec) => ({
      ...spec,
      scenarios: spec.scenarios.slice(0, 1).map((one) => ({ ...one, attempts: [attempt] }))
    }));
    const { findings, ignored } = judgeFindings({ ...record, specs, routes }, /* @__PURE__ */ new Set());
    return { spec: job.spec, id: job.scenario.id, found: [...findings, ...ignored].map(({ id }) => id) };
  });
  return { routes, secondLooks };
}
function walksInDoubt(run, raw, attempts) {
  const walks = [...attempts].flatMap(([job, made]) => {
    const attempt = made.find((one) => one.browser && held(judgeSteps(one).verdict));
    return attempt ? { job, attempt } : [];
  });
  if (walks.length === 0) return [];
  const record = run.redactor.data({ ...raw, rules: judgingRules });
  const { findings, ignored } = judgeRun(record);
  const scenarios = scenariosOf(record);
  const isInDoubt = (finding, { attempt }) => {
    const known = finding.delta === "RESOLVED" && record.baseline?.findings.find(({ id }) => id === finding.id);
    if (known) return needsSecondLook(known, record, scenarios);
    return isTiming(finding) && finding.delta !== "STILL_OPEN" || mayNameRecord(finding, attempt);
  };
  const doubted = /* @__PURE__ */ new Set();
  for (const finding of unmerged([...findings, ...ignored])) {
    const own = walks.filter(
      ({ job }) => finding.scenarios.some(({ spec, id }) => spec === job.spec && id === job.scenario.id)
    );
    const walk = own.find((one) => doubted.has(one)) ?? own[0];
    if (!walk || !isInDoubt(finding, walk)) continue;
    for (const one of isTiming(finding) && isMajor(finding) ? own : [walk]) doubted.add(one);
  }
  return walks.filter((walk) => doubted.has(walk)).slice(0, mostScenarios);
}
function mayNameRecord({ routes, delta }, attempt) {
  if (delta !== null && delta !== "NEW") return false;
  const steps = allSteps(attempt.steps);
  const written = steps.map(({ text }) => text).join("\n");
  const saved = steps.flatMap(
    ({ claim, expectation }) => !expectation && claim?.kind === "comparison" ? claim.reading.values : []
  );
  const parts = routes.flatMap((route) => route.split("/")).filter((part) => !part.startsWith(":") && !written.includes(`/${part}`));
  return parts.some((part) => part !== "" && (delta === "NEW" || looksGenerated(part) || saved.includes(part)));
}

// src/flows/verify/shards/sharding.ts
import fs2 from "node:fs";
import path3 from "node:path";

// src/flows/verify/spec-record.ts
import { hash } from "node:crypto";
import path2 from "node:path";
function writeSources({ run: { proof, redactor } }, { spec, folder, entries }) {
  const name = fileName(path2.basename(spec.path));
  if (!spec.file) proof.write(`${folder}/${name}`, redactor.text(spec.text));
  const plans = entries.flatMap(({ plan }) => plan ?? []);
  const file = `${folder}/${planFileOf(name)}`;
  if (plans.length > 0) proof.write(file, redactor.text(printPlans(name, plans)));
  return entries.flatMap(
    ({ plan, source, diagnosis }) => plan && source ? [{ spec: spec.path, id: plan.id, source, model: plan.model, file, ...diagnosis && { diagnosis } }] : []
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
    path: spec.path,
    key: specKey(config, spec.path),
    title: spec.title,
    draft: spec.draft,
    folder,
    budgets: { ...config.budgets, ...spec.budgets },
    leftOut: spec.leftOut.map((one) => ({ ...one, why: `It ${whyLeftOut(one.text)}` })),
    requirements: spec.requirements.map(({ id, text, line }) => ({ id, text, line })),
    scenarios: entries.map(({ scenario, job, skipped }) => ({
      id: scenario.id,
      title: scenario.title,
      line: scenario.line,
      replay: replay(scenario),
      skipped,
      covers: [...new Set(scenario.covers.map(({ id }) => id))],
      selected: job !== void 0,
      fingerprint: fingerprint(scenario),
      ...skipped !== void 0 && scenario.skip?.until === void 0 && { skippedForGood: true },
      attempts: job ? attempts.get(job) ?? [unstartedAttempt(job, 1, null)] : []
    }))
  };
}
function scenarioKey(config, { spec, scenario }) {
  return { spec: specKey(config, spec), id: scenario.id, title: scenario.title, fingerprint: fingerprint(scenario) };
}
function specKey({ root }, spec) {
  return path2.relative(root, path2.resolve(spec)).replaceAll(path2.sep, "/");
}
function fingerprint(scenario) {
  return hash("sha256", JSON.stringify(stepsOf(scenario).map(({ text, block }) => [text, block]))).slice(0, 16);
}

// src/flows/verify/shards/sharding.ts
function takeShard(shard, { config, prepared, only, out, known }) {
  const { specs, isSelected } = prepared;
  const scenarios = specs.flatMap(
    (spec) => spec.scenarios.filter((scenario) => isSelected(spec, scenario)).map((scenario) => ({
      name: scenarioName(spec.path, scenario.id),
      weightMs: findScenario(known, scenarioKey(config, { spec: spec.path, scenario }))?.weightMs
    }))
  );
  for (const name of prepared.suites) {
    const key = testKey(name, name);
    scenarios.push({ name: scenarioName(key.spec, name), weightMs: findScenario(known, key)?.weightMs });
  }
  const configFile = path3.join(config.root, path3.basename(config.file));
  const digest = (texts) => sha256(JSON.stringify(texts.toSorted())).slice(0, 16);
  return {
    ...shard,
    of: {
      commit: revisionOf(config.root, out) ?? null,
      config: digest(fs2.existsSync(configFile) ? [fs2.readFileSync(configFile, "utf8")] : []),
      specs: digest(specs.map((spec) => `${spec.path}
${spec.text}`)),
      selection: digest(only)
    },
    all: scenarios.map(({ name }) => name),
    own: balance(scenarios, shard.total)[shard.index - 1] ?? [],
    partial: only.length > 0
  };
}
function takesSuite({ suites }, shard, name) {
  return suites.includes(name) && (shard?.own.includes(scenarioName(suiteKey(name), name)) ?? true);
}
function balance(scenarios, total) {
  const weights = scenarios.flatMap(({ weightMs }) => weightMs ?? []).sort((a, b) => a - b);
  const median = weights[Math.floor(weights.length / 2)] ?? 1;
  const shards = Array.from({ length: total }, () => ({ loadMs: 0, names: [] }));
  const longestFirst = scenarios.map(({ name, weightMs = median }) => ({ name, weightMs })).sort((a, b) => b.weightMs - a.weightMs || (a.name < b.name ? -1 : 1));
  for (const { name, weightMs } of longestFirst) {
    const lightest = shards.reduce((best, other) => other.loadMs < best.loadMs ? other : best);
    lightest.loadMs += weightMs;
    lightest.names.push(name);
  }
  return shards.map(({ names }) => names);
}

// src/flows/verify/spec-planning.ts
async function planSpecs(open, planning, options, today) {
  const { specs, isSelected, added } = open.prepared;
  const { audits, budgets, model } = open.run.config;
  const review = options.review || model.review ? (await import("./agent-reviewer.js")).visualReviewer(open) : void 0;
  const evidence = { ...picturesOf(open.run.config), audits, review };
  const folders = specFolders(specs.map((spec) => spec.path));
  const own = options.shard && new Set(options.shard.own);
  const planned = [];
  for (const [index, spec] of specs.entries()) {
    const folder = folders[index] ?? "";
    const names = new Names(["observations.md"]);
    const entries = [];
    for (const scenario of spec.scenarios) {
      const skipped = skipReason(scenario, today);
      const selected = isSelected(spec, scenario) && (own?.has(scenarioName(spec.path, scenario.id)) ?? true);
      const found = selected && !skipped ? await planning.stepsFor(spec, scenario) : { scenario };
      if (added.has(scenario) && !found.plan && !found.blocker) continue;
      const place = { spec: spec.path, specFolder: folder, fileName: names.take(fileName(scenario.id)) };
      const job = {
        ...place,
        scenario: found.scenario,
        uncompiled: found.blocker,
        budgets: { ...budgets, ...spec.budgets },
        evidence
      };
      entries.push({ ...found, skipped, job: selected ? job : void 0 });
    }
    planned.push({ spec, folder, entries });
  }
  return planned;
}

// src/flows/verify/verify.ts
function verify(options) {
  const startedAt = /* @__PURE__ */ new Date();
  const out = path4.resolve(options.out ?? defaultOut);
  return withRun(options, async (open) => {
    var _stack = [];
    try {
      const { run, build, prepared, model } = open;
      const { config, proof, signal } = run;
      checkDestination(out);
      const objections = [...options.objections ?? []];
      const { memory, only = [] } = options;
      const remembered = memory && await readMemory(memory, config).catch(objectTo(objections));
      const { baseline = null, scenarios: known = [] } = remembered ?? {};
      const shard = options.shard && takeShard(options.shard, { config, prepared, only, out, known });
      const { base } = options;
      const changedFiles = watchTrackedFiles(config.root);
      const leaks = config.audits.includes("secret") ? await (await import("./flows-verify-leaks.js")).findLeaks(run, base, baseline) : void 0;
      const code = __using(_stack, base && (config.coverage.measure || config.coverage.required) ? new (await import("./flows-verify-untested.js")).ChangedCode(run, base) : void 0);
      const planning = new Planning(open, prepared.specs, options);
      for (const problem of prepared.warnings) run.onProgress({ type: "problem", problem });
      const specs = await planSpecs(open, planning, { review: options.review, shard }, startedAt);
      if (model.usage.modelCalls > 0) await build.stopShared();
      const entries = specs.flatMap((spec) => spec.entries);
      const due = entries.flatMap(({ job, skipped }) => job && !skipped ? [job] : []);
      const runAll = () => runJobs(build, due, options.workers ?? config.workers, (job, made) => {
        const verdicts = made.map((attempt) => judgeSteps(attempt).verdict);
        return baseline !== null && needsAnotherRun(baseline, startedAt.toISOString(), scenarioKey(config, job), verdicts);
      });
      const { attempts, crashes } = await (code?.meter ? runMeasured(build, due, code.meter, runAll) : runAll());
      const suites = options.withSuites && config.suites.length > 0 ? await (await import("./flows-verify-suites.js")).runSuites(build, {
        baseline,
        startedAt: startedAt.toISOString(),
        meter: code?.meter,
        isSelected: (name) => takesSuite(prepared, shard, name)
      }) : void 0;
      const ofBase = suites && base && await (await import("./flows-verify-base-suites-on-base.js")).askBaseOfSuites(run, base, suites);
      objections.push(...ofBase?.objections ?? []);
      if (options.regression) {
        const { checkRegressionTest } = await import("./flows-verify-regression-check.js");
        objections.push(...await checkRegressionTest(build, options.regression, attempts, options.base));
      }
      objections.push(...await options.afterScenarios?.(open, attempts, ofBase?.weakenings ?? []) ?? []);
      const repairs = model.hasKey && !options.committedPlansOnly ? await proposeRepairs(open, entries, attempts) : [];
      await build.close();
      objections.push(...editsDuringRun(changedFiles()));
      const record = {
        format: 1,
        startedAt: startedAt.toISOString(),
        durationMs: Date.now() - startedAt.getTime(),
        settings: {
          audits: config.audits,
          ignore: config.ignore,
          partial: only.length > 0 || shard !== void 0,
          ...options.quick && { quick: true }
        },
        shard,
        baseline,
        suites: suites?.map((suite) => suite.record),
        leaks,
        objections,
        passedOver: options.passedOver,
        routes: knownRoutes(config.routes, baseline),
        citations: resolveCitations(config, prepared.specs),
        plans: specs.flatMap((spec) => writeSources(open, spec)),
        repairs,
        crashes,
        usage: model.usage,
        specs: specs.map((spec) => specRecord(spec, attempts, options)),
        hashes: {}
      };
      const answers = base && await (await import("./flows-verify-base-base-run.js")).askBase(open, base, record, attempts, options.requireRed === true);
      record.base = answers?.(record);
      Object.assign(record, await takeSecondLooks(run, record, attempts));
      record.base = answers?.(record);
      const checkOfBreak = base && config.compare && !signal.aborted ? await (await import("./flows-compare-compare.js")).compareWithBase(
        open,
        { ...options, base, meter: code?.meter },
        record,
        attempts
      ) : void 0;
      record.executions = code && [await code.finish()];
      record.causes = await findCauses(run, options, { record, jobs: due, checkOfBreak });
      record.durationMs = Date.now() - startedAt.getTime();
      await open.stop();
      const { folder, files, ...sealed } = writeProof(record, run, out);
      const verified = { result: sealed.result, folder, files, shard };
      if (!memory || shard || baseline?.role !== "default-branch" || signal.aborted) return verified;
      const manifest = proof.hashes[proofFiles.manifest] ?? "";
      return { ...verified, unrecorded: await recordRun(memory, config, { ...sealed, manifest }) };
    } catch (_) {
      var _error = _, _hasError = true;
    } finally {
      __callDispose(_stack, _error, _hasError);
    }
  });
}
async function findCauses(run, { base, explains }, seen) {
  if (!base || !explains || run.signal.aborted) return void 0;
  const record = run.redactor.data({ ...seen.record, rules: judgingRules });
  const result = judgeRun(record);
  if (result.verdict !== "fail") return void 0;
  const [{ explain }, { subjectsOf }] = await Promise.all([
    import("./flows-explain-inquiry.js"),
    import("./flows-explain-subjects.js")
  ]);
  return explain(
    run,
    base,
    subjectsOf({ ...seen, record, result }).filter(({ about }) => explains(about))
  );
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

export {
  verify
};
