import {
  skipReason
} from "./flows-skip.js";
import {
  Planning
} from "./flows-planning.js";
import {
  withRun
} from "./flows-open-run.js";
import {
  startsAfresh,
  startsApp
} from "./run-environments.js";
import {
  readMemory,
  recordRun,
  scenarioName
} from "./report-summary.js";
import {
  writeProof
} from "./report-measurements.js";
import {
  needsAnotherRun
} from "./judge-verdict.js";
import {
  checkDestination
} from "./evidence-proof-folder.js";
import {
  attemptName,
  blockerFrom,
  runAttempt,
  unrunAttempt
} from "./run-browser-evidence.js";
import {
  planFileOf,
  printPlans
} from "./spec-plan-file.js";
import {
  expanded
} from "./run-step-sequence.js";
import {
  typeOf
} from "./run-step-runner.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import {
  allSteps
} from "./core-record.js";
import {
  Names,
  defaultOut,
  fileName,
  proofFiles,
  sha256,
  specFolders
} from "./evidence-manifest.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  stepsOf
} from "./spec-links.js";
import {
  references
} from "./core-pattern-match.js";
import {
  subjectForm
} from "./steps-forms.js";
import {
  git,
  revisionOf,
  topOf,
  watchTrackedFiles
} from "./probes-git.js";
import {
  findScenario
} from "./core-memory.js";
import {
  hasVpn
} from "./config-regions.js";
import {
  cancellation
} from "./run-cancellation.js";
import {
  displayPath,
  isInside
} from "./core-text-file.js";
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
import path4 from "node:path";

// src/run/bystanders.ts
function excuseBystanders(attempts, crashes) {
  const same = (a) => (b) => a.spec === b.spec && a.id === b.id;
  for (const crash of crashes.filter(({ length }) => length > 1)) {
    const culprit = crash.find((name) => crashes.some((other) => other.length === 1 && other.some(same(name))));
    if (!culprit) continue;
    for (const [{ spec, scenario }, [first, retry]] of attempts) {
      if (!first || !retry || !crash.some(same({ spec, id: scenario.id }))) continue;
      if (!["pass", "partial"].includes(judgeSteps(retry).verdict)) continue;
      first.blockedBy ??= { kind: "environment", reason: `${culprit.id} crashed the app meanwhile.`, log: [] };
    }
  }
}

