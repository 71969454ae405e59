import { randomUUID } from 'node:crypto';
import type { Browser, CDPSession } from 'playwright-core';

/** Browsers take any name under .localhost for a secure context. Nothing listens there: the gate answers. */
export const ownOrigin = 'http://proofgate.localhost';

export const isOwnPage = (url: string) => url.startsWith(`${ownOrigin}/`);
export const isEmailPage = (url: string) => isOwnPage(url) && /\/email\/[\da-f-]{36}(#|$)/.test(url);

/** Mail clients run no scripts, and neither does a copy of a page. Code that we evaluate is not subject to it. */
const noScripts = "script-src 'none'; object-src 'none'; frame-src 'none'";

interface Paused {
  requestId: string;
  frameId: string;
  request: { url: string };
}

/**
 * Sees each document that any tab asks for, redirects and new windows included. It keeps tabs on the allowed
 * origins, and serves the pages that are ours.
 */
export class Gate {
  readonly allowed = new Set<(url: string) => boolean>();
  /** The scripts of workers. A page is heard asking for one, and only the worker hears the answer. */
  readonly workerScripts = new Set<string>();
  /** Pages that are ours, by address or, for a tab that shows copies, by that tab's id. */
  readonly #pages = new Map<string, { html: string; scripts?: boolean }>();
  readonly #session: CDPSession;

  private constructor(session: CDPSession) {
    this.#session = session;
  }

  static async open(browser: Browser): Promise<Gate> {
    const session = await browser.newBrowserCDPSession();
    const gate = new Gate(session);
    // A request whose tab has closed can no longer be answered, and needs no answer.
    session.on('Fetch.requestPaused', (paused) => void gate.#answer(paused).catch(() => {}));
    session.on('Target.targetCreated', ({ targetInfo }) => void gate.workerScripts.add(targetInfo.url));
    await session.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] });
    await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
    return gate;
  }

  /** Gives the page an address. */
  publish(html: string, kind: 'email' | 'blank'): string {
    const url = `${ownOrigin}/${kind}/${randomUUID()}`;
    this.#pages.set(url, { html });
    return url;
  }

  /** Whatever address this tab goes to, it gets this page and the app hears nothing. */
  pin(tabId: string, html: string, scripts: boolean): void {
    this.#pages.set(tabId, { html, scripts });
  }

  withdraw(key: string): void {
    this.#pages.delete(key);
  }

  async #answer({ requestId, frameId, request: { url } }: Paused): Promise<unknown> {
    const { html, scripts } = this.#pages.get(url) ?? this.#pages.get(frameId) ?? {};
    if (html !== undefined || isOwnPage(url)) {
      return this.#session.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: html === undefined ? 404 : 200,
        responseHeaders: [
          { name: 'Content-Type', value: 'text/html; charset=utf-8' },
          { name: 'Content-Security-Policy', value: scripts ? '' : noScripts },
        ],
        body: Buffer.from(html ?? '<title>Not found</title>A relative link in an email leads nowhere.').toString(
          'base64',
        ),
      });
    }
    const passes = [...this.allowed].some((allows) => allows(url)) || !(await this.#isTab(frameId));
    if (passes) return this.#session.send('Fetch.continueRequest', { requestId });
    return this.#session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
  }

  /** What a page embeds in a frame is the app's affair, like its scripts and fonts. */
  async #isTab(frameId: string): Promise<boolean> {
    const found = await this.#session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
    return found?.targetInfo.type === 'page';
  }
}
