import {
  Base
} from "./flows-verify-base-base.js";
import "./memory-contract-lock.js";
import "./spec-change-weakening.js";
import "./flows-contract-acceptance-files.js";
import "./spec-reproduction.js";
import "./flows-shared-spec-files.js";
import "./spec-plan-plan-file.js";
import "./git-work-tree.js";
import "./spec-change-contract.js";
import "./core-text-pattern-match.js";
import "./git-git.js";
import "./spec-journey.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./core-system-safe-directories.js";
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
import "./core-text-wording.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";
export {
  Base
};
