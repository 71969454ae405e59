/** The world as one actor's browser finds it: its network, colours, clock and storage. */

import type { BrowserContext } from 'playwright-core';

import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

export interface WantedConditions {
  isOffline: boolean;
  isDark: boolean;
  /** How far the clock is ahead of the real one. */
  clockOffsetMs: number;
}

export const usualConditions: WantedConditions = { isOffline: false, isDark: false, clockOffsetMs: 0 };

export class Conditions {
  readonly #context: BrowserContext;
  readonly #tabs: Tabs;
  #now = usualConditions;
  /** What goes into storage once a page of its origin loads. */
  readonly #toStore: { origin: string; area: 'localStorage' | 'sessionStorage'; key: string; value: string }[] = [];

  constructor(context: BrowserContext, tabs: Tabs) {
    this.#context = context;
    this.#tabs = tabs;
  }

  get current(): WantedConditions {
    return this.#now;
  }

  async apply(wanted: WantedConditions): Promise<void> {
    const [before, { isOffline, isDark, clockOffsetMs }] = [this.#now, wanted];
    this.#now = wanted;
    this.#tabs.isDark = isDark;
    if (isOffline !== before.isOffline) await this.#context.setOffline(isOffline);
    if (isDark && !before.isDark)
      await Promise.all(this.#tabs.open.map(({ page }) => page.emulateMedia({ colorScheme: 'dark' })));
    if (clockOffsetMs === before.clockOffsetMs) return;
    const shifting = `__proofgate.shiftClock(${clockOffsetMs})`;
    await this.#context.addInitScript(shifting);
    await this.#inEveryFrame(shifting);
  }

  /** Fires the timers of the open pages. `apply` then sets the clock of later ones. */
  async passTime(ms: number): Promise<void> {
    await this.#inEveryFrame(`__proofgate.advanceClock(${ms})`);
  }

  async store(
    origin: string,
    key: string,
    value: string,
    area: 'localStorage' | 'sessionStorage' = 'localStorage',
  ): Promise<void> {
    const tab = this.#tabs.current;
    if (area === 'localStorage' && tab && URL.parse(tab.url)?.origin === origin) await tab.call('store', key, value);
    else this.#toStore.push({ origin, area, key, value });
  }

  /** Only for this one load, or a page that removed a value would find it again after a reload. */
  async whileLoading(tab: Tab, url: string, load: () => Promise<void>): Promise<void> {
    const own = this.#toStore.filter(({ origin }) => origin === URL.parse(url)?.origin);
    if (own.length === 0) return load();
    const lines = own.map(
      ({ origin, area, key, value }) =>
        `if (location.origin === ${JSON.stringify(origin)}) ${area}.setItem(...${JSON.stringify([key, value])});`,
    );
    const end = await tab.runOnLoad(lines.join('\n'));
    for (const item of own) this.#toStore.splice(this.#toStore.indexOf(item), 1);
    await load().finally(end);
  }

  async #inEveryFrame(expression: string): Promise<void> {
    const frames = this.#tabs.open.filter(({ isEmail }) => !isEmail).flatMap(({ page }) => page.frames());
    // A timer may send its page elsewhere.
    await Promise.allSettled(frames.map((frame) => frame.evaluate(expression)));
  }
}
