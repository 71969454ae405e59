import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  lint,
  lintDocument
} from "./flows-setup-lint.js";
import {
  passedOverFiles
} from "./flows-shared-spec-files.js";
import "./spec-lint-lint.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./core-text-pattern-match.js";
import {
  problemLine
} from "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./core-memory.js";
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
import {
  count,
  inert,
  shorten
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/lint.ts
function lintCommand(specs, flags) {
  const config = loadConfig(flags.config);
  const specFiles = chosenSpecFiles(specs, config);
  const passedOver = passedOverFiles(specs, config, specFiles);
  const document = { ...lintDocument(lint(config, specFiles, Object.keys(flags.var ?? {}))), passedOver };
  const problems = [...document.problems, ...document.specs.flatMap((spec) => spec.problems)];
  const errors = problems.filter(({ severity }) => severity === "error");
  const readings = document.specs.flatMap(({ path, draft, requirements, scenarios }) => [
    `${path}${draft ? " (draft)" : ""}: ${count(requirements.length, "requirement")}, ${count(scenarios.length, "scenario")}`,
    ...requirements.map(({ id, text }) => `  ${id}  ${shorten(text, 100)}`),
    ...scenarios.map(({ id, title, derived, covers, steps }) => {
      const runnable = `${steps.filter((step) => step.runnable).length} of ${count(steps.length, "step")} run as written`;
      return `  ${id}  ${shorten(title, 100)} (${derived ? "derived; " : ""}${runnable}${covers.length ? `; covers ${covers.join(", ")}` : ""})`;
    })
  ]);
  readings.push(...passedOver.map((file) => `${file}: passed over, as it does not read as a spec`));
  if (flags.json) printJson(document);
  else print(process.stdout, readings.map(inert));
  print(process.stderr, problems.map(problemLine));
  if (!flags.json)
    print(process.stdout, [`${count(errors.length, "error")}, ${count(problems.length - errors.length, "warning")}`]);
  return errors.length > 0 ? exitCode.badInput : exitCode.ok;
}
export {
  lintCommand
};
