import type { BrowserContext, Page } from 'playwright-core';
import type { Device } from '../../core/device.ts';
import { ActionError } from '../../core/errors.ts';
import { sleep } from '../../core/system/waiting.ts';
import { noteBinding, timingBinding, videoFrame } from '../../page/api.ts';
import { PageNews } from './page-news.ts';
import { ScriptWatch } from './script-watch.ts';
import type { SessionOptions } from './session.ts';
import { Tab } from './tab.ts';
import { Assets } from './traffic/assets.ts';
import type { Recorder } from './traffic/recorder.ts';

/** The open pages of one actor's browser. The newest is the current one. */
export class Tabs {
  device: Device;
  isDark = false;
  crashed = false;
  readonly news = new PageNews();
  readonly open: Tab[] = [];
  readonly #context: BrowserContext;
  readonly #options: SessionOptions;
  readonly #recorder: Recorder;
  readonly #adopted = new Map<Page, Promise<Tab>>();
  readonly #scriptWatches: ScriptWatch[] = [];
  /** Windows that a page has asked for and that are not ready yet. */
  #expected = 0;
  /** A blank page that was opened ahead of need. */
  #blank: Page | undefined;
  #hasSocket = false;

  constructor(context: BrowserContext, options: SessionOptions, recorder: Recorder) {
    this.#context = context;
    this.#options = options;
    this.#recorder = recorder;
    this.device = options.device;
    [this.#blank] = context.pages();
    context.on('page', (page) => {
      if (!recorder.recording) return;
      // A window may close again before it is ready, as one for a download does.
      this.#adopt(page)
        .catch(() => {})
        .finally(() => {
          this.#expected = Math.max(0, this.#expected - 1);
        });
    });
  }

  get current(): Tab | undefined {
    return this.open.at(-1);
  }

  /** The current one, unless it is blank. */
  get showing(): Tab | undefined {
    return this.current?.url === 'about:blank' ? undefined : this.current;
  }

  /** For an action that cannot be done without a page. */
  get needed(): Tab {
    if (this.showing) return this.showing;
    throw new ActionError('out-of-order', 'No page is open');
  }

  async currentOrNew(): Promise<Tab> {
    return this.current ?? this.#adopt(await this.#newPage());
  }

  /** Whether the app has no way to reach its pages, and they have nothing running that could call it. */
  async areAtRest(): Promise<boolean> {
    const isPlain = ({ page }: Tab) => page.frames().length === 1 && page.workers().length === 0;
    if (this.#hasSocket || this.#context.serviceWorkers().length > 0 || !this.open.every(isPlain)) return false;
    return (await Promise.all(this.open.map((tab) => tab.call('isAtRest')))).every(Boolean);
  }

  /** Takes the current page out of use, for another purpose. A new page costs as much as several steps. */
  retire(): Tab | undefined {
    return this.current?.slow === false && !this.crashed ? this.open.pop() : undefined;
  }

  /** A page that is never the current one, and is neither filmed nor timed. */
  async aside(): Promise<Tab> {
    const { recording } = this.#recorder;
    this.#recorder.recording = false;
    try {
      return await this.#prepare(await this.#newPage());
    } finally {
      this.#recorder.recording = recording;
    }
  }

  async awaitNewWindows(timeoutMs: number): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    const isLoading = () => this.#recorder.idleMs(timeoutMs) < 500;
    // No window comes of a link that turns out to be a download.
    for (
      let waited = 0;
      this.#expected > 0 && performance.now() < deadline && (waited < 500 || isLoading());
      waited += 10
    )
      await sleep(10);
    this.#expected = 0;
  }

  /** The next document may be in another process, which knows nothing of this one's scripts. */
  async takeScriptCounts(): Promise<void> {
    await Promise.all(this.#scriptWatches.map((watch) => watch.take()));
  }

  async endScriptWatches(): Promise<void> {
    await Promise.all(this.#scriptWatches.splice(0).map((watch) => watch.end()));
  }

  async #newPage(): Promise<Page> {
    const blank = this.#blank;
    this.#blank = undefined;
    return blank ?? this.#context.newPage();
  }

  async #prepare(page: Page): Promise<Tab> {
    const tab = new Tab(page, await this.#context.newCDPSession(page));
    // A page that is not filmed is masked when it is pictured.
    const secrets = this.#options.onFrame ? this.#options.secrets() : [];
    await Promise.all([tab.cdp.send('Page.enable'), tab.emulate(this.device), tab.mask(secrets)]);
    if (this.isDark) await page.emulateMedia({ colorScheme: 'dark' });
    return tab;
  }

  #adopt(page: Page): Promise<Tab> {
    const adopted = this.#adopted.get(page) ?? this.#watch(page);
    this.#adopted.set(page, adopted);
    return adopted;
  }

  async #watch(page: Page): Promise<Tab> {
    const recorder = this.#recorder;
    const abandon = () =>
      recorder.abandon((request) => request.serviceWorker() === null && request.frame().page() === page);
    page.on('crash', () => {
      this.crashed = true;
    });
    page.on('websocket', (socket) => {
      this.#hasSocket = true;
      socket.on('framereceived', ({ payload }) => this.news.noteMessage(socket.url(), String(payload)));
    });
    page.on('close', () => {
      abandon();
      const index = this.open.findIndex((tab) => tab.page === page);
      if (index >= 0) this.open.splice(index, 1);
    });
    const tab = await this.#prepare(page);
    const { cdp } = tab;
    cdp.on('Page.windowOpen', () => void this.#expected++);
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      try {
        if (name === timingBinding) recorder.time(JSON.parse(payload));
        if (name === noteBinding) this.news.note(JSON.parse(payload));
      } catch {
        // The page's own scripts can reach the binding too.
      }
    });
    page.on('response', (response) => {
      const request = response.request();
      const replacesPage =
        request.isNavigationRequest() &&
        request.frame() === page.mainFrame() &&
        /html/.test(response.headers()['content-type'] ?? '');
      if (!replacesPage) return;
      abandon();
      tab.response = response;
      tab.assets = new Assets();
    });
    if (this.#options.keepsAssets) page.on('request', (request) => recorder.recording && tab.assets.add(request));
    await Promise.all([
      cdp.send('Runtime.enable'),
      cdp.send('Runtime.addBinding', { name: timingBinding }),
      cdp.send('Runtime.addBinding', { name: noteBinding }),
      recorder.slowNetwork && tab.throttle(),
      this.#recordVideo(tab),
      this.#watchScripts(tab),
    ]);
    if (!page.isClosed()) this.open.push(tab);
    return tab;
  }

  async #watchScripts({ cdp }: Tab): Promise<void> {
    const { scripts } = this.#options;
    if (scripts && this.#recorder.recording) this.#scriptWatches.push(await ScriptWatch.begin(cdp, scripts));
  }

  async #recordVideo(tab: Tab): Promise<void> {
    const { onFrame } = this.#options;
    if (!onFrame) return;
    tab.cdp.on('Page.screencastFrame', ({ data, sessionId }) => {
      if (!this.#recorder.recording) return;
      if (tab === this.current) onFrame(Buffer.from(data, 'base64'));
      tab.cdp.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
    });
    const size = { maxWidth: videoFrame.width, maxHeight: videoFrame.height - videoFrame.captionHeight };
    await tab.cdp.send('Page.startScreencast', { format: 'jpeg', quality: 85, ...size });
  }
}
