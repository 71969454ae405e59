import { setImmediate } from 'node:timers/promises';
import { justAfterMs } from '../app/app.ts';
import type { Environment } from '../app/environment.ts';
import type { Budgets } from '../core/budgets.ts';
import { cancellation } from '../core/errors.ts';
import type { BrowserRecord } from '../core/page.ts';
import type { AttemptName } from '../core/progress.ts';
import { type AttemptRecord, allSteps } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';
import { blockerFrom } from '../core/result.ts';
import { inTime } from '../core/system/waiting.ts';
import { AttemptFiles } from '../evidence/layout.ts';
import { timeoutIn } from '../judge/timeouts.ts';
import type { BrowserSession } from '../runtime/browser/session.ts';
import { awaitQuiet, noteHungPages } from '../runtime/quiet.ts';
import type { ScenarioState } from '../runtime/scenario-state.ts';
import { clockCaveats } from '../runtime/steps/setting.ts';
import { stubCaveats, unrequestedStub } from '../runtime/steps/stub.ts';
import { expanded } from '../spec/journey.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { traitsOf } from '../steps/forms.ts';
import { Attempt } from './attempt.ts';
import { isRunnerBusy } from './busy-runner.ts';
import { recordBrowsers, recordPages } from './evidence/browser-record.ts';
import { inspectContent } from './evidence/content.ts';
import { recordEmails } from './evidence/email-pictures.ts';
import type { EvidenceSettings } from './evidence/settings.ts';
import { wantsPages } from './evidence/settings.ts';
import { recordVideo } from './evidence/video.ts';
import { lostInbox, lostService, outsideCause } from './outside-cause.ts';
import type { RunContext } from './run-context.ts';
import { budgetSteps } from './step/budget-steps.ts';
import { blankRecord } from './step/step-record.ts';
import { StepSequence } from './step/step-sequence.ts';

/** A scenario, with where it came from and where its evidence goes. */
export interface Job {
  spec: string;
  specFolder: string;
  fileName: string;
  scenario: Scenario;
  budgets: Budgets;
  evidence: EvidenceSettings;
  /** Why a model that should have compiled its prose did not. */
  uncompiled?: Blocker;
}

export function attemptName({ spec, scenario: { id, title } }: Job, attempt: number): AttemptName {
  return { spec, id, title, attempt };
}

/** An attempt that never began. */
export function unstartedAttempt(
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
  const attempt = await Attempt.begin({
    run,
    environment,
    name: attemptName(job, number),
    files,
    evidence: job.evidence,
  });
  const record = await carryOut(attempt, job, overlap);
  const encoding = recordVideo(attempt, record);
  if (overlap) overlap.defer(encoding);
  else await encoding;
  return record;
}

async function carryOut(attempt: Attempt, job: Job, overlap?: Overlap): Promise<AttemptRecord> {
  const release = overlap?.release;
  const { run, environment, state, gaps } = attempt;
  const { regions } = state.surroundings;
  const [{ scenario }, number] = [job, attempt.name.attempt];
  const sequence = new StepSequence(attempt);
  // What the app logged before its last answer may still be in the pipe, and belongs to the scenario before.
  await setImmediate();
  const logPosition = environment.log.position;
  environment.log.mark(`${job.spec} ${scenario.id}, attempt ${number}`);
  try {
    const steps = await sequence.run(scenario.setup, 'setup', expanded(scenario.main, run.journeys));
    steps.push(...(await sequence.run(scenario.main, 'main')));
    if (!sequence.stopped) sequence.blocked ??= await unrequestedStub(state);
    const caveats = [...stubCaveats(state), ...clockCaveats(state)];
    const wasStopped = sequence.stopped;
    const finishing = run.signal.aborted ? Promise.resolve() : letPagesFinish(attempt, job, wasStopped);
    const needsApp = wasStopped || scenario.cleanup.length > 0 || regions.used || state.stubs.all.length > 0;
    const released = release && !needsApp && (await comesToRest(attempt, finishing));
    if (released) release();
    await finishing;
    const endMs = attempt.elapsedMs;

    // Before the clean-up, which may take away what the pages show.
    const browser = await recordBrowsers(attempt);
    const inspections = run.signal.aborted ? undefined : await inspectContent(attempt);
    if (!wasStopped) steps.push(...budgetSteps(attempt, job.budgets, scenario.line));
    const busy = timeoutIn(steps) !== undefined && isRunnerBusy();
    const failed = () => allSteps(steps).some(({ status }) => status === 'failed');
    const readsMail = expanded([...scenario.setup, ...scenario.main], run.journeys).some(
      ({ instruction }) => instruction && traitsOf(instruction).exercises === 'mail',
    );
    // No later scenario will find this start of the app down.
    if (!overlap || run.config.isolation === 'scenario') await environment.app.awaitEnding(justAfterMs);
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
    const lateFault = failed() ? undefined : regions.fault;
    const stuck = await regions.leave();
    if (stuck) gaps.add(stuck.message);
    const stopper = sequence.blocked ?? cancelled ?? lateFault ?? (failed() ? undefined : stuck);
    return {
      attempt: number,
      blockedBy:
        lost ??
        (stopper
          ? blockerFrom(stopper)
          : (outside?.blockedBy ?? unmeasured ?? (failed() ? null : (job.uncompiled ?? null)))),
      crash: outside?.crash,
      ...(busy && { busy }),
      ...(caveats.length > 0 && { caveats }),
      steps,
      durationMs: endMs,
      cuts: [...gaps],
      browser,
      inspections,
    };
  } finally {
    await state.close();
  }
}

/** Budgets and audits are upper bounds too: a slow call or a late shift may still be on its way. */
async function letPagesFinish({ state, run }: Attempt, { budgets, evidence }: Job, stopped: boolean): Promise<void> {
  await noteHungPages(state);
  const hasBudgets = Object.keys(budgets).length > 0;
  const isWatchable = state.browsers.length > 0 && !isAnyHung(state);
  if (stopped || !isWatchable || !(hasBudgets || evidence.audits.length > 0)) return;
  const patienceMs = hasBudgets ? Math.max(run.config['step-timeout'], (budgets['response time'] ?? 0) + 500) : 2000;
  const quiet = awaitQuiet(state, patienceMs, performance.now() + patienceMs);
  await inTime(quiet, patienceMs + 2000, () => false).catch(() => {});
}

const isAnyHung = ({ browsers }: ScenarioState) => browsers.some(({ hung }) => hung);

/** Whether every page has finished what it was doing, and will not go to the app again unless a person acts. */
async function areAtRest({ browsers }: ScenarioState): Promise<boolean> {
  const rests = async (browser: BrowserSession) => (await browser.idleMs(2000)) >= 30 && browser.isAtRest();
  return (await Promise.all(browsers.map(rests))).every(Boolean);
}

/** Whether the pages are at rest by the time that the wait for them ends. */
async function comesToRest({ state, evidence }: Attempt, finishing: Promise<void>): Promise<boolean> {
  if (state.browsers.length === 0 || !wantsPages(evidence)) return false;
  const finished = finishing.then(() => true);
  for (let isLast = false; !isAnyHung(state); isLast = await inTime(finished, 25, () => false)) {
    const rests = await inTime(areAtRest(state), 1000, () => undefined).catch(() => undefined);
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
async function resume({ state }: Attempt): Promise<void> {
  await Promise.allSettled(state.browsers.filter(({ hung }) => !hung).map((browser) => browser.resume()));
}
