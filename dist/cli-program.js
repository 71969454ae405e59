import {
  print,
  printJson
} from "./cli-output.js";
import {
  problemLine
} from "./report-console.js";
import "./core-result.js";
import {
  exitCode
} from "./core-exit-code.js";
import {
  inert
} from "./core-wording.js";
import "./core-duration.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/cli/program.ts
import fs from "node:fs";
import path from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "./vendor/commander.js";
function version() {
  return JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "..", "package.json"), "utf8")).version;
}
function variable(pair, others = {}) {
  const [, name, value] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(pair) ?? [];
  if (name === void 0 || value === void 0) throw new InvalidArgumentError("Write it as name=value.");
  return { ...others, [name]: value };
}
function workers(text) {
  if (!/^[1-9]\d?$/.test(text) || Number(text) > 64)
    throw new InvalidArgumentError("Give a whole number from 1 to 64.");
  return Number(text);
}
var unsupported = ["--state <dir>", "--base <ref>", "--require-red", "--shard <i/n>"];
async function main(args) {
  let code = exitCode.ok;
  const program = new Command("proofgate").description("Runs a spec against the live app, and writes a proof.").version(version()).exitOverride();
  const command = (name, description) => program.command(name).description(description).option("--config <file>", "the config (default: proofgate.yml)").option("--json", "print one JSON document, and progress on standard error");
  const variables = new Option("--var <name=value>", "set a variable; may be repeated").argParser(variable);
  const running = (name, description, only) => command(name, description).argument("[specs...]", 'files, folders or globs (default: "specs" in the config)').option("--url <url>", "use an app that is already running").option("--only <id>", `${only}; may be repeated`, (ids, others = []) => [
    ...others,
    ...ids.split(",")
  ]).addOption(variables).option("--model <name>", "the model that compiles prose");
  const verify = running("verify", "boot the app, run the scenarios and write the proof", "run only this scenario").option("--out <dir>", "where the proof goes (default: .proofgate/verification)").option("--workers <n>", "how many scenarios run at once", workers).option("--review", "have the model look over the screenshots").action(async (specs, flags) => {
    code = await (await import("./cli-verify.js")).verifyCommand(specs, flags);
  });
  for (const flag of unsupported) {
    const option = new Option(flag).hideHelp();
    verify.addOption(option).on(`option:${option.name()}`, () => {
      throw InputError.at({}, `${option.long} is not available in this version of proofgate.`);
    });
  }
  running(
    "plan",
    "have the model compile prose into steps, and write the plan beside the spec",
    "compile this scenario afresh"
  ).action(async (specs, flags) => {
    code = await (await import("./cli-plan.js")).planCommand(specs, flags);
  });
  command("lint", "read specs without running them: what they require, what runs and what is prose").argument("[specs...]", 'files, folders or globs (default: "specs" in the config)').addOption(variables).action(async (specs, flags) => {
    code = (await import("./cli-lint.js")).lintCommand(specs, flags);
  });
  command("check-proof", "check a proof's hashes and judge its evidence again, offline").argument("<dir>", "the proof folder").action(async (folder, flags) => {
    code = (await import("./flows-check-proof.js")).checkProofCommand(folder, flags);
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    return report(error, args.includes("--json"));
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
