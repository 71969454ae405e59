import fs from 'node:fs';
import path from 'node:path';
import { defaultAudits } from '../audits/audits.ts';
import { InputError, type Place } from '../core/errors.ts';
import { displayPath, readTextFile } from '../core/text/text-file.ts';
import { type KeyPath, parseYaml } from '../core/text/yaml-document.ts';
import { defaultComparison } from './compare.ts';
import { configSchema, type Settings } from './schema.ts';

const defaultFile = 'proofgate.yml';

export interface Config extends Settings {
  /** As messages show it. */
  file: string;
  /** False when there is no file and every setting is a default. */
  exists: boolean;
  /** The folder that paths and commands are relative to. */
  root: string;
  /** Where a key is written, or the nearest key around it. */
  locate(...key: KeyPath): Place;
}

export function loadConfig(file?: string): Config {
  const absolute = path.resolve(file ?? defaultFile);
  const about = { file: displayPath(absolute), root: path.dirname(absolute) };
  if (file === undefined && !fs.existsSync(absolute)) {
    return { ...configSchema.parse({}), ...about, exists: false, locate: () => ({ file: about.file }) };
  }
  const document = parseYaml(readTextFile(absolute, 'config'), about.file);
  const settings = document.read(configSchema);
  const config: Config = { ...settings, ...about, exists: true, locate: (...key) => document.locate(key) };
  if (!Object.hasOwn(document.data ?? {}, 'audits')) config.audits = defaultAudits(config.version);
  if (!Object.hasOwn(document.data ?? {}, 'compare') && config.version >= 2) config.compare = defaultComparison;
  // The audits are of web pages, and one device runs one session at a time.
  if (config.mobile) Object.assign(config, { audits: [], workers: 1 });
  const { start, url } = config.app;
  if (!start && url?.includes('${port}')) {
    throw InputError.at(
      config.locate('app', 'url'),
      '"app.url" has ${port}, but nothing starts an app on it. Add "app.start", or give the real port.',
    );
  }
  if (!start && url && Object.keys(config.services).length > 0) {
    throw InputError.at(
      config.locate('services'),
      '"services" start with the app, but nothing starts the app. Add "app.start", or start them yourself.',
    );
  }
  return config;
}

/** For a quick look while writing a scenario. */
export function withoutEvidence(config: Config): Config {
  return {
    ...config,
    audits: [],
    evidence: { video: false, viewports: [] },
    model: { ...config.model, review: false },
  };
}
