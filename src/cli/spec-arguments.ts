import type { Config } from '../config/load.ts';
import { InputError } from '../core/errors.ts';
import { configuredSpecFiles, expandSpecFiles } from '../flows/shared/spec-files.ts';

/** The specs on the command line, or else those of the config. */
export function chosenSpecFiles(named: string[], config: Config, withSuites = false): string[] {
  const files = named.length > 0 ? expandSpecFiles(named) : configuredSpecFiles(config);
  if (files.length > 0 || (withSuites && config.suites.length > 0)) return files;
  const absent = config.exists ? '' : ', which is not in this folder';
  throw InputError.at({}, `No spec was given. Name one, or set "specs" in ${config.file}${absent}.`);
}
