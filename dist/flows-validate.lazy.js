import {
  validateIssue
} from "./flows-validate.js";
import "./report-validation.js";
import "./flows-approval.js";
import "./core-validation.js";
import "./probes-git.js";
import "./core-environment-variables.js";
import "./github-issue-thread.js";
import "./github-steady-fetch.js";
import "./github-marker.js";
import "./config-issue-loop.js";
import "./report-markdown-text.js";
import "./config-values.js";
import "./core-text-file.js";
import "./core-wording.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";
export {
  validateIssue
};
