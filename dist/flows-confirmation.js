import {
  Source
} from "./probes-source.js";
import {
  admit,
  examine
} from "./agent-examination.js";
import {
  frameworkFor
} from "./run-test-framework.js";
import "./probes-runtime-package.js";
import "./judge-reported-symptom.js";
import "./agent-agent-context.js";
import {
  stepLine,
  stepsInIssue
} from "./spec-reproduction.js";
import "./steps-print.js";
import {
  withRun
} from "./flows-open-run.js";
import "./flows-lint.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import {
  writeEvidence
} from "./report-measurements.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./core-redaction.js";
import {
  checkDestination
} from "./evidence-proof-folder.js";
import "./spec-journey.js";
import "./core-cache-folder.js";
import "./spec-plan.js";
import {
  attemptName,
  runAttempt
} from "./run-browser-evidence.js";
import {
  isMishap,
  refuseMishap
} from "./run-mishaps.js";
import "./spec-lint.js";
import "./spec-plan-file.js";
import {
  expanded
} from "./run-step-sequence.js";
import {
  typeOf
} from "./run-step-runner.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import "./evidence-transcript.js";
import "./judge-audits-vitals.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import {
  shellQuote
} from "./steps-shell.js";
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
import {
  withoutComments
} from "./github-body-text.js";
import "./model-model.js";
import {
  ModelError
} from "./model-failure.js";
import {
  testRuns
} from "./core-validation.js";
import "./probes-git.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-environment-variables.js";
import "./core-result.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import "./config-services.js";
import "./report-markdown-text.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import {
  displayPath,
  readTextFile
} from "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  oneLine,
  printable,
  shorten
} from "./core-wording.js";
import "./core-device.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  BlockedError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/flows/reproduce.ts
import path2 from "node:path";

// src/flows/confirmation.ts
import fs from "node:fs";
import path from "node:path";
var forAPerson = (reason) => ({ outcome: "needs-manual-test", reason });
var isAroundTheApp = (blocker) => isMishap(blocker) || /^The browser|: The Appium server at /.test(blocker.reason);
var Confirmation = class {
  tried;
  /** The run that the proof shows. */
  witnessed;
  regression;
  #inquiry;
  #reproduction;
  #naming;
  #framework;
  constructor(inquiry, reproduction, naming) {
    this.#inquiry = inquiry;
    this.#reproduction = reproduction;
    this.#naming = naming;
    this.#framework = frameworkFor(inquiry.run, stepsOf(reproduction.scenario));
    this.tried = stepsOf(reproduction.scenario).map(stepLine);
  }
  async conclude() {
    const attempt = await this.#witness();
    if (attempt.blockedBy && isAroundTheApp(attempt.blockedBy))
      return { outcome: "environment-problem", reason: attempt.blockedBy.reason, log: attempt.blockedBy.log };
    const reading = await examine(this.#inquiry, this.#reproduction, attempt);
    if (reading.shows === "nothing") return { ...forAPerson(reading.reason), log: attempt.blockedBy?.log ?? [] };
    const rendered = this.#render(attempt);
    if ("unrenderable" in rendered) return forAPerson(rendered.unrenderable);
    const failing = reading.shows === "symptom" ? reading.step : void 0;
    for (let number = 1; number <= testRuns; number++) {
      const ran = await this.#runTest(rendered, number);
      if (ran.outcome === "error") return forAPerson(`The rendered test could not be run. ${ran.reason}`);
      if ((ran.outcome === "failed" ? ran.step : void 0) !== failing) return disagreement(failing, ran, number);
    }
    if (reading.shows === "no-symptom") {
      const reason = `The steps ran and every expectation held, in ${testRuns} runs out of ${testRuns}.`;
      return { outcome: "cannot-reproduce", reason };
    }
    const { text, expected, actual } = reading.record;
    return {
      outcome: "bug-confirmed",
      reason: `Every earlier step passed and the bug's expectation failed, in ${testRuns} runs out of ${testRuns}.`,
      symptom: { step: text, expected, actual }
    };
  }
  async #witness() {
    const { run, environments } = this.#inquiry;
    const { scenario, spec } = this.#reproduction;
    const { name, title } = this.#naming;
    const { evidence } = run.config;
    const instructions = expanded(stepsOf(scenario), run.journeys).flatMap(({ instruction }) => instruction ?? []);
    if (instructions.some((instruction) => typeOf(instruction) === "ui")) await run.drivers.browser();
    const gathering = { evidence, audits: [], stepPictures: evidence.viewports.length > 0, rehearsal: true };
    const job = { spec: spec.path, specFolder: name, fileName: scenario.id, scenario, budgets: {}, gathering };
    const environment = await environments.shared();
    run.onProgress({ type: "attempt-start", name: attemptName(job, 1) });
    const attempt = await runAttempt(run, environment, job, 1);
    run.onProgress({
      type: "attempt-end",
      name: attemptName(job, 1),
      ...judgeSteps(attempt),
      durationMs: attempt.durationMs
    });
    run.proof.write(`${name}/${name}.md`, run.redactor.text(spec.text));
    const { id, line } = scenario;
    const replay = ["proofgate", "verify", spec.path].map(shellQuote).join(" ");
    this.witnessed = {
      ...{ path: spec.path, title, draft: false, folder: name, budgets: {}, requirements: [] },
      scenarios: [{ id, title, line, covers: [], replay, selected: true, attempts: [attempt] }]
    };
    return attempt;
  }
  #render(rehearsal) {
    const { config, journeys, variables, proof, redactor } = this.#inquiry.run;
    const { scenario, spec } = this.#reproduction;
    const { name, title, issueUrl } = this.#naming;
    const render = (hasPlaywrightConfig) => this.#framework.render({
      name,
      title,
      issueUrl,
      scenario,
      journeys,
      config,
      variables,
      rehearsal,
      hasPlaywrightConfig
    });
    const plain = render(false);
    const isOurs = (file) => "files" in plain && plain.files.some(({ text }) => text === readTextFile(path.join(config.root, file), "config"));
    const rendered = fs.globSync("playwright.config.*", { cwd: config.root }).every(isOurs) ? plain : render(true);
    if ("unrenderable" in rendered) return rendered;
    const { test, command } = rendered;
    const specFile = { path: path.posix.join(path.posix.dirname(test), `${name}.md`), text: spec.text, shared: false };
    this.regression = { test, command, spec: specFile.path, files: [...rendered.files, specFile] };
    for (const file of rendered.files.filter(({ shared }) => !shared))
      proof.write(`${name}/${path.posix.basename(file.path)}`, redactor.text(file.text));
    return rendered;
  }
  async #runTest(regression, number) {
    const { run, environments } = this.#inquiry;
    await environments.stopShared();
    const environment = await environments.shared();
    const { name, run: runTest } = this.#framework;
    run.onProgress({ type: "stage", text: `Running the test with ${name}, ${number} of ${testRuns}` });
    const position = environment.log.position;
    const ran = await runTest(run, environment, regression);
    run.proof.write(
      `${this.#naming.name}/${name.toLowerCase()}-${number}.txt`,
      run.redactor.text(printable(ran.output))
    );
    if (ran.outcome === "failed") await refuseMishap(run, environment, position);
    return ran;
  }
};
function disagreement(failing, ran, number) {
  const first = failing ? `failed at "${stepLine(failing)}"` : "passed";
  const then = ran.outcome === "failed" ? `failed at "${stepLine(ran.step)}"` : "passed";
  return {
    ...forAPerson(`The result is intermittent. The steps ${first} at first, and run ${number} of the test ${then}.`),
    log: ran.outcome === "failed" ? [shorten(oneLine(ran.message), 500)] : []
  };
}

