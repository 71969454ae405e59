import { setMaxListeners } from 'node:events';
import { BlockedError } from '../core/errors.ts';

/** Fires on Ctrl-C, on a cancelled job and on a closed terminal. Later signals are ignored, so that the app is stopped. */
export function cancelOnSignals(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => controller.abort(new BlockedError(`The run was cancelled (${name}).`)));
  }
  return controller.signal;
}
