import {
  budgetsSchema,
  didYouMean,
  holdsScenarios,
  isWrittenInSteps,
  lintSpec,
  lintSteps,
  parseYaml,
  readOutline,
  readSpec,
  readStepLists,
  secretName,
  stepsOf
} from "./spec-lint.js";
import {
  fillShell
} from "./steps-shell.js";
import {
  displayPath,
  fillText,
  readTextFile,
  references
} from "./core-pattern-match.js";
import {
  auditRules
} from "./core-page.js";
import {
  deviceNames
} from "./core-device.js";
import {
  parseDuration
} from "./core-duration.js";
import {
  BlockedError,
  InputError,
  formatProblem
} from "./core-errors.js";

// src/config/load.ts
import fs from "node:fs";
import path from "node:path";

// src/config/schema.ts
import * as z3 from "./vendor/zod.js";

// src/config/issue-loop.ts
import * as z2 from "./vendor/zod.js";

// src/config/values.ts
import * as z from "./vendor/zod.js";
var duration = z.string({ error: "must be a duration with its unit, such as 500ms, 30s or 2m" }).refine((text) => (parseDuration(text) ?? 0) > 0, "must be a duration with its unit, such as 500ms, 30s or 2m").refine((text) => (parseDuration(text) ?? 0) <= 864e5, "must be at most a day").transform((text) => parseDuration(text) ?? 0);
var filledText = z.string().trim().min(1, "must not be empty");

// src/config/issue-loop.ts
var label = (name, meaning) => filledText.max(50, "must be at most 50 characters, as GitHub requires").default(name).describe(meaning);
var labels = z2.strictObject({
  bug: label("bug", "Something does not work as it should. It starts validation"),
  feature: label("feature", "A request for something new"),
  chore: label("chore", "Upkeep that users do not see"),
  docs: label("docs", "A change to the documentation"),
  question: label("question", "A question"),
  duplicate: label("duplicate", "Another open issue says the same"),
  "needs-info": label("needs-info", "There is too little to go on"),
  "out-of-scope": label("out-of-scope", "The repository's rules leave it out"),
  "bug-confirmed": label("bug-confirmed", "A generated test fails on a live build"),
  "cannot-reproduce": label("cannot-reproduce", "The reported steps ran, and the app behaved"),
  "needs-manual-test": label("needs-manual-test", "A person has to try it"),
  "environment-problem": label("environment-problem", "The app could not be started to try it"),
  "awaiting-approval": label("awaiting-approval", "A maintainer has to approve the text before it is tried")
});
var triage = z2.strictObject({
  model: filledText.default("claude-haiku-5-5").describe("The model that sorts issues"),
  rules: filledText.optional().describe("A markdown file that says what is out of scope; `qa/triage.md` if it exists"),
  close: z2.boolean().default(true).describe("Whether an issue that a rule leaves out is closed")
});
var validate = z2.strictObject({
  tests: filledText.default("qa/regressions").describe("The folder for regression tests and their specs. `verify` runs these specs with those under `specs`"),
  standards: filledText.optional().describe("A markdown file on how this repository writes tests; `qa/testing.md` if it exists"),
  close: z2.boolean().default(true).describe("Whether an issue that cannot be reproduced is closed"),
  trusted: z2.array(filledText).default([]).describe("Logins whose issues need no approval, beside those who can write"),
  "max-turns": z2.int().min(1).default(50).describe("Calls to the model for one issue")
});

