import {
  builtFile
} from "./core-package-files.js";
import {
  ActionError,
  BlockedError
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/runtime/database/sqlite.ts
import { fork } from "node:child_process";
import fs from "node:fs";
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
        "database",
        `There is no database at ${this.#file}. Point "database" at the file that the app writes.`,
        { place }
      );
    }
    const reply = await inTime(this.#ask({ ...statement, file: this.#file }), timeoutMs + allowanceMs, () => void 0);
    if (!reply) {
      await this.close();
      throw new BlockedError(
        "limit",
        `The query did not finish in ${formatDuration(timeoutMs)}. Simplify it, or add "within".`
      );
    }
    if (!("error" in reply)) return reply;
    if (reply.unreachable)
      throw new BlockedError("database", `The database at ${this.#file} cannot be read: ${reply.error}.`, { place });
    if (/syntax error|incomplete input|unrecognized token|readonly/.test(reply.error))
      throw new BlockedError("step-mistake", `SQLite refused the query: ${reply.error}.`);
    throw new ActionError("query-rejected", `SQLite: ${reply.error}`);
  }
  #ask(request) {
    if (!this.#reader?.connected) {
      this.#reader = fork(builtFile("sqlite-reader.cjs"), {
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
