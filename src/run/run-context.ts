import type { Log } from '../app/log.ts';
import type { Config } from '../config/load.ts';
import type { ProgressListener } from '../core/progress.ts';
import type { Redactor } from '../core/redaction.ts';
import type { ProofFolder } from '../evidence/proof-folder.ts';
import type { Journeys } from '../spec/journey.ts';
import type { Drivers } from './drivers.ts';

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
  signal: AbortSignal;
  onProgress: ProgressListener;
}
