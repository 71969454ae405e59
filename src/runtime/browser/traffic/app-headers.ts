import type { BrowserContext } from 'playwright-core';
import type { Header } from '../../../core/observation.ts';

/** Adds headers to requests for the app. As the context's extra headers they would go to every origin. */
export async function addAppHeaders(
  context: BrowserContext,
  headers: Header[],
  isApp: (url: string) => boolean,
): Promise<void> {
  await context.unrouteAll();
  if (headers.length === 0) return;
  const added = Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value]));
  await context.route(
    (url) => isApp(url.href),
    (route) => route.continue({ headers: { ...route.request().headers(), ...added } }).catch(() => {}),
  );
}
