import {
  listFindings
} from "./memory-queries.js";
import {
  readMemory
} from "./memory-gate.js";
import "./memory-store.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./memory-state.js";
import "./judge-delta.js";
import "./judge-failures.js";
import "./judge-run-scenarios.js";
import "./judge-findings-routes.js";
import "./judge-scenario.js";
import "./core-suite.js";
import "./core-memory.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-observation.js";
import {
  count,
  inert,
  oneLine
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/findings.ts
async function findingsCommand(flags) {
  const state = await readMemory(flags.state, loadConfig(flags.config));
  if ("status" in state) {
    print(process.stderr, state.reasons.map(inert));
    if (flags.json) printJson({ ...state, error: state.reasons[0] });
    return state.exitCode;
  }
  const findings = listFindings(state, flags, (/* @__PURE__ */ new Date()).toISOString());
  const lines = findings.flatMap(({ id, status, delta, severity, message, ageDays, gating, reason }) => [
    `${status === "accepted" ? "ACCEPTED" : delta ?? "BASELINE"} ${severity}: ${oneLine(message)}`,
    `  ${[id, count(ageDays, "day"), status === "open" && gating && "fails the gate", reason].filter(Boolean).join(", ")}`
  ]);
  if (flags.json) printJson({ findings });
  else print(process.stdout, [...lines.map(inert), count(findings.length, "finding")]);
  return exitCode.ok;
}
export {
  findingsCommand
};
