/** The whole-line expectations, each as a list of what offends against it. */

import type { OffencesClaim } from '../core/claim.ts';
import { pathOf } from '../core/page.ts';
import { count } from '../core/wording.ts';
import { accessibilityDefects } from '../judge/audits/accessibility.ts';
import { consoleOffences } from '../judge/audits/console.ts';
import { overflowDefects } from '../judge/audits/overflow.ts';
import { isFailedRequest, outcomeOf } from '../judge/audits/requests.ts';
import { cookieGaps, cookiesSet, headerGaps } from '../judge/audits/security.ts';
import { tapTargetDefects } from '../judge/audits/tap-targets.ts';
import type { Expectation } from '../steps/forms/expectation.ts';
import { describeLocator } from '../steps/locator.ts';
import type { Actor } from './actor.ts';
import { checkLinks } from './links.ts';
import { lastResponse, needed } from './readings.ts';
import { checkMailWouldCome, unreadMail } from './service-actions.ts';
import type { StepContext } from './step-context.ts';

export const maxPageHeight = 12_000;

const claim = (expected: string, offences: string[], examined: string): OffencesClaim => ({
  kind: 'offences',
  expected,
  offences,
  examined,
});
const messages = (defects: { message: string }[]) => defects.map(({ message }) => message);

type PageCheck = Exclude<Expectation, { kind: 'expect' | 'state' | 'no-email' | 'email-links' | 'secure-headers' }>;

export async function checkPage(context: StepContext, check: PageCheck): Promise<OffencesClaim> {
  const { attempt, timeoutMs } = context;
  if (check.kind === 'secure-cookies') return checkCookies(attempt.actor);
  const { page, sessions } = attempt;
  const network = sessions.flatMap(({ traffic }) => traffic.network);
  const list = (title: string, lines: string[]) =>
    lines.length > 0 && context.show({ kind: 'measurements', title, lines });
  switch (check.kind) {
    case 'tap-targets': {
      const scope = check.target && describeLocator(check.target, 'see', context.lookup);
      const targets = (await page.tapTargets(scope)).filter(({ inSentence }) => !inSentence);
      list(
        'Tap targets, width x height on screen',
        targets.map(({ name, width, height }) => `${name}: ${width} x ${height} px`),
      );
      const offences = targets.length
        ? messages(tapTargetDefects(targets, page.url, check.pixels))
        : ['There is no tap target to measure'];
      const smallest = targets.reduce((least, { width, height }) => Math.min(least, width, height), Infinity);
      const expected = `tap targets${scope ? ` in ${scope.description}` : ''} are at least ${check.pixels} px`;
      const examined = `${count(targets.length, 'target')}; the shortest side is ${smallest} px`;
      return { ...claim(expected, offences, examined), ...(targets.length === 0 && { foundNothing: true }) };
    }
    case 'accessibility': {
      const { violations, rules } = await page.violations();
      list(
        'Violations',
        violations.map(({ rule, element, detail }) => `${rule}: ${element.name} (${element.selector}): ${detail}`),
      );
      const offences = messages(accessibilityDefects(violations, page.url, attempt.actor.device));
      return claim(
        'no violation of WCAG A or AA',
        offences,
        `axe found none, under ${count(rules, 'rule')} that apply`,
      );
    }
    case 'overflow': {
      const width = await page.width();
      return claim(
        `the page is at most ${width.device} px wide`,
        messages(overflowDefects(width, page.url)),
        `it is ${width.page} px wide`,
      );
    }
    case 'images': {
      await page.reveal(maxPageHeight);
      const images = await page.images(timeoutMs);
      const offences = images
        .filter(({ loaded }) => !loaded)
        .map(({ url, pending }) => `${pathOf(url)} ${pending ? 'is still loading' : 'did not load'}`);
      return claim('every image loads', offences, `${count(images.length, 'image')} loaded`);
    }
    case 'links':
      return checkLinks(context, await page.links(), false);
    case 'console': {
      // Redacted first, because the offence is only the start of a message.
      const entries = sessions
        .flatMap(({ traffic }) => traffic.console)
        .map((entry) => ({ ...entry, text: attempt.run.redactor.text(entry.text) }));
      return claim(
        'no console errors',
        consoleOffences(entries, network),
        `none among ${count(entries.length, 'message')}`,
      );
    }
    case 'requests': {
      await Promise.all(sessions.map(({ traffic }) => traffic.flush()));
      const own = network.filter(({ toApp }) => toApp);
      const failed = own.filter(
        (entry) =>
          isFailedRequest(entry) || (entry.open && entry.status === undefined && entry.timeMs > timeoutMs * 0.9),
      );
      const offences = failed.map((entry) => `${entry.method} ${pathOf(entry.url)} got ${outcomeOf(entry)}`);
      return claim(
        'no request to the app gets a 5xx or no answer',
        [...new Set(offences)],
        `none among ${count(own.length, 'request')}`,
      );
    }
  }
}

export async function cookiesSetFor({ answers, sessions }: Actor) {
  await Promise.all(sessions.map(({ traffic }) => traffic.flush()));
  const browsed = sessions
    .flatMap(({ traffic }) => traffic.network)
    .filter(({ toApp }) => toApp)
    .map(({ url, responseHeaders: headers }) => ({ url, headers }));
  return cookiesSet([...answers, ...browsed]);
}

async function checkCookies(actor: Actor): Promise<OffencesClaim> {
  const all = await cookiesSetFor(actor);
  // When none looks like a session's, any of them may be.
  const cookies = all.some(({ session }) => session) ? all.filter(({ session }) => session) : all;
  const offences = cookies.length ? messages(cookies.flatMap(cookieGaps)) : ['The app has set no cookie to check'];
  const examined = cookies.map(({ name, attributes }) => `${name} (${attributes.join('; ')})`).join(', ');
  return claim('session cookies are HttpOnly and SameSite, and Secure over https', offences, examined);
}

export async function checkHeaders(context: StepContext): Promise<OffencesClaim> {
  const { url, response } = await lastResponse(context, false);
  const expected = 'a CSP, nosniff, protection from framing, and HSTS over https';
  return claim(expected, messages(headerGaps({ url, headers: response.headers })), `${pathOf(url)} has them`);
}

export function checkEmailLinks(context: StepContext): Promise<OffencesClaim> {
  const { links } = needed(context.attempt.last.mail, 'email').observation;
  return checkLinks(
    context,
    links.map((url) => ({ url })),
    true,
  );
}

export async function checkNoEmail(context: StepContext, address: string, waited: string): Promise<OffencesClaim> {
  const unread = await unreadMail(context.attempt);
  const deliveries = unread.filter(({ recipients }) => recipients.includes(address.toLowerCase()));
  const mails = await Promise.all(deliveries.slice(0, 5).map((delivery) => delivery.open()));
  if (mails[0]) context.show(mails[0].observation);
  else checkMailWouldCome(context.attempt, unread, address);
  return claim(
    `no email to ${address}`,
    mails.map(({ observation }) => `"${observation.subject}" came`),
    `none came in ${waited}`,
  );
}
