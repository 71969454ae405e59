import {
  rowTaker,
  stoppedAnswering
} from "./runtime-database-database.js";
import {
  ActionError,
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/runtime/database/postgres.ts
import pg from "./vendor/pg.js";
var { INT8, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL } = pg.types.builtins;
var keptAsText = [DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL];
var types = {
  getTypeParser: (id) => id === INT8 ? BigInt : keptAsText.includes(id) ? String : pg.types.getTypeParser(id)
};
var unreachable = /^(08|28|3D|42501|53|57P|58)/;
var timedOut = "57014";
var specMistakes = ["42601", "25006"];
var PostgresDatabase = class {
  dialect = "postgres";
  #pool;
  #address;
  #place;
  constructor(address, place) {
    this.#address = address;
    this.#place = place;
    this.#pool = new pg.Pool({
      connectionString: address,
      connectionTimeoutMillis: 5e3,
      max: 4,
      types,
      application_name: "proofgate"
    });
    this.#pool.on("error", () => {
    }).on("connect", (client) => client.on("error", () => {
    }));
  }
  async query(statement, timeoutMs) {
    let client;
    try {
      client = await this.#pool.connect();
      const rows = await inTime(read(client, statement, timeoutMs), timeoutMs + 3e3, stoppedAnswering);
      client.release();
      return rows;
    } catch (error) {
      client?.release(true);
      const code = error instanceof pg.DatabaseError ? codeOf(error) : void 0;
      if (code === timedOut)
        throw new BlockedError(
          "limit",
          `The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`
        );
      if (code && specMistakes.includes(code))
        throw new BlockedError("step-mistake", `PostgreSQL refused the query: ${messageOf(error)}.`);
      if (client && code && !unreachable.test(code))
        throw new ActionError("query-rejected", `PostgreSQL: ${messageOf(error)}`);
      const reason = `The database at ${this.#address} cannot be reached: ${messageOf(error)}. Start it, or correct "database".`;
      throw new BlockedError("database", reason, { place: this.#place, cause: error });
    }
  }
  async close() {
    await inTime(this.#pool.end(), 1e3, () => void 0);
  }
};
async function read(client, { sql, parameters }, timeoutMs) {
  await client.query(
    `begin read only; set local time zone 'UTC'; set local statement_timeout = ${Math.ceil(timeoutMs)}`
  );
  const values = parameters.map(
    (value) => typeof value === "object" && value !== null ? JSON.stringify(value) : value
  );
  const query = new pg.Query({ text: sql, values, rowMode: "array", queryMode: "extended" });
  const result = { columns: [], rows: [], rowCount: 0 };
  const take = rowTaker(result);
  await new Promise((resolve, reject) => {
    query.on("error", reject);
    query.on("row", (row) => take(Object.values(row)));
    query.on("end", ({ fields }) => {
      result.columns = fields.map(({ name }) => name);
      resolve();
    });
    client.query(query);
  });
  await client.query("rollback");
  return result;
}
export {
  PostgresDatabase
};
