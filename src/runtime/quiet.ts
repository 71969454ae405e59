import { pathOf } from '../core/page.ts';
import { inTime, sleep } from '../core/system/waiting.ts';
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

/** A request that the last action set off and the app has not answered. One that a page makes as it loads may be a long poll. */
export function unanswered({ last: { browsing } }: ScenarioState): string | undefined {
  const made = browsing?.browser.traffic.network.slice(browsing.since) ?? [];
  const [first] = made.filter(({ toApp, type }) => toApp && /fetch|xhr/.test(type));
  const waits = first?.open && first.status === undefined && !made.some(({ topLevel }) => topLevel);
  return waits ? `${first.method} ${pathOf(first.url)}` : undefined;
}

/** Marks the browsers whose page is stuck in a loop, so that nothing more waits on them. */
export async function noteHungPages({ browsers }: ScenarioState): Promise<void> {
  for (const browser of browsers.filter(({ hung }) => !hung)) {
    const answered = Promise.allSettled([browser.page?.stamp()]).then(() => true);
    browser.hung ||= !(await inTime(answered, 4000, () => false));
  }
}
