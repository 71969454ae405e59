// Playwright's `test`, with pages that stay on the app and remember their traffic.
import {
  type BrowserContext,
  test as base,
  type CDPSession,
  type Page,
  type Request,
  type Response,
} from '@playwright/test';
import { app, isAllowed, isApp, withAppHeaders } from './app.js';
import { settings } from './settings.js';
import { sight } from './sight.js';
import { activities, eventually } from './waiting.js';

const devices = {
  phone: { width: 375, height: 667, mobile: true },
  tablet: { width: 768, height: 1024, mobile: true },
  desktop: { width: 1280, height: 720, mobile: false },
};

/** What Chrome's tools call "Slow 4G". */
const slowNetwork = { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 };

async function throttle(session: CDPSession): Promise<void> {
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', slowNetwork);
}

/** One person's browser. */
class Visit {
  readonly responses: Response[] = [];
  readonly failures: Request[] = [];
  readonly errors: string[] = [];
  readonly tabs = new Map<Page, Promise<CDPSession>>();
  device = devices.desktop;
  slow = false;
  /** Those that `responseTo` may still give. */
  awaitable: Response[] = [];
  /** The request for the latest page. */
  navigation: Request | undefined;
  /** Windows that a page has asked for, and that have not arrived. */
  opening = 0;
  readonly #pending = new Map<Request, number>();
  #state = '';

  constructor(context: BrowserContext) {
    context.on('page', (page) => {
      this.opening = Math.max(0, this.opening - 1);
      this.tabs.set(page, this.#attach(page));
      this.tabs.get(page)?.catch(() => {});
      page.on('close', () => this.tabs.delete(page));
    });
    context.on('request', (request) => {
      if (loadsPage(request)) {
        this.navigation = request;
        this.#pending.clear();
      }
      if (request.resourceType() !== 'eventsource') this.#pending.set(request, Date.now());
    });
    context.on('response', (response) => {
      this.responses.push(response);
      this.awaitable.push(response);
    });
    context.on('requestfinished', (request) => this.#pending.delete(request));
    context.on('requestfailed', (request) => {
      this.#pending.delete(request);
      this.failures.push(request);
    });
    context.on('weberror', (thrown) => this.errors.push(`Uncaught ${thrown.error()}`));
    context.on('console', (message) => {
      // The browser also logs a 403 before sign-in and a missing icon, which working apps have.
      const isOwn = !message.text().startsWith('Failed to load resource');
      if (isOwn && ['error', 'assert'].includes(message.type())) this.errors.push(message.text());
    });
  }

  /** Whether anything is on its way, or has changed since the last time of asking. */
  async isBusy(): Promise<boolean> {
    const pages = await Promise.all([...this.tabs.keys()].map((page) => page.evaluate('__changes()').catch(() => '')));
    const before = this.#state;
    this.#state = [this.responses.length, ...pages].join();
    // A request that outlasts a step is a long poll.
    return this.#state !== before || [...this.#pending.values()].some((at) => Date.now() - at < app.timeouts.step);
  }

  unanswered(): string | undefined {
    const isOpen = (request: Request) => !this.responses.some((response) => response.request() === request);
    const request = [...this.#pending.keys()].find(
      (sent) => sent.method() !== 'GET' && isApp(sent.url()) && isOpen(sent),
    );
    return request && `${request.method()} ${request.url()}`;
  }

  /** Through the protocol, since a context's options cannot change while its page stays open. */
  async emulate(page: Page, session: CDPSession): Promise<void> {
    const { width, height, mobile } = this.device;
    const chrome = `Chrome/${page.context().browser()?.version()}${width < 768 ? ' Mobile' : ''}`;
    const userAgent = `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) ${chrome} Safari/537.36`;
    await Promise.all([
      session.send('Emulation.setDeviceMetricsOverride', {
        ...this.device,
        deviceScaleFactor: 1,
        screenWidth: width,
        screenHeight: height,
      }),
      session.send('Emulation.setTouchEmulationEnabled', { enabled: mobile }),
      session.send('Emulation.setUserAgentOverride', { userAgent: mobile ? userAgent : '' }),
    ]);
  }

  async #attach(page: Page): Promise<CDPSession> {
    const session = await page.context().newCDPSession(page);
    session.on('Page.windowOpen', () => this.opening++);
    await Promise.all([session.send('Page.enable'), this.emulate(page, session), this.slow && throttle(session)]);
    return session;
  }
}

/** Runs in the page. Gives a count that keeps rising while the page changes, or has a short timer or animation running. */
function countChanges(): () => number {
  let changes = Math.random();
  new MutationObserver(() => changes++).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  const timers = new Set<unknown>();
  const { setTimeout: set, clearTimeout: clear } = window;
  // A timer that follows three others is a polling loop, which never ends.
  let depth = 0;
  const watched = (handler: unknown, ms = 0, ...rest: unknown[]) => {
    if (typeof handler !== 'function') return set(handler as string, ms);
    const own = depth + 1;
    const id = set(() => {
      timers.delete(id);
      depth = own;
      set(() => {
        depth = 0;
      });
      handler.apply(window, rest);
    }, ms);
    if (ms <= 2000 && own <= 3) timers.add(id);
    return id;
  };
  const cleared = (id?: number) => {
    timers.delete(id);
    clear(id);
  };
  Object.assign(window, { setTimeout: watched, clearTimeout: cleared });
  const endsSoon = ({ playState, effect }: Animation) =>
    playState === 'running' && Number(effect?.getComputedTiming().endTime) <= 4000;
  return () => (timers.size > 0 || document.getAnimations().some(endsSoon) ? ++changes : changes);
}

function loadsPage(request: Request): boolean {
  try {
    return request.isNavigationRequest() && request.frame().parentFrame() === null;
  } catch {
    // The first request of a new window comes before its frame.
    return true;
  }
}

/** Through the protocol, which asks again at each redirect. A route would carry the headers to another origin. */
async function sendAppHeaders(session: CDPSession): Promise<void> {
  // A missing secret stops the test here, and not in the middle of a request.
  withAppHeaders(app.url);
  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    const all = Object.entries(withAppHeaders(request.url, request.headers));
    const headers = isApp(request.url) ? all.map(([name, value]) => ({ name, value })) : undefined;
    session.send('Fetch.continueRequest', { requestId, headers }).catch(() => {});
  });
  await session.send('Fetch.enable');
}

