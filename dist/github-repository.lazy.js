import {
  GitHubError,
  Repository,
  repositoryHere
} from "./github-repository.js";
import "./core-system-safe-directories.js";
import "./core-text-wording.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";
export {
  GitHubError,
  Repository,
  repositoryHere
};
