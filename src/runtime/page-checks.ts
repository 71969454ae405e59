/** The whole-line expectations, each as a list of what offends against it. */

import { accessibilityAudit, accessibilityDefects } from '../audits/accessibility.ts';
import { consoleOffences } from '../audits/console.ts';
import { imagesAudit } from '../audits/images.ts';
import { cutOffNow } from '../audits/layout.ts';
import { overflowAudit, overflowDefects } from '../audits/overflow.ts';
import { isFailedRequest, outcomeOf } from '../audits/requests.ts';
import { cookieGaps, headerGaps } from '../audits/security.ts';
import { tapTargetDefects } from '../audits/tap-targets.ts';
import { mostLayoutShift } from '../audits/vitals.ts';
import type { OffencesClaim, Side } from '../core/claim.ts';
import { devices } from '../core/device.ts';
import { BlockedError } from '../core/errors.ts';
import type { Observation } from '../core/observation.ts';
import type { Box, NetworkEntry } from '../core/page.ts';
import { pathOf } from '../core/page.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { formatQuantity } from '../core/text/quantity.ts';
import { count, severalMatches } from '../core/text/wording.ts';
import { describeLocator } from '../steps/locator.ts';
import type { Target } from '../steps/step.ts';
import type { BrowserSession } from './browser/session.ts';
import { lastResponse } from './readings.ts';
import type { ScenarioState } from './scenario-state.ts';
import type { Look } from './settle.ts';
import type { StepContext } from './step-context.ts';

export const maxPageHeight = 12_000;

const claim = (expected: string, offences: string[], examined: string): OffencesClaim => ({
  kind: 'offences',
  expected,
  offences,
  examined,
});
const messages = (defects: { message: string }[]) => defects.map(({ message }) => message);
const listed = (title: string, lines: string[]): Observation[] =>
  lines.length > 0 ? [{ kind: 'measurements', title, lines }] : [];

export async function tapTargets({ state, lookup }: StepContext, pixels: number, target?: Target): Promise<Look> {
  const { screen } = state;
  const scope = target && describeLocator(target, 'see', lookup);
  const targets = (await screen.tapTargets(scope)).filter(({ inSentence }) => !inSentence);
  const expected = `tap targets${scope ? ` in ${scope.description}` : ''} are at least ${pixels} px`;
  if (targets.length === 0)
    return { claim: { ...claim(expected, ['There is no tap target to measure'], '0 targets'), foundNothing: true } };
  const smallest = targets.reduce((least, { width, height }) => Math.min(least, width, height), Infinity);
  const examined = `${count(targets.length, 'target')}; the shortest side is ${smallest} px`;
  const sizes = targets.map(({ name, width, height }) => `${name}: ${width} x ${height} px`);
  return {
    claim: claim(expected, messages(tapTargetDefects(targets, screen.url, pixels)), examined),
    exhibits: listed('Tap targets, width x height on screen', sizes),
  };
}

export async function accessibility({ state: { page, actor } }: StepContext): Promise<Look> {
  const { violations, rules } = await page.measureWithAxe(accessibilityAudit);
  const offences = messages(accessibilityDefects(violations, page.url, actor.device));
  const lines = violations.map(
    ({ rule, element, detail }) => `${rule}: ${element.name} (${element.selector}): ${detail}`,
  );
  return {
    claim: claim('no violation of WCAG A or AA', offences, `axe found none, under ${count(rules, 'rule')} that apply`),
    exhibits: listed('Violations', lines),
  };
}

export async function overflow({ state: { page } }: StepContext): Promise<Look> {
  const width = await page.measure(overflowAudit, devices[page.device].width);
  const offences = messages(overflowDefects(width, page.url));
  return { claim: claim(`the page is at most ${width.device} px wide`, offences, `it is ${width.page} px wide`) };
}

export async function clippedContent({ state: { page } }: StepContext): Promise<Look> {
  return { claim: claim('no text or control is cut off', await cutOffNow(page), `none is at ${page.width} px`) };
}

export async function layoutShift({ state: { page }, place }: StepContext): Promise<Look> {
  const { CLS: shift } = (await page.timing()).vitals;
  if (shift === undefined)
    throw new BlockedError('undecided', 'The page has drawn nothing, so no layout shift was measured.', { place });
  const measured = `CLS is ${formatQuantity(shift, 'number')}`;
  return { claim: claim(`CLS is at most ${mostLayoutShift}`, shift > mostLayoutShift ? [measured] : [], measured) };
}

/** How far the first box ends before the second begins. */
const gaps: Record<Side, (own: Box, other: Box) => number> = {
  above: (own, other) => other.y - own.y - own.height,
  below: (own, other) => gaps.above(other, own),
  'left of': (own, other) => other.x - own.x - own.width,
  'right of': (own, other) => gaps['left of'](other, own),
};
/** Borders collapse, and lines of text reach into each other. */
const mostOverlapPx = 3;

