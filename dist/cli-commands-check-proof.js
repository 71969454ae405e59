import {
  checkProof
} from "./flows-verify-check-proof.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./judge-changes-pages.js";
import "./judge-changes-writes.js";
import "./judge-failures.js";
import "./evidence-manifest.js";
import "./evidence-transcript.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./runtime-exact-values.js";
import "./core-text-pattern-match.js";
import "./core-system-loopback.js";
import "./core-text-redaction.js";
import "./core-execution.js";
import "./core-memory.js";
import "./steps-shell.js";
import "./core-change.js";
import "./core-result.js";
import "./core-text-decimal.js";
import "./steps-template.js";
import "./page-sweep-survey.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-observation.js";
import "./core-json.js";
import {
  count,
  inert
} from "./core-text-wording.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/check-proof.ts
import path from "node:path";
function checkProofCommand(folder, { json }) {
  const check = checkProof(path.resolve(folder));
  const stream = json ? process.stderr : process.stdout;
  if (json) printJson(check);
  if (check.status !== "intact") {
    print(stream, [
      ...check.status === "tampered" ? ["The proof has been changed:"] : [],
      ...check.problems.map(inert)
    ]);
    return check.status === "tampered" ? exitCode.tampered : exitCode.neverRan;
  }
  print(stream, [
    `The proof is intact: ${count(check.files, "file")} match their hashes, and ${count(check.claims, "claim")} were judged again.`,
    ...check.withheld ? [`${count(check.withheld, "claim")} could not be, because a value is secret or too long to be saved.`] : [],
    `Its verdict is ${check.verdict}.`
  ]);
  return exitCodeOf(check.verdict);
}
export {
  checkProofCommand
};
