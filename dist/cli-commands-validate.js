import {
  issueFrom
} from "./cli-issue-arguments.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  writeWhole
} from "./evidence-plan-store.js";
import "./evidence-manifest.js";
import "./spec-plan-plan-file.js";
import {
  fileName,
  proofFiles
} from "./evidence-layout.js";
import "./core-suite.js";
import "./core-system-cache-folder.js";
import {
  noOutputs,
  outputsOf
} from "./flows-validate-outputs.js";
import {
  validationLines
} from "./report-validation.js";
import {
  isDue
} from "./steps-arguments.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import {
  topOf
} from "./git-git.js";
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
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/validate.ts
import fs from "node:fs";
import path from "node:path";
async function validateCommand(flags) {
  const config = loadConfig(flags.config);
  const signal = cancelOnSignals();
  const given = await issueFrom(flags, config.root, signal);
  const { url, out, json } = flags;
  const options = {
    config,
    url,
    out,
    good: flags.good,
    signal,
    model: { name: flags.model },
    onProgress: terminalProgress(process.stderr)
  };
  const finish = (outputs, validation2) => {
    const report = validation2?.proof && displayPath(path.join(validation2.proof.folder, proofFiles.html));
    const places = { Test: outputs.test, "Pull request": outputs["pull-request-url"], Report: report };
    print(json ? process.stderr : process.stdout, [
      "",
      ...validation2 ? validationLines(validation2) : [String(outputs.outcome)],
      ...Object.entries(places).flatMap(([name2, place]) => place ? `${name2}: ${place}` : [])
    ]);
    const { reason = null, symptom = null, correction = null, tried = [], usage = null, cause } = validation2 ?? {};
    if (json)
      printJson({
        ...outputs,
        reason,
        symptom,
        correction,
        tried,
        causes: cause ? [cause] : [],
        report: report ?? null,
        usage
      });
    return exitCode.ok;
  };
  if ("thread" in given) {
    const { validateIssue } = await import("./flows-validate-validate.lazy.js");
    const top = topOf(config.root) ?? fs.realpathSync(config.root);
    const validated = await validateIssue({ ...options, thread: given.thread, top });
    return finish(outputsOf(validated, given.thread.repository), validated.validation);
  }
  const { reproduce } = await import("./flows-validate-confirmation.js");
  const name = fileName(path.parse(flags.file ?? "").name, "issue");
  const validation = await reproduce({ ...options, issue: given.text, name });
  const test = keepTest(config, name, validation, flags);
  return finish({ ...noOutputs, outcome: validation.outcome, test: test ? displayPath(test) : null }, validation);
}
function keepTest(config, name, validation, flags) {
  const { outcome, regression, proof } = validation;
  if (!regression || !proof) return void 0;
  const inProof = path.join(proof.folder, name, path.basename(regression.test));
  if (outcome !== "bug-confirmed" || flags.dryRun) return inProof;
  const files = regression.files.map((file) => ({ ...file, path: path.resolve(config.root, file.path) }));
  const differing = files.find(
    (file) => file.role === "own" && fs.existsSync(file.path) && fs.readFileSync(file.path, "utf8") !== file.text
  );
  if (differing) {
    print(process.stderr, [`${displayPath(differing.path)} is kept as it is. Delete it to have this test there.`]);
    return inProof;
  }
  try {
    for (const file of files.filter((candidate) => isDue(candidate, config.root))) {
      fs.mkdirSync(path.dirname(file.path), { recursive: true });
      writeWhole(file.path, file.text);
    }
  } catch (error) {
    throw new BlockedError(
      "disk-full",
      `The test could not be written, and is kept in ${displayPath(inProof)}. ${messageOf(error)}`
    );
  }
  return path.resolve(config.root, regression.test);
}
export {
  validateCommand
};
