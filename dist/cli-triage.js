import {
  issueFrom
} from "./cli-issue-arguments.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  triage,
  triageLines,
  triageOutputs
} from "./report-triage-result.js";
import "./flows-triage-rules.js";
import "./github-body-text.js";
import "./model-model.js";
import "./model-failure.js";
import "./github-marker.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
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
import {
  inert
} from "./core-wording.js";
import "./core-device.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/triage.ts
async function triageCommand(flags) {
  const [config, signal] = [loadConfig(flags.config), cancelOnSignals()];
  const issue = await issueFrom(flags, config.root, signal);
  const result = await triage({ config, issue, model: { name: flags.model }, signal });
  const unposted = "text" in issue || flags.dryRun ? ["Nothing was posted or changed."] : [];
  print(
    process.stderr,
    result.warnings.map((warning) => inert(`warning: ${warning}`))
  );
  print(flags.json ? process.stderr : process.stdout, [...triageLines(result), ...unposted].map(inert));
  if (flags.json) printJson({ ...triageOutputs(result), "needs-info": result.needsInfo, usage: result.usage });
  return exitCode.ok;
}
export {
  triageCommand
};
