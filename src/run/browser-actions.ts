import { formatDuration } from '../core/duration.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import { type NetworkEntry, pathOf } from '../core/page.ts';
import { pollInterval, sleep } from '../core/waiting.ts';
import { listOf } from '../core/wording.ts';
import { isFailedRequest } from '../judge/audits/requests.ts';
import type { Gesture, UiSession } from '../probes/ui-driver.ts';
import type { BrowserStep } from '../steps/forms/browser.ts';
import { describeLocator, type Use } from '../steps/locator.ts';
import type { Target } from '../steps/step.ts';
import { fillPath } from '../steps/template.ts';
import type { Attempt, Latest } from './attempt.ts';
import { noteVisit, takePicture } from './pictures.ts';
import { noteTarget } from './rehearsal.ts';
import { noteStatus, otherOrigin, resolveAddress } from './requests.ts';
import { keepDownload } from './service-actions.ts';
import type { StepContext } from './step-context.ts';

/** Responses that a `Wait for response` has taken, so that a second one waits for a second response. */
const awaited = new WeakSet<NetworkEntry>();

export async function browserAction(context: StepContext, action: BrowserAction): Promise<void> {
  const { attempt } = context;
  const url = action.kind === 'open' && !attempt.run.config.mobile ? resolveAddress(context, action.path) : '';
  if (!(await attempt.run.drivers.browser()).capabilities.has(action.kind)) {
    throw new BlockedError('step-mistake', 'This step cannot be done on this kind of app.', { place: context.place });
  }
  const session = await attempt.session();
  if (action.kind === 'accept-dialog') return session.acceptNextDialog();
  if (action.kind === 'screenshot') return takePicture(context, context.text(action.name));
  if (action.kind === 'wait-response')
    return awaitResponse(context, session, action.method, fillPath(action.path.template, context.lookup));

  if (attempt.gathering.evidence.video) await session.maskSecrets();
  if (!('target' in action) || action.kind === 'download') await noteVisit(attempt);
  // The page of the last action stays the last response until another loads.
  const before = lastPageLoad(attempt.last.browsing);
  const browsing = {
    session,
    since: session.traffic.network.length,
    earlier: stillAwaitable(attempt, session, action),
  };
  Object.assign(attempt.last, { browsing }, before && { response: before });

  context.expected = 'it can be done';
  const tab = session.page;
  const used = await perform(context, session, action, url);
  if (typeof used === 'string') context.actual = used;
  const arrived = lastPageLoad(browsing)?.entry;
  if (context.rehearsed && (arrived || session.page !== tab))
    context.rehearsed.leadsTo = session.page === tab ? 'page' : 'tab';
  checkStillOnApp(session);
  if (arrived?.status !== undefined && ['open', 'reload', 'go-back'].includes(action.kind)) {
    noteStatus(context, `GET ${pathOf(arrived.url)}`, arrived.status);
    if (context.unread) context.unread.pageMayExplain = arrived.status < 500;
  }
  // A form may come back as a 4xx, but no click should lead to a 5xx.
  if (!context.unread && arrived?.status !== undefined && arrived.status >= 500)
    noteStatus(context, `${arrived.method} ${pathOf(arrived.url)}`, arrived.status);
  context.actual = [context.actual || 'done', ...session.takeDialogs()].join('. ');
}

/** Requests from before an action that a `Wait for response` after it may still mean. An answered one could be stale. */
function stillAwaitable({ last: { browsing } }: Attempt, session: UiSession, { kind }: BrowserAction): NetworkEntry[] {
  if (browsing?.session !== session) return [];
  const made = session.traffic.network.slice(browsing.since);
  const followsClick = (kind === 'fill' || kind === 'hover') && !made.some(({ topLevel }) => topLevel);
  return [...browsing.earlier, ...made].filter(({ status, open }) => followsClick || (open && status === undefined));
}

