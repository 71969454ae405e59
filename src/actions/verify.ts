import path from 'node:path';
import { type Config, loadConfig } from '../config/load.ts';
import type { Problem } from '../core/errors.ts';
import { parseShard } from '../core/shard.ts';
import { displayPath } from '../core/text/text-file.ts';
import { passedOverFiles } from '../flows/shared/spec-files.ts';
import type { Base } from '../flows/verify/base/base.ts';
import { type Verified, type VerifyOptions, verify } from '../flows/verify/verify.ts';
import { verifyChange } from '../flows/verify/verify-change.ts';
import { annotate } from '../github/job/annotations.ts';
import { checkoutOf, readWorkflowRun } from '../github/job/event.ts';
import { log } from '../github/job/workflow-log.ts';
import { cancelOnSignals } from '../run/cancellation.ts';
import { branchMemory } from './branch-memory.ts';
import { keptPlans } from './kept-plans.ts';
import { type JobOutcome, outcomeOfError, outcomeOfProof, outcomeOfSkip } from './outcome.ts';
import { isUntouched } from './path-filter.ts';
import { ProgressLog } from './progress-log.ts';
import { type Job, publish } from './publication.ts';
import { approverOf, baseOf } from './pull-request-base.ts';
import { guardFor } from './regression-guard.ts';
import { selectionFor } from './selection.ts';
import { mergeShards, shardArtifactName } from './shards.ts';
import { guardExit } from './step-exit.ts';
import { readInputs, refuseUnsupported } from './verify-inputs.ts';

async function verifyJob(job: Job): Promise<JobOutcome> {
  refuseUnsupported(job.run);
  if (await isUntouched(job))
    return outcomeOfSkip(`Nothing was checked: this pull request changes nothing in ${job.inputs.paths.join(', ')}.`);
  if (job.inputs.mode === 'merge') return outcomeOfRun(job, await mergeShards(job));
  const config = loadConfig(job.inputs.config);
  const base = await baseOf(job, config);
  return verifySelection(job, config, base).finally(() => base?.remove());
}

async function verifySelection(job: Job, config: Config, base: Base | undefined): Promise<JobOutcome> {
  const { inputs, signal } = job;
  const selection = await selectionFor(job, config, base);
  const guard = await guardFor(job, config);
  const { inlineSpecs = [] } = selection;
  const specFiles = [...new Set([...selection.specFiles, ...(guard.regression ? [guard.regression.spec] : [])])];
  log(
    ...[...specFiles.map((file) => displayPath(file)), ...inlineSpecs.map(({ name }) => name)].map(
      (name) => `Spec: ${name}`,
    ),
  );
  const planStore = keptPlans(job, config.root);

  const progress = new ProgressLog();
  const problems: Problem[] = [];
  try {
    const options: VerifyOptions = {
      config,
      ...selection,
      passedOver: passedOverFiles(job.inputs.specs, config, specFiles),
      ...guard,
      specFiles,
      model: inputs.model,
      planStore,
      withSuites: true,
      explains: config.explain.action ? () => true : undefined,
      memory: await branchMemory(job, config),
      url: inputs.url,
      out: inputs.out,
      shard: inputs.shard === undefined ? undefined : parseShard(inputs.shard),
      signal,
      onProgress(event) {
        if (event.type === 'problem') problems.push(event.problem);
        progress.add(event);
      },
    };
    const proof = await (base
      ? verifyChange({
          ...options,
          base,
          requireRed: inputs.requireRed,
          ownSpecs: [
            ...(selection.ownSpecs ?? base.specFiles().changed),
            ...(guard.regression ? [guard.regression.spec] : []),
          ],
          approver: (digest, of) => approverOf(job, digest, of),
          howToApprove: (digest) =>
            `They can approve this commit in a review, or comment "/proofgate approve ${digest}", and then run this job again.`,
        })
      : verify(options));
    if (proof.result.plans.some(({ source }) => source === 'compiled')) await planStore.save();
    const outcome = outcomeOfRun(job, proof);
    return { ...outcome, annotations: [...outcome.annotations, ...problems] };
  } finally {
    progress.close();
  }
}

function outcomeOfRun({ warnings }: Job, run: Verified): JobOutcome {
  if (run.unrecorded) warnings.push(run.unrecorded.message);
  const outcome = outcomeOfProof(run);
  if (!run.shard) return outcome;
  const { own, all } = run.shard;
  // The merge annotates the whole, and needs the proof of an empty shard too.
  if (own.length > 0 || all.length === 0 || !outcome.proof) return { ...outcome, annotations: [] };
  return { ...outcomeOfSkip('There are more shards than scenarios, and none fell to this one.'), proof: outcome.proof };
}

async function verifyMode(job: Job): Promise<JobOutcome> {
  const outcome = await verifyJob(job).catch(outcomeOfError);
  log(...outcome.logLines);
  await publish(job, outcome, job.inputs.shard && outcome.proof && shardArtifactName(job));
  // Last, because the run that this push starts may cancel this one.
  if (job.inputs.commitProof && outcome.verified)
    await (await import('./proof-commit.ts')).commitProof(job, outcome.verified);
  return outcome;
}

async function discoverMode(job: Job): Promise<Pick<JobOutcome, 'exitCode' | 'annotations'>> {
  try {
    refuseUnsupported(job.run);
    const { exitCode, problems } = await (await import('./discovery.ts')).discoveryJob(job);
    return { exitCode, annotations: problems };
  } catch (error) {
    const outcome = outcomeOfError(error);
    log(...outcome.logLines);
    return outcome;
  }
}

const exit = guardExit();
const job: Job = { inputs: readInputs(), run: readWorkflowRun(), signal: cancelOnSignals(), warnings: [] };
const outcome = await (job.inputs.mode === 'discover' ? discoverMode(job) : verifyMode(job));
annotate(
  [...job.warnings.map((message) => ({ severity: 'warning' as const, message })), ...outcome.annotations],
  checkoutOf(job.run, path.dirname(path.resolve(job.inputs.config ?? 'proofgate.yml'))),
);
exit(outcome.exitCode);
