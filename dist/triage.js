import {
  triage,
  triageLines,
  triageOutputs
} from "./report-triage-result.js";
import "./flows-triage-rules.js";
import "./github-body-text.js";
import "./model-model.js";
import "./model-failure.js";
import {
  runIssueJob
} from "./actions-issue-job.js";
import {
  annotate
} from "./actions-inputs.js";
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
import "./report-markdown-text.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./core-exit-code.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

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
