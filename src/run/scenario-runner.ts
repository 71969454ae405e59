import { setImmediate } from 'node:timers/promises';
import type { Budgets } from '../core/budgets.ts';
import { type BrowserRecord, isStream, pathOf } from '../core/page.ts';
import type { AttemptName } from '../core/progress.ts';
import { type AttemptRecord, allSteps, type StepRecord } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';
import { blockerFrom } from '../core/result.ts';
import { inTime } from '../core/waiting.ts';
import { AttemptFiles } from '../evidence/layout.ts';
import { budgetClaims } from '../judge/budgets.ts';
import { judgeClaim } from '../judge/claim.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { traitsOf } from '../steps/forms.ts';
import { Attempt, type Gathering, wantsPages } from './attempt.ts';
import { lostInbox, lostService, outsideCause } from './blockers.ts';
import { recordBrowsers, recordEmails, recordPages, recordVideo } from './browser-evidence.ts';
import { cancellation } from './cancellation.ts';
import type { Environment } from './environment.ts';
import { areAtRest, awaitQuiet, noteHungPages } from './quiet.ts';
import type { RunContext } from './run-context.ts';
import { blankRecord } from './step-runner.ts';
import { expanded, StepSequence } from './step-sequence.ts';

/** A scenario, with where it came from and where its evidence goes. */
export interface Job {
  spec: string;
  specFolder: string;
  fileName: string;
  scenario: Scenario;
  budgets: Budgets;
  gathering: Gathering;
  /** Why a model that should have compiled its prose did not. */
  uncompiled?: Blocker;
}

export function attemptName({ spec, scenario: { id, title } }: Job, attempt: number): AttemptName {
  return { spec, id, title, attempt };
}

/** An attempt that never began. */
export function unrunAttempt(
  { spec, scenario }: Pick<Job, 'spec' | 'scenario'>,
  attempt: number,
  blockedBy: Blocker | null,
): AttemptRecord {
  const steps = (['setup', 'main', 'cleanup'] as const).flatMap((phase) =>
    scenario[phase].map((step) => blankRecord(step, phase, spec)),
  );
  return { attempt, blockedBy, steps, durationMs: 0, cuts: [] };
}

/** How an attempt lets the next scenario start before all its evidence is in. */
export interface Overlap {
  /** Takes the encoding of the video, which completes the record later. */
  defer(work: Promise<void>): void;
  /** Called if nothing is left but to watch and picture pages that are at rest. */
  release?(): void;
}

export async function runAttempt(
  run: RunContext,
  environment: Environment,
  job: Job,
  number: number,
  overlap?: Overlap,
): Promise<AttemptRecord> {
  const files = new AttemptFiles(job.specFolder, job.fileName, number);
  const attempt = await Attempt.begin(run, environment, attemptName(job, number), files, job.gathering);
  const record = await carryOut(attempt, job, overlap?.release);
  const encoding = recordVideo(attempt, record);
  if (overlap) overlap.defer(encoding);
  else await encoding;
  return record;
}

async function carryOut(attempt: Attempt, job: Job, release?: () => void): Promise<AttemptRecord> {
  const { run, environment } = attempt;
  const [{ scenario }, number] = [job, attempt.name.attempt];
  const sequence = new StepSequence(attempt);
  // What the app logged before its last answer may still be in the pipe, and belongs to the scenario before.
  await setImmediate();
  const logPosition = environment.log.position;
  environment.log.mark(`${job.spec} ${scenario.id}, attempt ${number}`);
  try {
    const steps = await sequence.run(scenario.setup, 'setup', expanded(scenario.main, run.journeys));
    steps.push(...(await sequence.run(scenario.main, 'main')));
    const wasStopped = sequence.stopped;
    const finishing = run.signal.aborted ? Promise.resolve() : letPagesFinish(attempt, job, wasStopped);
    const needsApp = wasStopped || scenario.cleanup.length > 0 || attempt.regions.used;
    const released = release && !needsApp && (await comesToRest(attempt, finishing));
    if (released) release();
    await finishing;
    const endMs = attempt.elapsedMs;

    // Before the clean-up, which may take away what the pages show.
    const browser = await recordBrowsers(attempt);
    if (!wasStopped) steps.push(...budgetSteps(attempt, job));
    const failed = () => allSteps(steps).some(({ status }) => status === 'failed');
    const readsMail = expanded([...scenario.setup, ...scenario.main], run.journeys).some(
      ({ instruction }) => instruction && traitsOf(instruction).exercises === 'mail',
    );
    const outside = sequence.blocked ? undefined : await outsideCause(attempt, failed(), logPosition);
    const lost =
      (await lostService(attempt, sequence.blocked)) ?? (readsMail && failed() ? await lostInbox(attempt) : null);
    if (browser && !run.signal.aborted) await recordPages(attempt, browser, scenario.cleanup.length > 0);
    // A later scenario may have brought the app down, and pages without their styles would be findings against it.
    if (released) await environment.app.look();
    const unmeasured = released && browser && environment.ending ? forgetPages(browser, environment) : null;
    if (scenario.cleanup.length) await resume(attempt);
    steps.push(...(await sequence.run(scenario.cleanup, 'cleanup')));
    if (!run.signal.aborted) await recordEmails(attempt, steps);

    const cancelled = failed() ? undefined : cancellation(run.signal);
    // A request that a proxy lost after the last step would be a finding against the app.
    const lateFault = failed() ? undefined : attempt.regions.fault;
    const stuck = await attempt.regions.leave();
    if (stuck) attempt.cuts.add(stuck.message);
    const stopper = sequence.blocked ?? cancelled ?? lateFault ?? (failed() ? undefined : stuck);
    return {
      attempt: number,
      blockedBy:
        lost ??
        (stopper
          ? blockerFrom(stopper)
          : (outside?.blockedBy ?? unmeasured ?? (failed() ? null : (job.uncompiled ?? null)))),
      crash: outside?.crash,
      steps,
      durationMs: endMs,
      cuts: [...attempt.cuts],
      browser,
    };
  } finally {
    await Promise.all([...attempt.sessions.map((session) => session.close()), attempt.regions.leave()]);
  }
}

