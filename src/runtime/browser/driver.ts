import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { inTime } from '../../core/system/waiting.ts';
import type { EncoderInput } from '../../page/api.ts';
import { type BrowserSettings, launch } from './launch.ts';
import { scripts } from './scripts.ts';
import type { SessionOptions } from './session.ts';
import { BrowserSession } from './session.ts';
import { Gate } from './traffic/gate.ts';
import { type HeadersFor, StandingHeaders } from './traffic/standing-headers.ts';

/** One Chromium for the whole run, with a context for each actor. */
export class BrowserDriver {
  /** The calls that were waited for in vain, and that no later scenario of the run waits for again. */
  readonly longPolls = new Set<string>();
  readonly #browser: Browser;
  readonly #gate: Gate;
  readonly #settings: BrowserSettings;
  #standing: Promise<StandingHeaders> | undefined;
  #encoder: Promise<Page> | undefined;
  /** Contexts that nothing has used, each with a blank page. */
  readonly #spares: Promise<BrowserContext | undefined>[] = [];

  readonly #used: BrowserContext[] = [];
  readonly #crashedSpares = new WeakSet<BrowserContext>();

  private constructor(browser: Browser, gate: Gate, settings: BrowserSettings) {
    this.#browser = browser;
    this.#gate = gate;
    this.#settings = settings;
  }

  static start(settings: BrowserSettings): Promise<BrowserDriver> {
    return launch(settings, async (chromium, options) => {
      const browser = await chromium.launch(options);
      return new BrowserDriver(browser, await Gate.open(browser), settings);
    });
  }

  get alive(): boolean {
    return this.#browser.isConnected();
  }

  /** Opens this many blank browsers ahead of need, for `openSession` to hand out. */
  prepareSessions(count: number): void {
    const open = async () => {
      const context = await this.#newContext({});
      (await context.newPage()).once('crash', () => this.#crashedSpares.add(context));
      return context;
    };
    while (this.#spares.length < count) this.#spares.push(open().catch(() => undefined));
  }

  /** `mayBeUsed` allows a context that an earlier such session had. */
  async openSession(options: SessionOptions, mayBeUsed = false): Promise<BrowserSession> {
    const isPlain = !options.region && !options.storage;
    const recycles = mayBeUsed && isPlain && !options.headersFor;
    const spare = isPlain ? (recycles && this.#used.pop()) || (await this.#takeSpare()) : undefined;
    const context = spare ?? (await this.#newContext(options));
    if (options.headersFor) await this.#sendHeaders(context, options.headersFor);
    if (options.traceFile) await context.tracing.start({ screenshots: true, snapshots: true });
    const recycle = recycles ? (cleared: BrowserContext) => void this.#used.push(cleared) : undefined;
    return new BrowserSession(context, this.#gate, { ...options, recycle }, this.#settings);
  }

  async encodeVideo({ frames, ...rest }: EncoderInput<Buffer>): Promise<Buffer> {
    this.#encoder ??= this.#openEncoder();
    const input = JSON.stringify({
      ...rest,
      frames: frames.map(({ atMs, jpeg }) => ({ atMs, jpeg: jpeg.toString('base64') })),
    });
    const page = await this.#encoder;
    return Buffer.from(
      await page.evaluate((json) => Reflect.get(globalThis, 'encode')(JSON.parse(json)), input),
      'base64',
    );
  }

  async close(): Promise<void> {
    await inTime(this.#browser.close(), 10_000, () => undefined).catch(() => {});
  }

  async #takeSpare(): Promise<BrowserContext | undefined> {
    const spare = await this.#spares.shift();
    if (!spare || !this.#crashedSpares.has(spare)) return spare;
    await spare.close().catch(() => {});
    return this.#takeSpare();
  }

  async #newContext(options: Pick<SessionOptions, 'region' | 'storage'>): Promise<BrowserContext> {
    const { proxy, locale, timezone, location } = options.region ?? {};
    const context = await this.#browser.newContext({
      // Each tab sets its own size, since a context's cannot change between phone and desktop.
      viewport: null,
      // Chromium goes straight to a loopback address unless that rule is taken away.
      ...(proxy && { proxy: { server: proxy, bypass: '<-loopback>' } }),
      ...(location && { geolocation: location, permissions: ['geolocation'] }),
      locale,
      timezoneId: timezone,
      storageState: options.storage as BrowserContextOptions['storageState'],
    });
    await context.addInitScript(scripts.probe());
    return context;
  }

  async #sendHeaders(context: BrowserContext, headersFor: HeadersFor): Promise<void> {
    this.#standing ??= StandingHeaders.open(this.#browser);
    const { sources } = await this.#standing;
    // A function of its own, so that closing one context does not take the headers from another.
    const source: HeadersFor = (url) => headersFor(url);
    sources.add(source);
    context.once('close', () => sources.delete(source));
  }

  async #openEncoder(): Promise<Page> {
    const page = await this.#browser.newPage();
    page.once('crash', () => {
      this.#encoder = undefined;
    });
    await page.goto(this.#gate.publish('<!doctype html>', 'blank'));
    await page.evaluate(`void (globalThis.encode = ${scripts.encoder()})`);
    return page;
  }
}
