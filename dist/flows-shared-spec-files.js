import {
  inPatternTime
} from "./core-text-pattern-match.js";
import {
  defaultJourneyName,
  readJourney
} from "./spec-journey.js";
import {
  holdsScenarios,
  readSpec
} from "./spec-read-step-list.js";
import {
  displayPath,
  isInside,
  readTextFile
} from "./core-text-text-file.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/shared/spec-files.ts
import fs from "node:fs";
import path from "node:path";
var isFolder = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;
function glob(pattern, cwd) {
  const search = () => fs.globSync(pattern, { cwd, exclude: (name) => path.basename(name) === "node_modules" });
  const found = /\*[^/*]+\*|[{(]/.test(pattern) ? inPatternTime(pattern, search, 58e3) : search();
  return found.map((name) => path.resolve(cwd, name)).filter((file) => !isFolder(file)).sort();
}
function isOurs(file) {
  if (!file.endsWith(".plan.md")) return /(^|[\\/])(proof-report|observations)\.md$/.test(file);
  const hasSpec = [".md", ".feature"].some((ending) => fs.existsSync(file.replace(/\.plan\.md$/, ending)));
  return hasSpec || /^proofgate-plan:/m.test(fs.readFileSync(file, "utf8"));
}
function expand(pattern, cwd, place) {
  const file = path.resolve(cwd, pattern);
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
function passedOverFiles(named, config, chosen) {
  const folders = named.length ? named.map((name) => path.resolve(name)) : config.specs.map((name) => path.resolve(config.root, name));
  const journeys = path.resolve(config.root, config.journeys ?? "qa/journeys");
  const all = new Set(folders.filter(isFolder).flatMap((folder) => glob("**/*.{md,feature}", folder)));
  for (const file of chosen) all.delete(file);
  return [...all].filter((file) => !isOurs(file) && !isInside(journeys, file)).map(displayPath);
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
  return [...new Set(all.map((file) => path.relative(config.root, file).replaceAll(path.sep, "/")))];
}
function regressionSpecFiles({ root, validate }) {
  const folder = path.resolve(root, validate.tests);
  const hasTest = (file) => ["spec.ts", "spec.mts"].some((end) => fs.existsSync(file.replace(/md$/, end)));
  return isFolder(folder) ? glob("*.md", folder).filter(hasTest) : [];
}
function loadSpec(file) {
  return readSpec(readTextFile(file, "spec"), displayPath(file));
}
function loadJourneys(config) {
  const folder = path.resolve(config.root, config.journeys ?? "qa/journeys");
  if (!isFolder(folder)) {
    if (config.journeys === void 0) return /* @__PURE__ */ new Map();
    throw InputError.at(
      config.locate("journeys"),
      `There is no folder ${displayPath(folder)}. The path is relative to this file.`
    );
  }
  const byFile = /* @__PURE__ */ new Map();
  const byName = /* @__PURE__ */ new Map();
  for (const file of glob("**/*.md", folder).filter((name) => !/^readme\.md$/i.test(path.basename(name)))) {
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
  passedOverFiles,
  configuredSpecFiles,
  configuredSpecNames,
  loadSpec,
  loadJourneys
};