// src/config/schema.ts
var scalar = z3.union([z3.string(), z3.number(), z3.boolean()], { error: "must be text, a number, true or false" });
var oneOrMany = z3.union([filledText, z3.array(filledText)], { error: "must be a path or a list of paths" }).transform((value) => [value].flat());
var environmentName = z3.string().regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable");
var webAddress = filledText.regex(/^(https?:\/\/|\$\{)/, "must start with http:// or https://");
var app = z3.strictObject({
  setup: filledText.optional().describe("Runs once, before the first start"),
  start: filledText.optional().describe("Starts the app and keeps running. Leave it out for an app that is already up"),
  seed: filledText.optional().describe("Runs after each start, once the app is ready"),
  url: webAddress.optional().describe("Where the app answers; `http://127.0.0.1:${port}` for one that is started"),
  ready: filledText.optional().describe("A path that answers below 400 once the app is ready. Without it, `/` must answer below 500"),
  timeout: duration.optional().describe("How long the app may take to become ready: 60s, or 10s for one that is already up"),
  env: z3.record(z3.string(), scalar.transform(String)).default({}).describe("Variables for the app and for commands")
});
var ignoreRule = z3.strictObject({
  rule: filledText.optional().describe("An audit, or one of its checks such as `accessibility/color-contrast`"),
  id: filledText.optional().describe("The id of one finding"),
  route: filledText.optional().describe("Only on this path; `*` stands for any text"),
  element: filledText.optional().describe("Only elements whose selector contains this text"),
  reason: z3.string({ error: "is needed: say why this may be ignored" }).trim().min(1, "is needed: say why this may be ignored").describe("Why; the report shows it")
}).refine((rule) => rule.rule ?? rule.id, 'needs a "rule" or an "id"');
var configSchema = z3.strictObject({
  version: z3.literal(1, { error: "must be 1; a later one needs a newer proofgate" }).default(1).describe("Defaults that can fail a run change only with it"),
  app: app.prefault({}),
  database: filledText.regex(
    /^(sqlite:.|postgres(ql)?:\/\/|mysql:\/\/|\$\{)/,
    "must look like sqlite:path/app.db or postgres://user@host/name"
  ).optional().describe("`sqlite:PATH` or a `postgres://` URL, for `Query`"),
  inbox: filledText.regex(/^(builtin(:\d{1,5})?$|https?:\/\/)/, 'must be "builtin", or "builtin:2525" for a fixed SMTP port').default("builtin").describe("`builtin`, or `builtin:2525` to fix the SMTP port for an app that is already up"),
  specs: oneOrMany.default([]).describe("Paths or globs of the specs to run when none is named"),
  journeys: filledText.optional().describe("The folder of journeys; `qa/journeys` if it exists"),
  fixtures: filledText.default("qa/fixtures").describe("The folder of files to upload, and the only one open to steps from outside the repository"),
  precondition: filledText.optional().describe("A journey that must pass on each start before anything is judged"),
  vars: z3.record(z3.string(), scalar).default({}).describe("Variables for steps"),
  secrets: z3.array(environmentName).default([]).describe("Environment variables that steps read as `${secrets.NAME}`, and that no output shows"),
  commands: z3.record(z3.string(), filledText).default({}).describe('Commands for `Run "name"`. They get `app.env`'),
  origins: z3.array(webAddress).default([]).describe("Other origins that steps may open or call"),
  external: z3.array(
    z3.strictObject({
      name: filledText.describe("The service"),
      log: filledText.describe("Text in the log. A scenario that fails while the app logs it is blocked")
    })
  ).default([]),
  browser: z3.strictObject({
    path: filledText.optional().describe("Chrome or Chromium, where it is not on PATH"),
    args: z3.array(z3.string()).default([]).describe("More arguments for it")
  }).prefault({}),
  "step-timeout": duration.prefault("5s").describe("How long a step waits, unless it says `within`"),
  "command-timeout": duration.prefault("2m").describe("The same for `Run` and `app.seed`"),
  "quiet-period": duration.prefault("500ms").describe("How long nothing must happen before an absence, a count or an upper bound is believed"),
  workers: z3.int().min(1).max(64).default(1).describe("How many scenarios run at once"),
  isolation: z3.enum(["run", "scenario"]).default("run").describe("`scenario` starts the app afresh for each"),
  budgets: budgetsSchema.default({}).describe(
    "Limits for every page load and API call: `response time`, `load time`, `TTFB`, `FCP`, `LCP`, `CLS`, `INP`"
  ),
  evidence: z3.strictObject({
    video: z3.boolean().default(true).describe("Whether browser scenarios are filmed"),
    viewports: z3.array(z3.enum(deviceNames)).default([...deviceNames]).describe("The widths that each page is pictured at; `[]` for no unasked screenshots")
  }).prefault({}),
  audits: z3.array(z3.enum(auditRules)).default([...auditRules]).describe("The audits that run on every page"),
  ignore: z3.array(ignoreRule).default([]),
  model: z3.strictObject({
    name: filledText.default("claude-opus-5-6").describe("The model that compiles prose and reproduces bugs"),
    "max-turns": z3.int().min(1).default(25).describe("Calls to the model for one scenario"),
    "max-tokens": z3.int().min(1).default(1e7).describe("Tokens for one run, cached ones included"),
    timeout: duration.prefault("1h").describe("Time spent waiting for the model in one run"),
    guidance: filledText.optional().describe("A markdown file that is added to the model's instructions; `qa/planning.md` if it exists"),
    review: z3.boolean().default(false).describe("Whether the model looks over the screenshots of each run")
  }).prefault({}),
  triage: triage.prefault({}),
  validate: validate.prefault({}),
  labels: labels.prefault({}),
  lighthouse: z3.strictObject({ runs: z3.int().min(1).max(9).default(3).describe("How many runs a score is the median of") }).prefault({})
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
  const { start, url } = config.app;
  if (!start && url?.includes("${port}")) {
    throw InputError.at(
      config.locate("app", "url"),
      '"app.url" has ${port}, but nothing starts an app on it. Add "app.start", or give the real port.'
    );
  }
  return config;
}

// src/app/placeholders.ts
var startNames = ["port", "smtp.port", "scratch", "url"];
var isForShell = (name, config) => !Object.hasOwn(config.vars, name) && !/^[a-z][\w.-]*$/.test(name);
function templates(config) {
  const one = (key, template, command = false) => typeof template === "string" ? [{ key, template, command }] : [];
  const each = (key, values, command = false) => Object.entries(values).flatMap(([name, value]) => one([...key, name], value, command));
  const { setup, start, seed, url, ready, env } = config.app;
  return [
    ...each(["app"], { setup, start, seed }, true),
    ...each(["commands"], config.commands, true),
    ...each(["app"], { url, ready }),
    ...each(["app", "env"], env),
    ...each(["vars"], config.vars),
    ...each(["origins"], config.origins),
    ...one(["database"], config.database)
  ];
}
function placeholderProblems(config, variables) {
  return templates(config).flatMap(({ key, template, command }) => {
    const usable = key[0] === "vars" ? startNames : key[1] === "url" && key.length === 2 ? ["port"] : [...startNames, ...variables];
    const known = [...usable, ...config.secrets.map((name) => `secrets.${name}`)];
    return references(template).filter(({ name }) => !known.includes(name) && !(command && isForShell(name, config))).map(({ name, source }) => {
      const otherwise = /^[A-Z]|^secrets\./.test(name) ? ' To read an environment variable, list it under "secrets" and write ${secrets.NAME}.' : ` This setting can use ${known.map((other) => `\${${other}}`).join(", ")}.`;
      return {
        ...config.locate(...key),
        severity: "error",
        message: `Unknown variable ${source}.${didYouMean(name, known) || otherwise}`
      };
    });
  });
}
function configMentions(config, name) {
  return templates(config).some(({ template }) => references(template).some((reference) => reference.name === name));
}
function appReceives(config, name) {
  const { setup, start, seed, env } = config.app;
  return [setup, start, seed, ...Object.values(env)].some(
    (template) => references(template ?? "").some((reference) => reference.name === name)
  );
}
var Placeholders = class {
  values;
  #config;
  #overrides;
  constructor(config, values, overrides) {
    this.#config = config;
    this.values = values;
    this.#overrides = overrides;
  }
  /** A variable of `--var` or `vars`, or a secret. */
  variable(name) {
    const secret = secretName(name);
    if (secret !== void 0)
      return this.#config.secrets.includes(secret) ? { json: this.#secret(secret), typed: false } : void 0;
    if (Object.hasOwn(this.#overrides, name)) return { json: this.#overrides[name] ?? "", typed: false };
    const value = Object.hasOwn(this.#config.vars, name) ? this.#config.vars[name] : void 0;
    if (value === void 0) return void 0;
    return { json: typeof value === "string" ? this.text(value) : String(value), typed: false };
  }
  text(template) {
    return fillText(template, this.#lookup);
  }
  /** A secret in the middle of a URL is its password, and may hold any character. */
  address(template) {
    const isWhole = template.startsWith("${");
    return fillText(template, (name) => {
      const value = this.#lookup(name);
      return secretName(name) && !isWhole ? { ...value, json: encodeURIComponent(String(value.json)) } : value;
    });
  }
  command(template) {
    return fillShell(template, this.#lookup, (name) => !isForShell(name, this.#config));
  }
  #lookup = (name) => {
    if (startNames.includes(name)) return { json: String(this.values[name]), typed: false };
    return this.variable(name) ?? { json: `\${${name}}`, typed: false };
  };
  #secret(name) {
    const value = process.env[name];
    if (value) return value;
    const place = this.#config.locate("secrets", this.#config.secrets.indexOf(name));
    throw new BlockedError(
      `The secret ${name} is not set. Export it; in a workflow, pass it under "env" (a fork gets no secrets).`,
      { place }
    );
  }
};

// src/spec/lookalikes.ts
function withLookalikesAsProse(spec, project) {
  const strict = isWrittenInSteps(spec.scenarios);
  const scenarios = spec.scenarios.map((scenario) => {
    if (strict && !scenario.derived) return scenario;
    const errors = lintSteps(stepsOf(scenario), project).filter(
      ({ severity, file }) => severity === "error" && file === spec.path
    );
    const byLine = new Map(errors.map((error) => [error.line, error]));
    const settle = (step) => {
      const error = byLine.get(step.line);
      if (!error || !step.instruction || step.instruction.kind === "follow") return step;
      const { text, block, file, line, column, origin } = step;
      return {
        text,
        block,
        file,
        line,
        column,
        origin,
        hint: { column: error.column ?? column, message: error.message }
      };
    };
    const { setup, main, cleanup } = scenario;
    return { ...scenario, setup: setup.map(settle), main: main.map(settle), cleanup: cleanup.map(settle) };
  });
  return { ...spec, scenarios };
}

// src/flows/spec-files.ts
import fs2 from "node:fs";
import path3 from "node:path";

// src/spec/journey.ts
import path2 from "node:path";
import * as z4 from "./vendor/zod.js";
var frontMatterSchema = z4.looseObject({ name: z4.string().min(1).optional(), description: z4.string().default("") });
var isAboutJourney = (section) => section.depth > 1 && /^(rules|notes?|never\b.*)$/i.test(section.title);
function defaultJourneyName(file) {
  return path2.basename(file, path2.extname(file));
}
function readJourney(markdown, file) {
  const { source, frontMatter, root } = readOutline(markdown);
  const { name, description } = parseYaml(frontMatter ?? "", file, 2).read(frontMatterSchema);
  const steps = stepsOf(readStepLists(root, (child) => !isAboutJourney(child), { file, source, origin: "repository" }));
  if (steps.length === 0) throw InputError.at({ file, line: 1 }, "The journey has no steps. Write them as a list.");
  return { name: name ?? defaultJourneyName(file), description, file, steps };
}

// src/flows/spec-files.ts
var isFolder = (file) => fs2.statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;
function glob(pattern, cwd) {
  const found = fs2.globSync(pattern, { cwd, exclude: (name) => path3.basename(name) === "node_modules" });
  return found.map((name) => path3.resolve(cwd, name)).filter((file) => !isFolder(file)).sort();
}
function isOurs(file) {
  if (!file.endsWith(".plan.md")) return /(^|[\\/])(proof-report|observations)\.md$/.test(file);
  const hasSpec = [".md", ".feature"].some((ending) => fs2.existsSync(file.replace(/\.plan\.md$/, ending)));
  return hasSpec || /^proofgate-plan:/m.test(fs2.readFileSync(file, "utf8"));
}
function expand(pattern, cwd, place) {
  const file = path3.resolve(cwd, pattern);
  const isGlob = /[*?[{]/.test(pattern) && !fs2.existsSync(file);
  if (!isGlob && !isFolder(file) && (fs2.existsSync(file) || !place)) return [file];
  const found = isFolder(file) ? glob("**/*.{md,feature}", file).filter((name) => holdsScenarios(readTextFile(name, "spec"))) : glob(pattern, cwd);
  const specs = found.filter((name) => !isOurs(name));
  if (specs.length > 0) return specs;
  throw InputError.at(
    place ?? { file: pattern },
    `No spec matches "${pattern}". Check the path${place ? ", which is relative to this file" : ""}.`
  );
}
function expandSpecFiles(patterns) {
  return [...new Set(patterns.flatMap((pattern) => expand(pattern, process.cwd())))];
}
function configuredSpecFiles(config) {
  return [
    ...new Set(config.specs.flatMap((pattern, index) => expand(pattern, config.root, config.locate("specs", index))))
  ];
}
function loadSpec(file) {
  return readSpec(readTextFile(file, "spec"), displayPath(file));
}
function loadJourneys(config) {
  const folder = path3.resolve(config.root, config.journeys ?? "qa/journeys");
  if (!isFolder(folder)) {
    if (config.journeys === void 0) return /* @__PURE__ */ new Map();
    throw InputError.at(
      config.locate("journeys"),
      `There is no folder ${displayPath(folder)}. The path is relative to this file.`
    );
  }
  const byFile = /* @__PURE__ */ new Map();
  const byName = /* @__PURE__ */ new Map();
  for (const file of glob("**/*.md", folder)) {
    try {
      const journey = readJourney(readTextFile(file, "journey"), displayPath(file));
      const twin = byName.get(journey.name);
      const clash = twin && InputError.at({ file: journey.file, line: 1 }, `Another journey is also named "${journey.name}". Rename one.`);
      byName.set(journey.name, clash ?? journey);
      byFile.set(defaultJourneyName(file), journey);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      byFile.set(defaultJourneyName(file), error);
    }
  }
  return new Map([...byFile, ...byName]);
}

// src/flows/lint.ts
function lint(config, specFiles, variables) {
  const project = {
    known: config.exists,
    variables: [...Object.keys(config.vars), ...variables],
    secrets: config.secrets,
    commands: Object.keys(config.commands),
    journeys: loadJourneys(config)
  };
  return {
    project,
    specs: specFiles.map((file) => withLookalikesAsProse(loadSpec(file), project)).map((spec) => ({ spec, problems: distinct(lintSpec(spec, project)) })),
    problems: [...placeholderProblems(config, project.variables), ...preconditionProblems(config, project)]
  };
}
function distinct(problems) {
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}
function preconditionProblems(config, project) {
  const name = config.precondition;
  if (name === void 0) return [];
  const journey = project.journeys.get(name);
  if (journey) return journey instanceof InputError ? journey.problems : lintSteps(journey.steps, project);
  const advice = didYouMean(name, project.journeys.keys()) || ' Write it in the folder that "journeys" names.';
  return [{ ...config.locate("precondition"), severity: "error", message: `There is no journey "${name}".${advice}` }];
}
function lintDocument({ specs, problems }) {
  const step = ({ text, block, line, instruction }) => ({
    text,
    block,
    line,
    runnable: instruction !== void 0 && instruction.kind !== "manual"
  });
  return {
    specs: specs.map(({ spec, problems: own }) => ({
      path: spec.path,
      draft: spec.draft,
      requirements: spec.requirements,
      scenarios: spec.scenarios.map((scenario) => ({
        ...{ id: scenario.id, title: scenario.title, line: scenario.line, derived: scenario.derived },
        covers: scenario.covers.map(({ id }) => id),
        steps: stepsOf(scenario).map(step)
      })),
      problems: own
    })),
    problems
  };
}

export {
  loadConfig,
  configMentions,
  appReceives,
  Placeholders,
  withLookalikesAsProse,
  expandSpecFiles,
  configuredSpecFiles,
  loadSpec,
  lint,
  distinct,
  lintDocument
};
