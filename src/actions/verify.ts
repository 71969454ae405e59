import path from 'node:path';
import { loadConfig } from '../config/load.ts';
import type { Problem } from '../core/errors.ts';
import { displayPath } from '../core/text-file.ts';
import { configuredSpecFiles, expandSpecFiles } from '../flows/spec-files.ts';
import { verify } from '../flows/verify.ts';
import { annotate } from '../github/annotations.ts';
import { checkoutOf, readWorkflowRun } from '../github/event.ts';
import { log } from '../github/workflow-log.ts';
import { cancelOnSignals } from '../run/cancellation.ts';
import { type Outcome, outcomeOfError, outcomeOfProof } from './outcome.ts';
import { ProgressLog } from './progress-log.ts';
import { type Job, publish } from './publication.ts';
import { pullRequestSpecs } from './spec-choice.ts';
import { readInputs, refuseUnsupported } from './verify-inputs.ts';

async function verifyJob(job: Job): Promise<Outcome> {
  const { run, inputs, signal } = job;
  refuseUnsupported(run);
  const config = loadConfig(inputs.config);
  const specFiles = inputs.specs.length
    ? expandSpecFiles(inputs.specs)
    : [...new Set([...configuredSpecFiles(config), ...(await touchedSpecs(job, config.root))])];
  log(...specFiles.map((file) => `Spec: ${displayPath(file)}`));

  const progress = new ProgressLog();
  const problems: Problem[] = [];
  try {
    const proof = await verify({
      config,
      specFiles,
      url: inputs.url,
      out: inputs.out,
      signal,
      onProgress(event) {
        if (event.type === 'problem') problems.push(event.problem);
        progress.add(event);
      },
    });
    const outcome = outcomeOfProof(proof);
    return { ...outcome, annotations: [...outcome.annotations, ...problems] };
  } finally {
    progress.close();
  }
}

async function touchedSpecs({ run, inputs: { token }, signal, warnings }: Job, configRoot: string): Promise<string[]> {
  const { pullRequest } = run;
  const warn = (message: string) => warnings.push(message);
  return pullRequest ? pullRequestSpecs({ run, pullRequest, configRoot, token, signal, warn }) : [];
}

const job: Job = { inputs: readInputs(), run: readWorkflowRun(), signal: cancelOnSignals(), warnings: [] };
const outcome = await verifyJob(job).catch(outcomeOfError);
log(...outcome.logLines);
await publish(job, outcome);
annotate(
  [...job.warnings.map((message) => ({ severity: 'warning' as const, message })), ...outcome.annotations],
  checkoutOf(job.run, path.dirname(path.resolve(job.inputs.config ?? 'proofgate.yml'))),
);
// A call to GitHub that was given up on would keep the process alive.
process.stdout.write('', () => process.exit(outcome.exitCode));
