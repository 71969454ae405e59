import {
  admit,
  examine
} from "./agent-examination.js";
import {
  Source
} from "./git-source.js";
import {
  runRegression
} from "./run-rendered-playwright-run.js";
import "./judge-reported-symptom.js";
import {
  stepLine,
  stepsInIssue
} from "./spec-reproduction.js";
import {
  writeEvidence
} from "./report-html-stylesheet.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./judge-changes-pages.js";
import "./judge-changes-writes.js";
import "./judge-failures.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./flows-shared-spec-files.js";
import {
  checkDestination
} from "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import {
  trial
} from "./run-trial.js";
import "./spec-lint-lint.js";
import {
  WorkTree
} from "./git-work-tree.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./app-environment.js";
import {
  picturesOf
} from "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import {
  blockerOf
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
import {
  withoutComments
} from "./github-body-text.js";
import "./model-model.js";
import {
  ModelError
} from "./model-failure.js";
import "./core-text-redaction.js";
import {
  hasOwnPlaywrightConfig,
  renderRegression
} from "./steps-arguments.js";
import {
  testRuns
} from "./core-validation.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./git-git.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import {
  shellQuote
} from "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  stepsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./run-cancellation.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import {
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
import {
  oneLine,
  printable,
  shorten
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/validate/reproduce.ts
import path2 from "node:path";

// src/flows/validate/confirmation.ts
import path from "node:path";
var forAPerson = (reason) => ({ outcome: "needs-manual-test", reason });
var outages = [
  "app-killed",
  "service-lost",
  "database",
  "database-lost",
  "disk-full",
  "browser",
  "browser-lost",
  "device"
];
var isOutage = ({ code }) => outages.some((outage) => outage === code);
var Confirmation = class {
  tried;
  /** The run that the proof shows. */
  witnessed;
  regression;
  #inquiry;
  #reproduction;
  #naming;
  constructor(inquiry, reproduction, naming) {
    this.#inquiry = inquiry;
    this.#reproduction = reproduction;
    this.#naming = naming;
    this.tried = stepsOf(reproduction.scenario).map(stepLine);
  }
  async conclude() {
    const attempt = await this.#witness();
    const blocker = blockerOf(attempt);
    if (blocker && isOutage(blocker))
      return { outcome: "environment-problem", reason: blocker.reason, log: blocker.log };
    const reading = await examine(this.#inquiry, this.#reproduction, attempt);
    if (reading.shows === "nothing") return { ...forAPerson(reading.reason), log: blocker?.log ?? [] };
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
  async findCause(good) {
    const { run, build } = this.#inquiry;
    const { scenario, spec } = this.#reproduction;
    const [{ explain }, { scenarioSubject }] = await Promise.all([
      import("./flows-explain-inquiry.js"),
      import("./flows-explain-subjects.js")
    ]);
    const steps = run.redactor.data(this.witnessed?.scenarios[0]?.attempts[0]?.steps ?? []);
    await build.close();
    const [cause] = await explain(run, good, [scenarioSubject({ spec: spec.path, scenario, budgets: {} }, steps)]);
    return cause;
  }
  async #witness() {
    const { run, build } = this.#inquiry;
    const { scenario, spec } = this.#reproduction;
    const { name, title } = this.#naming;
    const evidence = { ...picturesOf(run.config), plainLocators: true, folder: name };
    const attempt = await trial(scenario, { build, spec: spec.path, evidence, announced: true });
    run.proof.write(`${name}/${name}.md`, run.redactor.text(spec.text));
    const { id, line } = scenario;
    const replay = ["proofgate", "verify", spec.path].map(shellQuote).join(" ");
    this.witnessed = {
      path: spec.path,
      title,
      draft: false,
      folder: name,
      budgets: {},
      requirements: [],
      scenarios: [{ id, title, line, covers: [], replay, selected: true, attempts: [attempt] }]
    };
    return attempt;
  }
  #render(witnessed) {
    const { config, journeys, variables, proof, redactor } = this.#inquiry.run;
    const { scenario, spec } = this.#reproduction;
    const { name, title, issueUrl } = this.#naming;
    const hasOwnConfig = hasOwnPlaywrightConfig(config);
    const rendered = renderRegression({
      name,
      title,
      issueUrl,
      scenario,
      journeys,
      config,
      variables,
      witnessed,
      hasOwnConfig
    });
    if ("unrenderable" in rendered) return rendered;
    const { test, command } = rendered;
    const specFile = {
      path: path.posix.join(path.posix.dirname(test), `${name}.md`),
      text: spec.text,
      role: "own"
    };
    this.regression = { test, command, spec: specFile.path, files: [...rendered.files, specFile] };
    for (const file of rendered.files.filter(({ role }) => role === "own"))
      proof.write(`${name}/${path.posix.basename(file.path)}`, redactor.text(file.text));
    return rendered;
  }
  async #runTest(regression, number) {
    const { run, build } = this.#inquiry;
    const name = regression.framework;
    run.onProgress({ type: "stage", text: `Running the test with ${name}, ${number} of ${testRuns}` });
    const ran = await runRegression(build, regression);
    run.proof.write(
      `${this.#naming.name}/${name.toLowerCase()}-${number}.txt`,
      run.redactor.text(printable(ran.output))
    );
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

// src/flows/validate/reproduce.ts
var defaultOut = ".proofgate/validation";
function reproduce(options) {
  const startedAt = /* @__PURE__ */ new Date();
  const out = path2.resolve(options.out ?? defaultOut);
  return withRun({ ...options, specFiles: [] }, async (open) => {
    const { run, build, model } = open;
    checkDestination(out);
    const tree = options.good === void 0 ? void 0 : new WorkTree(run.config.root, "A good commit");
    const good = tree && { tree, commit: tree.forkPoint(options.good ?? "") };
    let cause;
    let confirmation;
    let finding;
    let correction;
    try {
      const { url } = await build.shared();
      if (!url && !run.config.mobile && open.project.commands.length === 0)
        throw new BlockedError("config", `There is no app to try. Set "app.start" or "app.url" in ${run.config.file}.`);
      const found = await findSteps(open, options);
      if ("reason" in found) finding = forAPerson(found.reason);
      else {
        confirmation = new Confirmation(found.inquiry, found.reproduction, { ...options, title: options.issue.title });
        finding = await confirmation.conclude();
        correction = found.correction;
        if (good && finding.outcome === "bug-confirmed") cause = await confirmation.findCause(good);
      }
    } catch (error) {
      finding = findingOf(run.signal.aborted ? void 0 : unlessMachineFault(error));
    }
    await open.stop();
    const { witnessed, regression, tried = [] } = confirmation ?? {};
    const proof = writeEvidence(open, startedAt, out, witnessed ?? finding.reason);
    return {
      ...run.redactor.data({ log: [], tried, ...finding, correction, cause }),
      regression,
      proof,
      usage: model.usage
    };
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
  const { proposeReproduction } = await import("./agent-reproducer.js");
  const proposal = await proposeReproduction(inquiry, { title, text: `${title}

${visible}` }, specPath);
  await open.build.stopShared();
  return "reason" in proposal ? proposal : { inquiry, ...proposal };
}
export {
  defaultOut,
  reproduce
};
