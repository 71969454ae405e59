import os from 'node:os';
import { startsAfresh, startsApp } from '../../app/environment.ts';
import { mayStoreInFolder, runsBesideAnother } from '../../app/own-data.ts';
import type { Config } from '../../config/load.ts';
import type { RunContext } from '../run-context.ts';

/** Each has an app and a browser's pages to keep in memory. */
const mostAutomatic = 8;

export interface Workers {
  atOnce: number;
  /** Each has a start of the app to itself. */
  haveOwnApps: boolean;
}

export function workersFor(run: RunContext, wanted: Config['workers']): Workers {
  const { config } = run;
  if (wanted === 'auto') {
    const haveOwnApps = startsApp(run) && !config.mobile && runsBesideAnother(config) && !mayStoreInFolder(config);
    const text =
      'Running one scenario at a time, since two starts of the app would share a port, an inbox or their data';
    if (!haveOwnApps) run.onProgress({ type: 'stage', text });
    return { atOnce: haveOwnApps ? Math.min(os.availableParallelism(), mostAutomatic) : 1, haveOwnApps };
  }
  const hasFixedPort = config.app.url?.includes('${port}') === false || config.inbox.startsWith('builtin:');
  // There is one app to reset, and a reset would pull the data from under another scenario.
  const isSingle = hasFixedPort || (!startsApp(run) && config.app.reset !== undefined);
  const isIsolated = startsAfresh(run) && config.isolation === 'scenario';
  return { atOnce: isIsolated && isSingle ? 1 : wanted, haveOwnApps: false };
}
