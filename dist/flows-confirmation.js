import {
  admit,
  examine,
  stepLine,
  stepsInIssue
} from "./agent-examination.js";
import "./judge-symptom.js";
import {
  runRegression
} from "./probes-playwright-project.js";
import {
  renderRegression
} from "./render-playwright-steps.js";
import "./agent-agent-context.js";
import {
  writeProof
} from "./flows-proof.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import {
  checkDestination,
  withRun
} from "./flows-open-run.js";
import "./flows-lint.js";
import "./core-redaction.js";
import "./spec-plan-file.js";
import "./app-command.js";
import "./evidence-transcript.js";
import {
  attemptName,
  expanded,
  runAttempt,
  typeOf
} from "./run-scenario-runner.js";
import "./evidence-limits.js";
import "./evidence-layout.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./steps-sql.js";
import "./judge-claim.js";
import {
  shellQuote
} from "./steps-shell.js";
import "./judge-audits-console.js";
import "./steps-locator.js";
import {
  stepsOf
} from "./spec-lint.js";
import "./spec-outline.js";
import "./steps-variables.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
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
import "./report-tally.js";
import "./core-memory.js";
import {
  git,
  topOf
} from "./probes-git.js";
import "./core-result.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./config-memory.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-yaml-document.js";
import "./core-budgets.js";
import {
  displayPath,
  isInside,
  readTextFile
} from "./core-text-file.js";
import "./probes-database.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./core-page.js";
import "./probes-runtime-package.js";
import "./core-environment-variables.js";
import "./core-device.js";
import {
  oneLine,
  printable,
  shorten
} from "./core-wording.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  BlockedError
} from "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/flows/reproduce.ts
import path3 from "node:path";

