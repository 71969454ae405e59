import { type Environment, startsAfresh } from '../../app/environment.ts';
import { hasVpn } from '../../config/app-config.ts';
import type { Config } from '../../config/load.ts';
import type { BlockerCode } from '../../core/codes.ts';
import { BlockedError, cancellation } from '../../core/errors.ts';
import type { AttemptRecord, Crash } from '../../core/record.ts';
import { blockerFrom } from '../../core/result.ts';
import { scenarioName } from '../../core/shard.ts';
import { blamedAttempts } from '../../judge/blame.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { expanded, type Journeys } from '../../spec/journey.ts';
import { stepsOf } from '../../spec/spec.ts';
import type { Instruction } from '../../steps/forms.ts';
import { traitsOf } from '../../steps/forms.ts';
import { references } from '../../steps/template.ts';
import type { Build } from '../build.ts';
import { attemptName, type Job, type Overlap, runAttempt, unstartedAttempt } from '../scenario-runner.ts';
import { Backlog } from './backlog.ts';
import { CrashLog } from './crash-log.ts';
import { spareMemoryFor } from './long-run.ts';
import { workersFor } from './workers.ts';

function mayUseVpn(instruction: Instruction, { regions }: Config): boolean {
  if (instruction.kind !== 'use-region') return false;
  const { template } = instruction.value;
  const mayBe = (name: string) => name === template || references(template).length > 0;
  return Object.entries(regions).some(([name, region]) => hasVpn(region) && mayBe(name));
}

const instructionsOf = (job: Job, journeys: Journeys) =>
  expanded(stepsOf(job.scenario), journeys).flatMap(({ instruction }) => instruction ?? []);

export function isTimed(job: Job, journeys: Journeys): boolean {
  return Object.keys(job.budgets).length > 0 || instructionsOf(job, journeys).some((one) => traitsOf(one).timed);
}

/** Something died under the attempt, which a fresh start may cure. */
const curable: BlockerCode[] = [
  'app-crashed',
  'app-killed',
  'service-lost',
  'database-lost',
  'browser',
  'browser-lost',
];

export interface JobResults {
  attempts: Map<Job, AttemptRecord[]>;
  crashes: Crash[];
}

