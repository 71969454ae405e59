/** A work tree of our own, which can be made into any commit with any of the change's hunks on top. */

import fs from 'node:fs';
import path from 'node:path';
import { type Config, loadConfig } from '../../config/load.ts';
import { BlockedError } from '../../core/errors.ts';
import { git } from '../../git/git.ts';
import { type Hunk, hunksOf, movesSince } from '../../git/hunks.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import { isTestCode } from '../../spec/change/contract.ts';
import { resetting } from '../compare/contenders.ts';
import { DataFiles } from '../compare/data-files.ts';
import { appOf, hasSameLockfiles, withDependencies } from '../verify/base/checkout.ts';

/** They take long to put there, and no trial changes them. */
const kept = ['node_modules', '.venv', 'venv', 'vendor'];

const linesOf = (file: string) => fs.readFileSync(file, 'latin1').split(/(?<=\n)/);

export class TrialTree {
  readonly remove: () => void;
  readonly #user: WorkTree;
  readonly #head: Config;
  readonly #root: string;
  readonly #areLockfilesSame: boolean;
  readonly #changed = new Map<string, string[]>();

  constructor(user: WorkTree, base: string, head: Config) {
    this.#user = user;
    this.#head = head;
    ({ root: this.#root, remove: this.remove } = user.checkOut(base));
    this.#areLockfilesSame = hasSameLockfiles(this.#changedSince(base));
  }

  /** The tests are what asks, so they are the head's in every trial and have no hunks. */
  hunksSince(commit: string): Hunk[] {
    const product = this.#changedSince(commit).filter((name) => !isTestCode(name));
    const moves = new Map(
      [...movesSince(this.#user, commit)].filter((names) => names.every((name) => product.includes(name))),
    );
    const hunks = product.flatMap((name) => hunksOf(this.#user, commit, name, moves.get(name)));
    const moved = new Set(hunks.map(({ formerName }) => formerName));
    return hunks.filter(({ name }) => !moved.has(name));
  }

  /** Gives the config by which that version starts. */
  become(commit: string, hunks: Hunk[]): Config {
    this.#git('-c', 'core.hooksPath=/dev/null', 'checkout', '--force', '--detach', commit);
    this.#git('clean', '-ffdx', ...kept.flatMap((name) => ['-e', name]));
    fs.mkdirSync(this.#root, { recursive: true });
    for (const name of this.#changedSince(commit).filter(isTestCode)) this.#takeWhole(name);
    for (const [name, own] of Map.groupBy(hunks, (hunk) => hunk.name)) this.#apply(name, own);

    const file = path.join(this.#root, path.basename(this.#head.file));
    const own = appOf(fs.existsSync(file) ? loadConfig(file) : this.#head);
    const config = { ...this.#head, ...own, root: this.#root };
    return resetting(withDependencies(config, this.#user.root, this.#user, this.#areLockfilesSame));
  }

  #changedSince(commit: string): string[] {
    const list = () => {
      const leftOver = this.#user
        .untracked()
        .filter((name) => DataFiles.isLeftOver(name) || /(^|\/)node_modules(\/|$)/.test(name));
      return [...new Set(this.#user.changedSince(commit)).difference(new Set(leftOver))].sort();
    };
    const names = this.#changed.get(commit) ?? list();
    this.#changed.set(commit, names);
    return names;
  }

  #apply(name: string, hunks: Hunk[]): void {
    const formerName = hunks[0]?.formerName;
    const isWhole = hunks.some(({ before }) => !before);
    if (isWhole && !formerName) {
      this.#takeWhole(name);
      return;
    }
    // An edit to a file that was moved can be tried where the file used to be.
    const file = path.resolve(this.#root, formerName ?? name);
    const [lines, edited] = [linesOf(file), linesOf(path.resolve(this.#user.root, name))];
    for (const { before, after } of hunks.toSorted((a, b) => (b.before?.start ?? 0) - (a.before?.start ?? 0))) {
      if (!before) continue;
      const added = edited.slice(after.start - 1, after.start - 1 + after.length);
      lines.splice(before.length > 0 ? before.start - 1 : before.start, before.length, added.join(''));
    }
    fs.writeFileSync(file, lines.join(''), 'latin1');
    if (!isWhole) return;
    const moved = path.resolve(this.#root, name);
    fs.mkdirSync(path.dirname(moved), { recursive: true });
    fs.renameSync(file, moved);
  }

  #takeWhole(name: string): void {
    const [from, to] = [path.resolve(this.#user.root, name), path.resolve(this.#root, name)];
    fs.rmSync(to, { recursive: true, force: true });
    if (fs.lstatSync(from, { throwIfNoEntry: false })) fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  }

  #git(...args: string[]): void {
    const top = path.resolve(this.#root, path.relative(this.#user.root, this.#user.top));
    // Named outright, since in a git hook the environment points at the user's own tree.
    if (git(top, `--git-dir=${top}/.git`, `--work-tree=${top}`, ...args) === undefined)
      throw new BlockedError('git', `"git ${args.join(' ')}" failed in a temporary work tree.`);
  }
}
