import {
  rowTaker
} from "./probes-database.js";
import {
  messageOf
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/probes/sqlite-reader.ts
import { constants, DatabaseSync } from "node:sqlite";
var unreachableCodes = [5, 6, 10, 11, 14, 26];
function bindable(value) {
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return BigInt(value);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}
function read({ file, sql, parameters }) {
  const database = new DatabaseSync(file, { readOnly: true, timeout: 2e3, readBigInts: true, returnArrays: true });
  try {
    database.setAuthorizer?.(
      (action) => action === constants.SQLITE_ATTACH ? constants.SQLITE_DENY : constants.SQLITE_OK
    );
    const statement = database.prepare(sql);
    const result = { columns: statement.columns().map(({ name }) => name), rows: [], rowCount: 0 };
    const take = rowTaker(result);
    for (const row of statement.iterate(...parameters.map(bindable))) take(Object.values(row));
    return result;
  } finally {
    database.close();
  }
}
process.on("message", (request) => {
  let reply;
  try {
    reply = read(request);
  } catch (error) {
    const code = Number(error.errcode) & 255;
    reply = { error: messageOf(error), unreachable: unreachableCodes.includes(code) };
  }
  process.send?.(reply);
});
