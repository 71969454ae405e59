import type { Log } from '../app/log.ts';
import type { Drivers } from '../app/surroundings.ts';
import { browserLauncher } from '../app/surroundings.ts';
import type { Config } from '../config/load.ts';
import type { ProgressListener } from '../core/progress.ts';
import { loadPackage } from '../core/system/unbundled-packages.ts';
import type { Redactor } from '../core/text/redaction.ts';
import type { ProofFolder } from '../evidence/proof-folder.ts';
import type { Playwright } from '../runtime/browser/launch.ts';
import type { Journeys } from '../spec/journey.ts';

/** What every start of the app and every attempt in one run shares. */
export interface RunContext {
  config: Config;
  /** `--url`: an app that is already running, whatever the config says about starting one. */
  url?: string;
  /** `--var`. */
  variables: Record<string, string>;
  journeys: Journeys;
  redactor: Redactor;
  drivers: Drivers;
  proof: ProofFolder;
  /** A log for each start of the app, in order. */
  logs: Log[];
  /** `--quick`: a scenario that fails is not tried again. */
  isQuick?: boolean;
  /** `--trace`: where Playwright's traces go. */
  traceFolder?: string;
  signal: AbortSignal;
  onProgress: ProgressListener;
}

export function unannounced(run: RunContext): RunContext {
  return { ...run, traceFolder: undefined, onProgress: () => {} };
}

/** Our own Playwright, and our own client for Appium. */
export function driversFor(config: Config, headed = false): Drivers {
  return {
    browser: browserLauncher(config, () => loadPackage<Playwright>('playwright-core'), headed),
    connectDevice: async ({ server: url, timeout: timeoutMs }, capabilities) => {
      const { Client } = await import('../runtime/device/client.ts');
      return Client.start({ url, timeoutMs, place: config.locate('mobile', 'server') }, capabilities);
    },
  };
}
