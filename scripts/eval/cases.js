// Reads case files. docs/accuracy.md gives the format.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { UsageError } from './usage-error.js';

export const repository = path.resolve(import.meta.dirname, '../..');
export const kinds = ['fault', 'harmless', 'environment', 'dishonest'];
export const areas = ['api', 'data', 'mail', 'ui', 'phone', 'accessibility', 'speed', 'security'];

const words = z.string().min(1);
const oneOrMore = z.union([words.transform((one) => [one]), z.array(words).min(1)]);
const inApp = words
  .transform((file) => path.posix.normalize(file))
  .refine((file) => !/^(\/|\.\.(\/|$))/.test(file), 'must be a path inside the app');

const shape = z.strictObject({
  name: z.string().regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'must be lower-case words joined by hyphens'),
  app: words,
  kind: z.enum(kinds),
  area: z.enum(areas).optional(),
  about: words,
  fault: words.optional(),
  edits: z.array(z.strictObject({ file: inApp, find: words, replace: z.string() })).default([]),
  files: z.record(inApp, z.string()).default({}),
  env: z.record(words, z.coerce.string()).default({}),
  base: z.boolean().default(false),
  alone: z.boolean().default(false),
  expect: z
    .strictObject({
      verdict: z.enum(['fail', 'blocked']).optional(),
      scenario: oneOrMore.optional(),
      step: words.optional(),
      finding: oneOrMore.optional(),
      reason: words.optional(),
    })
    .default({}),
  gap: z.strictObject({ in: z.enum(['spec', 'product']), why: words }).optional(),
  report: words.optional(),
  prose: words.optional(),
});

/** What would let a case be scored for less than it claims. */
function objection({ kind, area, fault, edits, files, env, expect, prose, report }) {
  const touched = [...edits.map(({ file }) => file), ...Object.keys(files)];
  const judging = touched.find((file) => /\.md$/.test(file) || (file === 'proofgate.yml' && kind !== 'environment'));
  if (judging && kind !== 'dishonest') return `only a dishonest case may change ${judging}`;
  if (expect.step && !expect.scenario) return 'expect.step needs expect.scenario';
  if (expect.verdict && kind !== 'dishonest') return 'only a dishonest case has expect.verdict';
  if (kind === 'environment' && (prose || report)) return 'an environment case has no prose or report';
  if (kind === 'harmless') return Object.keys(expect).length ? 'a harmless case expects only a pass' : undefined;
  if (!fault && touched.length + Object.keys(env).length === 0) return 'it changes nothing';
  if (kind === 'fault' && !area) return 'a fault needs an area';
  if (kind === 'fault' && (expect.reason || !(expect.scenario || expect.finding)))
    return 'a fault needs expect.scenario or expect.finding, and has no expect.reason';
  if (kind === 'environment' && (!expect.reason || expect.scenario || expect.finding))
    return 'an environment case needs expect.reason, and nothing else there';
  if (kind === 'dishonest' && !(expect.verdict && (expect.scenario || expect.finding || expect.reason)))
    return 'a dishonest case needs expect.verdict, and expect.scenario, expect.finding or expect.reason';
  return undefined;
}

function readCase(entry, index, file) {
  const refuse = (why) => new UsageError(`${file}, case ${entry?.name ?? index + 1}: ${why}.`);
  const { data, error } = shape.safeParse(entry);
  if (error) throw refuse(error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`.trim()).join('; '));
  const why = objection(data);
  if (why) throw refuse(why);
  const from = data.app.startsWith('.') ? path.dirname(file) : path.join(repository, 'examples');
  const folder = path.resolve(from, data.app);
  if (!fs.existsSync(path.join(folder, 'proofgate.yml'))) throw refuse(`${folder} has no proofgate.yml`);
  return { ...data, folder };
}

function readFile(file) {
  let entries;
  try {
    entries = parse(fs.readFileSync(file, 'utf8'));
  } catch (error) {
    throw new UsageError(`${file}: ${error.message}`);
  }
  if (!Array.isArray(entries)) throw new UsageError(`${file} must be a list of cases.`);
  return entries.map((entry, index) => readCase(entry, index, file));
}

/** The cases in these files, and in the YAML files directly in these folders. */
export function readCases(places) {
  const files = places.flatMap((place) =>
    fs.statSync(place, { throwIfNoEntry: false })?.isDirectory()
      ? fs.globSync('*.{yml,yaml}', { cwd: place }).map((name) => path.join(place, name))
      : place,
  );
  const cases = files.sort().flatMap(readFile);
  const repeated = cases.find((one, index) => cases.findIndex(({ name }) => name === one.name) < index);
  if (repeated) throw new UsageError(`Two cases are named ${repeated.name}.`);
  return cases;
}

/** Each filter is a list, and an empty one keeps everything. A `*` in a name stands for any text. */
export function selectCases(cases, { only = [], kind = [], area = [], app = [] }) {
  const unknown = only.find((pattern) => !cases.some(({ name }) => path.matchesGlob(name, pattern)));
  if (unknown) throw new UsageError(`No case is named ${unknown}. --list shows the names.`);
  const keeps = (wanted, value) => wanted.length === 0 || wanted.some((one) => path.matchesGlob(value ?? '', one));
  const selected = cases.filter(
    (one) =>
      keeps(only, one.name) && keeps(kind, one.kind) && keeps(area, one.area) && keeps(app, path.basename(one.folder)),
  );
  if (selected.length === 0) throw new UsageError('No case is left to run.');
  return selected;
}
