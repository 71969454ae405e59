import {
  stateFile
} from "./memory-state.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";

// src/memory/store.ts
import fs from "node:fs";
import path from "node:path";
function folderStore(folder) {
  const file = path.resolve(folder, stateFile);
  const name = displayPath(file);
  const read = async () => {
    try {
      return fs.readFileSync(file, "utf8");
    } catch (error) {
      if (codeOf(error) === "ENOENT") return void 0;
      throw new BlockedError("state", `The state in ${name} cannot be read: ${messageOf(error)}.`);
    }
  };
  const update = async (change) => {
    try {
      fs.mkdirSync(folder, { recursive: true });
      await whileLocked(path.join(folder, ".lock"), async () => {
        const text = await change(await read());
        if (text === void 0) return;
        const part = path.join(folder, ".incoming");
        try {
          fs.writeFileSync(part, text, { flush: true });
          fs.renameSync(part, file);
        } finally {
          fs.rmSync(part, { force: true });
        }
      });
    } catch (error) {
      if (error instanceof BlockedError) throw error;
      throw new BlockedError("state", `The state in ${name} cannot be written: ${messageOf(error)}.`);
    }
  };
  return { name, read, update };
}
async function whileLocked(file, work) {
  const { DatabaseSync } = await import("node:sqlite");
  const lock = new DatabaseSync(file, { timeout: 6e4 });
  try {
    lock.exec("pragma journal_mode = memory; begin exclusive");
    await work();
  } finally {
    lock.close();
  }
}

export {
  folderStore
};
