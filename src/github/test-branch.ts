/** The branch and the pull request that hold a bug's test. Nothing here forces, overwrites or merges. */
import { GitHubError, type Repository } from './repository.ts';

export interface Commit {
  branch: string;
  /** The commit that was tested. The branch starts there if GitHub knows it. */
  parent?: string;
  message: string;
  /** Paths start at the top of the repository. */
  files: { path: string; text: string }[];
}

export const branchFor = (issue: number) => `proofgate/issue-${issue}`;

export function issueOfBranch(branch: string): number | undefined {
  return Number(/^proofgate\/issue-([1-9]\d{0,9})$/.exec(branch)?.[1]) || undefined;
}

const unlessMissing = (error: unknown) => {
  if (error instanceof GitHubError && (error.status === 404 || error.status === 422)) return undefined;
  throw error;
};

export async function defaultBranch(repository: Repository): Promise<string> {
  const { data } = await repository.call('read the repository', 'metadata: read', (api, at) => api.rest.repos.get(at));
  return data.default_branch;
}

export async function headOf(repository: Repository, branch: string): Promise<string | undefined> {
  const found = await repository
    .call(`read the branch ${branch}`, 'contents: read', (api, at) =>
      api.rest.git.getRef({ ...at, ref: `heads/${branch}` }),
    )
    .catch(unlessMissing);
  return found?.data.object.sha;
}

/** Starts the branch with the files, or adds them to one that an interrupted run left. */
export async function pushFiles(repository: Repository, { branch, parent, message, files }: Commit): Promise<void> {
  const commitAt = (sha: string | undefined) =>
    sha === undefined
      ? undefined
      : repository
          .call('read a commit', 'contents: read', (api, at) => api.rest.git.getCommit({ ...at, commit_sha: sha }))
          .catch(unlessMissing);
  const head = await headOf(repository, branch);
  const base =
    (await commitAt(head ?? parent)) ?? (await commitAt(await headOf(repository, await defaultBranch(repository))));
  await repository.call(`push the branch ${branch}`, 'contents: write', async ({ rest: { git } }, at) => {
    if (!base) throw new Error('the repository has no commit to start it from');
    const { data: tree } = await git.createTree({
      ...at,
      base_tree: base.data.tree.sha,
      tree: files.map(({ path, text }) => ({ path, content: text, mode: '100644', type: 'blob' })),
    });
    if (head && tree.sha === base.data.tree.sha) return;
    const { data } = await git.createCommit({ ...at, message, tree: tree.sha, parents: [base.data.sha] });
    if (head) await git.updateRef({ ...at, ref: `heads/${branch}`, sha: data.sha });
    else
      await git.createRef({ ...at, ref: `refs/heads/${branch}`, sha: data.sha }).catch(async (error) => {
        // A retry after a 5xx finds the branch that the first try made.
        const made = await git.getRef({ ...at, ref: `heads/${branch}` }).catch(() => undefined);
        if (made?.data.object.sha !== data.sha) throw error;
      });
  });
}

/** The branch's pull request. One that a person closed is not opened again. */
export async function pullRequestOf(repository: Repository, branch: string): Promise<number | undefined> {
  const all = await repository.call('list the pull requests', 'pull-requests: read', (api, at) =>
    api.paginate(api.rest.pulls.list, { ...at, head: `${at.owner}:${branch}`, state: 'all', per_page: 100 }),
  );
  const own = all.filter(({ head }) => head.ref === branch).sort((a, b) => b.number - a.number);
  return (own.find(({ state }) => state === 'open') ?? own[0])?.number;
}

export type Opened = { number: number } | { refused: 'setting' | 'permission'; compareUrl: string };

export async function openPullRequest(
  repository: Repository,
  { branch, title, body }: { branch: string; title: string; body: string },
): Promise<Opened> {
  const base = await defaultBranch(repository);
  try {
    const { data } = await repository.call('open the pull request', 'pull-requests: write', (api, at) =>
      api.rest.pulls.create({ ...at, base, head: branch, title, body }),
    );
    return { number: data.number };
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    const existing = error.status === 422 ? await pullRequestOf(repository, branch) : undefined;
    if (existing) return { number: existing };
    if (error.status !== 403 || /rate limit/i.test(error.message)) throw error;
    const refused = /not permitted to create/i.test(error.message) ? 'setting' : 'permission';
    return { refused, compareUrl: `${repository.url}/compare/${encodeURI(base)}...${branch}?expand=1` };
  }
}

export async function branchOfPullRequest(repository: Repository, number: number): Promise<string | undefined> {
  const { data } = await repository.call(`read pull request #${number}`, 'pull-requests: read', (api, at) =>
    api.rest.pulls.get({ ...at, pull_number: number }),
  );
  return data.head.repo?.full_name === data.base.repo.full_name ? data.head.ref : undefined;
}
