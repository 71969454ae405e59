import type { BrowserContext } from 'playwright-core';
import type { Device } from '../../core/device.ts';
import { BlockedError } from '../../core/errors.ts';
import type { Header, HttpRequest } from '../../core/observation.ts';
import { inTime } from '../../core/system/waiting.ts';
import type { Locator } from '../../steps/locator.ts';
import type { CookieStore } from '../http/cookies.ts';
import type { Stubs } from '../stubs.ts';
import type { Region } from '../surroundings.ts';
import { Conditions, usualConditions } from './conditions.ts';
import { Dialogs } from './dialogs.ts';
import { Downloads } from './downloads.ts';
import { asActionError } from './failure.ts';
import type { Gesture, GestureEffect } from './gestures/gestures.ts';
import { perform } from './gestures/gestures.ts';
import { pressKey } from './gestures/typing.ts';
import type { BrowserSettings } from './launch.ts';
import { Navigation } from './navigation.ts';
import type { PageNews } from './page-news.ts';
import type { Preview } from './preview-tab.ts';
import { PreviewTab } from './preview-tab.ts';
import { clearForReuse } from './recycling.ts';
import type { ScriptListener } from './script-watch.ts';
import type { Tab } from './tab.ts';
import { Tabs } from './tabs.ts';
import { findOne } from './targets/find-one.ts';
import { testIdOf, useTestId } from './targets/test-id.ts';
import { addAppHeaders } from './traffic/app-headers.ts';
import { type Gate, ownOrigin } from './traffic/gate.ts';
import { holdWrites } from './traffic/held-writes.ts';
import type { AppAddresses } from './traffic/recorder.ts';
import { Recorder } from './traffic/recorder.ts';
import type { HeadersFor } from './traffic/standing-headers.ts';
import { answerFromStubs } from './traffic/stubbed-requests.ts';

export interface SessionOptions extends AppAddresses {
  device: Device;
  /** `proxy` needs no credentials, and is for every address, loopback included. */
  region?: Omit<Region, 'proxy'> & { proxy?: string };
  /** What `storage()` of an earlier session gave. */
  storage?: unknown;
  isApp(url: string): boolean;
  isAllowed(url: string): boolean;
  /** `app.headers`, if there are any, for the addresses that get them. */
  headersFor?: HeadersFor;
  /** What to mask in pictures, which grows as a run learns credentials. */
  secrets(): string[];
  /** Whether pages keep what `assetsDigest` needs. */
  keepsAssets?: boolean;
  beforeWrite?(request: HttpRequest): Promise<void>;
  stubs: Stubs;
  scripts?: ScriptListener;
  traceFile?: string;
  /** Takes its context, cleared, in place of its being closed. */
  recycle?(context: BrowserContext): void;
  /** Called with each new picture of the current page, when the session is filmed. */
  onFrame?(jpeg: Buffer): void;
}

export interface Acted extends GestureEffect {
  /** Of the element that was used. */
  description: string;
}

/** One actor's browser. An action that cannot be done throws an ActionError. */
export class BrowserSession {
  /** Its page is stuck in a loop, so nothing more waits on it. */
  hung = false;
  readonly traffic: Recorder;
  readonly cookies: CookieStore;
  readonly dialogs: Dialogs;
  readonly conditions: Conditions;
  readonly navigation: Navigation;
  readonly downloads: Downloads;
  readonly news: PageNews;
  readonly #context: BrowserContext;
  readonly #gate: Gate;
  readonly #options: SessionOptions;
  readonly #settings: BrowserSettings;
  readonly #tabs: Tabs;
  readonly #previewTab: PreviewTab;
  readonly #published: string[] = [];
  readonly #allows = (url: string) => this.#options.isAllowed(url);
  #headers: Header[] = [];
  #endWatch: (() => Promise<unknown>) | undefined;

