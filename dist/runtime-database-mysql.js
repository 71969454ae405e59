import {
  rowTaker,
  stoppedAnswering,
  toJson
} from "./runtime-database-database.js";
import {
  ActionError,
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/runtime/database/mysql.ts
import mysql from "./vendor/mysql2.js";
var bitType = 16;
var unknownVariable = 1193;
var timedOut = [3024, 1969];
var specMistakes = [1064, 1149, 1210, 1295, 1792];
var unreachable = [
  1044,
  1045,
  1046,
  1049,
  1142,
  1143,
  1227,
  1290,
  1370,
  // Login, missing database and privilege
  1021,
  1030,
  1037,
  1038,
  1040,
  1041,
  1114,
  1203,
  1226,
  1461,
  // Resources
  1053,
  1205,
  1213,
  1317,
  1927,
  4031
  // Shutdown, locks and being cut off
];
var MysqlDatabase = class {
  dialect = "mysql";
  #address;
  #place;
  constructor(address, place) {
    this.#address = address;
    this.#place = place;
  }
  async query(statement, timeoutMs) {
    const tooSlow = () => new BlockedError(
      "limit",
      `The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`
    );
    let connection;
    let started;
    try {
      connection = mysql.createConnection({
        uri: this.#address,
        connectTimeout: 5e3,
        flags: ["-LOCAL_FILES"],
        supportBigNumbers: true,
        // As dates, these would shift with the runner's time zone.
        dateStrings: true
      });
      const lost = new Promise((_, reject) => connection?.on("error", reject));
      await inTime(Promise.race([lost, restrict(connection, timeoutMs)]), 8e3, stoppedAnswering);
      started = performance.now();
      const rows = await inTime(Promise.race([lost, read(connection, statement)]), timeoutMs + 3e3, stoppedAnswering);
      if (performance.now() - started >= timeoutMs) throw tooSlow();
      connection.end(() => {
      });
      return rows;
    } catch (error) {
      connection?.destroy();
      if (error instanceof BlockedError) throw error;
      const { errno = 0, sqlState, fatal } = error;
      if (started !== void 0 && sqlState && !fatal) {
        if (timedOut.includes(errno)) throw tooSlow();
        if (specMistakes.includes(errno))
          throw new BlockedError("step-mistake", `MySQL refused the query: ${messageOf(error)}.`);
        if (!unreachable.includes(errno) && !sqlState.startsWith("08"))
          throw new ActionError("query-rejected", `MySQL: ${messageOf(error)}`);
      }
      const reason = `The database at ${this.#address} cannot be reached: ${messageOf(error) || error.code}. Start it, or correct "database".`;
      throw new BlockedError("database", reason, { place: this.#place, cause: error });
    }
  }
  async close() {
  }
};
async function restrict(connection, timeoutMs) {
  const run = (sql) => new Promise((resolve, reject) => connection.query(sql, (error) => error ? reject(error) : resolve()));
  const limit = Math.ceil(timeoutMs);
  const settings = "set time_zone = '+00:00', group_concat_max_len = 1048576";
  await run("set session transaction read only");
  await run(`${settings}, max_execution_time = ${limit}`).catch((error) => {
    if (error.errno !== unknownVariable) throw error;
    return run(`${settings}, max_statement_time = ${limit / 1e3}`);
  });
}
function bindable(value) {
  if (value === null || typeof value === "string") return value;
  return JSON.stringify(typeof value === "boolean" ? Number(value) : value);
}
function read(connection, { sql, parameters }) {
  const result = { columns: [], rows: [], rowCount: 0 };
  let fields = [];
  const cell = (value, index) => toJson(
    fields[index]?.columnType === bitType && Buffer.isBuffer(value) ? BigInt(`0x${value.toString("hex")}`) : value
  );
  const take = rowTaker(result, cell);
  return new Promise((resolve, reject) => {
    connection.execute({ sql, rowsAsArray: true }, parameters.map(bindable)).on("error", reject).on("fields", (given) => {
      fields = given ?? [];
      result.columns = fields.map(({ name }) => name);
    }).on("result", (row) => {
      if (Array.isArray(row)) take(row);
    }).on("end", () => resolve(result));
  });
}
export {
  MysqlDatabase
};
