import {
  fileCandidates
} from "./flows-discover-file-candidates.js";
import {
  discover,
  exitCodeOfDiscovery
} from "./flows-discover-discover.js";
import "./git-source.js";
import {
  discoveryLines
} from "./report-discovery.js";
import "./spec-variations.js";
import "./judge-reported-symptom.js";
import {
  keptPlans
} from "./github-job-folder-cache.js";
import {
  repositoryOf,
  upload
} from "./actions-publication.js";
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
import {
  ProgressLog
} from "./actions-progress-log.js";
import {
  writeJobSummary
} from "./github-job-artifact.js";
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
  log
} from "./github-job-workflow-log.js";
import "./github-issues-issue-thread.js";
import "./github-repository.js";
import "./github-marker.js";
import "./run-cancellation.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-model-work.js";
import {
  block
} from "./report-markdown-text.js";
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

// src/actions/discovery.ts
import path from "node:path";
import * as core from "./vendor/actions-core.js";
async function discoveryJob(job) {
  const { run, inputs, signal } = job;
  const config = loadConfig(inputs.config);
  const planStore = keptPlans(job, config.root);
  const progress = new ProgressLog();
  const { proof, ...discovery } = await discover({
    config,
    signal,
    planStore,
    journeys: inputs.specs,
    url: inputs.url,
    out: inputs.out,
    model: inputs.model,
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
