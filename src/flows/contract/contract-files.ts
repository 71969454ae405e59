/** A project's contracts: what they lock, and where each stands. Nothing here runs an app. */
import path from 'node:path';
import { createTwoFilesPatch } from 'diff';
import type { Config } from '../../config/load.ts';
import { WorkTree } from '../../git/work-tree.ts';
import { type Lock, Locks, lockedFile } from '../../memory/contract-lock.ts';
import { isTestFile, matchesPath } from '../../spec/change/contract.ts';
import { contentOf } from './acceptance-files.ts';

export type ContractStatus = 'none' | 'red' | 'changed' | 'escalated' | 'green';

export class Contracts {
  readonly config: Config;
  readonly tree: WorkTree;
  readonly locks: Locks;
  readonly store: string;

  constructor(config: Config) {
    this.config = config;
    this.tree = new WorkTree(config.root, 'A contract');
    this.store = this.tree.privateFolder('proofgate');
    this.locks = new Locks(this.store, path.relative(this.tree.top, this.tree.root).replaceAll(path.sep, '/'));
  }

  get configName(): string {
    return this.tree.nameOf(this.config.file);
  }

  /** Those that bind the work that is checked out. */
  active(): Lock[] {
    return this.locks
      .all()
      .filter(({ commit, green }) => (green ? green.branch === this.tree.branch : this.tree.descendsFrom(commit)));
  }

  isProduct(name: string): boolean {
    const { product } = this.config.contract;
    if (product.length) return product.some((pattern) => matchesPath(name, pattern));
    const isAside = /\.(md|feature)$|(^|\/)(docs?|\.proofgate|\.claude)\/|(^|\/)\.gitignore$/.test(name);
    return !isAside && !isTestFile(name) && name !== this.configName;
  }

  /** A diff for each locked file that is no longer as it was. */
  edits({ files }: Lock): string[] {
    return Object.entries(files).flatMap(([name, locked]) => {
      const text = contentOf(this.tree.root, name);
      if (lockedFile(text)?.hash === locked?.hash) return [];
      if (locked && locked.text === undefined) return [`${name} has changed, and is too long to show.`];
      const patch = createTwoFilesPatch(
        `${name} (at red)`,
        `${name} (${text === undefined ? 'deleted' : 'now'})`,
        locked?.text ?? '',
        text ?? '',
      );
      return [patch.replace(/^=+\n/, '').trimEnd()];
    });
  }

  uncommitted({ leftovers }: Pick<Lock, 'leftovers'>): string[] {
    const spare = new Set(this.tree.untracked().filter((name) => leftovers.includes(name)));
    return this.tree.changedSince('HEAD').filter((name) => !spare.has(name));
  }

  statusOf(lock: Lock | undefined): ContractStatus {
    if (!lock) return 'none';
    if (this.edits(lock).length) return 'changed';
    if (lock.attempts.length >= lock.maxAttempts) return 'escalated';
    const isCurrent = lock.green?.commit === this.tree.head && this.uncommitted(lock).length === 0;
    return isCurrent ? 'green' : 'red';
  }
}

/** A spec may give a path from its own folder, the config's or the top of the repository. */
export function outOfBounds(tree: WorkTree, spec: string, patterns: string[], files: string[]): string[] {
  const starts = [tree.root, tree.top, path.dirname(path.resolve(tree.root, spec))];
  return files.filter((file) => {
    const names = starts.map((start) => path.relative(start, path.resolve(tree.root, file)).replaceAll(path.sep, '/'));
    return file !== spec && names.some((name) => patterns.some((pattern) => matchesPath(name, pattern)));
  });
}
