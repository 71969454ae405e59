import {
  GitHubError,
  Repository,
  repositoryHere
} from "./github-repository.js";
import "./core-text-wording.js";
import "./core-system-waiting.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";
export {
  GitHubError,
  Repository,
  repositoryHere
};
