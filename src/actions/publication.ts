import path from 'node:path';
import * as core from '@actions/core';
import { displayPath } from '../core/text/text-file.ts';
import { listOf, oneLine, shorten } from '../core/text/wording.ts';
import { proofFiles } from '../evidence/layout.ts';
import { causeOf } from '../github/client.ts';
import { uploadArtifact, uploadUnzipped } from '../github/job/artifact.ts';
import type { WorkflowRun } from '../github/job/event.ts';
import { maxSummaryBytes, writeJobSummary } from '../github/job/job-summary.ts';
import { endGroup, log, startGroup } from '../github/job/workflow-log.ts';
import { Repository } from '../github/repository.ts';
import { maxCommentBytes, postStickyComment, whyNotPosted } from '../github/sticky-comment.ts';
import type { ReportLinks } from '../report/markdown-sections.ts';
import { text } from '../report/markdown-text.ts';
import type { JobOutcome } from './outcome.ts';
import type { VerifyInputs } from './verify-inputs.ts';

export interface Job {
  run: WorkflowRun;
  inputs: VerifyInputs;
  signal: AbortSignal;
  /** What went wrong around the verdict without changing it. */
  warnings: string[];
}

export function repositoryOf({ run, inputs, signal }: Job): Repository {
  return new Repository({ ...inputs, name: `${run.owner}/${run.repo}`, signal });
}

// The runner kills a cancelled step ten seconds after its first signal.
const lastWordMs = 5000;

/** Sets the outputs and sends the artifact, the summary and the comment. A failure of any is a warning. */
export async function publish(job: Job, outcome: JobOutcome, name = job.inputs.artifactName): Promise<void> {
  const { inputs, warnings } = job;
  const report = outcome.proof ? displayPath(path.join(outcome.proof.folder, 'proof-report.md')) : '';
  setOutputs(job, { verdict: outcome.verdict, report, issues: '' });
  if (inputs.dryRun) log('This is a dry run, so nothing is posted or uploaded.');

  const artifactUrl = inputs.dryRun ? undefined : await upload(job, outcome.proof, name);
  setOutputs(job, { 'artifact-url': artifactUrl ?? '' });
  const reportUrl = artifactUrl && !inputs.shard ? await uploadReport(job, outcome.proof, name) : undefined;
  const links = { artifactUrl, reportUrl };

  const summary = withNotes(warnings, maxSummaryBytes, (maxBytes) => outcome.summary({ ...links, maxBytes }));
  writeJobSummary(summary, (warning) => warnings.push(warning));
  const isLastWord = inputs.shard === undefined && outcome.verdict !== 'skipped';
  if (!inputs.dryRun && isLastWord) await comment(job, outcome, links);
}

function setOutputs({ warnings }: Job, outputs: Record<string, string>): void {
  try {
    for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
  } catch (error) {
    warnings.push(`The step's outputs lack ${listOf(Object.keys(outputs))}: ${causeOf(error)}.`);
  }
}

export async function upload(
  { run, inputs, signal, warnings }: Job,
  proof: JobOutcome['proof'],
  name = inputs.artifactName,
): Promise<string | undefined> {
  if (!proof || signal.aborted) return undefined;
  startGroup('Uploading the proof');
  try {
    return await uploadArtifact({ run, name, ...proof, signal });
  } catch (error) {
    warnings.push(`The proof was not uploaded: ${causeOf(error)}.`);
    return undefined;
  } finally {
    endGroup();
  }
}

async function uploadReport(
  { run, signal, warnings }: Job,
  proof: JobOutcome['proof'],
  name: string,
): Promise<string | undefined> {
  if (!proof?.files.includes(proofFiles.html)) return undefined;
  startGroup('Uploading the report');
  try {
    return await uploadUnzipped({ run, name, file: path.join(proof.folder, proofFiles.html), signal });
  } catch (error) {
    warnings.push(`The report is only in the zipped proof: ${causeOf(error)}.`);
    return undefined;
  } finally {
    endGroup();
  }
}

async function comment({ run, inputs, signal, warnings }: Job, outcome: JobOutcome, links: ReportLinks): Promise<void> {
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
      signal: signal.aborted ? AbortSignal.timeout(lastWordMs) : signal,
    });
    log(done === 'superseded' ? 'A later run has written the comment, so it stays.' : `The comment was ${done}.`);
  } catch (error) {
    warnings.push(`The comment was not posted: ${whyNotPosted(error, pullRequest)}.`);
  }
}

function withNotes(notes: string[], maxBytes: number, render: (maxBytes: number) => string): string {
  const footer = notes.map((note) => `\n\n> ${text(shorten(oneLine(note), 500))}`).join('');
  return `${render(maxBytes - Buffer.byteLength(footer) - 1).trimEnd()}${footer}\n`;
}
