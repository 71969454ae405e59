import * as z from 'zod';
import { filledText, oneOrMany } from './values.ts';

export const coverage = z
  .strictObject({
    measure: z
      .boolean()
      .default(true)
      .describe('Whether `--base` lists the changed lines that [nothing executed](coverage.md)'),
    required: z.boolean().default(false).describe('Whether such a line fails the run'),
    collect: filledText.optional().describe('A command that writes the reports, once the app has stopped'),
    reports: oneOrMany.default([]).describe('Paths or globs of LCOV, Cobertura or Go reports from other runtimes'),
    exclude: oneOrMany.default([]).describe('Paths or globs of files that are not product code'),
  })
  .prefault({});
