import {
  folderStore
} from "./memory-store.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  verify
} from "./flows-spec-record.js";
import "./memory-state.js";
import "./flows-skip.js";
import "./flows-proof.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./flows-open-run.js";
import "./flows-lint.js";
import "./core-redaction.js";
import "./spec-plan-file.js";
import "./app-command.js";
import "./evidence-transcript.js";
import "./run-scenario-runner.js";
import "./evidence-limits.js";
import {
  proofFiles
} from "./evidence-layout.js";
import "./judge-scenario.js";
import "./steps-sql.js";
import "./judge-claim.js";
import "./steps-shell.js";
import "./judge-audits-console.js";
import "./steps-locator.js";
import "./spec-lint.js";
import "./spec-outline.js";
import "./steps-variables.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./model-model.js";
import "./model-failure.js";
import {
  closingLines,
  problemLine
} from "./report-console.js";
import "./report-tally.js";
import "./core-memory.js";
import {
  commitOf
} from "./probes-git.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-load.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./config-memory.js";
import "./config-values.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import "./core-yaml-document.js";
import "./core-budgets.js";
import {
  displayPath
} from "./core-text-file.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./probes-database.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./core-page.js";
import "./core-environment-variables.js";
import "./core-device.js";
import "./core-wording.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/cli/verify.ts
import path from "node:path";
async function verifyCommand(specs, { config: file, json, var: vars, model: name, state, record, ...flags }) {
  const config = loadConfig(file);
  const specFiles = chosenSpecFiles(specs, config);
  const memory = state === void 0 ? void 0 : localMemory(state, config, record);
  const { result, folder, unrecorded } = await verify({
    memory,
    ...flags,
    config,
    specFiles,
    vars,
    model: { name },
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr)
  });
  const reports = [proofFiles.html, proofFiles.markdown].map(
    (name2) => `Report: ${displayPath(path.join(folder, name2))}`
  );
  print(json ? process.stderr : process.stdout, ["", ...closingLines(result), ...reports]);
  if (json) printJson(result);
  const code = exitCodeOf(result.verdict);
  if (!unrecorded) return code;
  print(process.stderr, [problemLine(unrecorded)]);
  return code === exitCode.ok ? exitCode.blocked : code;
}
function localMemory(folder, { root }, record) {
  return {
    ...{ store: folderStore(folder), project: path.basename(root), commit: commitOf(root) ?? null },
    role: record ? "default-branch" : "pull-request",
    key: process.env.PROOFGATE_STATE_KEY || void 0
  };
}
export {
  verifyCommand
};
