// Read-only queries. PostgreSQL needs the "pg" package, and SQLite needs Node 22.16 or later.
import path from 'node:path';
import { app, CouldNotCheck } from './app.js';
import { settings } from './settings.js';

type Row = Record<string, unknown>;

/** Each read runs the query again, so it can be polled. */
export interface Rows {
  count(): Promise<number>;
  /** Of the first row. */
  column(name: string): Promise<unknown>;
}

export async function query(sql: string, parameters: unknown[] = []): Promise<Rows> {
  const address = app.fillUrl(settings.database ?? '');
  if (!/^(sqlite|postgres(ql)?):/.test(address)) throw new CouldNotCheck('there is no SQLite or PostgreSQL database');
  const values = parameters.map((value) =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : value,
  );
  const read = () => (address.startsWith('sqlite:') ? fromSqlite : fromPostgres)(address, sql, values);
  await read();
  return {
    count: async () => (await read()).length,
    async column(name) {
      const [row = {}] = await read();
      const key = Object.hasOwn(row, name)
        ? name
        : Object.keys(row).find((other) => other.toLowerCase() === name.toLowerCase());
      return key === undefined ? undefined : plain(row[key]);
    },
  };
}

function plain(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Uint8Array ? `\\x${Buffer.from(value).toString('hex')}` : value;
}

async function fromSqlite(address: string, sql: string, values: unknown[]): Promise<Row[]> {
  const sqlite = process.getBuiltinModule?.('node:sqlite');
  if (!sqlite) throw new CouldNotCheck('this version of Node has no SQLite');
  // Bound as a double, 5 would not equal the text "5".
  const bindable = (value: unknown) =>
    typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(Number(value)) : value;
  let database: InstanceType<typeof sqlite.DatabaseSync> | undefined;
  try {
    const file = path.resolve(app.root, address.replace(/^sqlite:(\/\/)?/, ''));
    database = new sqlite.DatabaseSync(file, { readOnly: true, timeout: 2000 });
    const statement = database.prepare(sql);
    statement.setReadBigInts(true);
    return statement.all(Object.fromEntries(values.map((value, at) => [`$${at + 1}`, bindable(value) as string])));
  } catch (error) {
    // A missing table or column may be the app's fault. Nothing else can be.
    throw /no such (table|column)/.test(String(error)) ? error : new CouldNotCheck(`SQLite: ${error}`);
  } finally {
    database?.close();
  }
}

async function fromPostgres(connectionString: string, text: string, values: unknown[]): Promise<Row[]> {
  // Named through a variable, so that a project with no PostgreSQL type-checks without the package.
  const name = 'pg';
  const { default: pg } = await import(name).catch(() => {
    throw new CouldNotCheck('the "pg" package is not installed');
  });
  const { INT8, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL } = pg.types.builtins;
  // As dates, times would shift with the machine's time zone.
  const getTypeParser = (id: number) =>
    id === INT8 ? BigInt : [DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL].includes(id) ? String : pg.types.getTypeParser(id);
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5000, types: { getTypeParser } });
  try {
    await client.on('error', () => {}).connect();
    await client.query(
      `begin read only; set local time zone 'UTC'; set local statement_timeout = ${Math.ceil(app.timeouts.step)}`,
    );
    // The extended protocol takes one statement, so that none can end the transaction and write after it.
    return (await client.query({ text, values, queryMode: 'extended' })).rows;
  } catch (error) {
    const isMissing = ['42P01', '42703'].includes((error as { code: string }).code);
    throw isMissing ? error : new CouldNotCheck(`PostgreSQL: ${error}`);
  } finally {
    await client.end();
  }
}
