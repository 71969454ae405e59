/** Decides whether an attempt's outcome is the app's, or that of what is around it. */
import { isListening, isTaken } from '../app/ports.ts';
import { describeExit } from '../app/process-tree.ts';
import type { BlockedError } from '../core/errors.ts';
import { isLoopback } from '../core/loopback.ts';
import type { Blocker } from '../core/result.ts';
import { sleep } from '../core/waiting.ts';
import type { Attempt } from './attempt.ts';

export function blockerFrom(error: BlockedError): Blocker {
  return { kind: 'environment', reason: error.message, log: error.log };
}

export async function outsideCause(
  { environment, run, cuts, name }: Attempt,
  failed: boolean,
  logPosition: number,
): Promise<Blocker | null> {
  // A log line, like an exit, may come just after the response that it explains.
  if (failed || name.attempt > 1) await sleep(150);
  const lines = () => environment.log.lines(logPosition);
  for (const { name: service, log } of failed ? run.config.external : []) {
    const shown = lines().filter((line) => line.includes(log));
    if (shown.length)
      return {
        kind: 'external',
        reason: `The external service "${service}" failed: the app logged "${log}".`,
        log: shown.slice(0, 5),
      };
  }
  const { exit } = environment.app;
  if (exit) {
    const reason = `The app ${describeExit(exit)} during the scenario.`;
    const killed = /KILL|TERM|INT|HUP/.test(exit.signal ?? '') || exit.code === 137 || exit.code === 143;
    // An app that crashes by itself under a scenario has failed it. But what held while it was down proves nothing.
    if (killed || !failed) return { kind: 'environment', reason, log: lines().slice(-20) };
    cuts.add(`${reason} Its last lines are in app.log.`);
  }
  if (failed && !environment.ours && environment.url && !(await isUp(new URL(environment.url)))) {
    return { kind: 'environment', reason: `The app at ${environment.url} is no longer up.`, log: [] };
  }
  return null;
}

/** Nothing that was seen while a service was down counts, for the app or against it. */
export async function lostService({ environment }: Attempt, blocked?: BlockedError): Promise<Blocker | null> {
  // An exit is heard just after the broken connection that it explains.
  if (blocked && environment.placeholders.services.size > 0) await sleep(150);
  const lost = environment.lostService;
  return lost ? { kind: 'environment', reason: `${lost.ending} during the scenario.`, log: lost.lastLines } : null;
}

/** An app may well fail when its mail server is down. */
export async function lostInbox({ environment, inboxFault }: Attempt): Promise<Blocker | null> {
  const fault = inboxFault ?? (await environment.mail.look());
  return fault ? blockerFrom(fault) : null;
}

function isUp({ hostname, port, protocol }: URL): Promise<boolean> {
  const number = Number(port || (protocol === 'https:' ? 443 : 80));
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ''), number);
}
