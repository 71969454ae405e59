/** Looks for what, other than the app's own behaviour, may lie behind how an attempt went. */

import { externalFailure, findOutage, serviceLoss } from '../app/outage.ts';
import { isListening, isTaken, portOf } from '../app/ports.ts';
import type { BlockedError } from '../core/errors.ts';
import type { NetworkEntry } from '../core/page.ts';
import type { AttemptRecord } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';
import { blockerFrom } from '../core/result.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { sleep } from '../core/system/waiting.ts';
import type { ScenarioState } from '../runtime/scenario-state.ts';
import type { Attempt } from './attempt.ts';

/** A quicker attempt has waited for nothing to stay away, so it cannot have held because the app was gone. */
const shortestAbsenceMs = 100;

const lateCrashMs = 1000;

export type OutsideCause = Pick<AttemptRecord, 'blockedBy' | 'crash'>;

export async function outsideCause(attempt: Attempt, failed: boolean, logPosition: number): Promise<OutsideCause> {
  const { environment, gaps, name } = attempt;
  // A log line, like an exit, may come just after the response that it explains.
  if (failed) await sleep(150);
  // It is run again because the app may have gone down some time after its last answer.
  else if (name.attempt > 1) await environment.app.awaitEnding(lateCrashMs);
  const lines = () => environment.log.lines(logPosition);
  const external = failed ? externalFailure(environment, lines()) : null;
  if (external) return { blockedBy: external };
  const { app } = environment;
  if (failed || name.attempt > 1 || attempt.elapsedMs >= shortestAbsenceMs) await app.look();
  const outage = failed || app.ending ? await findOutage(environment, lines(), hasErred(attempt.state)) : null;
  if (outage) return { blockedBy: outage };
  // An app may well answer with an error when its mail does not go out.
  const refusal = failed ? attempt.state.mail.turnedAway() : undefined;
  if (refusal) return { blockedBy: blockerFrom(refusal) };
  if (app.ending) {
    if (failed) gaps.add(`${app.ending} during the scenario. Its last lines are in app.log.`);
    return { blockedBy: null, crash: { how: app.ending, log: lines().slice(-20) } };
  }
  if (failed && !environment.ours && environment.url && !(await isUp(new URL(environment.url)))) {
    const reason = `The app at ${environment.url} is no longer up.`;
    return { blockedBy: { kind: 'environment', code: 'app-down', reason, log: [] } };
  }
  return { blockedBy: null };
}

/** Whether the app answered with a server error, or the browser had no room for an answer. */
function hasErred({ last, network }: ScenarioState): boolean {
  const sent = last.response && 'kind' in last.response ? last.response.response : undefined;
  const isError = ({ status = 0, failure = '' }: NetworkEntry) =>
    status >= 500 || /INSUFFICIENT_RESOURCES|NO_SPACE/.test(failure);
  return (sent?.status ?? 0) >= 500 || network.some((entry) => entry.toApp && isError(entry));
}

/** Nothing that was seen while a service was down counts, for the app or against it. */
export async function lostService({ environment }: Attempt, blocked?: BlockedError): Promise<Blocker | null> {
  // An exit is heard just after the broken connection that it explains.
  if (blocked && environment.placeholders.services.size > 0) await sleep(150);
  return serviceLoss(environment);
}

/** An app may well fail when its mail server is down. */
export async function lostInbox({ environment, state }: Attempt): Promise<Blocker | null> {
  const fault = state.mail.fault ?? (await environment.mail.look());
  return fault ? blockerFrom(fault) : null;
}

function isUp(url: URL): Promise<boolean> {
  const [hostname, number] = [url.hostname, portOf(url)];
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ''), number);
}
