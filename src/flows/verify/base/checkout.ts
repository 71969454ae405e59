/** Makes another checkout of the project ready to start. */

import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../../config/load.ts';
import { BlockedError } from '../../../core/errors.ts';
import type { WorkTree } from '../../../git/work-tree.ts';
import { isTestFile } from '../../../spec/change/contract.ts';
import { DataFiles } from '../../compare/data-files.ts';
import type { Base } from './base.ts';

const nodeLockfile = /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
const installsForNode = /^(npm (ci|i|install)|pnpm (i|install)|yarn( install)?|bun install)( --?[\w=-]+)*$/;

/** The base's app, started as the base starts it, with the change's tests and commands to put to it. */
export function baseConfig(base: Base, head: Config, url: string | undefined): Config {
  const own = appOf(base.config ?? head);
  const { app } = own;
  if (url !== undefined || (app.url !== undefined && app.start === undefined))
    throw new BlockedError('config', 'The app is not started by proofgate, so there is no way to start its base.');
  fs.mkdirSync(base.root, { recursive: true });
  // The base's own specs stay, since they are what tells a new scenario from an old one.
  const specs = Object.values(base.specFiles()).flat();
  const isBrought = (file: string) => fs.existsSync(file) && !specs.includes(file);
  for (const name of base.changed.filter((one) => isTestFile(one) && isBrought(path.resolve(head.root, one))))
    fs.cpSync(path.resolve(head.root, name), path.resolve(base.root, name), { recursive: true });
  const { precondition } = base.config ?? {};
  const vars = { ...base.config?.vars, ...head.vars };
  const config = { ...head, ...own, precondition, root: base.root, vars };
  return withDependencies(config, head.root, base.tree, hasSameLockfiles(base.changed));
}

/** The settings that say how one version of the app is started. */
export function appOf({ app, services, database, inbox, locate }: Config) {
  return { app, services, database, inbox, locate };
}

export const hasSameLockfiles = (changed: string[]) => !changed.some((name) => nodeLockfile.test(name));

/** A checkout with the work that is not yet committed, and with none of what git ignores. */
export function copyOfChange({ tree }: Base, head: Config): { config: Config; remove(): void } {
  const { root, remove } = tree.checkOut(tree.head);
  const untracked = new Set(tree.untracked());
  for (const name of tree.changedSince(tree.head)) {
    const [own, copied] = [path.resolve(head.root, name), path.resolve(root, name)];
    if (!fs.lstatSync(own, { throwIfNoEntry: false })) fs.rmSync(copied, { force: true });
    else if (!untracked.has(name) || !DataFiles.isLeftOver(name))
      fs.cpSync(own, copied, { recursive: true, verbatimSymlinks: true });
  }
  return { config: withDependencies({ ...head, root }, head.root, tree, true), remove };
}

/** Gives a checkout the dependencies and env files of the user's own, and a set-up that does not install them again. */
export function withDependencies(config: Config, own: string, tree: WorkTree, areLockfilesSame: boolean): Config {
  const { root, app } = config;
  const untracked = tree.ignored().filter((name) => !fs.existsSync(path.resolve(root, name)));
  const bring = (name: string, how: 'copy' | 'link') => {
    const [from, to] = [path.resolve(own, name), path.resolve(root, name)];
    if (!fs.existsSync(from) || fs.existsSync(to) || !fs.existsSync(path.dirname(to))) return;
    if (how === 'link') fs.symlinkSync(from, to);
    else
      fs.cpSync(fs.realpathSync(from), to, {
        recursive: true,
        verbatimSymlinks: true,
        mode: fs.constants.COPYFILE_FICLONE,
      });
  };
  for (const name of untracked.filter((one) => /(^|\/)\.env(\.[\w.]+)?$/.test(one))) bring(name, 'copy');

  linkOuterModules(root, tree);
  const modules = [
    ...new Set(['node_modules', ...untracked.filter((name) => /(^|\/)node_modules$/.test(name))]),
  ].filter((name) => fs.existsSync(path.resolve(own, name)));
  if (!app.setup) {
    // An earlier step installed them. The links of a workspace would lead back to the change's own packages.
    const how = modules.some((name) => linksToWorkspace(path.resolve(own, name))) ? 'copy' : 'link';
    for (const name of modules) bring(name, how);
    for (const name of ['.venv', 'venv', 'vendor']) bring(name, 'link');
    return config;
  }
  const commands = app.setup.split('&&').map((command) => command.trim());
  const isLocked = areLockfilesSame && tree.files().some((name) => nodeLockfile.test(name));
  // A set-up that only builds rests on an earlier step too.
  const installs = commands.some((command) => installsForNode.test(command));
  if (modules.length === 0 || (installs && !isLocked)) return config;
  // The rest of the set-up may write to them, so they are copied.
  for (const name of modules) bring(name, 'copy');
  if (!installs) return config;
  const rest = commands.filter((command) => !installsForNode.test(command));
  return { ...config, app: { ...app, setup: rest.join(' && ') || undefined } };
}

/** Node also looks in the folders above the repository, and a checkout has only a temporary one there. */
function linkOuterModules(root: string, tree: WorkTree): void {
  const link = path.resolve(root, path.relative(tree.root, tree.top), '../node_modules');
  for (let folder = tree.top; folder !== path.dirname(folder) && !fs.existsSync(link); ) {
    folder = path.dirname(folder);
    const modules = path.join(folder, 'node_modules');
    if (fs.existsSync(modules)) fs.symlinkSync(modules, link);
  }
}

function linksToWorkspace(modules: string): boolean {
  const entriesIn = (folder: string) => fs.readdirSync(folder, { withFileTypes: true });
  const packages = entriesIn(modules).flatMap((entry) =>
    entry.name.startsWith('@') && entry.isDirectory() ? entriesIn(path.join(modules, entry.name)) : [entry],
  );
  return packages.some(
    (entry) =>
      entry.isSymbolicLink() && !/node_modules|\.pnpm/.test(fs.readlinkSync(path.join(entry.parentPath, entry.name))),
  );
}
