import {
  folderStore
} from "./memory-store.js";
import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  verify
} from "./flows-spec-record.js";
import "./memory-state.js";
import "./flows-proof.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./flows-skip.js";
import "./flows-planning.js";
import "./flows-open-run.js";
import "./core-redaction.js";
import "./flows-lint.js";
import {
  expandSpecFiles
} from "./spec-journey.js";
import "./evidence-transcript.js";
import "./spec-plan.js";
import "./spec-lint.js";
import "./spec-plan-file.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./run-scenario-runner.js";
import "./judge-audits-vitals.js";
import "./run-step-sequence.js";
import "./run-step-runner.js";
import "./evidence-limits.js";
import {
  proofFiles
} from "./evidence-layout.js";
import "./steps-locator.js";
import "./probes-body.js";
import "./app-command.js";
import "./judge-scenario.js";
import "./core-record.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./judge-claim.js";
import "./steps-shell.js";
import "./judge-audits-console.js";
import "./steps-variables.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-outline.js";
import "./model-model.js";
import "./model-failure.js";
import {
  revisionOf
} from "./probes-git.js";
import {
  closingLines,
  problemLine
} from "./report-console.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-result.js";
import "./report-markdown-text.js";
import {
  loadConfig
} from "./config-load.js";
import "./report-model-work.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import "./config-regions.js";
import "./config-values.js";
import "./core-budgets.js";
import {
  displayPath
} from "./core-text-file.js";
import "./core-page.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./probes-database.js";
import "./app-ports.js";
import "./probes-proxy-tunnel.js";
import "./core-waiting.js";
import "./probes-cookies.js";
import "./steps-on-device.js";
import "./steps-forms.js";
import "./core-loopback.js";
import "./core-duration.js";
import "./core-environment-variables.js";
import "./core-wording.js";
import "./core-device.js";
import {
  InputError
} from "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/cli/verify.ts
import fs from "node:fs";
import path from "node:path";
async function verifyCommand(specs, flags) {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === void 0)
    throw InputError.at({}, "--require-red needs --base, such as --base origin/main.");
  const config = loadConfig(flags.config);
  const options = {
    ...{ config, url, out, only, workers, review, vars: flags.var, model: { name: flags.model } },
    ...{ signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) },
    memory: state === void 0 ? void 0 : localMemory(state, config, record && base === void 0)
  };
  const { result, folder, unrecorded } = await (base === void 0 ? verify({ ...options, specFiles: chosenSpecFiles(specs, config) }) : againstBase(base, specs, options, flags));
  const reports = [proofFiles.html, proofFiles.markdown].map(
    (name) => `Report: ${displayPath(path.join(folder, name))}`
  );
  print(json ? process.stderr : process.stdout, ["", ...closingLines(result), ...reports]);
  if (json) printJson(result);
  const code = exitCodeOf(result.verdict);
  if (!unrecorded) return code;
  print(process.stderr, [problemLine(unrecorded)]);
  return code === exitCode.ok ? exitCode.blocked : code;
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
function localMemory(folder, { root }, record) {
  return {
    ...{ store: folderStore(folder), project: path.basename(root), commit: revisionOf(root, folder) ?? null },
    role: record ? "default-branch" : "pull-request",
    key: process.env.PROOFGATE_STATE_KEY || void 0
  };
}
export {
  verifyCommand
};
