import {
  runCommand
} from "./app-command.js";
import {
  describeExit
} from "./steps-sql.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  packageEntry
} from "./probes-runtime-package.js";
import {
  inheritedEnvironment
} from "./core-environment-variables.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  BlockedError
} from "./core-errors.js";

// src/run/regression-run.ts
import path2 from "node:path";
import { stripVTControlCharacters } from "node:util";

// src/probes/playwright-project.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
var PlaywrightProject = class {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-regression-")));
  #report = path.join(this.folder, ".report.json");
  /** Writes the files beside our own Playwright, and gives the command that runs every test among them. */
  async stage(files, config) {
    const playwright = path.dirname(await packageEntry("@playwright/test"));
    const pg = pathToFileURL(path.join(import.meta.dirname, "vendor/pg.js")).href;
    const own = [
      // Without it, a package.json above the temporary folder would decide how the tests load.
      { path: "package.json", text: "{}" },
      { path: "node_modules/pg/package.json", text: '{ "type": "module", "exports": "./index.js" }' },
      { path: "node_modules/pg/index.js", text: `export { default } from ${JSON.stringify(pg)};` }
    ];
    for (const file of [...own, ...files]) fs.writeFileSync(this.#place(file.path), file.text);
    fs.symlinkSync(playwright, this.#place("node_modules/@playwright/test"), "dir");
    const temporary = path.dirname(this.#place(".tmp/any"));
    return {
      argv: [process.execPath, path.join(playwright, "cli.js"), "test", "--config", config, "--reporter=list,json"],
      env: {
        PLAYWRIGHT_JSON_OUTPUT_FILE: this.#report,
        PLAYWRIGHT_NO_COPY_PROMPT: "1",
        PWTEST_CACHE_DIR: temporary,
        FORCE_COLOR: "0"
      }
    };
  }
  /** Undefined when the runner wrote none. */
  report() {
    let report;
    try {
      report = JSON.parse(fs.readFileSync(this.#report, "utf8"));
    } catch {
      return void 0;
    }
    return { tests: report.suites.flatMap(resultsIn), errors: report.errors.map(({ message = "" }) => message) };
  }
  async remove() {
    await fs.promises.rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
  #place(name) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }
};
function resultsIn({ specs, suites = [] }) {
  const own = specs.flatMap(
    ({ file, tests }) => tests.flatMap(({ results }) => results).map(({ status = "skipped", steps = [], errors }) => ({
      file,
      status,
      steps: steps.map(({ title, error }) => ({ title, error: error && (error.message ?? error.value ?? "") })),
      errors: errors.map(({ message }) => message)
    }))
  );
  return [...own, ...suites.flatMap(resultsIn)];
}

// src/run/regression-run.ts
var limitMs = 66e4;
var notTheApp = /^(Error: )?Could not check: |^(Reference|Type|Syntax|Range)Error|^.*(has been closed|(Target|Page) crashed|while parsing (css )?selector|Unknown key|Network.getResponseBody|body is unavailable)/;
async function runRegression(run, environment, regression) {
  const [result] = await runRegressions(run, environment, [regression]);
  return result;
}
async function runRegressions(run, environment, regressions) {
  const { config, redactor, signal } = run;
  const { values } = environment.placeholders;
  const project = new PlaywrightProject();
  const clean = (text) => redactor.text(readable(text).replaceAll(`${project.folder}/`, ""));
  const allFail = (reason, output = "") => regressions.map(() => ({ outcome: "error", reason, output }));
  try {
    signal.throwIfAborted();
    if ((URL.parse(values.url)?.pathname ?? "/") !== "/" && !regressions.every(({ followsFolder }) => followsFolder))
      return allFail('The app lives under a folder, which the test does not know. Give its address as "app.url".');
    if (environment.app.exit) return allFail(`The app ${describeExit(environment.app.exit)} before the test began.`);
    const staged = await project.stage(
      regressions.flatMap(({ files }) => files),
      regressions[0]?.playwrightConfig ?? ""
    );
    await environment.releaseInbox();
    const script = staged.argv.map(shellQuote).join(" ");
    const inherited = Object.entries(inheritedEnvironment(config.secrets)).filter(
      ([name]) => config.secrets.includes(name) || !/^(PW|PLAYWRIGHT_(?!BROWSERS_PATH)|NO_COLOR$)/.test(name)
    );
    const app = {
      ...{ BASE_URL: values.url, QA_ROOT: config.root, QA_SCRATCH: values.scratch },
      ...{ QA_PORT: String(values.port), QA_SMTP_PORT: environment.ours ? String(values["smtp.port"]) : "" }
    };
    const timeoutMs = limitMs * regressions.length;
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env: { ...staged.env, ...app } },
      { cwd: project.folder, env: Object.fromEntries(inherited), onOutput: () => {
      }, timeoutMs, signal }
    );
    await tree.stop();
    const output = clean(observation.output);
    if (timedOut || !tree.exit) return allFail(`Playwright did not finish in ${formatDuration(timeoutMs)}.`, output);
    const report = project.report();
    if (!report) return allFail(`Playwright ${describeExit(tree.exit)} and wrote no report.`, output);
    return regressions.map((regression) => ({ ...outcomeOf(regression, report, clean), output }));
  } catch (error) {
    if (error instanceof BlockedError && !signal.aborted) return allFail(error.message);
    throw error;
  } finally {
    await project.remove();
  }
}
function readable(text) {
  return stripVTControlCharacters(text).replace(/(locator|getBy\w+)\((?=.*sight=).*/g, "the step's target");
}
function outcomeOf({ test, steps }, report, clean) {
  const error = (reason, detail) => ({
    outcome: "error",
    reason: detail ? `${reason}: ${clean(detail).split("\n")[0]}` : `${reason}.`
  });
  if (report.errors.length) return error("Playwright could not run the test", report.errors[0]);
  const [result, ...others] = report.tests.filter(({ file }) => file === path2.posix.basename(test));
  if (!result || others.length) return error("Playwright did not run the test exactly once");
  const own = result.steps.slice(0, steps.length);
  const index = own.findIndex((step2) => step2.error !== void 0);
  if (result.status === "passed")
    return own.length === steps.length && index < 0 ? { outcome: "passed" } : error("The test passed without its steps");
  if (result.status !== "failed") return error(`The test ended as "${result.status}"`, result.errors[0]);
  const step = steps[index];
  if (!step) {
    const titles = result.steps.flatMap((later) => later.error === void 0 ? [] : clean(later.title));
    return titles.length ? error(`Only the clean-up failed, at: ${titles.join("; ")}`) : error("The test failed outside its steps", result.errors[0]);
  }
  const message = clean(own[index]?.error ?? "");
  return notTheApp.test(message) ? error(`"${clean(step.text)}" could not be checked`, message) : { outcome: "failed", step, message };
}

export {
  runRegression
};
