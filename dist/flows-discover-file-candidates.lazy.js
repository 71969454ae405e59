import {
  fileCandidates
} from "./flows-discover-file-candidates.js";
import "./report-discovery.js";
import "./report-validation.js";
import "./github-issue-thread.js";
import "./github-repository.js";
import "./github-marker.js";
import "./report-markdown-text.js";
import "./core-text-wording.js";
import "./core-system-waiting.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";
export {
  fileCandidates
};