// src/run/backlog.ts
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
  const canRestart = startsAfresh(run);
  const isolated = canRestart && config.isolation === "scenario";
  const hasFixedPort = config.app.url?.includes("${port}") === false || config.inbox.startsWith("builtin:");
  const isSingle = hasFixedPort || !startsApp(run) && config.app.reset !== void 0;
  const atOnce = isolated && isSingle ? 1 : workers;
  const interrupted = /* @__PURE__ */ new Set();
  let previous;
  const suspectPrevious = () => {
    const ending = previous?.environment.ending;
    if (!previous || !ending || judgeSteps(previous.record).verdict === "fail" || interrupted.has(previous.record))
      return false;
    previous.record.blockedBy = {
      kind: "environment",
      reason: `${ending} just after the scenario.`,
      log: previous.environment.log.lines(0).slice(-10)
    };
    interrupted.add(previous.record);
    return true;
  };
  const [lingering, encoding] = [new Backlog(), new Backlog()];
  let begun = 0;
  const attempt = async (job, fresh, overlap) => {
    const [turn, followsLingering] = [++begun, lingering.size > 0 && atOnce === 1];
    const made = attempts.get(job) ?? [];
    const name = attemptName(job, made.length + 1);
    let environment;
    let record;
    try {
      run.signal.throwIfAborted();
      suspectPrevious();
      previous = previous?.environment.ending ? void 0 : previous;
      environment = await (fresh ? environments.fresh() : environments.shared());
      run.onProgress({ type: "attempt-start", name });
      record = await runAttempt(run, environment, job, name.attempt, overlap);
      const neverReached = allSteps(record.steps).every(
        ({ type, status }) => status !== "passed" || type !== "api" && type !== "ui"
      );
      if (neverReached && (suspectPrevious() || followsLingering && environment.ending))
        record.blockedBy ??= {
          kind: "environment",
          reason: "The app had gone before it answered this scenario.",
          log: []
        };
      if (turn === begun) previous = fresh || atOnce > 1 ? void 0 : { environment, record };
      if (job.uncompiled && judgeSteps(record).verdict !== "fail") record.blockedBy ??= job.uncompiled;
      if (environment.ending || record.blockedBy?.reason.startsWith("The browser")) interrupted.add(record);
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
  const runsAlone = (job) => Object.keys(job.budgets).length > 0 || instructions(job).some((one) => isTimed(one) || mayUseVpn(one, config));
  const finishBacklog = () => lingering.shrinkTo(0).then(() => encoding.shrinkTo(0));
  const browsing = new Set(jobs.filter((job) => instructions(job).some((one) => typeOf(one) === "ui")));
  const prepareSessions = (most) => run.drivers.expectSessions(Math.min(most, browsing.size));
  const defer = (work) => encoding.add(work);
  const firstAttempt = async (job) => {
    if (browsing.has(job) && !runsAlone(job)) prepareSessions(2);
    browsing.delete(job);
    if (runsAlone(job)) return finishBacklog().then(() => attempt(job, isolated, { defer }));
    const released = Promise.withResolvers();
    const release = () => {
      previous = void 0;
      released.resolve(true);
    };
    const work = attempt(job, isolated, { defer, release: isolated ? void 0 : release });
    if (await Promise.race([work, released.promise])) lingering.add(work);
    await Promise.all([lingering.shrinkTo(atOnce + 1), encoding.shrinkTo(atOnce + 1)]);
  };
  prepareSessions(Math.min(atOnce, 2));
  const alone = new Set(atOnce > 1 ? jobs.filter(runsAlone) : []);
  const queue = jobs.filter((job) => !alone.has(job)).values();
  const worker = async () => {
    for (const job of queue) await firstAttempt(job);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  for (const job of alone) await firstAttempt(job);
  await finishBacklog();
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

// src/flows/sharding.ts
import fs2 from "node:fs";
import path3 from "node:path";

// src/flows/spec-record.ts
import { hash } from "node:crypto";
import path2 from "node:path";
function writeSources({ run: { proof, redactor } }, { spec, folder, entries }) {
  const name = fileName(path2.basename(spec.path));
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
  return path2.relative(root, path2.resolve(spec)).replaceAll(path2.sep, "/");
}
function fingerprint(scenario) {
  return hash("sha256", JSON.stringify(stepsOf(scenario).map(({ text, block }) => [text, block]))).slice(0, 16);
}

// src/flows/sharding.ts
function takeShard(shard, { config, prepared, only, out, known }) {
  const { specs, isSelected } = prepared;
  const scenarios = specs.flatMap(
    (spec) => spec.scenarios.filter((scenario) => isSelected(spec, scenario)).map((scenario) => ({
      name: scenarioName(spec.path, scenario.id),
      weightMs: findScenario(known, scenarioKey(config, { spec: spec.path, scenario }))?.weightMs
    }))
  );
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

// src/flows/verify.ts
function verify(options) {
  const startedAt = /* @__PURE__ */ new Date();
  const out = path4.resolve(options.out ?? defaultOut);
  return withRun(options, async (open) => {
    const { run, environments, prepared, model } = open;
    const { config, proof, signal } = run;
    checkDestination(out);
    const objections = [...options.objections ?? []];
    const { memory, only = [] } = options;
    const remembered = memory && await readMemory(memory, config).catch(objectTo(objections));
    const { baseline = null, scenarios: known = [] } = remembered ?? {};
    const shard = options.shard && takeShard(options.shard, { config, prepared, only, out, known });
    const changedFiles = watchTrackedFiles(config.root);
    const planning = new Planning(open, prepared.specs, options);
    for (const problem of prepared.warnings) run.onProgress({ type: "problem", problem });
    const specs = await planSpecs(open, planning, { review: options.review, shard }, startedAt);
    if (model.usage.modelCalls > 0) await environments.stopShared();
    const due = specs.flatMap(({ entries }) => entries).flatMap(({ job, skipped }) => job && !skipped ? [job] : []);
    const attempts = await runJobs(run, environments, due, options.workers ?? config.workers, (job, made) => {
      const verdicts = made.map((attempt) => judgeSteps(attempt).verdict);
      return baseline !== null && needsAnotherRun(baseline, startedAt.toISOString(), scenarioKey(config, job), verdicts);
    });
    excuseBystanders(attempts, environments.crashes);
    if (options.regression) {
      const { checkRegressionTest } = await import("./flows-regression-check.js");
      objections.push(...await checkRegressionTest(open, options.regression, attempts));
    }
    const repairs = model.hasKey && !options.committedPlansOnly ? await proposeRepairs(open, attempts) : [];
    await environments.close();
    objections.push(...editsDuringRun(changedFiles()));
    const record = {
      ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
      settings: { audits: config.audits, ignore: config.ignore, partial: only.length > 0 || shard !== void 0 },
      shard,
      ...{
        baseline,
        objections,
        citations: resolveCitations(config, prepared.specs),
        plans: specs.flatMap((entries) => writeSources(open, entries)),
        repairs,
        usage: model.usage
      },
      specs: specs.map((entries) => specRecord(entries, attempts, options)),
      hashes: {}
    };
    if (options.base) {
      const { askBase } = await import("./flows-base-run.js");
      record.base = await askBase(open, options.base, record, attempts, options.requireRed === true);
      record.durationMs = Date.now() - startedAt.getTime();
    }
    await open.stop();
    const { folder, files, ...sealed } = writeProof(record, run, out);
    const verified = { result: sealed.result, folder, files, shard };
    if (!memory || shard || baseline?.role !== "default-branch" || signal.aborted) return verified;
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
async function planSpecs(open, planning, options, today) {
  const { specs, isSelected, added } = open.prepared;
  const { evidence, audits, budgets, model } = open.run.config;
  const review = options.review || model.review ? (await import("./agent-reviewer.js")).visualReviewer(open) : void 0;
  const gathering = { evidence, audits, stepPictures: evidence.viewports.length > 0, review };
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
        gathering
      };
      entries.push({ ...found, skipped, job: selected ? job : void 0 });
    }
    planned.push({ spec, folder, entries });
  }
  return planned;
}
async function proposeRepairs(open, attempts) {
  const repairs = [];
  for (const [{ spec, scenario }, made] of attempts) {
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

export {
  verify
};
