/** Whether two starts of an app can keep out of each other's way. */

import { serviceVariables } from '../config/app-config.ts';
import type { Config } from '../config/load.ts';
import { appReceives, mentions } from './placeholders.ts';

const ownPlaces = (config: Config) => ['scratch', ...serviceVariables(config)];

/** A server, or a file outside the checkout, that is the same for every start. */
export function hasFixedDatabase(config: Config): boolean {
  const { database } = config;
  if (database === undefined || mentions(config, [database], ownPlaces(config))) return false;
  return !/^sqlite:(?!\/|\$|\.\.)/.test(database);
}

/** Whether it may keep data in its own folder, where the user's runs have left theirs. */
export function mayStoreInFolder(config: Config): boolean {
  const { database } = config;
  if (database !== undefined) return !mentions(config, [database], ownPlaces(config)) && !hasFixedDatabase(config);
  return !appReceives(config, 'scratch') && Object.keys(config.services).length === 0;
}

/** A port, an inbox or a database that the config fixes can serve one build at a time. */
export function runsBesideAnother(config: Config): boolean {
  const ownPort = config.app.url === undefined || config.app.url.includes('${port}');
  return (
    ownPort &&
    config.inbox === 'builtin' &&
    Object.values(config.services).every(({ port }) => port === undefined) &&
    !hasFixedDatabase(config) &&
    !Object.values(config.regions).some(({ up }) => up)
  );
}