/** Budgets and audits are upper bounds too: a slow call or a late shift may still be on its way. */
async function letPagesFinish(attempt: Attempt, { budgets, gathering }: Job, stopped: boolean): Promise<void> {
  await noteHungPages(attempt);
  const hasBudgets = Object.keys(budgets).length > 0;
  if (stopped || attempt.sessions.length === 0 || attempt.hung.size > 0 || !(hasBudgets || gathering.audits.length > 0))
    return;
  const patienceMs = hasBudgets
    ? Math.max(attempt.run.config['step-timeout'], (budgets['response time'] ?? 0) + 500)
    : 2000;
  const quiet = awaitQuiet(attempt, patienceMs, performance.now() + patienceMs);
  await inTime(quiet, patienceMs + 2000, () => false).catch(() => {});
}

/** Whether the pages are at rest by the time that the wait for them ends. */
async function comesToRest(attempt: Attempt, finishing: Promise<void>): Promise<boolean> {
  if (attempt.sessions.length === 0 || !wantsPages(attempt.gathering)) return false;
  const finished = finishing.then(() => true);
  for (let isLast = false; attempt.hung.size === 0; isLast = await inTime(finished, 25, () => false)) {
    const rests = await inTime(areAtRest(attempt, 2000), 1000, () => undefined).catch(() => undefined);
    if (rests !== false || isLast) return rests === true;
  }
  return false;
}

function forgetPages(browser: BrowserRecord, { ending, log }: Environment): Blocker {
  browser.pages = [];
  return {
    kind: 'environment',
    code: 'app-crashed',
    reason: `${ending} before its pages were measured.`,
    log: log.lines(0).slice(-10),
  };
}

/** Gives the clean-up its pages back as the scenario left them. */
async function resume({ sessions, hung }: Attempt): Promise<void> {
  await Promise.allSettled(sessions.filter((session) => !hung.has(session)).map((session) => session.resume()));
}

/** A budget is reported as a step of its own. It can fail a scenario, but proves no requirement. */
function budgetSteps(attempt: Attempt, { budgets, scenario }: Job): StepRecord[] {
  const traffic = attempt.sessions.map((session) => session.traffic);
  const browserCalls = traffic
    .flatMap(({ network }) => network)
    .filter(
      ({ toApp, type, status, slowNetwork, failure }) =>
        toApp && /document|fetch|xhr/.test(type) && !slowNetwork && (status !== undefined || !failure),
    )
    // A stream never ends, so it is timed to its first byte.
    .map((entry) => ({
      what: `${entry.method} ${pathOf(entry.url)}`,
      value: isStream(entry) ? (entry.waitMs ?? entry.timeMs) : entry.timeMs,
    }));
  const navigations = traffic.flatMap((browser) => browser.navigations);
  return budgetClaims(budgets, [...attempt.calls, ...browserCalls], navigations).map((claim) => {
    const { outcome, expected, actual } = judgeClaim(claim);
    const type = traffic.length ? 'ui' : 'api';
    const record: StepRecord = {
      ...{
        text: `Budget: ${expected}`,
        line: scenario.line,
        phase: 'main',
        expectation: false,
        proves: [],
        type,
        claim,
        expected,
        actual,
      },
      status: outcome === 'held' ? 'passed' : 'failed',
      ...{ evidence: [attempt.files.transcript(type)], exhibits: [], startMs: attempt.elapsedMs, durationMs: 0 },
    };
    attempt.run.onProgress({
      type: 'step-end',
      name: attempt.name,
      text: record.text,
      status: record.status,
      expected,
      actual,
    });
    return record;
  });
}
