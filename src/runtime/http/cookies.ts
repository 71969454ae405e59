import { defaultPath, domainMatch, Cookie as ParsedCookie, pathMatch } from 'tough-cookie';
import type { Header } from '../../core/observation.ts';
import { isLoopback } from '../../core/system/loopback.ts';

export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot when subdomains get it too. */
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 for one that ends with the browser. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
}

/** An actor's cookies: in memory until the actor has a browser, and the browser's from then on. */
export interface CookieStore {
  all(): Promise<Cookie[]>;
  /** One that has expired removes its namesake. */
  add(cookies: Cookie[]): Promise<void>;
}

export function memoryCookies(): CookieStore {
  const cookies = new Map<string, Cookie>();
  return {
    all: async () => [...cookies.values()].filter(({ expires }) => expires === -1 || expires > Date.now() / 1000),
    add: async (added) => {
      for (const cookie of added) cookies.set(`${cookie.domain} ${cookie.path} ${cookie.name}`, cookie);
    },
  };
}

export function cookieHeader(cookies: Cookie[], url: URL): string {
  const secure = url.protocol === 'https:' || isLoopback(url.hostname);
  return cookies
    .filter(({ domain }) =>
      domain.startsWith('.') ? domainMatch(url.hostname, domain.slice(1)) : domain === url.hostname,
    )
    .filter((cookie) => pathMatch(url.pathname, cookie.path) && (secure || !cookie.secure))
    .sort((a, b) => b.path.length - a.path.length)
    .map(({ name, value }) => `${name}=${value}`)
    .join('; ');
}

const sameSites: Record<string, Cookie['sameSite']> = { strict: 'Strict', lax: 'Lax', none: 'None' };
/** Browsers keep no cookie for longer than 400 days. */
const longestLifeMs = 400 * 86_400_000;

export function cookiesFrom(headers: Header[], url: URL): Cookie[] {
  return headers.flatMap(([header, line]): Cookie[] => {
    const parsed = header.toLowerCase() === 'set-cookie' ? ParsedCookie.parse(line) : undefined;
    if (!parsed || (parsed.domain && !domainMatch(url.hostname, parsed.domain))) return [];
    const endMs = parsed.expiryTime(new Date()) ?? Infinity;
    const shared = parsed.domain && !isLoopback(url.hostname);
    return [
      {
        name: parsed.key,
        value: parsed.value,
        httpOnly: parsed.httpOnly,
        secure: parsed.secure,
        domain: shared ? `.${parsed.domain}` : url.hostname,
        path: parsed.path ?? defaultPath(url.pathname),
        expires: endMs === Infinity ? -1 : Math.max(1, Math.min(endMs, Date.now() + longestLifeMs) / 1000),
        sameSite: sameSites[parsed.sameSite ?? ''],
      },
    ];
  });
}
