/** Tells which rows an app has written, by reading its tables before and after. */

import type { Environment } from '../../app/environment.ts';
import { Stores, type TableContent } from '../../app/stores.ts';
import type { InputRun, Write } from '../../core/comparison.ts';
import { asText } from '../../core/json.ts';
import type { Json } from '../../core/observation.ts';
import type { People } from './people.ts';

const mostWritesToTable = 50;
const secretColumn = /passw|^pw|secret|salt|token|session|api_?key|private_?key/i;
/** Two writes within one second leave the same value. */
const coarseTime = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.000)?(Z|[+-][\d:]+)?$|^1[6-9]\d{8}$/;

const isBlank = (value: Json | undefined) => value === null || value === undefined || value === '';

export class TableWatch {
  readonly #stores: Stores;
  readonly #people: People;
  #known = new Map<string, TableContent>();

  constructor(environment: Environment, people: People) {
    this.#stores = new Stores(environment);
    this.#people = people;
  }

  get tables(): InputRun['tables'] {
    return this.#known.size ? [...this.#known].map(([name, { columns }]) => ({ name, columns })) : undefined;
  }

  /** The stored hashes and tokens, each with its column. */
  get secrets(): [column: string, value: string][] {
    return [...this.#known].flatMap(([table, { columns, rows }]) =>
      columns.flatMap((column, index) =>
        secretColumn.test(column) && !/csrf|algo|_at$|expir/i.test(column)
          ? rows.flatMap(({ [index]: value }): [string, string][] =>
              typeof value === 'string' && value.length >= 16 && !/\s/.test(value)
                ? [[`${table}.${column}`, value]]
                : [],
            )
          : [],
      ),
    );
  }

  /** Since the last call. Undefined without a database. */
  async takeWrites(): Promise<Write[] | undefined> {
    const before = this.#known;
    this.#known = await this.#stores.content(before);
    if (this.#known.size === 0) return undefined;
    return [...this.#known].flatMap(([table, now]) =>
      this.#writesTo(table, before.get(table) ?? { ...now, rows: [], count: 0 }, now).slice(0, mostWritesToTable),
    );
  }

  #writesTo(table: string, before: TableContent, now: TableContent): Write[] {
    const keyOf = keyFor(before, now);
    const byKey = ({ rows }: TableContent) => Map.groupBy(rows, keyOf);
    const [old, fresh] = [byKey(before), byKey(now)];
    const beyond = (own: typeof old, other: typeof old) =>
      [...own].flatMap(([key, rows]) => rows.slice(other.get(key)?.length ?? 0));
    // In a table that is read only in part, a row may have merely moved into or out of that part.
    const isWhole = [before, now].every(({ rows, count }) => rows.length === count);
    const grown = now.count - before.count;
    const inserted = beyond(fresh, old).slice(0, isWhole ? undefined : Math.max(0, grown));
    const deleted = beyond(old, fresh).slice(0, isWhole ? undefined : Math.max(0, -grown));
    const updates = [...fresh].flatMap(([key, [row = []]]) => {
      const [was] = old.get(key) ?? [];
      return was ? this.#write(table, 'update', now.columns, row, was) : [];
    });
    return [
      ...inserted.map((row) => this.#write(table, 'insert', now.columns, row)),
      ...updates.filter(({ cells }) => cells.length > 0),
      ...deleted.map((row) => this.#write(table, 'delete', before.columns, row)),
    ];
  }

  #write(table: string, action: Write['action'], columns: string[], row: Json[], old?: Json[]): Write {
    const shown = (column: string, value: Json = null) => {
      const masked = this.#people.masked(asText(value));
      return secretColumn.test(column) && !isBlank(value) && masked !== '‹password›' ? '‹token›' : masked;
    };
    const written = columns
      .map((column, index) => ({ column, value: row[index] ?? null, was: old?.[index] ?? null }))
      .filter(({ value, was }) => (old ? asText(value) !== asText(was) : !isBlank(value)))
      .filter(({ value, was }) => !(coarseTime.test(asText(value)) && coarseTime.test(asText(was))));
    const cells = written.map(({ column, value, was }) => ({
      column,
      value: shown(column, value),
      ...(old && { was: shown(column, was) }),
      ...(typeof value === 'number' && typeof was === 'number' && Math.abs(was) < 1e9 && { by: value - was }),
    }));
    const passwordsIn = written
      .filter(({ value }) => this.#people.holdsPassword(asText(value)))
      .map(({ column }) => column);
    return { table, action, cells, ...(action !== 'delete' && passwordsIn.length > 0 && { passwordsIn }) };
  }
}

/** The `id`, or else the first columns that tell the rows apart. Rows that nothing does are told by all that they hold. */
function keyFor(...contents: TableContent[]): (row: Json[]) => string {
  const id = contents[0]?.columns.findIndex((column) => /^_?id$/i.test(column)) ?? -1;
  const candidates = [[Math.max(id, 0)], [0, 1]].map(
    (indexes) => (row: Json[]) => JSON.stringify(indexes.map((index) => row[index])),
  );
  const tellsApart = (keyOf: (row: Json[]) => string) =>
    contents.every(({ rows }) => new Set(rows.map(keyOf)).size === rows.length);
  return candidates.find(tellsApart) ?? JSON.stringify;
}
