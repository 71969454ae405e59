import {
  configuredSpecFiles,
  expandSpecFiles
} from "./flows-shared-spec-files.js";
import {
  InputError
} from "./core-errors.js";

// src/cli/spec-arguments.ts
function chosenSpecFiles(named, config, withSuites = false) {
  const files = named.length > 0 ? expandSpecFiles(named) : configuredSpecFiles(config);
  if (files.length > 0 || withSuites && config.suites.length > 0) return files;
  const absent = config.exists ? "" : ", which is not in this folder";
  throw InputError.at({}, `No spec was given. Name one, or set "specs" in ${config.file}${absent}.`);
}

export {
  chosenSpecFiles
};
