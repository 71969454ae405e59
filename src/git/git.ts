import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { BlockedError } from '../core/errors.ts';
import { inheritedEnvironment } from '../core/system/environment-variables.ts';
import { safeDirectoryFlags } from '../core/system/safe-directories.ts';
import { isInside } from '../core/text/text-file.ts';
import { oneLine, shorten } from '../core/text/wording.ts';

interface GitOptions {
  env?: Record<string, string>;
  input?: string;
  timeoutMs?: number;
}

/** What git printed, or else why it failed, in its own words. */
export function runGit(cwd: string, args: string[], options: GitOptions = {}): { output?: string; failure?: string } {
  const { env, input, timeoutMs = 60_000 } = options;
  const flags = ['--no-optional-locks', ...safeDirectoryFlags(cwd)];
  const { status, stdout, stderr, error } = spawnSync('git', [...flags, ...args], {
    cwd,
    env: { ...inheritedEnvironment(), ...env },
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: timeoutMs,
  });
  if (status === 0 && !error) return { output: stdout };
  return { failure: shorten(oneLine(stderr || error?.message || `exit code ${status}`), 600).replace(/\.$/, '') };
}

/** What git printed. Undefined if it failed, as it does outside a repository. */
export function git(cwd: string, ...args: string[]): string | undefined {
  return runGit(cwd, args).output;
}

export function gitOrThrow(cwd: string, args: string[], options?: GitOptions): string {
  const { output, failure } = runGit(cwd, args, options);
  if (output === undefined) throw new BlockedError('git', `"git ${args[0]}" failed in ${cwd}: ${failure}.`);
  return output;
}

export function isShallow(folder: string): boolean {
  return git(folder, 'rev-parse', '--is-shallow-repository')?.trim() === 'true';
}

export function topOf(folder: string): string | undefined {
  return git(folder, 'rev-parse', '--show-toplevel')?.trim();
}

export function commitOf(folder: string, ref = 'HEAD'): string | undefined {
  return git(folder, 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`)?.trim();
}

/** The commit, with `+` and a digest after it if tracked files outside `apart` have been edited. */
export function revisionOf(folder: string, apart: string): string | undefined {
  const [top, commit] = [topOf(folder), commitOf(folder)];
  if (!top || !commit) return undefined;
  const skipped = [
    '**/.proofgate/**',
    ...(isInside(top, path.resolve(apart)) ? [`${path.relative(top, apart)}/**`] : []),
  ];
  const edits = git(
    top,
    'diff',
    '--no-ext-diff',
    '--binary',
    'HEAD',
    '--',
    ...skipped.map((glob) => `:(exclude,glob)${glob}`),
  );
  return edits ? `${commit}+${hash('sha256', edits).slice(0, 12)}` : commit;
}

/** Gives a function that lists the tracked files, as absolute paths, which have changed since this call. */
export function watchTrackedFiles(folder: string): () => string[] {
  const top = topOf(folder);
  if (!top) return () => [];
  const snapshot = () => {
    const entries = (git(top, 'ls-files', '--stage', '-z') ?? '').split('\0').filter(Boolean);
    const contents = new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry]));
    for (const name of (git(top, 'ls-files', '--modified', '-z') ?? '').split('\0').filter(Boolean)) {
      const file = path.join(top, name);
      contents.set(
        name,
        fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() ? hash('sha256', fs.readFileSync(file)) : '',
      );
    }
    return contents;
  };
  const before = snapshot();
  return () => {
    const after = snapshot();
    return [...before].filter(([name, content]) => after.get(name) !== content).map(([name]) => path.join(top, name));
  };
}
