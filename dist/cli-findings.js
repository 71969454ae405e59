import {
  listFindings
} from "./memory-queries.js";
import {
  readMemory
} from "./flows-read-memory.js";
import "./memory-store.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./memory-state.js";
import "./judge-delta.js";
import "./judge-scenario.js";
import "./core-record.js";
import "./judge-audits-console.js";
import "./core-quantity.js";
import "./core-memory.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import "./config-services.js";
import "./config-regions.js";
import "./config-values.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  count,
  inert,
  oneLine
} from "./core-wording.js";
import "./core-device.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/findings.ts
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
