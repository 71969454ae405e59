import { ActionError, messageOf } from '../../core/errors.ts';
import { sleep } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Conditions } from './conditions.ts';
import { asActionError } from './failure.ts';
import type { Tabs } from './tabs.ts';
import type { Recorder } from './traffic/recorder.ts';

/** Takes an actor's current tab to another page, and waits until that page can be used. */
export class Navigation {
  readonly #tabs: Tabs;
  readonly #traffic: Recorder;
  readonly #conditions: Conditions;
  /** The document whose load has been waited for. One that never ends is waited for only once. */
  #awaited: number | undefined;

  constructor(tabs: Tabs, traffic: Recorder, conditions: Conditions) {
    this.#tabs = tabs;
    this.#traffic = traffic;
    this.#conditions = conditions;
  }

  async open(url: string, timeout: number): Promise<void> {
    const tab = await this.#tabs.currentOrNew();
    const go = async () => void (await tab.page.goto(url, { timeout, waitUntil: 'commit' }));
    await this.#conditions.whileLoading(tab, url, () => this.#navigate(url, go, timeout));
  }

  reload(timeout: number): Promise<void> {
    const { page, url } = this.#tabs.needed;
    return this.#navigate(url, () => page.reload({ timeout, waitUntil: 'commit' }), timeout);
  }

  async goBack(timeout: number): Promise<void> {
    const { page, cdp } = this.#tabs.needed;
    const { currentIndex, entries } = await cdp.send('Page.getNavigationHistory');
    const url = entries[currentIndex - 1]?.url ?? 'about:blank';
    if (url === 'about:blank') throw new ActionError('out-of-order', 'There is no earlier page in this tab');
    await this.#navigate(url, () => page.goBack({ timeout, waitUntil: 'commit' }), timeout);
  }

  async goForward(timeout: number): Promise<void> {
    const { page, cdp } = this.#tabs.needed;
    const { currentIndex, entries } = await cdp.send('Page.getNavigationHistory');
    const url = entries[currentIndex + 1]?.url;
    if (!url) throw new ActionError('out-of-order', 'There is no later page in this tab');
    await this.#navigate(url, () => page.goForward({ timeout, waitUntil: 'commit' }), timeout);
  }

  async keepTiming(): Promise<void> {
    const timing = await this.#tabs.showing?.call('timing');
    if (timing) this.#traffic.time(timing);
  }

  async #navigate(url: string, go: () => Promise<unknown>, timeout: number): Promise<void> {
    await this.keepTiming();
    await this.#tabs.takeScriptCounts();
    try {
      await go();
    } catch (error) {
      const message = messageOf(error);
      if (/Timeout \d+ms/.test(message))
        throw new ActionError('no-answer', `${url} did not answer within ${formatDuration(timeout)}`);
      // The first is an error status with no body, the second the gate's refusal: each is reported as what it is.
      const isAnswer =
        /ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_INVALID_AUTH_CREDENTIALS|ERR_BLOCKED_BY_CLIENT|interrupted by another/.test(
          message,
        );
      if (!isAnswer) throw asActionError(error, 'The page did not open');
      await sleep(100);
    }
    await this.arrive(timeout);
  }

  /** Lets a new page load and paint before the next step uses it. One that never finishes loading is used as it is. */
  async arrive(timeout: number): Promise<void> {
    await this.#tabs.awaitNewWindows(timeout);
    const tab = this.#tabs.showing;
    const timing = await tab?.call('timing').catch(() => undefined);
    if (!tab || !timing || timing.documentId === this.#awaited) return;
    this.#awaited = timing.documentId;
    await tab.page.waitForLoadState('load', { timeout }).catch(() => {});
    await tab
      .call('painted')
      .then(() => this.keepTiming())
      .catch(() => {});
  }

  /** A control that the server drew does nothing until its script has come. Says whether there was one to wait for. */
  async awaitScripts(timeout: number): Promise<boolean> {
    const isDue = () => this.#traffic.awaited.some(({ entry, ageMs }) => entry.type === 'script' && ageMs < timeout);
    if (!isDue()) return false;
    const deadline = performance.now() + timeout;
    while (isDue() && performance.now() < deadline) {
      await sleep(20);
      // It has yet to run, and may ask for another.
      if (!isDue()) await sleep(50);
    }
    return true;
  }
}
