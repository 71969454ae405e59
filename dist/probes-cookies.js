import {
  isLoopback
} from "./core-loopback.js";

// src/probes/cookies.ts
import { defaultPath, domainMatch, Cookie as ParsedCookie, pathMatch } from "./vendor/tough-cookie.js";
function memoryCookies() {
  const cookies = /* @__PURE__ */ new Map();
  return {
    all: async () => [...cookies.values()].filter(({ expires }) => expires === -1 || expires > Date.now() / 1e3),
    add: async (added) => {
      for (const cookie of added) cookies.set(`${cookie.domain} ${cookie.path} ${cookie.name}`, cookie);
    }
  };
}
function cookieHeader(cookies, url) {
  const secure = url.protocol === "https:" || isLoopback(url.hostname);
  return cookies.filter(
    ({ domain }) => domain.startsWith(".") ? domainMatch(url.hostname, domain.slice(1)) : domain === url.hostname
  ).filter((cookie) => pathMatch(url.pathname, cookie.path) && (secure || !cookie.secure)).sort((a, b) => b.path.length - a.path.length).map(({ name, value }) => `${name}=${value}`).join("; ");
}
var sameSites = { strict: "Strict", lax: "Lax", none: "None" };
var longestLifeMs = 400 * 864e5;
function cookiesFrom(headers, url) {
  return headers.flatMap(([header, line]) => {
    const parsed = header.toLowerCase() === "set-cookie" ? ParsedCookie.parse(line) : void 0;
    if (!parsed || parsed.domain && !domainMatch(url.hostname, parsed.domain)) return [];
    const endMs = parsed.expiryTime(/* @__PURE__ */ new Date()) ?? Infinity;
    const shared = parsed.domain && !isLoopback(url.hostname);
    return [
      {
        ...{ name: parsed.key, value: parsed.value, httpOnly: parsed.httpOnly, secure: parsed.secure },
        domain: shared ? `.${parsed.domain}` : url.hostname,
        path: parsed.path ?? defaultPath(url.pathname),
        expires: endMs === Infinity ? -1 : Math.max(1, Math.min(endMs, Date.now() + longestLifeMs) / 1e3),
        sameSite: sameSites[parsed.sameSite ?? ""]
      }
    ];
  });
}

export {
  memoryCookies,
  cookieHeader,
  cookiesFrom
};
