import * as z from 'zod';
import { parseProxy } from './app-config.ts';
import { filledText } from './values.ts';

const proxyForm = 'must look like http://user:${secrets.NAME}@host:port or socks5://host:port';

function isProxyTemplate(template: string): boolean {
  return /^\$\{[^}]+\}$/.test(template) || parseProxy(template.replace(/\$\{[^}]+\}/g, '1')) !== undefined;
}

function isKnown(locale: string | undefined, timeZone?: string): boolean {
  try {
    return new Intl.DateTimeFormat(locale, { timeZone }).resolvedOptions() !== undefined;
  } catch {
    return false;
  }
}

const region = z.strictObject({
  proxy: filledText.refine(isProxyTemplate, proxyForm).optional().describe('An `http`, `https` or `socks5` address'),
  up: filledText.optional().describe('Brings a VPN up, and exits once it is'),
  down: filledText.optional().describe('Takes the VPN down'),
  locale: filledText
    .refine((tag) => /^[a-z]{2,3}(-|$)/.test(tag) && isKnown(tag), 'must be a language tag, such as de-DE')
    .optional()
    .describe("The browser's language, and `Accept-Language`"),
  timezone: filledText
    .refine((name) => /^[A-Z]/.test(name) && isKnown(undefined, name), 'must be a time zone, such as Europe/Berlin')
    .optional()
    .describe("The browser's time zone"),
  location: z
    .strictObject({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) })
    .optional()
    .describe('What the Geolocation API answers'),
});

export type RegionSettings = z.output<typeof region>;

export const regions = z
  .record(z.string().regex(/^\w[\w .-]*$/), region, {
    error: ({ code }) => (code === 'invalid_key' ? 'must be named with letters, digits, "-" and "_"' : undefined),
  })
  .default({})
  .describe('Places for `Use region "name"`. See [Regions](regions.md)');
