import {
  commitOf,
  git,
  gitOrThrow,
  isShallow,
  runGit
} from "./git-git.js";

// src/git/origin.ts
var depth = 100;
var timeoutMs = 3e5;
var Origin = class {
  #folder;
  #env;
  constructor(folder, url, token) {
    const setting = `http.${new URL(url).origin}/.extraheader`;
    this.#folder = folder;
    this.#env = {
      GIT_TERMINAL_PROMPT: "0",
      GIT_CONFIG_COUNT: "2",
      // The empty value first drops a header that the checkout has left, since two would be refused.
      GIT_CONFIG_KEY_0: setting,
      GIT_CONFIG_VALUE_0: "",
      GIT_CONFIG_KEY_1: setting,
      GIT_CONFIG_VALUE_1: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`
    };
  }
  /** Gets a commit that is not here. A failure shows as the commit's absence. */
  fetchCommit(commit) {
    if (!commitOf(this.#folder, commit)) this.#fetch(commit, isShallow(this.#folder) ? [`--depth=${depth}`] : []);
  }
  /** Gets `base`, and the commits between it and HEAD as far as `depth` reaches. A failure shows as their absence. */
  fetchHistorySince(base) {
    const head = commitOf(this.#folder);
    const isWhole = git(this.#folder, "rev-list", "--max-parents=0", "--end-of-options", `${base}..HEAD`) === "";
    if (head && !isWhole && isShallow(this.#folder)) this.#fetch(head, [`--deepen=${depth}`]);
    this.fetchCommit(base);
  }
  /** The commit of a hash, tag or branch, with the history from there to HEAD. Undefined if there is no such thing. */
  fetchRef(ref) {
    if (!/^\w[\w./-]*$/.test(ref)) return void 0;
    const known = commitOf(this.#folder, ref);
    if (!known) this.#fetch(ref, isShallow(this.#folder) ? [`--depth=${depth}`] : []);
    const commit = known ?? commitOf(this.#folder, "FETCH_HEAD");
    if (commit) this.fetchHistorySince(commit);
    return commit;
  }
  /** Undefined if the branch is gone. */
  tipOf(branch) {
    const args = ["ls-remote", "--end-of-options", "origin", `refs/heads/${branch}`];
    return /^\w+/.exec(gitOrThrow(this.#folder, args, { env: this.#env }))?.[0];
  }
  /** Moves the branch forwards only. */
  push(commit, branch) {
    const args = ["push", "--no-verify", "--end-of-options", "origin", `${commit}:refs/heads/${branch}`];
    gitOrThrow(this.#folder, args, { env: this.#env, timeoutMs });
  }
  #fetch(commit, flags) {
    const args = ["fetch", "--no-tags", "--no-recurse-submodules", ...flags, "--end-of-options", "origin", commit];
    runGit(this.#folder, args, { env: this.#env, timeoutMs });
  }
};

export {
  Origin
};
