import {
  contentOf
} from "./flows-contract-acceptance-files.js";
import {
  isTestFile,
  matchesPath
} from "./spec-change-contract.js";
import {
  commitOf,
  git,
  topOf
} from "./git-git.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";

// src/git/work-tree.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var WorkTree = class {
  top;
  root;
  /** `purpose` completes "… needs a git repository". */
  constructor(folder, purpose) {
    const top = topOf(folder);
    if (!top || !commitOf(top))
      throw InputError.at(
        {},
        `${purpose} needs a git repository with a commit. Run "git init", and commit the project.`
      );
    this.top = top;
    this.root = fs.realpathSync(folder);
  }
  get head() {
    return commitOf(this.top) ?? "";
  }
  get branch() {
    return git(this.top, "branch", "--show-current")?.trim() ?? "";
  }
  /** A folder inside .git, which is this work tree's own and which no clean or stash touches. */
  privateFolder(name) {
    return path.resolve(this.top, git(this.top, "rev-parse", "--git-path", name)?.trim() ?? name);
  }
  nameOf(file) {
    const real = (name) => fs.existsSync(name) ? fs.realpathSync(name) : path.join(real(path.dirname(name)), path.basename(name));
    return path.relative(this.root, real(path.resolve(file))).replaceAll(path.sep, "/");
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
    const isShallow = git(this.top, "rev-parse", "--is-shallow-repository")?.trim() === "true";
    const advice = isShallow ? 'This is a shallow clone. Run "git fetch --unshallow", or check out with "fetch-depth: 0".' : 'Check the name, or fetch it with "git fetch origin".';
    throw InputError.at(
      {},
      `The base "${ref}" ${commit ? "shares no history with HEAD" : "is not in this repository"}. ${advice}`
    );
  }
  /** Checks a commit out elsewhere. Gives the folder there that stands for this one. */
  checkOut(commit) {
    const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-base-")));
    fs.chmodSync(parent, 493);
    const top = path.join(parent, path.basename(this.top));
    const remove = () => {
      git(this.top, "worktree", "remove", "--force", top);
      fs.rmSync(parent, { recursive: true, force: true });
    };
    if (git(this.top, "-c", "core.hooksPath=/dev/null", "worktree", "add", "--detach", top, commit) === void 0) {
      remove();
      throw new BlockedError(
        "git",
        `The base commit could not be checked out. Try "git worktree add --detach ../base ${commit}" to see why.`
      );
    }
    return { root: path.resolve(top, path.relative(this.top, this.root)), remove };
  }
  #list(...args) {
    const listing = git(this.top, ...args);
    if (listing === void 0) throw new BlockedError("git", `"git ${args.join(" ")}" failed in ${this.top}.`);
    return listing.split("\0").filter((name) => name !== "" && !/(^|\/)\.proofgate\//.test(name)).map((name) => path.relative(this.root, path.join(this.top, name)).replaceAll(path.sep, "/"));
  }
};

// src/flows/contract/contract-files.ts
import path3 from "node:path";
import { createTwoFilesPatch } from "./vendor/diff.js";

