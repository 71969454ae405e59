/** Runs a scenario once more where a finding may owe its id to a record's name, to see whether that name changes. */

import { unlessMachineFault } from '../../app/machine-fault.ts';
import { BlockedError } from '../../core/errors.ts';
import type { AttemptRecord, RunRecord } from '../../core/record.ts';
import { allSteps } from '../../core/record.ts';
import type { Finding } from '../../core/result.ts';
import { ProofFolder } from '../../evidence/proof-folder.ts';
import { looksGenerated, routesThatDiffer } from '../../judge/routes.ts';
import { held } from '../../judge/run-scenarios.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { judgeRun } from '../../judge/verdict.ts';
import { Build } from '../../run/build.ts';
import { noEvidence } from '../../run/evidence/settings.ts';
import { type RunContext, unannounced } from '../../run/run-context.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { trial } from '../../run/trial.ts';

const mostScenarios = 10;

/** The record's routes, with those that are learned. */
export async function learnRoutes(
  run: RunContext,
  record: RunRecord,
  attempts: Map<Job, AttemptRecord[]>,
): Promise<string[]> {
  const routes = [...(record.routes ?? [])];
  const walks = [...attempts].flatMap(([job, made]) => {
    const attempt = made.find((one) => one.browser && held(judgeSteps(one).verdict));
    return attempt ? { job, attempt } : [];
  });
  if (walks.length === 0 || record.settings.audits.length === 0) return routes;
  const { findings, ignored } = judgeRun(run.redactor.data(record));
  const doubted = new Set(
    [...findings, ...ignored].flatMap((finding) => {
      const isOwn = ({ job }: { job: Job }) =>
        finding.scenarios.some(({ spec, id }) => spec === job.spec && id === job.scenario.id);
      return walks.find((walk) => isOwn(walk) && isInDoubt(finding, walk.attempt)) ?? [];
    }),
  );
  if (doubted.size === 0 || run.signal.aborted) return routes;

  run.onProgress({ type: 'stage', text: 'Looking for the parts of addresses that change between starts' });
  const proof = new ProofFolder();
  const build = new Build({ ...unannounced(run), proof });
  try {
    for (const { job, attempt } of [...doubted].slice(0, mostScenarios)) {
      const evidence = { ...noEvidence, audits: job.evidence.audits, folder: job.specFolder };
      const again = await trial(job.scenario, {
        build,
        spec: job.spec,
        evidence,
        fresh: run.config.isolation === 'scenario',
      });
      if (!attempt.browser || !again.browser || !held(judgeSteps(again).verdict)) continue;
      routes.push(...routesThatDiffer(run.redactor.data(attempt.browser), run.redactor.data(again.browser)));
    }
  } catch (thrown) {
    // The findings stand as they are.
    if (!(unlessMachineFault(thrown) instanceof BlockedError)) throw thrown;
  } finally {
    await build.close();
    proof.discardUnfinished();
  }
  return [...new Set(routes)];
}

/** A part that the steps spell out is the same on every start. */
function isInDoubt({ routes, delta }: Finding, attempt: AttemptRecord): boolean {
  if (delta !== null && delta !== 'NEW') return false;
  const steps = allSteps(attempt.steps);
  const written = steps.map(({ text }) => text).join('\n');
  const saved = steps.flatMap(({ claim, expectation }) =>
    !expectation && claim?.kind === 'comparison' ? claim.reading.values : [],
  );
  const parts = routes
    .flatMap((route) => route.split('/'))
    .filter((part) => !part.startsWith(':') && !written.includes(`/${part}`));
  return parts.some((part) => part !== '' && (delta === 'NEW' || looksGenerated(part) || saved.includes(part)));
}
