import path from 'node:path';
import type { AppConfig } from '../config/app-config.ts';
import type { MobileSettings } from '../config/mobile.ts';
import { withheldCredentials } from '../core/system/environment-variables.ts';
import { Redactor } from '../core/text/redaction.ts';
import type { Playwright } from '../runtime/browser/launch.ts';
import { BrowserLauncher } from '../runtime/browser/launcher.ts';
import { sessionCapabilities } from '../runtime/device/capabilities.ts';
import type { Remote } from '../runtime/device/device.ts';
import type { Surroundings } from '../runtime/surroundings.ts';
import type { Environment } from './environment.ts';
import { Regions } from './regions/regions.ts';

export interface Drivers {
  browser: BrowserLauncher;
  /** Opens a session on the Appium server of the config. */
  connectDevice(mobile: MobileSettings, capabilities: Record<string, unknown>): Promise<Remote>;
}

/** What one scenario's steps get of a started app. */
export function surroundingsOf(environment: Environment, drivers: Drivers): Surroundings {
  const { config, redactor, signal, meter } = environment.options;
  const { mobile, root } = config;
  const fill = (template: string) => environment.placeholders.text(template);
  return {
    app: environment,
    regions: new Regions(environment),
    browser: () => drivers.browser.driver(),
    connectDevice:
      mobile && (async () => drivers.connectDevice(mobile, sessionCapabilities(mobile.capabilities, root, fill))),
    folders: { root, fixtures: path.resolve(root, config.fixtures) },
    timeouts: { stepMs: config['step-timeout'], commandMs: config['command-timeout'], quietMs: config['quiet-period'] },
    scripts: environment.ours ? meter?.listenerFor(environment) : undefined,
    lighthouseRuns: config.lighthouse.runs,
    redactor,
    signal,
  };
}

export function browserLauncher(
  { browser, root, locate }: AppConfig,
  playwright: () => Promise<Playwright>,
  headed = false,
): BrowserLauncher {
  return new BrowserLauncher({
    ...browser,
    root,
    playwright,
    headed,
    place: browser.path ? locate('browser', 'path') : undefined,
  });
}

/** Knows the declared secrets, and the tokens that the app is not given. */
export function redactorOf(config: AppConfig, url = ''): Redactor {
  const redactor = new Redactor();
  for (const name of config.secrets) redactor.declare(name, process.env[name] ?? '');
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  redactor.learnUrl(url);
  for (const { proxy = '' } of Object.values(config.regions)) if (!proxy.includes('${')) redactor.learnUrl(proxy);
  return redactor;
}
