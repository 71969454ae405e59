import {
  callApi,
  causeOf
} from "./github-repository.js";
import {
  safeDirectoryFlags
} from "./core-system-safe-directories.js";

// src/github/changed-files.ts
import { execFile } from "node:child_process";
import { promisify } from "node:util";
var apiCap = 3e3;
async function changedFiles(question) {
  try {
    return await fromApi(question);
  } catch (error) {
    return await fromGit(question) ?? { unknown: causeOf(error) };
  }
}
async function fromApi({ run: { owner, repo }, pullRequest, token, signal }) {
  const files = await callApi(
    token,
    signal,
    (client) => client.paginate(client.rest.pulls.listFiles, { owner, repo, pull_number: pullRequest.number, per_page: 100 })
  );
  if (files.length >= apiCap) throw new Error("GitHub lists only the first 3,000");
  return {
    paths: files.filter(({ status }) => status !== "removed").map(({ filename }) => filename),
    removed: files.flatMap((file) => file.status === "removed" ? file.filename : file.previous_filename ?? [])
  };
}
async function fromGit({ pullRequest: { baseSha, headSha }, checkout }) {
  if (![baseSha, headSha].every((sha) => /^[0-9a-f]{40,64}$/.test(sha))) return void 0;
  const git = (...args) => promisify(execFile)("git", [...safeDirectoryFlags(checkout), ...args], {
    cwd: checkout,
    maxBuffer: 2 ** 28,
    timeout: 6e4
  }).then(
    ({ stdout }) => stdout,
    () => void 0
  );
  const onTrialMerge = (await git("rev-parse", "--verify", "HEAD^2"))?.trim() === headSha;
  const range = onTrialMerge ? "HEAD^1..HEAD" : `${baseSha}...${headSha}`;
  const list = async (filter) => (await git("diff", "--name-only", "--no-renames", `--diff-filter=${filter}`, "-z", range, "--"))?.split("\0").filter(Boolean);
  const [paths, removed] = await Promise.all([list("d"), list("D")]);
  return paths && removed && { paths, removed };
}

export {
  changedFiles
};
