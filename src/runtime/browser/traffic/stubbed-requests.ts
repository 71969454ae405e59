import type { BrowserContext, Request } from 'playwright-core';
import { sleep } from '../../../core/system/waiting.ts';
import type { Stubs } from '../../stubs.ts';

/** A page itself is never stubbed: what a step then saw would not be the app at all. */
export async function answerFromStubs(context: BrowserContext, stubs: Stubs, onStubbed: (request: Request) => void) {
  await context.route('**/*', async (route) => {
    const request = route.request();
    const asked = { method: request.method(), url: request.url(), body: request.postData() ?? '' };
    const reply = request.isNavigationRequest() ? undefined : stubs.replyTo(undefined, asked);
    if (reply?.response) onStubbed(request);
    if (reply?.delayMs) await sleep(reply.delayMs);
    const { response } = reply ?? {};
    const answering = response
      ? route.fulfill({ ...response, headers: Object.fromEntries(response.headers) })
      : route.fallback();
    await answering.catch(() => {});
  });
}
