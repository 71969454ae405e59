import {
  isTestFile
} from "./spec-change-contract.js";
import {
  BlockedError
} from "./core-errors.js";

// src/flows/verify/base/checkout.ts
import fs2 from "node:fs";
import path2 from "node:path";

// src/flows/compare/data-files.ts
import fs from "node:fs";
import path from "node:path";
var database = /\.(db|sqlite3?)(-wal|-shm|-journal)?$/;
var otherData = /\.(json|jsonl|ndjson|csv|txt|log)$/;
var notData = /^(\..*|node_modules|venv|vendor|dist|build|target)$/;
var DataFiles = class {
  #root;
  #first;
  constructor(root) {
    this.#root = root;
  }
  /** Whether a file that git does not track is likely what a run left behind. */
  static isLeftOver(name) {
    return database.test(name) || /(^|\/)(data|db|store|state)(\/[^/]+)?\.(json|jsonl|ndjson)$/.test(name);
  }
  remember() {
    this.#first ??= new Map(this.#list().map((file) => [file, fs.readFileSync(file)]));
  }
  restore() {
    const first = this.#first;
    if (!first) return;
    for (const file of this.#list().filter((one) => !first.has(one))) fs.rmSync(file);
    for (const [file, content] of first)
      if (!fs.existsSync(file) || !fs.readFileSync(file).equals(content)) fs.writeFileSync(file, content);
  }
  /** It follows no link, so it never leaves the checkout. */
  #list(folder = this.#root) {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return notData.test(entry.name) ? [] : this.#list(file);
      return entry.isFile() && (database.test(entry.name) || otherData.test(entry.name)) ? [file] : [];
    });
  }
};

// src/flows/verify/base/checkout.ts
var nodeLockfile = /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
var installsForNode = /^(npm (ci|i|install)|pnpm (i|install)|yarn( install)?|bun install)( --?[\w=-]+)*$/;
function baseConfig(base, head, url) {
  const own = appOf(base.config ?? head);
  const { app } = own;
  if (url !== void 0 || app.url !== void 0 && app.start === void 0)
    throw new BlockedError("config", "The app is not started by proofgate, so there is no way to start its base.");
  fs2.mkdirSync(base.root, { recursive: true });
  const specs = Object.values(base.specFiles()).flat();
  const isBrought = (file) => fs2.existsSync(file) && !specs.includes(file);
  for (const name of base.changed.filter((one) => isTestFile(one) && isBrought(path2.resolve(head.root, one))))
    fs2.cpSync(path2.resolve(head.root, name), path2.resolve(base.root, name), { recursive: true });
  const { precondition } = base.config ?? {};
  const vars = { ...base.config?.vars, ...head.vars };
  const config = { ...head, ...own, precondition, root: base.root, vars };
  return withDependencies(config, head.root, base.tree, hasSameLockfiles(base.changed));
}
function appOf({ app, services, database: database2, inbox, locate }) {
  return { app, services, database: database2, inbox, locate };
}
var hasSameLockfiles = (changed) => !changed.some((name) => nodeLockfile.test(name));
function copyOfChange({ tree }, head) {
  const { root, remove } = tree.checkOut(tree.head);
  const untracked = new Set(tree.untracked());
  for (const name of tree.changedSince(tree.head)) {
    const [own, copied] = [path2.resolve(head.root, name), path2.resolve(root, name)];
    if (!fs2.lstatSync(own, { throwIfNoEntry: false })) fs2.rmSync(copied, { force: true });
    else if (!untracked.has(name) || !DataFiles.isLeftOver(name))
      fs2.cpSync(own, copied, { recursive: true, verbatimSymlinks: true });
  }
  return { config: withDependencies({ ...head, root }, head.root, tree, true), remove };
}
function withDependencies(config, own, tree, areLockfilesSame) {
  const { root, app } = config;
  const untracked = tree.ignored().filter((name) => !fs2.existsSync(path2.resolve(root, name)));
  const bring = (name, how) => {
    const [from, to] = [path2.resolve(own, name), path2.resolve(root, name)];
    if (!fs2.existsSync(from) || fs2.existsSync(to) || !fs2.existsSync(path2.dirname(to))) return;
    if (how === "link") fs2.symlinkSync(from, to);
    else
      fs2.cpSync(fs2.realpathSync(from), to, {
        recursive: true,
        verbatimSymlinks: true,
        mode: fs2.constants.COPYFILE_FICLONE
      });
  };
  for (const name of untracked.filter((one) => /(^|\/)\.env(\.[\w.]+)?$/.test(one))) bring(name, "copy");
  linkOuterModules(root, tree);
  const modules = [
    .../* @__PURE__ */ new Set(["node_modules", ...untracked.filter((name) => /(^|\/)node_modules$/.test(name))])
  ].filter((name) => fs2.existsSync(path2.resolve(own, name)));
  if (!app.setup) {
    const how = modules.some((name) => linksToWorkspace(path2.resolve(own, name))) ? "copy" : "link";
    for (const name of modules) bring(name, how);
    for (const name of [".venv", "venv", "vendor"]) bring(name, "link");
    return config;
  }
  const commands = app.setup.split("&&").map((command) => command.trim());
  const isLocked = areLockfilesSame && tree.files().some((name) => nodeLockfile.test(name));
  const installs = commands.some((command) => installsForNode.test(command));
  if (modules.length === 0 || installs && !isLocked) return config;
  for (const name of modules) bring(name, "copy");
  if (!installs) return config;
  const rest = commands.filter((command) => !installsForNode.test(command));
  return { ...config, app: { ...app, setup: rest.join(" && ") || void 0 } };
}
function linkOuterModules(root, tree) {
  const link = path2.resolve(root, path2.relative(tree.root, tree.top), "../node_modules");
  for (let folder = tree.top; folder !== path2.dirname(folder) && !fs2.existsSync(link); ) {
    folder = path2.dirname(folder);
    const modules = path2.join(folder, "node_modules");
    if (fs2.existsSync(modules)) fs2.symlinkSync(modules, link);
  }
}
function linksToWorkspace(modules) {
  const entriesIn = (folder) => fs2.readdirSync(folder, { withFileTypes: true });
  const packages = entriesIn(modules).flatMap(
    (entry) => entry.name.startsWith("@") && entry.isDirectory() ? entriesIn(path2.join(modules, entry.name)) : [entry]
  );
  return packages.some(
    (entry) => entry.isSymbolicLink() && !/node_modules|\.pnpm/.test(fs2.readlinkSync(path2.join(entry.parentPath, entry.name)))
  );
}

export {
  DataFiles,
  baseConfig,
  appOf,
  hasSameLockfiles,
  copyOfChange,
  withDependencies
};
