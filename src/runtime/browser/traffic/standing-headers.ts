import type { Browser, CDPSession } from 'playwright-core';
import { type Header, headerValue } from '../../../core/observation.ts';

/** Gives the headers for an address: `app.headers` for the app, and none for any other. */
export type HeadersFor = (url: string) => Header[];

/** The browser sets these itself. Any other that a request has was chosen by the page or a step, and stays. */
const browsersOwn = /^(user-agent|accept-language|referer)$/i;

/**
 * Adds `app.headers` through the DevTools protocol, which asks again at each redirect. Playwright's routes would
 * carry them along to another origin.
 */
export class StandingHeaders {
  readonly sources = new Set<HeadersFor>();

  static async open(browser: Browser): Promise<StandingHeaders> {
    const standing = new StandingHeaders();
    const session: CDPSession = await browser.newBrowserCDPSession();
    session.on('Fetch.requestPaused', ({ requestId, request }) => {
      const headers = standing.#completed(request.url, Object.entries(request.headers));
      // A request whose tab has closed needs no answer.
      session.send('Fetch.continueRequest', { requestId, headers }).catch(() => {});
    });
    await session.send('Fetch.enable');
    return standing;
  }

  #completed(url: string, own: Header[]): { name: string; value: string }[] | undefined {
    const standing = [...this.sources].map((source) => source(url)).find(({ length }) => length > 0);
    if (!standing) return undefined;
    const kept = own.filter(([name]) => !browsersOwn.test(name) || headerValue(standing, name) === undefined);
    const added = standing.filter(([name]) => headerValue(kept, name) === undefined);
    return [...kept, ...added].map(([name, value]) => ({ name, value }));
  }
}
