// The variables of one run of a test.
import { randomBytes, randomInt } from 'node:crypto';
import { settings } from './settings.mts';

export interface Settings {
  /** The project's root, from this folder. */
  root: string;
  server: string;
  capabilities: Record<string, unknown>;
  url?: string;
  vars: Record<string, string>;
  timeouts: { command: number; step: number; quiet: number };
}

const freshName = () => `u${randomInt(10)}${randomBytes(4).toString('hex')}`;
const fromEnvironment: Record<string, string> = { url: 'BASE_URL', port: 'QA_PORT', scratch: 'QA_SCRATCH' };

export const inPattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('-', '\\x2d');

export class Values {
  readonly #saved = new Map([
    ['unique', freshName()],
    ['email', `${freshName()}@example.test`],
  ]);

  constructor() {
    for (const name of Object.keys(settings.vars)) this.#saved.delete(name);
  }

  get(name: string): string {
    const saved = this.#saved.get(name);
    if (saved !== undefined) return saved;
    if (Object.hasOwn(settings.vars, name)) return this.fill(settings.vars[name] ?? '');
    const variable = name.startsWith('secrets.') ? name.slice('secrets.'.length) : fromEnvironment[name];
    const given = (variable && process.env[variable]) || (name === 'url' && settings.url);
    if (!given) throw new Error(`\${${name}} has no value${variable ? `. Set ${variable}` : ''}`);
    return given;
  }

  set(name: string, value: string): void {
    this.#saved.set(name, value);
  }

  /** Fills in a setting's `${placeholders}`. */
  readonly fill = (template: string): string =>
    template.replace(/\\\$\{|\$\{([^{}\n]*)\}/g, (_, name?: string) => (name ? this.get(name.trim()) : '${'));

  /** Gives a journey its parameters, and takes them back afterwards. */
  async with(parameters: Record<string, string>, journey: () => Promise<void>): Promise<void> {
    const before = Object.keys(parameters).map((name) => [name, this.#saved.get(name)] as const);
    for (const [name, value] of Object.entries(parameters)) this.#saved.set(name, value);
    try {
      await journey();
    } finally {
      for (const [name, value] of before) {
        if (value === undefined) this.#saved.delete(name);
        else this.#saved.set(name, value);
      }
    }
  }
}
