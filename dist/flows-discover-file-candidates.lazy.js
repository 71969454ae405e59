import {
  fileCandidates
} from "./flows-discover-file-candidates.js";
import "./report-discovery.js";
import "./report-validation.js";
import "./report-causes.js";
import "./core-execution.js";
import "./github-issues-issue-thread.js";
import "./github-repository.js";
import "./github-marker.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./core-text-wording.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";
export {
  fileCandidates
};
