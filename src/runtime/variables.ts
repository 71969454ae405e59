import { randomInt } from 'node:crypto';
import { ActionError } from '../core/errors.ts';
import type { Lookup, Value } from '../steps/template.ts';
import { clockOffset } from '../steps/variables.ts';
import type { Actor } from './actor.ts';
import type { RunningApp } from './surroundings.ts';

const letters = 'abcdefghijklmnopqrstuvwxyz';
const digits = '0123456789';
const dayMs = 86_400_000;

/** Always has a digit, which is how a route that holds one is known to name a record. */
function freshName(): string {
  const pick = (from: string) => from.charAt(randomInt(from.length));
  return pick(letters) + pick(digits) + Array.from({ length: 8 }, () => pick(letters + digits)).join('');
}

const untyped = (text: string): Value => ({ json: text, typed: false });

/** The variables of one scenario. */
export class Variables {
  readonly #saved = new Map<string, Value>();
  readonly #app: RunningApp;
  readonly #builtIn: Map<string, string>;

  readonly #actor: () => Actor;

  constructor(app: RunningApp, actor: () => Actor) {
    this.#app = app;
    this.#actor = actor;
    // The two differ, so that finding one on a page does not pass for finding the other.
    this.#builtIn = new Map(
      Object.entries({ url: app.url, newline: '\n', unique: freshName(), email: `${freshName()}@example.test` }),
    );
  }

  readonly lookup: Lookup = (name) => {
    const given = this.#saved.get(name) ?? this.#app.variable(name);
    if (given) return given;
    const offset = clockOffset(name);
    const text = offset === undefined ? this.#builtIn.get(name) : this.#time(name, offset);
    if (text === undefined)
      throw new ActionError('variable-unset', `\${${name}} has no value, since the step that sets it did not run`);
    return untyped(text);
  };

  /** `now` is the server's time, and `today` the date that the actor's browser shows. */
  #time(name: string, offsetMs: number): string {
    if (name.startsWith('now')) return new Date(Date.now() + offsetMs).toISOString();
    const { conditions, region } = this.#actor();
    // Swedish dates are those of ISO 8601.
    const dateAt = (ms: number, timeZone?: string) => new Date(ms).toLocaleDateString('sv', { timeZone });
    const now = Date.now() + conditions.clockOffsetMs;
    // Whole days are counted on the calendar, where one may have 23 hours.
    if (offsetMs % dayMs === 0) return dateAt(Date.parse(dateAt(now, region?.timezone)) + offsetMs, 'UTC');
    return dateAt(now + offsetMs, region?.timezone);
  }

  /** All that steps have set. */
  get saved(): ReadonlyMap<string, Value> {
    return this.#saved;
  }

  set(name: string, value: Value): void {
    this.#saved.set(name, value);
  }

  /** Gives a journey its parameters, and takes them back afterwards. Whatever else it saves stays. */
  async with<T>(parameters: [string, Value][], work: () => Promise<T>): Promise<T> {
    const before = parameters.map(([name]) => [name, this.#saved.get(name)] as const);
    for (const [name, value] of parameters) this.#saved.set(name, value);
    try {
      return await work();
    } finally {
      for (const [name, value] of before) {
        if (value) this.#saved.set(name, value);
        else this.#saved.delete(name);
      }
    }
  }
}
