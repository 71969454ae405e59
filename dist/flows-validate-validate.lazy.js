import {
  validateIssue
} from "./flows-validate-validate.js";
import "./report-validation.js";
import "./steps-arguments.js";
import "./github-issues-validation-note.js";
import "./github-test-branch.js";
import "./core-validation.js";
import "./report-causes.js";
import "./core-execution.js";
import "./git-git.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./github-issues-issue-thread.js";
import "./github-repository.js";
import "./github-marker.js";
import "./config-issue-loop.js";
import "./config-values.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./config-app-config.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-json.js";
import "./core-text-wording.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";
export {
  validateIssue
};