async function perform(context: StepContext, session: UiSession, action: BrowserAction, url: string): Promise<unknown> {
  const { timeoutMs, lookup, attempt } = context;
  // Once the target is there, a page that scripts draw has been drawn.
  const act = (target: Target, use: Use, gesture: Gesture) =>
    session.act(describeLocator(target, use, lookup), gesture, timeoutMs, async () => {
      if (gesture.kind !== 'fill') await noteVisit(attempt);
      await noteTarget(context, target, use);
    });
  switch (action.kind) {
    case 'open':
      return session.open(url, timeoutMs);
    case 'reload':
      return session.reload(timeoutMs);
    case 'go-back':
      return session.goBack(timeoutMs);
    case 'press':
      return session.press(action.key, timeoutMs);
    case 'open-email':
      if (!attempt.last.mail)
        throw new ActionError('out-of-order', 'No email has been taken. Put a "Wait for email" first');
      return session.showEmail(attempt.last.mail.page, timeoutMs);
    case 'download':
      return keepDownload(context, await session.download(describeLocator(action.target, 'see', lookup), timeoutMs));
    case 'upload':
      return act(action.target, 'upload', {
        kind: 'upload',
        value: context.fixture(action.value),
      });
    case 'fill':
    case 'select':
      return act(action.target, 'enter', {
        kind: action.kind,
        value: context.text(action.value),
      });
    case 'check':
    case 'uncheck':
      return act(action.target, 'enter', { kind: action.kind });
    case 'click':
    case 'double-click':
    case 'hover':
    case 'long-press':
      return act(action.target, 'see', { kind: action.kind });
    default:
      throw new Error(`"${action.kind}" is not an action on a page`);
  }
}

export function lastPageLoad(browsing: Latest['browsing']) {
  if (browsing?.pinned) return undefined;
  const entry = browsing?.session.traffic.network
    .slice(browsing.since)
    .findLast(({ topLevel, status }) => topLevel && status !== undefined);
  return browsing && entry && { session: browsing.session, entry };
}

/** On the browser's error page everything is absent, so no step may go on to find that out. */
export function checkStillOnApp(session: UiSession): void {
  const refused = session.takeRefusal();
  if (refused) throw new ActionError('other-origin', `The page led to ${refused}. ${otherOrigin(refused)}`);
  const last = session.traffic.network.findLast(({ topLevel }) => topLevel);
  if (last && last.status === undefined && isFailedRequest({ ...last, toApp: true })) {
    throw new ActionError('no-answer', `${last.method} ${last.url} got no answer: ${last.failure}`);
  }
}

/** A path with no query fits any query, and `*` stands for any text. */
function fits(wanted: string, { url, toApp }: NetworkEntry): boolean {
  const address = wanted.startsWith('http') ? url : toApp ? pathOf(url) : '';
  const pattern = new RegExp(`^${wanted.split('*').map(RegExp.escape).join('.*')}$`);
  return pattern.test(wanted.includes('?') ? address : address.replace(/[?#].*/, ''));
}

async function awaitResponse(context: StepContext, session: UiSession, method: string, path: string): Promise<void> {
  const { attempt, timeoutMs } = context;
  const { since = 0, earlier = [] } = attempt.last.browsing?.session === session ? attempt.last.browsing : {};
  const made = () => [...session.traffic.network.slice(since), ...earlier].filter((entry) => !awaited.has(entry));
  context.expected = `a response to ${method} ${path}`;
  const started = performance.now();
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const entry = made().find(
      (candidate) => candidate.status !== undefined && candidate.method === method && fits(path, candidate),
    );
    if (entry?.status !== undefined) {
      awaited.add(entry);
      attempt.last.response = { session, entry };
      attempt.last.browsing = { session, since, earlier, pinned: true };
      context.show(await session.traffic.exchange(entry, Math.min(timeoutMs, 1000)));
      return noteStatus(context, `${method} ${pathOf(entry.url)}`, entry.status);
    }
    await sleep(pollInterval(elapsed), attempt.run.signal);
  }
  const others = made()
    .filter(({ type }) => /fetch|xhr|document/.test(type))
    .map((entry) => `${entry.method} ${pathOf(entry.url)}`);
  throw new ActionError(
    'no-answer',
    `None came within ${formatDuration(timeoutMs)}. Since the last action, the page asked for ${listOf(others) || 'nothing'}`,
  );
}
export type BrowserAction = Exclude<BrowserStep, { kind: 'download-path' }> | { kind: 'open-email' };
