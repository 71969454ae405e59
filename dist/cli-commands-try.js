import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  TrySession,
  pageLines,
  stepLines
} from "./flows-try-session.js";
import "./run-compare-people.js";
import "./spec-variations.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./judge-changes-writes.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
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
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./model-model.js";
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
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  elementStates,
  forms,
  isExpectation,
  operators,
  readSpec,
  subjectForms
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import {
  loadConfig,
  withoutEvidence
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  readTextFile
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
  inert,
  oneLine
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import {
  sleep
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/cli/commands/try.ts
import readline from "node:readline";

// src/flows/try/saving.ts
import fs from "node:fs";
import path from "node:path";
function listItem({ text, block }, index) {
  const marker = `${index + 1}. `;
  const fenced = block === void 0 ? [] : ["```", ...block.split("\n"), "```"];
  return [marker + text, ...fenced.map((line) => " ".repeat(marker.length) + line)].join("\n");
}
function saveScenario(file, title, steps) {
  if (steps.length === 0) throw InputError.at({}, "No step has held yet, so there is nothing to save.");
  if (!/\.md$/i.test(file))
    throw InputError.at({ file }, "A scenario is saved as markdown. Give a name that ends in .md.");
  const before = fs.existsSync(file) ? readTextFile(file, "spec") : "";
  const taken = before.trim() === "" ? [] : readSpec(before, file).scenarios.map(({ id: id2 }) => Number(/^VS-(\d+)/.exec(id2)?.[1] ?? 0));
  const id = `VS-${Math.max(0, ...taken) + 1}`;
  const lastSection = before.match(/^##? .*/gm)?.at(-1) ?? "";
  const parts = [
    before.trimEnd() || `# ${path.basename(file, path.extname(file))}`,
    .../verification scenarios/i.test(lastSection) ? [] : ["## Verification Scenarios"],
    `### ${id}: ${oneLine(title)}`,
    steps.map(listItem).join("\n")
  ];
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `${parts.join("\n\n")}
`);
  } catch (error) {
    throw InputError.at({ file }, `It cannot be written: ${messageOf(error)}. Give another name.`);
  }
  const isCheck = steps.some(({ instruction }) => isExpectation(instruction));
  return `Saved as ${id} in ${file}.${isCheck ? "" : " It has no Expect step yet, so it proves nothing."}`;
}

// src/cli/completion.ts
var opening = (display) => display.replace(/[<[].*/, "");
var openings = [...new Set(forms.map(({ pattern }) => opening(pattern.display)))];
var subjects = subjectForms.map(({ pattern }) => opening(pattern.display));
var endings = [
  ...operators.map((operator) => `${operator} `),
  ...elementStates.map((state) => `is ${state}`),
  "never appears"
];
function complete(line, targets, commands2) {
  const starting = (words, typed) => words.filter((one) => one.toLowerCase().startsWith(typed.toLowerCase()));
  const whole = starting(line.startsWith("/") ? commands2 : openings, line).filter((one) => one.length > line.length);
  const isReading = /^(expect|save) /i.test(line);
  const rests = [...line.matchAll(/ /g)].map(({ index }) => line.slice(index + 1));
  const pool = [...targets, ...isReading ? [...subjects, ...endings] : []];
  const rest = rests.find((typed) => starting(pool, typed).length > 0);
  const parts = rest === void 0 ? [] : starting(pool, rest);
  if (whole.length === 0) return [parts, rest ?? line];
  return [[...whole, ...parts.map((part) => line.slice(0, line.length - (rest?.length ?? 0)) + part)], line];
}

// src/cli/commands/try.ts
var untitled = "Steps that held";
var commands = {
  "/page": "lists all the targets of the page",
  "/tree": "shows its accessibility tree",
  "/undo": "leaves the last step out of what is saved; the app stays as it is",
  "/save": "FILE [TITLE] adds the steps that held to a spec, as a scenario",
  "/restart": "starts the app afresh, with a new browser",
  "/help": "shows this list",
  "/quit": "ends the session, as Ctrl-D does"
};
function tryCommand(flags, version) {
  const { url, headed } = flags;
  const config = withoutEvidence(loadConfig(flags.config));
  if (!config.exists && url === void 0 && !flags.mcp)
    throw InputError.at({}, `There is no ${config.file} here. Run "proofgate init", or give --url.`);
  const onProgress = flags.mcp ? () => {
  } : terminalProgress(process.stderr);
  const options = { config, url, headed, vars: flags.var, specFiles: [], signal: cancelOnSignals(), onProgress };
  return withRun(options, async (open) => {
    if (!flags.mcp) return new Prompt(open, await TrySession.begin(open, "repository"), flags).run();
    await (await import("./mcp-try-server.js")).serveTry(open, version);
    return exitCode.ok;
  });
}
var Prompt = class {
  #open;
  #flags;
  #tried = [];
  /** Lines that have been read and not yet run. */
  #lines = [];
  #out;
  #session;
  #hasEnded = false;
  #wasMisused = false;
  constructor(open, session, flags) {
    this.#open = open;
    this.#session = session;
    this.#flags = flags;
    this.#out = flags.json ? process.stderr : process.stdout;
  }
  async run() {
    const { from, save, title = untitled, json } = this.#flags;
    try {
      const leading = from === void 0 ? [] : this.#session.stepsBefore(from);
      for (const [index, step] of leading.entries())
        if (this.#tried.every(({ status }) => status === "passed"))
          await this.#take(step, leading.slice(index + 1), false);
      await this.#readLines();
      if (save !== void 0) print(this.#out, [inert(saveScenario(save, title, this.#session.held))]);
      if (json) printJson({ steps: this.#tried, page: await this.#session.look() });
    } finally {
      await this.#session.close();
    }
    const has = (status) => this.#tried.some((step) => step.status === status);
    return has("failed") ? exitCode.fail : has("blocked") ? exitCode.blocked : this.#wasMisused ? exitCode.badInput : exitCode.ok;
  }
  async #readLines() {
    const { signal } = this.#open.run;
    const isTerminal = process.stdin.isTTY === true;
    const input = readline.createInterface({
      input: process.stdin,
      output: isTerminal ? this.#out : void 0,
      prompt: "> ",
      historySize: 1e3,
      signal,
      completer: (line) => complete(line, this.#session.page?.targets ?? [], Object.keys(commands))
    });
    let news = Promise.withResolvers();
    input.on("line", (line) => {
      this.#lines.push(line);
      news.resolve();
    });
    input.on("close", () => {
      this.#hasEnded = true;
      news.resolve();
    });
    if (isTerminal)
      print(this.#out, ["Type a step, such as: Open /", "Tab completes steps and targets. /help lists the commands."]);
    try {
      for (; ; ) {
        news = Promise.withResolvers();
        if (this.#lines.length === 0 && this.#hasEnded) break;
        if (this.#lines.length === 0 && isTerminal) input.prompt();
        if (this.#lines.length === 0) await news.promise;
        if (!isTerminal && !this.#hasEnded) await sleep(10);
        const line = this.#lines.shift()?.trim() ?? "";
        if (line === "/quit") break;
        if (line !== "" && !line.startsWith("#")) await this.#obey(line);
      }
    } finally {
      input.close();
    }
    signal.throwIfAborted();
  }
  async #obey(line) {
    try {
      if (line.startsWith("/")) return print(this.#out, await this.#command(line));
      const later = this.#lines.filter((one) => !/^\s*($|[#/])/.test(one)).map((one) => this.#session.read(one));
      await this.#take(this.#session.read(line), later, this.#hasEnded);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof BlockedError) || this.#open.run.signal.aborted) throw error;
      this.#wasMisused = true;
      print(process.stderr, [inert(this.#open.run.redactor.text(error.message))]);
    }
  }
  async #take(step, later, areAll) {
    const tried = await this.#session.take(step, later, areAll);
    this.#tried.push(tried);
    print(this.#out, stepLines(tried));
  }
  async #command(line) {
    const [name, file, ...title] = line.split(/\s+/);
    const session = this.#session;
    switch (name) {
      case "/page":
        return pageLines(await session.look());
      case "/tree":
        return ((await session.look())?.tree.split("\n") ?? pageLines(null)).map(inert);
      case "/undo":
        return [inert(`Left out: ${this.#open.run.redactor.text(session.held.pop()?.text ?? "nothing")}`)];
      case "/save":
        if (!file) throw InputError.at({}, "Name the spec, as in: /save qa/specs/cart.md A visitor pays");
        return [inert(saveScenario(file, title.join(" ") || untitled, session.held))];
      case "/restart":
        await session.close();
        await this.#open.build.stopShared();
        this.#session = await TrySession.begin(this.#open, "repository");
        return [];
      case "/help":
        return Object.entries(commands).map(([command, meaning]) => `${command} ${meaning}`);
      default:
        throw InputError.at({}, `There is no command ${name}. /help lists them, and "Open ${name}" goes to that page.`);
    }
  }
};
export {
  tryCommand
};
