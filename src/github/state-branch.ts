/** The state of the actions, kept as a file on a branch that shares no history with the code. */
import { BlockedError } from '../core/errors.ts';
import { sleep } from '../core/system/waiting.ts';
import { GitHubError, type Repository } from './repository.ts';

const maxTries = 8;

const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof GitHubError && statuses.includes(error.status ?? 0);

export class StateBranch {
  readonly name: string;
  readonly #repository: Repository;
  readonly #branch: string;
  readonly #file: string;

  constructor(repository: Repository, branch: string, file: string) {
    this.name = `${file} on the branch ${branch}`;
    this.#repository = repository;
    this.#branch = branch;
    this.#file = file;
  }

  async read(): Promise<string | undefined> {
    return (await this.#latest())?.text;
  }

  /** The branch only moves forwards, so of two runs at once the second builds again on what the first wrote. */
  async update(change: (text: string | undefined) => Promise<string | undefined>): Promise<void> {
    for (let tries = 1; tries <= maxTries; tries++) {
      const latest = await this.#latest();
      const text = await change(latest?.text);
      if (text === undefined) return;
      try {
        return await this.#commit(text, latest);
      } catch (error) {
        if (!hasStatus(error, 409, 422) || (await this.#head()) === latest?.commit) throw error;
        await sleep(Math.random() * 300 * tries);
      }
    }
    throw new BlockedError('github', `Other runs kept writing ${this.name}.`);
  }

  async #head(): Promise<string | undefined> {
    try {
      const { data } = await this.#repository.call('fetch the baseline', 'contents: read', (api, at) =>
        api.rest.git.getRef({ ...at, ref: `heads/${this.#branch}` }),
      );
      return data.object.sha;
    } catch (error) {
      // An empty repository answers 409.
      if (hasStatus(error, 404, 409)) return undefined;
      throw error;
    }
  }

  async #latest(): Promise<{ commit: string; tree: string; text?: string } | undefined> {
    const commit = await this.#head();
    if (commit === undefined) return undefined;
    return this.#repository.call('fetch the baseline', 'contents: read', async ({ rest: { git } }, at) => {
      const tree = (await git.getCommit({ ...at, commit_sha: commit })).data.tree.sha;
      const { data } = await git.getTree({ ...at, tree_sha: tree, recursive: 'true' });
      const sha = data.tree.find(({ path }) => path === this.#file)?.sha;
      if (!sha && data.truncated) throw new Error('the branch holds too many files to be one of state');
      if (!sha) return { commit, tree };
      const { content, encoding } = (await git.getBlob({ ...at, file_sha: sha })).data;
      return { commit, tree, text: Buffer.from(content, encoding === 'base64' ? 'base64' : 'utf8').toString() };
    });
  }

  async #commit(text: string, parent: { commit: string; tree: string } | undefined): Promise<void> {
    await this.#repository.call('save the state', 'contents: write', async ({ rest: { git } }, at) => {
      const blob = await git.createBlob({ ...at, content: Buffer.from(text).toString('base64'), encoding: 'base64' });
      const tree = await git.createTree({
        ...at,
        base_tree: parent?.tree,
        tree: [{ path: this.#file, mode: '100644', type: 'blob', sha: blob.data.sha }],
      });
      const parents = parent ? [parent.commit] : [];
      const { data } = await git.createCommit({
        ...at,
        message: 'Record a run [skip ci]',
        tree: tree.data.sha,
        parents,
      });
      if (parent) await git.updateRef({ ...at, ref: `heads/${this.#branch}`, sha: data.sha, force: false });
      else await git.createRef({ ...at, ref: `refs/heads/${this.#branch}`, sha: data.sha });
    });
  }
}

/** Whether `commit` is `earlier` or comes after it. After a rewrite of history, the branch's head does. */
export async function isAtOrAfter(repository: Repository, branch: string, commit: string, earlier: string) {
  if (commit === earlier) return true;
  const compared = await repository
    .call('compare two commits', 'contents: read', (api, at) =>
      api.rest.repos.compareCommitsWithBasehead({ ...at, basehead: `${earlier}...${commit}`, per_page: 1 }),
    )
    .catch((error) => (hasStatus(error, 404, 422) ? undefined : Promise.reject(error)));
  if (compared?.data.status === 'ahead') return true;
  const { data } = await repository.call(`read the branch ${branch}`, 'contents: read', (api, at) =>
    api.rest.git.getRef({ ...at, ref: `heads/${branch}` }),
  );
  return data.object.sha === commit;
}
