import {
  labels,
  triage,
  validate
} from "./config-issue-loop.js";
import {
  compare,
  defaultComparison
} from "./config-compare.js";
import {
  duration,
  filledText,
  oneOrMany,
  scalar,
  variables
} from "./config-values.js";
import {
  auditIds,
  defaultAudits
} from "./page-sweep-survey.js";
import {
  parseProxy
} from "./config-app-config.js";
import {
  budgetsSchema,
  parseYaml
} from "./core-text-yaml-document.js";
import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
import {
  deviceNames
} from "./core-device.js";
import {
  InputError
} from "./core-errors.js";
import {
  parseDuration
} from "./core-text-duration.js";

// src/config/load.ts
import fs from "node:fs";
import path from "node:path";

// src/config/schema.ts
import * as z10 from "./vendor/zod.js";

// src/config/contract.ts
import * as z from "./vendor/zod.js";
var paths = (meaning) => z.array(filledText).default([]).describe(meaning);
var contract = z.strictObject({
  attempts: z.int().min(1).default(3).describe("How often `contract green` may fail before a person must look"),
  product: paths("Folders or globs that hooks treat as product; by default all but docs, tests and this file"),
  lock: paths("More files that `contract red` locks, such as helpers of the tests"),
  unlock: paths("Files that it must not lock, although a command names them"),
  "require-spec": paths("A pull request that touches one of these folders or globs must change or link a spec")
});

// src/config/coverage.ts
import * as z2 from "./vendor/zod.js";
var coverage = z2.strictObject({
  measure: z2.boolean().default(true).describe("Whether `--base` lists the changed lines that [nothing executed](coverage.md)"),
  required: z2.boolean().default(false).describe("Whether such a line fails the run"),
  collect: filledText.optional().describe("A command that writes the reports, once the app has stopped"),
  reports: oneOrMany.default([]).describe("Paths or globs of LCOV, Cobertura or Go reports from other runtimes"),
  exclude: oneOrMany.default([]).describe("Paths or globs of files that are not product code")
}).prefault({});

// src/config/discovery.ts
import * as z3 from "./vendor/zod.js";
var discovery = z3.strictObject({
  seed: z3.union([filledText, z3.int()]).transform(String).prefault("1").describe("Chooses the variations, where not all fit"),
  variations: z3.int().min(0).default(40).describe("The most variations of one journey"),
  "model-variations": z3.int().min(0).default(5).describe("How many more a model may add to each, given a key"),
  "max-issues": z3.int().min(0).default(5).describe("The most issues that one run files")
});

// src/config/explain.ts
import * as z4 from "./vendor/zod.js";
var explain = z4.strictObject({
  budget: duration.prefault("5m").describe("How long the search for the [cause of a failure](explain.md) may take"),
  action: z4.boolean().default(true).describe("Whether the action searches when a pull request fails")
}).prefault({});

// src/config/memory.ts
import * as z5 from "./vendor/zod.js";
var advice = "must be a duration with its unit, such as 12h or 7d";
var memorySettings = {
  state: z5.strictObject({
    "max-age": z5.string({ error: advice }).refine((text) => parseDuration(text), advice).default("7d").describe("After this long, `gate` calls the last run stale"),
    adopt: filledText.optional().describe("The hash of the last run of a state that is to be taken on, although the key did not sign it")
  }).prefault({}),
  quarantine: z5.strictObject({
    days: z5.number().positive().max(90).default(14).describe("How long a confirmed flake is out of the verdict"),
    runs: z5.int().min(3).max(20).default(5).describe("How many runs measure a flake")
  }).prefault({}),
  stale: z5.array(
    z5.strictObject({
      scenario: filledText.describe(
        "A failing scenario whose expectation is out of date, as `VS-1` or `spec.md#VS-1`; or the whole name of a test"
      ),
      citation: filledText.describe(
        "What shows that the change was meant: a commit, a line as `CHANGELOG.md:12`, or a requirement id"
      )
    })
  ).default([])
};

// src/config/mobile.ts
import * as z6 from "./vendor/zod.js";
var isPlainAddress = (text) => /^https?:\/\/[^@$]+$/.test(text) && URL.canParse(text);
var mobile = z6.strictObject({
  server: filledText.refine(isPlainAddress, "must be an address such as http://127.0.0.1:4723, with no login or placeholder").describe("An Appium server. With it, steps drive [a native app](mobile.md) and not a browser"),
  capabilities: z6.record(z6.string(), z6.unknown(), { error: "is needed: give at least platformName and appium:automationName" }).describe("The capabilities of each session"),
  timeout: duration.prefault("2m").describe("How long the server may take over one command, or to start a session")
});

