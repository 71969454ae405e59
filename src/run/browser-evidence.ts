/** Gathers an attempt's pictures, audits, logs and video. Whatever goes wrong here is a cut, and never a verdict. */
import { messageOf } from '../core/errors.ts';
import { type BrowserRecord, type NetworkEntry, pathOf } from '../core/page.ts';
import { type AttemptRecord, allSteps, type StepRecord } from '../core/record.ts';
import { inTime, unlessAborted } from '../core/waiting.ts';
import { pageName } from '../evidence/layout.ts';
import type { UiPage, UiSession } from '../probes/ui-driver.ts';
import type { Attempt } from './attempt.ts';
import { cookiesSetFor, maxPageHeight } from './checks.ts';
import { measureOnce } from './known-pages.ts';
import { inspectPage, picture, recordPage } from './page-evidence.ts';
import { noteVisit, tooLate } from './pictures.ts';
import { learnFromBrowser } from './step-runner.ts';
import { maxVisits, type Visit } from './visits.ts';

const pageLimitMs = 90_000;
const maxEmails = 10;

const causeOf = (error: unknown) => messageOf(error).replace(/\.?(\n.*)?$/s, '');

function gather<T>(attempt: Attempt, work: Promise<T>): Promise<T> {
  return unlessAborted(inTime(work, pageLimitMs, tooLate), attempt.run.signal);
}

/** Ends the recording and reads it. Undefined when no browser was used. */
export async function recordBrowsers(attempt: Attempt): Promise<BrowserRecord | undefined> {
  const { sessions, files } = attempt;
  if (sessions.length === 0 || attempt.run.config.mobile) return undefined;
  for (const session of sessions) {
    await noteVisit(attempt, session);
    await session.stopRecording();
    for (const cut of session.traffic.cuts) attempt.cuts.add(cut);
  }
  learnFromBrowser(attempt);
  const { redactor } = attempt.run;
  // Those that scripts set may never have been sent.
  for (const { cookies } of sessions)
    for (const { name, value } of await cookies.all().catch(() => [])) redactor.learnCookie(name, value);
  const kept = (entry: NetworkEntry) => ({
    ...entry,
    requestBody: entry.requestBody && redactor.excerpt(withoutPasswords(entry.requestBody), 8192),
  });
  const network = sessions.flatMap(({ traffic }) => traffic.network).map(kept);
  for (const { url } of network.filter(({ open, type }) => open && type === 'eventsource')) {
    attempt.cuts.add(`The response to ${pathOf(url)} was still open when the scenario ended.`);
  }
  return {
    pages: [],
    navigations: sessions.flatMap(({ traffic }) => traffic.navigations),
    console: sessions
      .flatMap(({ traffic }) => traffic.console)
      .map((entry) => ({ ...entry, text: redactor.excerpt(entry.text, 2000) })),
    network: network.sort((a, b) => a.startedAt.localeCompare(b.startedAt)),
    cookies: (await Promise.all([...attempt.actors.values()].map(cookiesSetFor))).flat(),
    unaudited: [],
    files: { console: files.ui('console.txt'), network: files.ui('network.har') },
  };
}

/** What was typed into a password field is nobody's evidence, whether or not it was declared a secret. */
function withoutPasswords(body: string): string {
  return body
    .replace(/((?:^|&)[\w%[\].-]{0,40}pass(?:word|wd)[\w%[\].-]{0,40}=)[^&]+/gi, '$1[redacted:PASSWORD]')
    .replace(/("\w{0,40}pass(?:word|wd)\w{0,40}"\s*:\s*")(?:[^"\\]|\\.)+/gi, '$1[redacted:PASSWORD]');
}

