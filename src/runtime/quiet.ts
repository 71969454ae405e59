import { inTime, sleep } from '../core/system/waiting.ts';
import { awaitOpenRequests } from './open-requests.ts';
import type { ScenarioState } from './scenario-state.ts';

/** Waits until nothing has happened for the quiet period, and says whether that came before the deadline. */
export async function awaitQuiet(state: ScenarioState, patienceMs: number, deadline: number): Promise<boolean> {
  const { app, timeouts, signal } = state.surroundings;
  const period = timeouts.quietMs;
  const limit = Math.max(deadline, performance.now() + period);
  for (;;) {
    if (!state.mail.fault) await app.mail.look();
    const onScreens = await Promise.all([
      ...state.browsers.map((browser) => browser.idleMs(patienceMs)),
      state.device?.idleMs() ?? Infinity,
    ]);
    const now = performance.now();
    const idle = Math.min(now - Math.max(state.actedAt, app.mail.lastAt), ...onScreens);
    if (idle >= period || now >= limit) return idle >= period;
    await sleep(Math.min(period - idle, 100), signal);
  }
}

export interface Quiet {
  wentQuiet: boolean;
  /** A request that the app has not answered in the time that it was given. */
  unanswered?: string;
}

/** Waits for quiet, and then for each request that outlasted the wait and is no long poll. */
export async function awaitAnswers(state: ScenarioState, timeoutMs: number, deadline: number): Promise<Quiet> {
  const wentQuiet = await awaitQuiet(state, timeoutMs, deadline);
  const { ended, unanswered } = await awaitOpenRequests(state, timeoutMs);
  return { unanswered, wentQuiet: ended && !unanswered ? await awaitQuiet(state, timeoutMs, 0) : wentQuiet };
}

/** Marks the browsers whose page is stuck in a loop, so that nothing more waits on them. */
export async function noteHungPages({ browsers }: ScenarioState): Promise<void> {
  for (const browser of browsers.filter(({ hung }) => !hung)) {
    const answered = Promise.allSettled([browser.page?.stamp()]).then(() => true);
    browser.hung ||= !(await inTime(answered, 4000, () => false));
  }
}
