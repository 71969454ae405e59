/** The files that are made from proofgate.yml. They depend on the project alone, so that pull requests agree on them. */
import path from 'node:path';
import type { Json } from '../../core/observation.ts';
import { fillShell } from '../../steps/shell.ts';
import { fillText, type Lookup, references } from '../../steps/template.ts';
import { block, key, literal, string } from './code.ts';
import type { Project } from './script.ts';
import { unfilled } from './values.ts';

function printed(opening: string, json: Json, closing: string): string[] {
  const line = opening + literal(json) + closing;
  if (line.length <= 100 || typeof json !== 'object' || json === null || Array.isArray(json)) return [line];
  const entries = Object.entries(json).flatMap(([name, value]) => printed(`${key(name)}: `, value, ','));
  return block(`${opening}{`, entries, `}${closing}`);
}

export function settingsFile({ config, variables }: Project, tests: string): string {
  // Variables are written out. What differs with each start, and secrets, stay as placeholders.
  const lookup: Lookup = (name) => {
    const given = [variables, config.vars].find((source) => Object.hasOwn(source, name));
    return given ? { json: String(given[name]), typed: false } : unfilled(name);
  };
  const text = (template?: string) => (template === undefined ? undefined : fillText(template, lookup));
  const isOurs = (name: string) => Object.hasOwn(config.vars, name) || /^[a-z][\w.-]*$/.test(name);
  const command = (template?: string, prefix = 'QA_VALUE_') => {
    if (template === undefined) return undefined;
    const { script, env } = fillShell(template, lookup, isOurs);
    const renamed = (code: string) => code.replaceAll('PROOFGATE_VALUE_', prefix);
    return {
      script: renamed(script),
      env: Object.fromEntries(Object.entries(env).map(([name, value]) => [renamed(name), value])),
    };
  };
  const each = <T>(values: Record<string, string>, change: (value: string) => T) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value)]));
  const { setup, start, reset, seed, url, ready, timeout, env, headers } = config.app;
  const mentionsInbox = [setup, start, seed, ...[env, config.commands, config.vars].flatMap(Object.values)].some(
    (value) => references(String(value)).some(({ name }) => name === 'smtp.port'),
  );
  const fixedPort = Number(/^builtin:(\d+)$/.exec(config.inbox)?.[1]);
  const settings = {
    root: path.posix.relative(`/${tests}`, '/') || '.',
    // The set-up and the start share one environment.
    ...{ setup: command(setup, 'QA_SETUP_'), start: command(start), seed: command(seed) },
    reset: start ? undefined : command(reset),
    url: text(url) ?? (start && 'http://127.0.0.1:${port}'),
    ready: text(ready),
    env: each(env, text),
    headers: Object.keys(headers).length ? each(headers, text) : undefined,
    database: text(config.database),
    inbox: fixedPort || (mentionsInbox && config.inbox === 'builtin'),
    commands: each(config.commands, command),
    origins: config.origins.map(text),
    fixtures: config.fixtures,
    browser: config.browser,
    timeouts: {
      start: timeout ?? 60_000,
      step: config['step-timeout'],
      command: config['command-timeout'],
      quiet: config['quiet-period'],
    },
  };
  return [
    '// Written by proofgate from its config. app.ts fills the ${placeholders} in.',
    "import type { Settings } from './app.js';",
    '',
    ...printed('export const settings: Settings = ', JSON.parse(JSON.stringify(settings)), ';'),
    '',
  ].join('\n');
}

export function configFile(file: string, tests: string): string {
  const from = (target: string) => {
    const relative = path.posix.relative(`/${path.posix.dirname(file)}`, path.posix.join('/', target));
    return string(relative.startsWith('..') ? relative : relative ? `./${relative}` : '.');
  };
  return `import { defineConfig } from '@playwright/test';
import { app } from ${from(`${tests}/fixtures/app.js`)};
import { launchOptions, webServer } from ${from(`${tests}/fixtures/launch.js`)};

export default defineConfig({
  testDir: ${from(tests)},
  globalSetup: ${from(`${tests}/fixtures/setup.ts`)},
  // The tests share one app, with its database and inbox.
  workers: 1,
  // Each step has a time limit of its own.
  timeout: 600_000,
  expect: { timeout: app.timeouts.step },
  use: {
    baseURL: app.url || undefined,
    actionTimeout: app.timeouts.step,
    navigationTimeout: 2 * app.timeouts.step,
    launchOptions: launchOptions(),
  },
  // With BASE_URL set, the tests run against that app and none is started.
  webServer: process.env.BASE_URL ? undefined : webServer(${from('.')}),
});
`;
}
