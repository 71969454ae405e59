/** Runs the scenarios on an app that is measured, without letting that decide a verdict. */

import { startsApp } from '../../app/environment.ts';
import { unlessBlocked } from '../../app/machine-fault.ts';
import { held } from '../../judge/run-scenarios.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import type { Build } from '../../run/build.ts';
import type { Meter } from '../../run/coverage/meter.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { isTimed, type JobResults } from '../../run/schedule/schedule.ts';
import { trial } from '../../run/trial.ts';

/** If the meter disturbs an app, it does so in the first scenarios that fail. */
const mostDoubted = 3;

export async function runMeasured(
  build: Build,
  jobs: Job[],
  meter: Meter,
  runAll: () => Promise<JobResults>,
): Promise<JobResults> {
  const { config, journeys, signal, onProgress } = build.run;
  const walk = ({ scenario, spec }: Job, fresh: boolean) =>
    trial(scenario, { build, spec, fresh }).catch(unlessBlocked);
  if (jobs.some((job) => isTimed(job, journeys))) {
    // Measuring slows an app a little. The comparison walks the scenarios again in any case.
    const results = await runAll();
    if (config.compare || !startsApp(build.run)) return results;
    onProgress({ type: 'stage', text: 'Running the scenarios again, to measure which lines they execute' });
    await build.stopShared();
    build.measureWith(meter);
    for (const job of jobs) if (!signal.aborted) await walk(job, config.isolation === 'scenario');
    build.measureWith(undefined);
    return results;
  }

  build.measureWith(meter);
  const results = await runAll();
  build.measureWith(undefined);
  const doubted = jobs.filter((job) => {
    const verdicts = (results.attempts.get(job) ?? []).map(judgeSteps);
    return verdicts.every(
      ({ verdict, blockedBy }) => verdict === 'fail' || /^(app-|precondition|setup-)/.test(blockedBy?.code ?? ''),
    );
  });
  for (const job of signal.aborted ? [] : doubted.slice(0, mostDoubted)) {
    const attempt = await walk(job, true);
    if (!attempt || !held(judgeSteps(attempt).verdict)) continue;
    onProgress({
      type: 'stage',
      text: `${job.scenario.id} holds only when it is not measured, so the scenarios run again without that`,
    });
    meter.giveUp();
    await build.stopShared();
    return runAll();
  }
  return results;
}
