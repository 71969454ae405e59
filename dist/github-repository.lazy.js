import {
  GitHubError,
  Repository,
  repositoryHere
} from "./github-steady-fetch.js";
import "./core-wording.js";
import "./core-waiting.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-CZ7CSFO4.js";
export {
  GitHubError,
  Repository,
  repositoryHere
};
