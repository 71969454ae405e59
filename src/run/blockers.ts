/** Decides whether an attempt's outcome is the app's, or that of what is around it. */

import { isListening, isTaken, portOf } from '../app/ports.ts';
import type { BlockedError } from '../core/errors.ts';
import { isLoopback } from '../core/loopback.ts';
import type { AttemptRecord } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';
import { blockerFrom } from '../core/result.ts';
import { sleep } from '../core/waiting.ts';
import type { Attempt } from './attempt.ts';
import { mishapBehind, serviceLoss } from './mishaps.ts';

/** A quicker attempt has waited for nothing to stay away, so it cannot have held because the app was gone. */
const shortestAbsenceMs = 100;

export async function outsideCause(
  attempt: Attempt,
  failed: boolean,
  logPosition: number,
): Promise<Pick<AttemptRecord, 'blockedBy' | 'crash'>> {
  const { environment, run, cuts, name } = attempt;
  // A log line, like an exit, may come just after the response that it explains.
  if (failed || name.attempt > 1) await sleep(150);
  const lines = () => environment.log.lines(logPosition);
  for (const { name: service, log } of failed ? run.config.external : []) {
    const shown = lines().filter((line) => line.includes(log));
    if (shown.length)
      return {
        blockedBy: {
          kind: 'external',
          code: 'external',
          reason: `The external service "${service}" failed: the app logged "${log}".`,
          log: shown.slice(0, 5),
        },
      };
  }
  const { app } = environment;
  if (failed || name.attempt > 1 || attempt.elapsedMs >= shortestAbsenceMs) await app.look();
  const mishap = failed || app.ending ? await mishapBehind(run, environment, lines(), hasErred(attempt)) : null;
  if (mishap) return { blockedBy: mishap };
  if (app.ending) {
    if (failed) cuts.add(`${app.ending} during the scenario. Its last lines are in app.log.`);
    return { blockedBy: null, crash: { how: app.ending, log: lines().slice(-20) } };
  }
  if (failed && !environment.ours && environment.url && !(await isUp(new URL(environment.url)))) {
    const reason = `The app at ${environment.url} is no longer up.`;
    return { blockedBy: { kind: 'environment', code: 'app-down', reason, log: [] } };
  }
  return { blockedBy: null };
}

/** Whether the app answered with a server error, or the browser had no room for an answer. */
function hasErred({ last, sessions }: Attempt): boolean {
  const sent = last.response && 'kind' in last.response ? last.response.response : undefined;
  const seen = sessions.flatMap(({ traffic }) => traffic.network).filter(({ toApp }) => toApp);
  return (
    (sent?.status ?? 0) >= 500 ||
    seen.some(({ status = 0, failure = '' }) => status >= 500 || /INSUFFICIENT_RESOURCES|NO_SPACE/.test(failure))
  );
}

/** Nothing that was seen while a service was down counts, for the app or against it. */
export async function lostService({ environment }: Attempt, blocked?: BlockedError): Promise<Blocker | null> {
  // An exit is heard just after the broken connection that it explains.
  if (blocked && environment.placeholders.services.size > 0) await sleep(150);
  return serviceLoss(environment);
}

/** An app may well fail when its mail server is down. */
export async function lostInbox({ environment, inboxFault }: Attempt): Promise<Blocker | null> {
  const fault = inboxFault ?? (await environment.mail.look());
  return fault ? blockerFrom(fault) : null;
}

function isUp(url: URL): Promise<boolean> {
  const [hostname, number] = [url.hostname, portOf(url)];
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ''), number);
}
