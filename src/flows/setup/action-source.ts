/** The `owner/repo@ref` that workflows name this copy of proofgate by. */
import fs from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../../core/package-files.ts';
import { commitOf, git, topOf } from '../../git/git.ts';

export function ownSource(): string | undefined {
  // Inside someone else's repository, git would answer for that one.
  if (topOf(packageRoot) !== packageRoot) return installedSource();
  return onGitHub(git(packageRoot, 'remote', 'get-url', 'origin')?.trim(), commitOf(packageRoot));
}

function installedSource(): string | undefined {
  const modules = path.dirname(packageRoot);
  const key = `node_modules/${path.basename(packageRoot)}`;
  for (const record of ['.package-lock.json', '../package-lock.json']) {
    try {
      const { resolved } = JSON.parse(fs.readFileSync(path.join(modules, record), 'utf8')).packages[key];
      const [address, commit] = resolved.split('#');
      return onGitHub(address, commit);
    } catch {
      // There is no such record, or it does not have this package.
    }
  }
  return undefined;
}

/** A workflow can use an action from nowhere else. */
function onGitHub(address = '', commit = ''): string | undefined {
  const name = /(?:(?:^|[@/])github\.com[:/]|^github:)([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(address)?.[1];
  return name && /^[0-9a-f]{40,64}$/.test(commit) ? `${name}@${commit}` : undefined;
}
