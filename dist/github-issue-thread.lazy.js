import {
  IssueThread,
  sameLabel
} from "./github-issue-thread.js";
import "./github-deadline.js";
import "./github-marker.js";
import "./core-wording.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-MLKGABMK.js";
export {
  IssueThread,
  sameLabel
};
