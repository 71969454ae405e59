import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import { InputError, type Place } from '../../core/errors.ts';
import { inPatternTime } from '../../core/text/pattern-match.ts';
import { displayPath, isInside, readTextFile } from '../../core/text/text-file.ts';
import { defaultJourneyName, type Journey, type Journeys, readJourney } from '../../spec/journey.ts';
import { holdsScenarios, readSpec, type Spec } from '../../spec/spec.ts';

const isFolder = (file: string) => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;

function glob(pattern: string, cwd: string): string[] {
  const search = () => fs.globSync(pattern, { cwd, exclude: (name) => path.basename(name) === 'node_modules' });
  // Several stars in one name backtrack as a regular expression does. The time is for walking a large repository.
  const found = /\*[^/*]+\*|[{(]/.test(pattern) ? inPatternTime(pattern, search, 58_000) : search();
  return found
    .map((name) => path.resolve(cwd, name))
    .filter((file) => !isFolder(file))
    .sort();
}

/** What proofgate writes beside a spec is no spec. Playwright's test plans also end in .plan.md, and are specs. */
export function isOurs(file: string): boolean {
  if (!file.endsWith('.plan.md')) return /(^|[\\/])(proof-report|observations)\.md$/.test(file);
  const hasSpec = ['.md', '.feature'].some((ending) => fs.existsSync(file.replace(/\.plan\.md$/, ending)));
  return hasSpec || /^proofgate-plan:/m.test(fs.readFileSync(file, 'utf8'));
}

function expand(pattern: string, cwd: string, place?: Place): string[] {
  const file = path.resolve(cwd, pattern);
  const isGlob = /[*?[{]/.test(pattern) && !fs.existsSync(file);
  if (!isGlob && !isFolder(file) && (fs.existsSync(file) || !place)) return [file];
  const found = isFolder(file)
    ? glob('**/*.{md,feature}', file).filter((name) => holdsScenarios(readTextFile(name, 'spec')))
    : glob(pattern, cwd);
  const specs = found.filter((name) => !isOurs(name));
  if (specs.length > 0) return specs;
  throw InputError.at(
    place ?? { file: pattern },
    `No spec matches "${pattern}". Check the path${place ? ', which is relative to this file' : ''}.`,
  );
}

/** Files, folders and globs, as absolute paths. */
export function expandSpecFiles(patterns: string[]): string[] {
  return [...new Set(patterns.flatMap((pattern) => expand(pattern, process.cwd())))];
}

/** The files in the folders among these patterns, or else among the config's, that are not among the chosen specs. */
export function passedOverFiles(named: string[], config: Config, chosen: string[]): string[] {
  const folders = named.length
    ? named.map((name) => path.resolve(name))
    : config.specs.map((name) => path.resolve(config.root, name));
  const journeys = path.resolve(config.root, config.journeys ?? 'qa/journeys');
  const all = new Set(folders.filter(isFolder).flatMap((folder) => glob('**/*.{md,feature}', folder)));
  for (const file of chosen) all.delete(file);
  return [...all].filter((file) => !isOurs(file) && !isInside(journeys, file)).map(displayPath);
}

export function configuredSpecFiles(config: Config): string[] {
  const named = config.specs.flatMap((pattern, index) => expand(pattern, config.root, config.locate('specs', index)));
  return [...new Set([...named, ...regressionSpecFiles(config)])];
}

/** Relative to the config. A pattern that matches nothing is passed over. */
export function configuredSpecNames(config: Config): string[] {
  const files = config.specs.flatMap((pattern) => {
    try {
      return expand(pattern, config.root, config.locate('specs'));
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  const all = [...files, ...regressionSpecFiles(config)];
  return [...new Set(all.map((file) => path.relative(config.root, file).replaceAll(path.sep, '/')))];
}

/** Each has a test of the same name beside it. Whatever else is in the folder is somebody's notes. */
function regressionSpecFiles({ root, validate }: Config): string[] {
  const folder = path.resolve(root, validate.tests);
  const hasTest = (file: string) => ['spec.ts', 'spec.mts'].some((end) => fs.existsSync(file.replace(/md$/, end)));
  return isFolder(folder) ? glob('*.md', folder).filter(hasTest) : [];
}

export function loadSpec(file: string): Spec {
  return readSpec(readTextFile(file, 'spec'), displayPath(file));
}

/** By the name in their front matter, and by the name of their file. */
export function loadJourneys(config: Config): Journeys {
  const folder = path.resolve(config.root, config.journeys ?? 'qa/journeys');
  if (!isFolder(folder)) {
    if (config.journeys === undefined) return new Map();
    throw InputError.at(
      config.locate('journeys'),
      `There is no folder ${displayPath(folder)}. The path is relative to this file.`,
    );
  }
  const byFile = new Map<string, Journey | InputError>();
  const byName = new Map<string, Journey | InputError>();
  for (const file of glob('**/*.md', folder).filter((name) => !/^readme\.md$/i.test(path.basename(name)))) {
    try {
      const journey = readJourney(readTextFile(file, 'journey'), displayPath(file));
      const twin = byName.get(journey.name);
      const clash =
        twin &&
        InputError.at({ file: journey.file, line: 1 }, `Another journey is also named "${journey.name}". Rename one.`);
      byName.set(journey.name, clash ?? journey);
      byFile.set(defaultJourneyName(file), journey);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      byFile.set(defaultJourneyName(file), error);
    }
  }
  return new Map([...byFile, ...byName]);
}
