/** The verify action with `mode: discover`. */
import path from 'node:path';
import * as core from '@actions/core';
import { loadConfig } from '../config/load.ts';
import type { Problem } from '../core/errors.ts';
import { displayPath } from '../core/text/text-file.ts';
import { proofFiles } from '../evidence/layout.ts';
import { discover, exitCodeOfDiscovery } from '../flows/discover/discover.ts';
import { fileCandidates } from '../flows/discover/file-candidates.ts';
import { writeJobSummary } from '../github/job/job-summary.ts';
import { log } from '../github/job/workflow-log.ts';
import { discoveryLines } from '../report/discovery.ts';
import { block } from '../report/markdown-text.ts';
import { keptPlans } from './kept-plans.ts';
import { ProgressLog } from './progress-log.ts';
import { type Job, repositoryOf, upload } from './publication.ts';

export async function discoveryJob(job: Job): Promise<{ exitCode: number; problems: Problem[] }> {
  const { run, inputs, signal } = job;
  const config = loadConfig(inputs.config);
  const planStore = keptPlans(job, config.root);
  const progress = new ProgressLog();
  const { proof, ...discovery } = await discover({
    config,
    signal,
    planStore,
    journeys: inputs.specs,
    url: inputs.url,
    out: inputs.out,
    model: inputs.model,
    onProgress: (event) => progress.add(event),
  });
  const { candidates, walks, usage } = discovery;
  if (usage.modelCalls > 0) await planStore.save();
  const artifactUrl = candidates.length && !inputs.dryRun ? await upload(job, proof) : undefined;
  try {
    await fileCandidates(repositoryOf(job), config, candidates, { artifactUrl, runUrl: run.url });
  } finally {
    // What was filed before an error must still reach the next job.
    core.setOutput(
      'issues',
      JSON.stringify(candidates.flatMap(({ filing, issue }) => (filing === 'filed' ? [issue] : []))),
    );
    core.setOutput('report', displayPath(path.join(proof.folder, proofFiles.markdown)));
    core.setOutput('artifact-url', artifactUrl ?? '');
    const lines = discoveryLines(discovery);
    log(...lines);
    if (process.env.GITHUB_STEP_SUMMARY)
      writeJobSummary(`## proofgate: discovery\n\n${block(lines.slice(-2000).join('\n'))}\n`, (warning) =>
        job.warnings.push(warning),
      );
  }
  const unwalked = walks
    .filter(({ outcome }) => outcome === 'environment-problem' || outcome === 'stopped')
    .map(
      ({ outcome, journey, reason }): Problem => ({
        severity: outcome === 'stopped' ? 'warning' : 'error',
        message: `${journey}: ${reason}`,
      }),
    );
  return { exitCode: exitCodeOfDiscovery(discovery), problems: [...discovery.problems, ...unwalked] };
}
