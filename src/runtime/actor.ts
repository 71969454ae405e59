import type { ResponseHeaders } from '../audits/security.ts';
import { cookiesSetBy } from '../audits/security.ts';
import type { Device } from '../core/device.ts';
import type { Header } from '../core/observation.ts';
import type { SetCookie } from '../core/page.ts';
import { usualConditions } from './browser/conditions.ts';
import type { BrowserSession } from './browser/session.ts';
import { type CookieStore, memoryCookies } from './http/cookies.ts';
import type { Region } from './surroundings.ts';

/** One person in a scenario: their cookies and settings, and a browser once they need one. */
export class Actor {
  browser: BrowserSession | undefined;
  device: Device = 'desktop';
  slowNetwork = false;
  conditions = usualConditions;
  /** From `Use header`. */
  headers: Header[] = [];
  /** From `Use login`. */
  login: string | undefined;
  region: Region | undefined;
  /** A browser cannot change its proxy, so each move leaves one behind. */
  readonly formerBrowsers: BrowserSession[] = [];
  /** What the last of them had stored, for the next. */
  storage: unknown;
  /** The app's answers to this actor's HTTP steps. */
  readonly responses: ResponseHeaders[] = [];
  /** Its HTTP steps, which show whether its session has ended. */
  readonly exchanges: { method: string; url: string; status: number }[] = [];
  #jar = memoryCookies();

  constructor(region?: Region) {
    this.region = region;
  }

  get browsers(): BrowserSession[] {
    return [...this.formerBrowsers, ...(this.browser ? [this.browser] : [])];
  }

  get cookies(): CookieStore {
    return this.browser?.cookies ?? this.#jar;
  }

  /** The cookies that the app has set for this actor, without their values. */
  async cookiesSet(): Promise<SetCookie[]> {
    await Promise.all(this.browsers.map(({ traffic }) => traffic.flush()));
    const browsed = this.browsers
      .flatMap(({ traffic }) => traffic.network)
      .filter(({ toApp }) => toApp)
      .map(({ url, responseHeaders: headers }) => ({ url, headers }));
    return cookiesSetBy([...this.responses, ...browsed]);
  }

  /** Hands the cookies and settings so far to a new browser. */
  async attach(browser: BrowserSession): Promise<void> {
    await browser.cookies.add(await this.#jar.all());
    this.browser = browser;
    await this.applySettings();
  }

  /** Leaves the actor as new, but for the settings. */
  async forget(): Promise<void> {
    await this.browser?.close();
    this.browser = undefined;
    this.storage = undefined;
    this.#jar = memoryCookies();
  }

  async moveTo(region: Region): Promise<void> {
    const { browser } = this;
    this.region = region;
    if (!browser) return;
    this.formerBrowsers.push(browser);
    this.browser = undefined;
    this.#jar = memoryCookies();
    await this.#jar.add(await browser.cookies.all());
    this.storage = await browser.storage();
  }

  async applySettings(): Promise<void> {
    const { browser, login } = this;
    if (!browser) return;
    const basic: Header[] =
      login === undefined ? [] : [['Authorization', `Basic ${Buffer.from(login).toString('base64')}`]];
    await browser.useDevice(this.device);
    await browser.route([...basic, ...this.headers]);
    await browser.conditions.apply(this.conditions);
    if (this.slowNetwork) await browser.useSlowNetwork();
  }
}
