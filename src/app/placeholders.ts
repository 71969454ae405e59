import type { Config } from '../config/load.ts';
import { BlockedError, type Problem } from '../core/errors.ts';
import { didYouMean } from '../core/suggestion.ts';
import type { KeyPath } from '../core/yaml-document.ts';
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

const startNames = ['port', 'smtp.port', 'scratch', 'url'];

/** In a command, `${HOME}` and `${X:-default}` are the shell's. */
const isForShell = (name: string, config: Config) => !Object.hasOwn(config.vars, name) && !/^[a-z][\w.-]*$/.test(name);

/** Every setting that may hold `${placeholders}`. */
function templates(config: Config): { key: KeyPath; template: string; command: boolean }[] {
  const one = (key: KeyPath, template: unknown, command = false) =>
    typeof template === 'string' ? [{ key, template, command }] : [];
  const each = (key: KeyPath, values: object, command = false) =>
    Object.entries(values).flatMap(([name, value]) => one([...key, name], value, command));
  const within = (key: KeyPath, value: unknown): ReturnType<typeof one> =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([name, inner]) => within([...key, name], inner))
      : one(key, value);
  const { setup, start, seed, url, ready, env } = config.app;
  return [
    ...each(['app'], { setup, start, seed }, true),
    ...each(['commands'], config.commands, true),
    ...each(['app'], { url, ready }),
    ...each(['app', 'env'], env),
    ...each(['vars'], config.vars),
    ...each(['origins'], config.origins),
    ...Object.entries(config.regions).flatMap(([name, { proxy, up, down }]) => [
      ...each(['regions', name], { up, down }, true),
      ...one(['regions', name, 'proxy'], proxy),
    ]),
    ...one(['database'], config.database),
    ...within(['mobile', 'capabilities'], config.mobile?.capabilities),
  ];
}

export function placeholderProblems(config: Config, variables: string[]): Problem[] {
  return templates(config).flatMap(({ key, template, command }) => {
    // Each of these would otherwise be defined by way of itself.
    const usable =
      key[0] === 'vars' ? startNames : key[1] === 'url' && key.length === 2 ? ['port'] : [...startNames, ...variables];
    const known = [...usable, ...config.secrets.map((name) => `secrets.${name}`)];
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

export function configMentions(config: Config, name: keyof StartValues): boolean {
  return templates(config).some(({ template }) => references(template).some((reference) => reference.name === name));
}

/** Whether the app, as we start it, is ever told this value. */
export function appReceives(config: Config, name: keyof StartValues): boolean {
  const { setup, start, seed, env } = config.app;
  return [setup, start, seed, ...Object.values(env)].some((template) =>
    references(template ?? '').some((reference) => reference.name === name),
  );
}

/** Fills in the config for one start of the app. */
export class Placeholders {
  readonly values: StartValues;
  readonly #config: Config;
  readonly #overrides: Record<string, string>;

  constructor(config: Config, values: StartValues, overrides: Record<string, string>) {
    this.#config = config;
    this.values = values;
    this.#overrides = overrides;
  }

  /** A variable of `--var` or `vars`, or a secret. */
  variable(name: string): ReturnType<Lookup> | undefined {
    const secret = secretName(name);
    if (secret !== undefined)
      return this.#config.secrets.includes(secret) ? { json: this.#secret(secret), typed: false } : undefined;
    if (Object.hasOwn(this.#overrides, name)) return { json: this.#overrides[name] ?? '', typed: false };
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

  readonly #lookup: Lookup = (name) => {
    if (startNames.includes(name)) return { json: String(this.values[name as keyof StartValues]), typed: false };
    return this.variable(name) ?? { json: `\${${name}}`, typed: false };
  };

  #secret(name: string): string {
    const value = process.env[name];
    if (value) return value;
    const place = this.#config.locate('secrets', this.#config.secrets.indexOf(name));
    throw new BlockedError(
      `The secret ${name} is not set. Export it; in a workflow, pass it under "env" (a fork gets no secrets).`,
      { place },
    );
  }
}