// src/flows/reproduce.ts
var defaultOut = ".proofgate/validation";
function reproduce(options) {
  const startedAt = /* @__PURE__ */ new Date();
  const out = path2.resolve(options.out ?? defaultOut);
  return withRun({ ...options, specFiles: [] }, async (open) => {
    const { run, environments, model } = open;
    checkDestination(out);
    let confirmation;
    let finding;
    try {
      const { url } = await environments.shared();
      if (!url && !run.config.mobile && open.project.commands.length === 0)
        throw new BlockedError(`There is no app to try. Set "app.start" or "app.url" in ${run.config.file}.`);
      const found = await findSteps(open, options);
      if ("reason" in found) finding = forAPerson(found.reason);
      else {
        confirmation = new Confirmation(found.inquiry, found.reproduction, { ...options, title: options.issue.title });
        finding = await confirmation.conclude();
      }
    } catch (error) {
      finding = findingOf(run.signal.aborted ? void 0 : unlessMachineFault(error));
    }
    await open.stop();
    const { witnessed, regression, tried = [] } = confirmation ?? {};
    const proof = writeEvidence(open, startedAt, out, witnessed ?? finding.reason);
    return { ...run.redactor.data({ log: [], tried, ...finding }), regression, proof, usage: model.usage };
  });
}
function findingOf(error) {
  if (error === void 0) return forAPerson("The run was cancelled.");
  if (error instanceof ModelError) return forAPerson(`The model did not finish. ${error.message}`);
  if (error instanceof BlockedError) return { outcome: "environment-problem", reason: error.message, log: error.log };
  throw error;
}
async function findSteps(open, { issue: { title, body }, name, config }) {
  const specPath = displayPath(path2.resolve(config.root, config.validate.tests, `${name}.md`));
  const visible = withoutComments(body);
  const written = stepsInIssue(visible, specPath);
  const stepLines = new Set(written ? stepsOf(written).flatMap((step) => step.instruction ? step.line : []) : []);
  const report = [title, ...visible.split("\n").filter((_, index) => !stepLines.has(index + 1))].join("\n");
  const inquiry = { ...open, report, source: new Source(config.root) };
  const own = written && admit(inquiry, written, [], title, specPath);
  if (own && !("problems" in own)) return { inquiry, reproduction: { ...own, unchecked: written.unchecked } };
  if (!open.model.hasKey) {
    const lack = own ? `The issue's steps cannot be used as they are. ${own.problems[0]}` : "The issue has no steps.";
    return { reason: `${lack} With a model key, a model writes steps from the report.` };
  }
  open.run.onProgress({ type: "stage", text: `Asking ${open.model.name} to reproduce the report` });
  const { proposeReproduction } = await import("./agent-source-tools.js");
  const proposal = await proposeReproduction(inquiry, { title, text: `${title}

${visible}` }, specPath);
  await open.environments.stopShared();
  return "reason" in proposal ? proposal : { inquiry, ...proposal };
}
export {
  defaultOut,
  reproduce
};
