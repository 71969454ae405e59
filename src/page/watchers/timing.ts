import type * as WebVitals from 'web-vitals';
import { type TimingReport, timingBinding } from '../api.ts';
import { pause } from './activity.ts';
import { onInpChange } from './interactions.ts';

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

/** Each value is sent as it changes, because a page that is left takes what it knows with it. */
export function watchTiming(): void {
  const send = () =>
    (Reflect.get(globalThis, timingBinding) as ((json: string) => void) | undefined)?.(JSON.stringify(timing()));
  const keep = ({ name, value }: Pick<WebVitals.Metric, 'name' | 'value'>) => {
    if (vitals[name] === value) return;
    vitals[name] = value;
    send();
  };
  countEarlyShifts();
  for (const watch of [webVitals.onFCP, webVitals.onLCP, webVitals.onCLS]) watch(keep, { reportAllChanges: true });
  onInpChange((value) => keep({ name: 'INP', value }));
  addEventListener('load', () => void pause(0).then(send));
  addEventListener('pagehide', send);
}

/** Paint timings arrive a little after the paint, and never once the page has been clicked. */
export async function painted(): Promise<void> {
  const blank = () => !document.body?.childNodes.length;
  for (let waited = 0; waited < 400 && vitals.LCP === undefined && !blank(); waited += 10) await pause(10);
}
