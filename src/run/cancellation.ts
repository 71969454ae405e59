import { setMaxListeners } from 'node:events';
import { BlockedError, messageOf } from '../core/errors.ts';

/** Fires on Ctrl-C, on a cancelled job and on a closed terminal. Later signals are ignored, so that the app is stopped. */
export function cancelOnSignals(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => controller.abort(new BlockedError(`The run was cancelled (${name}).`)));
  }
  // Left to Node, an error that nothing awaits would exit with 1, which says that the app is broken.
  process.on('uncaughtException', (error) => {
    const log = String(error?.stack).split('\n').slice(1, 6);
    controller.abort(new BlockedError(`proofgate stopped on an error of its own: ${messageOf(error)}`, { log }));
  });
  return controller.signal;
}

/** Why the run was stopped, if it was. */
export function cancellation({ aborted, reason }: AbortSignal): BlockedError | undefined {
  if (!aborted) return undefined;
  return reason instanceof BlockedError ? reason : new BlockedError('The run was cancelled.');
}
