import {
  merge
} from "./flows-shard-proofs.js";
import "./flows-check-proof.js";
import "./report-summary.js";
import "./memory-state.js";
import "./report-measurements.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import "./spec-journey.js";
import "./evidence-transcript.js";
import "./judge-audits-vitals.js";
import "./judge-scenario.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./steps-forms.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-result.js";
import "./report-markdown-text.js";
import "./report-model-work.js";
import "./run-cancellation.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import "./core-wording.js";
import "./core-device.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";
export {
  merge
};