// src/probes/source.ts
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
var maxFileBytes = 2 * 1024 * 1024;
var holdsCredentials = /(^|\/)(\.env[^/]*|[^/]*\.env(\.[^/]*)?|\.dev\.vars|\.(npm|net|pypi)rc|\.(pgpass|htpasswd)|id_(rsa|dsa|ecdsa|ed25519)|\.?(secrets?|credentials)(\.(json|ya?ml|toml|ini))?)(\/|$)|\.(pem|key|p12|pfx|jks|keystore|tfvars|tfstate)$/i;
var isAboutTheApp = /\.(md|feature)$|\.(spec|test|cy)\.\w+$|_test\.\w+$|(^|\/)(tests?|__tests__|e2e|qa)\//i;
var Source = class {
  #top;
  /** What a model may read. */
  files;
  /** What code may search: outside git, the files of the folder. */
  #searchable;
  constructor(folder) {
    const top = topOf(folder);
    const isSafe = (name) => name !== "" && !holdsCredentials.test(name);
    this.#top = fs.realpathSync(top ?? folder);
    this.files = (top ? git(top, "ls-files", "-z") ?? "" : "").split("\0").filter(isSafe);
    const own = top ? this.files : fs.globSync("**", { cwd: folder, exclude: ["**/node_modules"] }).filter(isSafe);
    const project = `${path.relative(this.#top, fs.realpathSync(folder))}/`;
    this.#searchable = own.filter((name) => !isAboutTheApp.test(name.replace(project, "")));
  }
  read(name) {
    return this.files.includes(name) ? this.#text(name) : void 0;
  }
  /** The lines that hold a text, in any case. */
  *search(text, under = "") {
    const wanted = text.toLowerCase();
    for (const file of this.files.filter((name) => name.includes(under))) {
      const content = this.#text(file);
      if (!content?.toLowerCase().includes(wanted)) continue;
      for (const [index, line] of content.split("\n").entries()) {
        const at = line.toLowerCase().indexOf(wanted);
        if (at >= 0) yield { file, line: index + 1, text: line.slice(Math.max(0, at - 100), at + 200).trim() };
      }
    }
  }
  /** Whether each pattern is somewhere in the app's own files, which its docs, specs and tests are not. */
  holds(patterns) {
    let missing = patterns;
    for (const file of this.#searchable) {
      if (missing.length === 0) break;
      const content = this.#text(file) ?? "";
      missing = missing.filter((pattern) => !pattern.test(content));
    }
    return missing.length === 0;
  }
  #text(name) {
    try {
      const file = path.join(this.#top, name);
      if (fs.realpathSync(file) !== file || !isInside(this.#top, file)) return void 0;
      const stats = fs.statSync(file);
      const bytes = stats.isFile() && stats.size <= maxFileBytes ? fs.readFileSync(file) : void 0;
      return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : void 0;
    } catch {
      return void 0;
    }
  }
};

// src/flows/confirmation.ts
import fs2 from "node:fs";
import path2 from "node:path";
var forAPerson = (reason) => ({ outcome: "needs-manual-test", reason });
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
    const render = (hasPlaywrightConfig) => renderRegression({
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
    const isOurs = (file) => "files" in plain && plain.files.some(({ text }) => text === readTextFile(path2.join(config.root, file), "config"));
    const rendered = fs2.globSync("playwright.config.*", { cwd: config.root }).every(isOurs) ? plain : render(true);
    if ("unrenderable" in rendered) return rendered;
    const { test, command } = rendered;
    const specFile = { path: path2.posix.join(path2.posix.dirname(test), `${name}.md`), text: spec.text, shared: false };
    this.regression = { test, command, spec: specFile.path, files: [...rendered.files, specFile] };
    for (const file of rendered.files.filter(({ shared }) => !shared))
      proof.write(`${name}/${path2.posix.basename(file.path)}`, redactor.text(file.text));
    return rendered;
  }
  async #runTest(regression, number) {
    const { run, environments } = this.#inquiry;
    await environments.stopShared();
    const environment = await environments.shared();
    run.onProgress({ type: "stage", text: `Running the test with Playwright, ${number} of ${testRuns}` });
    const ran = await runRegression(run, environment, regression);
    run.proof.write(`${this.#naming.name}/playwright-${number}.txt`, run.redactor.text(printable(ran.output)));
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
  const out = path3.resolve(options.out ?? defaultOut);
  return withRun({ ...options, specFiles: [] }, async (open) => {
    const { run, environments, model } = open;
    checkDestination(out);
    let confirmation;
    let finding;
    try {
      const { url } = await environments.shared();
      if (!url && open.project.commands.length === 0)
        throw new BlockedError(`There is no app to try. Set "app.start" or "app.url" in ${run.config.file}.`);
      const found = await findSteps(open, options);
      if ("reason" in found) finding = forAPerson(found.reason);
      else {
        confirmation = new Confirmation(found.inquiry, found.reproduction, { ...options, title: options.issue.title });
        finding = await confirmation.conclude();
      }
    } catch (error) {
      finding = findingOf(run.signal.aborted ? void 0 : error);
    }
    await open.stop();
    run.signal.throwIfAborted();
    const { witnessed, regression, tried = [] } = confirmation ?? {};
    writeProof(
      {
        ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
        settings: { audits: [], ignore: [], partial: false },
        ...{ baseline: null, plans: [], repairs: [], usage: model.usage, hashes: {} },
        specs: witnessed ? [witnessed] : [],
        objections: witnessed ? [] : [{ verdict: "blocked", reason: finding.reason }]
      },
      run
    );
    const proof = { folder: out, files: run.proof.finish() };
    run.proof.publish(out);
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
  const specPath = displayPath(path3.resolve(config.root, config.validate.tests, `${name}.md`));
  const visible = withoutComments(body);
  const written = stepsInIssue(visible, specPath);
  const stepLines = new Set(written ? stepsOf(written).flatMap((step) => step.instruction ? step.line : []) : []);
  const report = [title, ...visible.split("\n").filter((_, index) => !stepLines.has(index + 1))].join("\n");
  const inquiry = { ...open, report, source: new Source(config.root) };
  const own = written && admit(inquiry, written, [], title, specPath);
  if (own && !("problems" in own)) return { inquiry, reproduction: own };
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
