import { pathOf } from '../core/page.ts';
import { inTime, sleep } from '../core/waiting.ts';
import type { UiSession } from '../probes/ui-driver.ts';
import type { Attempt } from './attempt.ts';

/** Waits until nothing has happened for the quiet period, and says whether that came before the deadline. */
export async function awaitQuiet(attempt: Attempt, patienceMs: number, deadline: number): Promise<boolean> {
  const period = attempt.run.config['quiet-period'];
  const limit = Math.max(deadline, performance.now() + period);
  for (;;) {
    if (!attempt.inboxFault) await attempt.environment.mail.look();
    const inBrowsers = await Promise.all(attempt.sessions.map((session) => session.idleMs(patienceMs)));
    const now = performance.now();
    const idle = Math.min(now - Math.max(attempt.actedAt, attempt.environment.mail.lastAt), ...inBrowsers);
    if (idle >= period || now >= limit) return idle >= period;
    await sleep(Math.min(period - idle, 100), attempt.run.signal);
  }
}

/** Whether every page has finished what it was doing, and will not go to the app again unless a person acts. */
export async function areAtRest({ sessions }: Attempt, patienceMs: number): Promise<boolean> {
  const rests = async (session: UiSession) => (await session.idleMs(patienceMs)) >= 30 && session.isAtRest?.();
  return (await Promise.all(sessions.map(rests))).every(Boolean);
}

/** A request that the last action set off and the app has not answered. One that a page makes as it loads may be a long poll. */
export function unanswered({ last: { browsing } }: Attempt): string | undefined {
  const made = browsing?.session.traffic.network.slice(browsing.since) ?? [];
  const [first] = made.filter(({ toApp, type }) => toApp && /fetch|xhr/.test(type));
  const waits = first?.open && first.status === undefined && !made.some(({ topLevel }) => topLevel);
  return waits ? `${first.method} ${pathOf(first.url)}` : undefined;
}

/** Marks the browsers whose page is stuck in a loop, so that nothing more waits on them. */
export async function noteHungPages({ sessions, hung, run }: Attempt): Promise<void> {
  // A device that is slow to answer says nothing about the app.
  if (run.config.mobile) return;
  for (const session of sessions.filter((candidate) => !hung.has(candidate))) {
    const answered =
      session.page?.stamp().then(
        () => true,
        () => true,
      ) ?? Promise.resolve(true);
    if (!(await inTime(answered, 4000, () => false))) hung.add(session);
  }
}
