import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  cancelOnSignals,
  verify
} from "./run-cancellation.js";
import {
  loadConfig
} from "./flows-lint.js";
import {
  proofFiles
} from "./judge-verdict.js";
import {
  displayPath
} from "./core-pattern-match.js";
import {
  closingLines,
  progressLines
} from "./report-console.js";
import "./core-result.js";
import {
  exitCodeOf
} from "./core-exit-code.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./core-observation.js";
import "./core-environment-variables.js";
import "./core-device.js";
import {
  inert,
  shorten
} from "./core-wording.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/cli/verify.ts
import path from "node:path";

// src/cli/terminal-progress.ts
import { styleText } from "node:util";
var colours = { passed: "green", failed: "red", skipped: "dim", prose: "yellow", manual: "yellow" };
function terminalProgress(stream) {
  const attempts = /* @__PURE__ */ new Map();
  const keyOf = ({ spec, id, attempt }) => `${spec} ${id} ${attempt}`;
  return (event) => {
    if (stream.isTTY) stream.write("\r\x1B[K");
    const lines = progressLines(event).map(
      (line) => event.type === "step-end" ? styleText(colours[event.status], line, { stream }) : line
    );
    if (!("name" in event)) return print(stream, lines);
    const own = attempts.get(keyOf(event.name)) ?? { lines: [], ended: false };
    attempts.set(keyOf(event.name), { lines: [...own.lines, ...lines], ended: event.type === "attempt-end" });
    for (const [key, attempt] of attempts) {
      print(stream, attempt.lines.splice(0));
      if (!attempt.ended) break;
      attempts.delete(key);
    }
    if (stream.isTTY && event.type === "step-start") {
      stream.write(styleText("dim", shorten(inert(`  \u2026 ${event.text}`), (stream.columns || 80) - 1), { stream }));
    }
  };
}

// src/cli/verify.ts
async function verifyCommand(specs, { config: file, json, var: vars, ...flags }) {
  const config = loadConfig(file);
  const specFiles = chosenSpecFiles(specs, config);
  const { result, folder } = await verify({
    ...flags,
    config,
    specFiles,
    vars,
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr)
  });
  const reports = [proofFiles.html, proofFiles.markdown].map(
    (name) => `Report: ${displayPath(path.join(folder, name))}`
  );
  print(json ? process.stderr : process.stdout, ["", ...closingLines(result), ...reports]);
  if (json) printJson(result);
  return exitCodeOf(result.verdict);
}
export {
  verifyCommand
};
