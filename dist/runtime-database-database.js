import {
  BlockedError
} from "./core-errors.js";

// src/runtime/database/database.ts
import path from "node:path";
var keptRows = 100;
var keptBytes = 64 * 1024 * 1024;
async function openDatabase(address, root, place) {
  if (address.startsWith("sqlite:")) {
    const { SqliteDatabase } = await import("./runtime-database-sqlite.js");
    return new SqliteDatabase(path.resolve(root, address.replace(/^sqlite:(\/\/)?/, "")), place);
  }
  if (/^postgres(ql)?:\/\//.test(address)) {
    const { PostgresDatabase } = await import("./runtime-database-postgres.js");
    return new PostgresDatabase(address, place);
  }
  if (address.startsWith("mysql://")) {
    const { MysqlDatabase } = await import("./runtime-database-mysql.js");
    return new MysqlDatabase(address, place);
  }
  throw new BlockedError("database", '"database" must start with sqlite:, postgres:// or mysql://.', { place });
}
function stoppedAnswering() {
  throw Object.assign(new Error("it stopped answering"), { code: "ETIMEDOUT" });
}
function rowTaker(result, cell = toJson) {
  let room = keptBytes;
  const size = (value) => typeof value === "string" || value instanceof Uint8Array ? value.length : JSON.stringify(toJson(value)).length;
  return (row) => {
    if (result.rowCount++ >= keptRows || room < 0) return;
    for (const value of row) room -= size(value);
    if (room >= 0) result.rows.push(row.map(cell));
  };
}
function toJson(value) {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return JSON.parse(JSON.stringify(value ?? null));
}

export {
  openDatabase,
  stoppedAnswering,
  rowTaker,
  toJson
};
