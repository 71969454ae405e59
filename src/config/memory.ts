import * as z from 'zod';
import { parseDuration } from '../core/text/duration.ts';
import { filledText } from './values.ts';

const advice = 'must be a duration with its unit, such as 12h or 7d';

export const memorySettings = {
  state: z
    .strictObject({
      'max-age': z
        .string({ error: advice })
        .refine((text) => parseDuration(text), advice)
        .default('7d')
        .describe('After this long, `gate` calls the last run stale'),
      adopt: filledText
        .optional()
        .describe('The hash of the last run of a state that is to be taken on, although the key did not sign it'),
    })
    .prefault({}),
  quarantine: z
    .strictObject({
      days: z.number().positive().max(90).default(14).describe('How long a confirmed flake is out of the verdict'),
      runs: z.int().min(3).max(20).default(5).describe('How many runs measure a flake'),
    })
    .prefault({}),
  stale: z
    .array(
      z.strictObject({
        scenario: filledText.describe(
          'A failing scenario whose expectation is out of date, as `VS-1` or `spec.md#VS-1`; or the whole name of a test',
        ),
        citation: filledText.describe(
          'What shows that the change was meant: a commit, a line as `CHANGELOG.md:12`, or a requirement id',
        ),
      }),
    )
    .default([]),
};
