import {
  refuseOutage
} from "./app-outage.js";
import {
  runCommand
} from "./app-command.js";
import {
  describeExit
} from "./app-process-tree.js";
import {
  optionalPackage,
  packageEntry
} from "./core-system-unbundled-packages.js";
import {
  runtimeFolder,
  stepAnnotation,
  stringCode
} from "./steps-arguments.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  serviceUrlVariable
} from "./config-app-config.js";
import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import {
  oneLine
} from "./core-text-wording.js";
import {
  builtFile
} from "./core-package-files.js";
import {
  BlockedError
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/run/rendered/released-tests.ts
import fs from "node:fs";
import path from "node:path";
function isReleasedTest(text) {
  return !text.includes(` from './${runtimeFolder}/`);
}
function releasedTestBlamesApp(message) {
  return !/^(Error: )?Could not check: |^(Reference|Type|Syntax|Range)Error|^.*(has been closed|(Target|Page) crashed|while parsing (css )?selector|Unknown key|Network.getResponseBody|body is unavailable)/.test(
    message
  );
}
function releasedFixtures({ playwrightConfig }, tests, roots) {
  const found = roots.flatMap(
    (root) => fs.globSync("{fixtures/*.ts,device/*.mts}", { cwd: path.join(root, tests) }).map((name) => ({
      path: path.posix.join(tests, name.replaceAll(path.sep, "/")),
      text: fs.readFileSync(path.join(root, tests, name), "utf8")
    }))
  );
  const files = [...Map.groupBy(found, (file) => file.path).values()].flatMap((same) => same.slice(0, 1));
  const pg = `module.exports = require(${stringCode(builtFile("runtime/vendor/pg.cjs"))});`;
  const own = playwrightConfig ? [
    { path: playwrightConfig, text: configText(`./${path.posix.join(tests, ".")}`) },
    { path: "node_modules/pg/index.js", text: pg }
  ] : [];
  return [...files, ...own].map((file) => ({ ...file, role: "generated" }));
}
var configText = (tests) => `import { app } from ${stringCode(`${tests}/fixtures/app.js`)};
import { launchOptions } from ${stringCode(`${tests}/fixtures/launch.js`)};

export default {
  testDir: ${stringCode(tests)},
  globalSetup: ${stringCode(`${tests}/fixtures/setup.ts`)},
  timeout: 600_000,
  expect: { timeout: app.timeouts.step },
  use: {
    baseURL: app.url || undefined,
    actionTimeout: app.timeouts.step,
    navigationTimeout: 2 * app.timeouts.step,
    launchOptions: launchOptions(),
  },
};
`;

// src/run/rendered/playwright-run.ts
import fs3 from "node:fs";
import path2 from "node:path";

// src/run/rendered/playwright-report.ts
import fs2 from "node:fs";
function readPlaywrightReport(file) {
  let report;
  try {
    report = JSON.parse(fs2.readFileSync(file, "utf8"));
  } catch {
    return void 0;
  }
  return { tests: report.suites.flatMap(resultsIn), errors: report.errors.map(({ message = "" }) => message) };
}
function resultsIn({ specs, suites = [] }) {
  const own = specs.flatMap(
    ({ file, tests }) => tests.flatMap(({ results }) => results).map(({ status = "skipped", steps = [], annotations, errors }) => ({
      file,
      status,
      steps: steps.map(({ title, error }) => ({ title, error: error && (error.message ?? error.value ?? "") })),
      firstOutcome: annotations.find(({ type }) => type === stepAnnotation)?.description,
      errors: errors.map(({ message }) => message)
    }))
  );
  return [...own, ...suites.flatMap(resultsIn)];
}

// src/run/rendered/playwright-run.ts
var limitMs = 66e4;
async function runPlaywright(folder, regressions) {
  const playwright = path2.dirname(await packageEntry("@playwright/test"));
  folder.write([{ path: "package.json", text: "{}" }, ...regressions.flatMap(({ files }) => files)]);
  fs3.symlinkSync(playwright, folder.place("node_modules/@playwright/test"), "dir");
  const reportFile = folder.place(".report.json");
  const config = regressions[0]?.playwrightConfig ?? "";
  const argv = [process.execPath, path2.join(playwright, "cli.js"), "test", "--config", config, "--reporter=list,json"];
  const env = {
    PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile,
    PLAYWRIGHT_NO_COPY_PROMPT: "1",
    PWTEST_CACHE_DIR: path2.dirname(folder.place(".tmp/any")),
    FORCE_COLOR: "0"
  };
  const timeoutMs2 = limitMs * regressions.length;
  const { output, exit } = await folder.run(argv, env, timeoutMs2);
  const report = exit && readPlaywrightReport(reportFile);
  if (report) return regressions.map((regression) => ({ ...verdictOf(regression, report, folder.clean), output }));
  const problem = exit ? `${describeExit(exit)} and wrote no report` : `did not finish in ${formatDuration(timeoutMs2)}`;
  return regressions.map(() => ({ outcome: "error", reason: `Playwright ${problem}.`, output }));
}
function verdictOf({ test, steps, files }, report, clean) {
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
  const isReleased = isReleasedTest(files.find((file) => file.path === test)?.text ?? "");
  const isTheApps = isReleased ? releasedTestBlamesApp(message) : result.firstOutcome === "failed";
  return isTheApps ? { outcome: "failed", step, message } : error(`"${clean(step.text)}" could not be checked`, message);
}

// src/run/rendered/test-process.ts
import fs4 from "node:fs";
import os from "node:os";
import path3 from "node:path";
import { stripVTControlCharacters } from "node:util";
var TestFolder = class {
  path = fs4.realpathSync(fs4.mkdtempSync(path3.join(os.tmpdir(), "proofgate-regression-")));
  #environment;
  constructor(environment) {
    this.#environment = environment;
  }
  /** Makes the folders above it. */
  place(name) {
    const file = path3.join(this.path, name);
    fs4.mkdirSync(path3.dirname(file), { recursive: true });
    return file;
  }
  write(files) {
    for (const file of files) fs4.writeFileSync(this.place(file.path), file.text);
  }
  /** Redacted, and with paths as they will be in the project. */
  clean = (text) => this.#environment.options.redactor.text(stripVTControlCharacters(text).replaceAll(`${this.path}/`, ""));
  /** The inbox goes to the test, so no step can read mail there afterwards. `ending` is undefined when time ran out. */
  async run(argv, env, timeoutMs2) {
    const { config, signal } = this.#environment.options;
    signal.throwIfAborted();
    await this.#environment.mail.close();
    const inherited = Object.entries(inheritedEnvironment(config.secrets)).filter(
      ([name]) => config.secrets.includes(name) || !/^(PW|PLAYWRIGHT_(?!BROWSERS_PATH)|QA_|NO_COLOR$|NODE_TEST_CONTEXT$)/.test(name)
    );
    const script = argv.map(shellQuote).join(" ");
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env: { ...env, ...this.#appVariables() } },
      { cwd: this.path, env: Object.fromEntries(inherited), onOutput: () => {
      }, timeoutMs: timeoutMs2, signal }
    );
    await tree.stop();
    return { output: this.clean(observation.output), exit: timedOut ? void 0 : tree.exit };
  }
  async remove() {
    await fs4.promises.rm(this.path, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
  #appVariables() {
    const { placeholders, ours, options } = this.#environment;
    const { values, services } = placeholders;
    return {
      BASE_URL: values.url,
      QA_ROOT: options.config.root,
      QA_SCRATCH: values.scratch,
      QA_PORT: String(values.port),
      // An app that we did not start knows no port of our choosing, so an inbox there would stay empty.
      QA_SMTP_PORT: ours ? String(values["smtp.port"]) : "",
      ...Object.fromEntries([...services].map(([name, { url }]) => [serviceUrlVariable(name), url]))
    };
  }
};

// src/run/rendered/webdriverio-run.ts
import fs5 from "node:fs";
var timeoutMs = 9e5;
async function runWebdriverio(folder, environment, regression) {
  const { config } = environment.options;
  const stepLog = folder.place(".steps.jsonl");
  fs5.writeFileSync(stepLog, "");
  folder.write(regression.files);
  fs5.symlinkSync(await optionalPackage("webdriverio", config.root), folder.place("node_modules/webdriverio"), "dir");
  const argv = [process.execPath, "--test", "--test-reporter=spec", regression.test];
  const env = { QA_APPIUM_URL: config.mobile?.server ?? "", QA_STEP_LOG: stepLog };
  const { output, exit } = await folder.run(argv, env, timeoutMs);
  const backendExit = environment.app.exit;
  if (!exit) return { outcome: "error", reason: `It did not finish in ${formatDuration(timeoutMs)}.`, output };
  if (backendExit)
    return { outcome: "error", reason: `The backend ${describeExit(backendExit)} during the test.`, output };
  const lines = fs5.readFileSync(stepLog, "utf8").split("\n").filter(Boolean);
  const logged = lines.map((line) => JSON.parse(line));
  return { ...verdictOf2(regression.steps, logged, exit.code === 0, folder.clean), output };
}
function verdictOf2(steps, logged, succeeded, clean) {
  const error = (reason) => ({ outcome: "error", reason: oneLine(clean(reason)) });
  const index = logged.findIndex(({ outcome }) => outcome !== "passed");
  const [step, stop] = [steps[index], logged[index]];
  if (!stop) {
    if (!succeeded) return error("The test failed outside its steps.");
    return logged.length < steps.length ? error("The test passed without its steps.") : { outcome: "passed" };
  }
  if (!step) return error(`Only the clean-up failed: ${stop.message}`);
  if (stop.outcome === "unchecked") return error(`"${step.text}" could not be checked: ${stop.message}`);
  return { outcome: "failed", step, message: clean(stop.message) };
}

// src/run/rendered/regression-run.ts
async function runRegression(build, regression) {
  await build.stopShared();
  const environment = await build.shared();
  const position = environment.log.position;
  const ran = await runOn(environment, regression);
  if (ran.outcome === "failed") await refuseOutage(environment, position);
  return ran;
}
async function runOn(environment, regression) {
  const { exit } = environment.app;
  if (exit) return { outcome: "error", reason: `The app ${describeExit(exit)} before the test began.`, output: "" };
  const folder = new TestFolder(environment);
  try {
    if (regression.framework === "WebdriverIO") return await runWebdriverio(folder, environment, regression);
    const [ran] = await runPlaywright(folder, [regression]);
    return ran;
  } catch (error) {
    if (!(error instanceof BlockedError) || environment.options.signal.aborted) throw error;
    return { outcome: "error", reason: error.message, output: "" };
  } finally {
    await folder.remove();
  }
}

export {
  isReleasedTest,
  releasedFixtures,
  runRegression
};
