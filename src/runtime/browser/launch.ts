import fs from 'node:fs';
import path from 'node:path';
import type { BrowserType, LaunchOptions, Selectors } from 'playwright-core';
import { BlockedError, messageOf, type Place } from '../../core/errors.ts';
import { inheritedEnvironment } from '../../core/system/environment-variables.ts';
import { printable } from '../../core/text/wording.ts';
import { scripts } from './scripts.ts';

export interface Playwright {
  chromium: BrowserType;
  selectors: Selectors;
}

export interface BrowserSettings {
  /** Ours in a run, and the project's own in a rendered test. */
  playwright(): Promise<Playwright>;
  path?: string;
  args: string[];
  'test-id': string;
  /** With a window that a person can watch. */
  headed?: boolean;
  /** What a relative path is relative to. */
  root: string;
  place?: Place;
}

const names = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'chrome', 'microsoft-edge'];
const macApps = ['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
const quietArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // An app on this machine has a certificate that it signed itself.
  '--allow-insecure-localhost',
  // Without a graphics card, compositing on an emulated one costs more than on none. WebGL still works.
  '--disable-gpu-compositing',
  // One renderer for each context. Going to an email and back would otherwise start two more.
  '--disable-site-isolation-trials',
  '--renderer-process-limit=1',
];

/** Chromium heeds only the last `--disable-features`, so this repeats Playwright's list. A test keeps the two in step. */
const disabledFeatures = [
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'LensOverlay',
  'HttpsFirstBalancedModeAutoEnable',
  'MediaRouter',
  'PaintHolding',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'TcpPortRandomizationWin',
  'AimEnabled',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'PreconnectToSearch',
  'msForceBrowserSignIn',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  // For each new context these start renderers that no page uses, which is a third of what a context costs.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'SpareRendererForSitePerProcess',
  // With it, each page load sets up a new frame and compositor.
  'RenderDocument',
];

function argumentsWith(own: string[]): string[] {
  const more = own.flatMap((argument) => /^--disable-features=(.*)/.exec(argument)?.[1] ?? []);
  return [...quietArgs, ...own, `--disable-features=${[...disabledFeatures, ...more].join(',')}`];
}

let loading: Promise<Playwright> | undefined;

function loadPlaywright(settings: BrowserSettings): Promise<Playwright> {
  loading ??= settings.playwright().then(async (playwright) => {
    await playwright.selectors.register('proofgate', scripts.engine(), { contentScript: true });
    return playwright;
  });
  return loading;
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function findBrowser({ path: given, root, place }: BrowserSettings, playwright: Playwright): string {
  const onPath = (name: string) =>
    (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name));
  const candidates = given
    ? [path.resolve(root, given), ...(given.includes('/') ? [] : onPath(given))]
    : [...names.flatMap(onPath), ...macApps, playwright.chromium.executablePath()];
  const found = candidates.find(isProgram);
  if (found) return found;
  if (given) throw new BlockedError('browser', `There is no browser at ${given}. Correct "browser.path".`, { place });
  throw new BlockedError(
    'browser',
    'No Chrome or Chromium is on PATH. Install one (on Debian: apt-get install chromium), or set "browser.path".',
  );
}

/** Starts a browser in whichever way `start` does, and turns a failure into a reason to block. */
export async function launch<Started>(
  settings: BrowserSettings,
  start: (chromium: BrowserType, options: LaunchOptions) => Promise<Started>,
): Promise<Started> {
  const playwright = await loadPlaywright(settings);
  const executablePath = findBrowser(settings, playwright);
  try {
    return await start(playwright.chromium, {
      executablePath,
      headless: !settings.headed,
      args: argumentsWith(settings.args),
      env: inheritedEnvironment(),
      timeout: 30_000,
      // Playwright's handlers would end the process before the app is stopped.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const lines = printable(messageOf(error))
      .split('\n')
      .map((line) => line.trim().replace(/^- /, ''));
    const log = [...new Set(lines.filter((line, index) => index === 0 || /\[err\]|did exit/.test(line)))].slice(0, 12);
    throw new BlockedError(
      'browser',
      `The browser at ${executablePath} would not start. ${settings.headed ? '--headed needs a display. ' : ''}Run it by hand to see why, or set "browser.path".`,
      { place: settings.place, log },
    );
  }
}
