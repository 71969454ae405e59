import {
  proofCopyOf
} from "./flows-shared-proof-copy.js";
import {
  changedFiles
} from "./github-changed-files.js";
import {
  repositoryOf
} from "./actions-publication.js";
import {
  WorkTree,
  commitProofCopy,
  isCommittedProof
} from "./git-work-tree.js";
import "./evidence-layout.js";
import "./core-suite.js";
import {
  Origin
} from "./git-origin.js";
import "./github-job-artifact.js";
import {
  gitOrThrow
} from "./git-git.js";
import "./core-change.js";
import {
  log
} from "./github-job-workflow-log.js";
import {
  adviceOn
} from "./github-repository.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-text-wording.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/actions/proof-commit.ts
import path from "node:path";

// src/github/job/job-status.ts
function checkNameOf(repository, { id, attempt }) {
  return repository.call("read this job's name", "actions: read", async (api, at) => {
    const jobs = await api.paginate(api.rest.actions.listJobsForWorkflowRunAttempt, {
      ...at,
      run_id: id,
      attempt_number: attempt,
      per_page: 100
    });
    const own = jobs.filter(
      ({ status, runner_name: runner }) => status === "in_progress" && runner === process.env.RUNNER_NAME
    );
    if (own.length !== 1 || !own[0]) throw new Error(`${own.length} jobs are running on a runner with this one's name`);
    return own[0].name;
  });
}
async function setStatus(repository, sha, status) {
  const { name, passes, description, url } = status;
  await repository.call(
    `set the status of ${sha.slice(0, 7)}`,
    "statuses: write",
    (api, at) => api.rest.repos.createCommitStatus({
      ...at,
      sha,
      context: name,
      state: passes ? "success" : "failure",
      description,
      target_url: url
    })
  );
}

// src/actions/proof-commit.ts
var author = { name: "github-actions[bot]", email: "41898282+github-actions[bot]@users.noreply.github.com" };
var trailer = "Proofgate-Run";
async function commitProof(job, verified) {
  const { run, inputs, signal, warnings } = job;
  if (!run.pullRequest || inputs.dryRun || inputs.shard !== void 0 || signal.aborted) return;
  if (run.pullRequest.fromFork) return log("The proof is not committed, since a fork's branch cannot be written.");
  try {
    await commitOnBranch(job, run.pullRequest, verified);
  } catch (error) {
    if (!(error instanceof BlockedError || error instanceof InputError)) throw error;
    const advice = error instanceof BlockedError && error.code === "git" ? adviceOnPush(error.message) : "";
    warnings.push(`"commit-proof" did not finish. ${error.message} ${advice}`.trimEnd());
  }
}
function adviceOnPush(failure) {
  return adviceOn(/\b403\b/.test(failure) ? 403 : void 0, failure, "contents: write");
}
async function commitOnBranch(job, pullRequest, verified) {
  const { run, inputs, signal } = job;
  const { headSha: tested, branch } = pullRequest;
  const { verdict } = verified.result;
  const repository = repositoryOf(job);
  const status = {
    name: await checkNameOf(repository, run),
    passes: exitCodeOf(verdict) === exitCode.ok,
    description: `proofgate: ${verdict}, at ${tested.slice(0, 7)}`,
    url: run.url
  };
  await setStatus(repository, tested, status);
  const tree = new WorkTree(loadConfig(inputs.config).root, '"commit-proof"');
  const origin = new Origin(tree.top, repository.url, inputs.token);
  origin.fetchCommit(tested);
  if (gitOrThrow(tree.top, ["show", "--no-patch", `--format=%(trailers:key=${trailer})`, tested]).trim())
    return log("The proof is not committed again, since the last commit is a proof.");
  const changes = await changedFiles({ run, pullRequest, checkout: tree.top, token: inputs.token, signal });
  const changed = ("paths" in changes ? changes.paths : []).map((name) => path.join(tree.top, name));
  const copy = proofCopyOf(verified, { tree, branch, changedFiles: changed });
  const tip = origin.tipOf(branch);
  if (tip) origin.fetchCommit(tip);
  if (!tip || !differsOnlyInProof(tree.top, tested, tip, copy.folder))
    return log("The proof is not committed, since the branch has moved on.");
  const message = `Add the proof of ${tested.slice(0, 7)}: ${verdict}

${trailer}: ${run.url}
`;
  const commit = commitProofCopy(tree.top, tip, copy, { message, author });
  origin.push(commit, branch);
  log(`The proof is in ${copy.folder}, as of commit ${commit.slice(0, 7)}.`);
  await setStatus(repository, commit, status);
}
function differsOnlyInProof(top, tested, tip, folder) {
  const names = gitOrThrow(top, ["diff", "--name-only", "--no-renames", "-z", tested, tip, "--"]).split("\0");
  return names.filter(Boolean).every((name) => name.startsWith(`${folder}/`) && isCommittedProof(name));
}
export {
  commitProof
};
