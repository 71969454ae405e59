import * as z from 'zod';
import { duration, filledText } from './values.ts';

const isPlainAddress = (text: string) => /^https?:\/\/[^@$]+$/.test(text) && URL.canParse(text);

export const mobile = z.strictObject({
  server: filledText
    .refine(isPlainAddress, 'must be an address such as http://127.0.0.1:4723, with no login or placeholder')
    .describe('An Appium server. With it, steps drive [a native app](mobile.md) and not a browser'),
  capabilities: z
    .record(z.string(), z.unknown(), { error: 'is needed: give at least platformName and appium:automationName' })
    .describe('The capabilities of each session'),
  timeout: duration.prefault('2m').describe('How long the server may take over one command, or to start a session'),
});

export type MobileSettings = z.output<typeof mobile>;
