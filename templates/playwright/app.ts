// The app under test: where it is, and what a test may reach.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { APIResponse, Response } from '@playwright/test';
import { settings } from './settings.js';

export type Answer = APIResponse | Response;
export type SavedFile = { name: string; text: string };
export type Command = { script: string; env: Record<string, string> };

export interface Settings {
  /** The project's root, from the folder of tests. */
  root: string;
  setup?: Command;
  start?: Command;
  reset?: Command;
  seed?: Command;
  url?: string;
  ready?: string;
  env: Record<string, string>;
  headers?: Record<string, string>;
  database?: string;
  /** The SMTP port, or true for any free one. */
  inbox: number | boolean;
  commands: Record<string, Command>;
  origins: string[];
  fixtures: string;
  browser: { path?: string; args: string[] };
  timeouts: { start: number; step: number; command: number; quiet: number };
}

/** The test's surroundings are at fault, and not the app. */
export class CouldNotCheck extends Error {
  constructor(reason: string) {
    super(`Could not check: ${reason}`);
  }
}

export function unset(name: string): never {
  throw new CouldNotCheck(`${name} is not set`);
}

const { env } = process;

function freePort(): string {
  const listen = "const s = net.createServer().listen(0, () => { console.log('' + s.address().port); s.close(); })";
  return execFileSync(process.execPath, ['-e', listen], { encoding: 'utf8' }).trim();
}

// The runner chooses these once, and its workers inherit them.
if (!env.BASE_URL && !env.QA_SCRATCH) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'qa-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  env.QA_SCRATCH = scratch;
}
if (!env.BASE_URL) env.QA_PORT ??= freePort();
if (typeof settings.inbox === 'number') env.QA_SMTP_PORT = String(settings.inbox);
else if (settings.inbox && !env.BASE_URL) env.QA_SMTP_PORT ??= freePort();

function fill(template: string, writeSecret = (secret: string) => secret): string {
  return template.replace(/\$\{(port|smtp\.port|scratch|url|secrets\.(\w+))\}/g, (_, name: string, secret?: string) => {
    if (secret) return writeSecret(env[secret] || unset(secret));
    const variable = `QA_${name.replace('.', '_').toUpperCase()}`;
    return name === 'url' ? app.url : env[variable] || unset(variable);
  });
}

export const app = {
  timeouts: settings.timeouts,
  fill,
  /** A secret in the middle of a URL is its password, and may hold any character. */
  fillUrl: (template: string) => fill(template, template.startsWith('${') ? undefined : encodeURIComponent),
  get url(): string {
    return (env.BASE_URL || app.fillUrl(settings.url ?? '')).replace(/\/$/, '');
  },
  get root(): string {
    return env.QA_ROOT ?? unset('QA_ROOT');
  },
  /** For the app and its commands. */
  environment(command: Command): Record<string, string> {
    const variables = Object.entries({ BROWSER: 'none', ...settings.env, ...command.env });
    return Object.fromEntries(variables.map(([name, value]) => [name, fill(value)]));
  },
};

/** Apps say "localhost" in their links while the tests say 127.0.0.1. */
function originOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, port } = new URL(address);
  return `${protocol}//${hostname.replace(/^(127\.0\.0\.1|\[::1\]|.+\.localhost)$/, 'localhost')}:${port}`;
}

export function isApp(address: string): boolean {
  return app.url !== '' && originOf(address) === originOf(app.url);
}

export function isAllowed(address: string): boolean {
  return isApp(address) || settings.origins.some((origin) => originOf(fill(origin)) === originOf(address));
}

/** Adds the headers of the settings to a request for the app, and to no other. Its own headers win. */
export function withAppHeaders(address: string, own: Record<string, string> = {}): Record<string, string> {
  if (!settings.headers || !isApp(new URL(address, app.url || undefined).href)) return own;
  const isOwn = (name: string) => Object.keys(own).some((other) => other.toLowerCase() === name.toLowerCase());
  const added = Object.entries(settings.headers).filter(([name]) => !isOwn(name));
  return { ...own, ...Object.fromEntries(added.map(([name, value]) => [name, fill(value).trim()])) };
}

/** A path under the app's URL, or an address on an allowed origin. */
export function onApp(written: string): string {
  const isAbsolute = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(written.trim());
  const isWhole = isAbsolute || written.startsWith(`${new URL(app.url).pathname}/`);
  const address = isWhole ? written : `${app.url}/${written.replace(/^\//, '')}`;
  const url = URL.canParse(address, app.url || undefined) && new URL(address, app.url || undefined).href;
  if (!url || !isAllowed(url)) throw new Error(`${written} is not on the app's origin`);
  return url;
}

/** A file in the fixtures folder, and nowhere else. */
export function fixture(name: string): string {
  const folder = path.resolve(app.root, settings.fixtures);
  const found = [app.root, folder]
    .map((base) => path.resolve(base, name))
    .find(
      (file) =>
        isFile(file) && fs.existsSync(folder) && fs.realpathSync(file).startsWith(fs.realpathSync(folder) + path.sep),
    );
  if (!found) throw new CouldNotCheck(`there is no file "${name}" in ${settings.fixtures}`);
  return found;
}

/** A file in the project's root, in the given folder, or among the fixtures. */
export function projectFile(name: string, folder: string): string {
  return ['.', folder].map((base) => path.resolve(app.root, base, name)).find(isFile) ?? fixture(name);
}

function isFile(file: string): boolean {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
}
