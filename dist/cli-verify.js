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
} from "./flows-verify-verify.js";
import {
  parseShard
} from "./memory-ledger.js";
import "./memory-state.js";
import "./report-html-stylesheet.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./flows-shared-skip.js";
import "./flows-plan-planning.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./evidence-plan-store.js";
import "./spec-plan-plan.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./judge-changes-answers.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import "./spec-lint-lint.js";
import {
  expandSpecFiles,
  passedOverFiles
} from "./flows-shared-spec-files.js";
import "./spec-plan-plan-file.js";
import "./judge-run-scenarios.js";
import "./app-environment.js";
import "./run-trial.js";
import "./runtime-readings.js";
import "./core-text-redaction.js";
import "./judge-routes.js";
import "./evidence-layout.js";
import "./app-outage.js";
import "./judge-scenario.js";
import "./steps-cannot-fail.js";
import "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-locate.js";
import "./core-text-pattern-match.js";
import "./model-model.js";
import "./model-failure.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./core-memory.js";
import "./git-git.js";
import "./core-change.js";
import "./steps-error-signal.js";
import "./app-placeholders.js";
import "./steps-origin.js";
import "./core-result.js";
import "./steps-shell.js";
import "./steps-variables.js";
import "./spec-journey.js";
import "./spec-read-step-list.js";
import "./spec-read-markdown-blocks.js";
import "./core-system-environment-variables.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./core-json.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-requests.js";
import "./core-text-quantity.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-page.js";
import "./core-device.js";
import "./core-observation.js";
import "./core-text-wording.js";
import "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import "./core-system-waiting.js";
import {
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/verify.ts
import fs from "node:fs";
async function verifyCommand(specs, flags) {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === void 0)
    throw InputError.at({}, "--require-red needs --base, such as --base origin/main.");
  const config = loadConfig(flags.config);
  const options = {
    config,
    url,
    out,
    only,
    workers,
    review,
    vars: flags.var,
    model: { name: flags.model },
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr),
    shard: flags.shard === void 0 ? void 0 : parseShard(flags.shard),
    memory: state === void 0 ? void 0 : localMemory(state, config, record && base === void 0)
  };
  if (base !== void 0) return reportRun(await againstBase(base, specs, options, flags), json);
  const specFiles = chosenSpecFiles(specs, config);
  return reportRun(
    await verify({ ...options, specFiles, passedOver: passedOverFiles(specs, config, specFiles) }),
    json
  );
}
async function againstBase(ref, named, options, flags) {
  const [{ Base }, { verifyChange }] = await Promise.all([
    import("./flows-verify-base.lazy.js"),
    import("./flows-verify-verify-change.lazy.js")
  ]);
  const base = new Base(options.config, ref);
  try {
    const { configured, changed } = base.specFiles();
    const given = expandSpecFiles(named.filter((name) => fs.existsSync(name) || !base.had(name)));
    const specFiles = named.length ? given : [.../* @__PURE__ */ new Set([...configured, ...changed])];
    return await verifyChange({
      ...options,
      base,
      requireRed: flags.requireRed,
      ownSpecs: changed,
      specFiles,
      passedOver: passedOverFiles(named, options.config, specFiles),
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
