import * as z from 'zod';
import { duration } from './values.ts';

export const explain = z
  .strictObject({
    budget: duration.prefault('5m').describe('How long the search for the [cause of a failure](explain.md) may take'),
    action: z.boolean().default(true).describe('Whether the action searches when a pull request fails'),
  })
  .prefault({});
