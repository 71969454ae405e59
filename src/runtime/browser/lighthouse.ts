import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { type Device, devices } from '../../core/device.ts';
import { BlockedError, messageOf } from '../../core/errors.ts';
import type { Header } from '../../core/observation.ts';
import { loadPackage } from '../../core/system/unbundled-packages.ts';
import { type BrowserSettings, launch } from './launch.ts';
import { addAppHeaders } from './traffic/app-headers.ts';
import { type HeadersFor, StandingHeaders } from './traffic/standing-headers.ts';

export interface Visit {
  url: string;
  device: Device;
  headers: Header[];
  isApp(url: string): boolean;
  headersFor?: HeadersFor;
  storage: Awaited<ReturnType<BrowserContext['storageState']>>;
}

interface Report {
  finalDisplayedUrl: string;
  runtimeError?: { message: string };
  categories: Record<string, { score: number | null }>;
}

type Lighthouse = (url: string, flags: object) => Promise<{ lhr: Report } | undefined>;

/** What Lighthouse's own desktop preset simulates. */
const desktopThrottling = { rttMs: 40, throughputKbps: 10_240, cpuSlowdownMultiplier: 1 };

/** In a browser of its own, because Lighthouse opens its page outside any context and so would not be signed in. */
export async function scoreWithLighthouse(
  settings: BrowserSettings,
  visit: Visit,
  category: string,
  runs: number,
): Promise<number[]> {
  const lighthouse = await loadPackage<Lighthouse>('lighthouse');
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-lighthouse-'));
  let context: BrowserContext | undefined;
  try {
    context = await launch(settings, (chromium, options) => {
      return chromium.launchPersistentContext(profile, {
        ...options,
        viewport: null,
        args: [...(options.args ?? []), '--remote-debugging-port=0'],
      });
    });
    if (visit.headersFor) {
      const browser = context.browser();
      if (!browser) throw new Error('its browser cannot be given "app.headers"');
      (await StandingHeaders.open(browser)).sources.add(visit.headersFor);
    }
    const port = Number.parseInt(fs.readFileSync(path.join(profile, 'DevToolsActivePort'), 'utf8'), 10);
    const { width, height, mobile } = devices[visit.device];
    const flags = {
      port,
      onlyCategories: [category],
      logLevel: 'silent',
      disableFullPageScreenshot: true,
      ...(mobile
        ? { formFactor: 'mobile' }
        : { formFactor: 'desktop', throttling: desktopThrottling, emulatedUserAgent: false }),
      screenEmulation: { width, height, mobile, deviceScaleFactor: 1, disabled: false },
    };
    const scores: number[] = [];
    while (scores.length < runs) {
      // Before every run, since a visit may replace or end the session.
      await signIn(context, visit);
      scores.push(scoreOf((await lighthouse(visit.url, flags))?.lhr, visit.url, category));
    }
    return scores;
  } catch (error) {
    throw error instanceof BlockedError
      ? error
      : new BlockedError('evidence', `Lighthouse could not run: ${messageOf(error)}`);
  } finally {
    await context?.close().catch(() => {});
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function signIn(context: BrowserContext, { storage, headers, isApp }: Visit): Promise<void> {
  await context.addCookies(storage.cookies);
  for (const { origin, localStorage: items } of storage.origins) {
    const page = await context.newPage();
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(origin);
    await page.evaluate((entries) => entries.map(({ name, value }) => localStorage.setItem(name, value)), items);
    await page.close();
  }
  await addAppHeaders(context, headers, isApp);
}

function scoreOf(report: Report | undefined, url: string, category: string): number {
  if (!report || report.runtimeError) throw new Error(report?.runtimeError?.message ?? 'it gave no report');
  const page = (address: string) => address.replace(/\?[^#]*/, '').replace(/#(?!\/).*/, '');
  if (page(report.finalDisplayedUrl) !== page(url)) {
    throw new BlockedError(
      'evidence',
      `Lighthouse was sent from ${url} to ${report.finalDisplayedUrl}, so its score would be another page's.`,
    );
  }
  const score = report.categories[category]?.score;
  if (typeof score !== 'number') throw new Error(`it could not score ${category}`);
  return Math.round(score * 100);
}
