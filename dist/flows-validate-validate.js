import {
  approvalRequest,
  outcomeComment,
  pullRequestText
} from "./report-validation.js";
import {
  isDue
} from "./steps-arguments.js";
import {
  digestOf,
  fileHash,
  ownNote,
  standingOf
} from "./github-issues-validation-note.js";
import {
  branchFor,
  headOf,
  openPullRequest,
  pullRequestOf,
  pushFiles
} from "./github-test-branch.js";
import {
  outcomes
} from "./core-validation.js";
import {
  commitOf
} from "./git-git.js";
import {
  sameLabel
} from "./github-issues-issue-thread.js";
import {
  labelFor
} from "./config-issue-loop.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/validate/validate.ts
import fs from "node:fs";
import path from "node:path";
async function validateIssue(options) {
  const { thread, trigger, config, onProgress } = options;
  const { repository, number } = thread;
  const issue = await thread.read();
  if (issue.isPullRequest) throw InputError.at({}, `#${number} is a pull request. Name an issue.`);
  const earlier = await ownNote(thread);
  const branch = branchFor(number);
  if (earlier?.confirmed && await headOf(repository, branch)) {
    onProgress({ type: "stage", text: `The bug is already confirmed. Delete the branch ${branch} to start over.` });
    await relabel(thread, issue, config, earlier.outcome);
    let pullRequest = await pullRequestOf(repository, branch);
    if (!pullRequest && !repository.dryRun) {
      const opened2 = await propose(thread, issue, void 0, {
        ...earlier.confirmed,
        artifactUrl: earlier.artifactUrl
      });
      pullRequest = "number" in opened2 ? opened2.number : void 0;
    }
    return { note: { ...earlier, confirmed: { ...earlier.confirmed, pullRequest } }, branch };
  }
  if (earlier && isAnswered(trigger, issue, earlier)) {
    onProgress({
      type: "stage",
      text: 'Another run has already answered this. Comment "/proofgate validate" to try again.'
    });
    return { note: earlier };
  }
  const standing = await standingOf(thread, issue, config, earlier, trigger);
  const noteOf = (outcome) => {
    const approved = standing === "approved" || void 0;
    return { format: 1, outcome, digest: digestOf(issue), approved, at: (/* @__PURE__ */ new Date()).toISOString() };
  };
  if (standing === "unapproved") {
    const note2 = noteOf("awaiting-approval");
    await thread.say("validate", note2, approvalRequest(note2.digest, earlier && earlier.digest !== note2.digest));
    await relabel(thread, issue, config, note2.outcome);
    return { note: note2 };
  }
  const { reproduce } = await import("./flows-validate-confirmation.js");
  const issueUrl = `${repository.url}/issues/${number}`;
  const validation = await reproduce({ ...options, issue, name: `issue-${number}`, issueUrl });
  const artifactUrl = validation.proof && await options.upload?.(validation.proof);
  const links = { artifactUrl, runUrl: options.runUrl };
  const published = validation.outcome === "bug-confirmed" ? await publishTest(options, issue, validation, links) : {};
  const { confirmed, opened } = published;
  const note = { ...noteOf(validation.outcome), artifactUrl, confirmed };
  const closes = validation.outcome === "cannot-reproduce" && await mayClose(thread, issue, config);
  await thread.say("validate", note, outcomeComment(validation, { ...links, opened, branch, closes }));
  await relabel(thread, issue, config, note.outcome);
  if (closes) await thread.closeAsNotPlanned();
  return { note, validation, branch: confirmed && branch };
}
function isAnswered(trigger, issue, { outcome, digest, at }) {
  if (!trigger || trigger.comment || digest !== digestOf(issue)) return false;
  const isFinal = outcome === "cannot-reproduce" || outcome === "needs-manual-test";
  return isFinal && (trigger.byBot || Date.parse(trigger.at ?? "") < Date.parse(at));
}
async function mayClose(thread, tried, config) {
  if (!config.validate.close || await thread.wasReopened()) return false;
  const now = await thread.read();
  return now.open && digestOf(now) === digestOf(tried);
}
async function relabel(thread, issue, { labels }, outcome) {
  const has = (key) => issue.labels.some((name) => sameLabel(name, labels[key]));
  if (!has(outcome)) await thread.addLabels([labelFor(labels, outcome)]);
  const outdated = outcomes.filter((key) => has(key) && !sameLabel(labels[key], labels[outcome]));
  await thread.removeLabels(outdated.map((key) => labels[key]));
}
async function publishTest({ thread, config, top }, issue, validation, links) {
  const { repository, number } = thread;
  const { regression, cause } = validation;
  if (!regression) return {};
  const fromTop = (name) => path.relative(top, path.resolve(fs.realpathSync(config.root), name)).replaceAll(path.sep, "/");
  const files = regression.files.filter((file) => file.role === "own" || isDue(file, config.root)).map((file) => ({ ...file, path: fromTop(file.path) }));
  const confirmed = {
    folder: fromTop(".") || ".",
    test: fromTop(regression.test),
    spec: fromTop(regression.spec),
    command: regression.command,
    cause: cause?.status !== "confirmed" ? void 0 : {
      commit: cause.commit,
      hunks: cause.hunks.map((hunk) => ({
        ...hunk,
        file: fromTop(path.relative(config.root, path.resolve(hunk.file)))
      }))
    },
    // The runtime is left out: the check renders it afresh, and a later release may renew it.
    hashes: Object.fromEntries(
      files.filter(({ role }) => role !== "generated").map((file) => [file.path, fileHash(file.text)])
    )
  };
  if (repository.dryRun) return { confirmed };
  const branch = branchFor(number);
  const parent = commitOf(top);
  await pushFiles(repository, { branch, parent, files, message: `Add a failing test for issue ${number}` });
  const opened = await propose(thread, issue, validation, { ...links, ...confirmed });
  return { opened, confirmed: { ...confirmed, pullRequest: "number" in opened ? opened.number : void 0 } };
}
async function propose({ repository }, issue, validation, about) {
  const waitsForApproval = await repository.ownLogin() === "github-actions[bot]";
  const text = pullRequestText(issue, validation, { ...about, waitsForApproval });
  return openPullRequest(repository, { branch: branchFor(issue.number), ...text });
}

export {
  validateIssue
};
