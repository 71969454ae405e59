/** The actions that need no browser: HTTP, load, database, mail and commands. */
import { describeExit } from '../app/process-tree.ts';
import { formatDuration } from '../core/duration.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import { headerValue, type QueryObservation, type TestRun } from '../core/observation.ts';
import { pollInterval, sleep } from '../core/waiting.ts';
import { count, listOf, oneLine } from '../core/wording.ts';
import { sha256 } from '../evidence/manifest.ts';
import { loadFailure, readTestRun } from '../judge/test-run.ts';
import { decodeBody } from '../probes/body.ts';
import type { Delivery } from '../probes/inbox.ts';
import { generateLoad } from '../probes/load.ts';
import { freshXml } from '../probes/test-reports.ts';
import type { DownloadedFile } from '../probes/ui-driver.ts';
import type { ShellCommand } from '../steps/shell.ts';
import { bindQuery, type Statement } from '../steps/sql.ts';
import type { Request, Text } from '../steps/step.ts';
import type { Attempt } from './attempt.ts';
import { asActor, buildRequest, resolveAddress, sendForStep } from './requests.ts';
import type { StepContext } from './step-context.ts';

export async function load(context: StepContext, step: Request & { users: number; duration: number }): Promise<void> {
  const { attempt, timeoutMs } = context;
  const request = await asActor(context, buildRequest(context, step));
  const observation = await generateLoad(request, {
    users: step.users,
    durationMs: step.duration,
    timeoutMs,
    signal: attempt.run.signal,
    dial: attempt.actor.region?.exit?.dial,
  });
  attempt.last.load = observation;
  context.show(observation);
  context.actual = `${count(observation.requests, 'request')}, ${count(observation.errors, 'error')}`;
}

