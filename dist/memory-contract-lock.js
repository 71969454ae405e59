import {
  contentOf
} from "./flows-contract-acceptance-files.js";
import {
  WorkTree
} from "./git-work-tree.js";
import {
  isTestFile,
  matchesPath
} from "./spec-change-contract.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/contract/contract-files.ts
import path2 from "node:path";
import { createTwoFilesPatch } from "./vendor/diff.js";

// src/memory/contract-lock.ts
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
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
    const locks = fs.globSync("*.lock.json", { cwd: this.#store }).map((name) => read(path.join(this.#store, name)));
    return locks.filter(({ folder }) => folder === this.#folder);
  }
  of(spec) {
    return fs.existsSync(this.#fileOf(spec)) ? read(this.#fileOf(spec)) : void 0;
  }
  save(lock) {
    const file = this.#fileOf(lock.spec);
    fs.mkdirSync(this.#store, { recursive: true });
    fs.writeFileSync(`${file}.part`, `${JSON.stringify({ ...lock, folder: this.#folder }, null, 2)}
`);
    fs.renameSync(`${file}.part`, file);
  }
  remove(spec) {
    fs.rmSync(this.#fileOf(spec), { force: true });
  }
  #fileOf(spec) {
    return path.join(this.#store, `${hash("sha256", path.posix.join(this.#folder, spec)).slice(0, 16)}.lock.json`);
  }
};
function read(file) {
  let data;
  try {
    data = JSON.parse(fs.readFileSync(file, "utf8"));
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
    this.locks = new Locks(this.store, path2.relative(this.tree.top, this.tree.root).replaceAll(path2.sep, "/"));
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
  const starts = [tree.root, tree.top, path2.dirname(path2.resolve(tree.root, spec))];
  return files.filter((file) => {
    const names = starts.map((start) => path2.relative(start, path2.resolve(tree.root, file)).replaceAll(path2.sep, "/"));
    return file !== spec && names.some((name) => patterns.some((pattern) => matchesPath(name, pattern)));
  });
}

export {
  lockedFile,
  Contracts,
  outOfBounds
};
