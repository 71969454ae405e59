import {
  annotate,
  failureOf,
  guardExit,
  readCommonInputs,
  readWorkflowRun,
  refuse
} from "./github-job-event.js";
import {
  log
} from "./github-job-workflow-log.js";
import {
  IssueThread
} from "./github-issues-issue-thread.js";
import {
  Repository
} from "./github-repository.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import {
  InputError
} from "./core-errors.js";

// src/actions/issue-job.ts
import * as core from "./vendor/actions-core.js";
async function runIssueJob(work) {
  const exit = guardExit();
  const [inputs, run, signal] = [readCommonInputs(), readWorkflowRun(), cancelOnSignals()];
  let code = 0;
  try {
    refuse();
    const repository = new Repository({ ...inputs, name: `${run.owner}/${run.repo}`, signal });
    if (inputs.dryRun) log("This is a dry run, so nothing is posted or uploaded.");
    const outputs = await work({ run, inputs, signal, thread: new IssueThread(repository, issueNumber(run)) });
    for (const [name, value] of Object.entries(outputs)) core.setOutput(name, String(value ?? ""));
  } catch (error) {
    const { exitCode, problems, logLines } = failureOf(error);
    log(...logLines);
    annotate(problems, run.workspace);
    code = exitCode;
  }
  exit(code);
}
function issueNumber({ issue, event }) {
  const given = core.getInput("issue");
  if (/^#?[1-9]\d{0,9}$/.test(given)) return Number(given.replace("#", ""));
  if (given) throw InputError.at({}, `The "issue" input is "${given}". Give a number.`);
  if (!issue) throw InputError.at({}, `A ${event} event has no issue. Give its number as the "issue" input.`);
  return issue.number;
}

export {
  runIssueJob
};