export const visits = new Map<BrowserContext, Visit>();
export const visitOf = (page: Page) => visits.get(page.context()) as Visit;

export const test = base.extend<{ newPage(): Promise<Page> }, { confined: undefined }>({
  // Unlike a route, this also sees redirects and new windows.
  confined: [
    async ({ playwright, browser }, use) => {
      await playwright.selectors.register('sight', sight, { contentScript: true });
      const session = await browser.newBrowserCDPSession();
      session.on('Fetch.requestPaused', async ({ requestId, frameId, request }) => {
        const target = await session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
        const passes = isAllowed(request.url) || target?.targetInfo.type !== 'page';
        const sent = passes
          ? session.send('Fetch.continueRequest', { requestId })
          : session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
        await sent.catch(() => {});
      });
      await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
      if (settings.headers) await sendAppHeaders(await browser.newBrowserCDPSession());
      await use(undefined);
    },
    { scope: 'worker', auto: true },
  ],
  newPage: async ({ browser }, use) => {
    await use(async () => {
      const context = await browser.newContext({ viewport: null });
      const visit = new Visit(context);
      visits.set(context, visit);
      activities.add(visit);
      await context.addInitScript(`window.__sight = (${sight})(); window.__changes = (${countChanges})();`);
      const page = await context.newPage();
      await visit.tabs.get(page);
      return page;
    });
    await Promise.all([...visits.keys()].map((context) => context.close()));
    visits.clear();
    activities.clear();
  },
  page: async ({ newPage }, use) => use(await newPage()),
});

