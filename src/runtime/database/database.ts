import path from 'node:path';
import { BlockedError, type Place } from '../../core/errors.ts';
import type { Json, QueryObservation } from '../../core/observation.ts';
import type { Dialect, Statement } from '../../steps/sql.ts';

const keptRows = 100;
const keptBytes = 64 * 1024 * 1024;

export type Rows = Pick<QueryObservation, 'columns' | 'rows' | 'rowCount'>;

/** A read-only connection. A query that the database rejects is an ActionError; no database is a BlockedError. */
export interface Database {
  readonly dialect: Dialect;
  query(statement: Statement, timeoutMs: number): Promise<Rows>;
  close(): Promise<void>;
}

export async function openDatabase(address: string, root: string, place: Place): Promise<Database> {
  if (address.startsWith('sqlite:')) {
    const { SqliteDatabase } = await import('./sqlite.ts');
    return new SqliteDatabase(path.resolve(root, address.replace(/^sqlite:(\/\/)?/, '')), place);
  }
  if (/^postgres(ql)?:\/\//.test(address)) {
    const { PostgresDatabase } = await import('./postgres.ts');
    return new PostgresDatabase(address, place);
  }
  if (address.startsWith('mysql://')) {
    const { MysqlDatabase } = await import('./mysql.ts');
    return new MysqlDatabase(address, place);
  }
  throw new BlockedError('database', '"database" must start with sqlite:, postgres:// or mysql://.', { place });
}

export function stoppedAnswering(): never {
  throw Object.assign(new Error('it stopped answering'), { code: 'ETIMEDOUT' });
}

/** Counts every row, and keeps the first ones while there is room. */
export function rowTaker(result: Rows, cell: (value: unknown, column: number) => Json = toJson) {
  let room = keptBytes;
  const size = (value: unknown) =>
    typeof value === 'string' || value instanceof Uint8Array ? value.length : JSON.stringify(toJson(value)).length;
  return (row: unknown[]): void => {
    if (result.rowCount++ >= keptRows || room < 0) return;
    for (const value of row) room -= size(value);
    if (room >= 0) result.rows.push(row.map(cell));
  };
}

export function toJson(value: unknown): Json {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`;
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  return JSON.parse(JSON.stringify(value ?? null)) as Json;
}
