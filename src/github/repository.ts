import { execFileSync } from 'node:child_process';
import { BlockedError, InputError } from '../core/errors.ts';
import { safeDirectoryFlags } from '../core/system/safe-directories.ts';
import { adviceOn, writeAccessCheck } from './advice.ts';
import { type Client, callApi, causeOf, ownLogin, statusOf } from './client.ts';

export interface RepositoryAccess {
  /** `owner/name`. */
  name: string;
  token: string;
  /** Read, and change nothing. */
  dryRun: boolean;
  signal: AbortSignal;
}

/** GitHub refused a call or did not answer it. */
export class GitHubError extends BlockedError {
  readonly status: number | undefined;

  constructor(what: string, permission: string, error: unknown) {
    const [status, cause] = [statusOf(error), causeOf(error)];
    super('github', `Could not ${what}: ${cause}. ${adviceOn(status, cause, permission)}`.trimEnd());
    this.status = status;
  }
}

/** A repository on GitHub, and the token that acts in it. */
export class Repository {
  readonly owner: string;
  readonly repo: string;
  readonly url: string;
  readonly dryRun: boolean;
  readonly #access: RepositoryAccess;
  #ownLogin: Promise<string> | undefined;

  constructor(access: RepositoryAccess) {
    [this.owner = '', this.repo = ''] = access.name.split('/');
    this.url = `${process.env.GITHUB_SERVER_URL || 'https://github.com'}/${access.name}`;
    this.dryRun = access.dryRun;
    this.#access = access;
  }

  /** `what` follows "Could not" in the error, and `permission` is named there if the token lacks it. */
  async call<T>(
    what: string,
    permission: string,
    calls: (api: Client, at: { owner: string; repo: string }) => Promise<T>,
  ): Promise<T> {
    const { token, signal } = this.#access;
    try {
      return await callApi(token, signal, (api) => calls(api, { owner: this.owner, repo: this.repo }));
    } catch (error) {
      throw new GitHubError(what, permission, error);
    }
  }

  /** Who our comments and issues are from. */
  ownLogin(): Promise<string> {
    this.#ownLogin ??= this.call('identify the token', 'metadata: read', ownLogin);
    return this.#ownLogin;
  }

  /** An outage throws, so that it neither lets a stranger in nor tells a maintainer that they are one. */
  async canWrite(username: string): Promise<boolean> {
    try {
      const { data } = await this.call(`read the permission of ${username}`, writeAccessCheck, (api, at) =>
        api.rest.repos.getCollaboratorPermissionLevel({ ...at, username }),
      );
      return data.permission === 'admin' || data.permission === 'write';
    } catch (error) {
      // Bots and deleted accounts are not found.
      if (error instanceof GitHubError && error.status === 404) return false;
      throw error;
    }
  }
}

/** The repository of a command that is run by hand in `folder`. */
export function repositoryHere(
  folder: string,
  { repo, dryRun = false }: { repo?: string; dryRun?: boolean },
  signal: AbortSignal,
): Repository {
  const name = repo || process.env.GITHUB_REPOSITORY || originOf(folder);
  if (!name || !/^[\w.-]+\/[\w.-]+$/.test(name))
    throw InputError.at(
      {},
      `${name ? `"${name}" is no repository` : 'No repository is known'}. Give --repo owner/name.`,
    );
  const token = process.env.GITHUB_TOKEN || process.env.GH_TOKEN;
  if (!token) throw InputError.at({}, 'There is no GitHub token. Set GITHUB_TOKEN, for example to `gh auth token`.');
  return new Repository({ name, token, dryRun, signal });
}

function originOf(folder: string): string | undefined {
  try {
    const args = [...safeDirectoryFlags(folder), 'remote', 'get-url', 'origin'];
    const url = execFileSync('git', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
    return /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url.trim())?.[1];
  } catch {
    return undefined;
  }
}
