/**
 * Clears a used context for another actor, which takes a fraction of the time of a new one. Nothing proves that it holds
 * nothing of the last, so this serves only a comparison, where both builds are treated alike and no step is judged.
 */

import type { BrowserContext } from 'playwright-core';
import type { Tab } from './tab.ts';
import type { Recorder } from './traffic/recorder.ts';

const contextEvents = ['request', 'response', 'requestfinished', 'requestfailed', 'console', 'weberror', 'page'];
const pageEvents = ['download', 'websocket', 'request', 'response'];

/** Says whether it is fit for use. One that has had several pages or origins is not. */
export async function clearForReuse(context: BrowserContext, tab: Tab, { network }: Recorder): Promise<boolean> {
  const { page, cdp } = tab;
  const { origin } = new URL(tab.url);
  const hasStayed = network.every(({ type, url }) => type !== 'document' || new URL(url).origin === origin);
  if (!hasStayed || tab.slow || context.pages().length > 1 || context.serviceWorkers().length > 0) return false;
  await cdp.send('Runtime.evaluate', { expression: 'addEventListener("pagehide", () => sessionStorage.clear())' });
  await page.goto('about:blank');
  await Promise.all([
    context.clearCookies(),
    context.unrouteAll(),
    cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage,indexeddb,cache_storage' }),
    cdp.send('Network.clearBrowserCache'),
    cdp.send('Page.resetNavigationHistory'),
  ]);
  await cdp.detach();
  for (const event of [...contextEvents, 'dialog']) context.removeAllListeners(event);
  for (const event of pageEvents) page.removeAllListeners(event);
  return true;
}
