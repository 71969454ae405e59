import type { AppConfig } from '../config/app-config.ts';
import { serviceVariables } from '../config/app-config.ts';
import type { SuiteSettings } from '../config/suites.ts';
import { BlockedError, type Problem } from '../core/errors.ts';
import { inheritedEnvironment } from '../core/system/environment-variables.ts';
import { didYouMean } from '../core/text/suggestion.ts';
import type { KeyPath } from '../core/text/yaml-document.ts';
import { fillShell, type ShellCommand } from '../steps/shell.ts';
import { fillText, type Lookup, references } from '../steps/template.ts';
import { secretName } from '../steps/variables.ts';

/** What differs with each start of the app. */
export interface StartValues {
  port: number;
  'smtp.port': number;
  scratch: string;
  url: string;
}

export interface ServiceAddress {
  port: number;
  url: string;
}

const startNames = ['port', 'smtp.port', 'scratch', 'url'];

/** In a command, `${HOME}` and `${X:-default}` are the shell's. */
const isForShell = (name: string, config: AppConfig) =>
  !Object.hasOwn(config.vars, name) && !/^[a-z][\w.-]*$/.test(name);

type WithSuites = AppConfig & { suites?: SuiteSettings[] };

/** Every setting that may hold `${placeholders}`. */
function templates(config: WithSuites): { key: KeyPath; template: string; command: boolean }[] {
  const one = (key: KeyPath, template: unknown, command = false) =>
    typeof template === 'string' ? [{ key, template, command }] : [];
  const each = (key: KeyPath, values: object, command = false) =>
    Object.entries(values).flatMap(([name, value]) => one([...key, name], value, command));
  const within = (key: KeyPath, value: unknown): ReturnType<typeof one> =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([name, inner]) => within([...key, name], inner))
      : one(key, value);
  const { setup, start, reset, seed, url, ready, env, headers } = config.app;
  return [
    ...each(['app'], { setup, start, reset, seed }, true),
    ...each(['commands'], config.commands, true),
    ...(config.suites ?? []).flatMap((suite, index) => [
      ...one(['suites', index, 'run'], suite.run, true),
      ...each(['suites', index, 'env'], suite.env),
    ]),
    ...each(['app'], { url, ready }),
    ...each(['app', 'env'], env),
    ...each(['app', 'setup-env'], config.app['setup-env']),
    ...each(['app', 'headers'], headers),
    ...Object.entries(config.services).flatMap(([name, service]) => [
      ...one(['services', name, 'start'], service.start, true),
      ...one(['services', name, 'ready'], service.ready),
      ...each(['services', name, 'env'], service.env),
    ]),
    ...each(['vars'], config.vars),
    ...each(['origins'], config.origins),
    ...Object.entries(config.regions).flatMap(([name, { proxy, up, down }]) => [
      ...each(['regions', name], { up, down }, true),
      ...one(['regions', name, 'proxy'], proxy),
    ]),
    ...one(['database'], config.database),
    ...one(['inbox'], config.inbox),
    ...within(['mobile', 'capabilities'], config.mobile?.capabilities),
  ];
}

export function placeholderProblems(config: AppConfig, variables: string[]): Problem[] {
  return templates(config).flatMap(({ key, template, command }) => {
    // Each of these would otherwise be defined by way of itself.
    const usable =
      key[0] === 'vars' ? startNames : key.join('.') === 'app.url' ? ['port'] : [...startNames, ...variables];
    const known = [
      ...new Set([...usable, ...serviceVariables(config)]),
      ...config.secrets.map((name) => `secrets.${name}`),
    ];
    return references(template)
      .filter(({ name }) => !known.includes(name) && !(command && isForShell(name, config)))
      .map(({ name, source }): Problem => {
        const otherwise = /^[A-Z]|^secrets\./.test(name)
          ? ' To read an environment variable, list it under "secrets" and write ${secrets.NAME}.'
          : ` This setting can use ${known.map((other) => `\${${other}}`).join(', ')}.`;
        return {
          ...config.locate(...key),
          severity: 'error',
          message: `Unknown variable ${source}.${didYouMean(name, known) || otherwise}`,
        };
      });
  });
}

/** An app that is never told the port of the built-in inbox has no use for it. */
export function needsBuiltInInbox(config: AppConfig): boolean {
  const namesPort = ({ template }: { template: string }) =>
    references(template).some(({ name }) => name === 'smtp.port');
  return config.inbox === 'builtin' ? templates(config).some(namesPort) : config.inbox.startsWith('builtin:');
}

/** Whether one of these templates holds one of these placeholders, itself or by way of `vars`. */
export function mentions(config: AppConfig, among: (string | undefined)[], names: string[]): boolean {
  return among.some((template) => namesIn(config, template ?? '').some((name) => names.includes(name)));
}

