import mysql, { type Connection, type FieldPacket, type QueryError } from 'mysql2';
import { ActionError, BlockedError, messageOf, type Place } from '../../core/errors.ts';
import type { Json } from '../../core/observation.ts';
import { inTime } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Statement } from '../../steps/sql.ts';
import { type Database, type Rows, rowTaker, stoppedAnswering, toJson } from './database.ts';

const bitType = 16;
const unknownVariable = 1193;
/** MySQL's, and MariaDB's. */
const timedOut = [3024, 1969];
/** Syntax, a stray `?`, a statement that cannot be prepared, and a write. A missing table may be the app's fault. */
const specMistakes = [1064, 1149, 1210, 1295, 1792];
/** The server's trouble, and not the query's. */
const unreachable = [
  1044,
  1045,
  1046,
  1049,
  1142,
  1143,
  1227,
  1290,
  1370, // Login, missing database and privilege
  1021,
  1030,
  1037,
  1038,
  1040,
  1041,
  1114,
  1203,
  1226,
  1461, // Resources
  1053,
  1205,
  1213,
  1317,
  1927,
  4031, // Shutdown, locks and being cut off
];

/** MySQL or MariaDB. Each query has its own connection, so that none leaves a lock or a variable for the next. */
export class MysqlDatabase implements Database {
  readonly dialect = 'mysql';
  readonly #address: string;
  readonly #place: Place;

  constructor(address: string, place: Place) {
    this.#address = address;
    this.#place = place;
  }

  async query(statement: Statement, timeoutMs: number): Promise<Rows> {
    const tooSlow = () =>
      new BlockedError(
        'limit',
        `The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`,
      );
    let connection: Connection | undefined;
    let started: number | undefined;
    try {
      connection = mysql.createConnection({
        uri: this.#address,
        connectTimeout: 5000,
        flags: ['-LOCAL_FILES'],
        supportBigNumbers: true,
        // As dates, these would shift with the runner's time zone.
        dateStrings: true,
      });
      const lost = new Promise<never>((_, reject) => connection?.on('error', reject));
      await inTime(Promise.race([lost, restrict(connection, timeoutMs)]), 8000, stoppedAnswering);
      started = performance.now();
      const rows = await inTime(Promise.race([lost, read(connection, statement)]), timeoutMs + 3000, stoppedAnswering);
      // MySQL ends some functions early at the limit, and reports no error.
      if (performance.now() - started >= timeoutMs) throw tooSlow();
      connection.end(() => {});
      return rows;
    } catch (error) {
      connection?.destroy();
      if (error instanceof BlockedError) throw error;
      const { errno = 0, sqlState, fatal } = error as QueryError;
      if (started !== undefined && sqlState && !fatal) {
        if (timedOut.includes(errno)) throw tooSlow();
        if (specMistakes.includes(errno))
          throw new BlockedError('step-mistake', `MySQL refused the query: ${messageOf(error)}.`);
        if (!unreachable.includes(errno) && !sqlState.startsWith('08'))
          throw new ActionError('query-rejected', `MySQL: ${messageOf(error)}`);
      }
      const reason = `The database at ${this.#address} cannot be reached: ${messageOf(error) || (error as QueryError).code}. Start it, or correct "database".`;
      throw new BlockedError('database', reason, { place: this.#place, cause: error });
    }
  }

  async close(): Promise<void> {}
}

async function restrict(connection: Connection, timeoutMs: number): Promise<void> {
  const run = (sql: string) =>
    new Promise<void>((resolve, reject) => connection.query(sql, (error) => (error ? reject(error) : resolve())));
  const limit = Math.ceil(timeoutMs);
  const settings = "set time_zone = '+00:00', group_concat_max_len = 1048576";
  await run('set session transaction read only');
  await run(`${settings}, max_execution_time = ${limit}`).catch((error: QueryError) => {
    if (error.errno !== unknownVariable) throw error;
    return run(`${settings}, max_statement_time = ${limit / 1000}`);
  });
}

/** As text, since MySQL finds every word equal to the number 0. */
function bindable(value: Json): string | null {
  if (value === null || typeof value === 'string') return value;
  return JSON.stringify(typeof value === 'boolean' ? Number(value) : value);
}

/** A prepared statement is one statement, so that none can make the session writable and write after it. */
function read(connection: Connection, { sql, parameters }: Statement): Promise<Rows> {
  const result: Rows = { columns: [], rows: [], rowCount: 0 };
  let fields: FieldPacket[] = [];
  const cell = (value: unknown, index: number) =>
    toJson(
      fields[index]?.columnType === bitType && Buffer.isBuffer(value) ? BigInt(`0x${value.toString('hex')}`) : value,
    );
  const take = rowTaker(result, cell);
  return new Promise((resolve, reject) => {
    connection
      .execute({ sql, rowsAsArray: true }, parameters.map(bindable))
      .on('error', reject)
      .on('fields', (given: unknown) => {
        fields = (given as FieldPacket[] | undefined) ?? [];
        result.columns = fields.map(({ name }) => name);
      })
      .on('result', (row: unknown) => {
        if (Array.isArray(row)) take(row);
      })
      .on('end', () => resolve(result));
  });
}
