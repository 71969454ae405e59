import {
  IssueThread,
  sameLabel
} from "./github-issue-thread.js";
import "./github-steady-fetch.js";
import "./github-marker.js";
import "./core-wording.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";
export {
  IssueThread,
  sameLabel
};
