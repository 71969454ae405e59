import { ActionError } from '../../../core/errors.ts';
import type { HttpObservation } from '../../../core/observation.ts';
import type { NetworkEntry } from '../../../core/page.ts';
import { pathOf } from '../../../core/page.ts';
import { pollInterval, sleep } from '../../../core/system/waiting.ts';
import { formatDuration } from '../../../core/text/duration.ts';

import { listOf } from '../../../core/text/wording.ts';
import { fitsPath } from '../../http/request.ts';
import type { StepContext } from '../../step-context.ts';
import type { StepOutcome } from '../../step-outcome.ts';
import { statusOutcome } from '../../step-outcome.ts';

/** Responses that a `Wait for response` has taken, so that a second one waits for a second response. */
const awaited = new WeakSet<NetworkEntry>();

export async function awaitResponse(
  context: StepContext,
  method: string,
  path: string,
  containing = '',
): Promise<StepOutcome> {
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
        fitsPath(path, one.url, one.toApp || one.stubbed === true, surroundings.app.url) &&
        (one.requestBody ?? '').includes(containing) &&
        !browser.traffic.isPassedOn(one),
    );
    if (entry?.status !== undefined) {
      awaited.add(entry);
      state.last.response = { browser, entry };
      state.last.browsing = { browser, action, since, earlier, pinned: true };
      const exhibit = await browser.traffic.exchange(entry, Math.min(timeoutMs, 1000));
      const outcome = statusOutcome(`${method} ${pathOf(entry.url)}`, entry.status);
      return { ...outcome, signal: entry.stubbed ? undefined : outcome.signal, exhibits: [exhibit] };
    }
    await sleep(pollInterval(elapsed), surroundings.signal);
  }
  const others = made()
    .filter(({ type }) => /fetch|xhr|document/.test(type))
    .map((entry) => `${entry.method} ${pathOf(entry.url)}`);
  const asked = `Since the last action, the page asked for ${listOf(others) || 'nothing'}`;
  return {
    expected: `a response to ${method} ${path}${containing && ` containing "${containing}"`}`,
    error: new ActionError('no-answer', `None came within ${formatDuration(timeoutMs)}. ${asked}`),
  };
}

export async function awaitSocketMessage(context: StepContext, containing: string): Promise<StepOutcome> {
  const { state, surroundings, timeoutMs } = context;
  const { news } = await state.browser();
  const [expected, started] = [`a socket message containing "${containing}"`, performance.now()];
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const message = news.messages.find(({ text }) => text.includes(containing));
    if (message) {
      news.messages.splice(news.messages.indexOf(message), 1);
      const { url, text } = message;
      const response = {
        status: 101,
        headers: [],
        body: text,
        bytes: Buffer.byteLength(text),
        binary: false,
        timeMs: Math.round(elapsed),
      };
      const observation: HttpObservation = { kind: 'http', request: { method: 'GET', url, headers: [] }, response };
      state.last.response = observation;
      if (state.last.browsing) state.last.browsing.pinned = true;
      return {
        expected,
        actual: text,
        exhibits: [{ kind: 'measurements', title: `A message on ${url}`, lines: [text] }],
      };
    }
    await sleep(pollInterval(elapsed), surroundings.signal);
  }
  const others = listOf(news.messages.slice(-3).map(({ text }) => surroundings.redactor.excerpt(text, 100)));
  const seen = others ? `The latest were: ${others}` : 'No message has come since the last action';
  return { expected, error: new ActionError('no-answer', `None came within ${formatDuration(timeoutMs)}. ${seen}`) };
}