export async function useDevice(page: Page, device: keyof typeof devices): Promise<void> {
  const visit = visitOf(page);
  visit.device = devices[device];
  for (const [tab, attached] of visit.tabs) {
    const session = await attached;
    await visit.emulate(tab, session);
    await session.send('Page.captureScreenshot', { format: 'jpeg', quality: 0 }).catch(() => {});
    // Once a frame is drawn at the new width, the zoom of the last one can go.
    await session.send('Emulation.resetPageScaleFactor');
  }
}

export async function useSlowNetwork(page: Page): Promise<void> {
  const visit = visitOf(page);
  visit.slow = true;
  for (const attached of visit.tabs.values()) await throttle(await attached);
}

/** For the app alone. As the context's extra headers they would go to every origin. */
export async function useHeaders(page: Page, headers: Record<string, string>): Promise<void> {
  await page.context().route(
    (url) => isApp(url.href),
    (route) => route.continue({ headers: { ...route.request().headers(), ...headers } }).catch(() => {}),
  );
}

const landed = new WeakSet<Request>();

/** The tab that the last action left the person in, once it has loaded. A server error or another origin fails. */
export async function landing(page: Page, { anyStatus = false } = {}): Promise<Page> {
  const visit = visitOf(page);
  // The page's news of a window comes before the answer to any later message.
  await (await visit.tabs.get(page))?.send('Page.enable').catch(() => {});
  await eventually(() => {
    if (visit.opening > 0) throw new Error('A window has not opened');
  }).catch(() => {
    visit.opening = 0;
  });
  const [tab = page, attached] = [...visit.tabs].at(-1) ?? [];
  await attached;
  await tab.waitForLoadState('load', { timeout: app.timeouts.step }).catch(() => {});
  const request = visit.navigation;
  if (!request || landed.has(request)) return tab;
  landed.add(request);
  const status = visit.responses.find((response) => response.request() === request)?.status();
  const failure = request.failure()?.errorText ?? '';
  if (status === undefined && failure && !failure.includes('ERR_ABORTED'))
    throw new Error(
      `${request.url()} ${isAllowed(request.url()) ? `got no answer: ${failure}` : "is not on the app's origin"}`,
    );
  if (!anyStatus && status && status >= 500) throw new Error(`${request.method()} ${request.url()} answered ${status}`);
  return tab;
}

/** The response that brought the latest page. */
export function lastResponse(page: Page): Response {
  const response = [...visitOf(page).responses].reverse().find((candidate) => loadsPage(candidate.request()));
  if (!response) throw new Error('No page has loaded');
  landed.add(response.request());
  return response;
}

/** Chrome takes an error status with no body for a failure to load. */
export function emptyErrorPage(error: Error): void {
  if (!/ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_INVALID_AUTH_CREDENTIALS/.test(error.message)) throw error;
}

export const responsesIn = (page: Page) => visitOf(page).responses.filter((response) => isApp(response.url()));

export function forgetResponses(page: Page): void {
  visitOf(page).awaitable = [];
}

/** A response that has come or is to come. A path with no query fits any query, and `*` stands for any text. */
export function responseTo(page: Page, method: string, path: string, timeout?: number): Promise<Response> {
  const visit = visitOf(page);
  const pattern = new RegExp(`^${path.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replaceAll('*', '.*')}$`);
  const fits = (response: Response) => {
    const url = path.includes('?') ? response.url() : response.url().replace(/[?#].*/, '');
    const address = path.startsWith('http') ? url : isApp(url) ? url.replace(/^https?:\/\/[^/]+/, '') : '';
    return response.request().method() === method && pattern.test(address);
  };
  return eventually(() => {
    const response = visit.awaitable.find(fits);
    if (!response) throw new Error(`No response came to ${method} ${path}`);
    visit.awaitable = visit.awaitable.filter((other) => other !== response);
    return response;
  }, timeout);
}
