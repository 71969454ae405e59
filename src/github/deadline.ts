import { formatDuration } from '../core/text/duration.ts';

/** Stops waiting for `work` after `ms`, or on `signal`. GitHub's clients can wait for ever, and a verdict must not. */
export async function withDeadline<T>(work: Promise<T>, ms: number, signal: AbortSignal): Promise<T> {
  const { promise: givenUp, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new Error(`GitHub did not answer in ${formatDuration(ms)}`)), ms);
  const cancel = () => reject(new Error('the run was cancelled'));
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    return await Promise.race([work, givenUp]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
  }
}
