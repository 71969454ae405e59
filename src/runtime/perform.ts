/** The one way to execute a step. */

import { ActionError, BlockedError, cancellation, messageOf } from '../core/errors.ts';
import type { ScenarioType } from '../core/result.ts';
import { inTime, unlessAborted } from '../core/system/waiting.ts';
import { whyItCannotFail } from '../steps/cannot-fail.ts';
import { type Instruction, isAction, isDeed, traitsOf } from '../steps/forms.ts';
import { watchForbidden } from './never.ts';
import { noteHungPages } from './quiet.ts';
import type { ScenarioState } from './scenario-state.ts';
import { StepContext, type StepToPerform } from './step-context.ts';
import type { Performer, Performers, StepOutcome } from './step-outcome.ts';
import { browserSteps } from './steps/browser.ts';
import { commandSteps } from './steps/command.ts';
import { databaseSteps } from './steps/database.ts';
import { deviceSteps } from './steps/device.ts';
import { expectationSteps } from './steps/expectation.ts';
import { handSteps } from './steps/hands.ts';
import { httpSteps } from './steps/http.ts';
import { mailSteps } from './steps/mail.ts';
import { reuseSteps } from './steps/reuse.ts';
import { settingSteps } from './steps/setting.ts';
import { stubSteps } from './steps/stub.ts';
import { withWhatIsThere } from './what-is-there.ts';

/** A `Follow` is its caller's to expand, and only a person can do a `Manual:`. */
const performers: Performers<Exclude<Instruction, { kind: 'follow' | 'manual' }>> = {
  ...browserSteps,
  ...handSteps,
  ...stubSteps,
  ...httpSteps,
  ...databaseSteps,
  ...mailSteps,
  ...commandSteps,
  ...settingSteps,
  ...reuseSteps,
  ...expectationSteps,
};

export interface PerformedStep extends StepOutcome {
  /** What it exercised. */
  type: ScenarioType | undefined;
}

/** Never throws: whatever goes wrong is the outcome's `error`. */
export async function performStep(state: ScenarioState, step: StepToPerform): Promise<PerformedStep> {
  const context = new StepContext(state, step);
  const { instruction } = step;
  const { signal } = state.surroundings;
  const { exercises } = traitsOf(instruction);
  state.stepsBegun++;
  const outcome = await attempt(context).catch((thrown): StepOutcome => ({ error: asStepError(thrown, exercises) }));
  const type = outcome.inBrowser ? 'ui' : (exercises ?? undefined);
  if (outcome.error && type === 'ui' && !signal.aborted) await noteHungPages(state);
  const error = outcome.error && rootCause(state, outcome.error, type);
  const proxyFault = await regionFault(state, type, error instanceof ActionError);
  if (isAction(instruction)) state.actedAt = performance.now();
  learnCredentials(state);
  const performed = { ...outcome, type, error: proxyFault ?? error };
  if (!(performed.error instanceof ActionError) || exercises !== 'ui' || state.device) return performed;
  const explaining = inTime(withWhatIsThere(context, performed, performed.error), 5000, () => performed);
  return { ...(await explaining.catch(() => performed)), type };
}

async function attempt(context: StepContext): Promise<StepOutcome> {
  const { state, surroundings, step } = context;
  const { instruction } = step;
  checkRegion(context);
  const idle = whyItCannotFail(instruction, context.lookup);
  if (idle) throw new BlockedError('undecided', `${idle}.`, { place: context.place });
  // Installing and starting the browser is not the step's time. A native app is on its first screen once it has started.
  if (traitsOf(instruction).exercises === 'ui')
    await unlessAborted<unknown>(state.device?.started() ?? surroundings.browser(), surroundings.signal);
  if (isDeed(instruction) && !state.device) await unlessHung(context, watchForbidden(context));
  const table: Partial<Record<string, Performer<never>>> = state.device
    ? { ...performers, ...deviceSteps }
    : performers;
  const perform = table[instruction.kind] as Performer<Instruction> | undefined;
  if (!perform) throw new Error(`"${instruction.kind}" is not a step to execute`);
  return unlessAborted(unlessHung(context, perform(instruction, context)), surroundings.signal);
}

/** A page that is stuck in a loop never answers, and no timeout of the browser's ends the wait. */
function unlessHung<T>({ state, step, timeoutMs }: StepContext, work: Promise<T>): Promise<T> {
  const { exercises, allowanceMs } = traitsOf(step.instruction);
  // Each command to a device has its own limit, and a slow server is not the app's fault.
  if (state.device || allowanceMs === Infinity || (state.browsers.length === 0 && exercises !== 'ui')) return work;
  return inTime(work, 4 * timeoutMs + (step.throughout ?? 0) + allowanceMs, () => {
    for (const browser of state.browsers) browser.hung = true;
    throw pageHung();
  });
}

const pageHung = () => new ActionError('page-hung', 'The page stopped responding');

function asStepError(thrown: unknown, type: ScenarioType | null): ActionError | BlockedError {
  if (thrown instanceof ActionError || thrown instanceof BlockedError) return thrown;
  // Whatever else goes wrong inside a step is no evidence against the app.
  const log = (thrown instanceof Error ? (thrown.stack ?? '') : '').split('\n').slice(0, type === 'ui' ? 1 : 4);
  const reason = `The step could not be carried out: ${messageOf(thrown).split('\n')[0]}`;
  return new BlockedError('own-error', reason, { log, cause: thrown });
}

/** A cancelled run, a dead browser and a hung page each explain any error. */
function rootCause(state: ScenarioState, error: ActionError | BlockedError, type?: ScenarioType) {
  const cancelled = cancellation(state.surroundings.signal);
  if (cancelled) return cancelled;
  const dead = state.browsers.map((browser) => browser.dead).find(Boolean);
  if (dead)
    return new BlockedError('browser-lost', `${dead}.`, { log: messageOf(error.cause ?? error).split('\n', 1) });
  return type === 'ui' && state.actor.browser?.hung ? pageHung() : error;
}

const usesNetwork = (type: ScenarioType | null | undefined) => type === 'ui' || type === 'api';

function checkRegion({ state, surroundings, step, place }: StepContext): void {
  const { region, browser, formerBrowsers } = state.actor;
  const { exercises, needs } = traitsOf(step.instruction);
  if (usesNetwork(exercises)) surroundings.regions.checkWayFrom(region?.name, place);
  if (needs === 'page' && formerBrowsers.length > 0 && !browser?.page)
    throw new BlockedError('step-mistake', 'No page is open after a change of region. Put an Open first.', { place });
}

/** Whether the step held or not, it says nothing about the app if a proxy failed under it. */
async function regionFault({ surroundings }: ScenarioState, type: ScenarioType | undefined, failed: boolean) {
  const { regions, signal } = surroundings;
  if (signal.aborted) return undefined;
  if (failed) await regions.examine();
  return failed || usesNetwork(type) ? regions.fault : undefined;
}

const learned = new WeakMap<object, unknown>();

/** Before anything about a step is shown. The browser gives an entry's full headers a little after the entry. */
export function learnCredentials({ network, surroundings }: ScenarioState): void {
  for (const entry of network) {
    if (learned.get(entry) === entry.responseHeaders) continue;
    learned.set(entry, entry.responseHeaders);
    surroundings.redactor.learnHeaders([...entry.requestHeaders, ...entry.responseHeaders]);
  }
}
