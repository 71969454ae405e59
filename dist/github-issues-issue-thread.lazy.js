import {
  IssueThread,
  sameLabel
} from "./github-issues-issue-thread.js";
import "./github-repository.js";
import "./github-marker.js";
import "./core-system-safe-directories.js";
import "./core-text-wording.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";
export {
  IssueThread,
  sameLabel
};
