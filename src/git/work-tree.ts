/** A git checkout, as seen from the folder of a config. Paths are relative to that folder, and may start with "..". */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { BlockedError, InputError } from '../core/errors.ts';
import { isCommittedProof } from './committed-proof.ts';
import { commitOf, git, gitOrThrow, isShallow, runGit } from './git.ts';

export class WorkTree {
  readonly top: string;
  readonly root: string;

  /** `purpose` completes "… needs a git repository". */
  constructor(folder: string, purpose: string) {
    const { output, failure } = runGit(folder, ['rev-parse', '--show-toplevel'], { env: { LC_ALL: 'C' } });
    if (failure && !failure.includes('not a git repository'))
      throw InputError.at({}, `${purpose} needs git, which failed in ${folder}: ${failure}.`);
    const top = output?.trim();
    if (!top || !commitOf(top))
      throw InputError.at(
        {},
        `${purpose} needs a git repository with a commit. Run "git init", and commit the project.`,
      );
    this.top = top;
    this.root = fs.realpathSync(folder);
  }

  get head(): string {
    return commitOf(this.top) ?? '';
  }

  get branch(): string {
    return git(this.top, 'branch', '--show-current')?.trim() ?? '';
  }

  /** A folder inside .git, which is this work tree's own and which no clean or stash touches. */
  privateFolder(name: string): string {
    return path.resolve(this.top, git(this.top, 'rev-parse', '--git-path', name)?.trim() ?? name);
  }

  nameOf(file: string): string {
    // The file may not exist yet, and its folder may be reached through a link.
    const real = (name: string): string =>
      fs.existsSync(name) ? fs.realpathSync(name) : path.join(real(path.dirname(name)), path.basename(name));
    return path.relative(this.root, real(path.resolve(file))).replaceAll(path.sep, '/');
  }

  /** Tracked or not, but not ignored. */
  files(): string[] {
    return this.#list('ls-files', '--cached', '--others', '--exclude-standard', '-z');
  }

  untracked(): string[] {
    return this.#list('ls-files', '--others', '--exclude-standard', '-z');
  }

  /** What git ignores, such as dependencies and builds. A folder stands for all that is in it. */
  ignored(): string[] {
    return this.#list('ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z');
  }

  /** Edited or deleted since a commit that had them. */
  editedSince(commit: string): string[] {
    return this.#list('diff', '--name-only', '--no-renames', '--diff-filter=a', '-z', commit, '--');
  }

  /** Added, edited or deleted since a commit, whether or not that is committed. */
  changedSince(commit: string): string[] {
    return [...this.#list('diff', '--name-only', '--no-renames', '-z', commit, '--'), ...this.untracked()];
  }

  /** The files of a commit that have this text in them. */
  mentioning(text: string, commit: string): string[] {
    const listing = git(this.root, 'grep', '-l', '-I', '-F', '-z', '-e', text, commit) ?? '';
    return listing.split('\0').flatMap((entry) => entry.slice(commit.length + 1) || []);
  }

  descendsFrom(commit: string): boolean {
    return git(this.top, 'merge-base', '--is-ancestor', commit, 'HEAD') !== undefined;
  }

  /** Where the checked-out work left `ref`. */
  forkPoint(ref: string): string {
    const commit = commitOf(this.top, ref);
    // A shallow clone hides a commit's parents from all but this.
    const isParent =
      commit && git(this.top, 'cat-file', 'commit', 'HEAD')?.split('\n\n')[0]?.includes(`\nparent ${commit}`);
    const fork = isParent ? commit : commit && git(this.top, 'merge-base', commit, 'HEAD')?.trim();
    if (fork) return fork;
    const advice = isShallow(this.top)
      ? 'This is a shallow clone. Run "git fetch --unshallow", or check out with "fetch-depth: 0".'
      : 'Check the name, or fetch it with "git fetch origin".';
    throw InputError.at(
      {},
      `The base "${ref}" ${commit ? 'shares no history with HEAD' : 'is not in this repository'}. ${advice}`,
    );
  }

  /** Checks a commit out elsewhere. Gives the folder there that stands for this one. */
  checkOut(commit: string): { root: string; remove(): void } {
    const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-base-')));
    // An app that is started as root may drop to another user.
    fs.chmodSync(parent, 0o755);
    const top = path.join(parent, path.basename(this.top));
    const remove = () => {
      git(this.top, 'worktree', 'remove', '--force', top);
      fs.rmSync(parent, { recursive: true, force: true });
    };
    const { failure } = runGit(this.top, [
      '-c',
      'core.hooksPath=/dev/null',
      'worktree',
      'add',
      '--detach',
      top,
      commit,
    ]);
    if (failure) {
      remove();
      throw new BlockedError('git', `The base commit could not be checked out: ${failure}.`);
    }
    return { root: path.resolve(top, path.relative(this.top, this.root)), remove };
  }

  #list(...args: string[]): string[] {
    return gitOrThrow(this.top, args)
      .split('\0')
      .filter((name) => name !== '' && !/(^|\/)\.proofgate\//.test(name) && !isCommittedProof(name))
      .map((name) => path.relative(this.root, path.join(this.top, name)).replaceAll(path.sep, '/'));
  }
}
