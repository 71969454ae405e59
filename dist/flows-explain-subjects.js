import {
  SuiteRunner
} from "./run-suites-reports.js";
import {
  stepKey
} from "./judge-failures.js";
import {
  trial
} from "./run-trial.js";
import {
  held
} from "./judge-run-scenarios.js";
import {
  Build
} from "./app-environment.js";
import {
  noEvidence
} from "./runtime-readings.js";
import {
  judgeFindings,
  unmerged
} from "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./evidence-layout.js";
import {
  standsForOthers
} from "./core-suite.js";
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
  isFailure
} from "./core-result.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./app-machine-fault.js";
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
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/explain/subjects.ts
function subjectsOf({ record, result, jobs, checkOfBreak }) {
  const jobOf = (named) => jobs.find(({ spec, scenario }) => spec === named?.spec && scenario.id === named.id);
  const scenarios = result.scenarios.flatMap((scenario) => {
    const job = isFailing(scenario) && jobOf(scenario);
    return job ? { ...scenarioSubject(job, scenario.steps), isFlaky: scenario.verdict === "flaky" } : [];
  });
  const tests = result.suites.flatMap((suite) => suite.tests.filter(isFailing).map((test) => testSubject(suite, test)));
  const breaks = result.changes.flatMap((change) => {
    const check = change.breaking && checkOfBreak?.(change);
    const { spec, id = change.id } = change.scenarios[0] ?? {};
    return check ? [{ about: { scenario: id, spec, finding: change.id }, check }] : [];
  });
  const findings = result.findings.filter(
    ({ failsRun, rule, checked }) => failsRun && checked !== false && !isFailure({ rule }) && !rule.startsWith("change/")
  ).flatMap((finding) => {
    const job = jobOf(finding.scenarios[0]);
    return job ? findingSubject(finding, job, record) : [];
  });
  return [...scenarios, ...tests, ...breaks, ...findings];
}
var isFailing = ({ verdict, quarantinedUntil }) => verdict === "fail" || verdict === "flaky" && !quarantinedUntil;
async function walkOnce(run, { spec, scenario, budgets }, audits = []) {
  const build = new Build(run);
  const evidence = audits.length > 0 ? { ...noEvidence, audits, folder: "trial" } : void 0;
  try {
    return await trial(scenario, { build, spec, budgets, evidence });
  } finally {
    await build.close();
  }
}
function scenarioSubject(walk, steps) {
  const failureIn = (own) => {
    const step = failedStep(own);
    return step && (step.expectation || !step.budget ? step.text : stepKey(step, own)).replace(/\d+/g, "#");
  };
  return {
    about: { scenario: walk.scenario.id, spec: walk.spec },
    async check(run) {
      const attempt = run.redactor.data(await walkOnce(run, walk));
      const { verdict } = judgeSteps(attempt);
      if (held(verdict)) return "passes";
      return verdict === "fail" && failureIn(attempt.steps) === failureIn(steps) ? "fails" : "undecided";
    }
  };
}
function findingSubject(finding, job, record) {
  const ids = unmerged([finding]).map(({ id }) => id);
  return {
    about: { scenario: job.scenario.id, spec: job.spec, finding: finding.id },
    async check(run) {
      const attempt = run.redactor.data(await walkOnce(run, job, [finding.rule]));
      const specs = record.specs.filter(({ path }) => path === job.spec).map((spec) => ({
        ...spec,
        scenarios: spec.scenarios.slice(0, 1).map((one) => ({ ...one, attempts: [attempt] }))
      }));
      const { findings } = judgeFindings({ ...record, specs }, /* @__PURE__ */ new Set());
      if (findings.some(({ id, severity }) => ids.includes(id) && severity === finding.severity)) return "fails";
      return held(judgeSteps(attempt).verdict) ? "passes" : "undecided";
    }
  };
}
function testSubject({ name: suite }, { name, verdict }) {
  return {
    about: { scenario: name, suite },
    isFlaky: verdict === "flaky",
    async check(run) {
      const settings = run.config.suites.find((one) => one.name === suite);
      const runner = new SuiteRunner(run, false);
      const ran = await (settings && runner.run(settings).finally(() => runner.close()));
      if (name === suite && ran) return ran.unexplained ? "fails" : "passes";
      const { state } = ran?.tests.find((test) => test.name === name) ?? {};
      if (!state && standsForOthers(name, ran?.tests ?? [])) return "passes";
      return state === "failed" ? "fails" : state === "passed" ? "passes" : "undecided";
    }
  };
}
export {
  scenarioSubject,
  subjectsOf
};
