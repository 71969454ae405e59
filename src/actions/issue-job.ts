/** The shell of an action that works on one issue. */
import * as core from '@actions/core';
import { InputError } from '../core/errors.ts';
import { IssueThread } from '../github/issues/issue-thread.ts';
import { annotate } from '../github/job/annotations.ts';
import { readWorkflowRun, type WorkflowRun } from '../github/job/event.ts';
import { log } from '../github/job/workflow-log.ts';
import { Repository } from '../github/repository.ts';
import { cancelOnSignals } from '../run/cancellation.ts';
import { failureOf } from './failure.ts';
import { type CommonInputs, readCommonInputs, refuse } from './inputs.ts';
import { guardExit } from './step-exit.ts';

export interface IssueJob {
  run: WorkflowRun;
  inputs: CommonInputs;
  thread: IssueThread;
  signal: AbortSignal;
}

/** Sets the outputs that `work` gives. If it throws, they stay empty and the step fails with the cause. */
export async function runIssueJob(
  work: (job: IssueJob) => Promise<Record<string, string | number | boolean | null>>,
): Promise<void> {
  const exit = guardExit();
  const [inputs, run, signal] = [readCommonInputs(), readWorkflowRun(), cancelOnSignals()];
  let code = 0;
  try {
    refuse();
    const repository = new Repository({ ...inputs, name: `${run.owner}/${run.repo}`, signal });
    if (inputs.dryRun) log('This is a dry run, so nothing is posted or uploaded.');
    const outputs = await work({ run, inputs, signal, thread: new IssueThread(repository, issueNumber(run)) });
    for (const [name, value] of Object.entries(outputs)) core.setOutput(name, String(value ?? ''));
  } catch (error) {
    const { exitCode, problems, logLines } = failureOf(error);
    log(...logLines);
    annotate(problems, run.workspace);
    code = exitCode;
  }
  exit(code);
}

function issueNumber({ issue, event }: WorkflowRun): number {
  const given = core.getInput('issue');
  if (/^#?[1-9]\d{0,9}$/.test(given)) return Number(given.replace('#', ''));
  if (given) throw InputError.at({}, `The "issue" input is "${given}". Give a number.`);
  if (!issue) throw InputError.at({}, `A ${event} event has no issue. Give its number as the "issue" input.`);
  return issue.number;
}
