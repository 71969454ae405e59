import {
  outcomes
} from "./core-validation.js";
import {
  GitHubError
} from "./github-repository.js";
import {
  noteIn
} from "./github-marker.js";
import {
  BlockedError
} from "./core-errors.js";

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
async function branchOfPullRequest(repository, number2) {
  const { data } = await repository.call(
    `read pull request #${number2}`,
    "pull-requests: read",
    (api, at) => api.rest.pulls.get({ ...at, pull_number: number2 })
  );
  return data.head.repo?.full_name === data.base.repo.full_name ? data.head.ref : void 0;
}

// src/github/validation-note.ts
import { hash } from "node:crypto";
import * as z from "./vendor/zod.js";
var schema = z.object({
  format: z.literal(1),
  outcome: z.enum(outcomes),
  /** Of the text that the outcome is about. */
  digest: z.string(),
  /** A maintainer approved that text. */
  approved: z.boolean().optional(),
  at: z.string(),
  artifactUrl: z.string().optional(),
  /** Paths start at the top of the repository. */
  confirmed: z.object({
    /** The folder of the config, in which `command` runs. */
    folder: z.string(),
    test: z.string(),
    spec: z.string(),
    command: z.string(),
    /** Of each file that the fix must leave alone. */
    hashes: z.record(z.string(), z.string()),
    pullRequest: z.number().optional()
  }).optional()
});
function digestOf({ title, body }) {
  return hash("sha256", JSON.stringify([title, body.replace(/\r\n?/g, "\n")])).slice(0, 32);
}
function fileHash(text) {
  return hash("sha256", text.replaceAll("\r\n", "\n"));
}
async function ownNote(thread) {
  return parsed(await thread.note("validate"), thread);
}
async function trustedNote(thread) {
  const { repository } = thread;
  const marked = (await thread.comments()).filter(({ body }) => noteIn("validate", body));
  const login = marked.length ? await repository.ownLogin() : void 0;
  const notes = [];
  for (const { author, byBot, body } of marked)
    if (author === login || byBot || await repository.canWrite(author))
      notes.push(parsed(noteIn("validate", body), thread));
  return notes.find((note) => note?.confirmed) ?? notes[0];
}
function parsed(note, { number: number2 }) {
  if (note && "format" in note && Number(note.format) > 1)
    throw new BlockedError("github", `A newer proofgate validated #${number2}. Use that version.`);
  return schema.safeParse(note).data;
}

// src/flows/shared/approval.ts
function commandIn(comment) {
  const [, name, argument] = /^\s*\/proofgate[ \t]+(approve|validate|fix)(?:[ \t]+(\S+)|(?=\s|$))/.exec(comment) ?? [];
  return name ? { name, argument } : void 0;
}
async function standingOf(thread, issue, { validate }, earlier, trigger) {
  const { repository } = thread;
  const { author } = issue;
  if (validate.trusted.some((login) => login.toLowerCase() === author.toLowerCase())) return "trusted";
  if (noteIn("discovery", issue.body) && author === await repository.ownLogin()) return "trusted";
  if (author && await repository.canWrite(author)) return "trusted";
  const digest = digestOf(issue);
  if (earlier?.approved && earlier.digest === digest) return "approved";
  const isUnchanged = earlier?.digest === digest && trigger !== void 0 && digestOf(trigger) === digest;
  for (const comment of await thread.comments()) {
    const command = commandIn(comment.body);
    const isBare = !/^[0-9a-f]{6,}$/.test(command?.argument ?? "");
    const fits = isBare ? isUnchanged && comment.id === trigger?.comment?.id : command?.argument === digest;
    if (command?.name === "approve" && fits && await repository.canWrite(comment.author)) return "approved";
  }
  return "unapproved";
}

export {
  branchFor,
  issueOfBranch,
  defaultBranch,
  headOf,
  pushFiles,
  pullRequestOf,
  openPullRequest,
  branchOfPullRequest,
  digestOf,
  fileHash,
  ownNote,
  trustedNote,
  commandIn,
  standingOf
};
