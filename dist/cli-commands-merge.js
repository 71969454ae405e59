import {
  merge
} from "./flows-verify-shards-joined-record.js";
import "./flows-verify-check-proof.js";
import {
  localMemory,
  reportRun
} from "./cli-run-report.js";
import "./memory-store.js";
import "./cli-output.js";
import "./memory-ledger.js";
import "./memory-state.js";
import "./report-html-stylesheet.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./judge-changes-pages.js";
import "./judge-changes-writes.js";
import "./judge-failures.js";
import "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./evidence-transcript.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./judge-scenario.js";
import {
  defaultOut
} from "./evidence-layout.js";
import "./core-suite.js";
import "./runtime-exact-values.js";
import "./core-text-pattern-match.js";
import "./core-system-loopback.js";
import "./core-text-redaction.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./git-git.js";
import "./core-memory.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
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
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath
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
import "./core-text-wording.js";
import "./core-exit-code.js";
import {
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/merge.ts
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
