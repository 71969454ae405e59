import {
  isTestFile
} from "./spec-change-contract.js";
import {
  BlockedError
} from "./core-errors.js";

// src/flows/verify/checkout.ts
import fs from "node:fs";
import path from "node:path";
var nodeLockfile = /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
var installsForNode = /^(npm (ci|i|install)|pnpm (i|install)|yarn( install)?|bun install)( --?[\w=-]+)*$/;
function baseConfig(base, head, url) {
  const { app, services, database, inbox, locate } = base.config ?? head;
  if (url !== void 0 || app.url !== void 0 && app.start === void 0)
    throw new BlockedError("config", "The app is not started by proofgate, so there is no way to start its base.");
  fs.mkdirSync(base.root, { recursive: true });
  for (const name of base.changed.filter((one) => isTestFile(one) && fs.existsSync(path.resolve(head.root, one))))
    fs.cpSync(path.resolve(head.root, name), path.resolve(base.root, name), { recursive: true });
  const { precondition } = base.config ?? {};
  const vars = { ...base.config?.vars, ...head.vars };
  const config = { ...head, app, services, database, inbox, locate, precondition, root: base.root, vars };
  return withDependencies(config, head.root, base.tree, !base.changed.some((name) => nodeLockfile.test(name)));
}
function withDependencies(config, own, tree, hasSameLockfiles) {
  const { root, app } = config;
  const untracked = tree.ignored().filter((name) => !fs.existsSync(path.resolve(root, name)));
  const bring = (name, how) => {
    const [from, to] = [path.resolve(own, name), path.resolve(root, name)];
    if (!fs.existsSync(from) || fs.existsSync(to) || !fs.existsSync(path.dirname(to))) return;
    if (how === "link") fs.symlinkSync(from, to);
    else
      fs.cpSync(fs.realpathSync(from), to, {
        recursive: true,
        verbatimSymlinks: true,
        mode: fs.constants.COPYFILE_FICLONE
      });
  };
  for (const name of untracked.filter((one) => /(^|\/)\.env(\.[\w.]+)?$/.test(one))) bring(name, "copy");
  linkOuterModules(root, tree);
  const modules = [
    .../* @__PURE__ */ new Set(["node_modules", ...untracked.filter((name) => /(^|\/)node_modules$/.test(name))])
  ].filter((name) => fs.existsSync(path.resolve(own, name)));
  if (!app.setup) {
    const how = modules.some((name) => linksToWorkspace(path.resolve(own, name))) ? "copy" : "link";
    for (const name of modules) bring(name, how);
    for (const name of [".venv", "venv", "vendor"]) bring(name, "link");
    return config;
  }
  const commands = app.setup.split("&&").map((command) => command.trim());
  const isLocked = hasSameLockfiles && tree.files().some((name) => nodeLockfile.test(name));
  if (!isLocked || modules.length === 0 || !commands.some((command) => installsForNode.test(command))) return config;
  for (const name of modules) bring(name, "copy");
  const rest = commands.filter((command) => !installsForNode.test(command));
  return { ...config, app: { ...app, setup: rest.join(" && ") || void 0 } };
}
function linkOuterModules(root, tree) {
  const link = path.resolve(root, path.relative(tree.root, tree.top), "../node_modules");
  for (let folder = tree.top; folder !== path.dirname(folder) && !fs.existsSync(link); ) {
    folder = path.dirname(folder);
    const modules = path.join(folder, "node_modules");
    if (fs.existsSync(modules)) fs.symlinkSync(modules, link);
  }
}
function linksToWorkspace(modules) {
  const entriesIn = (folder) => fs.readdirSync(folder, { withFileTypes: true });
  const packages = entriesIn(modules).flatMap(
    (entry) => entry.name.startsWith("@") && entry.isDirectory() ? entriesIn(path.join(modules, entry.name)) : [entry]
  );
  return packages.some(
    (entry) => entry.isSymbolicLink() && !/node_modules|\.pnpm/.test(fs.readlinkSync(path.join(entry.parentPath, entry.name)))
  );
}

export {
  baseConfig,
  withDependencies
};
