import {
  fileCandidates
} from "./flows-file-candidates.js";
import {
  discover,
  exitCodeOfDiscovery
} from "./flows-replay.js";
import "./probes-source.js";
import "./spec-variations.js";
import {
  discoveryLines
} from "./report-discovery.js";
import "./judge-reported-symptom.js";
import "./agent-agent-context.js";
import {
  keptPlans,
  repositoryOf,
  upload
} from "./github-folder-cache.js";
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
import {
  ProgressLog,
  writeJobSummary
} from "./actions-progress-log.js";
import "./report-console.js";
import "./probes-git.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-environment-variables.js";
import "./core-result.js";
import {
  log
} from "./github-workflow-log.js";
import "./github-issue-thread.js";
import "./github-steady-fetch.js";
import "./github-marker.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import "./app-machine-fault.js";
import "./config-services.js";
import {
  block
} from "./report-markdown-text.js";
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
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/actions/discovery.ts
import path from "node:path";
import * as core from "./vendor/actions-core.js";
async function discoveryJob(job) {
  const { run, inputs, signal } = job;
  const config = loadConfig(inputs.config);
  const planStore = keptPlans(job, config.root);
  const progress = new ProgressLog();
  const { proof, ...discovery } = await discover({
    ...{ config, signal, planStore, journeys: inputs.specs, url: inputs.url, out: inputs.out, model: inputs.model },
    onProgress: (event) => progress.add(event)
  });
  const { candidates, walks, usage } = discovery;
  if (usage.modelCalls > 0) await planStore.save();
  const artifactUrl = candidates.length && !inputs.dryRun ? await upload(job, proof) : void 0;
  try {
    await fileCandidates(repositoryOf(job), config, candidates, { artifactUrl, runUrl: run.url });
  } finally {
    core.setOutput(
      "issues",
      JSON.stringify(candidates.flatMap(({ filing, issue }) => filing === "filed" ? [issue] : []))
    );
    core.setOutput("report", displayPath(path.join(proof.folder, proofFiles.markdown)));
    core.setOutput("artifact-url", artifactUrl ?? "");
    const lines = discoveryLines(discovery);
    log(...lines);
    if (process.env.GITHUB_STEP_SUMMARY)
      writeJobSummary(
        `## proofgate: discovery

${block(lines.slice(-2e3).join("\n"))}
`,
        (warning) => job.warnings.push(warning)
      );
  }
  const unwalked = walks.filter(({ outcome }) => outcome === "environment-problem" || outcome === "stopped").map(
    ({ outcome, journey, reason }) => ({
      severity: outcome === "stopped" ? "warning" : "error",
      message: `${journey}: ${reason}`
    })
  );
  return { exitCode: exitCodeOfDiscovery(discovery), problems: [...discovery.problems, ...unwalked] };
}
export {
  discoveryJob
};
