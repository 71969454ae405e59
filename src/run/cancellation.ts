import { setMaxListeners } from 'node:events';
import type { Config } from '../config/load.ts';
import { BlockedError, messageOf } from '../core/errors.ts';
import { formatDuration } from '../core/text/duration.ts';

/** Fires on Ctrl-C, on a cancelled job and on a closed terminal. Later signals are ignored, so that the app is stopped. */
export function cancelOnSignals(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => controller.abort(new BlockedError('cancelled', `The run was cancelled (${name}).`)));
  }
  // Left to Node, an error that nothing awaits would exit with 1, which says that the app is broken.
  process.on('uncaughtException', (error) => {
    const log = String(error?.stack).split('\n').slice(1, 6);
    controller.abort(
      new BlockedError('own-error', `proofgate stopped on an error of its own: ${messageOf(error)}`, { log }),
    );
  });
  return controller.signal;
}

/** Also fires when the run's time is up. `release` stops the clock. */
export function withDeadline(cancelled: AbortSignal, config: Config): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const limitMs = config['run-timeout'];
  const limit = limitMs >= 120_000 ? `${Math.round(limitMs / 60_000)}m` : formatDuration(limitMs);
  const reason = `The run was stopped after ${limit}, which is its "run-timeout". Raise that, or use more workers or shards.`;
  const place = config.exists ? config.locate('run-timeout') : undefined;
  const timer = setTimeout(() => controller.abort(new BlockedError('limit', reason, { place })), limitMs).unref();
  const signal = AbortSignal.any([cancelled, controller.signal]);
  setMaxListeners(0, signal);
  return { signal, release: () => clearTimeout(timer) };
}