export async function position(
  { state: { page }, lookup }: StepContext,
  { target, side, other }: { target: Target; side: Side; other: Target },
): Promise<Look> {
  const [first, second] = [describeLocator(target, 'see', lookup), describeLocator(other, 'see', lookup)];
  const expected = `${first.description} is ${side} ${second.description}`;
  const boxes: Box[] = [];
  for (const locator of [first, second]) {
    const found = await page.find(locator);
    const names = found.map(({ description }) => description);
    if (found.length > 1) return { claim: claim(expected, [severalMatches(locator.description, names)], '') };
    const box = found.length === 1 ? await page.boxOf(locator) : undefined;
    if (!box)
      return {
        claim: { ...claim(expected, [`Nothing visible matches ${locator.description}`], ''), foundNothing: true },
      };
    boxes.push(box);
  }
  const [own, beside] = boxes as [Box, Box];
  const places = boxes.map(({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`);
  const seen = `it is at ${places[0]}, and the other at ${places[1]}`;
  return { claim: claim(expected, gaps[side](own, beside) < -mostOverlapPx ? [seen] : [], seen) };
}

/** Another host that this machine cannot reach may well serve the picture to everyone else. */
function isOutOfReach({ toApp, url, failure = '' }: NetworkEntry): boolean {
  const hasNoRoute = /ERR_(NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|CONNECTION_TIMED_OUT)/.test(failure);
  return hasNoRoute && !toApp && !isLoopback(new URL(url).hostname);
}

export async function brokenImages({ state, timeoutMs }: StepContext): Promise<Look> {
  await state.page.reveal(maxPageHeight);
  const images = await state.page.measure(imagesAudit, timeoutMs);
  const outOfReach = new Set(state.network.filter(isOutOfReach).map(({ url }) => url));
  const missing = images.filter(({ loaded }) => !loaded);
  const broken = missing.filter(({ url }) => !outOfReach.has(url));
  if (missing[0] && broken.length === 0)
    throw new BlockedError(
      'external',
      `${count(missing.length, 'image')} could not be checked, since this machine cannot reach ${new URL(missing[0].url).host}. Let the browser reach that host, or correct the address.`,
    );
  const offences = broken.map(({ url, pending }) => `${pathOf(url)} ${pending ? 'is still loading' : 'did not load'}`);
  return { claim: claim('every image loads', offences, `${count(images.length, 'image')} loaded`) };
}

/** With no page, there would be no error and no failed request in any app. */
function browsersWithPage(state: ScenarioState): BrowserSession[] {
  return state.page && state.browsers;
}

export async function consoleErrors({ state, surroundings }: StepContext): Promise<Look> {
  // Redacted first, because the offence is only the start of a message.
  const entries = browsersWithPage(state)
    .flatMap(({ traffic }) => traffic.console)
    .map((entry) => ({ ...entry, text: surroundings.redactor.text(entry.text) }));
  const offences = consoleOffences(entries, state.network);
  return { claim: claim('no console errors', offences, `none among ${count(entries.length, 'message')}`) };
}

export async function failedRequests({ state, timeoutMs }: StepContext): Promise<Look> {
  await Promise.all(browsersWithPage(state).map(({ traffic }) => traffic.flush()));
  const own = state.network.filter(({ toApp }) => toApp);
  const isOverdue = ({ open, longPoll, status, timeMs }: NetworkEntry) =>
    open && !longPoll && status === undefined && timeMs > timeoutMs * 0.9;
  const offences = own
    .filter((entry) => isFailedRequest(entry) || isOverdue(entry))
    .map((entry) => `${entry.method} ${pathOf(entry.url)} got ${outcomeOf(entry)}`);
  const examined = `none among ${count(own.length, 'request')}`;
  return { claim: claim('no request to the app gets a 5xx or no answer', [...new Set(offences)], examined) };
}

export async function secureCookies({ state }: StepContext): Promise<Look> {
  const all = await state.actor.cookiesSet();
  // When none looks like a session's, any of them may be.
  const cookies = all.some(({ session }) => session) ? all.filter(({ session }) => session) : all;
  const offences = cookies.length ? messages(cookies.flatMap(cookieGaps)) : ['The app has set no cookie to check'];
  const examined = cookies.map(({ name, attributes }) => `${name} (${attributes.join('; ')})`).join(', ');
  return { claim: claim('session cookies are HttpOnly and SameSite, and Secure over https', offences, examined) };
}

export async function secureHeaders(context: StepContext): Promise<Look> {
  const { url, response, ...seen } = await lastResponse(context, false);
  const expected = 'a CSP, nosniff, protection from framing, and HSTS over https';
  const offences = messages(headerGaps({ url, headers: response.headers }));
  return { ...seen, claim: claim(expected, offences, `${pathOf(url)} has them`) };
}
