import {
  holdsScenarios,
  readSpec,
  readStepLists,
  stepsOf
} from "./spec-links.js";
import {
  inPatternTime
} from "./core-pattern-match.js";
import {
  readOutline,
  sectionsUnder,
  sourceOf
} from "./spec-markdown-guards.js";
import {
  parseYaml
} from "./core-budgets.js";
import {
  displayPath,
  readTextFile
} from "./core-text-file.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/spec-files.ts
import fs from "node:fs";
import path2 from "node:path";

// src/spec/journey.ts
import path from "node:path";
import * as z from "./vendor/zod.js";
var frontMatterSchema = z.looseObject({
  name: z.string().min(1).optional(),
  description: z.string().default(""),
  never: z.union([z.string(), z.array(z.string())]).default([])
});
var isAboutJourney = (section) => section.depth > 1 && /^(rules|notes?|never\b.*)$/i.test(section.title);
function defaultJourneyName(file) {
  return path.basename(file, path.extname(file));
}
function readJourney(markdown, file) {
  const { source, frontMatter, root } = readOutline(markdown, file);
  const { name, description, never } = parseYaml(frontMatter ?? "", file, 2).read(frontMatterSchema);
  const steps = stepsOf(readStepLists(root, (child) => !isAboutJourney(child), { file, source, origin: "repository" }));
  if (steps.length === 0) throw InputError.at({ file, line: 1 }, "The journey has no steps. Write them as a list.");
  const ruled = sectionsUnder(root).filter((section) => isAboutJourney(section) && !/^notes?$/i.test(section.title));
  const rules = [never, ruled.flatMap(({ blocks }) => blocks.map((block) => sourceOf(block, source)))].flat(2).join("\n");
  return { name: name ?? defaultJourneyName(file), description, file, steps, rules };
}

// src/flows/spec-files.ts
var isFolder = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;
function glob(pattern, cwd) {
  const search = () => fs.globSync(pattern, { cwd, exclude: (name) => path2.basename(name) === "node_modules" });
  const found = /\*[^/*]+\*|[{(]/.test(pattern) ? inPatternTime(pattern, search, 58e3) : search();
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
function configuredSpecNames(config) {
  const files = config.specs.flatMap((pattern) => {
    try {
      return expand(pattern, config.root, config.locate("specs"));
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  const all = [...files, ...regressionSpecFiles(config)];
  return [...new Set(all.map((file) => path2.relative(config.root, file).replaceAll(path2.sep, "/")))];
}
function regressionSpecFiles({ root, validate }) {
  const folder = path2.resolve(root, validate.tests);
  const hasTest = (file) => ["spec.ts", "spec.mts"].some((end) => fs.existsSync(file.replace(/md$/, end)));
  return isFolder(folder) ? glob("*.md", folder).filter(hasTest) : [];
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
  for (const file of glob("**/*.md", folder).filter((name) => !/^readme\.md$/i.test(path2.basename(name)))) {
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

export {
  isOurs,
  expandSpecFiles,
  configuredSpecFiles,
  configuredSpecNames,
  loadSpec,
  loadJourneys
};