export async function downloadPath(context: StepContext, path: Text): Promise<void> {
  const { url, content, response } = await sendForStep(
    context,
    { method: 'GET', url: resolveAddress(context, path), headers: [] },
    true,
  );
  const disposition = headerValue(response.headers, 'content-disposition') ?? '';
  const encoded = /filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename=(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  const decode = (text: string) =>
    new URLSearchParams(`n=${text.replace(/[+&]/g, encodeURIComponent)}`).get('n') ?? text;
  const name = encoded
    ? decode(encoded)
    : (plain?.[1] ?? plain?.[2] ?? decode(new URL(url).pathname.split('/').at(-1) ?? ''));
  keepDownload(
    context,
    { url, name, content, incomplete: response.incomplete },
    headerValue(response.headers, 'content-type'),
  );
}

export function keepDownload(
  context: StepContext,
  { url, name, content, incomplete }: DownloadedFile,
  contentType?: string,
): void {
  const observation = {
    kind: 'download',
    url,
    name,
    bytes: content.length,
    sha256: sha256(content),
    incomplete,
    ...decodeBody(content, contentType),
  } as const;
  context.attempt.last.download = observation;
  context.show(observation);
  context.actual = `${name}, ${count(content.length, 'byte')}`;
}

export async function observeQuery(
  { attempt, timeoutMs }: StepContext,
  statement: Statement,
): Promise<QueryObservation> {
  const database = await attempt.environment.database();
  return { kind: 'query', ...statement, ...(await database.query(statement, timeoutMs)) };
}

export async function query(context: StepContext, sql: Text): Promise<void> {
  const { attempt } = context;
  context.expected = 'the query runs';
  const statement = bindQuery(sql.template, context.lookup, (await attempt.environment.database()).dialect);
  const observation = await observeQuery(context, statement);
  attempt.last.query = { statement, observation, fresh: true };
  context.show(observation);
  context.actual = count(observation.rowCount, 'row');
}

export async function unreadMail(attempt: Attempt): Promise<Delivery[]> {
  const deliveries = await attempt.mail(attempt.last.command !== undefined);
  return deliveries.filter((delivery) => !attempt.readMail.has(delivery));
}

/** Blocks a conclusion that no mail came to an address, where the inbox might not show it. */
export function checkMailWouldCome(
  { environment, last, calls, sessions }: Attempt,
  unread: Delivery[],
  address: string,
): void {
  // It may be that only commands can reach the inbox, while the scenario also used the app.
  environment.mail.checkConnected(last.command !== undefined && calls.length + sessions.length === 0);
  const diverted = unread.find(({ doubtful }) => doubtful?.includes(address.toLowerCase()));
  if (diverted) {
    throw new BlockedError(
      'inbox',
      `A mail is addressed to ${address} but went to ${diverted.recipients[0]}, and Mailpit does not say whether it went to both. The built-in inbox does.`,
    );
  }
}

export async function waitForEmail(context: StepContext, address: string, subject = ''): Promise<void> {
  const { attempt, timeoutMs } = context;
  context.expected = `an email to ${address}${subject && ` with "${subject}" in its subject`}`;
  const started = performance.now();
  let unread: Delivery[] = [];
  // The last look begins after the time is up, since a slow one may have missed what came meanwhile.
  for (let elapsed = 0, isLast = false; !isLast; elapsed = performance.now() - started) {
    isLast = elapsed > timeoutMs;
    unread = await unreadMail(attempt);
    for (const delivery of unread.filter(({ recipients }) => recipients.includes(address.toLowerCase()))) {
      const mail = await delivery.open();
      if (!oneLine(mail.observation.subject).includes(oneLine(subject))) continue;
      attempt.readMail.add(delivery);
      attempt.last.mail = mail;
      context.show(mail.observation);
      context.actual = `"${mail.observation.subject}" from ${mail.observation.from}`;
      return;
    }
    await sleep(Math.min(25, pollInterval(elapsed)), attempt.run.signal);
  }
  checkMailWouldCome(attempt, unread, address);
  const others = await Promise.all(unread.slice(0, 20).map((delivery) => delivery.open()));
  const listed = listOf(others.map(({ observation }) => `"${observation.subject}" to ${observation.to.join(', ')}`));
  throw new ActionError(
    subject && listed ? 'no-match' : 'no-mail',
    `None came within ${formatDuration(timeoutMs)}. ${listed ? `Unread: ${listed}` : 'The inbox has no unread mail'}`,
  );
}

export async function command(context: StepContext, shell: ShellCommand): Promise<void> {
  const { attempt, timeoutMs } = context;
  // The clock of the file system ticks a little behind.
  const since = Date.now() - 10;
  const { observation: ran, timedOut, tree } = await attempt.environment.app.run(shell, timeoutMs);
  const { output, exitCode } = ran;
  const observation = {
    ...ran,
    tests: readTestRun(output, freshXml(attempt.run.config.root, shell.display, since)),
    loadFailure: exitCode === 0 ? undefined : loadFailure(output),
    ending: exitCode !== 0 && output.length > 1000 ? attempt.run.redactor.text(output).slice(-12_000) : undefined,
  };
  attempt.last.command = observation;
  context.show(observation);
  context.expected = 'exit code 0, or a step that reads the exit code';
  if (timedOut || !tree.exit)
    throw new ActionError('command-timeout', `It did not finish within ${formatDuration(timeoutMs)}`);
  context.actual = `It ${describeExit(tree.exit)}`;
  if (observation.exitCode !== 0)
    context.unread = { subject: 'exit-code', problem: `${context.actual}, and no step reads the exit code` };
  else if (observation.tests) checkTestRun(context, observation.tests);
}

/** For a command that exited 0. */
function checkTestRun(context: StepContext, { runner, passed, failed, skipped }: TestRun): void {
  context.expected = 'tests that ran and passed';
  if (failed > 0)
    throw new ActionError('error-exit', `It exited with code 0, but ${runner} reports ${count(failed, 'failed test')}`);
  if (passed === 0) {
    const reason = `The command ran no test: ${runner} reports ${skipped ? `all ${skipped} as skipped` : 'none'}.`;
    throw new BlockedError('no-test-ran', reason, { place: context.place });
  }
  context.actual += `; ${runner} reports ${passed} passed and ${skipped} skipped`;
}
