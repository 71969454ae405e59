import {
  fillShell
} from "./steps-shell.js";
import {
  holdsScenarios,
  isWrittenInSteps,
  lintSpec,
  lintSteps,
  readSpec,
  readStepLists,
  stepsOf
} from "./spec-lint.js";
import {
  readOutline
} from "./spec-outline.js";
import {
  secretName
} from "./steps-variables.js";
import {
  fillText,
  references
} from "./core-pattern-match.js";
import {
  didYouMean,
  parseYaml
} from "./core-yaml-document.js";
import {
  displayPath,
  readTextFile
} from "./core-text-file.js";
import {
  BlockedError,
  InputError,
  formatProblem
} from "./core-errors.js";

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
import fs from "node:fs";
import path2 from "node:path";

// src/spec/journey.ts
import path from "node:path";
import * as z from "./vendor/zod.js";
var frontMatterSchema = z.looseObject({ name: z.string().min(1).optional(), description: z.string().default("") });
var isAboutJourney = (section) => section.depth > 1 && /^(rules|notes?|never\b.*)$/i.test(section.title);
function defaultJourneyName(file) {
  return path.basename(file, path.extname(file));
}
function readJourney(markdown, file) {
  const { source, frontMatter, root } = readOutline(markdown);
  const { name, description } = parseYaml(frontMatter ?? "", file, 2).read(frontMatterSchema);
  const steps = stepsOf(readStepLists(root, (child) => !isAboutJourney(child), { file, source, origin: "repository" }));
  if (steps.length === 0) throw InputError.at({ file, line: 1 }, "The journey has no steps. Write them as a list.");
  return { name: name ?? defaultJourneyName(file), description, file, steps };
}

// src/flows/spec-files.ts
var isFolder = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;
function glob(pattern, cwd) {
  const found = fs.globSync(pattern, { cwd, exclude: (name) => path2.basename(name) === "node_modules" });
  return found.map((name) => path2.resolve(cwd, name)).filter((file) => !isFolder(file)).sort();
}
function isOurs(file) {
  if (!file.endsWith(".plan.md")) return /(^|[\\/])(proof-report|observations)\.md$/.test(file);
  const hasSpec = [".md", ".feature"].some((ending) => fs.existsSync(file.replace(/\.plan\.md$/, ending)));
  return hasSpec || /^proofgate-plan:/m.test(fs.readFileSync(file, "utf8"));
}
function expand(pattern, cwd, place) {
  const file = path2.resolve(cwd, pattern);
  const isGlob = /[*?[{]/.test(pattern) && !fs.existsSync(file);
  if (!isGlob && !isFolder(file) && (fs.existsSync(file) || !place)) return [file];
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
  const named = config.specs.flatMap((pattern, index) => expand(pattern, config.root, config.locate("specs", index)));
  return [.../* @__PURE__ */ new Set([...named, ...regressionSpecFiles(config)])];
}
function regressionSpecFiles({ root, validate }) {
  const folder = path2.resolve(root, validate.tests);
  return isFolder(folder) ? glob("*.md", folder).filter((file) => fs.existsSync(file.replace(/md$/, "spec.ts"))) : [];
}
function loadSpec(file) {
  return readSpec(readTextFile(file, "spec"), displayPath(file));
}
function loadJourneys(config) {
  const folder = path2.resolve(config.root, config.journeys ?? "qa/journeys");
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
