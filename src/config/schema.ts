import * as z from 'zod';
import { auditIds, defaultAudits } from '../audits/audits.ts';
import { budgetsSchema } from '../core/budgets.ts';
import { deviceNames } from '../core/device.ts';
import { compare } from './compare.ts';
import { contract } from './contract.ts';
import { coverage } from './coverage.ts';
import { discovery } from './discovery.ts';
import { explain } from './explain.ts';
import { labels, triage, validate } from './issue-loop.ts';
import { memorySettings } from './memory.ts';
import { mobile } from './mobile.ts';
import { regions } from './regions.ts';
import { services, stubs } from './services.ts';
import { suites } from './suites.ts';
import { duration, filledText, oneOrMany, scalar, variables } from './values.ts';

const environmentName = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable');
const webAddress = filledText.regex(/^(https?:\/\/|\$\{)/, 'must start with http:// or https://');

const headers = variables.superRefine((all, context) => {
  for (const name of Object.keys(all)) {
    const message = /^(cookie|host|content-length)$/i.test(name)
      ? 'cannot be set here, since a browser sets it for each request'
      : !/^[\w!#$%&'*+.^`|~-]+$/.test(name) && 'is not the name of a header';
    if (message) context.addIssue({ code: 'custom', path: [name], message });
  }
});

const app = z.strictObject({
  setup: filledText.optional().describe('Runs once, before the first start'),
  'setup-env': variables.describe('Variables for `app.setup` alone, on top of `app.env`'),
  start: filledText.optional().describe('Starts the app and keeps running. Leave it out for an app that is already up'),
  reset: filledText
    .optional()
    .describe('Puts an app that proofgate did not start back to a known state, in place of each fresh start'),
  seed: filledText.optional().describe('Runs after each start, once the app is ready'),
  url: webAddress.optional().describe('Where the app answers; `http://127.0.0.1:${port}` for one that is started'),
  ready: filledText
    .optional()
    .describe('A path that answers below 400 once the app is ready. Without it, `/` must answer below 500'),
  timeout: duration
    .optional()
    .describe('How long the app may take to become ready: 60s, or 10s for one that is already up'),
  env: variables.describe('Variables for the app, for services and for commands'),
  headers: headers.describe('Headers for every request to the app, and to no other origin'),
});

const ignoreRule = z
  .strictObject({
    rule: filledText.optional().describe('An audit, or one of its checks such as `accessibility/color-contrast`'),
    id: filledText.optional().describe('The id of one finding'),
    route: filledText.optional().describe('Only on this path; `*` stands for any text'),
    element: filledText.optional().describe('Only elements whose selector contains this text'),
    reason: z
      .string({ error: 'is needed: say why this may be ignored' })
      .trim()
      .min(1, 'is needed: say why this may be ignored')
      .describe('Why; the report shows it'),
  })
  .refine((rule) => rule.rule ?? rule.id, 'needs a "rule" or an "id"');

export const configSchema = z.strictObject({
  version: z
    .literal([1, 2], { error: 'must be 1 or 2; a later one needs a newer proofgate' })
    .default(1)
    .describe('Defaults that can fail a run change only with it'),
  app: app.prefault({}),
  services,
  stubs,
  database: filledText
    .regex(
      /^(sqlite:.|postgres(ql)?:\/\/|mysql:\/\/|\$\{)/,
      'must look like sqlite:path/app.db, postgres://user@host/name or mysql://user@host/name',
    )
    .optional()
    .describe('`sqlite:PATH` or a `postgres://` or `mysql://` URL, for `Query`'),
  inbox: filledText
    .regex(
      /^(builtin(:\d{1,5})?$|https?:\/\/|\$\{)/,
      'must be "builtin", "builtin:2525" for a fixed SMTP port, or the URL of a Mailpit',
    )
    .default('builtin')
    .describe('`builtin`, `builtin:2525` to fix the SMTP port for an app that is already up, or the URL of a Mailpit'),
  specs: oneOrMany.default([]).describe('Paths or globs of the specs to run when none is named'),
  suites,
  journeys: filledText.optional().describe('The folder of journeys; `qa/journeys` if it exists'),
  fixtures: filledText
    .default('qa/fixtures')
    .describe('The folder of files to upload, and the only one open to steps from outside the repository'),
  precondition: filledText.optional().describe('A journey that must pass on each start before anything is judged'),
  vars: z.record(z.string(), scalar).default({}).describe('Variables for steps'),
  secrets: z
    .array(environmentName)
    .default([])
    .describe('Environment variables that steps read as `${secrets.NAME}`, and that no output shows'),
  commands: z.record(z.string(), filledText).default({}).describe('Commands for `Run "name"`. They get `app.env`'),
  'inbox-starttls': z
    .boolean()
    .default(false)
    .describe(
      'Whether the built-in inbox offers STARTTLS from the start, and not only once a sender has insisted on it',
    ),
  'long-polls': z
    .array(z.string().startsWith('/', 'must be a path, such as /events/*'))
    .default([])
    .describe('Paths that the app holds open until it has news, which no step waits for. `*` stands for any text'),
  routes: z
    .array(z.string().startsWith('/', 'must be a path, such as /rooms/:name'))
    .default([])
    .describe(
      'Patterns such as `/rooms/:name`, for pages that are one whatever record they show. The first that fits counts',
    ),
  origins: z.array(webAddress).default([]).describe('Other origins that steps may open or call'),
  regions,
  external: z
    .array(
      z.strictObject({
        name: filledText.describe('The service'),
        log: filledText.describe('Text in the log. A scenario that fails while the app logs it is blocked'),
      }),
    )
    .default([]),
  browser: z
    .strictObject({
      path: filledText.optional().describe('Chrome or Chromium, where it is not on PATH'),
      args: z.array(z.string()).default([]).describe('More arguments for it'),
      'test-id': z
        .string()
        .regex(/^[a-z][\w-]*$/i, 'must be the name of an attribute, such as data-cy')
        .default('data-testid')
        .describe('The attribute that `testid` reads'),
    })
    .prefault({}),
  mobile: mobile.optional(),
  'step-timeout': duration.prefault('5s').describe('How long a step waits, unless it says `within`'),
  'command-timeout': duration.prefault('2m').describe('The same for `Run`, `app.seed` and `app.reset`'),
  'run-timeout': duration
    .prefault('5.5h')
    .describe('How long a run may take. It then ends as `blocked`, with the evidence so far'),
  'quiet-period': duration
    .prefault('500ms')
    .describe('How long nothing must happen before an absence, a count or an upper bound is believed'),
  workers: z
    .union([z.int().min(1).max(64), z.literal('auto')], { error: 'must be a whole number from 1 to 64, or "auto"' })
    .default(1)
    .describe(
      'How many scenarios run at once. `auto` is [one for each core, each with an app of its own](speed.md#a-faster-run)',
    ),
  isolation: z
    .enum(['run', 'scenario'])
    .default('run')
    .describe('`scenario` starts the app afresh, or resets it, for each'),
  budgets: budgetsSchema
    .default({})
    .describe(
      'Limits for every page load and API call: `response time`, `load time`, `TTFB`, `FCP`, `LCP`, `CLS`, `INP`',
    ),
  evidence: z
    .strictObject({
      video: z.boolean().default(true).describe('Whether browser scenarios are filmed'),
      viewports: z
        .array(z.enum(deviceNames))
        .default([...deviceNames])
        .describe('The widths that each page is pictured at; `[]` for no unasked screenshots'),
    })
    .prefault({}),
  audits: z
    .array(z.enum(auditIds))
    .default(defaultAudits(1))
    .describe('The audits that run on every page. Under `version: 2`, all of them'),
  ignore: z.array(ignoreRule).default([]),
  compare,
  coverage,
  explain,
  ...memorySettings,
  contract: contract.prefault({}),
  discovery: discovery.prefault({}),
  allow: z
    .array(filledText)
    .default([])
    .describe('Env files and inherited variables, by name, that the app may start with although they look live'),
  model: z
    .strictObject({
      name: filledText.default('claude-opus-5-6').describe('The model that compiles prose and reproduces bugs'),
      'max-turns': z.int().min(1).default(25).describe('Calls to the model for one scenario'),
      'max-tokens': z.int().min(1).default(10_000_000).describe('Tokens for one run, cached ones included'),
      timeout: duration.prefault('1h').describe('Time spent waiting for the model in one run'),
      guidance: filledText
        .optional()
        .describe("A markdown file that is added to the model's instructions; `qa/planning.md` if it exists"),
      review: z.boolean().default(false).describe('Whether the model looks over the screenshots of each run'),
    })
    .prefault({}),
  triage: triage.prefault({}),
  validate: validate.prefault({}),
  labels: labels.prefault({}),
  lighthouse: z
    .strictObject({ runs: z.int().min(1).max(9).default(3).describe('How many runs a score is the median of') })
    .prefault({}),
});

export type Settings = z.output<typeof configSchema>;

/** For editors. */
export function jsonSchema(): object {
  return z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
}
