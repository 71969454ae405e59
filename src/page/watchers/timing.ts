import type * as WebVitals from 'web-vitals';
import { type TimingReport, timingBinding } from '../api.ts';
import { nextFrame, pause } from './activity.ts';

declare const webVitals: typeof WebVitals;

const vitals: TimingReport['vitals'] = {};
const url = location.href;

export function timing(): TimingReport {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (entry?.responseStart) vitals.TTFB = entry.responseStart;
  if (entry?.loadEventEnd) vitals['load time'] = entry.loadEventEnd;
  // The library reports no shift as no value.
  if (vitals.FCP !== undefined) vitals.CLS ??= 0;
  return { documentId: performance.timeOrigin, url, vitals, ageMs: performance.now() };
}

/**
 * On a phone, Chromium takes the viewport tag for the user's input, and excuses each shift in the half second after it.
 * Nobody gives input to a page that has not been painted.
 */
function countEarlyShifts(): void {
  const shift = Reflect.get(globalThis, 'LayoutShift')?.prototype;
  const excused = shift && Object.getOwnPropertyDescriptor(shift, 'hadRecentInput')?.get;
  if (!excused) return;
  Object.defineProperty(shift, 'hadRecentInput', {
    get() {
      const [firstPaint] = performance.getEntriesByType('paint');
      return excused.call(this) && !(firstPaint && this.lastInputTime < firstPaint.startTime);
    },
  });
}

/**
 * On a busy machine, Chromium may never report a click that follows a scroll. The time until the next frame then
 * stands in for it, which is the least that the click took.
 */
function timeUnreportedClicks(onClick: (ms: number) => void): void {
  const now = performance.now.bind(performance);
  let reports = 0;
  const observer = new PerformanceObserver((list) => {
    reports += list.getEntriesByName('click').length + list.getEntriesByType('first-input').length;
  });
  observer.observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
  observer.observe({ type: 'first-input' });
  const time = async ({ isTrusted }: Event) => {
    if (!isTrusted) return;
    const [start, reportsBefore] = [now(), reports];
    await nextFrame();
    const ms = Math.round(now() - start);
    await pause(1000);
    if (reports === reportsBefore) onClick(ms);
  };
  addEventListener('click', time, true);
}

/** Each value is sent as it changes, because a page that is left takes what it knows with it. */
export function watchTiming(): void {
  const send = () =>
    (Reflect.get(globalThis, timingBinding) as ((json: string) => void) | undefined)?.(JSON.stringify(timing()));
  let slowestUnreported = 0;
  const keep = ({ name, value }: Pick<WebVitals.Metric, 'name' | 'value'>) => {
    vitals[name] = name === 'INP' ? Math.max(value, slowestUnreported) : value;
    send();
  };
  countEarlyShifts();
  timeUnreportedClicks((ms) => {
    slowestUnreported = Math.max(slowestUnreported, ms);
    keep({ name: 'INP', value: vitals.INP ?? 0 });
  });
  for (const watch of [webVitals.onFCP, webVitals.onLCP, webVitals.onCLS]) watch(keep, { reportAllChanges: true });
  webVitals.onINP(keep, { reportAllChanges: true, durationThreshold: 16 });
  addEventListener('load', () => void pause(0).then(send));
  addEventListener('pagehide', send);
}

/** Paint timings arrive a little after the paint, and never once the page has been clicked. */
export async function painted(): Promise<void> {
  const blank = () => !document.body?.childNodes.length;
  for (let waited = 0; waited < 400 && vitals.LCP === undefined && !blank(); waited += 10) await pause(10);
}
