import {
  whyNotRed
} from "./judge-red.js";
import {
  baseConfig
} from "./flows-verify-base-checkout.js";
import {
  ProofFolder
} from "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import {
  trial
} from "./run-trial.js";
import {
  stanceOf
} from "./spec-change-contract.js";
import {
  Build
} from "./app-environment.js";
import {
  noEvidence
} from "./runtime-readings.js";
import {
  judgeFindings
} from "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-traffic-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./core-text-redaction.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import {
  failedStep,
  isMajor
} from "./core-result.js";
import "./steps-variables.js";
import {
  stepsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-json.js";
import "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/verify/base/base-run.ts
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
  if (asked.length === 0 || run.signal.aborted) return () => answer;
  const hasSeveralSpecs = new Set(jobs.map(({ spec }) => spec)).size > 1;
  const names = asked.map(({ spec, scenario: { id } }) => hasSeveralSpecs ? `${id} of ${spec}` : id);
  run.onProgress({
    type: "stage",
    text: `Asking the base commit ${base.commit.slice(0, 7)} about ${names.join(", ")}, to tell what the change brought`
  });
  let proof;
  let build;
  try {
    proof = new ProofFolder();
    const baseRun = {
      ...run,
      config: baseConfig(base, run.config, run.url),
      url: void 0,
      proof,
      onProgress: () => {
      }
    };
    build = new Build(baseRun);
    const made = /* @__PURE__ */ new Map();
    for (const job of asked) {
      const { scenario, spec, specFolder: folder, budgets } = job;
      const audits = job.evidence.audits.filter((id) => major.some(({ rule }) => rule === id));
      const evidence = { ...noEvidence, audits, folder };
      made.set(
        job,
        await trial(scenario, { build, spec, budgets, evidence, fresh: run.config.isolation === "scenario" })
      );
    }
    const specs = record.specs.map((spec) => ({
      ...spec,
      scenarios: spec.scenarios.map((scenario) => ({
        ...scenario,
        attempts: asked.filter((job) => isNamed(job)({ spec: spec.path, id: scenario.id })).flatMap((job) => made.get(job) ?? [])
      }))
    }));
    const seen = run.redactor.data({ ...record, specs });
    const findingsWith = (routes) => judgeFindings({ ...seen, routes }, /* @__PURE__ */ new Set()).findings;
    return ({ routes }) => ({
      ...answer,
      scenarios: [...made].map(([job, attempt]) => {
        const judged = { ...judgeSteps(attempt), steps: attempt.steps, crash: attempt.crash?.how };
        const outcome = {
          verdict: judged.verdict,
          failedAt: failedStep(attempt.steps)?.text,
          blocker: judged.blockedBy?.reason
        };
        return { spec: job.spec, id: job.scenario.id, ...outcome, notRed: whyNotRed(judged) };
      }),
      findings: major.length ? findingsWith(routes).map(({ id, severity }) => ({ id, severity })) : void 0
    });
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (!(error instanceof BlockedError)) throw error;
    return () => ({ ...answer, unavailable: error.message.replaceAll(`${base.root}/`, "") });
  } finally {
    await build?.close();
    proof?.discardUnfinished();
  }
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
