import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { inheritedEnvironment } from '../core/system/environment-variables.ts';
import { isInside } from '../core/text/text-file.ts';

/** What git printed. Undefined if it failed, as it does outside a repository. */
export function git(cwd: string, ...args: string[]): string | undefined {
  try {
    const options = { cwd, env: inheritedEnvironment(), maxBuffer: 2 ** 28, timeout: 60_000 };
    return execFileSync('git', ['--no-optional-locks', ...args], { ...options, encoding: 'utf8', stdio: 'pipe' });
  } catch {
    return undefined;
  }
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

/** Fetches one commit with a token that is given to this call alone. A failure shows as the commit's absence. */
export function fetchCommit(folder: string, url: string, commit: string, token: string): void {
  const header = `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  // The empty value first drops a header that the checkout has left, since two would be refused.
  const settings = ['', header].flatMap((value, index) => [
    [`GIT_CONFIG_KEY_${index}`, `http.${new URL(url).origin}/.extraheader`],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const env = {
    ...inheritedEnvironment(),
    ...Object.fromEntries(settings),
    GIT_CONFIG_COUNT: '2',
    GIT_TERMINAL_PROMPT: '0',
  };
  const depth = git(folder, 'rev-parse', '--is-shallow-repository')?.trim() === 'true' ? ['--depth=1'] : [];
  spawnSync('git', ['fetch', '--no-tags', ...depth, '--end-of-options', 'origin', commit], {
    cwd: folder,
    env,
    stdio: 'ignore',
    timeout: 300_000,
  });
}
