import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from 'playwright-core';
import type { Device } from '../../core/device.ts';
import { inTime } from '../../core/system/waiting.ts';
import type { PageCopy } from '../../page/api.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';
import type { Gate } from './traffic/gate.ts';

const loadTimeout = 10_000;
const settling = { quietMs: 120, mostMs: 2000 };

/** A `rerun` loads the document that the app sent again, with its scripts, which may read from the app but not write. */
export type Preview = { copy: PageCopy } | { rerun: PageCopy } | { email: string };

/** A page that no step uses, on which copies and emails are shown to be pictured. */
export class PreviewTab {
  readonly #tabs: Tabs;
  readonly #gate: Gate;
  #held: { tab: Tab; id: string } | undefined;
  #given: Tab | undefined;
  readonly #loading = new Set<Request>();

  constructor(tabs: Tabs, gate: Gate) {
    this.#tabs = tabs;
    this.#gate = gate;
  }

  /** Takes over the current page, which no step will use again, unless it has one already. */
  takeCurrentPage(): void {
    if (!this.#held) this.#given ??= this.#tabs.retire();
  }

  async show(content: Preview, screen: Device | number, secrets: string[]): Promise<Tab> {
    this.#held ??= await this.#setUp();
    const { tab, id } = this.#held;
    await Promise.all([typeof screen === 'number' ? tab.resize(screen) : tab.emulate(screen), tab.mask(secrets)]);
    if ('email' in content) {
      const url = this.#gate.publish(content.email, 'email');
      await tab.page
        .goto(url, { timeout: loadTimeout, waitUntil: 'domcontentloaded' })
        .finally(() => this.#gate.withdraw(url));
      return tab;
    }
    const { url, quirks, tree = '', source = '' } = 'copy' in content ? content.copy : content.rerun;
    // At its own address, a copy gets its styles and pictures as the page did. From a blank page, it is a new document.
    if (url.includes('#')) await tab.page.goto('about:blank');
    this.#gate.pin(id, 'rerun' in content ? source : quirks ? '<html>' : '<!doctype html>', 'rerun' in content);
    this.#loading.clear();
    await tab.page.goto(url, { timeout: loadTimeout });
    if ('rerun' in content) {
      await this.#untilStill(tab);
      return tab;
    }
    await inTime(tab.call('rebuildPage', tree), loadTimeout, () => {
      throw new Error('its stylesheets did not load');
    });
    return tab;
  }

  clear(): void {
    if (this.#held) this.#gate.withdraw(this.#held.id);
  }

  async #untilStill(tab: Tab): Promise<void> {
    const deadline = performance.now() + settling.mostMs;
    let last: string | undefined;
    while (performance.now() < deadline) {
      const stamp = this.#loading.size === 0 ? await tab.call('stamp') : undefined;
      if (stamp !== undefined && stamp === last) return;
      last = stamp;
      await sleep(settling.quietMs);
    }
  }

  async #setUp(): Promise<{ tab: Tab; id: string }> {
    const tab = this.#given?.page.isClosed() === false ? this.#given : await this.#tabs.aside();
    tab.page.on('request', (request) => request.resourceType() !== 'eventsource' && this.#loading.add(request));
    tab.page.on('requestfinished', (request) => this.#loading.delete(request));
    tab.page.on('requestfailed', (request) => this.#loading.delete(request));
    // The pointer would otherwise hover over whatever is shown where it last clicked.
    if (tab === this.#given) await tab.cdp.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: -1, y: -1 });
    const { targetInfo } = await tab.cdp.send('Target.getTargetInfo');
    // The app's service worker would answer with the live page.
    await tab.cdp.send('Network.enable');
    await tab.cdp.send('Network.setBypassServiceWorker', { bypass: true });
    tab.cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
      const answer =
        request.method === 'GET'
          ? tab.cdp.send('Fetch.continueRequest', { requestId })
          : tab.cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      answer.catch(() => {});
    });
    await tab.cdp.send('Fetch.enable', {
      patterns: (['XHR', 'Fetch', 'Ping'] as const).map((resourceType) => ({ resourceType })),
    });
    return { tab, id: targetInfo.targetId };
  }
}