// src/config/regions.ts
import * as z7 from "./vendor/zod.js";
var proxyForm = "must look like http://user:${secrets.NAME}@host:port or socks5://host:port";
function isProxyTemplate(template) {
  return /^\$\{[^}]+\}$/.test(template) || parseProxy(template.replace(/\$\{[^}]+\}/g, "1")) !== void 0;
}
function isKnown(locale, timeZone) {
  try {
    return new Intl.DateTimeFormat(locale, { timeZone }).resolvedOptions() !== void 0;
  } catch {
    return false;
  }
}
var region = z7.strictObject({
  proxy: filledText.refine(isProxyTemplate, proxyForm).optional().describe("An `http`, `https` or `socks5` address"),
  up: filledText.optional().describe("Brings a VPN up, and exits once it is"),
  down: filledText.optional().describe("Takes the VPN down"),
  locale: filledText.refine((tag) => /^[a-z]{2,3}(-|$)/.test(tag) && isKnown(tag), "must be a language tag, such as de-DE").optional().describe("The browser's language, and `Accept-Language`"),
  timezone: filledText.refine((name) => /^[A-Z]/.test(name) && isKnown(void 0, name), "must be a time zone, such as Europe/Berlin").optional().describe("The browser's time zone"),
  location: z7.strictObject({ latitude: z7.number().min(-90).max(90), longitude: z7.number().min(-180).max(180) }).optional().describe("What the Geolocation API answers")
});
var regions = z7.record(z7.string().regex(/^\w[\w .-]*$/), region, {
  error: ({ code }) => code === "invalid_key" ? 'must be named with letters, digits, "-" and "_"' : void 0
}).default({}).describe('Places for `Use region "name"`. See [Regions](regions.md)');

