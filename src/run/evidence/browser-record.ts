/** What an attempt's browsers saw: their logs, and each page's pictures and measurements. */

import { messageOf } from '../../core/errors.ts';
import { type BrowserRecord, type NetworkEntry, pathOf } from '../../core/page.ts';
import { pageName } from '../../evidence/layout.ts';
import type { BrowserSession } from '../../runtime/browser/session.ts';
import { learnCredentials } from '../../runtime/perform.ts';
import type { Attempt } from '../attempt.ts';
import { measureOnce } from './known-pages.ts';
import { inspectPage, recordPage } from './page-record.ts';
import { briefCause, inEvidenceTime } from './time-limit.ts';
import { maxVisits, type Visit } from './visits.ts';

/** Ends the recording and reads it. Undefined when no browser was used. */
export async function recordBrowsers(attempt: Attempt): Promise<BrowserRecord | undefined> {
  const { state, files } = attempt;
  const sessions = state.browsers;
  if (sessions.length === 0) return undefined;
  for (const session of sessions) {
    await attempt.visits.note(session);
    await session.stopRecording();
    for (const gap of session.traffic.gaps) attempt.gaps.add(gap);
  }
  learnCredentials(state);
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
    attempt.gaps.add(`The response to ${pathOf(url)} was still open when the scenario ended.`);
  }
  return {
    pages: [],
    navigations: sessions.flatMap(({ traffic }) => traffic.navigations),
    console: sessions
      .flatMap(({ traffic }) => traffic.console)
      .map((entry) => ({ ...entry, text: redactor.excerpt(entry.text, 2000) })),
    network: network.sort((a, b) => a.startedAt.localeCompare(b.startedAt)),
    cookies: (await Promise.all(state.actors.map((actor) => actor.cookiesSet()))).flat(),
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
  const { visits, evidence, files, run } = attempt;
  const skip = (url: string, why: string, how = '') => {
    attempt.gaps.add(`${pathOf(url)} was not pictured or audited${how}: ${why}.`);
    if (evidence.audits.length > 0)
      record.unaudited.push({ url, why: `${why.charAt(0).toUpperCase()}${why.slice(1)}.` });
  };
  const isLive = (visit: Visit) => visits.current(visit.session) === visit;
  const pages = new Map<Visit, BrowserRecord['pages'][number]>();
  // Live ones first, before a page in front of them makes the browser slow them down.
  const due = visits.list
    .toSorted((a, b) => Number(isLive(b)) - Number(isLive(a)))
    .map((visit) => ({ visit, name: files.unique(pageName(run.redactor.text(visit.copy.url))) }));
  const take = async ({ visit, name }: (typeof due)[number]) => {
    const { session, copy } = visit;
    const live = isLive(visit) ? session.page : undefined;
    const measure = async (gaps: Set<string>) => {
      const page = live ?? (await inEvidenceTime(attempt, session.preview({ copy }, visit.device)));
      await inEvidenceTime(attempt, session.maskSecrets());
      return inEvidenceTime(attempt, recordPage(attempt, page, visit, { name, gaps }));
    };
    try {
      if (session.dead || session.hung) throw new Error(session.dead ?? 'the page stopped responding');
      if (!isLive(visit) && copy.tree === undefined) throw new Error('it has too many elements to be copied');
      pages.set(visit, await measureOnce(attempt, { visit, live: live !== undefined, stem: files.ui(name) }, measure));
    } catch (error) {
      skip(copy.url, briefCause(error));
    }
  };
  const takeAllOf = async (session: BrowserSession) => {
    const own = due.filter(({ visit }) => visit.session === session);
    for (const page of own.filter(({ visit }) => isLive(visit))) await take(page);
    // A page that could not be measured may be stuck.
    const last = visits.current(session);
    if (!stepsFollow && (!last || pages.has(last))) session.retirePage();
    for (const page of own.filter(({ visit }) => !isLive(visit))) await take(page);
  };
  // Each actor's browser has a process of its own, and so can use another core.
  await Promise.all([...new Set(visits.list.map(({ session }) => session))].map(takeAllOf));
  for (const url of visits.beyondLimit) skip(url, `a scenario's evidence holds ${maxVisits} pages`);
  record.pages = visits.list.flatMap((visit) => pages.get(visit) ?? []);
  for (const { url, notOnPhone } of record.pages) if (notOnPhone) skip(url, notOnPhone, " as a phone's");
  try {
    for (const [visit, page] of evidence.review && attempt.name.attempt === 1 ? pages : []) {
      await inEvidenceTime(attempt, inspectPage(attempt, visit, page, (await evidence.review?.(page)) ?? []));
    }
  } catch (error) {
    record.unreviewed = messageOf(error);
  }
}
