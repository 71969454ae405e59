/** What can befall a running app through no fault of its own: a signal, the loss of its database, a full disk. */

import fs from 'node:fs';
import type { BlockerCode } from '../core/codes.ts';
import { BlockedError, codeOf, messageOf } from '../core/errors.ts';
import type { Blocker } from '../core/result.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { sleep, unlessAborted } from '../core/system/waiting.ts';
import type { Environment } from './environment.ts';

/** How sh, bash, npm and `go run` say that their child was killed. */
const killedChild =
  /^(Killed|Terminated)$|line \d+: +\d+ (Killed|Terminated)|signal:? (SIGKILL|SIGTERM|killed|terminated)\b/;

/** The server's own words, which no query can cause. */
const droppedByServer =
  /terminating connection (due to administrator command|due to unexpected postmaster exit|because of crash)|the database system is (shutting down|starting up|in recovery)|Server shutdown in progress|Connection was killed/i;

/** A refused login or an unknown host is left out: the app may have its own way in. */
const serverGone = /ECONNREFUSED|ECONNRESET|Connection terminated|Connection lost|ETIMEDOUT/;

const noSpace = /No space left on device|database or disk is full|Disk quota exceeded/i;
const leastRoomBytes = 1024 * 1024;

const outage = (code: BlockerCode, reason: string, log: string[]): Blocker => ({
  kind: 'environment',
  code,
  reason,
  log,
});

/**
 * Looks for a cause of a failure outside the app. `lines` are what it logged meanwhile. `erred` says that it answered
 * with a server error: a full disk explains that, and not a wrong answer.
 */
export async function findOutage(environment: Environment, lines: string[], erred: boolean): Promise<Blocker | null> {
  const { app } = environment;
  return (
    serviceLoss(environment) ??
    (await lostDatabase(environment, lines)) ??
    killing(environment, lines) ??
    fullDisk(
      [environment.placeholders.values.scratch, environment.options.config.root],
      lines,
      erred || app.ending !== undefined,
    )
  );
}

/** The same for a failure outside an attempt, such as a rendered test's. It throws what it finds. */
export async function refuseOutage(environment: Environment, logPosition: number): Promise<void> {
  // A log line, like an exit, may come just after the response that it explains.
  await sleep(150);
  await environment.app.look();
  const cause = await findOutage(environment, environment.log.lines(logPosition), false);
  if (cause) throw new BlockedError(cause.code ?? 'app-down', cause.reason, { log: cause.log });
}

/** The first of the config's `external` services whose line the app has logged. */
export function externalFailure({ options }: Environment, lines: string[]): Blocker | null {
  for (const { name, log } of options.config.external) {
    const shown = lines.filter((line) => line.includes(log));
    const reason = `The external service "${name}" failed: the app logged "${log}".`;
    if (shown.length) return { kind: 'external', code: 'external', reason, log: shown.slice(0, 5) };
  }
  return null;
}

export function serviceLoss({ lostService: lost }: Environment): Blocker | null {
  return lost ? outage('service-lost', `${lost.ending} during the scenario.`, lost.lastLines) : null;
}

function killing({ app }: Environment, lines: string[]): Blocker | null {
  if (!app.ending) return null;
  const { signal, code } = app.exit ?? {};
  if (/KILL|TERM|INT|HUP/.test(signal ?? '') || code === 137 || code === 143)
    return outage('app-killed', `${app.ending} during the scenario.`, lines.slice(-20));
  const wasTold = lines.slice(-10).some((line) => killedChild.test(line.trim()));
  return wasTold ? outage('app-killed', 'The app was killed during the scenario.', lines.slice(-20)) : null;
}

async function lostDatabase(environment: Environment, lines: string[]): Promise<Blocker | null> {
  const { database } = environment.options.config;
  if (database === undefined || database.startsWith('sqlite:')) return null;
  const said = lines.filter((line) => droppedByServer.test(line)).slice(0, 5);
  const refusal = await refusalOfDatabase(environment);
  if (refusal) return outage('database', refusal, said.length ? said : lines.slice(-5));
  if (said.length === 0 && !environment.cutOff) return null;
  // Its pool may hold more dead connections, and a fresh start is what tells how the scenario goes.
  if (environment.ours) environment.cutOff = true;
  return outage('database-lost', "The database dropped the app's connections during the scenario.", said);
}

async function refusalOfDatabase(environment: Environment): Promise<string | undefined> {
  // An app on another machine may reach a database that this one cannot.
  if (!environment.ours && !isLoopback(URL.parse(environment.url)?.hostname ?? 'localhost')) return undefined;
  try {
    const database = await environment.database();
    await unlessAborted(database.query({ sql: 'select 1', parameters: [] }, 2000), environment.options.signal);
    return undefined;
  } catch (error) {
    const said = error instanceof BlockedError && error.cause !== undefined ? messageOf(error.cause) : '';
    const isGone = serverGone.test(`${codeOf((error as Error).cause)} ${said}`) || droppedByServer.test(said);
    return isGone ? messageOf(error) : undefined;
  }
}

function fullDisk(folders: string[], lines: string[], erred: boolean): Blocker | null {
  const said = lines.filter((line) => noSpace.test(line)).slice(0, 5);
  if (said.length > 0)
    return outage('disk-full', 'The disk was full during the scenario. Make room, and run again.', said);
  const full = erred && folders.find(isFull);
  return full
    ? outage('disk-full', `The disk was full under ${full}. Make room, and run again.`, lines.slice(-5))
    : null;
}

function isFull(folder: string): boolean {
  try {
    const { blocks, bavail, bsize, files, ffree } = fs.statfsSync(folder);
    // Some file systems count no blocks or no files.
    return (blocks > 0 && bavail * bsize < leastRoomBytes) || (files > 0 && ffree === 0);
  } catch {
    return false;
  }
}
