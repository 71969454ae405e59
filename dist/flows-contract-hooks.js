import {
  print,
  printJson
} from "./cli-output.js";
import {
  Contracts,
  outOfBounds
} from "./memory-contract-lock.js";
import "./flows-contract-acceptance-files.js";
import "./git-work-tree.js";
import "./spec-change-contract.js";
import "./core-text-pattern-match.js";
import {
  commitOf,
  git,
  topOf
} from "./git-git.js";
import {
  shellQuote
} from "./steps-shell.js";
import "./spec-journey.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./core-system-safe-directories.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath,
  isInside,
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
  listOf
} from "./core-text-wording.js";
import {
  builtFile
} from "./core-package-files.js";
import {
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/hook.ts
import fs3 from "node:fs";
import path3 from "node:path";
import { text } from "node:stream/consumers";
import * as z2 from "./vendor/zod.js";

// src/flows/contract/hook-settings.ts
import fs from "node:fs";
import path from "node:path";
import * as z from "./vendor/zod.js";
var groups = z.array(z.looseObject({ hooks: z.array(z.looseObject({ command: z.string().optional() })) })).default([]);
var settingsShape = z.looseObject({ hooks: z.looseObject({ PreToolUse: groups, Stop: groups }).prefault({}) });
var isOurs = (command = "") => / hook (edit|stop)\b.*\|\| exit 2$/.test(command);
var pathSetting = "proofgate.cli";
var installedCli = `$(git -C "$CLAUDE_PROJECT_DIR" config ${pathSetting} || command -v proofgate)`;
var unlessInstalled = `[ -x "$cli" ] || { echo 'proofgate was not found, so its hooks check nothing. Install it, and run "proofgate hook install".' >&2; exit 1; }`;
function installHooks(config, cli) {
  const top = topOf(config.root) ?? config.root;
  const file = path.join(top, ".claude/settings.json");
  const settings = readSettings(file);
  const at = (name) => isInside(top, name) ? `"$CLAUDE_PROJECT_DIR"/${shellQuote(path.relative(top, name) || ".")}` : shellQuote(name);
  const configFlag = config.exists ? ` --config ${at(fs.realpathSync(config.file))}` : "";
  const isInProject = isInside(top, cli);
  if (!isInProject) git(top, "config", "--local", pathSetting, cli);
  const findCli = `cli=${isInProject ? at(cli) : installedCli}; ${unlessInstalled}`;
  for (const [event, name, matcher] of [
    ["PreToolUse", "edit", "Edit|Write|MultiEdit|NotebookEdit|Bash"],
    ["Stop", "stop", void 0]
  ]) {
    const command = `${findCli}; "$cli" hook ${name}${configFlag} || exit 2`;
    const others = settings.hooks[event].map((group) => ({ ...group, hooks: group.hooks.filter((hook) => !isOurs(hook.command)) })).filter(({ hooks }) => hooks.length > 0);
    settings.hooks[event] = [...others, { matcher, hooks: [{ type: "command", command }] }];
  }
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify(settings, null, 2)}
`);
  return displayPath(file);
}
function readSettings(file) {
  const text2 = fs.existsSync(file) ? readTextFile(file, "settings") : "{}";
  try {
    return settingsShape.parse(JSON.parse(text2));
  } catch {
    throw InputError.at(
      { file: displayPath(file) },
      'This is not JSON with "hooks" as Claude Code reads them. Mend it, and run this again.'
    );
  }
}

// src/flows/contract/hooks.ts
import fs2 from "node:fs";
import path2 from "node:path";
var startWith = 'Write the acceptance in SPEC.md, and run "proofgate contract red SPEC.md".';
function editRefusal(contracts, file) {
  const { tree } = contracts;
  const name = tree.nameOf(file);
  const real = path2.resolve(tree.root, name);
  if (isInside(contracts.store, real) || /(^|\/)\.claude\/settings[^/]*\.json$/.test(name))
    return `${name} keeps the contract in force, and only a person may edit it.`;
  if (!isInside(tree.top, real)) return void 0;
  const active = contracts.active();
  for (const lock of active) {
    if (name in lock.files)
      return `${name} is locked by the contract ${lock.spec}. Change the product, and not its acceptance.`;
    if (outOfBounds(tree, lock.spec, lock.outOfBounds, [name]).length)
      return `${lock.spec} puts ${name} out of bounds.`;
  }
  if (!contracts.isProduct(name)) return void 0;
  const statuses = active.map((lock) => contracts.statusOf(lock));
  if (statuses.includes("red") || statuses.includes("green")) return void 0;
  if (statuses.includes("escalated"))
    return "The repair attempts are spent. Stop, and give the failing log to a person.";
  if (statuses.length)
    return `The contract has changed since it was red. "proofgate contract status ${active[0]?.spec}" shows how.`;
  return `${name} is a product file, and no contract is red yet. ${startWith}`;
}
function commandRefusal(command) {
  return /\bcontract\s+(close|reopen)\b|\.git\/(worktrees\/[^/]+\/)?proofgate\b/.test(command) ? "Only a person may close or reopen a contract, or touch its lock." : void 0;
}
function stopRefusal(contracts) {
  const { tree } = contracts;
  const active = contracts.active();
  for (const lock of active) {
    const status = contracts.statusOf(lock);
    const next = `Commit the work, and run "proofgate contract green ${lock.spec}".`;
    if (status === "escalated") {
      const reason2 = `Not done: the repair attempts for ${lock.spec} are spent. Give a person this log:
${lock.attempts.at(-1)?.log}`;
      return { reason: reason2, needsPerson: true };
    }
    if (status === "changed")
      return {
        reason: `Not done: the contract was edited. Put it back.
${contracts.edits(lock).join("\n")}`,
        needsPerson: false
      };
    if (status === "red")
      return { reason: `Not done: ${lock.spec} is not green for what is here now. ${next}`, needsPerson: false };
  }
  if (active.length) return void 0;
  const trunk = ["origin/HEAD", "main", "master"].find((ref) => commitOf(tree.top, ref) && tree.descendsFrom(ref));
  const changed = tree.changedSince(trunk ?? "HEAD").filter((name) => contracts.isProduct(name));
  if (changed.length)
    return { reason: `Not done: ${listOf(changed)} changed with no contract. ${startWith}`, needsPerson: false };
  const reason = 'Not done: SPEC.md has never been red here. If it is the task, run "proofgate contract red SPEC.md". If not, say so.';
  return fs2.existsSync(path2.join(tree.root, "SPEC.md")) ? { reason, needsPerson: true } : void 0;
}

// src/cli/commands/hook.ts
var optional = z2.string().optional();
var eventShape = z2.object({
  cwd: optional,
  stop_hook_active: z2.boolean().optional(),
  tool_name: optional,
  tool_input: z2.object({ file_path: optional, notebook_path: optional, command: optional }).default({})
});
var maxStopRefusals = 5;
async function readEvent() {
  const silence = setTimeout(() => process.stdin.bytesRead || process.stdin.push(null), 2e3);
  const sent = process.stdin.isTTY ? "" : await text(process.stdin);
  clearTimeout(silence);
  try {
    return eventShape.parse(JSON.parse(sent.trim() || "{}"));
  } catch {
    throw InputError.at(
      {},
      "Standard input is not a hook's JSON. Other harnesses name the files: proofgate hook edit FILE."
    );
  }
}
function contractsFor(named) {
  if (named !== void 0 || fs3.existsSync("proofgate.yml")) return new Contracts(loadConfig(named));
  process.chdir(process.env.CLAUDE_PROJECT_DIR || topOf(".") || ".");
  return new Contracts(loadConfig());
}
async function hookCommand(name, files, flags) {
  const answer = (refusal2) => {
    if (refusal2) print(process.stderr, [inert(refusal2)]);
    if (flags.json) printJson({ allowed: !refusal2, refusal: refusal2 ?? null });
    return refusal2 ? 2 : 0;
  };
  if (name === "install") {
    const file = installHooks(loadConfig(flags.config), builtFile("cli.js"));
    if (flags.json) printJson({ file });
    else print(process.stdout, [`The hooks are in ${file}. Commit it, or add it to .gitignore.`]);
    return 0;
  }
  const event = files.length ? eventShape.parse({}) : await readEvent();
  if (name === "edit") {
    const { file_path: file, notebook_path: notebook, command } = event.tool_input;
    if (command !== void 0) return answer(commandRefusal(command));
    if (/^(Read|Glob|Grep|LS)$/.test(event.tool_name ?? "")) return answer(void 0);
    const edited = [...files, ...[file, notebook].filter((one) => one !== void 0)].map(
      (one) => path3.resolve(event.cwd ?? ".", one)
    );
    if (!edited.length) throw InputError.at({}, 'No file was named. Run "proofgate hook edit FILE".');
    const contracts2 = contractsFor(flags.config);
    return answer(edited.map((one) => editRefusal(contracts2, one)).find(Boolean));
  }
  const contracts = contractsFor(flags.config);
  const refusal = stopRefusal(contracts);
  if (!refusal) return answer(void 0);
  const counter = path3.join(contracts.store, "stop-refusals");
  const earlier = event.stop_hook_active && fs3.existsSync(counter) ? Number(fs3.readFileSync(counter, "utf8")) : 0;
  if (event.stop_hook_active && (refusal.needsPerson || earlier >= maxStopRefusals)) {
    printJson({ continue: false, stopReason: refusal.reason });
    return 0;
  }
  fs3.mkdirSync(contracts.store, { recursive: true });
  fs3.writeFileSync(counter, String(earlier + 1));
  return answer(refusal.reason);
}
export {
  hookCommand
};
