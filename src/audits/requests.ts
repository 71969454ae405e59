import { type NetworkEntry, routeOf } from '../core/page.ts';
import type { TrafficAudit } from './audit.ts';
import { type Defect, grouped } from './defect.ts';

export const requestsAudit: TrafficAudit = {
  id: 'requests',
  evidence: 'network',
  judge: ({ network }) => requestDefects(network),
};

const brokenBody = /ERR_(INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH|CONNECTION_RESET)/;

/** A page abandons requests whenever it moves on, and loses them under `Use offline`. Neither is the app's doing. */
export function isFailedRequest({ toApp, type, status, failure }: NetworkEntry): boolean {
  if (status !== undefined)
    return toApp && (status >= 500 || (type !== 'eventsource' && brokenBody.test(failure ?? '')));
  return toApp && failure !== undefined && !/ERR_ABORTED|ERR_BLOCKED_BY|ERR_INTERNET_DISCONNECTED/.test(failure);
}

/** Of all 4xx answers, only that to a script or a stylesheet cannot be expected. */
export function isMissingCode({ toApp, type, status = 0 }: NetworkEntry): boolean {
  return toApp && (type === 'script' || type === 'stylesheet') && status >= 400;
}

export function outcomeOf({ status, failure }: NetworkEntry): string {
  return status === undefined
    ? `no answer${failure ? ` (${failure})` : ''}`
    : `status ${status}${brokenBody.test(failure ?? '') ? ' and a body that broke off' : ''}`;
}

function requestDefects(network: NetworkEntry[]): Defect[] {
  // A picture that did not load is the image audit's.
  const faulty = network.filter((entry) => entry.type !== 'image' && (isFailedRequest(entry) || isMissingCode(entry)));
  return grouped(faulty, ({ method, url }) => `${method} ${routeOf(url)}`).map(([cause, [entry]]) => {
    const failed = isFailedRequest(entry);
    return {
      rule: 'requests',
      cause,
      url: entry.url,
      subject: cause,
      elements: [],
      check: failed ? 'failed' : 'missing',
      severity: failed ? 'major' : 'minor',
      message: `${cause} got ${outcomeOf(entry)}`,
      measured: outcomeOf(entry),
      required: `a status below ${failed ? 500 : 400}`,
    };
  });
}
