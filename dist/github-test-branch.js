import {
  GitHubError
} from "./github-repository.js";

// src/github/test-branch.ts
var branchFor = (issue) => `proofgate/issue-${issue}`;
function issueOfBranch(branch) {
  return Number(/^proofgate\/issue-([1-9]\d{0,9})$/.exec(branch)?.[1]) || void 0;
}
var unlessMissing = (error) => {
  if (error instanceof GitHubError && (error.status === 404 || error.status === 422)) return void 0;
  throw error;
};
async function defaultBranch(repository) {
  const { data } = await repository.call("read the repository", "metadata: read", (api, at) => api.rest.repos.get(at));
  return data.default_branch;
}
async function headOf(repository, branch) {
  const found = await repository.call(
    `read the branch ${branch}`,
    "contents: read",
    (api, at) => api.rest.git.getRef({ ...at, ref: `heads/${branch}` })
  ).catch(unlessMissing);
  return found?.data.object.sha;
}
async function pushFiles(repository, { branch, parent, message, files }) {
  const commitAt = (sha) => sha === void 0 ? void 0 : repository.call("read a commit", "contents: read", (api, at) => api.rest.git.getCommit({ ...at, commit_sha: sha })).catch(unlessMissing);
  const head = await headOf(repository, branch);
  const base = await commitAt(head ?? parent) ?? await commitAt(await headOf(repository, await defaultBranch(repository)));
  await repository.call(`push the branch ${branch}`, "contents: write", async ({ rest: { git } }, at) => {
    if (!base) throw new Error("the repository has no commit to start it from");
    const { data: tree } = await git.createTree({
      ...at,
      base_tree: base.data.tree.sha,
      tree: files.map(({ path, text }) => ({ path, content: text, mode: "100644", type: "blob" }))
    });
    if (head && tree.sha === base.data.tree.sha) return;
    const { data } = await git.createCommit({ ...at, message, tree: tree.sha, parents: [base.data.sha] });
    if (head) await git.updateRef({ ...at, ref: `heads/${branch}`, sha: data.sha });
    else
      await git.createRef({ ...at, ref: `refs/heads/${branch}`, sha: data.sha }).catch(async (error) => {
        const made = await git.getRef({ ...at, ref: `heads/${branch}` }).catch(() => void 0);
        if (made?.data.object.sha !== data.sha) throw error;
      });
  });
}
async function pullRequestOf(repository, branch) {
  const all = await repository.call(
    "list the pull requests",
    "pull-requests: read",
    (api, at) => api.paginate(api.rest.pulls.list, { ...at, head: `${at.owner}:${branch}`, state: "all", per_page: 100 })
  );
  const own = all.filter(({ head }) => head.ref === branch).sort((a, b) => b.number - a.number);
  return (own.find(({ state }) => state === "open") ?? own[0])?.number;
}
async function openPullRequest(repository, { branch, title, body }) {
  const base = await defaultBranch(repository);
  try {
    const { data } = await repository.call(
      "open the pull request",
      "pull-requests: write",
      (api, at) => api.rest.pulls.create({ ...at, base, head: branch, title, body })
    );
    return { number: data.number };
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    const existing = error.status === 422 ? await pullRequestOf(repository, branch) : void 0;
    if (existing) return { number: existing };
    if (error.status !== 403 || /rate limit/i.test(error.message)) throw error;
    const refused = /not permitted to create/i.test(error.message) ? "setting" : "permission";
    return { refused, compareUrl: `${repository.url}/compare/${encodeURI(base)}...${branch}?expand=1` };
  }
}
async function branchOfPullRequest(repository, number) {
  const { data } = await repository.call(
    `read pull request #${number}`,
    "pull-requests: read",
    (api, at) => api.rest.pulls.get({ ...at, pull_number: number })
  );
  return data.head.repo?.full_name === data.base.repo.full_name ? data.head.ref : void 0;
}

export {
  branchFor,
  issueOfBranch,
  defaultBranch,
  headOf,
  pushFiles,
  pullRequestOf,
  openPullRequest,
  branchOfPullRequest
};
