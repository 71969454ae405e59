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
} from "./flows-triage-triage.js";
import "./spec-triage-rules.js";
import "./judge-triage-likeness.js";
import "./github-body-text.js";
import "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./github-marker.js";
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
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath,
  readTextFile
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
import {
  inert,
  oneLine
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import {
  InputError,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/flows/triage/examples-file.ts
import * as z from "./vendor/zod.js";
var label = z.union([z.string(), z.looseObject({ name: z.string() }).transform(({ name }) => name)]);
var issues = z.array(z.looseObject({ title: z.string(), body: z.string().nullish(), labels: z.array(label) }));
function readExamplesFile(file) {
  const text = readTextFile(file, "list of issues");
  try {
    return issues.parse(JSON.parse(text)).map(({ title, body, labels }) => ({ title, body: body ?? "", labels }));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(new z.ZodError(error.issues.slice(0, 1))) : messageOf(error);
    throw InputError.at(
      { file: displayPath(file) },
      `This is no list of issues: ${oneLine(cause)}. Write it with "gh issue list --state all --json title,body,labels".`
    );
  }
}

// src/cli/commands/triage.ts
async function triageCommand(flags) {
  const [config, signal] = [loadConfig(flags.config), cancelOnSignals()];
  const issue = await issueFrom(flags, config.root, signal);
  const labelled = flags.examples === void 0 ? [] : readExamplesFile(flags.examples);
  const result = await triage({ config, issue, labelled, model: { name: flags.model }, signal });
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
