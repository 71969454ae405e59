import {
  commitOf,
  git,
  gitOrThrow,
  isShallow,
  runGit
} from "./git-git.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";

// src/git/committed-proof.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var reportName = "proof-report.md";
var ownFiles = /(^|\/)docs\/spec\/[^/]+\/verification\/(proof-report\.md|.+\/observations\.md|.+\.(txt|log|har|diff|png))$/;
function isCommittedProof(name) {
  return ownFiles.test(name);
}
function commitProofCopy(top, parent, { folder, report, evidence }, { message, author }) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-index-"));
  const env = {
    GIT_INDEX_FILE: path.join(scratch, "index"),
    GIT_LITERAL_PATHSPECS: "1",
    ...author && {
      GIT_AUTHOR_NAME: author.name,
      GIT_AUTHOR_EMAIL: author.email,
      GIT_COMMITTER_NAME: author.name,
      GIT_COMMITTER_EMAIL: author.email
    }
  };
  const run = (args, input) => gitOrThrow(top, args, { env, input }).trimEnd();
  try {
    fs.writeFileSync(path.join(scratch, reportName), report);
    const files = [...evidence, [reportName, path.join(scratch, reportName)]];
    const sources = files.map(([, file]) => `${file}
`).join("");
    const blobs = run(["hash-object", "-w", "--no-filters", "--stdin-paths"], sources).split("\n");
    run(["read-tree", parent]);
    const earlier = run(["ls-files", "-z", "--", folder]).split("\0").filter(isCommittedProof);
    const entries = [
      // The mode 0 removes an entry.
      ...earlier.map((name) => `0 ${"0".repeat(parent.length)}	${name}\0`),
      ...files.map(([name], index) => `100644 ${blobs[index]}	${folder}/${name}\0`)
    ];
    run(["update-index", "-z", "--index-info"], entries.join(""));
    return run(["commit-tree", "-p", parent, run(["write-tree"])], message);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

// src/git/work-tree.ts
import fs2 from "node:fs";
import os2 from "node:os";
import path2 from "node:path";
var WorkTree = class {
  top;
  root;
  /** `purpose` completes "… needs a git repository". */
  constructor(folder, purpose) {
    const { output, failure } = runGit(folder, ["rev-parse", "--show-toplevel"], { env: { LC_ALL: "C" } });
    if (failure && !failure.includes("not a git repository"))
      throw InputError.at({}, `${purpose} needs git, which failed in ${folder}: ${failure}.`);
    const top = output?.trim();
    if (!top || !commitOf(top))
      throw InputError.at(
        {},
        `${purpose} needs a git repository with a commit. Run "git init", and commit the project.`
      );
    this.top = top;
    this.root = fs2.realpathSync(folder);
  }
  get head() {
    return commitOf(this.top) ?? "";
  }
  get branch() {
    return git(this.top, "branch", "--show-current")?.trim() ?? "";
  }
  /** A folder inside .git, which is this work tree's own and which no clean or stash touches. */
  privateFolder(name) {
    return path2.resolve(this.top, git(this.top, "rev-parse", "--git-path", name)?.trim() ?? name);
  }
  nameOf(file) {
    const real = (name) => fs2.existsSync(name) ? fs2.realpathSync(name) : path2.join(real(path2.dirname(name)), path2.basename(name));
    return path2.relative(this.root, real(path2.resolve(file))).replaceAll(path2.sep, "/");
  }
  /** Tracked or not, but not ignored. */
  files() {
    return this.#list("ls-files", "--cached", "--others", "--exclude-standard", "-z");
  }
  untracked() {
    return this.#list("ls-files", "--others", "--exclude-standard", "-z");
  }
  /** What git ignores, such as dependencies and builds. A folder stands for all that is in it. */
  ignored() {
    return this.#list("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z");
  }
  /** Edited or deleted since a commit that had them. */
  editedSince(commit) {
    return this.#list("diff", "--name-only", "--no-renames", "--diff-filter=a", "-z", commit, "--");
  }
  /** Added, edited or deleted since a commit, whether or not that is committed. */
  changedSince(commit) {
    return [...this.#list("diff", "--name-only", "--no-renames", "-z", commit, "--"), ...this.untracked()];
  }
  /** The files of a commit that have this text in them. */
  mentioning(text, commit) {
    const listing = git(this.root, "grep", "-l", "-I", "-F", "-z", "-e", text, commit) ?? "";
    return listing.split("\0").flatMap((entry) => entry.slice(commit.length + 1) || []);
  }
  descendsFrom(commit) {
    return git(this.top, "merge-base", "--is-ancestor", commit, "HEAD") !== void 0;
  }
  /** Where the checked-out work left `ref`. */
  forkPoint(ref) {
    const commit = commitOf(this.top, ref);
    const isParent = commit && git(this.top, "cat-file", "commit", "HEAD")?.split("\n\n")[0]?.includes(`
parent ${commit}`);
    const fork = isParent ? commit : commit && git(this.top, "merge-base", commit, "HEAD")?.trim();
    if (fork) return fork;
    const advice = isShallow(this.top) ? 'This is a shallow clone. Run "git fetch --unshallow", or check out with "fetch-depth: 0".' : 'Check the name, or fetch it with "git fetch origin".';
    throw InputError.at(
      {},
      `The base "${ref}" ${commit ? "shares no history with HEAD" : "is not in this repository"}. ${advice}`
    );
  }
  /** Checks a commit out elsewhere. Gives the folder there that stands for this one. */
  checkOut(commit) {
    const parent = fs2.realpathSync(fs2.mkdtempSync(path2.join(os2.tmpdir(), "proofgate-base-")));
    fs2.chmodSync(parent, 493);
    const top = path2.join(parent, path2.basename(this.top));
    const remove = () => {
      git(this.top, "worktree", "remove", "--force", top);
      fs2.rmSync(parent, { recursive: true, force: true });
    };
    const { failure } = runGit(this.top, [
      "-c",
      "core.hooksPath=/dev/null",
      "worktree",
      "add",
      "--detach",
      top,
      commit
    ]);
    if (failure) {
      remove();
      throw new BlockedError("git", `The base commit could not be checked out: ${failure}.`);
    }
    return { root: path2.resolve(top, path2.relative(this.top, this.root)), remove };
  }
  #list(...args) {
    return gitOrThrow(this.top, args).split("\0").filter((name) => name !== "" && !/(^|\/)\.proofgate\//.test(name) && !isCommittedProof(name)).map((name) => path2.relative(this.root, path2.join(this.top, name)).replaceAll(path2.sep, "/"));
  }
};

export {
  isCommittedProof,
  commitProofCopy,
  WorkTree
};
