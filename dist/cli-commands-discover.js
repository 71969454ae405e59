import {
  discover,
  exitCodeOfDiscovery
} from "./flows-discover-discover.js";
import "./git-source.js";
import {
  discoveryLines
} from "./report-discovery.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import "./spec-variations.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./judge-reported-symptom.js";
import "./spec-reproduction.js";
import "./report-html-stylesheet.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./judge-changes-pages.js";
import "./judge-changes-writes.js";
import "./judge-failures.js";
import "./flows-plan-planning.js";
import "./evidence-plan-store.js";
import "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan-file.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import "./judge-scenario.js";
import {
  proofFiles
} from "./evidence-layout.js";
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
import "./report-validation.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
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
import "./core-package-files.js";
import "./runtime-database-database.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/cli/commands/discover.ts
import path from "node:path";
async function discoverCommand(journeys, flags) {
  const { json, url, out, seed } = flags;
  const config = loadConfig(flags.config);
  const signal = cancelOnSignals();
  const repository = flags.fileIssues && (await import("./github-repository.lazy.js")).repositoryHere(config.root, flags, signal);
  const onProgress = terminalProgress(process.stderr);
  const { proof, ...discovery } = await discover({
    config,
    journeys,
    url,
    out,
    seed,
    signal,
    onProgress,
    model: { name: flags.model }
  });
  try {
    if (repository)
      await (await import("./flows-discover-file-candidates.lazy.js")).fileCandidates(
        repository,
        config,
        discovery.candidates,
        {}
      );
  } finally {
    const report = discovery.candidates.length ? [`Report: ${displayPath(path.join(proof.folder, proofFiles.html))}`] : [];
    print(json ? process.stderr : process.stdout, ["", ...discoveryLines(discovery), ...report]);
  }
  if (json) printJson(discovery);
  return exitCodeOfDiscovery(discovery);
}
export {
  discoverCommand
};
