import * as z from 'zod';
import { duration, filledText, variables } from './values.ts';

const suite = z.strictObject({
  name: filledText
    .regex(/^[^#\n]+$/, 'must be one line, with no #')
    .describe('What reports and `--only` call the suite'),
  run: filledText.describe('Runs the tests. If it or `env` has `${url}`, the app is started for it'),
  report: filledText.describe('The JUnit XML that the command writes: a path, a folder or a glob'),
  env: variables.describe('Variables for the command'),
  timeout: duration.prefault('30m').describe('How long one run of the suite may take'),
});

export type SuiteSettings = z.output<typeof suite>;

export const suites = z
  .array(suite)
  .superRefine((all, context) => {
    for (const [index, { name }] of all.entries())
      if (all.findIndex((other) => other.name === name) < index)
        context.addIssue({ code: 'custom', path: [index, 'name'], message: 'is that of an earlier suite too' });
  })
  .default([]);
