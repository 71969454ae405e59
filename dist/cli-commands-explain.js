import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  copyOfChange
} from "./flows-verify-base-checkout.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  Base
} from "./flows-verify-base-base.js";
import "./memory-contract-lock.js";
import "./spec-change-weakening.js";
import "./flows-contract-acceptance-files.js";
import "./spec-reproduction.js";
import {
  verify
} from "./flows-verify-verify.js";
import "./memory-ledger.js";
import "./memory-state.js";
import "./report-html-stylesheet.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./judge-changes-pages.js";
import "./judge-changes-writes.js";
import "./app-own-data.js";
import "./judge-failures.js";
import "./flows-shared-skip.js";
import "./flows-plan-planning.js";
import "./evidence-plan-store.js";
import "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import {
  expandSpecFiles
} from "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan-file.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import "./git-work-tree.js";
import "./spec-change-contract.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-traffic-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import {
  causeLines
} from "./report-causes.js";
import "./core-execution.js";
import "./git-git.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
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
  inert
} from "./core-text-wording.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/explain/explain-change.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var isFindingId = (name) => /^[a-z-]+-[\da-f]{8}$/.test(name);
async function explainChange(options) {
  const { base, only = [] } = options;
  const copy = copyOfChange(base, options.config);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-explain-"));
  const [findings, checks] = [only.filter(isFindingId), only.filter((name) => !isFindingId(name))];
  const { evidence, coverage } = copy.config;
  try {
    const verified = await verify({
      ...options,
      config: {
        ...copy.config,
        evidence: options.out ? evidence : { video: false, viewports: [] },
        coverage: { ...coverage, measure: false, required: false }
      },
      only: findings.length > 0 ? [] : checks,
      out: options.out ?? path.join(scratch, "proof"),
      withSuites: true,
      explains: ({ scenario, finding = "" }) => findings.length === 0 || findings.includes(finding) || checks.includes(scenario)
    });
    return options.out ? verified : { ...verified, folder: void 0 };
  } finally {
    copy.remove();
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

// src/cli/commands/explain.ts
async function explainCommand(specs, flags) {
  const config = loadConfig(flags.config);
  const base = new Base(config, flags.base);
  try {
    const { configured, changed } = base.specFiles();
    const { result } = await explainChange({
      config,
      base,
      specFiles: specs.length > 0 ? expandSpecFiles(specs) : [.../* @__PURE__ */ new Set([...configured, ...changed])],
      only: flags.only,
      out: flags.out,
      vars: flags.var,
      signal: cancelOnSignals(),
      onProgress: terminalProgress(process.stderr)
    });
    const { verdict, reasons, causes } = result;
    const isUnchecked = causes.length === 0 && exitCodeOf(verdict) !== exitCode.ok;
    const otherwise = isUnchecked ? ["There is no failure to search for.", ...reasons.map((reason) => `  ${reason}`)] : ["Nothing fails, so there is nothing to explain."];
    print(
      flags.json ? process.stderr : process.stdout,
      ["", ...causes.length > 0 ? causeLines(causes) : otherwise].map(inert)
    );
    if (flags.json) printJson({ causes, verdict, reasons, base: result.base });
    return verdict === "blocked" && isUnchecked ? exitCode.blocked : exitCode.ok;
  } finally {
    base.remove();
  }
}
export {
  explainCommand
};
