import {
  localMemory,
  reportRun
} from "./cli-run-report.js";
import "./memory-store.js";
import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import "./cli-output.js";
import {
  verify
} from "./flows-spec-record.js";
import "./flows-skip.js";
import "./flows-planning.js";
import "./flows-open-run.js";
import "./evidence-plan-store.js";
import "./flows-lint.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import {
  parseShard
} from "./report-summary.js";
import "./memory-state.js";
import "./report-measurements.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import {
  expandSpecFiles
} from "./spec-journey.js";
import "./core-cache-folder.js";
import "./spec-plan.js";
import "./run-browser-evidence.js";
import "./run-mishaps.js";
import "./spec-lint.js";
import "./spec-plan-file.js";
import "./run-step-sequence.js";
import "./run-step-runner.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import "./evidence-transcript.js";
import "./judge-audits-vitals.js";
import "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./probes-http.js";
import "./app-ports.js";
import "./probes-proxy-tunnel.js";
import "./node-http.js";
import "./probes-cookies.js";
import "./steps-on-device.js";
import "./core-loopback.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./model-model.js";
import "./model-failure.js";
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
import "./app-machine-fault.js";
import "./config-services.js";
import "./report-markdown-text.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./core-exit-code.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  InputError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/verify.ts
import fs from "node:fs";
async function verifyCommand(specs, flags) {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === void 0)
    throw InputError.at({}, "--require-red needs --base, such as --base origin/main.");
  const config = loadConfig(flags.config);
  const options = {
    ...{ config, url, out, only, workers, review, vars: flags.var, model: { name: flags.model } },
    ...{ signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) },
    shard: flags.shard === void 0 ? void 0 : parseShard(flags.shard),
    memory: state === void 0 ? void 0 : localMemory(state, config, record && base === void 0)
  };
  const verified = await (base === void 0 ? verify({ ...options, specFiles: chosenSpecFiles(specs, config) }) : againstBase(base, specs, options, flags));
  return reportRun(verified, json);
}
async function againstBase(ref, named, options, flags) {
  const [{ Base }, { verifyChange }] = await Promise.all([
    import("./flows-base.lazy.js"),
    import("./flows-verify-change.lazy.js")
  ]);
  const base = new Base(options.config, ref);
  try {
    const { configured, changed } = base.specFiles();
    const given = expandSpecFiles(named.filter((name) => fs.existsSync(name) || !base.had(name)));
    return await verifyChange({
      ...{ ...options, base, requireRed: flags.requireRed, ownSpecs: changed },
      specFiles: named.length ? given : [.../* @__PURE__ */ new Set([...configured, ...changed])],
      approver: async (digest) => flags.approve === digest ? "whoever gave --approve" : void 0,
      howToApprove: (digest) => `They can run this again with --approve ${digest}.`
    });
  } finally {
    base.remove();
  }
}
export {
  verifyCommand
};
