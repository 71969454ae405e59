import dns from 'node:dns';
import type { LookupFunction } from 'node:net';

export function isLoopback(hostname: string): boolean {
  return /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

/** The resolver may give one family for "localhost" while the server listens on the other. Browsers try both. */
export const lookupBothLoopbacks: LookupFunction = (hostname, options, callback) => {
  if (!isLoopback(hostname) || !options.all) return dns.lookup(hostname, options, callback);
  process.nextTick(callback, null, [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ]);
};

/** No authority can vouch for this machine, so an app on it has a certificate that it signed itself. */
export function loopbackOptions(hostname: string): { lookup: LookupFunction; rejectUnauthorized?: false } {
  return { lookup: lookupBothLoopbacks, ...(isLoopback(hostname) && { rejectUnauthorized: false }) };
}
