import * as core from '@actions/core';
import { loadConfig } from '../config/load.ts';
import { inert } from '../core/text/wording.ts';
import type { Validation } from '../core/validation.ts';
import { commandIn } from '../flows/shared/approval.ts';
import { handOff } from '../flows/validate/handoff.ts';
import { noOutputs, outputsOf } from '../flows/validate/outputs.ts';
import { validateIssue } from '../flows/validate/validate.ts';
import { Origin } from '../git/origin.ts';
import { causeOf } from '../github/client.ts';
import { sameLabel } from '../github/issues/issue-thread.ts';
import { uploadArtifact } from '../github/job/artifact.ts';
import { checkoutOf } from '../github/job/event.ts';
import { writeJobSummary } from '../github/job/job-summary.ts';
import { endGroup, log, startGroup } from '../github/job/workflow-log.ts';
import { outcomeSummary, validationLines } from '../report/validation.ts';
import { type IssueJob, runIssueJob } from './issue-job.ts';
import { ProgressLog } from './progress-log.ts';

function nothingToDo(why: string) {
  log(`There is nothing to do: ${why}.`);
  return noOutputs;
}

await runIssueJob(async (job) => {
  const { run, thread } = job;
  const trigger = run.issue?.number === thread.number ? run.issue : undefined;
  if (!trigger?.comment) return validateJob(job);

  const command = trigger.action === 'created' ? commandIn(trigger.comment.body) : undefined;
  if (!command) return nothingToDo('this is not a new comment that starts with a /proofgate command');
  // A stranger gets no answer, or anyone could make us post.
  if (!(await thread.repository.canWrite(trigger.comment.author)))
    return nothingToDo('only someone with write access can give a command');
  if (command.name !== 'fix')
    return trigger.isPullRequest
      ? nothingToDo('that command goes on the issue')
      : validateJob(job, /^good=(.+)/.exec(command.argument ?? '')?.[1]);

  const handoff = await handOff(thread, trigger);
  if ('declined' in handoff) return nothingToDo(handoff.declined.replace(/\.$/, ''));
  if (thread.repository.dryRun) return nothingToDo('a dry run hands nothing over');
  return { ...outputsOf(handoff, thread.repository), handoff: true, issue: handoff.issue, prompt: handoff.prompt };
});

/** `good` names a commit without the bug. */
async function validateJob(job: IssueJob, good = core.getInput('good')) {
  const { run, inputs, thread, signal } = job;
  const config = loadConfig(inputs.config);
  const trigger = run.issue?.number === thread.number ? run.issue : undefined;
  if (trigger?.action === 'labeled' && !core.getInput('issue') && !sameLabel(trigger.label ?? '', config.labels.bug))
    return nothingToDo(`only the label "${config.labels.bug}" starts a validation`);
  if (trigger?.action === 'labeled' && trigger.byBot) {
    // With an app's token, triage's own label starts this run, for bugs that it would not have passed on.
    const { labels } = await thread.read();
    const held = (['duplicate', 'needs-info'] as const).find((key) =>
      labels.some((name) => sameLabel(name, config.labels[key])),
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
    good: good ? (new Origin(config.root, thread.repository.url, inputs.token).fetchRef(good) ?? good) : undefined,
    // Someone who runs a job again wants it to run.
    trigger: run.attempt > 1 && !trigger?.comment ? undefined : trigger,
    url: core.getInput('url') || undefined,
    top: checkoutOf(run, config.root),
    onProgress: (event) => progress.add(event),
    upload: inputs.dryRun ? undefined : (proof) => upload(job, proof),
  }).finally(() => progress.close());

  const { validation, note } = validated;
  log(...(validation ? validationLines(validation) : [note.outcome]));
  if (validation && process.env.GITHUB_STEP_SUMMARY)
    writeJobSummary(outcomeSummary(validation, note), (warning) => core.warning(inert(warning)));
  return { ...outputsOf(validated, thread.repository), issue: thread.number };
}

/** A failure is a warning, since the outcome stands without it. */
async function upload({ run, thread, signal }: IssueJob, proof: NonNullable<Validation['proof']>) {
  startGroup('Uploading the evidence');
  try {
    return await uploadArtifact({ run, name: `proofgate-issue-${thread.number}`, ...proof, signal });
  } catch (error) {
    core.warning(inert(`The evidence was not uploaded: ${causeOf(error)}.`));
    return undefined;
  } finally {
    endGroup();
  }
}
