import * as z from 'zod';
import { parseDuration } from './text/duration.ts';

const notDuration = 'must be a duration with its unit, such as 500ms';
const milliseconds = z
  .string({ error: notDuration })
  .refine((text) => parseDuration(text) !== undefined, notDuration)
  .transform((text) => parseDuration(text) ?? 0)
  .optional();

/** Both the config and a spec's front matter set budgets. */
export const budgetsSchema = z.strictObject({
  'response time': milliseconds,
  'load time': milliseconds,
  TTFB: milliseconds,
  FCP: milliseconds,
  LCP: milliseconds,
  INP: milliseconds,
  CLS: z.number().min(0).optional(),
});

export type Budgets = z.output<typeof budgetsSchema>;

/** How long a call or a page took, or how far it shifted. */
export interface Timing {
  what: string;
  value: number;
}
