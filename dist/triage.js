import {
  triage,
  triageLines,
  triageOutputs
} from "./flows-triage-triage.js";
import "./spec-triage-rules.js";
import "./judge-triage-likeness.js";
import "./github-body-text.js";
import "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import {
  runIssueJob
} from "./actions-issue-job.js";
import {
  annotate
} from "./github-job-event.js";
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
import "./core-text-wording.js";
import "./core-exit-code.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/actions/triage.ts
await runIssueJob(async ({ run, inputs, thread, signal }) => {
  const result = await triage({ config: loadConfig(inputs.config), issue: { thread }, model: inputs.model, signal });
  log(...triageLines(result));
  annotate(
    result.warnings.map((message) => ({ severity: "warning", message })),
    run.workspace
  );
  return triageOutputs(result);
});
