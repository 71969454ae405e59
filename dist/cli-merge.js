import {
  localMemory,
  reportRun
} from "./cli-run-report.js";
import "./memory-store.js";
import "./cli-output.js";
import {
  merge
} from "./flows-shard-proofs.js";
import "./flows-check-proof.js";
import "./report-summary.js";
import "./memory-state.js";
import "./report-measurements.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import "./spec-journey.js";
import "./evidence-transcript.js";
import "./judge-audits-vitals.js";
import "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import {
  defaultOut
} from "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./steps-forms.js";
import "./report-console.js";
import "./probes-git.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-environment-variables.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import "./config-services.js";
import "./report-markdown-text.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import {
  displayPath
} from "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./core-exit-code.js";
import "./core-duration.js";
import {
  InputError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/merge.ts
import path from "node:path";
async function mergeCommand(folders, { out = defaultOut, state, ...flags }) {
  const sources = folders.map((name) => path.resolve(name)).map((folder) => ({ folder, name: displayPath(folder) }));
  if (sources.some(({ folder }) => folder === path.resolve(out)))
    throw InputError.at({ file: out }, "The merge would replace this shard's proof. Choose another folder with --out.");
  const config = loadConfig(flags.config);
  const memory = state === void 0 ? void 0 : localMemory(state, config, flags.record);
  const commit = memory?.commit?.replace(/\+.*/, "");
  return reportRun(await merge({ config, sources, out, commit, memory }), flags.json);
}
export {
  mergeCommand
};
