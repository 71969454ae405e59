import * as z from 'zod';
import { duration, filledText, variables } from './values.ts';

const service = z.strictObject({
  start: filledText.describe('Starts the service and keeps running'),
  ready: z
    .union([filledText.regex(/^(\/|https?:\/\/|\$\{)/), z.strictObject({ log: filledText })], {
      error: 'must be a path such as /health, or "log:" with text that the service prints',
    })
    .optional()
    .describe('A path that answers below 400, or `log:` with text that it prints. Without it, its port must be open'),
  port: z
    .int()
    .min(1)
    .max(65_535)
    .optional()
    .describe('For one that must have a fixed port. It is a free one otherwise'),
  timeout: duration.prefault('60s').describe('How long it may take to become ready'),
  env: variables.describe('Variables for it, on top of `app.env`'),
});

export type ServiceSettings = z.output<typeof service>;

function nameMistake(name: string): string | false {
  return /^(smtp|secrets)$/.test(name)
    ? `is taken, since \${${name}.…} has a meaning already. Choose another name`
    : !/^[a-z][a-z\d_-]*$/.test(name) && 'must be named in lower case, such as "api" or "mail-2"';
}

export const stubs = z
  .array(
    z.string().superRefine((name, context) => {
      const message = nameMistake(name);
      if (message) context.addIssue({ code: 'custom', message });
    }),
  )
  .default([])
  .describe('Outside services that [steps answer for](steps.md#stubs). `app.env` gets each as `${name.url}`');

export const services = z
  .record(z.string(), service)
  .superRefine((all, context) => {
    for (const name of Object.keys(all)) {
      const message = nameMistake(name);
      if (message) context.addIssue({ code: 'custom', path: [name], message });
    }
  })
  .default({})
  .describe('What starts before the app, by name. See [Services](#services)');
