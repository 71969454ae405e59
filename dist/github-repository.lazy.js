import {
  GitHubError,
  Repository,
  repositoryHere
} from "./github-deadline.js";
import "./core-wording.js";
import "./core-duration.js";
import "./core-errors.js";
import "./chunk-MLKGABMK.js";
export {
  GitHubError,
  Repository,
  repositoryHere
};
