import {
  discover,
  exitCodeOfDiscovery
} from "./flows-replay.js";
import "./probes-source.js";
import "./spec-variations.js";
import {
  discoveryLines
} from "./report-discovery.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./judge-reported-symptom.js";
import "./agent-agent-context.js";
import "./spec-reproduction.js";
import "./steps-print.js";
import "./flows-planning.js";
import "./flows-open-run.js";
import "./evidence-plan-store.js";
import "./flows-lint.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import "./report-measurements.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import "./spec-journey.js";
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
import {
  proofFiles
} from "./evidence-manifest.js";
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
import "./report-validation.js";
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
import {
  displayPath
} from "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./core-exit-code.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/discover.ts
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
      await (await import("./flows-file-candidates.lazy.js")).fileCandidates(repository, config, discovery.candidates, {});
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
