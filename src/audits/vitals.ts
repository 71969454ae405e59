import { type Navigation, routeOf } from '../core/page.ts';
import { formatQuantity } from '../core/text/quantity.ts';
import type { TrafficAudit } from './audit.ts';
import type { Defect } from './defect.ts';

export const vitalsAudit: TrafficAudit = {
  id: 'vitals',
  evidence: 'measurements',
  judge: ({ navigations }) => vitalDefects(navigations),
};

export const mostLayoutShift = 0.1;

/** The Core Web Vitals' bounds for "good", but for INP: a busy runner alone reaches 200 ms, so it has that of "poor". */
const bounds = [
  { vital: 'LCP', type: 'ms', limit: 2500 },
  { vital: 'CLS', type: 'number', limit: mostLayoutShift },
  { vital: 'INP', type: 'ms', limit: 500 },
] as const;
const poorLayoutShift = 0.25;
/** A busy runner alone can take a vital this far over its limit. CLS too, since it depends on what was painted when. */
const noiseFactor = 2;

function vitalDefects(navigations: Navigation[]): Defect[] {
  return navigations.flatMap(({ url, vitals, slowNetwork }) =>
    bounds.flatMap(({ vital, type, limit }): Defect[] => {
      const value = vitals[vital] ?? 0;
      if (value <= limit || (slowNetwork && type === 'ms')) return [];
      const [measured, required] = [formatQuantity(value, type), `at most ${formatQuantity(limit, type)}`];
      // Time depends on the runner, so only a budget can make it stop a run.
      const severity = vital === 'CLS' && value > poorLayoutShift ? 'major' : 'minor';
      const message = `${vital} of ${routeOf(url)} is ${measured}; ${required} needed`;
      return [
        {
          rule: 'vitals',
          check: vital,
          cause: `${vital} ${routeOf(url)}`,
          sharedWith: [vital],
          severity,
          message,
          measured,
          required,
          url,
          subject: 'page',
          elements: [],
          ...(value < limit * noiseFactor && { mayBeNoise: true }),
        },
      ];
    }),
  );
}
