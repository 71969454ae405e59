import {
  whyNotRed
} from "./judge-red.js";
import {
  isTestFile,
  stanceOf
} from "./spec-contract.js";
import {
  Environments
} from "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import {
  ProofFolder
} from "./evidence-proof-folder.js";
import {
  runAttempt
} from "./run-browser-evidence.js";
import "./run-mishaps.js";
import "./run-step-sequence.js";
import "./run-step-runner.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import {
  judgeFindings
} from "./judge-audits-vitals.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import {
  stepsOf
} from "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./probes-http.js";
import "./app-ports.js";
import "./probes-proxy-tunnel.js";
import "./node-http.js";
import "./probes-cookies.js";
import "./steps-on-device.js";
import "./core-loopback.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./core-environment-variables.js";
import {
  failedStep,
  isMajor
} from "./core-result.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import "./config-services.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  BlockedError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/flows/base-run.ts
import fs from "node:fs";
import path from "node:path";
async function askBase(open, base, record, attempts, requireRed) {
  const { run, prepared } = open;
  const jobs = [...attempts.keys()];
  const isNamed = (job) => (name) => name.spec === job.spec && name.id === job.scenario.id;
  const mustBeRed = requireRed ? newRequirements(prepared.specs, base.specs(prepared.specs.flatMap(({ file }) => file ?? []))) : [];
  const major = record.baseline?.established ? [] : judgeFindings(record, /* @__PURE__ */ new Set()).findings.filter(isMajor);
  const asked = jobs.filter((job) => {
    const went = (attempts.get(job) ?? []).map(judgeSteps);
    const isTrouble = went.every(({ verdict, blockedBy }) => verdict === "fail" || blockedBy?.kind === "external");
    return isTrouble || [...major, ...mustBeRed].some(({ scenarios }) => scenarios.some(isNamed(job)));
  });
  const answer = { commit: base.commit, mustBeRed, scenarios: [] };
  if (asked.length === 0 || run.signal.aborted) return answer;
  run.onProgress({
    type: "stage",
    text: `Asking the base commit ${base.commit.slice(0, 7)} about ${asked.map((job) => job.scenario.id).join(", ")}`
  });
  let proof;
  let environments;
  try {
    proof = new ProofFolder();
    const baseRun = { ...run, config: prepare(base, run.config, run.url), url: void 0, proof, onProgress: () => {
    } };
    environments = new Environments(baseRun);
    const made = /* @__PURE__ */ new Map();
    for (const job of asked) {
      if (run.config.isolation === "scenario") await environments.stopShared();
      const gathering = {
        audits: job.gathering.audits,
        evidence: { video: false, viewports: [] },
        stepPictures: false
      };
      made.set(job, await runAttempt(baseRun, await environments.shared(), { ...job, gathering }, 1));
    }
    const specs = record.specs.map((spec) => ({
      ...spec,
      scenarios: spec.scenarios.map((scenario) => ({
        ...scenario,
        attempts: asked.filter((job) => isNamed(job)({ spec: spec.path, id: scenario.id })).flatMap((job) => made.get(job) ?? [])
      }))
    }));
    const { findings } = judgeFindings(run.redactor.data({ ...record, specs }), /* @__PURE__ */ new Set());
    return {
      ...answer,
      scenarios: [...made].map(([job, attempt]) => {
        const judged = { ...attempt, ...judgeSteps(attempt) };
        const outcome = {
          verdict: judged.verdict,
          failedAt: failedStep(attempt.steps)?.text,
          blocker: judged.blockedBy?.reason
        };
        return { spec: job.spec, id: job.scenario.id, ...outcome, notRed: whyNotRed(judged) };
      }),
      findings: major.length ? findings.map(({ id, severity }) => ({ id, severity })) : void 0
    };
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (!(error instanceof BlockedError)) throw error;
    return { ...answer, unavailable: error.message.replaceAll(`${base.root}/`, "") };
  } finally {
    await environments?.close();
    proof?.discardUnfinished();
  }
}
function prepare(base, head, url) {
  const { app, services, database, inbox, locate } = base.config ?? head;
  if (url !== void 0 || app.url !== void 0 && app.start === void 0)
    throw new BlockedError("The app is not started by proofgate, so there is no way to start its base.");
  fs.mkdirSync(base.root, { recursive: true });
  for (const name of base.changed.filter((one) => isTestFile(one) && fs.existsSync(path.resolve(head.root, one))))
    fs.cpSync(path.resolve(head.root, name), path.resolve(base.root, name), { recursive: true });
  for (const name of app.setup ? [] : ["node_modules", ".venv", "venv", "vendor"]) {
    const [own, theirs] = [path.join(head.root, name), path.join(base.root, name)];
    if (fs.existsSync(own) && !fs.existsSync(theirs)) fs.symlinkSync(own, theirs);
  }
  const { precondition } = base.config ?? {};
  return {
    ...head,
    app,
    services,
    database,
    inbox,
    locate,
    precondition,
    root: base.root,
    vars: { ...base.config?.vars, ...head.vars }
  };
}
function newRequirements(specs, before) {
  const print = (scenario) => JSON.stringify(stepsOf(scenario).map(({ text, block }) => [text, block]));
  const known = new Set(
    before.flatMap((spec) => [...spec.requirements.map(({ text }) => text), ...spec.scenarios.map(print)])
  );
  return specs.filter(({ draft }) => !draft).flatMap((spec) => {
    const ids = new Set(before.find(({ path: name }) => name === spec.path)?.requirements.map(({ id }) => id));
    const proves = (scenario, id) => scenario.covers.some((cover) => cover.id === id) || scenario.main.some((step) => step.instruction && step.proves.includes(id));
    const groups = spec.requirements.length ? spec.requirements.filter(({ text }) => !known.has(text)).map(({ id }) => ({ id, all: spec.scenarios.filter((one) => proves(one, id)) })) : spec.scenarios.filter((one) => !known.has(print(one))).map((one) => ({ id: one.id, all: [one] }));
    return groups.flatMap(({ id, all }) => {
      const isReworded = ids.has(id) && all.every((one) => known.has(print(one)));
      const own = all.filter((one) => stanceOf(spec, one) === "red");
      return isReworded || own.length === 0 ? [] : [{ spec: spec.path, id, scenarios: own.map((one) => ({ spec: spec.path, id: one.id })) }];
    });
  });
}
export {
  askBase
};
