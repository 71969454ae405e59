import {
  inTime
} from "./core-waiting.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  ActionError,
  BlockedError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/probes/sqlite.ts
import { fork } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
var allowanceMs = 3e3;
var SqliteDatabase = class {
  dialect = "sqlite";
  #file;
  #place;
  #reader;
  #queue = Promise.resolve();
  constructor(file, place) {
    this.#file = file;
    this.#place = place;
  }
  query(statement, timeoutMs) {
    const result = this.#queue.then(() => this.#query(statement, timeoutMs));
    this.#queue = result.catch(() => {
    });
    return result;
  }
  async close() {
    this.#reader?.kill("SIGKILL");
    this.#reader = void 0;
  }
  async #query(statement, timeoutMs) {
    const place = this.#place;
    if (!fs.existsSync(this.#file)) {
      throw new BlockedError(
        `There is no database at ${this.#file}. Point "database" at the file that the app writes.`,
        { place }
      );
    }
    const reply = await inTime(this.#ask({ ...statement, file: this.#file }), timeoutMs + allowanceMs, () => void 0);
    if (!reply) {
      await this.close();
      throw new BlockedError(`The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`);
    }
    if (!("error" in reply)) return reply;
    if (reply.unreachable)
      throw new BlockedError(`The database at ${this.#file} cannot be read: ${reply.error}.`, { place });
    if (/syntax error|incomplete input|unrecognized token|readonly/.test(reply.error))
      throw new BlockedError(`SQLite refused the query: ${reply.error}.`);
    throw new ActionError(`SQLite: ${reply.error}`);
  }
  #ask(request) {
    if (!this.#reader?.connected) {
      this.#reader = fork(path.join(import.meta.dirname, "sqlite-reader.js"), {
        env: {},
        execArgv: [],
        stdio: "ignore"
      });
      this.#reader.on("error", () => {
      });
    }
    const reader = this.#reader;
    return new Promise((resolve) => {
      const stopped = () => resolve({ error: "its reader stopped", unreachable: true });
      reader.once("exit", stopped).once("message", (reply) => {
        reader.off("exit", stopped);
        resolve(reply);
      });
      reader.send(request);
    });
  }
};
export {
  SqliteDatabase
};
