/** Runs a scenario once more where a finding is in doubt: whether it repeats, whether it is gone, or what its route is. */

import { unlessMachineFault } from '../../app/machine-fault.ts';
import { BlockedError } from '../../core/errors.ts';
import { type AttemptRecord, allSteps, judgingRules, type RunRecord } from '../../core/record.ts';
import { type Finding, isMajor } from '../../core/result.ts';
import { ProofFolder } from '../../evidence/proof-folder.ts';
import { judgeFindings } from '../../judge/findings/findings.ts';
import { unmerged } from '../../judge/findings/merged-findings.ts';
import { needsSecondLook } from '../../judge/findings/recheck.ts';
import { looksGenerated, routesThatDiffer } from '../../judge/findings/routes.ts';
import { isTiming } from '../../judge/findings/second-look.ts';
import { held, scenariosOf } from '../../judge/run-scenarios.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { judgeRun } from '../../judge/verdict.ts';
import { Build } from '../../run/build.ts';
import { noEvidence } from '../../run/evidence/settings.ts';
import { type RunContext, unannounced } from '../../run/run-context.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { trial } from '../../run/trial.ts';

const mostScenarios = 10;

interface Walk {
  job: Job;
  attempt: AttemptRecord;
}

export async function takeSecondLooks(
  run: RunContext,
  record: RunRecord,
  attempts: Map<Job, AttemptRecord[]>,
): Promise<Pick<RunRecord, 'routes' | 'secondLooks'>> {
  const doubted = record.settings.audits.length > 0 && !run.signal.aborted ? walksInDoubt(run, record, attempts) : [];
  if (doubted.length === 0) return { routes: record.routes, secondLooks: [] };
  run.onProgress({
    type: 'stage',
    text: `Looking again at the findings of ${doubted.map(({ job }) => job.scenario.id).join(', ')}`,
  });
  const again = new Map<Walk, AttemptRecord>();
  const proof = new ProofFolder();
  const build = new Build({ ...unannounced(run), proof });
  try {
    for (const walk of doubted) {
      const {
        scenario,
        spec,
        specFolder: folder,
        evidence: { audits },
      } = walk.job;
      const fresh = run.config.isolation === 'scenario';
      const attempt = await trial(scenario, { build, spec, fresh, evidence: { ...noEvidence, audits, folder } });
      if (held(judgeSteps(attempt).verdict)) again.set(walk, run.redactor.data(attempt));
    }
  } catch (thrown) {
    // The findings stand as they are.
    if (!(unlessMachineFault(thrown) instanceof BlockedError)) throw thrown;
  } finally {
    await build.close();
    proof.discardUnfinished();
  }
  const learned = [...again].flatMap(([{ attempt }, second]) =>
    attempt.browser && second.browser ? routesThatDiffer(run.redactor.data(attempt.browser), second.browser) : [],
  );
  const routes = [...new Set([...(record.routes ?? []), ...learned])];
  const secondLooks = [...again].map(([{ job }, attempt]) => {
    const specs = record.specs
      .filter(({ path }) => path === job.spec)
      .map((spec) => ({
        ...spec,
        scenarios: spec.scenarios.slice(0, 1).map((one) => ({ ...one, attempts: [attempt] })),
      }));
    const { findings, ignored } = judgeFindings({ ...record, specs, routes }, new Set());
    return { spec: job.spec, id: job.scenario.id, found: [...findings, ...ignored].map(({ id }) => id) };
  });
  return { routes, secondLooks };
}

function walksInDoubt(run: RunContext, raw: RunRecord, attempts: Map<Job, AttemptRecord[]>): Walk[] {
  const walks = [...attempts].flatMap(([job, made]) => {
    const attempt = made.find((one) => one.browser && held(judgeSteps(one).verdict));
    return attempt ? { job, attempt } : [];
  });
  if (walks.length === 0) return [];
  const record = run.redactor.data({ ...raw, rules: judgingRules });
  const { findings, ignored } = judgeRun(record);
  const scenarios = scenariosOf(record);
  const isInDoubt = (finding: Finding, { attempt }: Walk) => {
    const known = finding.delta === 'RESOLVED' && record.baseline?.findings.find(({ id }) => id === finding.id);
    if (known) return needsSecondLook(known, record, scenarios);
    return (isTiming(finding) && finding.delta !== 'STILL_OPEN') || mayNameRecord(finding, attempt);
  };
  const doubted = new Set<Walk>();
  for (const finding of unmerged([...findings, ...ignored])) {
    const own = walks.filter(({ job }) =>
      finding.scenarios.some(({ spec, id }) => spec === job.spec && id === job.scenario.id),
    );
    const walk = own.find((one) => doubted.has(one)) ?? own[0];
    if (!walk || !isInDoubt(finding, walk)) continue;
    // A shift may race with one scenario's steps and show in another every time, so a major one is sought in each.
    for (const one of isTiming(finding) && isMajor(finding) ? own : [walk]) doubted.add(one);
  }
  return walks.filter((walk) => doubted.has(walk)).slice(0, mostScenarios);
}

/** A part of a path that the steps spell out is the same on every start. */
function mayNameRecord({ routes, delta }: Finding, attempt: AttemptRecord): boolean {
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
