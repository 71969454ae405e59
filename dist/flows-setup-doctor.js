import {
  notChecked,
  note,
  ok
} from "./flows-setup-diagnosis.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  loadRules
} from "./spec-triage-rules.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import {
  redactorFor
} from "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import {
  configuredSpecFiles
} from "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./spec-lint-lint.js";
import "./app-environment.js";
import {
  ScenarioMail,
  ScenarioState,
  awaitQuiet,
  driversFor
} from "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import {
  surroundingsOf
} from "./app-regions-regions.js";
import "./app-outage.js";
import "./judge-scenario.js";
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
import {
  isLoopback
} from "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./github-body-text.js";
import {
  Model
} from "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import {
  expanded
} from "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  stepsOf,
  traitsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import {
  configSchema,
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./app-machine-fault.js";
import {
  defaultAudits
} from "./page-sweep-survey.js";
import "./config-app-config.js";
import {
  outcomeOf
} from "./audits-console.js";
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
import {
  count,
  inert,
  listOf
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError,
  formatProblem,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/setup/first-page.ts
var firstLoadMs = 6e4;
function hasFailed({ type, url, toApp, status = 0, failure = "" }) {
  const isOurs = toApp || isLoopback(new URL(url).hostname);
  return /fetch|xhr/.test(type) && isOurs && (status >= 500 || failure !== "" && !failure.includes("ERR_ABORTED"));
}
async function failedCallsOfFirstPage(run, environment) {
  const state = await ScenarioState.begin(surroundingsOf(environment, run.drivers));
  try {
    const browser = await state.browser();
    const stepMs = run.config["step-timeout"];
    await browser.navigation.open(`${environment.url}/`, firstLoadMs);
    await awaitQuiet(state, stepMs, performance.now() + stepMs);
    const { network, console: logged } = browser.traffic;
    return network.filter(hasFailed).map((entry) => {
      const call = `The first page's ${entry.method} ${entry.url}`;
      if (logged.some(({ text }) => text.includes("CORS") && text.includes(entry.url))) {
        const fix2 = `Have the API allow ${environment.url}, or set "app.url" to the address that it allows, such as http://localhost:\${port}.`;
        return { detail: `${call} was refused by the API's CORS rule.`, fix: fix2 };
      }
      const fix = 'Start the API under "services", and give the front end its address in "app.env".';
      return { detail: `${call} got ${outcomeOf(entry)}.`, fix };
    });
  } finally {
    await state.close();
  }
}

// src/flows/setup/doctor.ts
var checkNames = ["node", "browser", "config", "app", "database", "inbox", "key"];
async function doctor(options) {
  const { url, signal } = options;
  let config = defaults();
  let found;
  try {
    config = loadConfig(options.config);
    if (!config.exists && url === void 0)
      throw InputError.at({}, `There is no ${config.file} here. Run "proofgate init", or name one with --config.`);
    loadRules(config);
    found = await withRun({ ...options, config, specFiles: configuredSpecFiles(config) }, examine);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    found = { config: problem(error, "Correct it, and run doctor again."), browser: await checkBrowser(config) };
  }
  signal.throwIfAborted();
  found.node = ok(`Node ${process.versions.node}`);
  found.key = checkKey(new Model(config.model, {}, signal));
  const checks = checkNames.map((name) => ({
    name,
    ...found[name] ?? notChecked("The config must be mended first.")
  }));
  return redactorFor({ config, url, specFiles: [] }).data(checks);
}
function checkKey({ provider, hasKey }) {
  if (provider !== "anthropic") return ok(`The model's provider is ${provider}. Its credentials were not tried.`);
  if (hasKey) return ok("A model key is set. It was not tried.");
  return note(
    "There is no model key. Steps need none.",
    "For prose, triage and bug reproduction, set ANTHROPIC_API_KEY."
  );
}
function defaults() {
  const file = "proofgate.yml";
  return { ...configSchema.parse({}), file, exists: false, root: process.cwd(), locate: () => ({ file }) };
}
async function examine(open) {
  const { run, build, prepared, project } = open;
  const { config } = run;
  const steps = expanded(
    prepared.specs.flatMap(({ scenarios, draft }) => draft ? [] : scenarios.flatMap(stepsOf)),
    project.journeys
  );
  const found = { config: checkFiles(open), browser: await checkBrowser(config, steps) };
  const environment = await build.shared().catch((error) => {
    found.app = problem(error, `Check "app" in ${config.file}.`);
  });
  if (environment) {
    found.app = checkApp(config, environment);
    const opensPages = steps.some(({ instruction }) => traitsOf(instruction).gives.includes("page"));
    if (found.app.status === "ok" && found.browser?.status === "ok" && opensPages)
      found.app = await checkFirstPage(open, environment, found.app);
    found.database = await checkDatabase(config, environment);
    found.inbox = await checkInbox(config, environment, steps);
  } else {
    found.database = found.inbox = notChecked("The app must start first.");
  }
  return run.redactor.data(found);
}
function checkFiles({ run: { config }, prepared: { specs, warnings }, project }) {
  const journeys = [...new Set(project.journeys.values())];
  const broken = journeys.flatMap((journey) => journey instanceof InputError ? journey.problems : []);
  if (broken.length) throw new InputError(broken);
  if (specs.length === 0 && config.suites.length > 0)
    return ok(`${config.file} read, with ${count(config.suites.length, "suite")} and no spec.`);
  if (specs.length === 0) return note(`${config.file} names no specs.`, 'Set "specs", or name them on each run.');
  const detail = `${config.file}, ${count(specs.length, "spec")} and ${count(journeys.length, "journey")} read.`;
  if (warnings.length === 0) return ok(`${detail}${whatVersionTwoAdds(config)}`);
  return {
    ...note(`${detail}${whatVersionTwoAdds(config)}`, 'Run "proofgate lint" for all the warnings.'),
    log: warnings.slice(0, 5).map(formatProblem)
  };
}
function whatVersionTwoAdds({ version, audits, compare, mobile }) {
  const newAudits = defaultAudits(2).filter((id) => !defaultAudits(1).includes(id) && !audits.includes(id));
  const added = [
    ...newAudits.length > 0 ? [`the audits ${listOf(newAudits)}`] : [],
    ...compare ? [] : ["the comparison of a change with its base"]
  ];
  return version === 1 && !mobile && added.length > 0 ? ` "version: 2" would add ${added.join(", and ")}.` : "";
}
async function checkBrowser(config, steps = []) {
  if (config.mobile) return notChecked("Steps drive a native app, and no browser.");
  const { browser } = driversFor(config);
  try {
    await browser.driver();
    return ok("The browser starts.");
  } catch (error) {
    const found = problem(error, 'Install Chrome or Chromium, or set "browser.path".');
    const mayOpen = steps.some(({ instruction }) => !instruction || traitsOf(instruction).gives.includes("page"));
    if (mayOpen || steps.length === 0 || config.browser.path) return found;
    return { ...found, status: "note", detail: `${found.detail} No spec opens a page yet.` };
  } finally {
    await browser.close();
  }
}
function checkApp({ secrets }, { url, ours }) {
  const unset = secrets.filter((name) => !process.env[name]);
  if (unset.length) {
    const fix = 'Export each; in a workflow, pass it under "env".';
    return { status: "problem", detail: `A declared secret is not set: ${listOf(unset)}.`, fix };
  }
  if (!url) return note("No app is configured.", 'For browser and HTTP steps, set "app.start" or "app.url".');
  return ok(`The app ${ours ? "starts, and " : ""}answers at ${url}.`);
}
async function checkFirstPage({ run }, environment, app) {
  try {
    const [first, ...others] = await failedCallsOfFirstPage(run, environment);
    if (!first) return ok(`${app.detail} Its first page opens, and none of its calls fails.`);
    return {
      status: "problem",
      ...first,
      ...others.length > 0 && { log: others.slice(0, 5).map(({ detail }) => detail) }
    };
  } catch (error) {
    return note(`${app.detail} Its first page did not open: ${messageOf(error)}`, 'Check that "/" is a page.');
  }
}
async function checkDatabase(config, environment) {
  if (config.database === void 0) return note("No database is configured.", 'For Query steps, set "database".');
  try {
    const database = await environment.database();
    const sql = database.dialect === "sqlite" ? "select count(*) from sqlite_master" : "select 1";
    await database.query({ sql, parameters: [] }, config["step-timeout"]);
    return ok("The database answers a query.");
  } catch (error) {
    return problem(error, `Check "database" in ${config.file}.`);
  }
}
async function checkInbox(config, environment, steps) {
  const traits = steps.map(({ instruction }) => traitsOf(instruction));
  const readsMail = traits.some(({ exercises }) => exercises === "mail");
  try {
    const mail = await ScenarioMail.begin(environment.mail);
    await mail.unread(readsMail && traits.some(({ gives }) => gives.includes("command")));
    return ok("The inbox is ready for mail.");
  } catch (error) {
    const found = problem(error, `Check "inbox" in ${config.file}.`);
    if (readsMail || config.inbox !== "builtin") return found;
    return note("The app is not connected to the inbox, and no spec reads mail.", `For mail steps: ${found.fix}`);
  }
}
function problem(error, otherwise) {
  const errors = error instanceof InputError ? error.problems.filter(({ severity }) => severity === "error") : [];
  const [message = messageOf(error), ...others] = errors.map(formatProblem);
  const [, detail = message, fix = otherwise] = /^(.*\.) ([A-Z].*[.?])$/s.exec(message) ?? [];
  const log = error instanceof BlockedError ? error.log : others;
  return { status: "problem", detail, fix, ...log.length > 0 && { log } };
}

// src/cli/commands/doctor.ts
async function doctorCommand({ config, json, github, repo, url, var: vars }) {
  const signal = cancelOnSignals();
  const checks = github ? await (await import("./flows-setup-github-doctor.js")).githubDoctor({ config, repo, signal }) : await doctor({ config, url, vars, signal, onProgress: terminalProgress(process.stderr) });
  const problems = checks.filter(({ status }) => status === "problem");
  const unread = github ? checks.filter(({ status }) => status === "not-checked").length : 0;
  const isWell = problems.length + unread === 0;
  const total = `${count(problems.length, "problem")}${unread ? `, ${unread} not checked` : ""}`;
  if (json) printJson({ ok: isWell, checks });
  else print(process.stdout, [...checks.flatMap(linesOf), "", total].map(inert));
  if (isWell) return exitCode.ok;
  return problems.some(({ name }) => name === "config") ? exitCode.badInput : exitCode.blocked;
}
function linesOf({ name, status, detail, fix, log = [] }) {
  const head = `${status.replace("-", " ").padEnd(13)}${name.padEnd(10)}`;
  const advice = fix ? [status === "problem" ? `Fix: ${fix}` : fix] : [];
  return [
    head + detail,
    ...[...log.map((line) => `| ${line}`), ...advice].map((line) => " ".repeat(head.length) + line)
  ];
}
export {
  doctorCommand
};
