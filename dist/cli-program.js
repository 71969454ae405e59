import {
  print,
  printJson
} from "./cli-output.js";
import {
  problemLine
} from "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import {
  deltas
} from "./core-memory.js";
import "./core-change.js";
import {
  severities
} from "./core-result.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import {
  inert
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import {
  packageFile
} from "./core-package-files.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";
import {
  parseDuration
} from "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/program.ts
import fs from "node:fs";
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from "./vendor/commander.js";
function version() {
  return JSON.parse(fs.readFileSync(packageFile("package.json"), "utf8")).version;
}
function variable(pair, others = {}) {
  const [, name, value] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(pair) ?? [];
  if (name === void 0 || value === void 0) throw new InvalidArgumentError("Write it as name=value.");
  return { ...others, [name]: value };
}
function ids(text, others = []) {
  return [...others, ...text.split(",")];
}
function workers(text) {
  if (!/^[1-9]\d?$/.test(text) || Number(text) > 64)
    throw new InvalidArgumentError("Give a whole number from 1 to 64.");
  return Number(text);
}
function issueNumber(text) {
  if (!/^#?[1-9]\d{0,9}$/.test(text)) throw new InvalidArgumentError("Give the number of an issue.");
  return Number(text.replace("#", ""));
}
function age(text) {
  const ms = parseDuration(text);
  if (ms === void 0) throw new InvalidArgumentError("Give a duration with its unit, such as 12h or 7d.");
  return ms;
}
function actionSource(text) {
  if (!/^[\w.-]+\/[\w.-]+@[\w./+-]+$/.test(text)) throw new InvalidArgumentError("Write it as owner/repo@ref.");
  return text;
}
function owners(text, others = []) {
  const names = text.trim().split(/[\s,]+/);
  if (!names.every((name) => /^(@[\w-]+(\/[\w.-]+)?|[\w.+-]+@[\w.-]+)$/.test(name)))
    throw new InvalidArgumentError("Write each as @user, @org/team or an email address.");
  return [...others, ...names];
}
async function main(args) {
  let code = exitCode.ok;
  const program = new Command("proofgate").description("Runs a spec against the live app, and writes a proof.").version(version()).exitOverride();
  const command = (name, description) => program.command(name).description(description).option("--config <file>", "the config (default: proofgate.yml)").option("--json", "print one JSON document, and progress on standard error");
  const variables = new Option("--var <name=value>", "set a variable; may be repeated").argParser(variable);
  const running = (name, description, only) => command(name, description).argument("[specs...]", 'files, folders or globs (default: "specs" in the config)').option("--url <url>", "use an app that is already running").option("--only <id>", `${only}; may be repeated`, ids).addOption(variables).option("--model <name>", "the model that compiles prose");
  running("verify", "boot the app, run the scenarios and write the proof", "run only this scenario or suite").option("--out <dir>", "where the proof goes (default: .proofgate/verification)").option(
    "--workers <n>",
    'how many scenarios run at once, or "auto"',
    (text) => text === "auto" ? text : workers(text)
  ).option("--state <dir>", "compare the run with the memory in this folder, and record it there").option("--no-record", "read the memory as a pull request does, and leave it as it is").option("--base <ref>", "judge the change since this commit, by its policy").option("--require-red", "each new requirement must fail on the base").option("--approve <digest>", "accept what the change weakens").option("--explain", "with --base: search for the commit and the lines behind each failure").option("--shard <i/n>", 'run one of n parts, such as 2/4, for "merge" to join').addOption(
    new Option("--commit-proof", "commit the report and its evidence in docs/spec/<feature>/verification/").conflicts(
      ["quick", "watch", "shard"]
    )
  ).option("--review", "have the model look over the screenshots").option("--quick", "no retry, video, unasked pictures or audits; it is not recorded").option("--watch", "keep the app up, and run again what an edit touches").option("--headed", "show the browser").option("--trace", "write a trace of each browser, for Playwright's viewer").action(async (specs, flags) => {
    code = await (await import("./cli-commands-verify.js")).verifyCommand(specs, flags);
  });
  command("explain", "find the first bad commit and the lines behind each failure, by experiment").argument("[specs...]", 'files, folders or globs (default: "specs" in the config)').requiredOption("--base <ref>", "a commit that was good").option("--only <id>", "explain only this scenario, suite or finding; may be repeated", ids).option("--out <dir>", "also write a proof there").addOption(variables).action(async (specs, flags) => {
    code = await (await import("./cli-commands-explain.js")).explainCommand(specs, flags);
  });
  command("try", "boot the app once, and run steps as they are typed or piped in").option("--url <url>", "use an app that is already running").addOption(variables).option("--from <start>", "first run a journey, or a scenario up to a line such as spec.md:12").option("--save <spec.md>", "at the end, add the steps that held to this spec").option("--title <title>", "the title of that scenario").option("--headed", "show the browser").addOption(
    new Option("--mcp", "serve the session to an agent over standard input and output").conflicts([
      "from",
      "save",
      "json"
    ])
  ).action(async (flags) => {
    code = await (await import("./cli-commands-try.js")).tryCommand(flags, version());
  });
  command("report", "open the last report in a browser").argument("[dir]", "the proof folder (default: .proofgate/verification)").option("--trace [file]", "open the last trace, or this one, in Playwright's viewer").action(async (folder, flags) => {
    code = await (await import("./cli-commands-report.js")).reportCommand(folder, flags);
  });
  command("merge", "join the proofs of shards into one, with one verdict").argument("<dirs...>", "the proof folder of each shard").option("--out <dir>", "where the proof goes (default: .proofgate/verification)").option("--state <dir>", "record the run in the memory in this folder").option("--no-record", "read the memory, and leave it as it is").action(async (folders, flags) => {
    code = await (await import("./cli-commands-merge.js")).mergeCommand(folders, flags);
  });
  running(
    "plan",
    "have the model compile prose into steps, and write the plan beside the spec",
    "compile this scenario afresh"
  ).option("--compare", "compile committed plans again and compare, writing nothing").action(async (specs, flags) => {
    code = await (await import("./flows-plan-plan.js")).planCommand(specs, flags);
  });
  command("review", "find contradictions and open cases in specs, before any code exists").argument("[spec...]", 'files, folders or globs (default: "specs" in the config)').option("--model <name>", "the model to use").action(async (specs, flags) => {
    code = await (await import("./agent-spec-reviewer.js")).reviewCommand(specs, flags);
  });
  const onIssue = (name, description) => command(name, description).addOption(new Option("--issue <n>", "an issue on GitHub").argParser(issueNumber).conflicts("file")).option("--file <issue.md>", "an issue in a file, with its title on the first line; nothing is posted").option("--repo <owner/name>", 'the repository of --issue (default: the remote "origin")').option("--dry-run", "read from GitHub, and change nothing there").option("--model <name>", "the model to use");
  onIssue("triage", "sort an issue: its kind, whether it is in scope, and whether it is a duplicate").addOption(
    new Option(
      "--examples <file>",
      'with --file: labelled issues, from "gh issue list --json title,body,labels"'
    ).conflicts("issue")
  ).action(async (flags) => {
    code = await (await import("./flows-triage-examples-file.js")).triageCommand(flags);
  });
  onIssue("validate", "confirm a reported bug with a generated test that fails on a live build").option("--url <url>", "use an app that is already running").option("--out <dir>", "where the evidence goes (default: .proofgate/validation)").option("--good <ref>", "a commit without the bug, from which to search for its cause").action(async (flags) => {
    code = await (await import("./cli-commands-validate.js")).validateCommand(flags);
  });
  command("discover", "walk the journeys, explore inside them, and list the defects that replay").argument("[journeys...]", "names or files (default: every journey)").option("--url <url>", "use an app that is already running").option("--out <dir>", "where the evidence goes (default: .proofgate/discovery)").option("--seed <seed>", "chooses the variations, where not all fit").option("--model <name>", "the model that compiles prose and adds variations").option("--file-issues", "file the candidates on GitHub").option("--repo <owner/name>", 'the repository to file them in (default: the remote "origin")').action(async (journeys, flags) => {
    code = await (await import("./cli-commands-discover.js")).discoverCommand(journeys, flags);
  });
  command("lint", "read specs without running them: what they require, what runs and what is prose").argument("[specs...]", 'files, folders or globs (default: "specs" in the config)').addOption(variables).action(async (specs, flags) => {
    code = (await import("./cli-commands-lint.js")).lintCommand(specs, flags);
  });
  command("contract", "red before green: lock an acceptance that fails, then show that the same one holds").addArgument(new Argument("<action>").choices(["red", "green", "status", "reopen", "close"])).argument("[spec]", "the contract", "SPEC.md").action(async (action, spec, flags) => {
    code = await (await import("./flows-contract-contract.js")).contractCommand(action, spec, flags);
  });
  command("hook", "hold a coding agent to the contract from its harness's hooks; exit code 2 refuses").addArgument(new Argument("<name>").choices(["edit", "stop", "install"])).argument("[files...]", "for edit: the files, where standard input does not name one").action(async (name, files, flags) => {
    code = await (await import("./flows-contract-hooks.js")).hookCommand(name, files, flags);
  });
  const reading = (name, description) => command(name, description).requiredOption("--state <dir>", "the folder of the memory");
  reading("gate", "give the remembered verdict as an exit code").addOption(new Option("--fail-on <what>", "also fail on a pass with risks").choices(["fail", "risks"])).option("--max-age <duration>", 'how old the last run may be (default: "state.max-age" in the config)', age).option("--commit <ref>", 'the commit that it must be of, or "any" (default: HEAD)').action(async (flags) => {
    code = await (await import("./cli-commands-gate.js")).gateCommand(flags);
  });
  reading("findings", "list the remembered findings").addOption(new Option("--status <status>", "default: open").choices(["open", "resolved", "accepted", "all"])).addOption(new Option("--severity <severity>", "this or worse").choices(severities)).addOption(new Option("--delta <delta>", "as of the last run that looked").choices(deltas)).option("--rule <rule>", 'an audit or a check, "scenario", "test" or "skip"').option("--spec <path>", "met in a spec whose path contains this").action(async (flags) => {
    code = await (await import("./cli-commands-findings.js")).findingsCommand(flags);
  });
  command("mcp", "serve the memory to editors and agents over standard input and output, read-only").requiredOption("--state <dir...>", "folders of memory, or folders that hold several").action(async ({ state, config }) => {
    await (await import("./mcp-server.js")).serveMemory(state, config, version());
  });
  command("init", "write a config, a first spec and the workflows for this repository; it overwrites nothing").option("--uses <owner/repo@ref>", "where workflows get proofgate (default: where this copy is from)", actionSource).option("--shards <n>", "spread the scenarios over this many runners", workers).option("--owners <@team>", "write CODEOWNERS for the gate's own files; may be repeated", owners).option("--agents", "add a section to AGENTS.md that teaches coding agents the steps and the contract").action(async (flags) => {
    code = (await import("./app-stacks-front-and-api.js")).initCommand(flags);
  });
  command("doctor", "check Node, the browser, the config, the app, the database, the inbox and the model key").option("--url <url>", "use an app that is already running").addOption(variables).addOption(new Option("--github", "check the repository's settings on GitHub instead").conflicts(["url", "var"])).addOption(
    new Option("--repo <owner/name>", 'the repository (default: the remote "origin")').implies({ github: true })
  ).action(async (flags) => {
    code = await (await import("./flows-setup-doctor.js")).doctorCommand(flags);
  });
  command("check-proof", "check a proof's hashes and judge its evidence again, offline").argument("<dir>", "the proof folder").action(async (folder, flags) => {
    code = (await import("./cli-commands-check-proof.js")).checkProofCommand(folder, flags);
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    const failure = report(unlessMachineFault(error), args.includes("--json"));
    return args[0] === "hook" && failure !== exitCode.ok ? exitCode.badInput : failure;
  }
}
function report(error, json) {
  if (error instanceof CommanderError && error.exitCode === 0) return exitCode.ok;
  const problems = error instanceof InputError ? error.problems : [{ severity: "error", message: messageOf(error) }];
  if (json) printJson({ error: messageOf(error), problems });
  if (error instanceof CommanderError) return exitCode.badInput;
  if (error instanceof InputError || error instanceof BlockedError) {
    print(process.stderr, problems.map(problemLine));
    return error instanceof InputError ? exitCode.badInput : exitCode.blocked;
  }
  const trace = error instanceof Error ? error.stack ?? error.message : String(error);
  print(process.stderr, [
    "This is a bug in proofgate. Please report it with these lines:",
    ...trace.split("\n").map(inert)
  ]);
  return exitCode.bug;
}
export {
  main
};