// src/memory/contract-lock.ts
import { hash } from "node:crypto";
import fs2 from "node:fs";
import path2 from "node:path";
import * as z from "./vendor/zod.js";
var tests = z.object({
  runner: z.string(),
  passed: z.int(),
  failed: z.int(),
  skipped: z.int(),
  rough: z.boolean().optional()
});
var schema = z.object({
  format: z.literal(1),
  spec: z.string(),
  /** The folder of the config, from the top of the repository. */
  folder: z.string(),
  commit: z.string(),
  at: z.string(),
  /** Null for a file that must stay absent. The text is kept to show a diff. */
  files: z.record(z.string(), z.object({ hash: z.string(), text: z.string().optional() }).nullable()),
  outOfBounds: z.array(z.string()),
  /** Untracked files that runs of the acceptance leave behind. */
  leftovers: z.array(z.string()),
  criteria: z.array(
    z.object({ id: z.string(), title: z.string(), was: z.enum(["red", "green"]), tests: z.array(tests.nullable()) })
  ),
  maxAttempts: z.int(),
  /** The repairs that failed. */
  attempts: z.array(z.object({ at: z.string(), commit: z.string(), log: z.string() })),
  green: z.object({ commit: z.string(), branch: z.string(), at: z.string() }).optional()
});
var maxKeptText = 2e5;
function lockedFile(text) {
  return text === void 0 ? null : { hash: hash("sha256", text), text: text.length <= maxKeptText ? text : void 0 };
}
var Locks = class {
  #store;
  #folder;
  constructor(store, folder) {
    this.#store = store;
    this.#folder = folder;
  }
  all() {
    const locks = fs2.globSync("*.lock.json", { cwd: this.#store }).map((name) => read(path2.join(this.#store, name)));
    return locks.filter(({ folder }) => folder === this.#folder);
  }
  of(spec) {
    return fs2.existsSync(this.#fileOf(spec)) ? read(this.#fileOf(spec)) : void 0;
  }
  save(lock) {
    const file = this.#fileOf(lock.spec);
    fs2.mkdirSync(this.#store, { recursive: true });
    fs2.writeFileSync(`${file}.part`, `${JSON.stringify({ ...lock, folder: this.#folder }, null, 2)}
`);
    fs2.renameSync(`${file}.part`, file);
  }
  remove(spec) {
    fs2.rmSync(this.#fileOf(spec), { force: true });
  }
  #fileOf(spec) {
    return path2.join(this.#store, `${hash("sha256", path2.posix.join(this.#folder, spec)).slice(0, 16)}.lock.json`);
  }
};
function read(file) {
  let data;
  try {
    data = JSON.parse(fs2.readFileSync(file, "utf8"));
    return schema.parse(data);
  } catch {
    const isNewer = Number(data?.format) > 1;
    const problem = isNewer ? "needs a newer proofgate" : "is corrupt. A person can delete it, and the contract then starts over";
    throw InputError.at({ file: displayPath(file) }, `This contract lock ${problem}.`);
  }
}

// src/flows/contract/contract-files.ts
var Contracts = class {
  config;
  tree;
  locks;
  store;
  constructor(config) {
    this.config = config;
    this.tree = new WorkTree(config.root, "A contract");
    this.store = this.tree.privateFolder("proofgate");
    this.locks = new Locks(this.store, path3.relative(this.tree.top, this.tree.root).replaceAll(path3.sep, "/"));
  }
  get configName() {
    return this.tree.nameOf(this.config.file);
  }
  /** Those that bind the work that is checked out. */
  active() {
    return this.locks.all().filter(({ commit, green }) => green ? green.branch === this.tree.branch : this.tree.descendsFrom(commit));
  }
  isProduct(name) {
    const { product } = this.config.contract;
    if (product.length) return product.some((pattern) => matchesPath(name, pattern));
    const isAside = /\.(md|feature)$|(^|\/)(docs?|\.proofgate|\.claude)\/|(^|\/)\.gitignore$/.test(name);
    return !isAside && !isTestFile(name) && name !== this.configName;
  }
  /** A diff for each locked file that is no longer as it was. */
  edits({ files }) {
    return Object.entries(files).flatMap(([name, locked]) => {
      const text = contentOf(this.tree.root, name);
      if (lockedFile(text)?.hash === locked?.hash) return [];
      if (locked && locked.text === void 0) return [`${name} has changed, and is too long to show.`];
      const patch = createTwoFilesPatch(
        `${name} (at red)`,
        `${name} (${text === void 0 ? "deleted" : "now"})`,
        locked?.text ?? "",
        text ?? ""
      );
      return [patch.replace(/^=+\n/, "").trimEnd()];
    });
  }
  uncommitted({ leftovers }) {
    const spare = new Set(this.tree.untracked().filter((name) => leftovers.includes(name)));
    return this.tree.changedSince("HEAD").filter((name) => !spare.has(name));
  }
  statusOf(lock) {
    if (!lock) return "none";
    if (this.edits(lock).length) return "changed";
    if (lock.attempts.length >= lock.maxAttempts) return "escalated";
    const isCurrent = lock.green?.commit === this.tree.head && this.uncommitted(lock).length === 0;
    return isCurrent ? "green" : "red";
  }
};
function outOfBounds(tree, spec, patterns, files) {
  const starts = [tree.root, tree.top, path3.dirname(path3.resolve(tree.root, spec))];
  return files.filter((file) => {
    const names = starts.map((start) => path3.relative(start, path3.resolve(tree.root, file)).replaceAll(path3.sep, "/"));
    return file !== spec && names.some((name) => patterns.some((pattern) => matchesPath(name, pattern)));
  });
}

export {
  WorkTree,
  lockedFile,
  Contracts,
  outOfBounds
};
