import {
  print,
  printJson
} from "./cli-output.js";
import {
  checkProof
} from "./flows-check-proof.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./core-redaction.js";
import "./evidence-transcript.js";
import "./judge-audits-vitals.js";
import "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./core-memory.js";
import "./core-result.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  count,
  inert
} from "./core-wording.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/check-proof.ts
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