// src/config/services.ts
import * as z8 from "./vendor/zod.js";
var service = z8.strictObject({
  start: filledText.describe("Starts the service and keeps running"),
  ready: z8.union([filledText.regex(/^(\/|https?:\/\/|\$\{)/), z8.strictObject({ log: filledText })], {
    error: 'must be a path such as /health, or "log:" with text that the service prints'
  }).optional().describe("A path that answers below 400, or `log:` with text that it prints. Without it, its port must be open"),
  port: z8.int().min(1).max(65535).optional().describe("For one that must have a fixed port. It is a free one otherwise"),
  timeout: duration.prefault("60s").describe("How long it may take to become ready"),
  env: variables.describe("Variables for it, on top of `app.env`")
});
function nameMistake(name) {
  return /^(smtp|secrets)$/.test(name) ? `is taken, since \${${name}.\u2026} has a meaning already. Choose another name` : !/^[a-z][a-z\d_-]*$/.test(name) && 'must be named in lower case, such as "api" or "mail-2"';
}
var stubs = z8.array(
  z8.string().superRefine((name, context) => {
    const message = nameMistake(name);
    if (message) context.addIssue({ code: "custom", message });
  })
).default([]).describe("Outside services that [steps answer for](steps.md#stubs). `app.env` gets each as `${name.url}`");
var services = z8.record(z8.string(), service).superRefine((all, context) => {
  for (const name of Object.keys(all)) {
    const message = nameMistake(name);
    if (message) context.addIssue({ code: "custom", path: [name], message });
  }
}).default({}).describe("What starts before the app, by name. See [Services](#services)");

// src/config/suites.ts
import * as z9 from "./vendor/zod.js";
var suite = z9.strictObject({
  name: filledText.regex(/^[^#\n]+$/, "must be one line, with no #").describe("What reports and `--only` call the suite"),
  run: filledText.describe("Runs the tests. If it or `env` has `${url}`, the app is started for it"),
  report: filledText.describe("The JUnit XML that the command writes: a path, a folder or a glob"),
  env: variables.describe("Variables for the command"),
  timeout: duration.prefault("30m").describe("How long one run of the suite may take")
});
var suites = z9.array(suite).superRefine((all, context) => {
  for (const [index, { name }] of all.entries())
    if (all.findIndex((other) => other.name === name) < index)
      context.addIssue({ code: "custom", path: [index, "name"], message: "is that of an earlier suite too" });
}).default([]);

// src/config/schema.ts
var environmentName = z10.string().regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable");
var webAddress = filledText.regex(/^(https?:\/\/|\$\{)/, "must start with http:// or https://");
var headers = variables.superRefine((all, context) => {
  for (const name of Object.keys(all)) {
    const message = /^(cookie|host|content-length)$/i.test(name) ? "cannot be set here, since a browser sets it for each request" : !/^[\w!#$%&'*+.^`|~-]+$/.test(name) && "is not the name of a header";
    if (message) context.addIssue({ code: "custom", path: [name], message });
  }
});
var app = z10.strictObject({
  setup: filledText.optional().describe("Runs once, before the first start"),
  "setup-env": variables.describe("Variables for `app.setup` alone, on top of `app.env`"),
  start: filledText.optional().describe("Starts the app and keeps running. Leave it out for an app that is already up"),
  reset: filledText.optional().describe("Puts an app that proofgate did not start back to a known state, in place of each fresh start"),
  seed: filledText.optional().describe("Runs after each start, once the app is ready"),
  url: webAddress.optional().describe("Where the app answers; `http://127.0.0.1:${port}` for one that is started"),
  ready: filledText.optional().describe("A path that answers below 400 once the app is ready. Without it, `/` must answer below 500"),
  timeout: duration.optional().describe("How long the app may take to become ready: 60s, or 10s for one that is already up"),
  env: variables.describe("Variables for the app, for services and for commands"),
  headers: headers.describe("Headers for every request to the app, and to no other origin")
});
var ignoreRule = z10.strictObject({
  rule: filledText.optional().describe("An audit, or one of its checks such as `accessibility/color-contrast`"),
  id: filledText.optional().describe("The id of one finding"),
  route: filledText.optional().describe("Only on this path; `*` stands for any text"),
  element: filledText.optional().describe("Only elements whose selector contains this text"),
  reason: z10.string({ error: "is needed: say why this may be ignored" }).trim().min(1, "is needed: say why this may be ignored").describe("Why; the report shows it")
}).refine((rule) => rule.rule ?? rule.id, 'needs a "rule" or an "id"');
var configSchema = z10.strictObject({
  version: z10.literal([1, 2], { error: "must be 1 or 2; a later one needs a newer proofgate" }).default(1).describe("Defaults that can fail a run change only with it"),
  app: app.prefault({}),
  services,
  stubs,
  database: filledText.regex(
    /^(sqlite:.|postgres(ql)?:\/\/|mysql:\/\/|\$\{)/,
    "must look like sqlite:path/app.db, postgres://user@host/name or mysql://user@host/name"
  ).optional().describe("`sqlite:PATH` or a `postgres://` or `mysql://` URL, for `Query`"),
  inbox: filledText.regex(
    /^(builtin(:\d{1,5})?$|https?:\/\/|\$\{)/,
    'must be "builtin", "builtin:2525" for a fixed SMTP port, or the URL of a Mailpit'
  ).default("builtin").describe("`builtin`, `builtin:2525` to fix the SMTP port for an app that is already up, or the URL of a Mailpit"),
  specs: oneOrMany.default([]).describe("Paths or globs of the specs to run when none is named"),
  suites,
  journeys: filledText.optional().describe("The folder of journeys; `qa/journeys` if it exists"),
  fixtures: filledText.default("qa/fixtures").describe("The folder of files to upload, and the only one open to steps from outside the repository"),
  precondition: filledText.optional().describe("A journey that must pass on each start before anything is judged"),
  vars: z10.record(z10.string(), scalar).default({}).describe("Variables for steps"),
  secrets: z10.array(environmentName).default([]).describe("Environment variables that steps read as `${secrets.NAME}`, and that no output shows"),
  commands: z10.record(z10.string(), filledText).default({}).describe('Commands for `Run "name"`. They get `app.env`'),
  "inbox-starttls": z10.boolean().default(false).describe(
    "Whether the built-in inbox offers STARTTLS from the start, and not only once a sender has insisted on it"
  ),
  "long-polls": z10.array(z10.string().startsWith("/", "must be a path, such as /events/*")).default([]).describe("Paths that the app holds open until it has news, which no step waits for. `*` stands for any text"),
  routes: z10.array(z10.string().startsWith("/", "must be a path, such as /rooms/:name")).default([]).describe(
    "Patterns such as `/rooms/:name`, for pages that are one whatever record they show. The first that fits counts"
  ),
  origins: z10.array(webAddress).default([]).describe("Other origins that steps may open or call"),
  regions,
  external: z10.array(
    z10.strictObject({
      name: filledText.describe("The service"),
      log: filledText.describe("Text in the log. A scenario that fails while the app logs it is blocked")
    })
  ).default([]),
  browser: z10.strictObject({
    path: filledText.optional().describe("Chrome or Chromium, where it is not on PATH"),
    args: z10.array(z10.string()).default([]).describe("More arguments for it"),
    "test-id": z10.string().regex(/^[a-z][\w-]*$/i, "must be the name of an attribute, such as data-cy").default("data-testid").describe("The attribute that `testid` reads")
  }).prefault({}),
  mobile: mobile.optional(),
  "step-timeout": duration.prefault("5s").describe("How long a step waits, unless it says `within`"),
  "command-timeout": duration.prefault("2m").describe("The same for `Run`, `app.seed` and `app.reset`"),
  "run-timeout": duration.prefault("5.5h").describe("How long a run may take. It then ends as `blocked`, with the evidence so far"),
  "quiet-period": duration.prefault("500ms").describe("How long nothing must happen before an absence, a count or an upper bound is believed"),
  workers: z10.union([z10.int().min(1).max(64), z10.literal("auto")], { error: 'must be a whole number from 1 to 64, or "auto"' }).default(1).describe(
    "How many scenarios run at once. `auto` is [one for each core, each with an app of its own](speed.md#a-faster-run)"
  ),
  isolation: z10.enum(["run", "scenario"]).default("run").describe("`scenario` starts the app afresh, or resets it, for each"),
  budgets: budgetsSchema.default({}).describe(
    "Limits for every page load and API call: `response time`, `load time`, `TTFB`, `FCP`, `LCP`, `CLS`, `INP`"
  ),
  evidence: z10.strictObject({
    video: z10.boolean().default(true).describe("Whether browser scenarios are filmed"),
    viewports: z10.array(z10.enum(deviceNames)).default([...deviceNames]).describe("The widths that each page is pictured at; `[]` for no unasked screenshots")
  }).prefault({}),
  audits: z10.array(z10.enum(auditIds)).default(defaultAudits(1)).describe("The audits that run on every page. Under `version: 2`, all of them"),
  ignore: z10.array(ignoreRule).default([]),
  compare,
  coverage,
  explain,
  ...memorySettings,
  contract: contract.prefault({}),
  discovery: discovery.prefault({}),
  allow: z10.array(filledText).default([]).describe("Env files and inherited variables, by name, that the app may start with although they look live"),
  model: z10.strictObject({
    name: filledText.default("claude-opus-5-6").describe("The model that compiles prose and reproduces bugs"),
    "max-turns": z10.int().min(1).default(25).describe("Calls to the model for one scenario"),
    "max-tokens": z10.int().min(1).default(1e7).describe("Tokens for one run, cached ones included"),
    timeout: duration.prefault("1h").describe("Time spent waiting for the model in one run"),
    guidance: filledText.optional().describe("A markdown file that is added to the model's instructions; `qa/planning.md` if it exists"),
    review: z10.boolean().default(false).describe("Whether the model looks over the screenshots of each run")
  }).prefault({}),
  triage: triage.prefault({}),
  validate: validate.prefault({}),
  labels: labels.prefault({}),
  lighthouse: z10.strictObject({ runs: z10.int().min(1).max(9).default(3).describe("How many runs a score is the median of") }).prefault({})
});

// src/config/load.ts
var defaultFile = "proofgate.yml";
function loadConfig(file) {
  const absolute = path.resolve(file ?? defaultFile);
  const about = { file: displayPath(absolute), root: path.dirname(absolute) };
  if (file === void 0 && !fs.existsSync(absolute)) {
    return { ...configSchema.parse({}), ...about, exists: false, locate: () => ({ file: about.file }) };
  }
  const document = parseYaml(readTextFile(absolute, "config"), about.file);
  const settings = document.read(configSchema);
  const config = { ...settings, ...about, exists: true, locate: (...key) => document.locate(key) };
  if (!Object.hasOwn(document.data ?? {}, "audits")) config.audits = defaultAudits(config.version);
  if (!Object.hasOwn(document.data ?? {}, "compare") && config.version >= 2) config.compare = defaultComparison;
  if (config.mobile) Object.assign(config, { audits: [], workers: 1 });
  const { start, url } = config.app;
  if (!start && url?.includes("${port}")) {
    throw InputError.at(
      config.locate("app", "url"),
      '"app.url" has ${port}, but nothing starts an app on it. Add "app.start", or give the real port.'
    );
  }
  if (!start && url && Object.keys(config.services).length > 0) {
    throw InputError.at(
      config.locate("services"),
      '"services" start with the app, but nothing starts the app. Add "app.start", or start them yourself.'
    );
  }
  return config;
}
function withoutEvidence(config) {
  return {
    ...config,
    audits: [],
    evidence: { video: false, viewports: [] },
    model: { ...config.model, review: false }
  };
}

export {
  configSchema,
  loadConfig,
  withoutEvidence
};
