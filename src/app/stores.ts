/** What a walk has added to the database. Without one, or where it cannot be read, that is nothing. */

import { ActionError, BlockedError } from '../core/errors.ts';
import type { Json } from '../core/observation.ts';
import { type Dialect, quotedName } from '../steps/sql.ts';
import type { Environment } from './environment.ts';

export interface GrownTable {
  table: string;
  columns: string[];
  rows: Json[][];
  count: number;
  added: number;
}

const tableQueries = {
  sqlite:
    "select name from sqlite_master where type = 'table' and name not like 'sqlite_%' and sql not like 'create virtual%'",
  postgres:
    "select table_name from information_schema.tables where table_type = 'BASE TABLE' and table_schema = current_schema()",
  mysql:
    "select table_name from information_schema.tables where table_type = 'BASE TABLE' and table_schema = database()",
};
const mostTables = 400;
/** A query gives at most this many rows. */
const pageSize = 100;
const mostPages = 5;

export interface TableContent {
  columns: string[];
  /** Of a large table, those with the highest keys. */
  rows: Json[][];
  count: number;
}

export class Stores {
  readonly #environment: Environment;
  #before = new Map<string, number>();

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  async mark(): Promise<void> {
    this.#before = await this.#counts();
  }

  async dialect(): Promise<Dialect> {
    return (await this.#database())?.dialect ?? 'sqlite';
  }

  /** With their newest rows. */
  async grown(): Promise<GrownTable[]> {
    const dialect = await this.dialect();
    const tables: GrownTable[] = [];
    for (const [table, count] of await this.#counts()) {
      const added = count - (this.#before.get(table) ?? 0);
      const newest =
        added > 0 &&
        (await this.#ask(`select * from ${quotedName(table, dialect)} limit 100 offset ${Math.max(0, count - 100)}`));
      if (newest) tables.push({ table, count, added, columns: newest.columns, rows: newest.rows });
    }
    return tables;
  }

  /** Every table. One that has been seen empty before is not asked for its columns again. */
  async content(earlier = new Map<string, TableContent>()): Promise<Map<string, TableContent>> {
    const dialect = await this.dialect();
    const tables = new Map<string, TableContent>();
    for (const [table, count] of await this.#counts()) {
      const content: TableContent = { columns: earlier.get(table)?.columns ?? [], rows: [], count };
      const pages = Math.min(mostPages, Math.ceil(count / pageSize) || Number(!earlier.has(table)));
      for (let page = 0; page < pages; page++) {
        const name = quotedName(table, dialect);
        const read = await this.#ask(
          `select * from ${name} order by 1 desc limit ${pageSize} offset ${page * pageSize}`,
        );
        content.columns = read?.columns ?? content.columns;
        content.rows.push(...(read?.rows ?? []));
      }
      tables.set(table, content);
    }
    return tables;
  }

  async #counts(): Promise<Map<string, number>> {
    const dialect = await this.dialect();
    const names = ((await this.#ask(tableQueries[dialect]))?.rows ?? [])
      .slice(0, mostTables)
      .map(([name]) => String(name));
    const sql = names
      .map((name, index) => `select ${index}, count(*) from ${quotedName(name, dialect)}`)
      .join(' union all ');
    const counted = names.length ? await this.#ask(sql) : undefined;
    return new Map(counted?.rows.map(([index, count]) => [names[Number(index)] ?? '', Number(count)]));
  }

  async #database() {
    try {
      return await this.#environment.database();
    } catch (error) {
      if (error instanceof BlockedError) return undefined;
      throw error;
    }
  }

  async #ask(sql: string) {
    return (await this.#database())?.query({ sql, parameters: [] }, 10_000).catch((error) => {
      if (error instanceof BlockedError || error instanceof ActionError) return undefined;
      throw error;
    });
  }
}
