import {
  isReleasedTest,
  releasedFixtures,
  runRegression
} from "./run-rendered-playwright-run.js";
import "./app-outage.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./core-system-loopback.js";
import {
  renderRegression,
  testsFolder
} from "./steps-arguments.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-result.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-json.js";
import {
  printable
} from "./core-text-wording.js";
import "./core-package-files.js";
import {
  BlockedError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/verify/regression-check.ts
import path from "node:path";
async function checkRegressionTest(build, files, attempts, base) {
  const [job, [witnessed] = []] = [...attempts].find(([{ spec }]) => spec === displayPath(files.spec)) ?? [];
  if (!job || !witnessed || judgeSteps(witnessed).verdict !== "pass") return [];
  const shown = displayPath(files.test);
  const unchecked = (why) => [{ verdict: "blocked", reason: `${shown} could not be run. ${why}` }];
  const { config, journeys, variables, proof } = build.run;
  const name = path.basename(files.spec, ".md");
  const { scenario } = job;
  const rendered = renderRegression({
    name,
    title: "",
    scenario,
    witnessed,
    config,
    journeys,
    variables,
    hasOwnConfig: false
  });
  if ("unrenderable" in rendered) return unchecked(rendered.unrenderable);
  const text = readTextFile(files.test, "test");
  const beside = isReleasedTest(text) ? releasedFixtures(rendered, testsFolder(config), [...base ? [base.root] : [], config.root]) : rendered.files.filter(({ role }) => role !== "own");
  try {
    const ran = await runRegression(build, {
      ...rendered,
      files: [...beside, { path: rendered.test, text, role: "own" }]
    });
    proof.write(`${job.specFolder}/${rendered.framework.toLowerCase()}.txt`, printable(ran.output));
    if (ran.outcome === "error") return unchecked(ran.reason);
    return ran.outcome === "failed" ? [{ verdict: "fail", reason: `${shown} fails at: ${ran.step.text}` }] : [];
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (error instanceof BlockedError) return unchecked(error.message);
    throw error;
  } finally {
    await build.stopShared();
  }
}
export {
  checkRegressionTest
};
