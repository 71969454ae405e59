import type { BrowserContext } from 'playwright-core';
import { type HttpRequest, isRead } from '../../../core/observation.ts';

/** Lets no page's write go out until `before` is done with it. */
export async function holdWrites(context: BrowserContext, before: (request: HttpRequest) => Promise<void>) {
  await context.route('**/*', async (route) => {
    const request = route.request();
    const method = request.method();
    if (!isRead({ method })) {
      const text = request.postData();
      const body = text === null ? undefined : ({ kind: 'text', text } as const);
      await before({ method, url: request.url(), headers: Object.entries(request.headers()), body }).catch(() => {});
    }
    await route.fallback().catch(() => {});
  });
}
