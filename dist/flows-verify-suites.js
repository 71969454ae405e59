import {
  SuiteRunner
} from "./run-suites-reports.js";
import {
  needsAnotherRun,
  testsOf
} from "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import {
  Names,
  fileName
} from "./evidence-layout.js";
import {
  suitesFolder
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
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import {
  blockerFrom
} from "./core-result.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  unlessBlocked,
  unlessMachineFault
} from "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath
} from "./core-text-text-file.js";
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
  BlockedError,
  cancellation
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/verify/suites.ts
import path from "node:path";
var hasFailure = ({ tests, unexplained }) => unexplained !== void 0 || tests.some(({ state }) => state === "failed");
async function runSuites(build, options) {
  const { run } = build;
  await build.stopShared();
  const runner = new SuiteRunner(run, await build.isSetUp());
  const names = new Names();
  const suites = [];
  try {
    for (const settings of run.config.suites) {
      const { name, run: command } = settings;
      const record = { name, command, selected: options.isSelected(name), blockedBy: null, runs: [], tests: [] };
      const suite = { settings, record, tests: [] };
      suites.push(suite);
      if (record.selected) await runSuite(run, runner, suite, names.take(fileName(name)), options);
    }
  } finally {
    await runner.close();
  }
  return suites;
}
async function runSuite(run, runner, suite, stem, options) {
  const { settings, record } = suite;
  try {
    run.onProgress({ type: "stage", text: `Running the suite "${settings.name}"` });
    const measured = options.meter && await runner.run(settings, options.meter).catch(unlessBlocked);
    let ran = measured && !hasFailure(measured) ? measured : await runner.run(settings);
    suite.tests = ran.tests;
    for (addRun(run, record, ran, stem); isInDoubt(run, record, options); addRun(run, record, ran, stem)) {
      run.onProgress({
        type: "stage",
        text: `Running the suite "${settings.name}" again, to tell a flake from a failure`
      });
      ran = await runner.run(settings);
    }
  } catch (thrown) {
    const error = cancellation(run.signal) ?? unlessMachineFault(thrown);
    if (!(error instanceof BlockedError)) throw error;
    if (record.runs.length === 0) record.blockedBy = blockerFrom(error);
  }
}
function addRun({ config, proof, redactor }, record, ran, stem) {
  const evidence = `${suitesFolder}/${stem}${record.runs.length > 0 ? `-run-${record.runs.length + 1}` : ""}.txt`;
  proof.write(evidence, redactor.text(`$ ${record.command}
${ran.output}`));
  record.runs.push({ unexplained: ran.unexplained, durationMs: ran.durationMs, evidence });
  const known = new Map(record.tests.map((test) => [test.name, test]));
  for (const { name, file, line, state, message } of ran.tests) {
    const test = known.get(name) ?? {
      name,
      file: file && displayPath(path.resolve(config.root, file)),
      line,
      states: []
    };
    if (!known.has(name)) record.tests.push(test);
    if (!test.states.includes("failed")) test.message = message?.replaceAll(`${config.root}/`, "");
    test.states.push(state);
  }
}
function isInDoubt(run, suite, { baseline, startedAt }) {
  if (run.isQuick || run.signal.aborted || suite.runs.length >= (baseline?.flakes.runs ?? 2)) return false;
  return testsOf({ suites: [suite], baseline, startedAt }).some((test) => {
    const verdicts = test.record.attempts.map((attempt) => judgeSteps(attempt).verdict);
    const deservesRetry = suite.runs.length === 1 && verdicts[0] === "fail";
    return deservesRetry || baseline !== null && needsAnotherRun(baseline, startedAt, test, verdicts);
  });
}
export {
  runSuites
};