  constructor(context: BrowserContext, gate: Gate, options: SessionOptions, settings: BrowserSettings) {
    this.#context = context;
    this.#gate = gate;
    this.#options = options;
    this.#settings = settings;
    this.traffic = new Recorder(context, options, gate.workerScripts);
    this.#tabs = new Tabs(context, options, this.traffic);
    this.#previewTab = new PreviewTab(this.#tabs, gate);
    this.cookies = {
      all: () => context.cookies(),
      // One at a time, since the browser refuses a whole list for one cookie that it would not have accepted.
      add: async (cookies) => void (await Promise.allSettled(cookies.map((cookie) => context.addCookies([cookie])))),
    };
    gate.allowed.add(this.#allows);
    this.dialogs = new Dialogs(context);
    this.conditions = new Conditions(context, this.#tabs);
    this.navigation = new Navigation(this.#tabs, this.traffic, this.conditions);
    this.downloads = new Downloads(context, this.traffic);
    this.news = this.#tabs.news;
    useTestId(context, settings['test-id']);
  }

  get device(): Device {
    return this.#tabs.device;
  }

  get page(): Tab | undefined {
    return this.#tabs.showing;
  }

  /** Why nothing more can be checked in it. */
  get dead(): string | undefined {
    if (!this.#context.browser()?.isConnected()) return 'The browser was closed or killed';
    return this.#tabs.crashed ? "The browser's tab crashed" : undefined;
  }

  get tab(): Tab {
    return this.#tabs.needed;
  }

  async showEmail(html: string, timeout: number): Promise<void> {
    await this.#letEmailsReachApp();
    const url = this.#gate.publish(html, 'email');
    this.#published.push(url);
    return this.navigation.open(url, timeout);
  }

  /** `onFound` runs just before the gesture. */
  async act(locator: Locator, gesture: Gesture, timeout: number, onFound?: () => Promise<void>): Promise<Acted> {
    await this.navigation.awaitScripts(timeout);
    const deadline = performance.now() + timeout;
    let found = await findOne(this, locator, timeout);
    // The page may have come since, and its scripts may draw it again.
    if (await this.navigation.awaitScripts(timeout)) found = await findOne(this, locator, timeout);
    const { tab, match, description } = found;
    const left = Math.ceil(Math.max(1000, deadline - performance.now()));
    await onFound?.();
    this.traffic.noteAction();
    const effect = await perform(tab, match.handle, gesture, left).catch((error) => {
      // A button may close its own window.
      if (!tab.page.isClosed() || this.dead) throw asActionError(error, description);
    });
    await this.navigation.arrive(timeout);
    return { description, ...effect };
  }

  async press(key: string, timeout: number): Promise<void> {
    await this.navigation.awaitScripts(timeout);
    this.traffic.noteAction();
    await pressKey(this.tab, key, timeout).catch((error) => {
      throw asActionError(error, key);
    });
    await this.navigation.arrive(timeout);
  }

  /** Has the page, and those that it leads to, tell `news` if one of these appears. It ends the last such watch. */
  async watchFor(locators: Locator[]): Promise<void> {
    if (locators.length === 0 && !this.#endWatch) return;
    await this.#endWatch?.();
    const tab = await this.#tabs.currentOrNew();
    const source = `__proofgate.watchAppearances(...${JSON.stringify([locators, testIdOf(tab.page)])})`;
    // For the whole context, since the action may open a tab.
    const onLoad = locators.length > 0 ? await this.#context.addInitScript(source) : undefined;
    this.#endWatch = onLoad && (() => onLoad.dispose());
    await Promise.allSettled(tab.page.frames().map((frame) => inTime(frame.evaluate(source), 1000, () => undefined)));
    this.news.appeared.clear();
  }

  async useDevice(device: Device): Promise<void> {
    this.#tabs.device = device;
    await Promise.all(this.#tabs.open.map((tab) => tab.emulate(device)));
  }

  async useSlowNetwork(): Promise<void> {
    this.traffic.slowNetwork = true;
    await Promise.all(this.#tabs.open.map((tab) => tab.throttle()));
  }

  /** Sets up all that stands between its pages and the network. */
  async route(headers: Header[]): Promise<void> {
    this.#headers = headers;
    const { isApp, beforeWrite, stubs } = this.#options;
    await addAppHeaders(this.#context, headers, isApp);
    if (beforeWrite) await holdWrites(this.#context, beforeWrite);
    if (stubs.arePageStubs) await answerFromStubs(this.#context, stubs, (request) => this.traffic.noteStubbed(request));
  }

  async maskSecrets(): Promise<void> {
    await Promise.allSettled(this.#tabs.open.map((tab) => tab.mask(this.#options.secrets())));
  }

  async storage(): Promise<unknown> {
    return { ...(await this.#context.storageState({ indexedDB: true })), cookies: [] };
  }

  /** For how long the page has done nothing, and asked for nothing younger than `patienceMs`. */
  async idleMs(patienceMs: number): Promise<number> {
    const inPage = (await this.page?.call('idleMs')) ?? Infinity;
    return Math.min(inPage, this.traffic.idleMs(patienceMs));
  }

  async isAtRest(): Promise<boolean> {
    return !this.traffic.hasOpenRequests && this.#tabs.areAtRest();
  }

  /** An address on another origin that the page tried to go to since the last call. */
  takeRefusal(): string | undefined {
    const { refused } = this.traffic;
    this.traffic.refused = undefined;
    return refused;
  }

  async lighthouse(category: string, runs: number): Promise<number[]> {
    if (this.#options.region)
      throw new BlockedError('region', 'Lighthouse has a browser of its own, which is in no region.');
    const { scoreWithLighthouse } = await import('./lighthouse.ts');
    const storage = await this.#context.storageState();
    const visit = {
      url: this.tab.url,
      device: this.device,
      headers: this.#headers,
      isApp: this.#options.isApp,
      headersFor: this.#options.headersFor,
      storage,
    };
    return scoreWithLighthouse(this.#settings, visit, category, runs);
  }

  /** So that gathering evidence adds nothing to the recording. */
  async stopRecording(): Promise<void> {
    await inTime(this.navigation.keepTiming(), 1000, () => undefined).catch(() => {});
    await this.traffic.flush();
    this.traffic.recording = false;
    await this.#tabs.endScriptWatches();
    await this.#endTrace();
    // Copies of its pages need their styles, and a clean-up needs the app.
    await this.conditions.apply({ ...this.conditions.current, isOffline: false }).catch(() => {});
    for (const { cdp } of this.#tabs.open) cdp.send('Page.stopScreencast').catch(() => {});
  }

  /** Undoes what gathering evidence did to the device, and records again. */
  async resume(): Promise<void> {
    await this.useDevice(this.device);
    this.traffic.recording = true;
  }

  /** Says that nothing needs the current page any more, so that previews may take its place. */
  retirePage(): void {
    this.#previewTab.takeCurrentPage();
  }

  /** Shows it on a page that no step uses. */
  async preview(content: Preview, screen: Device | number): Promise<Tab> {
    if ('email' in content) await this.#letEmailsReachApp();
    return this.#previewTab.show(content, screen, this.#options.secrets());
  }

  async close(): Promise<void> {
    this.#gate.allowed.delete(this.#allows);
    for (const url of this.#published) this.#gate.withdraw(url);
    await this.#tabs.endScriptWatches();
    this.#previewTab.clear();
    await this.#endTrace();
    const { recycle } = this.#options;
    const tab = this.hung || this.dead || this.conditions.current !== usualConditions ? undefined : this.page;
    const clearing = recycle && tab && inTime(clearForReuse(this.#context, tab, this.traffic), 2000, () => false);
    if (await clearing?.catch(() => false)) return recycle?.(this.#context);
    await inTime(this.#context.close(), 5000, () => undefined).catch(() => {});
  }

  /** Chrome asks before a page that no local server sent may load pictures from one. An older Chrome has no such permission. */
  async #letEmailsReachApp(): Promise<void> {
    await this.#context.grantPermissions(['local-network-access'], { origin: ownOrigin }).catch(() => {});
  }

  /** Before evidence is gathered, which would only confuse it. A second call finds nothing to stop. */
  async #endTrace(): Promise<void> {
    const { traceFile: path } = this.#options;
    if (path) await inTime(this.#context.tracing.stop({ path }), 30_000, () => undefined).catch(() => {});
  }
}
