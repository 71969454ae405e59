import { ActionError } from '../../core/errors.ts';
import type { NetworkEntry } from '../../core/page.ts';
import { pathOf } from '../../core/page.ts';
import { pollInterval, sleep } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { fitsWildcards } from '../../core/text/pattern-match.ts';
import { listOf } from '../../core/text/wording.ts';
import { underAppFolder } from '../http/request.ts';
import type { StepContext } from '../step-context.ts';
import type { StepOutcome } from '../step-outcome.ts';
import { statusOutcome } from '../step-outcome.ts';

/** Responses that a `Wait for response` has taken, so that a second one waits for a second response. */
const awaited = new WeakSet<NetworkEntry>();

/** A path with no query fits any query, and `*` stands for any text. */
function fits(wanted: string, appUrl: string, { url, toApp }: NetworkEntry): boolean {
  const address = wanted.startsWith('http') ? url : toApp ? pathOf(url) : '';
  const compared = wanted.includes('?') ? address : address.replace(/[?#].*/, '');
  return [wanted, underAppFolder(appUrl, wanted)].some((pattern) => fitsWildcards(pattern, compared));
}

export async function awaitResponse(context: StepContext, method: string, path: string): Promise<StepOutcome> {
  const { state, surroundings, timeoutMs } = context;
  const browser = await state.browser();
  const { action = 0, since = 0, earlier = [] } = state.last.browsing?.browser === browser ? state.last.browsing : {};
  const made = () => [...browser.traffic.network.slice(since), ...earlier].filter((entry) => !awaited.has(entry));
  const started = performance.now();
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const entry = made().find(
      (one) =>
        one.status !== undefined &&
        one.method === method &&
        fits(path, surroundings.app.url, one) &&
        !browser.traffic.isPassedOn(one),
    );
    if (entry?.status !== undefined) {
      awaited.add(entry);
      state.last.response = { browser, entry };
      state.last.browsing = { browser, action, since, earlier, pinned: true };
      const exhibit = await browser.traffic.exchange(entry, Math.min(timeoutMs, 1000));
      return { ...statusOutcome(`${method} ${pathOf(entry.url)}`, entry.status), exhibits: [exhibit] };
    }
    await sleep(pollInterval(elapsed), surroundings.signal);
  }
  const others = made()
    .filter(({ type }) => /fetch|xhr|document/.test(type))
    .map((entry) => `${entry.method} ${pathOf(entry.url)}`);
  const asked = `Since the last action, the page asked for ${listOf(others) || 'nothing'}`;
  return {
    expected: `a response to ${method} ${path}`,
    error: new ActionError('no-answer', `None came within ${formatDuration(timeoutMs)}. ${asked}`),
  };
}