function namesIn({ vars }: AppConfig, template: string, overrides = {}): string[] {
  return references(template)
    .filter(({ name }) => !Object.hasOwn(overrides, name))
    .flatMap((one) => (Object.hasOwn(vars, one.name) ? references(String(vars[one.name])) : [one]))
    .map(({ name }) => name);
}

/** Whether the app, as we start it, is ever told this value. Its mail may be sent by a service. */
export function appReceives(config: AppConfig, name: keyof StartValues): boolean {
  const { setup, start, seed, env } = config.app;
  const senders = name === 'smtp.port' ? Object.values(config.services) : [];
  const ofServices = senders.flatMap((service) => [service.start, ...Object.values(service.env)]);
  return mentions(config, [setup, start, seed, ...Object.values(env), ...ofServices], [name]);
}

/** Fills in the config for one start of the app. */
export class Placeholders {
  readonly values: StartValues;
  /** Those that we start, which is none beside an app given by `--url`. */
  readonly services = new Map<string, ServiceAddress>();
  /** A script that every Node process is to load first. */
  preload: string | undefined;
  readonly #config: AppConfig;
  readonly #overrides: Record<string, string>;

  constructor(config: AppConfig, values: StartValues, overrides: Record<string, string>) {
    this.#config = config;
    this.values = values;
    this.#overrides = overrides;
  }

  /** A variable of `--var` or `vars`, the address of a service, or a secret. */
  variable(name: string): ReturnType<Lookup> | undefined {
    const secret = secretName(name);
    if (secret !== undefined)
      return this.#config.secrets.includes(secret) ? { json: this.#secret(secret), typed: false } : undefined;
    const isOfService = serviceVariables(this.#config).includes(name);
    const [owner = '', part] = name.split('.');
    const service = isOfService ? this.services.get(owner) : undefined;
    if (service) return { json: part === 'url' ? service.url : String(service.port), typed: false };
    if (Object.hasOwn(this.#overrides, name)) return { json: this.#overrides[name] ?? '', typed: false };
    if (isOfService) {
      const reason = `The service "${owner}" is not started beside an app that is already up. Pass --var ${name}=… to say where it is.`;
      throw new BlockedError('config', reason, { place: this.#config.locate('services', owner) });
    }
    const value = Object.hasOwn(this.#config.vars, name) ? this.#config.vars[name] : undefined;
    if (value === undefined) return undefined;
    return { json: typeof value === 'string' ? this.text(value) : String(value), typed: false };
  }

  text(template: string): string {
    return fillText(template, this.#lookup);
  }

  /** A secret in the middle of a URL is its password, and may hold any character. */
  address(template: string): string {
    const isWhole = template.startsWith('${');
    return fillText(template, (name) => {
      const value = this.#lookup(name);
      return secretName(name) && !isWhole ? { ...value, json: encodeURIComponent(String(value.json)) } : value;
    });
  }

  command(template: string): ShellCommand {
    return fillShell(template, this.#lookup, (name) => !isForShell(name, this.#config));
  }

  /** For the app, its commands and, with their own variables on top, its services. */
  environment(more: Record<string, string> = {}): Record<string, string> {
    const all = this.unmeasuredEnvironment(more);
    if (!this.preload) return all;
    return { ...all, NODE_OPTIONS: `--require ${JSON.stringify(this.preload)} ${all.NODE_OPTIONS ?? ''}`.trimEnd() };
  }

  unmeasuredEnvironment(more: Record<string, string>): Record<string, string> {
    const { app, secrets } = this.#config;
    // Left out, a variable that points at an unstarted service would take its inherited value, which may be live.
    const own = Object.entries({ ...app.env, ...more }).map(([name, template]) => [
      name,
      this.unstartedIn(template) ? '' : this.text(template),
    ]);
    // Development servers open a browser window unless told not to.
    const inherited: Record<string, string> = { BROWSER: 'none', ...inheritedEnvironment(secrets) };
    // With it, "node --test" takes itself for a child of another run, and runs nothing.
    const { NODE_TEST_CONTEXT: _, ...kept } = inherited;
    return { ...kept, ...Object.fromEntries(own) };
  }

  /** The first placeholder in a template that is of a service that we do not start, or is among `also`. */
  unstartedIn(template: string, also: (keyof StartValues)[] = []): string | undefined {
    const unstarted = [...also, ...(this.services.size ? [] : serviceVariables(this.#config))];
    return namesIn(this.#config, template, this.#overrides).find((name) => unstarted.includes(name));
  }

  readonly #lookup: Lookup = (name) => {
    if (startNames.includes(name)) return { json: String(this.values[name as keyof StartValues]), typed: false };
    return this.variable(name) ?? { json: `\${${name}}`, typed: false };
  };

  #secret(name: string): string {
    const value = process.env[name];
    if (value) return value;
    const place = this.#config.locate('secrets', this.#config.secrets.indexOf(name));
    throw new BlockedError(
      'secret-unset',
      `The secret ${name} is not set. Export it; in a workflow, pass it under "env" (a fork gets no secrets).`,
      { place },
    );
  }
}
