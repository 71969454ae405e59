import {
  validateIssue
} from "./flows-approval.js";
import "./report-validation.js";
import "./github-validation-note.js";
import "./core-validation.js";
import "./probes-git.js";
import "./github-issue-thread.js";
import "./github-deadline.js";
import "./github-marker.js";
import "./report-markdown-text.js";
import "./config-values.js";
import "./core-environment-variables.js";
import "./core-wording.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-MLKGABMK.js";
export {
  validateIssue
};
