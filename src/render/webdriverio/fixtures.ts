/** The files under templates/webdriverio, which go into a project as they are, and the settings that they read. */
import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import type { Json } from '../../core/observation.ts';
import { block, key, literal } from '../playwright/code.ts';

/** Beside the tests. */
export const fixtureFolder = 'device';

function settingsFile(config: Config, variables: Record<string, string>, tests: string): string {
  const given = [
    ...Object.entries(config.vars).map(([name, value]) => [name, String(value)]),
    // Those of --var hold no placeholders.
    ...Object.entries(variables).map(([name, value]) => [name, value.replaceAll('${', '\\${')]),
  ];
  const settings: Record<string, Json> = JSON.parse(
    JSON.stringify({
      root: path.posix.relative(path.posix.join('/', tests, fixtureFolder), '/'),
      server: config.mobile?.server,
      capabilities: config.mobile?.capabilities,
      url: config.app.url?.includes('${') ? undefined : config.app.url?.replace(/\/$/, ''),
      vars: Object.fromEntries(given),
      timeouts: { command: config.mobile?.timeout, step: config['step-timeout'], quiet: config['quiet-period'] },
    }),
  );
  const entries = Object.entries(settings).map(([name, value]) => `${key(name)}: ${literal(value)},`);
  return [
    '// Written by proofgate from its config. values.mts fills the ${placeholders} in.',
    "import type { Settings } from './values.mts';",
    '',
    ...block('export const settings: Settings = {', entries, '};'),
    '',
  ].join('\n');
}

export function fixtureFiles(config: Config, variables: Record<string, string>, tests: string) {
  // The bundle sits one folder below the package, and this source file three.
  const root = path.resolve(import.meta.dirname, import.meta.filename.endsWith('.ts') ? '../../..' : '..');
  const folder = path.join(root, 'templates/webdriverio');
  return fs
    .globSync('*.mts', { cwd: folder })
    .sort()
    .map((name) => ({
      path: path.posix.join(tests, fixtureFolder, name),
      text:
        name === 'settings.mts'
          ? settingsFile(config, variables, tests)
          : fs.readFileSync(path.join(folder, name), 'utf8'),
      shared: true,
    }));
}
