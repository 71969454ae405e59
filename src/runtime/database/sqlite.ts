import { type ChildProcess, fork } from 'node:child_process';
import fs from 'node:fs';
import { ActionError, BlockedError, type Place } from '../../core/errors.ts';
import { builtFile } from '../../core/package-files.ts';
import { inTime } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Statement } from '../../steps/sql.ts';
import type { Database, Rows } from './database.ts';
import type { ReaderReply, ReaderRequest } from './sqlite-reader.ts';

/** Added to a query's time, for starting the reader and waiting on a lock. */
const allowanceMs = 3000;

export class SqliteDatabase implements Database {
  readonly dialect = 'sqlite';
  readonly #file: string;
  readonly #place: Place;
  #reader: ChildProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(file: string, place: Place) {
    this.#file = file;
    this.#place = place;
  }

  query(statement: Statement, timeoutMs: number): Promise<Rows> {
    const result = this.#queue.then(() => this.#query(statement, timeoutMs));
    this.#queue = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    this.#reader?.kill('SIGKILL');
    this.#reader = undefined;
  }

  async #query(statement: Statement, timeoutMs: number): Promise<Rows> {
    const place = this.#place;
    if (!fs.existsSync(this.#file)) {
      throw new BlockedError(
        'database',
        `There is no database at ${this.#file}. Point "database" at the file that the app writes.`,
        { place },
      );
    }
    const reply = await inTime(this.#ask({ ...statement, file: this.#file }), timeoutMs + allowanceMs, () => undefined);
    if (!reply) {
      await this.close();
      throw new BlockedError(
        'limit',
        `The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`,
      );
    }
    if (!('error' in reply)) return reply;
    if (reply.unreachable)
      throw new BlockedError('database', `The database at ${this.#file} cannot be read: ${reply.error}.`, { place });
    // A missing table may be the app's fault. These can only be the spec's.
    if (/syntax error|incomplete input|unrecognized token|readonly/.test(reply.error))
      throw new BlockedError('step-mistake', `SQLite refused the query: ${reply.error}.`);
    throw new ActionError('query-rejected', `SQLite: ${reply.error}`);
  }

  #ask(request: ReaderRequest): Promise<ReaderReply> {
    if (!this.#reader?.connected) {
      this.#reader = fork(builtFile('sqlite-reader.cjs'), {
        env: {},
        execArgv: [],
        stdio: 'ignore',
      });
      this.#reader.on('error', () => {});
    }
    const reader = this.#reader;
    return new Promise((resolve) => {
      const stopped = () => resolve({ error: 'its reader stopped', unreachable: true });
      reader.once('exit', stopped).once('message', (reply: ReaderReply) => {
        reader.off('exit', stopped);
        resolve(reply);
      });
      reader.send(request);
    });
  }
}
