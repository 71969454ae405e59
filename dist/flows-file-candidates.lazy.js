import {
  fileCandidates
} from "./flows-file-candidates.js";
import "./report-discovery.js";
import "./report-validation.js";
import "./github-issue-thread.js";
import "./github-steady-fetch.js";
import "./github-marker.js";
import "./report-markdown-text.js";
import "./core-wording.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";
export {
  fileCandidates
};