/** Runs every scenario. Each that failed runs once more, and a flake as often as it takes, alone and on a fresh start. */
export async function runJobs(
  build: Build,
  jobs: Job[],
  workers: Config['workers'],
  needsMeasuring: (job: Job, attempts: AttemptRecord[]) => boolean = () => false,
): Promise<JobResults> {
  const { run } = build;
  const { config } = run;
  const instructions = (job: Job) => instructionsOf(job, run.journeys);
  spareMemoryFor(jobs.length);

  const attempts = new Map<Job, AttemptRecord[]>(jobs.map((job) => [job, []]));
  const canRestart = startsAfresh(run);
  const isolated = canRestart && config.isolation === 'scenario';
  const { atOnce, haveOwnApps } = workersFor(run, workers);
  const sharesApp = atOnce > 1 && !haveOwnApps;
  const crashLog = new CrashLog();
  const jobsByName = new Map(jobs.map((job) => [scenarioName(job.spec, job.scenario.id), job]));
  const attemptsOf = ({ spec, id }: { spec: string; id: string }) =>
    attempts.get(jobsByName.get(scenarioName(spec, id)) as Job) ?? [];
  const blamed = ({ spec, scenario: { id } }: Job) => blamedAttempts({ spec, id }, crashLog.crashes, attemptsOf);

  /** Attempts that have let the next one start, and videos that are being encoded. */
  const [lingering, encoding] = [new Backlog(), new Backlog()];
  /** How many attempts have begun on each worker's app. */
  const begun: number[] = [];

  const attempt = async (job: Job, fresh: boolean, overlap?: Overlap, lane = 0) => {
    const turn = (begun[lane] ?? 0) + 1;
    begun[lane] = turn;
    const made = attempts.get(job) ?? [];
    const name = attemptName(job, made.length + 1);
    let environment: Environment | undefined;
    let record: AttemptRecord;
    try {
      run.signal.throwIfAborted();
      crashLog.look();
      environment = await (fresh ? build.fresh() : build.shared(lane));
      run.onProgress({ type: 'attempt-start', name });
      record = await runAttempt(run, environment, job, name.attempt, overlap);
      const key = { spec: name.spec, id: name.id, attempt: name.attempt };
      crashLog.note(environment, key, record, turn === begun[lane] && !fresh && !sharesApp);
    } catch (error) {
      const cause = cancellation(run.signal) ?? error;
      if (!(cause instanceof BlockedError)) throw cause;
      record = unstartedAttempt(job, name.attempt, blockerFrom(cause));
    } finally {
      if (fresh && environment) crashLog.forget(environment);
      if (fresh) await build.stop(environment);
    }
    made.push(record);
    if (environment)
      run.onProgress({
        type: 'attempt-end',
        name,
        ...judgeSteps(blamed(job).at(-1) ?? record),
        durationMs: record.durationMs,
      });
  };

  const deservesRetry = (job: Job) => {
    const [first] = blamed(job);
    if (!first || run.signal.aborted || run.isQuick) return false;
    const { verdict, blockedBy } = judgeSteps(first);
    // With several workers, the line in the log may have been another scenario's.
    const doubtful = blockedBy?.code === 'external' && sharesApp && !isolated;
    const mayPass = blockedBy?.code === 'mail-refused' || blockedBy?.code === 'runner-busy';
    return (
      verdict === 'fail' || doubtful || mayPass || (canRestart && curable.some((code) => code === blockedBy?.code))
    );
  };

  // A timed check runs alone, so that no other scenario can make it slow. So does a VPN, which is machine-wide.
  const runsAlone = (job: Job) =>
    isTimed(job, run.journeys) || instructions(job).some((one) => traitsOf(one).alone || mayUseVpn(one, config));
  const finishBacklog = () => lingering.shrinkTo(0).then(() => encoding.shrinkTo(0));
  const browsing = new Set(jobs.filter((job) => instructions(job).some((one) => traitsOf(one).exercises === 'ui')));
  /** Starts the browser while the app does, and opens pages for the scenarios that come next. */
  const prepareSessions = (most: number) =>
    run.drivers.browser.expectSessions(config.mobile ? 0 : Math.min(most, browsing.size));
  const defer = (work: Promise<void>) => encoding.add(work);

  const firstAttempt = async (job: Job, lane = 0) => {
    if (browsing.has(job) && !runsAlone(job)) prepareSessions(2);
    browsing.delete(job);
    if (runsAlone(job)) {
      await finishBacklog();
      // A late request that an earlier scenario set off would be taken for this one's.
      if (begun.length > 0 && !isolated && instructions(job).some((one) => traitsOf(one).gives.includes('request'))) {
        await crashLog.settle();
        crashLog.forget();
        await build.stopShared();
      }
      return attempt(job, isolated, { defer });
    }
    const released = Promise.withResolvers<boolean>();
    const release = () => released.resolve(true);
    const work = attempt(job, isolated, { defer, release: isolated ? undefined : release }, lane);
    if (await Promise.race([work, released.promise])) lingering.add(work);
    await Promise.all([lingering.shrinkTo(atOnce + 1), encoding.shrinkTo(atOnce + 1)]);
  };

  prepareSessions(Math.min(atOnce, 2));
  const alone = new Set(atOnce > 1 ? jobs.filter(runsAlone) : []);
  const queue = jobs.filter((job) => !alone.has(job)).values();
  const worker = async (_: unknown, index: number) => {
    for (const job of queue) await firstAttempt(job, haveOwnApps ? index : 0);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  for (const job of alone) await firstAttempt(job);
  await finishBacklog();

  await crashLog.settle();
  crashLog.forget();
  const retries = jobs.filter(deservesRetry);
  if (retries.length > 0 && canRestart) await build.stopShared();
  for (const job of retries) if (!run.signal.aborted) await attempt(job, canRestart);
  for (const job of jobs) {
    while (!run.signal.aborted && needsMeasuring(job, blamed(job))) {
      if (canRestart) await build.stopShared();
      await attempt(job, canRestart);
    }
  }
  return { attempts, crashes: crashLog.crashes };
}
