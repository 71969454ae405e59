import {
  configSchema
} from "./config-mobile.js";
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

// src/config/load.ts
import fs from "node:fs";
import path from "node:path";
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

export {
  loadConfig
};
