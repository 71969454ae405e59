/** The part of the config that starting an app and running steps needs. It has no schema in it, so a rendered test can carry it. */

import type { Config } from './load.ts';
import type { RegionSettings } from './regions.ts';

export const appConfigKeys = [
  'app',
  'services',
  'stubs',
  'database',
  'inbox',
  'inbox-starttls',
  'long-polls',
  'fixtures',
  'vars',
  'secrets',
  'commands',
  'origins',
  'regions',
  'allow',
  'external',
  'isolation',
  'browser',
  'mobile',
  'lighthouse',
  'step-timeout',
  'command-timeout',
  'quiet-period',
] as const;

export type AppConfig = Pick<Config, (typeof appConfigKeys)[number] | 'file' | 'root' | 'locate'>;

/** `api.port` and `api.url`, for each service and stub. */
export function serviceVariables(config: { services: object; stubs: string[] }): string[] {
  return [...Object.keys(config.services), ...config.stubs].flatMap((name) => [`${name}.port`, `${name}.url`]);
}

/** The environment variable that tells a rendered test where a service is that someone else started. */
export function serviceUrlVariable(service: string): string {
  return `QA_${service.toUpperCase().replaceAll('-', '_')}_URL`;
}

/** Undefined for what is not the address of a proxy. */
export function parseProxy(address: string): URL | undefined {
  const url = URL.parse(address);
  const isProxy = url && /^(https?|socks5):$/.test(url.protocol) && url.hostname !== '';
  // A "/", "?" or "#" in a password ends the host early, and the rest would be shown as an address.
  return isProxy && /^\/?$/.test(url.pathname + url.search + url.hash) ? url : undefined;
}

/** A VPN carries the traffic of the whole machine. */
export function hasVpn({ up, down }: RegionSettings): boolean {
  return up !== undefined || down !== undefined;
}