/** The page that a browser ended on is measured live. Those that it left are measured on their copies. */
export async function recordPages(attempt: Attempt, record: BrowserRecord, stepsFollow: boolean): Promise<void> {
  const { visits, gathering, files, run } = attempt;
  const skip = (url: string, why: string) => {
    attempt.cuts.add(`${pathOf(url)} was not pictured or audited: ${why}.`);
    if (gathering.audits.length > 0)
      record.unaudited.push({ url, why: `${why.charAt(0).toUpperCase()}${why.slice(1)}.` });
  };
  const isLive = (visit: Visit) => visits.current(visit.session) === visit;
  const pages = new Map<Visit, BrowserRecord['pages'][number]>();
  const take = async (visit: Visit) => {
    const { session, copy } = visit;
    const live = isLive(visit) ? session.page : undefined;
    const name = files.unique(pageName(run.redactor.text(copy.url)));
    const measure = async () => {
      const page = live ?? (await gather(attempt, session.exhibit({ copy }, visit.device)));
      await gather(attempt, session.maskSecrets());
      return gather(attempt, recordPage(attempt, page, visit, name));
    };
    try {
      if (session.dead || attempt.hung.has(session)) throw new Error(session.dead ?? 'the page stopped responding');
      if (!isLive(visit) && copy.tree === undefined) throw new Error('it has too many elements to be copied');
      pages.set(visit, await measureOnce(attempt, { visit, live: live !== undefined, stem: files.ui(name) }, measure));
    } catch (error) {
      skip(copy.url, causeOf(error));
    }
  };
  // Live ones first, before a page in front of them makes the browser slow them down.
  for (const visit of visits.list.filter(isLive)) await take(visit);
  for (const session of stepsFollow ? [] : attempt.sessions) {
    // A page that could not be measured may be stuck.
    const last = visits.current(session);
    if (!last || pages.has(last)) session.retirePage?.();
  }
  for (const visit of visits.list.filter((visit) => !isLive(visit))) await take(visit);
  for (const url of visits.beyondLimit) skip(url, `a scenario's evidence holds ${maxVisits} pages`);
  record.pages = visits.list.flatMap((visit) => pages.get(visit) ?? []);
  try {
    for (const [visit, page] of gathering.review && attempt.name.attempt === 1 ? pages : []) {
      await gather(attempt, inspectPage(attempt, visit, page, (await gathering.review?.(page)) ?? []));
    }
  } catch (error) {
    record.unreviewed = messageOf(error);
  }
}

/** Pictures each email that a step took, and adds the pictures to that step. */
export async function recordEmails(attempt: Attempt, steps: StepRecord[]): Promise<void> {
  const widths = attempt.gathering.evidence.viewports.filter((device) => device !== 'tablet');
  const takers = allSteps(steps).filter(({ status, exhibits }) => status === 'passed' && exhibits[0]?.kind === 'mail');
  if (widths.length === 0 || takers.length === 0 || attempt.run.config.mobile) return;
  if (takers.length > maxEmails) attempt.cuts.add(`Only the first ${maxEmails} emails are pictured.`);
  let own: UiSession | undefined;
  try {
    const usable = attempt.sessions.find((session) => !session.dead && !attempt.hung.has(session));
    own = usable ? undefined : await gather(attempt, attempt.openSession());
    await own?.stopRecording();
    const mails = await Promise.all([...attempt.readMail].slice(0, maxEmails).map((delivery) => delivery.open()));
    for (const [index, { page: email }] of mails.entries()) {
      let page: UiPage | undefined;
      for (const device of widths) {
        const take = async (session: UiSession) => {
          page ??= await session.exhibit({ email }, device);
          await page.emulate(device);
          return picture(
            attempt,
            page,
            device,
            await page.reveal(maxPageHeight),
            attempt.files.mail(`email-${index + 1}-${device}`),
            'the email',
          );
        };
        const { picture: path } = await gather(attempt, take((usable ?? own) as UiSession));
        takers[index]?.exhibits.push({ kind: 'picture', path, caption: `The email on a ${device}` });
        takers[index]?.evidence.push(path);
      }
    }
  } catch (error) {
    attempt.cuts.add(`The emails could not be pictured: ${causeOf(error)}.`);
  } finally {
    await own?.close();
  }
}

/** Adds the video to a finished record. It needs neither the app nor the attempt's browsers. */
export async function recordVideo(
  attempt: Attempt,
  { browser, durationMs: endMs, cuts }: AttemptRecord,
): Promise<void> {
  const { film, run, files } = attempt;
  if (!browser || !attempt.gathering.evidence.video || run.signal.aborted) return;
  try {
    if (film.frames.length === 0) throw new Error('the browser drew nothing');
    const driver = await gather(attempt, run.drivers.browser());
    const captions = film.captions
      .filter(({ atMs }) => atMs <= endMs)
      .map(({ atMs, text }) => ({ atMs, text: run.redactor.text(text) }));
    run.proof.write(
      files.ui('session.webm'),
      await gather(attempt, driver.encodeVideo({ frames: film.frames, captions, endMs })),
    );
    browser.files.video = files.ui('session.webm');
    if (film.thinned) cuts.push('The video has fewer frames a second than usual, because it is long.');
  } catch (error) {
    cuts.push(`There is no video: ${causeOf(error)}.`);
  }
}
