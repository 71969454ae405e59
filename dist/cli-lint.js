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
} from "./flows-lint.js";
import "./app-placeholders.js";
import "./spec-journey.js";
import "./spec-lint.js";
import "./steps-variables.js";
import "./steps-shell.js";
import "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./steps-forms.js";
import {
  problemLine
} from "./report-console.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-environment-variables.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import "./config-services.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  count,
  inert,
  shorten
} from "./core-wording.js";
import "./core-device.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/lint.ts
function lintCommand(specs, flags) {
  const config = loadConfig(flags.config);
  const document = lintDocument(lint(config, chosenSpecFiles(specs, config), Object.keys(flags.var ?? {})));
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
