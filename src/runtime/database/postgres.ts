import pg from 'pg';
import { ActionError, BlockedError, codeOf, messageOf, type Place } from '../../core/errors.ts';
import { inTime } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Statement } from '../../steps/sql.ts';
import { type Database, type Rows, rowTaker, stoppedAnswering } from './database.ts';

const { INT8, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL } = pg.types.builtins;
/** As dates, these would shift with the runner's time zone. */
const keptAsText: number[] = [DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL];
const types = {
  getTypeParser: (id: number) => (id === INT8 ? BigInt : keptAsText.includes(id) ? String : pg.types.getTypeParser(id)),
} as pg.CustomTypesConfig;

/** Connection, login, missing database, privilege, resources and shutdown: the server's trouble, and not the query's. */
const unreachable = /^(08|28|3D|42501|53|57P|58)/;
const timedOut = '57014';
/** A syntax error and a write. A missing table may be the app's fault, and these cannot be. */
const specMistakes = ['42601', '25006'];

export class PostgresDatabase implements Database {
  readonly dialect = 'postgres';
  readonly #pool: pg.Pool;
  readonly #address: string;
  readonly #place: Place;

  constructor(address: string, place: Place) {
    this.#address = address;
    this.#place = place;
    this.#pool = new pg.Pool({
      connectionString: address,
      connectionTimeoutMillis: 5000,
      max: 4,
      types,
      application_name: 'proofgate',
    });
    // A connection that drops while idle is replaced, and one that drops in use fails its query.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async query(statement: Statement, timeoutMs: number): Promise<Rows> {
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#pool.connect();
      const rows = await inTime(read(client, statement, timeoutMs), timeoutMs + 3000, stoppedAnswering);
      client.release();
      return rows;
    } catch (error) {
      client?.release(true);
      const code = error instanceof pg.DatabaseError ? codeOf(error) : undefined;
      if (code === timedOut)
        throw new BlockedError(
          'limit',
          `The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`,
        );
      if (code && specMistakes.includes(code))
        throw new BlockedError('step-mistake', `PostgreSQL refused the query: ${messageOf(error)}.`);
      if (client && code && !unreachable.test(code))
        throw new ActionError('query-rejected', `PostgreSQL: ${messageOf(error)}`);
      const reason = `The database at ${this.#address} cannot be reached: ${messageOf(error)}. Start it, or correct "database".`;
      throw new BlockedError('database', reason, { place: this.#place, cause: error });
    }
  }

  async close(): Promise<void> {
    await inTime(this.#pool.end(), 1000, () => undefined);
  }
}

async function read(client: pg.PoolClient, { sql, parameters }: Statement, timeoutMs: number): Promise<Rows> {
  await client.query(
    `begin read only; set local time zone 'UTC'; set local statement_timeout = ${Math.ceil(timeoutMs)}`,
  );
  const values = parameters.map((value) =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : value,
  );
  // The extended protocol takes one statement, so that none can end the transaction and write after it.
  const query = new pg.Query({ text: sql, values, rowMode: 'array', queryMode: 'extended' } as pg.QueryConfig);
  const result: Rows = { columns: [], rows: [], rowCount: 0 };
  const take = rowTaker(result);
  await new Promise<void>((resolve, reject) => {
    query.on('error', reject);
    query.on('row', (row) => take(Object.values(row)));
    query.on('end', ({ fields }) => {
      result.columns = fields.map(({ name }) => name);
      resolve();
    });
    client.query(query);
  });
  await client.query('rollback');
  return result;
}
