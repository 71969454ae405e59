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
} from "./flows-proof.js";
import "./flows-skip.js";
import "./spec-plan-grounding.js";
import {
  cancelOnSignals
} from "./run-scenario-runner.js";
import "./model-failure.js";
import {
  loadConfig
} from "./flows-lint.js";
import {
  closingLines
} from "./report-console.js";
import "./spec-lint.js";
import "./judge-verdict.js";
import "./evidence-transcript.js";
import "./core-redaction.js";
import {
  proofFiles
} from "./evidence-limits.js";
import "./steps-shell.js";
import "./core-result.js";
import {
  displayPath
} from "./core-pattern-match.js";
import {
  exitCodeOf
} from "./core-exit-code.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./core-page.js";
import "./core-environment-variables.js";
import "./core-device.js";
import "./core-wording.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/cli/verify.ts
import path from "node:path";
async function verifyCommand(specs, { config: file, json, var: vars, model: name, ...flags }) {
  const config = loadConfig(file);
  const specFiles = chosenSpecFiles(specs, config);
  const { result, folder } = await verify({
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
  return exitCodeOf(result.verdict);
}
export {
  verifyCommand
};
