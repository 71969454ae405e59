import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { BlockedError, messageOf } from '../errors.ts';
import { packageRoot } from '../package-files.ts';
import { cacheFolder } from './cache-folder.ts';
import { inheritedEnvironment } from './environment-variables.ts';

/**
 * Loads a dependency that does not survive bundling. An action runs from a checkout with no node_modules,
 * so there it is installed on first use, alone and at the versions in the lockfile.
 */
export async function loadPackage<Module>(name: string): Promise<Module> {
  const entry = pathToFileURL(await packageEntry(name));
  const loaded = await import(entry.href);
  return loaded.default ?? loaded;
}

/** The main file of such a dependency, installed if need be. */
export async function packageEntry(name: string): Promise<string> {
  const entry = resolveFrom(packageRoot, name) ?? resolveFrom(await install(name), name);
  if (!entry) throw new BlockedError('install', `${name} is not installed. Run "npm ci" in ${packageRoot}.`);
  return entry;
}

/** Those that few projects need, so that nobody else installs them. */
const optional: Record<string, string> = { webdriverio: '9.33.1' };

/** The folder of one of those: the project's own copy, which its tests will run with, or else one that is installed now. */
export async function optionalPackage(name: string, project: string): Promise<string> {
  const own = path.join(project, 'node_modules', name);
  return fs.existsSync(own) ? own : path.join(await install(name), 'node_modules', name);
}

function wantedVersion(name: string): string {
  if (optional[name]) return optional[name];
  return JSON.parse(fs.readFileSync(path.join(packageRoot, 'package.json'), 'utf8')).dependencies[name];
}

/** A checkout inside the user's project would otherwise find the project's own copy, of any version. */
function resolveFrom(folder: string, name: string): string | undefined {
  try {
    const require = createRequire(path.join(folder, 'package.json'));
    return require(`${name}/package.json`).version === wantedVersion(name) ? require.resolve(name) : undefined;
  } catch {
    return undefined;
  }
}

async function install(name: string): Promise<string> {
  const lockfile = path.join(packageRoot, 'package-lock.json');
  const lock = fs.existsSync(lockfile) ? fs.readFileSync(lockfile) : '';
  const { RUNNER_TEMP } = process.env;
  const folder = path.join(
    RUNNER_TEMP ? path.join(RUNNER_TEMP, 'proofgate') : cacheFolder(),
    `${name.replace('/', '-')}-${wantedVersion(name)}-${createHash('sha256').update(lock).digest('hex').slice(0, 12)}`,
  );
  if (fs.existsSync(folder)) return folder;
  let staging: string | undefined;
  try {
    fs.mkdirSync(path.dirname(folder), { recursive: true });
    staging = fs.mkdtempSync(`${folder}-`);
    fs.writeFileSync(
      path.join(staging, 'package.json'),
      JSON.stringify({ private: true, dependencies: { [name]: wantedVersion(name) } }),
    );
    if (lock) fs.writeFileSync(path.join(staging, 'package-lock.json'), lock);
    const flags = ['--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'];
    // A private registry may need its token.
    const env = inheritedEnvironment(['NODE_AUTH_TOKEN', 'NPM_TOKEN']);
    await promisify(execFile)('npm', ['install', ...flags], { cwd: staging, env, timeout: 300_000 });
    // Another run may have got there first, which is as good.
    if (!fs.existsSync(folder)) fs.renameSync(staging, folder);
    return folder;
  } catch (error) {
    const log = messageOf(error).split('\n').filter(Boolean).slice(-10);
    throw new BlockedError(
      'install',
      `${name} could not be installed. Check that npm is on PATH and reaches its registry.`,
      {
        log,
      },
    );
  } finally {
    if (staging) fs.rmSync(staging, { recursive: true, force: true });
  }
}
