import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  loadRules
} from "./flows-triage-rules.js";
import {
  Drivers,
  redactorFor,
  withRun
} from "./flows-open-run.js";
import "./flows-lint.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import {
  configuredSpecFiles
} from "./spec-journey.js";
import "./spec-plan.js";
import "./run-browser-evidence.js";
import "./run-mishaps.js";
import "./spec-lint.js";
import "./spec-plan-file.js";
import {
  expanded
} from "./run-step-sequence.js";
import "./run-step-runner.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import "./judge-audits-vitals.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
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
import "./github-body-text.js";
import {
  Model
} from "./model-model.js";
import "./model-failure.js";
import "./report-console.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-environment-variables.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-load.js";
import {
  configSchema
} from "./config-mobile.js";
import "./config-issue-loop.js";
import "./app-machine-fault.js";
import "./config-services.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  count,
  inert,
  listOf
} from "./core-wording.js";
import "./core-device.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  BlockedError,
  InputError,
  formatProblem,
  messageOf
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/flows/doctor.ts
var checkNames = ["node", "browser", "config", "app", "database", "inbox", "key"];
var ok = (detail) => ({ status: "ok", detail });
var note = (detail, fix) => ({ status: "note", detail, fix });
var notChecked = (detail) => ({ status: "not-checked", detail });
async function doctor(options) {
  const { url, signal } = options;
  let config = defaults();
  let found;
  try {
    config = loadConfig(options.config);
    if (!config.exists && url === void 0)
      throw InputError.at({}, `There is no ${config.file} here. Run "proofgate init", or name one with --config.`);
    await loadRules(config);
    found = await withRun({ ...options, config, specFiles: configuredSpecFiles(config) }, examine);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    found = { config: problem(error, "Correct it, and run doctor again."), browser: await checkBrowser(config) };
  }
  signal.throwIfAborted();
  found.node = ok(`Node ${process.versions.node}`);
  found.key = new Model(config.model, {}, signal).hasKey ? ok("A model key is set. It was not tried.") : note("There is no model key. Steps need none.", "For prose, triage and bug reproduction, set ANTHROPIC_API_KEY.");
  const checks = checkNames.map((name) => ({
    name,
    ...found[name] ?? notChecked("The config must be mended first.")
  }));
  return redactorFor({ config, url, specFiles: [] }).data(checks);
}
function defaults() {
  const file = "proofgate.yml";
  return { ...configSchema.parse({}), file, exists: false, root: process.cwd(), locate: () => ({ file }) };
}
async function examine(open) {
  const { run, environments, prepared, project } = open;
  const { config } = run;
  const steps = expanded(
    prepared.specs.flatMap(({ scenarios, draft }) => draft ? [] : scenarios.flatMap(stepsOf)),
    project.journeys
  );
  const found = { config: checkFiles(open), browser: await checkBrowser(config, steps) };
  const environment = await environments.shared().catch((error) => {
    found.app = problem(error, `Check "app" in ${config.file}.`);
  });
  if (environment) {
    found.app = checkApp(config, environment);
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
  if (specs.length === 0) return note(`${config.file} names no specs.`, 'Set "specs", or name them on each run.');
  const detail = `${config.file}, ${count(specs.length, "spec")} and ${count(journeys.length, "journey")} read.`;
  if (warnings.length === 0) return ok(detail);
  return {
    ...note(detail, 'Run "proofgate lint" for all the warnings.'),
    log: warnings.slice(0, 5).map(formatProblem)
  };
}
async function checkBrowser(config, steps = []) {
  if (config.mobile) return notChecked("Steps drive a native app, and no browser.");
  const drivers = new Drivers(config);
  try {
    await drivers.browser();
    return ok("The browser starts.");
  } catch (error) {
    const found = problem(error, 'Install Chrome or Chromium, or set "browser.path".');
    const mayOpen = steps.some(({ instruction }) => !instruction || instruction.kind.startsWith("open"));
    if (mayOpen || steps.length === 0 || config.browser.path) return found;
    return { ...found, status: "note", detail: `${found.detail} No spec opens a page yet.` };
  } finally {
    await drivers.close();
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
  const has = (kind) => steps.some(({ instruction }) => kind.test(instruction?.kind ?? ""));
  const readsMail = has(/mail/);
  try {
    await environment.mail.read(readsMail && has(/^(run|shell)/));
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

// src/cli/doctor.ts
async function doctorCommand({ config, json, url, var: vars }) {
  const onProgress = terminalProgress(process.stderr);
  const checks = await doctor({ config, url, vars, onProgress, signal: cancelOnSignals() });
  const problems = checks.filter(({ status }) => status === "problem");
  if (json) printJson({ ok: problems.length === 0, checks });
  else print(process.stdout, [...checks.flatMap(linesOf), "", count(problems.length, "problem")].map(inert));
  if (problems.length === 0) return exitCode.ok;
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
