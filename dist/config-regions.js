import {
  filledText
} from "./config-values.js";

// src/config/regions.ts
import * as z from "./vendor/zod.js";
var proxyForm = "must look like http://user:${secrets.NAME}@host:port or socks5://host:port";
function parseProxy(address) {
  const url = URL.parse(address);
  const isProxy = url && /^(https?|socks5):$/.test(url.protocol) && url.hostname !== "";
  return isProxy && /^\/?$/.test(url.pathname + url.search + url.hash) ? url : void 0;
}
function isProxyTemplate(template) {
  return /^\$\{[^}]+\}$/.test(template) || parseProxy(template.replace(/\$\{[^}]+\}/g, "1")) !== void 0;
}
function isKnown(locale, timeZone) {
  try {
    return new Intl.DateTimeFormat(locale, { timeZone }).resolvedOptions() !== void 0;
  } catch {
    return false;
  }
}
var region = z.strictObject({
  proxy: filledText.refine(isProxyTemplate, proxyForm).optional().describe("An `http`, `https` or `socks5` address"),
  up: filledText.optional().describe("Brings a VPN up, and exits once it is"),
  down: filledText.optional().describe("Takes the VPN down"),
  locale: filledText.refine((tag) => /^[a-z]{2,3}(-|$)/.test(tag) && isKnown(tag), "must be a language tag, such as de-DE").optional().describe("The browser's language, and `Accept-Language`"),
  timezone: filledText.refine((name) => /^[A-Z]/.test(name) && isKnown(void 0, name), "must be a time zone, such as Europe/Berlin").optional().describe("The browser's time zone"),
  location: z.strictObject({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) }).optional().describe("What the Geolocation API answers")
});
var regions = z.record(z.string().regex(/^\w[\w .-]*$/), region, {
  error: ({ code }) => code === "invalid_key" ? 'must be named with letters, digits, "-" and "_"' : void 0
}).default({}).describe('Places for `Use region "name"`. See [Regions](regions.md)');
function hasVpn({ up, down }) {
  return up !== void 0 || down !== void 0;
}

export {
  parseProxy,
  regions,
  hasVpn
};
