import {
  frameworkFor
} from "./run-test-framework.js";
import "./probes-runtime-package.js";
import "./app-command.js";
import "./core-cache-folder.js";
import {
  refuseMishap
} from "./run-mishaps.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-variables.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./core-record.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import {
  stepsOf
} from "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./steps-on-device.js";
import "./core-loopback.js";
import "./steps-forms.js";
import "./core-environment-variables.js";
import "./core-result.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import "./config-services.js";
import "./config-regions.js";
import "./config-values.js";
import "./core-budgets.js";
import {
  displayPath,
  readTextFile
} from "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  printable
} from "./core-wording.js";
import "./core-device.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  BlockedError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/flows/regression-check.ts
import path from "node:path";
async function checkRegressionTest({ run, environments }, files, attempts) {
  const [job, [rehearsal] = []] = [...attempts].find(([{ spec }]) => spec === displayPath(files.spec)) ?? [];
  if (!job || !rehearsal || judgeSteps(rehearsal).verdict !== "pass") return [];
  const shown = displayPath(files.test);
  const unchecked = (why) => [{ verdict: "blocked", reason: `${shown} could not be run. ${why}` }];
  const { config, journeys, variables } = run;
  const framework = frameworkFor(run, stepsOf(job.scenario));
  const rendered = framework.render({
    ...{ name: path.basename(files.spec, ".md"), title: "", scenario: job.scenario, rehearsal },
    ...{ config, journeys, variables, hasPlaywrightConfig: false }
  });
  if ("unrenderable" in rendered) return unchecked(rendered.unrenderable);
  const text = readTextFile(files.test, "test");
  const committed = { ...rendered, files: rendered.files.map((file) => file.shared ? file : { ...file, text }) };
  try {
    await environments.stopShared();
    const environment = await environments.shared();
    const position = environment.log.position;
    const ran = await framework.run(run, environment, committed);
    run.proof.write(`${job.specFolder}/${framework.name.toLowerCase()}.txt`, printable(ran.output));
    if (ran.outcome === "error") return unchecked(ran.reason);
    if (ran.outcome === "failed") await refuseMishap(run, environment, position);
    return ran.outcome === "failed" ? [{ verdict: "fail", reason: `${shown} fails at: ${ran.step.text}` }] : [];
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (error instanceof BlockedError) return unchecked(error.message);
    throw error;
  } finally {
    await environments.stopShared();
  }
}
export {
  checkRegressionTest
};
