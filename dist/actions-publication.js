import {
  proofFiles
} from "./evidence-layout.js";
import {
  maxSummaryBytes,
  uploadArtifact,
  uploadUnzipped,
  writeJobSummary
} from "./github-job-artifact.js";
import {
  endGroup,
  log,
  startGroup
} from "./github-job-workflow-log.js";
import {
  Repository,
  callApi,
  causeOf,
  ownLogin,
  statusOf
} from "./github-repository.js";
import {
  text
} from "./report-markdown-text.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  listOf,
  oneLine,
  shorten
} from "./core-text-wording.js";

// src/actions/publication.ts
import path from "node:path";
import * as core from "./vendor/actions-core.js";

// src/github/sticky-comment.ts
import { hash } from "node:crypto";
var maxCommentBytes = 65e3;
async function postStickyComment(comment2) {
  const { run, pullRequest, key, token, signal } = comment2;
  const { owner, repo } = run;
  const thread = { owner, repo, issue_number: pullRequest.number };
  const marker = `<!-- proofgate ${hash("sha256", `${run.step}
${key}`).slice(0, 16)} run `;
  const body = `${marker}${run.id} -->
${comment2.body}`;
  const post = async (client, triesLeft) => {
    const all = await client.paginate(client.rest.issues.listComments, { ...thread, per_page: 100 });
    const marked = all.filter((other) => other.body?.startsWith(marker));
    const login = marked.length ? await ownLogin(client) : void 0;
    const own = marked.filter(({ user }) => user?.login === login);
    if (own.some((other) => Number.parseInt(other.body?.slice(marker.length) ?? "", 10) > run.id)) return "superseded";
    for (const { id } of own) await client.rest.issues.updateComment({ owner, repo, comment_id: id, body });
    if (own.length) return "updated";
    try {
      await client.rest.issues.createComment({ ...thread, body, request: { retries: 0 } });
      return "created";
    } catch (error) {
      if (triesLeft === 0 || (statusOf(error) ?? 0) < 500) throw error;
      return post(client, triesLeft - 1);
    }
  };
  return callApi(token, signal, (client) => post(client, 2));
}
function whyNotPosted(error, { fromFork }) {
  const cause = causeOf(error);
  if (statusOf(error) !== 403 || /rate limit/i.test(cause)) return cause;
  if (fromFork) return "a pull request from a fork gets a read-only token";
  return `${cause}. The job needs the permission "pull-requests: write"`;
}

// src/actions/publication.ts
function repositoryOf({ run, inputs, signal }) {
  return new Repository({ ...inputs, name: `${run.owner}/${run.repo}`, signal });
}
var lastWordMs = 5e3;
async function publish(job, outcome, name = job.inputs.artifactName) {
  const { inputs, warnings } = job;
  const report = outcome.proof ? displayPath(path.join(outcome.proof.folder, "proof-report.md")) : "";
  setOutputs(job, { verdict: outcome.verdict, report, issues: "" });
  if (inputs.dryRun) log("This is a dry run, so nothing is posted or uploaded.");
  const artifactUrl = inputs.dryRun ? void 0 : await upload(job, outcome.proof, name);
  setOutputs(job, { "artifact-url": artifactUrl ?? "" });
  const reportUrl = artifactUrl && !inputs.shard ? await uploadReport(job, outcome.proof, name) : void 0;
  const links = { artifactUrl, reportUrl };
  const summary = withNotes(warnings, maxSummaryBytes, (maxBytes) => outcome.summary({ ...links, maxBytes }));
  writeJobSummary(summary, (warning) => warnings.push(warning));
  const isLastWord = inputs.shard === void 0 && outcome.verdict !== "skipped";
  if (!inputs.dryRun && isLastWord) await comment(job, outcome, links);
}
function setOutputs({ warnings }, outputs) {
  try {
    for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
  } catch (error) {
    warnings.push(`The step's outputs lack ${listOf(Object.keys(outputs))}: ${causeOf(error)}.`);
  }
}
async function upload({ run, inputs, signal, warnings }, proof, name = inputs.artifactName) {
  if (!proof || signal.aborted) return void 0;
  startGroup("Uploading the proof");
  try {
    return await uploadArtifact({ run, name, ...proof, signal });
  } catch (error) {
    warnings.push(`The proof was not uploaded: ${causeOf(error)}.`);
    return void 0;
  } finally {
    endGroup();
  }
}
async function uploadReport({ run, signal, warnings }, proof, name) {
  if (!proof?.files.includes(proofFiles.html)) return void 0;
  startGroup("Uploading the report");
  try {
    return await uploadUnzipped({ run, name, file: path.join(proof.folder, proofFiles.html), signal });
  } catch (error) {
    warnings.push(`The report is only in the zipped proof: ${causeOf(error)}.`);
    return void 0;
  } finally {
    endGroup();
  }
}
async function comment({ run, inputs, signal, warnings }, outcome, links) {
  const { pullRequest, url: runUrl } = run;
  if (!pullRequest) return;
  try {
    const notes = pullRequest.headSha ? [...warnings, `Commit ${pullRequest.headSha.slice(0, 7)}`] : warnings;
    const done = await postStickyComment({
      run,
      pullRequest,
      key: inputs.commentKey,
      body: withNotes(notes, maxCommentBytes, (maxBytes) => outcome.comment({ ...links, runUrl, maxBytes })),
      token: inputs.token,
      // A cancelled run still replaces an earlier pass, if GitHub is quick.
      signal: signal.aborted ? AbortSignal.timeout(lastWordMs) : signal
    });
    log(done === "superseded" ? "A later run has written the comment, so it stays." : `The comment was ${done}.`);
  } catch (error) {
    warnings.push(`The comment was not posted: ${whyNotPosted(error, pullRequest)}.`);
  }
}
function withNotes(notes, maxBytes, render) {
  const footer = notes.map((note) => `

> ${text(shorten(oneLine(note), 500))}`).join("");
  return `${render(maxBytes - Buffer.byteLength(footer) - 1).trimEnd()}${footer}
`;
}

export {
  repositoryOf,
  publish,
  upload
};
