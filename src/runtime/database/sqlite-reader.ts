/** Runs in a process of its own, because a SQLite query cannot be interrupted in any other way. */

import { constants, DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { messageOf } from '../../core/errors.ts';
import { isBigInteger, jsonText } from '../../core/json.ts';
import type { Json } from '../../core/observation.ts';
import type { Statement } from '../../steps/sql.ts';
import { type Rows, rowTaker } from './database.ts';

export interface ReaderRequest extends Statement {
  file: string;
}

export type ReaderReply = Rows | { error: string; unreachable: boolean };

/** SQLITE_BUSY, LOCKED, IOERR, CORRUPT, CANTOPEN and NOTADB: the file's trouble, and not the query's. */
const unreachableCodes = [5, 6, 10, 11, 14, 26];

function bindable(value: Json): SQLInputValue {
  // Bound as a double, 5 would not equal the text "5".
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return BigInt(value as number | boolean);
  if (isBigInteger(value)) {
    const integer = BigInt(value.$integer);
    return BigInt.asIntN(64, integer) === integer ? integer : value.$integer;
  }
  return typeof value === 'object' && value !== null ? jsonText(value) : value;
}

function read({ file, sql, parameters }: ReaderRequest): Rows {
  // Opened for each query, since a reset may replace the file.
  const database = new DatabaseSync(file, { readOnly: true, timeout: 2000, readBigInts: true, returnArrays: true });
  try {
    database.setAuthorizer?.((action) =>
      action === constants.SQLITE_ATTACH ? constants.SQLITE_DENY : constants.SQLITE_OK,
    );
    const statement = database.prepare(sql);
    const result: Rows = { columns: statement.columns().map(({ name }) => name), rows: [], rowCount: 0 };
    const take = rowTaker(result);
    for (const row of statement.iterate(...parameters.map(bindable))) take(Object.values(row));
    return result;
  } finally {
    database.close();
  }
}

process.on('message', (request: ReaderRequest) => {
  let reply: ReaderReply;
  try {
    reply = read(request);
  } catch (error) {
    const code = Number((error as { errcode?: number }).errcode) & 0xff;
    reply = { error: messageOf(error), unreachable: unreachableCodes.includes(code) };
  }
  process.send?.(reply);
});
