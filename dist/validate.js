import {
  validateIssue
} from "./flows-validate-validate.js";
import {
  noOutputs,
  outputsOf
} from "./flows-validate-outputs.js";
import {
  fixPrompt,
  outcomeSummary,
  validationLines
} from "./report-validation.js";
import "./steps-arguments.js";
import {
  runIssueJob
} from "./actions-issue-job.js";
import {
  Origin
} from "./git-origin.js";
import {
  ProgressLog
} from "./actions-progress-log.js";
import {
  uploadArtifact,
  writeJobSummary
} from "./github-job-artifact.js";
import {
  commandIn,
  trustedNote
} from "./github-issues-validation-note.js";
import {
  branchFor,
  branchOfPullRequest,
  headOf,
  issueOfBranch,
  pullRequestOf
} from "./github-test-branch.js";
import "./core-validation.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./git-git.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  checkoutOf
} from "./github-job-event.js";
import {
  endGroup,
  log,
  startGroup
} from "./github-job-workflow-log.js";
import {
  IssueThread,
  sameLabel
} from "./github-issues-issue-thread.js";
import {
  causeOf
} from "./github-repository.js";
import "./github-marker.js";
import "./run-cancellation.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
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
import "./core-json.js";
import {
  inert
} from "./core-text-wording.js";
import "./core-exit-code.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/actions/validate.ts
import * as core from "./vendor/actions-core.js";

// src/flows/validate/handoff.ts
async function handOff(commented, { isPullRequest }) {
  const { repository } = commented;
  const decline = async (declined) => {
    await commented.say("handoff", { format: 1 }, `Nothing was handed over. ${declined}`);
    return { declined };
  };
  const number = isPullRequest ? issueOfBranch(await branchOfPullRequest(repository, commented.number) ?? "") : commented.number;
  if (!number) return decline("This pull request does not hold the test of a confirmed bug.");
  const note = await trustedNote(new IssueThread(repository, number));
  if (!note?.confirmed) return decline("The bug is not confirmed, so there is no test for a fix to pass.");
  const branch = branchFor(number);
  if (!await headOf(repository, branch))
    return decline(`The branch \`${branch}\` is gone. Comment \`/proofgate validate\` on the issue to make it again.`);
  if (await commented.note("handoff")) await commented.say("handoff", { format: 1 }, `Handed over, on \`${branch}\`.`);
  const confirmed = { ...note.confirmed, pullRequest: await pullRequestOf(repository, branch) };
  const prompt = fixPrompt({ number, branch, artifactUrl: note.artifactUrl, ...confirmed });
  return { issue: number, branch, note: { ...note, confirmed }, prompt };
}

// src/actions/validate.ts
function nothingToDo(why) {
  log(`There is nothing to do: ${why}.`);
  return noOutputs;
}
await runIssueJob(async (job) => {
  const { run, thread } = job;
  const trigger = run.issue?.number === thread.number ? run.issue : void 0;
  if (!trigger?.comment) return validateJob(job);
  const command = trigger.action === "created" ? commandIn(trigger.comment.body) : void 0;
  if (!command) return nothingToDo("this is not a new comment that starts with a /proofgate command");
  if (!await thread.repository.canWrite(trigger.comment.author))
    return nothingToDo("only someone with write access can give a command");
  if (command.name !== "fix")
    return trigger.isPullRequest ? nothingToDo("that command goes on the issue") : validateJob(job, /^good=(.+)/.exec(command.argument ?? "")?.[1]);
  const handoff = await handOff(thread, trigger);
  if ("declined" in handoff) return nothingToDo(handoff.declined.replace(/\.$/, ""));
  if (thread.repository.dryRun) return nothingToDo("a dry run hands nothing over");
  return { ...outputsOf(handoff, thread.repository), handoff: true, issue: handoff.issue, prompt: handoff.prompt };
});
async function validateJob(job, good = core.getInput("good")) {
  const { run, inputs, thread, signal } = job;
  const config = loadConfig(inputs.config);
  const trigger = run.issue?.number === thread.number ? run.issue : void 0;
  if (trigger?.action === "labeled" && !core.getInput("issue") && !sameLabel(trigger.label ?? "", config.labels.bug))
    return nothingToDo(`only the label "${config.labels.bug}" starts a validation`);
  if (trigger?.action === "labeled" && trigger.byBot) {
    const { labels } = await thread.read();
    const held = ["duplicate", "needs-info"].find(
      (key) => labels.some((name) => sameLabel(name, config.labels[key]))
    );
    if (held) return nothingToDo(`the issue is labelled "${config.labels[held]}"`);
  }
  const progress = new ProgressLog();
  const validated = await validateIssue({
    thread,
    config,
    signal,
    model: inputs.model,
    runUrl: run.url,
    good: good ? new Origin(config.root, thread.repository.url, inputs.token).fetchRef(good) ?? good : void 0,
    // Someone who runs a job again wants it to run.
    trigger: run.attempt > 1 && !trigger?.comment ? void 0 : trigger,
    url: core.getInput("url") || void 0,
    top: checkoutOf(run, config.root),
    onProgress: (event) => progress.add(event),
    upload: inputs.dryRun ? void 0 : (proof) => upload(job, proof)
  }).finally(() => progress.close());
  const { validation, note } = validated;
  log(...validation ? validationLines(validation) : [note.outcome]);
  if (validation && process.env.GITHUB_STEP_SUMMARY)
    writeJobSummary(outcomeSummary(validation, note), (warning2) => core.warning(inert(warning2)));
  return { ...outputsOf(validated, thread.repository), issue: thread.number };
}
async function upload({ run, thread, signal }, proof) {
  startGroup("Uploading the evidence");
  try {
    return await uploadArtifact({ run, name: `proofgate-issue-${thread.number}`, ...proof, signal });
  } catch (error) {
    core.warning(inert(`The evidence was not uploaded: ${causeOf(error)}.`));
    return void 0;
  } finally {
    endGroup();
  }
}
