import {
  appReceives,
  mentions
} from "./app-placeholders.js";
import {
  serviceVariables
} from "./config-app-config.js";

// src/app/own-data.ts
var ownPlaces = (config) => ["scratch", ...serviceVariables(config)];
function hasFixedDatabase(config) {
  const { database } = config;
  if (database === void 0 || mentions(config, [database], ownPlaces(config))) return false;
  return !/^sqlite:(?!\/|\$|\.\.)/.test(database);
}
function mayStoreInFolder(config) {
  const { database } = config;
  if (database !== void 0) return !mentions(config, [database], ownPlaces(config)) && !hasFixedDatabase(config);
  return !appReceives(config, "scratch") && Object.keys(config.services).length === 0;
}
function runsBesideAnother(config) {
  const ownPort = config.app.url === void 0 || config.app.url.includes("${port}");
  return ownPort && config.inbox === "builtin" && Object.values(config.services).every(({ port }) => port === void 0) && !hasFixedDatabase(config) && !Object.values(config.regions).some(({ up }) => up);
}

export {
  hasFixedDatabase,
  mayStoreInFolder,
  runsBesideAnother
};
