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
  timeout: duration.prefault('60s').describe('How long it may take to become ready'),
  env: variables.describe('Variables for it, on top of `app.env`'),
});

export type ServiceSettings = z.output<typeof service>;

export const services = z
  .record(z.string(), service)
  .superRefine((all, context) => {
    for (const name of Object.keys(all)) {
      const message = /^(smtp|secrets)$/.test(name)
        ? `is taken, since \${${name}.…} has a meaning already. Choose another name`
        : !/^[a-z][a-z\d_-]*$/.test(name) && 'must be named in lower case, such as "api" or "mail-2"';
      if (message) context.addIssue({ code: 'custom', path: [name], message });
    }
  })
  .default({})
  .describe('What starts before the app, by name. See [Services](#services)');
