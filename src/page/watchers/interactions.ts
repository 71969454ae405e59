/**
 * Times interactions for INP. The web-vitals library would leave out frames, and reports only once the browser calls
 * the page idle, which may be after a budget has been judged.
 */
import { nextFrame } from './activity.ts';

/** An undefined time takes back the one given before. */
type Note = (id: string, ms: number | undefined) => void;

const durations = new Map<string, number>();
let onChange = (_inp: number) => {};

export function onInpChange(listener: (inp: number) => void): void {
  onChange = listener;
}

/** INP is the slowest interaction, with one left out for every fifty. */
export const noteInteraction: Note = (id, ms) => {
  if (ms === undefined) durations.delete(id);
  else durations.set(id, Math.max(ms, durations.get(id) ?? 0));
  const slowestFirst = [...durations.values()].sort((a, b) => b - a);
  const count: number = Reflect.get(performance, 'interactionCount') ?? slowestFirst.length;
  const inp = slowestFirst[Math.floor(count / 50)] ?? slowestFirst.at(-1);
  if (inp !== undefined) onChange(inp);
};

/**
 * Chromium reports a click late, and on a busy machine it may never report one that follows a scroll. Until it does,
 * the time until the next frame stands in, which is the least that the click took.
 */
export function watchInteractions(note: Note): void {
  const now = performance.now.bind(performance);
  const clickId = (at: number) => `${performance.timeOrigin} click ${Math.round(at)}`;
  const reported = new Set<string>();
  const observer = new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceEventTiming[]) {
      const interaction: number = Reflect.get(entry, 'interactionId');
      if (!interaction && entry.entryType !== 'first-input') continue;
      note(`${performance.timeOrigin} ${interaction}`, entry.duration);
      if (entry.name !== 'click') continue;
      reported.add(clickId(entry.startTime));
      note(clickId(entry.startTime), undefined);
    }
  });
  observer.observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
  observer.observe({ type: 'first-input' });
  const standIn = async ({ isTrusted, timeStamp }: Event) => {
    if (!isTrusted) return;
    const start = now();
    await nextFrame();
    if (!reported.has(clickId(timeStamp))) note(clickId(timeStamp), Math.round(now() - start));
  };
  addEventListener('click', standIn, true);
}
