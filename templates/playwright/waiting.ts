// Waiting that Playwright's assertions do not do.
import { setTimeout as sleep } from 'node:timers/promises';
import { app, CouldNotCheck } from './app.js';

type Check<T = unknown> = () => T | Promise<T>;

/** An open browser adds itself here. */
export const activities = new Set<{ isBusy(): Promise<boolean>; unanswered(): string | undefined }>();

/** Tries until the check holds, and gives its result. */
export async function eventually<T>(check: Check<T>, timeout = app.timeouts.step): Promise<T> {
  for (const deadline = Date.now() + timeout; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (error instanceof CouldNotCheck || Date.now() >= deadline) throw error;
    }
  }
}

/** An absence, a count or an upper bound can be true too early, so it must also hold once the app has gone quiet. */
export async function steadily(check: Check, timeout = app.timeouts.step): Promise<void> {
  const deadline = Date.now() + timeout;
  await eventually(async () => {
    await check();
    const limit = Math.max(deadline, Date.now() + app.timeouts.quiet);
    for (let since = Date.now(); Date.now() < Math.min(limit, since + app.timeouts.quiet); await sleep(50))
      for (const activity of activities) if (await activity.isBusy()) since = Date.now();
    await check();
  }, timeout);
  const request = [...activities].map((activity) => activity.unanswered()).find(Boolean);
  if (request) throw new CouldNotCheck(`the app had not yet answered ${request}`);
}

/** The check must come to hold within `timeout`, and then hold for `duration`. */
export async function throughout(check: Check, duration: number, timeout?: number): Promise<void> {
  await eventually(check, timeout);
  for (const end = Date.now() + duration; Date.now() < end; ) {
    await sleep(50);
    try {
      await check();
    } catch (error) {
      if (!/context was destroyed/.test(String(error))) throw error;
    }
  }
}
